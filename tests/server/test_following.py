"""Sockets: actions over them, and too many or too slow."""

import json
import socket
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from sobretaula.parlour import limits
from tests.serving import Guest, eventually, next_action, ok
from tests.sockets import live, shown


def unread(guest):
    """A socket that never reads."""
    bearer = f"Authorization: Bearer {guest.token}\r\n" if guest.token else ""
    deaf = socket.socket()
    deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    deaf.connect(("127.0.0.1", guest.server.port))
    deaf.sendall(
        f"GET /api/tables/{guest.id}/live HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
        f"{bearer}Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
    )
    return deaf


def sent(socket, action):
    """The answer to an action, and the last view that came before it."""
    socket.send(json.dumps(action))
    view = None
    while "answers" not in (message := json.loads(socket.recv(timeout=60))):
        view = message if "seq" in message else view
    return message, view


def test_an_action_over_the_socket_is_answered_to_its_sender_alone_after_the_view(any_server):
    anna = any_server.table("dames", ["Anna", None])
    pere = anna.join("Pere")
    with live(anna) as hers, live(pere) as his:
        action = next_action(anna.view()) | {"id": "a"}
        answer, view = sent(hers, action)
        assert (answer, view["events"]) == ({"answers": "a", "status": 200}, 1)
        assert sent(hers, action)[0] == answer
        assert anna.act(**action)["events"] == 1
        refusal, _ = sent(his, action | {"id": "b"})
    assert (refusal["answers"], refusal["status"]) == ("b", 409)
    assert (refusal["reason"]["key"], "seq" in refusal) == ("table.stale", False)


@pytest.mark.parametrize(
    "action",
    [{"action": "fly"}, {"action": "play", "seq": 0}, {"action": "play", "seq": 0, "move": "1-32"}],
)
def test_the_socket_and_http_refuse_alike(server, action):
    anna = server.table("dames")
    by_http = anna.request("POST", "/actions", json=action)
    with live(anna) as hers, live(Guest(server, anna.id)) as watcher:
        answer, _ = sent(hers, action | {"id": "a"})
        assert answer == {"answers": "a", "status": by_http.status_code, **by_http.json()}
        assert sent(watcher, {"action": "resign"})[0]["status"] == 401


def test_a_planilla_takes_actions_over_its_socket_and_knows_any_resend(any_server):
    made = ok(any_server.http.post("/api/planillas", json={"names": ["Anna", "Pere"]}))
    url = f"ws://127.0.0.1:{any_server.port}/api/planillas/{made['id']}/live"
    writes = [
        {"action": "write", "seq": seat, "seat": seat, "box": "ones", "points": 3, "id": f"{seat}"}
        for seat in (0, 1)
    ]
    with connect(url, proxy=None) as scorer:
        scorer.send(json.dumps({"token": made["token"]}))
        assert [sent(scorer, write)[0]["status"] for write in writes * 2] == [200] * 4
        _, view = sent(scorer, {"action": "rematch"})
    assert (view["seq"], view["totals"], view["can_write"]) == (3, [3, 3], True)
    assert ok(any_server.http.get(f"/api/planillas/{view['rematch']}"))["names"] == ["Pere", "Anna"]


def test_a_player_gets_in_however_many_watch(server):
    anna = server.table("dames")
    watcher = Guest(server, anna.id)
    with ExitStack() as sockets:
        for _ in range(limits.SOCKETS_A_TABLE):
            sockets.enter_context(unread(watcher))
        anna.wait(lambda view: view["watchers"] == limits.SOCKETS_A_TABLE)
        with live(anna) as hers:
            assert shown(hers)["you"]["seats"] == [0, 1]
        with live(watcher) as late, pytest.raises(ConnectionClosed) as closed:
            late.send("{}")
            shown(late)
    assert closed.value.rcvd.code == 4429


def test_a_socket_that_stops_reading_is_dropped(server):
    anna = server.table("dames")
    with unread(anna):
        anna.wait(lambda view: view["seats"][0]["connected"])
        for _ in range(150):  # About 8 MB of views, which no system buffers.
            anna.request("POST", "/chat", json={"text": "🎲" * 300})
        eventually(lambda: not anna.view()["seats"][0]["connected"], seconds=45)
