"""Tournaments through their routes, with real tables."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from sobretaula import catalog
from tests.parlour.clubs.served import Club
from tests.serving import Guest, eventually, ok, refused, sobretaula

PHONES = ["Pere", "Joan", "Rosa"]


def resign(club, game, side=1):
    return club.at(game["table"], list(club.ids)[game["entrants"][side]]).act("resign")


@pytest.mark.parametrize(("system", "rounds"), [("league", 7), ("swiss", 3), ("knockout", 3)])
def test_an_event_on_boards_runs_to_its_end_and_counts_in_the_club(any_plain, system, rounds):
    club = Club(any_plain, without=list("BCDEFG"))
    event = club.tournament(system=system)
    for _ in range(rounds):
        assert not event.view()["over"]
        games = ok(club.organiser.request("POST", f"{event.path}/rounds"))["rounds"][-1]["games"]
        assert refused(event.send("POST", "/rounds")) == (409, "tournament.games_open")
        for game in games:
            view = event.enter(
                game, [1, 2] if game["entrants"][0] < game["entrants"][1] else [2, 1]
            )
    assert (view["over"], view["standings"][0]["entrant"]) == (True, 0)
    assert refused(event.send("POST", "/rounds")) == (409, "tournament.over")
    assert len(club.results()) == sum(len(each["games"]) for each in view["rounds"])
    assert club.get()["tournaments"][0]["winners"] == [club.ids["Anna"]]


def test_a_round_on_screens_lays_tables_with_clocks_whose_ends_decide_it(any_server):
    club = Club(any_server, PHONES)
    event = club.tournament(on="screens", clock={"seconds": 300, "increment": 2})
    games = event.pair()
    assert {table["id"] for table in club.get()["tables"]} == {game["table"] for game in games}
    table = club.at(games[0]["table"], "Joan").view()
    assert [seat["name"] for seat in table["seats"]] == ["Anna", "Joan"]
    assert (table["you"]["seats"], table["clock"]["seconds"], table["tournament"]) == (
        [1],
        300,
        event.id,
    )
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda game: resign(club, game), games))
    assert event.points() == {0: 1, 3: 1, 1: 0, 2: 0}
    assert (club.get()["tables"], len(club.results())) == ([], 2)
    read = catalog.pdn().read(event.send("GET", "/pdn").content).games
    assert [(game.status, game.about[:2]) for game in read] == [("ok", ["Open", "1"])] * 2


def test_a_drawn_knockout_game_gets_a_new_table_with_the_colours_changed(any_plain):
    club = Club(any_plain, ["Pere"])
    event = club.tournament(system="knockout", on="screens")
    (game,) = event.pair()
    club.at(game["table"], "Anna").act("offer_draw")
    club.at(game["table"], "Pere").act("accept")
    again = event.games()[1]
    assert club.at(again["table"], "Pere").view()["you"]["seats"] == [0]
    resign(club, again)
    assert event.view()["over"]
    assert club.tally() == {"Pere": (2, 1), "Anna": (2, 0)}


@pytest.mark.parametrize(
    ("game", "seats"),
    [("parxis", ["Anna", "Joan", "Pere", "Rosa"]), ("generala", ["Anna + Pere", "Joan + Rosa"])],
)
def test_partners_sit_apart_in_a_game_with_teams_and_share_a_seat_in_another(plain, game, seats):
    club = Club(plain, PHONES)
    event = club.tournament("Anna+Pere", "Joan+Rosa", game=game, on="screens")
    joan = club.at(event.pair()[0]["table"], "Joan")
    assert [seat["name"] for seat in joan.view()["seats"]] == seats
    joan.act("resign")
    assert club.tally() == {"Anna": (1, 1), "Pere": (1, 1), "Joan": (1, 0), "Rosa": (1, 0)}


def test_a_table_of_four_is_laid_again_for_three_and_places_follow_who_left_first(plain):
    club = Club(plain, PHONES)
    event = club.tournament(game="parxis", on="screens", table_size=4)
    (game,) = event.pair()
    event.act("no_show", game=game["id"], entrants=[1])
    assert club.at(game["table"], "Anna").request("GET").status_code == 404
    (game,) = event.games()
    resign(club, game, 0)
    resign(club, game, 3)
    assert event.games()[0]["places"] == [3, 4, 1, 2]
    assert "Pere" not in club.tally()


def test_one_event_mixes_screens_and_boards_where_a_rival_confirms(any_plain):
    club = Club(any_plain, PHONES)
    event = club.tournament(on="screens")
    _, game = event.pair()
    assert refused(event.send("PUT", f"/games/{game['id']}", "Pere", places=[2, 1]))[0] == 409
    event.act("move", game=game["id"], on="boards")
    assert club.at(game["table"], "Anna").request("GET").status_code == 404
    event.enter(game, [2, 1], "Pere")
    assert event.send("PUT", f"/games/{game['id']}", "Joan", places=[2, 1]).status_code == 403
    assert club.results() == []
    event.enter(game, [2, 1], "Rosa")
    assert club.tally() == {"Pere": (1, 1), "Rosa": (1, 0)}


def test_a_table_that_ends_after_the_round_was_ended_changes_nothing(plain):
    club = Club(plain, ["Pere"])
    event = club.tournament(on="screens")
    (game,) = event.pair()
    club.at(game["table"], "Anna").step()
    event.act("end_round", round=1)
    resign(club, game)
    assert event.points() == {0: 0.5, 1: 0.5}
    assert [(r["places"], r["unrated"]) for r in club.results()] == [([1, 1], "unfinished")]


def test_correcting_and_undoing_reach_the_clubs_standings_and_deleting_does_not(any_plain):
    club = Club(any_plain, without=["Pere"])
    event = club.tournament(system="league", legs=2)
    (first,) = event.pair()
    event.enter(first, [1, 2])
    event.enter(event.pair()[0], [2, 1])
    assert club.tally()["Anna"] == (2, 2)
    by_hand = club.send("PATCH", f"/results/{club.results()[0]['id']}", places=[1, 1])
    assert refused(by_hand) == (409, "clubs.in_tournament")
    event.enter(first, [2, 1])
    event.act("undo_round", round=2)
    assert event.send("DELETE").status_code == 204
    assert club.tally() == {"Pere": (1, 1), "Anna": (1, 0)}
    assert [(r["void"], len(r["trace"])) for r in club.results()] == [(True, 1), (False, 1)]


def test_pairing_twice_at_once_makes_one_round(any_server):
    event = Club(any_server, without=list("BCDEFGH")).tournament(on="screens")
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda n: event.send("POST", "/rounds", id=f"r{n % 2}"), range(4)))
    assert sorted(answer.status_code for answer in answers) == [200, 200, 409, 409]
    assert len(event.view()["rounds"]) == 1
    assert len(event.club.get()["tables"]) == 4


def test_only_an_organiser_deletes_a_game_in_play(plain):
    club = Club(plain, ["Pere", "Joan"])
    pere = club.at(club.table("Pere", "Joan", by="Pere"), "Pere")
    pere.step()
    assert refused(pere.request("DELETE")) == (403, "clubs.table_in_play")
    assert club.at(pere.id, "Anna").request("DELETE").status_code == 204
    event = club.tournament("Pere", "Joan", on="screens")
    assert club.at(event.pair()[0]["table"], "Anna").request("DELETE").status_code == 204
    assert [(game["on"], game["table"]) for game in event.games()] == [("boards", None)]
    assert (club.get()["tables"], club.results()) == ([], [])


def test_whoever_is_removed_from_the_club_leaves_its_tournaments(plain):
    club = Club(plain, without=PHONES)
    event = club.tournament()
    event.pair()
    merge = club.attempt("merge", member=club.ids["Pere"], into=club.ids["Joan"])
    assert refused(merge) == (409, "clubs.merge_entrants")
    club.act("remove", member=club.ids["Joan"])
    assert event.games()[0]["decided_by"] == "walkover"
    assert event.send("POST", "/actions", action="come_back", entrant=2).status_code == 422


def test_the_clubs_house_rules_hold_and_impossible_events_are_refused(plain):
    club = Club(plain, without=PHONES)
    club.act("set_rules", game="parxis", rules={"pieces": 2})
    rules = club.tournament("Anna+Pere", "Joan+Rosa", game="parxis", table_size=3).view()["rules"]
    assert (rules["pieces"], rules["team_size"], rules["board"]) == (2, 2, 6)
    assert club.at(club.table("Anna", "Pere", game="parxis"), "Anna").view()["rules"]["pieces"] == 2
    assert club.tournament(system="league", rounds=6).view()["legs"] == 2
    good = {"name": "A", "game": "dames", "system": "swiss", "on": "boards"}
    for change, reason in [
        ({"table_size": 3}, "clubs.too_many_sides"),
        ({"entrants": club.sides("Anna")}, "tournament.entrant_count"),
        ({"entrants": club.sides("Anna", "Pere+Joan")}, "tournament.uneven_teams"),
        ({"game": "parxis", "rules": {"team_size": 2}}, "tournament.unsuited_rule"),
        ({"system": "knockout", "final": 2}, "tournament.bad_final"),
        ({"rounds": 31}, "tournament.too_many_rounds"),
    ]:
        body = good | {"entrants": club.sides(*club.ids)} | change
        assert refused(club.send("POST", "/tournaments", **body)) == (422, reason)


def test_two_processes_end_games_of_one_round_at_once(any_server, start_server):
    shared = any_server.database.startswith("postgres")
    servers = [any_server, start_server(database=any_server.database) if shared else any_server]
    club = Club(any_server, without=[f"P{number}" for number in range(15)])
    event = club.tournament(on="screens")
    token = club.organiser.token
    tables = [Guest(servers[n % 2], game["table"], token) for n, game in enumerate(event.pair())]
    for table in tables:
        table.step()
    with ThreadPoolExecutor(len(tables)) as pool:
        list(pool.map(lambda table: table.act("resign"), tables))
    assert sorted(result["number"] for result in club.results()) == [*range(1, 9)]
    assert sum(event.points().values()) == 8
    assert len(set(club.ratings().values())) == 2


def test_sigkill_in_mid_round_loses_nothing_and_a_backup_has_it_all(
    start_server, database, tmp_path
):
    server = start_server(database=database)
    club = Club(server, without=[f"P{number}" for number in range(23)])
    event = club.tournament(on="screens")
    tables, answered = [club.at(game["table"], "Anna") for game in event.pair()], set()

    def end(table):
        try:
            table.act("resign", id="once")
            answered.add(table.id)
        except httpx.TransportError:
            pass

    with ThreadPoolExecutor(3) as pool:
        pool.map(end, tables[:-1])
        eventually(lambda: len(answered) >= 3)
        server.stop(kill=True)
    server.start()
    over = {table.id for table in tables if table.view()["outcome"]}
    assert answered <= over == {game["table"] for game in event.games() if game["places"]}
    assert sorted(result["played_at"] for result in club.results()) == sorted(over)
    for table in tables:
        end(table)
    assert len(club.results()) == len(event.pair()) == 12

    def everything():
        view = event.view() | {"now": 0, "history": ""}  # A copy begins a history of its own.
        return view, club.results(), club.standings(), club.get()["members"]

    before, copy = everything(), tmp_path / "copy.db"
    assert sobretaula("backup", copy, "--database", database).returncode == 0
    server.stop()
    club.organiser.server = start_server(database=copy)
    assert everything() == before
