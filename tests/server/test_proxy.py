"""Behind a real nginx, set up as docs/hosting.md says."""

import re
import subprocess
from contextlib import contextmanager

import httpx

from scripts.programs import ROOT, find
from tests.postgres import free_port
from tests.serving import eventually
from tests.sockets import live, shown

CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; events {}
http {
    access_log off; client_body_temp_path .; proxy_temp_path .;
    fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server { listen 127.0.0.1:%d; %s }
}
"""


@contextmanager
def behind_nginx(server, port, folder):
    """Points the server's clients at the proxy."""
    nginx = find("nginx")
    assert nginx, "nginx is not installed: scripts/check.py installs it"
    manual = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    location = re.search(r"(?s)location / \{.*?\}", manual)[0].replace("8642", str(server.port))
    (folder / "nginx.conf").write_text(CONFIGURATION % (port, location))
    with subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            eventually((folder / "nginx.pid").exists)
            server.port = port
            server.http = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False)
            yield
        finally:
            process.terminate()


def test_a_table_is_played_through_nginx_and_a_client_cannot_forge_its_address(
    start_server, tmp_path
):
    port = free_port()
    site = f"games.example.org:{port}"
    flags = "--public-url", f"http://{site}", "--trust-proxy", "127.0.0.1", "--rate-limits", "on"
    server = start_server(*flags)
    with behind_nginx(server, port, tmp_path):
        server.http.headers.update({"Host": site, "Origin": f"http://{site}"})
        table = server.table("dames")
        with live(table) as socket:
            seq = table.step()["seq"]
            assert shown(socket, lambda view: view["seq"] == seq)["events"] == 1
        file = b"1. 11-15 *".ljust(2**20)
        assert server.http.post("/api/files/games", content=file).status_code == 200

        def chat(number):
            headers = {"Authorization": f"Bearer {table.token}"}
            headers["X-Forwarded-For"] = f"192.0.2.{number}"
            path = f"/api/tables/{table.id}/chat"
            return server.http.post(path, json={"text": "Ei"}, headers=headers).status_code

        assert 429 in map(chat, range(100))
