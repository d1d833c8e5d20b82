"""Each client's limits."""

from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed

from sobretaula.core.errors import LimitError
from sobretaula.parlour import limits
from tests.plain import OwnClock
from tests.serving import Guest, Server, refused
from tests.sockets import live, shown

LIMITED = {"SOBRETAULA_RATE_LIMITS": "on"}
PEOPLE = {"game": "dames", "seats": [{"name": "Anna"}, {"name": "Pere"}]}


@pytest.fixture(scope="module")
def limited(tmp_path_factory):
    """It trusts forwarded headers from loopback, so that a test can be several clients."""
    flags = ("--trust-proxy", "127.0.0.1", "--metrics")
    with Server(tmp_path_factory.mktemp("server"), *flags, env=LIMITED) as running:
        yield running


def until_refused(request):
    """How many requests succeed in a row, and the refusal that ends them."""
    for done in range(1000):
        if not (answer := request(done)).is_success:
            return done, answer
    pytest.fail("never refused")


def lay(server, body, client):
    return server.http.post("/api/tables", json=body, headers={"X-Forwarded-For": client})


def test_new_tables_are_limited_for_each_client(limited):
    done, answer = until_refused(lambda _: lay(limited, PEOPLE, "2001:db8::1"))
    assert done >= limits.NEW_TABLES.burst
    assert refused(answer) == (429, "server.limit.tables")
    assert int(answer.headers["Retry-After"]) >= 1
    assert lay(limited, PEOPLE, "2001:db8:0:1::1").status_code == 201


def test_a_forwarded_header_is_ignored_unless_a_proxy_is_trusted(start_server):
    server = start_server(env=LIMITED)
    _, answer = until_refused(lambda n: lay(server, PEOPLE, f"2001:db8:{n}::1"))
    assert refused(answer) == (429, "server.limit.tables")


def test_tables_of_computers_alone_are_limited(limited):
    bots = {"game": "parxis", "rules": {"pieces": 1}, "seats": [{"bot": 1}, {"bot": 1}]}
    _, answer = until_refused(lambda _: lay(limited, bots, "2001:db8:2::1"))
    assert refused(answer) == (429, "server.limit.thinking")


def test_chat_is_limited_in_length_and_pace(limited):
    anna = limited.table()
    assert "300" in anna.request("POST", "/chat", json={"text": "a" * 301}).json()["detail"]
    _, answer = until_refused(lambda _: anna.request("POST", "/chat", json={"text": "Hola"}))
    assert refused(answer) == (429, "server.limit.chat")


def test_sockets_are_limited_for_each_client(limited):
    watchers = [Guest(limited, limited.table().id) for _ in range(10)]
    with ExitStack() as sockets:
        for n in range(limits.SOCKETS_A_CLIENT):
            shown(sockets.enter_context(live(watchers[n % 10], max_queue=None)))
        with live(watchers[0]) as one_more, pytest.raises(ConnectionClosed) as closed:
            shown(one_more)
        assert (closed.value.rcvd.code, closed.value.rcvd.reason) == (4429, "server.limit.sockets")
        metrics = limited.http.get("/metrics").text
        assert f"sobretaula_sockets {limits.SOCKETS_A_CLIENT}" in metrics
        assert watchers[0].id not in metrics


def test_metrics_are_off_by_default(server):
    assert server.http.get("/metrics").status_code == 404


def test_a_classroom_of_thirty_tables_never_meets_a_limit():
    """Everything at the same instant, which is the worst case, with long games."""
    allowance, classroom = limits.Limits(OwnClock(), enabled=True), "192.0.2.1"
    for _ in range(30):
        for events in (120, 60, 1200):
            allowance.spend(limits.NEW_TABLES, classroom)
            allowance.spend(limits.WHOLE_GAMES, classroom, limits.computers_cost([None, 5]))
            allowance.spend(limits.WHOLE_GAMES, classroom, limits.review_cost(events))
        allowance.spend(limits.THINKING, classroom, limits.file_cost(300_000))
        for _ in range(40):
            allowance.spend(limits.THINKING, classroom)


def test_whole_games_cost_by_their_size_and_leave_hints_alone():
    def how_many(cost):
        allowance, client = limits.Limits(OwnClock(), enabled=True), "192.0.2.1"
        with pytest.raises(LimitError):
            for done in range(1000):  # noqa: B007
                allowance.spend(limits.WHOLE_GAMES, client, cost)
        allowance.spend(limits.THINKING, client)
        return done

    reviews = [how_many(limits.review_cost(events)) for events in (100, 4300)]
    tables = [how_many(limits.computers_cost(bots)) for bots in ([1, 2], [5] * 4)]
    assert (reviews, tables) == ([300, 20], [75, 15])
