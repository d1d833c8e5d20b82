"""Results, and the figures that follow from them."""

import csv
import io
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from sobretaula.parlour.clubs.results import ratings
from tests.parlour.clubs.served import Club
from tests.serving import eventually, ok, refused

FOUR = ["Pere", "Joan", "Rosa"]


def test_standings_are_by_game_and_overall_and_by_period(any_plain):
    club = Club(any_plain, without=FOUR)
    club.result("Anna", "Pere", at=1000)
    club.result("Anna", "Pere", places=[1, 1], at=2000)
    club.result("Pere+Joan", "Anna+Rosa", game="parxis", at=3000)
    assert club.tally() == {"Anna": (3, 1), "Pere": (3, 1), "Joan": (1, 1), "Rosa": (1, 0)}
    assert club.tally(game="dames") == {"Anna": (2, 1), "Pere": (2, 0)}
    assert club.tally(since=2000, until=3000) == {"Anna": (1, 0), "Pere": (1, 0)}
    assert club.ratings(game="dames")["Anna"] > 1500 > club.ratings(game="parxis")["Anna"]
    assert club.ratings(until=1500)["Anna"] > club.ratings(until=2500)["Anna"]
    anna = club.get(f"/members/{club.ids['Anna']}")
    assert [point["at"] for point in anna["chart"]] == [1000, 2000, 3000]
    assert anna["chart"][-1]["rating"] == anna["rating"] == club.ratings()["Anna"]
    rivals = [(each["name"], each["won"], each["drawn"], each["lost"]) for each in anna["rivals"]]
    assert rivals == [("Pere", 1, 1, 1), ("Joan", 0, 0, 1)]


def test_a_result_sent_many_times_at_once_is_stored_once(any_server):
    club = Club(any_server, without=["Pere"])
    with ThreadPoolExecutor(6) as pool:
        ids = set(pool.map(lambda n: club.result("Anna", "Pere", id=f"r{n % 2}"), range(6)))
    assert len(ids) == 2
    assert club.tally()["Anna"] == (2, 2)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"places": [1]}, "clubs.bad_places"),
        ({"places": [0, 1]}, "clubs.bad_places"),
        ({"game": "chess"}, "core.unknown_game"),
        ({"sides": [["ghost"], ["other"]]}, "clubs.no_member"),
        ({"sides": ["Anna", "Anna"]}, "clubs.member_twice"),
        ({"sides": ["Anna", "Pere", "Joan"], "places": [1, 2, 3]}, "clubs.too_many_sides"),
        ({"scores": [10]}, "clubs.bad_scores"),
        ({"at": 2**33}, "clubs.in_future"),
    ],
)
def test_an_impossible_result_is_refused_with_the_cause(plain, change, reason):
    club = Club(plain, without=["Pere", "Joan"])
    body = {"game": "dames", "sides": ["Anna", "Pere"], "places": [1, 2]} | change
    if isinstance(body["sides"][0], str):
        body["sides"] = club.sides(*body["sides"])
    assert refused(club.send("POST", "/results", **body)) == (422, reason)
    assert club.results() == []


def test_after_corrections_voids_and_a_merge_the_ratings_are_those_of_a_clean_run(any_plain):
    club, chance = Club(any_plain, without=[*FOUR, "Doble"]), random.Random(1)
    games = [(chance.choice(["dames", "parxis"]), chance.sample(FOUR, 2)) for _ in range(45)]
    games[2] = ("dames", ["Doble", "Pere"])
    ids = [club.result(*names, game=game) for game, names in games]
    ok(club.send("PATCH", f"/results/{ids[0]}", places=[2, 1], note="A l'inrevés"))
    ok(club.send("PATCH", f"/results/{ids[5]}", void=True))
    club.act("merge", member=club.ids["Doble"], into=club.ids["Anna"])
    club.result("Anna", "Rosa")
    games[0][1].reverse()
    games[2][1][0] = "Anna"
    del games[5]
    clean = [
        (0, game, [[a], [b]], [1, 2]) for game, (a, b) in [*games, ("dames", ["Anna", "Rosa"])]
    ]
    for name, ladder in ratings.rate({}, clean)[0].items():
        assert club.ratings(game=name) == {member: each.points for member, each in ladder.items()}
    assert sum(played for played, _ in club.tally().values()) == 2 * len(clean)
    (edit,) = club.results()[-1]["trace"]
    assert (edit["by"], edit["note"], edit["before"]["places"]) == ("Anna", "A l'inrevés", [1, 2])


def test_two_who_have_played_each_other_are_not_merged(plain):
    club = Club(plain, without=["Pere"])
    club.result("Anna", "Pere")
    merge = club.attempt("merge", member=club.ids["Pere"], into=club.ids["Anna"])
    assert refused(merge) == (409, "clubs.merge_played")


def test_a_table_counts_once_and_deleting_it_erases_no_defeat(any_plain):
    club = Club(any_plain, ["Pere"])
    anna = club.at(club.table("Anna", "Pere"), "Anna")
    for _ in range(2):
        anna.act("resign", id="once")
    rematch = club.at(anna.act("rematch")["rematch"], "Anna")
    assert anna.request("DELETE").status_code == 204
    assert club.tally() == {"Pere": (1, 1), "Anna": (1, 0)}
    assert [table["id"] for table in club.get()["tables"]] == [rematch.id]
    rematch.act("resign")
    assert club.tally()["Pere"] == (2, 2)


def test_games_with_hints_a_stand_in_or_no_rival_count_but_are_not_rated(plain):
    club = Club(plain, ["Pere"])
    club.at(club.table("Anna", "Pere", hints=True), "Anna").act("resign")
    club.at(club.table("Anna", {"bot": 1}), "Anna").act("resign")
    table = club.table("Anna", "Pere")
    anna, pere = club.at(table, "Anna"), club.at(table, "Pere")
    anna.act("stand_in", seat=0)
    pere.wait(lambda view: view["turn"] == 1)
    pere.act("resign")
    assert [result["unrated"] for result in club.results()] == ["stand_in", "no_rival", "hints"]
    assert club.tally() == {"Anna": (3, 1), "Pere": (2, 1)}
    assert set(club.ratings().values()) == {1500}


def test_a_planilla_counts_and_its_result_follows_its_corrections(any_plain):
    club = Club(any_plain, without=["Pere"])
    new = {"names": ["Mama", "pere", "Visita"], "members": [club.ids["Anna"], None, None]}
    path = "/api/planillas/" + ok(club.send("POST", "/api/planillas", club=club.id, **new))["id"]
    view = club.get(path)

    def edit(action, **fields):
        view.update(
            ok(club.send("POST", f"{path}/actions", action=action, seq=view["seq"], **fields))
        )

    assert [table["kind"] for table in club.get()["tables"]] == ["planilla"]
    for box in view["boxes"]:
        for seat in range(3):
            edit("write", seat=seat, box=box["box"], points=3 - seat if box["face"] == 1 else 0)
    assert club.tally() == {"Anna": (1, 1), "Pere": (1, 0)}
    edit("undo")
    assert club.tally() == {}
    edit("write", seat=2, box=view["boxes"][-1]["box"], points=0)
    edit("write", seat=1, box=view["boxes"][0]["box"], points=5)
    assert club.tally() == {"Pere": (1, 1), "Anna": (1, 0)}
    assert [(s["name"], s["score"]) for s in club.get("/sheets")["sheets"]] == [
        ("Pere", 5),
        ("Anna", 3),
    ]
    assert [len(result["trace"]) for result in club.results()] == [3]


def test_luck_and_skill_come_from_the_reviews_and_outlive_the_table(plain):
    club = Club(plain, without=["Pere"])
    anna = club.at(club.table("Anna", "Pere", game="generala"), "Anna")
    view = anna.view()
    while view["seq"] < 16 and not view["outcome"]:
        view = anna.step(view, lambda moves: moves[-1])
    if not view["outcome"]:
        anna.act("resign")
    eventually(lambda: not club.get("/luck")["pending"])
    players = club.get(f"/api/reviews/{anna.id}")["players"]
    anna.request("DELETE")
    rows = [row for game in club.get("/luck")["games"] for row in game["rows"]]
    assert {row["name"]: (row["luck"], row["error"]) for row in rows} == {
        name: (player["luck"], player["error"])
        for name, player in zip(club.ids, players, strict=True)
        if player["choices"]
    }


def test_in_a_spreadsheet_a_name_stays_text(plain):
    club = Club(plain, without=["=1*2", "Puig; Pere"])
    club.result("=1*2", "Puig; Pere")
    event = club.tournament("=1*2", "Puig; Pere")
    event.enter(event.pair()[0], [1, 1])
    sheets = [(f"{event.path}/csv", {"sheet": sheet}) for sheet in ("standings", "games", "cross")]
    for path, query in [("/standings/csv", {}), ("/results/csv", {}), *sheets]:
        text = club.send("GET", path, language="ca", **query).content.decode("utf-8-sig")
        cells = {cell for row in csv.reader(io.StringIO(text), delimiter=";") for cell in row}
        assert {"'=1*2", "Puig; Pere"} <= cells
        assert "=1*2" not in cells
    assert "0,5" in cells
