"""Several processes on one PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace

import pytest

from tests.postgres import Postgres
from tests.serving import Server, eventually, next_action, refused
from tests.sockets import live, shown

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def own_postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(scope="module")
def servers(own_postgres, tmp_path_factory):
    """Two that start together on an empty database."""
    database = own_postgres.new_database()
    both = [
        Server(tmp_path_factory.mktemp("server"), "--bot-pause", "1", database=database).launch()
        for _ in range(2)
    ]
    with ExitStack() as running:
        for server in both:
            running.push(server)
        yield [server.start() for server in both]


def test_moves_chat_and_presence_cross_processes(servers):
    anna = servers[0].table("dames", ["Anna", None])
    pere = replace(anna, server=servers[1]).join("Pere")
    with live(anna) as hers:
        with live(pere) as his:
            for socket in (hers, his):
                shown(socket, lambda view: all(seat["connected"] for seat in view["seats"]))
            seq = anna.step()["seq"]
            seq = pere.step(shown(his, lambda view: view["seq"] == seq))["seq"]
            pere.request("POST", "/chat", json={"text": "Hola"})
            assert shown(hers, lambda view: view["chat"])["seq"] == seq
        shown(hers, lambda view: not view["seats"][1]["connected"])


def test_the_database_settles_a_race_between_processes(servers):
    here = servers[0].table("parxis")
    tabs = [here, replace(here, server=servers[1])] * 2
    for events in range(1, 11):
        action = next_action(here.view())
        with ThreadPoolExecutor(4) as pool:
            answers = list(pool.map(lambda tab: tab.attempt(**action), tabs))  # noqa: B023
        assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]
        assert len(here.record()["events"]) == events


def test_when_postgresql_restarts_clients_get_503_and_then_catch_up(servers, own_postgres):
    anna = servers[0].table("dames")
    view = anna.step()
    with live(replace(anna, server=servers[1])) as socket:
        shown(socket)
        own_postgres.stop()
        try:
            answer = anna.attempt("play", seq=view["seq"], move=view["moves"][0], id="a")
            assert refused(answer) == (503, "database.unavailable")
            assert servers[1].http.get("/api/health").status_code == 503
        finally:
            own_postgres.start()
        eventually(lambda: servers[0].http.get("/api/health").is_success)
        anna.act("play", seq=view["seq"], move=view["moves"][0], id="a")
        assert shown(socket, lambda seen: seen["events"] > 1)["events"] == 2


def test_a_table_goes_on_in_another_process_when_its_own_is_killed(servers):
    anna = servers[0].table("generala", ["Anna", 1], rules={"served_generala_wins": False})
    elsewhere = replace(anna, server=servers[1])
    with live(elsewhere) as socket:
        anna.act("throw")
        anna.act("play", move="score ones")
        servers[0].stop(kill=True)  # During the bot's pause.
        try:
            view = shown(socket, lambda view: view["turn"] == 0 and view["events"] > 2)
            assert sum(points is not None for points in view["board"]["sheets"][1]) == 1
            assert elsewhere.step(view)["events"] == view["events"] + 1
        finally:
            servers[0].start()
    assert anna.view()["board"] == elsewhere.view()["board"]
    assert "Traceback" not in servers[1].output
