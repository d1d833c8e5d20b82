import pytest

from sobretaula.parlour.tournaments import ranking, results, rounds
from tests.parlour.tournaments.playing import decided, paired, played_out, tournament


def points(event):
    return {row.entrant: row.points for row in ranking.standings(event)}


def from_table(winners):
    """Games are drawn unless (winner, loser) is listed."""
    return lambda game: [1 + ((b, a) in winners) for a, b in (game.entrants, game.entrants[::-1])]


@pytest.mark.parametrize(
    ("places", "shares"),
    [
        ([1, 2], [1, 0]),
        ([1, 1], [0.5, 0.5]),
        ([2, 1, 3], [0.5, 1, 0]),
        ([1, 2, 3, 4], [1, 2 / 3, 1 / 3, 0]),
        ([1, 2, 2, 2], [1, 1 / 3, 1 / 3, 1 / 3]),
        ([1, 1, 3, 4], [5 / 6, 5 / 6, 1 / 3, 0]),
    ],
)
def test_a_game_gives_the_share_of_rivals_left_behind(places, shares):
    event = paired(tournament("swiss", len(places), table_size=4))
    game = event.rounds[0].games[0]
    expected = dict(zip(game.entrants, shares, strict=True))
    assert points(results.enter(event, game.id, places)) == pytest.approx(expected)


@pytest.mark.parametrize(("system", "worth"), [("swiss", 1), ("league", 0)])
def test_a_bye_is_worth_a_point_in_a_swiss_and_nothing_in_a_league(system, worth):
    event = decided(paired(tournament(system, 3)))
    assert points(event)[event.rounds[0].byes[0]] == worth


def test_a_swiss_tie_is_broken_by_the_points_of_the_rivals():
    event = played_out(tournament("swiss", 8), from_table({(4, 0), (5, 1), (7, 3), (5, 4), (0, 1)}))
    score, rows = points(event), ranking.standings(event)
    for row in rows:
        met = [e for g in event.games() if row.entrant in g.entrants for e in g.entrants]
        assert row.tie_breaks == (sum(score[e] for e in met if e != row.entrant),)
    keys = [(row.points, row.tie_breaks) for row in rows]
    assert keys == sorted(keys, reverse=True)
    assert len(set(keys)) > len(set(score.values()))


def test_a_league_tie_is_broken_first_by_the_games_between_them():
    wins = {(1, 0), (0, 2), (0, 3), (1, 2), (3, 1), (2, 3)}
    rows = ranking.standings(played_out(tournament("league", 4), from_table(wins)))
    assert [(row.entrant, row.points) for row in rows] == [(1, 2), (0, 2), (2, 1), (3, 1)]


def test_and_then_by_sonneborn_berger():
    # 0 and 1 draw and have 2 each. 1 beat 2, who has 1½, and 0 beat 3, who has ½.
    wins = {(1, 2), (0, 3), (2, 3)}
    rows = ranking.standings(played_out(tournament("league", 4), from_table(wins)))
    assert [(row.entrant, row.tie_breaks) for row in rows[:2]] == [
        (1, (0.5, 2.75)),
        (0, (0.5, 2.25)),
    ]


@pytest.mark.parametrize("system", ["league", "swiss"])
def test_a_final_settles_the_first_places_and_gives_no_points(system):
    event = tournament(system, 6, final=4)
    while rounds.rounds_left(event) > 2 or rounds.ties_to_settle(event):
        event = decided(paired(event, "play_off"))
    before = ranking.standings(event)
    order = [row.entrant for row in before]

    def upset(game):
        return [sorted(game.entrants, key=order.index)[::-1].index(e) + 1 for e in game.entrants]

    after = ranking.standings(played_out(event, upset))
    assert [row.entrant for row in after] == [order[n] for n in (3, 2, 0, 1, 4, 5)]
    assert {row.entrant: row.points for row in after} == points(event)
