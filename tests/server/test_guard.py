"""Other sites, bad input and secrets."""

import json
import socket
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus

from sobretaula.core.fair_dice import Dealer
from sobretaula.server.guard import _foreign
from tests.serving import Guest, ok, refused
from tests.sockets import live, shown

DAMES = {"game": "dames", "seats": [{"name": "Anna"}, {"bot": 1}]}


@pytest.mark.parametrize(
    ("headers", "key"),
    [
        ({"Origin": "https://evil.example"}, "server.foreign_origin"),
        ({"Origin": "http://127.0.0.1:1"}, "server.foreign_origin"),
        ({"Origin": "null"}, "server.foreign_origin"),
        ({"Host": "evil.example", "Origin": "http://evil.example"}, "server.foreign_host"),
        ({"Host": "127.0.0.1.evil.example"}, "server.foreign_host"),
        ({"Host": "["}, "server.foreign_host"),
    ],
)
def test_another_site_cannot_drive_the_server(server, headers, key):
    assert refused(server.http.post("/api/tables", json=DAMES, headers=headers)) == (403, key)


def test_another_site_cannot_open_a_socket(server):
    with pytest.raises(InvalidStatus), live(server.table(), origin="https://evil.example"):
        pass


@pytest.mark.parametrize(
    ("host", "on_loopback", "on_lan"),
    [
        ("localhost:8642", True, True),
        ("[::1]:8642", True, True),
        ("jocs.example.org", True, True),
        ("192.168.1.20:8642", False, True),
        ("annas-laptop.local:8642", False, True),
        ("rebound.example.com:8642", False, False),
    ],
)
def test_only_names_that_no_stranger_controls_are_answered(host, on_loopback, on_lan):
    public = "https://jocs.example.org"
    answered = [_foreign(host.encode(), None, public, lan) is None for lan in (False, True)]
    assert answered == [on_loopback, on_lan]


def test_every_answer_has_a_strict_policy(server):
    for path in ("/", "/api/health", "/api/nothing"):
        policy = server.http.get(path).headers["content-security-policy"]
        assert "default-src 'self'" in policy
        assert "unsafe" not in policy


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"game": "chess"}, "no game “chess”"),
        ({"rules": {"huffing": True}}, "no option “huffing”"),
        ({"rules": {"queen": ["flying"]}}, "“queen” cannot be"),
        ({"colour": "red"}, "no field “colour”"),
        ({"start": {"second": 1}}, "no field “second”"),
        ({"start": {"toss": True}}, "cannot begin with a throw"),
        ({"timer": 1}, "“timer” cannot be under 5"),
        ({"seats": [{"name": "A" * 41}]}, "“name” is too long: the limit is 40"),
        ({"seats": [{"name": " "}]}, "“name” is missing"),
        ({"seats": [{"name": "A\x1b[2J"}]}, "“name” is not valid"),
        ({"seats": [{"name": "\ud800"}]}, "“name” is not valid"),
        ({"seats": [{"bot": 6}]}, "“bot” cannot be over 5"),
        ({"seats": [{}]}, "“seats” is not valid"),
        ({"game": "generala", "seats": [{"open": True}] * 41}, "1 to 40"),
    ],
)
def test_a_bad_table_is_refused_by_name(server, change, said):
    headers = {"Content-Type": "application/json"}
    answer = server.http.post("/api/tables", content=json.dumps(DAMES | change), headers=headers)
    assert answer.status_code == 422
    assert said in answer.json()["detail"]


@pytest.mark.parametrize("body", [b"", b"{", b"[]", b"\xff\xfe\xfd", b"[" * 60_000, b"9" * 60_000])
def test_a_body_that_is_no_json_object_is_refused(server, body):
    answer = server.http.post(
        "/api/tables", content=body, headers={"Content-Type": "application/json"}
    )
    assert refused(answer) == (422, "server.not_json")


def test_a_large_body_is_refused_whether_or_not_it_declares_its_length(server):
    for body in (b" " * 70_000, iter([b" " * 7000] * 10)):
        assert refused(server.http.post("/api/tables", content=body)) == (413, "server.limit.body")


def test_no_route_or_log_shows_a_secret_an_unused_key_or_a_token(server):
    anna = server.table("generala", ["Anna", None])
    pere = anna.join("Pere")
    code = ok(pere.request("POST", "/seats/1/link"))["code"]
    anna.step()
    with closing(sqlite3.connect(server.database)) as database:
        [secret] = database.execute("SELECT secret FROM tables WHERE id = ?", [anna.id]).fetchone()
    options = {"seat": 0, "by": "bot", "nonce": None, "nonce_from": None}
    used, unused = (Dealer(secret).throw(number, 1, **options).key for number in (0, 1))
    seen = "".join(anna.request("GET", path).text for path in ("", "/record", "/log"))
    with live(anna) as watching:
        seen += json.dumps(shown(watching)) + server.output
    assert used in seen
    assert not [s for s in (secret.hex(), unused, anna.token, pere.token, code) if s in seen]
    stored = b"".join(file.read_bytes() for file in Path(server.folder).glob("parlour.db*"))
    assert not [s for s in (anna.token, pere.token, code) if s.encode() in stored]


def test_a_socket_that_reads_nothing_stalls_nobody(server):
    anna = server.table("generala", ["A" * 40] * 40, rules={"served_generala_wins": False})
    for _ in range(50):
        anna.request("POST", "/chat", json={"text": "🎲" * 300})
    slow = socket.socket()
    slow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    slow.connect(("127.0.0.1", server.port))
    watcher = Guest(server, anna.id)
    with live(watcher, sock=slow, max_queue=1, close_timeout=0), live(watcher) as quick:
        view = anna.view()
        for _ in range(150):  # 10 MB of views: more than every buffer on the way.
            view = anna.step(view)
            assert shown(quick, lambda seen: seen["seq"] == view["seq"])  # noqa: B023
