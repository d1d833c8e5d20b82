"""Groups, the cut for a knockout, matches of several games, and third place."""

import random
from collections import Counter
from itertools import combinations, product

import pytest

from sobretaula.core.errors import ConflictError, SetupError
from sobretaula.parlour.tournaments import groups, ranking, results, rounds, scoring
from sobretaula.parlour.tournaments.pairing import knockout, separation
from tests.parlour.tournaments.playing import (
    act,
    at_random,
    by_seed,
    decided,
    paired,
    played_out,
    tables,
    tournament,
)


def all_tied(game):
    return [1] * len(game.entrants)


def places(event):
    return {row.entrant: row.place for row in ranking.standings(event)}


def up_to_the_knockout(event, how=by_seed):
    while rounds.rounds_left(event) > knockout.rounds_for(event.plan.final, 2):
        event = decided(paired(event), how)
    return event


def test_thirty_two_play_eight_groups_and_a_knockout_in_seven_rounds():
    event = tournament("groups", 32, groups=8, final=16, third_place=True)
    assert groups.members(event)[0] == [0, 15, 16, 31]
    assert rounds.rounds_left(event) == 7
    event = played_out(event)
    assert [len(each.games) for each in event.rounds] == [16, 16, 16, 8, 4, 2, 2]
    assert [game.number for game in event.rounds[0].games] == [*range(1, 17)]
    met = {tuple(sorted(table)) for each in event.rounds[:3] for table in tables(each)}
    assert met == {pair for group in groups.members(event) for pair in combinations(group, 2)}
    assert [places(event)[entrant] for entrant in range(5)] == [1, 2, 3, 4, 5]


def qualified(size, count, seed):
    """The group of each seed: the winners in any order, then the seconds, and so on."""
    chance = random.Random(seed)
    drawn = [group for _ in range(4) for group in chance.sample(range(count), count)]
    return dict(enumerate(drawn[:size]))


@pytest.mark.parametrize("count", range(2, 10))
def test_the_best_seeds_have_the_byes_and_group_mates_do_not_meet_at_once(count):
    for size, seed in product(range(2, 4 * count + 1), range(10)):
        group = qualified(size, count, seed)
        first = knockout.bracket(separation.lines(range(size), group, 2), 2)
        byes = sorted(table[0] for table in first if len(table) == 1)
        assert byes == [*range(len(byes))]
        playing = Counter(group[entrant] for entrant in range(len(byes), size))
        must_meet = max(max(playing.values()) - playing.total() // 2, 0)
        assert sum(len({group[e] for e in table}) < len(table) for table in first) == must_meet


def test_two_go_on_from_each_group_when_so_few_sign_up_that_all_would():
    assert paired(tournament("groups", 7, sign_up=32, final=16)).plan.final == 4
    assert paired(tournament("groups", 24, sign_up=32, final=16)).plan.final == 16
    assert paired(tournament("groups", 8, sign_up=8, groups=2, final=8)).plan.final == 8


@pytest.mark.parametrize("count", range(1, 10))
def test_group_mates_are_shared_evenly_between_the_halves_of_a_bracket_and_of_each_half(count):
    """Where there are byes, one of a group may be on the wrong side for their sake."""
    for size in range(2, 4 * count + 1):
        group, uneven = qualified(size, count, seed=size), 1 if size.bit_count() == 1 else 2
        parts = [(e,) for e in separation.lines(range(size), group, 2)]
        assert sorted(parts) == [(e,) for e in range(size)]
        while len(parts) > 1:
            joined = knockout.bracket(range(len(parts)), 2)
            for one, other in (table for table in joined if len(table) == 2):
                left, right = (Counter(group[e] for e in parts[line]) for line in (one, other))
                assert all(abs(left[each] - right[each]) <= uneven for each in range(count))
            parts = [sum((parts[line] for line in table), ()) for table in joined]


@pytest.mark.parametrize("size", range(2, 34))
def test_with_no_group_mates_the_seeds_keep_their_lines(size):
    assert separation.lines(range(size), dict(enumerate(range(size))), 2) == [*range(size)]


def test_at_large_tables_group_mates_begin_the_knockout_apart():
    event = played_out(tournament("groups", 16, groups=4, final=8, table_size=4))
    for table in tables(event.rounds[1]):
        assert len({event.entrants[entrant].group for entrant in table}) == 4


def test_a_latecomer_joins_the_smallest_group_and_plays_whoever_rests_there():
    event = act(paired(tournament("groups", 7, groups=2)), "enter", members=["late"])
    assert groups.members(event) == [[0, 3, 4, 7], [1, 2, 5, 6]]
    assert (len(event.rounds[0].games), event.rounds[0].byes) == (4, ())


def test_a_swap_changes_groups_in_the_first_round_and_only_then():
    event = act(paired(tournament("groups", 8, groups=2)), "swap", round=1, entrants=[0, 1])
    assert groups.members(event) == [[1, 3, 4, 7], [0, 2, 5, 6]]
    with pytest.raises(ConflictError, match="first round"):
        act(paired(decided(event)), "swap", round=2, entrants=[0, 1])


@pytest.mark.parametrize("system", ["league", "swiss", "groups"])
def test_a_tie_at_the_cut_is_drawn_by_lot_and_the_lots_are_kept(system):
    event = up_to_the_knockout(tournament(system, 4, final=2), all_tied)
    assert rounds.ties_to_settle(event) == [((0, 1, 2, 3), 2)]
    finals = [paired(event, seed=seed).rounds[-1] for seed in range(40)]
    assert len({frozenset(tables(final)[0]) for final in finals}) == 6
    assert all(set(final.lots[0][:2]) == set(tables(final)[0]) for final in finals)


@pytest.mark.parametrize(("size", "final"), [(3, 2), (4, 2), (6, 2), (7, 4)])
def test_play_offs_put_out_their_losers_until_the_rest_fit_and_give_no_points(size, final):
    event = up_to_the_knockout(tournament("league", size, final=final), all_tied)
    points, chance = scoring.scores(event), random.Random(size)
    while rounds.ties_to_settle(event):
        event = decided(paired(event, "play_off"), at_random(chance))
    games = [game for each in event.rounds if each.play_off for game in each.games]
    losers = {e for game in games for e in game.entrants if e not in game.leaders}
    first = paired(event).rounds[-1]
    assert {e for line in first.bracket for e in line} == set(range(size)) - losers
    assert (len(losers), first.lots, scoring.scores(event)) == (size - final, (), points)


def test_the_best_seconds_of_different_groups_can_tie_for_the_last_place():
    event = up_to_the_knockout(tournament("groups", 9, groups=3, final=4))
    assert rounds.ties_to_settle(event) == [((3, 4, 5), 1)]


def test_a_correction_that_puts_a_finalist_out_waits_until_the_final_is_undone():
    event = paired(up_to_the_knockout(tournament("league", 4, final=2)))

    def reversed_between(*pair):
        game = next(game for game in event.games() if set(game.entrants) == set(pair))
        return results.enter(event, game.id, game.places[::-1])

    assert scoring.scores(reversed_between(2, 3))[3] == scoring.POINT
    with pytest.raises(ConflictError, match="Undo"):
        reversed_between(1, 2)


def won_by(event, *winners):
    for winner in winners:
        (game,) = event.rounds[-1].open_games
        event = results.enter(event, game.id, [1 + (e != winner) for e in game.entrants], "table")
    return event


def test_on_screens_a_best_of_three_goes_on_until_someone_has_won_two():
    event = paired(tournament("knockout", 2, best_of=3, on="screens"))
    assert rounds.is_over(won_by(event, 1, 1))
    event = won_by(event, 0, None, 1, 1)
    assert tables(event.rounds[0]) == [(0, 1), (1, 0), (0, 1), (1, 0)]
    assert (rounds.is_over(event), places(event)) == (True, {1: 1, 0: 2})


def test_a_correction_in_a_match_keeps_the_games_that_it_still_needs():
    event = won_by(paired(tournament("knockout", 2, best_of=3, on="screens")), 0, 1, 1)
    assert [game.id for game in results.enter(event, 1, [2, 1]).games()] == [1, 2]
    longer = results.enter(event, 3, [1, 1])
    assert [bool(game.places) for game in longer.games()] == [True, True, True, False]


def test_on_boards_a_match_is_entered_once_with_games_won_that_fit():
    event = paired(tournament("knockout", 2, best_of=3))
    for scores in ([1, 2], [3, 0], [2, 2], [2, -1], [2]):
        with pytest.raises(SetupError):
            results.enter(event, 1, [1, 2], scores=scores)
    event = results.claim(event, 1, [1, 2], 0, [2, 0])
    event = results.claim(event, 1, [1, 2], 1, [2, 1])
    assert event.rounds[0].open_games
    event = results.claim(event, 1, [1, 2], 0, [2, 1])
    assert (rounds.is_over(event), event.find(1)[1].scores) == (True, (2, 1))


def test_the_losing_semi_finalists_play_for_third_place_beside_the_final():
    event = paired(decided(paired(tournament("knockout", 4, third_place=True))))
    assert [sorted(table) for table in tables(event.rounds[1])] == [[0, 1], [2, 3]]
    event = decided(event, lambda game: by_seed(game)[::-1])
    assert (rounds.is_over(event), places(event)) == (True, {1: 1, 0: 2, 3: 3, 2: 4})


def test_with_one_losing_semi_finalist_there_is_no_game_for_third_place():
    event = played_out(tournament("knockout", 3, third_place=True))
    assert (len(event.rounds[1].games), places(event)) == (1, {0: 1, 1: 2, 2: 3})


def test_two_who_both_fail_to_show_come_after_those_who_played_and_lost():
    event = act(paired(tournament("knockout", 8)), "no_show", game=1, entrants=[0, 7])
    found = places(played_out(decided(event)))
    assert [found[entrant] for entrant in (4, 5, 6, 0, 7)] == [4, 4, 4, 7, 7]


def test_the_end_of_a_round_ties_a_match_only_so_often():
    event = paired(tournament("knockout", 2))
    for _ in range(results.MAX_TIES_ON_TIME):
        event = act(event, "end_round", round=1)
    with pytest.raises(ConflictError, match="say who goes on"):
        act(event, "end_round", round=1)


def test_players_are_told_what_happened_to_their_game_until_the_next_round():
    event = act(paired(tournament("swiss", 4)), "move", game=1, on="screens")
    assert event.notices == {0: (1, "to_screens"), 2: (1, "to_screens")}
    event = act(event, "undo_round", round=1)
    assert event.notices == dict.fromkeys(range(4), (2, "undone"))
    assert paired(event).notices == {}
