"""A tournament's game is the same at its table, in its club, in its PDN and on every phone."""

import re

from sobretaula.parlour.tables.clocks import FIRST_TURN_GRACE
from tests.parlour.clubs.served import Club
from tests.serving import ok, refused


def set_void(club, result, void, **more):
    return club.send("PATCH", f"/results/{result['id']}", void=void, **more)


def test_voiding_in_the_club_reaches_the_tournament_and_correcting_there_reaches_the_club(plain):
    club = Club(plain, without=["Pere"])
    event = club.tournament()
    (game,) = event.pair()
    event.enter(game, [1, 2])
    (result,) = club.results()
    assert ok(set_void(club, result, True, note="Wrong board"))["trace"][0]["note"] == "Wrong board"
    assert (event.points(), club.tally()) == ({0: 0, 1: 0}, {})
    ok(set_void(club, result, False))
    assert (event.points(), club.tally()["Anna"]) == ({0: 1, 1: 0}, (1, 1))
    ok(set_void(club, result, True))
    event.enter(game, [2, 1])
    assert (event.points(), club.tally()["Pere"]) == ({0: 0, 1: 1}, (1, 1))


def test_a_result_of_an_undone_round_cannot_be_restored(plain):
    club = Club(plain, without=["Pere"])
    event = club.tournament()
    event.enter(event.pair()[0], [1, 2])
    event.act("undo_round", round=1)
    event.enter(event.pair()[0], [1, 2])
    assert refused(set_void(club, club.results()[-1], False)) == (409, "tournament.cannot_restore")
    assert club.tally()["Anna"] == (1, 1)


def test_the_pdn_has_the_corrected_result_and_no_void_game(plain):
    club = Club(plain, ["Pere"])
    event = club.tournament(on="screens")
    (game,) = event.pair()
    club.at(game["table"], "Anna").step()
    club.at(game["table"], "Anna").act("resign")
    for places, written in (([2, 1], "0-1"), ([1, 2], "1-0"), ([1, 1], "1/2-1/2")):
        event.enter(game, places)
        for source in (event, club):
            assert re.findall(r'\[Result "(.*)"', source.send("GET", "/pdn").text) == [written]
    ok(set_void(club, club.results()[0], True))
    assert event.send("GET", "/pdn").status_code == 404


def test_whoever_never_makes_a_first_move_loses_on_time_and_is_not_rated(plain):
    club = Club(plain, ["Pere"])
    event = club.tournament(on="screens", clock={"seconds": 60})
    event.pair()
    friendly = club.at(club.table("Anna", "Pere", clock={"seconds": 60}), "Anna")
    plain.wait(FIRST_TURN_GRACE + 59)
    assert event.games()[0]["places"] is None
    plain.wait(2)
    assert (event.points(), friendly.view()["outcome"]) == ({0: 0, 1: 1}, None)
    assert (club.results()[0]["unrated"], set(club.ratings().values())) == ("no_moves", {1500})


def test_a_best_of_three_on_screens_opens_a_table_for_each_game(plain):
    club = Club(plain, ["Pere"])
    event = club.tournament(system="knockout", on="screens", best_of=3)
    event.pair()
    for loser in ("Anna", "Pere", "Anna"):
        club.at(event.games()[-1]["table"], loser).act("resign")
    ((final,),) = event.view()["bracket"]["rounds"]
    assert (final["winner"], [side["score"] for side in final["sides"]]) == (1, [1, 2])
    assert (event.view()["over"], club.tally()["Pere"]) == (True, (3, 2))


def test_scores_are_kept_with_a_game_and_are_no_sheet_of_the_clubs(plain):
    club = Club(plain, without=["Pere"])
    event = club.tournament(game="generala")
    ok(event.send("PUT", f"/games/{event.pair()[0]['id']}", places=[1, 2], scores=[2, 1]))
    assert (event.games()[0]["scores"], club.get("/sheets")["sheets"]) == ([2, 1], [])


def test_a_league_at_large_tables_says_its_length_from_the_start(plain):
    club = Club(plain, without=list("BCDEFG"))
    event = club.tournament(game="parxis", system="league", table_size=4)
    for number in range(1, event.view()["rounds_left"] + 1):
        event.pair()
        event.act("end_round", round=number)
    assert event.view()["over"]


def test_a_player_is_called_to_their_table_and_told_what_becomes_of_it(plain):
    club = Club(plain, ["Pere", "Joan"])
    event = club.tournament("Anna", "Pere", on="screens")

    def summonses(name):
        return club.get("/api/me/inbox", name)["summonses"]

    (game,) = event.pair()
    assert ([each["to"]["table"] for each in summonses("Pere")], summonses("Joan")) == (
        [game["table"]],
        [],
    )
    event.act("move", game=game["id"], on="boards")
    (moved,) = summonses("Pere")
    assert (moved["to"]["table"], moved["notice"]["what"]) == (None, "to_board")
    event.act("undo_round", round=1)
    (undone,) = summonses("Pere")
    assert (undone["to"], undone["notice"]["what"]) == (None, "undone")
