"""Ratings follow the order in which games were played, whenever they were entered."""

import csv
import random

from tests.parlour.clubs.served import Club
from tests.serving import ok

DAY = 24 * 3600
NAMES = ["Anna", "Pere", "Joan", "Rosa"]


def test_results_entered_in_any_order_give_the_same_ratings_in_every_period(any_plain):
    chance, now = random.Random(0), any_plain.clock.now()
    games = [
        (chance.sample(NAMES, 2), chance.choice(["dames", "parxis"]), now - days * DAY)
        for days in range(20, 0, -1)
    ]
    tidy, late = (Club(any_plain, without=NAMES[1:]) for _ in range(2))
    for sides, game, at in games:
        tidy.result(*sides, game=game, at=at)
    for sides, game, at in chance.sample(games, len(games)):
        if chance.random() < 0.5:
            late.result(*sides, game=game, at=at)
        else:
            ok(late.send("PATCH", f"/results/{late.result(*sides, game=game)}", at=at))
    for club in (tidy, late):
        club.result("Anna", "Pere")
    for period in ({}, {"game": "dames"}, {"until": now - 9.5 * DAY}):
        assert late.ratings(**period) == tidy.ratings(**period)
    charts = [club.get(f"/members/{club.ids['Rosa']}")["chart"] for club in (tidy, late)]
    assert charts[0] == charts[1] != []


def test_a_result_stored_while_the_clock_was_ahead_can_be_voided(plain):
    club = Club(plain, without=["Pere"])
    plain.clock.passed += 31 * DAY
    result = club.result("Anna", "Pere")
    plain.clock.passed -= 31 * DAY
    assert ok(club.send("PATCH", f"/results/{result}", void=True))["void"]


def test_a_download_is_in_the_order_asked_for(plain):
    club = Club(plain, without=NAMES[1:])
    for sides in [("Anna", "Pere")] * 2 + [("Pere", "Anna")] * 2 + [("Joan", "Rosa")]:
        club.result(*sides)

    def column(path, **query):
        lines = club.send("GET", path, **query).text.splitlines()[1:]
        return [row[0] for row in csv.reader(lines)]

    assert column("/standings/csv") == list(club.standings())
    assert column("/standings/csv", order="won")[2:] == ["Joan", "Rosa"]
    assert column("/results/csv", order="latest")[::2] == list("54321")
