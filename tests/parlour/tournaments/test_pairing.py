"""The pairing rules, for every number of entrants from 2 to 64, with seeded results."""

import math
import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest

from sobretaula.parlour.tournaments import leagues, ranking, rounds, scoring
from sobretaula.parlour.tournaments.pairing import league
from sobretaula.parlour.tournaments.pairing.history import History
from tests.parlour.tournaments.playing import (
    act,
    at_random,
    decided,
    paired,
    played_out,
    tables,
    tournament,
)

SIZES = range(2, 65)


def meetings(event):
    return Counter(p for game in event.games() for p in combinations(sorted(game.entrants), 2))


def byes(event):
    return Counter(entrant for each in event.rounds for entrant in each.byes)


def assert_everyone_is_placed_once(event):
    for each in event.rounds:
        placed = [*each.byes, *(entrant for table in tables(each) for entrant in table)]
        assert sorted(placed) == list(range(len(event.entrants)))


@pytest.mark.parametrize("size", SIZES)
def test_a_swiss_repeats_no_meeting_or_bye_and_shares_out_who_starts(size):
    event = played_out(tournament("swiss", size), at_random(random.Random(size)))
    assert len(event.rounds) == math.ceil(math.log2(size))
    assert_everyone_is_placed_once(event)
    assert set(meetings(event).values()) == {1}
    assert sorted(byes(event).values()) == [1] * (size % 2 * len(event.rounds))
    assert max(map(abs, rounds.history_of(event).starts.values())) <= 2


@pytest.mark.parametrize("size", range(3, 13))
@pytest.mark.parametrize("seed", range(3))
def test_a_swiss_as_long_as_a_league_still_repeats_nothing(size, seed):
    event = tournament("swiss", size, rounds=size - 1 + size % 2)
    event = played_out(event, at_random(random.Random(seed)))
    assert meetings(event) == dict.fromkeys(combinations(range(size), 2), 1)
    assert set(byes(event).values()) <= {1}


def test_a_swiss_longer_than_a_league_spreads_its_repeats():
    event = played_out(tournament("swiss", 3, rounds=6))
    assert set(meetings(event).values()) == set(byes(event).values()) == {2}


@pytest.mark.parametrize("seed", range(8))
def test_no_other_round_without_repeats_has_closer_scores(seed):
    event, places = tournament("swiss", 10, rounds=3), at_random(random.Random(seed))
    event = decided(paired(decided(paired(event), places)), places)
    score, history = scoring.scores(event), rounds.history_of(event)

    def gap(a, b):
        third_start = abs(history.starts[a] + history.starts[b]) == 4
        return math.inf if history.meetings[a, b] or third_start else (score[a] - score[b]) ** 2

    @cache
    def least(left):
        others = sorted(left)[1:]
        return min((gap(min(left), b) + least(left - {min(left), b}) for b in others), default=0)

    found = sum(gap(*table) for table in tables(paired(event).rounds[-1]))
    assert found == least(frozenset(range(10)))


def test_a_first_round_sets_the_top_half_against_the_bottom_and_rests_the_last():
    first = paired(tournament("swiss", 9)).rounds[0]
    assert (tables(first), first.byes) == ([(0, 4), (5, 1), (2, 6), (7, 3)], (8,))


@pytest.mark.parametrize("size", SIZES)
def test_in_a_league_everyone_meets_once_in_the_fewest_rounds(size):
    history, entrants, count = History(), list(range(size)), size - 1 + size % 2
    for _ in range(count):
        history.add(*league.pair(entrants, history, legs=1))
    assert league.rounds_left(entrants, history, 1, 2) == 0
    assert list(history.meetings.values()) == [1] * (size * (size - 1))
    assert list(history.byes.values()) == [1] * (size * (size % 2))
    assert max(map(abs, history.starts.values())) == 1 - size % 2


@pytest.mark.parametrize("size", range(2, 11))
def test_twice_round_each_of_a_pair_starts_once(size):
    event = tournament("league", size, legs=2)
    planned = rounds.rounds_left(event)
    event = played_out(event)
    assert len(event.rounds) == planned == 2 * (size - 1 + size % 2)
    assert len({game.entrants for game in event.games()}) == size * (size - 1)


@pytest.mark.parametrize("size", SIZES)
def test_a_knockout_leaves_one_unbeaten_whatever_is_drawn(size):
    event = played_out(tournament("knockout", size), at_random(random.Random(size)))
    losers = [e for game in event.games() for e in game.entrants if e not in game.leaders]
    champion, runner_up, *_ = ranking.standings(event)
    assert sorted([*losers, champion.entrant]) == list(range(size))
    assert {champion.entrant, runner_up.entrant} == set(event.rounds[-1].games[0].entrants)
    assert len(event.rounds) == math.ceil(math.log2(size))
    assert event.rounds[0].byes == tuple(range(2 ** len(event.rounds) - size))
    assert not any(each.byes for each in event.rounds[1:])


def test_the_best_seeds_meet_last():
    event = played_out(tournament("knockout", 8))
    assert [[sorted(table) for table in tables(each)] for each in event.rounds] == [
        [[0, 7], [1, 6], [2, 5], [3, 4]],
        [[0, 3], [1, 2]],
        [[0, 1]],
    ]
    assert [row.place for row in ranking.standings(event)] == [1, 2, 3, 3, 5, 5, 5, 5]


@pytest.mark.parametrize("size", SIZES)
def test_tables_of_four_take_some_of_three_before_anyone_sits_out(size):
    event = tournament("swiss", size, table_size=4, rounds=3)
    event = played_out(event, at_random(random.Random(size)))
    assert_everyone_is_placed_once(event)
    sizes = Counter(len(game.entrants) for game in event.games())
    assert set(sizes) <= ({3, 4} if size > 2 else {2})
    assert sizes[3] <= 3 * 3
    assert list(byes(event).values()) == ([1, 1, 1] if size == 5 else [])
    # Four from one table need four tables to part.
    if size >= 13 or size == 9:
        assert set(meetings(event).values()) == {1}


@pytest.mark.parametrize("table_size", [3, 4, 6])
def test_a_knockout_at_large_tables_has_one_winner(table_size):
    for size in SIZES:
        event = played_out(tournament("knockout", size, table_size=table_size))
        assert [row.entrant for row in ranking.standings(event) if row.place == 1] == [0]
        assert all(2 <= len(game.entrants) <= table_size for game in event.games())
        assert not byes(event)


@pytest.mark.parametrize(("size", "table_size", "fewest"), [(4, 4, 1), (9, 3, 4), (16, 4, 5)])
def test_a_league_at_large_tables_finds_the_perfect_schedule(size, table_size, fewest):
    event = played_out(tournament("league", size, table_size=table_size))
    assert len(event.rounds) == fewest
    assert meetings(event) == dict.fromkeys(combinations(range(size), 2), 1)


@pytest.mark.parametrize("size", range(2, 15))
def test_a_league_at_tables_of_four_goes_on_until_everyone_has_met(size):
    event = played_out(tournament("league", size, table_size=4))
    assert_everyone_is_placed_once(event)
    assert len(meetings(event)) == math.comb(size, 2)
    assert len(event.rounds) <= size // 2 + 1


@pytest.mark.parametrize("size", [5, 6, 7, 10, 13])
def test_a_league_at_large_tables_is_as_long_as_it_says(size):
    event = tournament("league", size, table_size=4)
    event = replace(event, schedule=leagues.rounds_to_come(event))
    total = rounds.rounds_left(event)
    while not rounds.is_over(event):
        event = decided(paired(event))
        assert len(event.rounds) + rounds.rounds_left(event) == total


def turns(event, entrant):
    games = (game for game in event.games() if entrant in game.entrants)
    return "".join("12"[game.entrants.index(entrant)] for game in games)


def is_fair(order):
    return order[-3:] not in ("111", "222") and abs(order.count("1") - order.count("2")) < 3


def could_be_fair(event, free):
    if not free:
        return True
    a, *rest = free
    return any(
        (a, b) not in meetings(event)
        and any(
            is_fair(turns(event, a) + x) and is_fair(turns(event, b) + y) for x, y in ("12", "21")
        )
        and could_be_fair(event, [e for e in rest if e != b])
        for b in rest
    )


@pytest.mark.parametrize("seed", range(12))
def test_in_a_swiss_nobody_starts_three_rounds_running_if_the_round_can_avoid_it(seed):
    event, places = tournament("swiss", 10, rounds=5), at_random(random.Random(seed))
    while not rounds.is_over(event):
        could = could_be_fair(event, range(10))
        event = decided(paired(event), places)
        assert not could or all(is_fair(turns(event, entrant)) for entrant in range(10))


@pytest.mark.parametrize("size", range(5, 13))
@pytest.mark.parametrize("legs", [1, 2])
def test_in_a_league_nobody_starts_three_games_running(size, legs):
    event = played_out(tournament("league", size, legs=legs))
    orders = " ".join(turns(event, entrant) for entrant in range(size))
    assert "111" not in orders
    assert "222" not in orders


def test_whoever_has_had_a_walkover_does_not_also_get_the_bye():
    event = decided(act(paired(tournament("swiss", 8, rounds=4)), "leave", entrant=3))
    assert event.rounds[0].games[3].leaders == (7,)
    assert 7 not in byes(played_out(event))
