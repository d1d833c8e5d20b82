"""Puzzles, mistakes and progress, over HTTP."""

from concurrent.futures import ThreadPoolExecutor

from sobretaula.parlour.puzzles import bank
from tests.databases import everything
from tests.parlour.puzzles.erring import with_mistakes
from tests.serving import Device, ok, refused, sobretaula


def overview(device):
    return ok(device.request("GET", "/api/puzzles"))


def attempt(device, puzzle_id, move, **more):
    return device.request("POST", f"/api/puzzles/{puzzle_id}/attempts", json={"move": move} | more)


def solve(device, puzzle, **more):
    for found, move in enumerate(puzzle.line[::2]):
        judged = ok(attempt(device, puzzle.id, move, found=found, **more))
    assert judged["verdict"] == "solved"


def tried(device):
    rows = ok(device.request("GET", "/api/me/export"))["puzzles"]["tried"]
    return {row["id"]: (row["missed"], row["solved"]) for row in rows}


def first_of(name, count=1):
    return bank.collections()[name].puzzles[:count]


def test_a_stranger_can_solve_a_puzzle_and_is_not_sent_its_answer(plain):
    [puzzle], stranger = first_of("dames-traditional"), Device(plain)
    view = ok(stranger.request("GET", f"/api/puzzles/{puzzle.id}"))
    assert (view["preset"], view["length"]) == ("traditional", puzzle.length)
    assert "line" not in view
    solve(stranger, puzzle)
    assert {one["solved"] for one in overview(stranger)["collections"]} == {0}


def test_the_puzzle_of_the_day_is_everyones_and_each_solves_it_alone(plain):
    anna, pere = plain.person("Anna"), plain.person("Pere")
    daily = overview(anna)["daily"]
    solve(anna, bank.find(daily["id"]))
    later = [overview(device)["daily"] for device in (anna, pere)]
    for seen, solved in zip(later, (True, False), strict=True):
        # Unless midnight has just passed.
        assert seen == daily | {"solved": solved} or seen["day"] > daily["day"]


def test_what_is_no_answer_is_refused_and_costs_nothing(any_plain):
    [puzzle], anna = first_of("dames-traditional"), any_plain.person("Anna")
    assert attempt(anna, puzzle.id, "1-32").status_code == 422
    assert attempt(anna, puzzle.id, puzzle.line[0], found=puzzle.length).status_code == 404
    for unknown in ("nothing", "no-table-3", "%00-1"):
        assert refused(attempt(anna, unknown, "11-15")) == (404, "puzzles.not_found")
    assert tried(anna) == {}


def test_resends_late_misses_and_two_devices_count_a_puzzle_once(any_server):
    [puzzle], phone = first_of("generala"), any_server.person("Anna")
    tablet = phone.another_device()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(solve, [phone, tablet] * 2, [puzzle] * 4))
    ok(tablet.request("POST", f"/api/puzzles/{puzzle.id}/answer", json={}))
    assert tried(tablet) == {puzzle.id: (False, True)}
    assert ok(tablet.request("GET", f"/api/puzzles/{puzzle.id}"))["solved"]
    assert overview(tablet)["collections"][0]["solved"] == 1


def test_a_miss_is_remembered_through_a_reload(plain):
    [puzzle], anna = first_of("parxis"), plain.person("Anna")
    shown = ok(anna.request("POST", f"/api/puzzles/{puzzle.id}/answer", json={}))
    assert shown == {"move": puzzle.line[0]}
    solve(anna, puzzle)
    assert tried(anna) == {puzzle.id: (True, True)}


def test_a_mistake_comes_back_until_it_is_put_right_at_the_first_try(any_plain):
    anna = any_plain.person("Anna")
    table = with_mistakes(anna)
    mistake, other = f"{table.id}-1", f"{table.id}-5"

    def due():
        return ok(anna.request("GET", "/api/me/export"))["puzzles"]["mistakes_due"]

    view = ok(anna.request("GET", f"/api/puzzles/{mistake}"))
    assert (view["played"], view["table"]) == (table.record()["events"][1]["move"], table.id)
    assert set(due()) == {mistake, other}
    wrong = ok(attempt(anna, mistake, view["played"]))
    assert wrong["reason"]["params"]["first"]["key"] == "coach.allows.generala.crosses_out"
    assert due() == [other, mistake]

    move = ok(anna.request("POST", f"/api/puzzles/{mistake}/answer", json={}))["move"]
    assert ok(attempt(anna, mistake, move, missed=True))["verdict"] == "solved"
    assert mistake in due()
    ok(attempt(anna, mistake, move))
    assert overview(anna)["mistakes"] == {"due": 1, "mended": 1, "next": other}

    table.request("DELETE")
    assert overview(anna)["mistakes"] == {"due": 0, "mended": 1, "next": None}


def test_progress_is_merged_backed_up_and_forgotten_with_its_person(any_server, tmp_path):
    (one, two), anna, guest = first_of("generala", 2), *map(any_server.person, ("Anna", "A."))
    solve(anna, one)
    solve(guest, one, missed=True)
    solve(guest, two)
    code = ok(anna.request("POST", "/api/me/link"))
    ok(guest.request("POST", "/api/me/claim", json=code | {"merge": True}))
    assert tried(anna) == {one.id: (False, True), two.id: (False, True)}

    person = anna.me()["id"]

    def kept(database):
        return {row.puzzle for row in everything(database)["puzzles_tried"] if row.person == person}

    sobretaula("backup", tmp_path / "backup.db", "--database", any_server.database, check=True)
    assert kept(tmp_path / "backup.db") == {one.id, two.id}
    assert anna.request("DELETE", "/api/me").status_code == 204
    assert kept(any_server.database) == set()


def test_games_lost_to_a_computer_suggest_the_level_below(plain):
    anna = plain.person("Anna")
    anna.table("dames", ["Anna", "Pere"]).act("resign", seat=0)
    assert overview(anna)["levels"] == []
    for _ in range(3):
        anna.table("dames", ["Anna", 3]).act("resign", seat=0)
    assert overview(anna)["levels"] == [{"game": "dames", "level": 2, "why": "losing"}]
