"""The standings of untidy tournaments, against a second calculation from each player's card."""

import random
from dataclasses import replace
from fractions import Fraction

import pytest

from sobretaula.parlour.tournaments import ranking, results, rounds
from tests.parlour.tournaments.playing import (
    act,
    at_random,
    decided,
    paired,
    played_out,
    tournament,
)

HALF = Fraction(1, 2)


def untidy(system, seed, **plan):
    """Played to its end, with absences, latecomers, withdrawals and returns."""
    chance = random.Random(seed)
    event = tournament(system, chance.randint(6, 11), **plan)
    while not rounds.is_over(event):
        event = paired(event)
        for game in event.rounds[-1].games:
            if chance.random() < 0.12:
                absent = chance.sample(game.entrants, chance.choice([1, 1, 2]))
                event = act(event, "no_show", game=game.id, entrants=absent)
        if chance.random() < 0.15 and len(event.entrants) < 13 and not event.knockout_rounds:
            event = act(event, "enter", members=[f"late{len(event.entrants)}"])
        if chance.random() < 0.1:
            event = act(event, "come_back", entrant=chance.randrange(len(event.entrants)))
        if chance.random() < 0.15 and len(event.present) > 3:
            event = act(event, "leave", entrant=chance.choice(event.present))
        event = decided(event, at_random(chance))
        if chance.random() < 0.15 and len(event.present) > 3 and not rounds.is_over(event):
            event = act(event, "leave", entrant=chance.choice(event.present))
    return event


def card(event, me):
    """For each round: what happened, the points, and the rivals."""
    lines = []
    for each in event.rounds:
        game = next((game for game in each.games if me in game.entrants), None)
        if game is None:
            lines.append(("bye", 1, []) if me in each.byes else ("unpaired", 0, []))
            continue
        place = dict(zip(game.entrants, game.places, strict=True))
        rivals = [(e, e in game.absent) for e in game.entrants if e != me]
        taken = [1 if place[me] < place[e] else HALF * (place[me] == place[e]) for e, _ in rivals]
        points = Fraction(sum(taken), len(rivals))
        lines.append(("absent", 0, rivals) if me in game.absent else ("there", points, rivals))
    return lines


def check(event, expected, order):
    """`expected` has each entrant's points and tie-breaks; `order` what places them."""
    for row in ranking.standings(event):
        assert [row.points, *row.tie_breaks] == [float(n) for n in expected[row.entrant]]
        assert row.place == 1 + sum(key > order[row.entrant] for key in order.values())


@pytest.mark.parametrize("table_size", [2, 4])
def test_buchholz_agrees_with_a_plain_calculation(table_size):
    for seed in range(150 if table_size == 2 else 25):
        event = untidy("swiss", seed, rounds=5 if table_size == 2 else 3, table_size=table_size)
        cards = [card(event, me) for me in range(len(event.entrants))]
        points = [sum(line[1] for line in lines) for lines in cards]
        adjusted = list(points)
        for me, lines in enumerate(cards):
            kinds = [line[0] for line in lines]
            for number, kind in enumerate(kinds):
                if kind == "unpaired" and set(kinds[number:]) <= {"unpaired", "absent"}:
                    adjusted[me] += HALF
        expected = {}
        for me, lines in enumerate(cards):
            buchholz = 0
            for kind, _, rivals in lines:
                worths = [
                    min(points[me], adjusted[e]) if missed or kind == "absent" else adjusted[e]
                    for e, missed in rivals
                ] or [min(points[me], HALF * len(lines))]
                buchholz += Fraction(sum(worths), len(worths)) * (table_size - 1)
            expected[me] = points[me], buchholz
        check(event, expected, expected)


def league_table(event, field):
    """Points, the games between those level, and Sonneborn–Berger, and who is struck out."""
    cards = {me: [line for line in card(event, me) if line[2]] for me in field}
    games = {me: [(rivals[0][0], points) for _, points, rivals in cards[me]] for me in field}
    field = [me for me in field if games[me] or me in event.present]
    legs = event.plan.legs

    def owed(me, rival):
        return 0 if me == rival else max(legs - [e for e, _ in games[me]].count(rival), 0)

    def left_early(me):
        left = event.entrants[me].left_after
        later = [e for e in field if e in event.present or event.entrants[e].left_after >= left]
        return left < len(event.rounds) or any(owed(me, rival) for rival in later)

    gone = [me for me in cards if me not in event.present and left_early(me)]
    played = {
        me: sum(kind == "there" and not rivals[0][1] for kind, _, rivals in cards[me])
        for me in gone
    }
    struck = [me for me in gone if played[me] < HALF * legs * (len(field) - 1) or not played[me]]
    counted = {me: [game for game in games[me] if not {me, game[0]} & set(struck)] for me in cards}
    for leaver in set(gone) - set(struck):
        for me in set(field) - set(gone):
            counted[me] += [(leaver, 1)] * owed(me, leaver)
            counted[leaver] += [(me, 0)] * owed(me, leaver)
    points = {me: sum(score for _, score in counted[me]) for me in cards}
    table = {
        me: (
            points[me],
            sum(score for rival, score in counted[me] if points[rival] == points[me]),
            sum(score * points[rival] for rival, score in counted[me]),
        )
        for me in cards
    }
    return table, struck, {me: Fraction(points[me], len(counted[me]) or 1) for me in cards}


@pytest.mark.parametrize("legs", [1, 2])
def test_a_leagues_tie_breaks_agree_with_a_plain_calculation(legs):
    for seed in range(80 // legs):
        event = untidy("league", seed, legs=legs)
        table, struck, _ = league_table(event, range(len(event.entrants)))
        check(event, table, {me: (me not in struck, table[me]) for me in table})


def test_groups_agree_with_a_plain_calculation_of_each():
    for seed in range(80):
        event, expected, order = untidy("groups", seed, groups=2), {}, {}
        for group in (1, 2):
            field = [me for me, each in enumerate(event.entrants) if each.group == group]
            table, struck, average = league_table(event, field)
            keys = {me: (me not in struck, table[me]) for me in field}
            for me in field:
                above = sum(key > keys[me] for key in keys.values())
                order[me] = me not in struck, -above, average[me]
            expected |= table
        check(event, expected, order)


def rows(event):
    return {row.entrant: row for row in ranking.standings(event)}


def test_a_bye_counts_in_buchholz_as_a_rival_with_ones_own_points_up_to_half_the_rounds():
    event = tournament("swiss", 5, rounds=3)
    for games, bye in [([(2, 0), (3, 1)], 4), ([(1, 0), (4, 3)], 2), ([(0, 4), (1, 2)], 3)]:
        event = rounds.begin(event, rounds.Draw(rounds.Pairing(games, [bye])), now=0)
        event = decided(event, lambda _: [1, 2])
    assert (rows(event)[3].tie_breaks, rows(event)[1].tie_breaks) == ((5.5,), (5,))


def loses_to_all(leaver):
    return lambda game: [1 + (entrant == leaver) for entrant in game.entrants]


@pytest.mark.parametrize(("after", "each"), [(1, 2), (2, 2), (3, 3), (4, 3)])
def test_a_leaver_under_half_way_is_struck_out_and_a_later_one_gives_walkovers(after, each):
    event = tournament("league", 6)
    for _ in range(after):
        event = decided(paired(event), loses_to_all(5))
    event = played_out(act(event, "leave", entrant=5), loses_to_all(5))
    assert [row.points for row in ranking.standings(event)] == [each] * 5 + [0]


@pytest.mark.parametrize("plan", [{}, {"rounds": 2}, {"final": 2}])
@pytest.mark.parametrize("system", ["league", "swiss", "groups"])
def test_leaving_a_tournament_that_is_over_changes_no_place(system, plan):
    for seed in range(10):
        event = untidy(system, seed, **plan)
        before = ranking.standings(event)
        for entrant in event.present:
            event = act(event, "leave", entrant=entrant)
            assert (ranking.standings(event), rounds.is_over(event)) == (before, True), seed


def test_places_that_were_announced_hold_until_a_result_changes():
    event = played_out(tournament("swiss", 4))
    announced = tuple(ranking.standings(event)[::-1])
    old = act(act(replace(event, announced=announced), "plan", name="Cup"), "leave", entrant=0)
    assert tuple(ranking.standings(results.enter(old, 1, [1, 2]))) == announced
    assert tuple(ranking.standings(results.enter(old, 1, [1, 1]))) != announced
