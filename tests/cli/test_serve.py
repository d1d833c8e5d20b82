import os
import subprocess
from types import SimpleNamespace

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from tests.databases import RELEASED, with_games, zero_page
from tests.owning import Owner, browser_that_records
from tests.postgres import free_port
from tests.serving import COMMAND, FOR_TESTS, eventually, ok, refused, sobretaula
from tests.sockets import live, shown


def one_sentence(*arguments):
    done = sobretaula("serve", "--no-browser", *arguments, timeout=120)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
    return done.stderr


def test_a_busy_port_gets_one_sentence_and_no_database(server, tmp_path):
    said = one_sentence("--port", server.port, "--database", tmp_path / "db")
    assert f"Port {server.port} is already in use" in said
    assert {file.name for file in tmp_path.iterdir()} <= {".db.lock"}


@pytest.mark.slow
def test_a_folder_that_cannot_be_written_gets_one_sentence(tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot open" in one_sentence("--port", 0, "--database", tmp_path / "file" / "db")


@pytest.mark.slow
def test_a_file_that_is_not_ours_gets_one_sentence(tmp_path):
    (file := tmp_path / "letter").write_text("Dear Anna")
    assert "left untouched" in one_sentence("--port", 0, "--database", file)


def test_a_loopback_server_says_how_to_let_others_in(server):
    eventually(lambda: "--lan" in server.output)
    assert ok(server.http.get("/api/parlour"))["public_url"] is None


@pytest.mark.skipif(os.name == "nt", reason="needs SIGTERM")
def test_an_invitation_is_printed_with_its_qr_code_and_sigterm_ends_cleanly(start_server):
    server = start_server(env={"SOBRETAULA_PUBLIC_URL": "https://jocs.example.org/"})
    assert ok(server.http.get("/api/parlour"))["public_url"] == "https://jocs.example.org"
    with live(server.table()) as socket, pytest.raises(ConnectionClosed) as closed:
        shown(socket)
        assert server.stop() == 0
        shown(socket, lambda _: False)
    assert closed.value.rcvd.code == 1012  # Service restart.
    assert "https://jocs.example.org" in server.output
    assert "█" in server.output
    assert "Traceback" not in server.output
    assert [file.name for file in server.folder.glob("parlour*")] == ["parlour.db"]


def test_a_second_server_on_one_sqlite_file_is_refused(server, tmp_path):
    (link := tmp_path / "link.db").symlink_to(server.database)
    said = one_sentence("--port", 0, "--database", link)
    assert f"in use by another Sobretaula, already running at {server.url}" in said


@pytest.mark.skipif(os.name == "nt", reason="its browser is a shell script")
@pytest.mark.slow
def test_a_launch_opens_the_usual_origin_as_its_owner_and_so_does_a_second(tmp_path):
    """With --lan too. A damaged database sends the first to the panel, where it is restored."""
    zero_page(with_games(tmp_path / "sobretaula.db"), 1)
    opened, url = tmp_path / "opened", f"http://127.0.0.1:{(port := free_port())}"
    env = os.environ | FOR_TESTS | browser_that_records(tmp_path)
    env |= {"SOBRETAULA_DATA": str(tmp_path), "SOBRETAULA_PORT": str(port)}
    with subprocess.Popen([*COMMAND, "--lan"], env=env, stdout=subprocess.DEVNULL) as first:
        try:
            eventually(opened.exists, seconds=350)
            http = httpx.Client(base_url=url, timeout=60, trust_env=False)
            owner = Owner(SimpleNamespace(folder=tmp_path, http=http))
            assert refused(http.get("/api/health")) == (503, "database.refusing")
            owner.reopened(ok(owner.request("POST", "/restore", content=RELEASED.read_bytes())))
            assert http.get("/api/health").status_code == 200
            second = subprocess.run(COMMAND, env=env, capture_output=True, text=True, timeout=120)
        finally:
            first.terminate()
    assert (second.returncode, "already running" in second.stdout) == (0, True)
    assert opened.read_text().split() == [f"{url}{p}#owner={owner.key}" for p in ("/parlour", "/")]


def test_the_owners_link_is_printed_only_when_asked_for(command, tmp_path):
    assert "no key" in command("owner").err
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "owner.key").write_text("\ufeff" + "ab" * 24 + "\r\n", "utf-8")
    link = f"https://jocs.example.org/parlour#owner={'ab' * 24}"
    assert link in command("owner", "https://jocs.example.org/").out
