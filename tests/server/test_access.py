"""The owner's key and switches. 127.0.0.2 stands for a phone: it is not the loopback listener's."""

import json
import socket
import sys
from pathlib import Path

import httpx
import psutil
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.owning import TUNNEL_URL, Owner, install_cloudflared, only_programs_in
from tests.serving import eventually, ok, refused, shared_server
from tests.sockets import live, shown

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="needs 127.0.0.2 and a #! script"),
]


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    return tmp_path_factory.mktemp("programs")


@pytest.fixture(scope="module")
def owner(tmp_path_factory, programs):
    folder = tmp_path_factory.mktemp("server")
    env = only_programs_in(programs) | {"TUNNEL_UNIX_SOCKET": str(folder / "another service")}
    with shared_server(folder, "--rate-limits", "on", env=env) as server:
        yield Owner(server)


def phones_get_in(server):
    with socket.socket() as phone:
        return phone.connect_ex(("127.0.0.2", server.port)) == 0


def invitation(server):
    return ok(server.http.get("/api/parlour"))["public_url"]


def test_only_the_key_proves_ownership(server):
    paths = ok(server.http.get("/openapi.json"))["paths"]
    routes = [(m, p) for p, methods in paths.items() for m in methods if p.startswith("/api/owner")]
    assert len(routes) >= 7
    host = {"Authorization": f"Bearer {server.table().token}"}
    for method, path in routes:
        body = {"on": False} if path.endswith(("phones", "tunnel", "{preset}")) else {"person": "x"}
        body = {"path": None} if path.endswith("folder") else body
        for headers, status in (({}, 401), (host, 403)):
            answer = server.http.request(method, path, json=body, headers=headers)
            assert refused(answer) == (status, "parlour.not_owner"), path
    key = Owner(server).key
    assert key not in server.output
    assert (server.folder / "owner.key").stat().st_mode & 0o077 == 0


def test_phones_are_let_in_and_shut_out_while_a_game_goes_on(owner):
    server, anna = owner.server, owner.server.table()
    assert not (owner.panel()["phones"]["on"] or phones_get_in(server))
    with live(anna) as hers:
        for _ in range(2):
            phones = owner.switch("phones", True)["phones"]
        assert phones["on"] and invitation(server) == phones["url"]
        with connect(f"ws://127.0.0.2:{server.port}/api/tables/{anna.id}/live", proxy=None) as his:
            shown(his)
            owner.switch("phones", False)
            with pytest.raises(ConnectionClosed):
                shown(his, lambda _: False)
        assert not phones_get_in(server) and invitation(server) is None
        seq = anna.step()["seq"]
        shown(hers, lambda view: view["seq"] == seq)


def test_the_tunnel_puts_its_address_in_invitations_and_says_why_it_fails(owner, programs):
    server = owner.server
    assert owner.panel()["tunnel"]["state"] == "missing"
    assert (
        refused(owner.request("PUT", "/tunnel", json={"on": True}))[1] == "parlour.tunnel.missing"
    )
    install_cloudflared(programs)

    (programs / "offline").touch()
    owner.switch("tunnel", True)
    failed = owner.wait(lambda panel: panel["tunnel"]["problem"])["tunnel"]
    assert (failed["state"], invitation(server)) == ("off", None)
    assert "no such host" in failed["problem"]["params"]["why"]
    (programs / "offline").unlink()

    owner.switch("tunnel", True)
    owner.wait(lambda panel: panel["tunnel"]["state"] == "on")
    pid = int((programs / "pid").read_text())
    assert owner.switch("tunnel", True)["tunnel"]["url"] == invitation(server) == TUNNEL_URL
    (_, *flags), variables = json.loads((programs / "given").read_text())
    options = dict(zip(flags[::2], flags[1::2], strict=True))
    assert (options["--url"], options["--protocol"]) == (server.url, "auto")
    assert Path(options["--config"]).read_text().endswith("\nno-autoupdate: true\n")
    assert "TUNNEL_UNIX_SOCKET" not in variables
    friend = {"Host": TUNNEL_URL.removeprefix("https://"), "Origin": TUNNEL_URL}
    assert server.http.get("/api/parlour", headers=friend).status_code == 200
    assert server.http.get("/api/owner", headers=friend).status_code == 401

    anna = server.table()

    def chat(number):
        headers = {"Authorization": f"Bearer {anna.token}", "X-Forwarded-For": f"192.0.2.{number}"}
        return server.http.post(f"/api/tables/{anna.id}/chat", json={"text": "Ei"}, headers=headers)

    assert all(chat(number).is_success for number in range(60)), "each has their own allowance"

    assert owner.switch("tunnel", False)["tunnel"] == {"state": "off", "url": None, "problem": None}
    assert not psutil.pid_exists(pid)
    assert server.http.get("/api/parlour", headers=friend).status_code == 403


def test_the_tunnel_is_on_and_in_invitations_only_while_it_is_connected(owner, programs):
    install_cloudflared(programs)
    at_home = owner.switch("phones", True)["phones"]["url"]
    (programs / "unconnected").touch()
    (programs / "asked").unlink(missing_ok=True)
    owner.switch("tunnel", True)
    eventually((programs / "asked").exists)
    assert (owner.panel()["tunnel"]["state"], invitation(owner.server)) == ("starting", at_home)
    (programs / "unconnected").unlink()
    owner.wait(lambda panel: panel["tunnel"]["state"] == "on")
    assert invitation(owner.server) == TUNNEL_URL
    (programs / "unconnected").touch()
    lost = owner.wait(lambda panel: panel["tunnel"]["state"] == "reconnecting")["tunnel"]
    assert (lost["url"], invitation(owner.server)) == (None, at_home)
    (programs / "unconnected").unlink()
    owner.wait(lambda panel: panel["tunnel"]["url"] == TUNNEL_URL)
    owner.switch("tunnel", False)


def test_after_a_kill_the_tunnel_is_gone_and_the_phones_switch_is_remembered(owner, programs):
    server = owner.server
    install_cloudflared(programs)
    owner.switch("phones", True)
    owner.switch("tunnel", True)
    owner.wait(lambda panel: panel["tunnel"]["url"])
    far = server.table("dames", clock={"seconds": 600})
    far.step()
    assert far.step()["clock"]["running"] == 0
    noted = server.folder / "tunnel.json"
    eventually(lambda: noted.exists() and server.database in noted.read_text())
    server.restart(kill=True)
    far.wait(lambda view: view["clock"]["running"] is None)
    eventually(lambda: not psutil.pid_exists(int((programs / "pid").read_text())))
    assert phones_get_in(server)
    assert owner.switch("phones", False)["tunnel"]["state"] == "off"

    assert owner.request("POST", "/stop").status_code == 204
    assert server.process.wait(30) == 0
    with pytest.raises(httpx.TransportError):
        owner.panel()
    assert not phones_get_in(server.restart())
