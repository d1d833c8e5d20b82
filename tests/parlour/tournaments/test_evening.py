"""What an organiser meets on a real evening."""

import random
from collections import Counter
from contextlib import suppress
from itertools import combinations

import pytest

from sobretaula.core.errors import ConflictError, NotAllowedError, NotFoundError, SetupError
from sobretaula.parlour.storage import documents
from sobretaula.parlour.tournaments import ranking, results, rounds
from sobretaula.parlour.tournaments.model import Tournament
from sobretaula.parlour.tournaments.public_views import facts
from tests.parlour.tournaments.playing import (
    act,
    at_random,
    decided,
    paired,
    played_out,
    tables,
    tournament,
)


def points(event):
    return {row.entrant: row.points for row in ranking.standings(event)}


def test_no_round_is_paired_while_a_game_is_open_or_at_the_end():
    event = paired(tournament("league", 2))
    with pytest.raises(ConflictError, match="no result yet"):
        paired(event)
    with pytest.raises(ConflictError, match="is over"):
        paired(decided(event))


@pytest.mark.parametrize("system", ["league", "swiss", "knockout"])
def test_a_latecomer_plays_whoever_has_the_bye(system):
    event = paired(tournament(system, 3))
    (resting,) = event.rounds[0].byes
    event = act(event, "enter", members=["late"])
    assert (tables(event.rounds[0])[-1], event.rounds[0].byes) == ((resting, 3), ())
    assert len(ranking.standings(played_out(decided(event)))) == 4


def test_two_latecomers_play_each_other():
    event = act(paired(tournament("swiss", 4)), "enter", members=["late"])
    assert (len(event.rounds[0].games), rounds.rounds_left(event)) == (2, 1)
    assert tables(act(event, "enter", members=["later"]).rounds[0])[-1] == (4, 5)


def test_a_full_knockout_takes_no_latecomer():
    with pytest.raises(ConflictError, match="nobody is waiting"):
        act(paired(tournament("knockout", 4)), "enter", members=["late"])


def test_nobody_enters_twice_or_with_a_larger_team():
    for members in (["m0"], ["one", "two"]):
        with pytest.raises(SetupError):
            act(tournament("swiss", 4), "enter", members=members)


@pytest.mark.parametrize("size", range(4, 10))
def test_a_league_with_a_latecomer_and_a_swap_still_has_everyone_meet(size):
    event = decided(paired(decided(paired(tournament("league", size)))))
    event = paired(act(event, "enter", members=["late"]))
    one, other = (table[0] for table in tables(event.rounds[-1])[:2])
    event = played_out(decided(act(event, "swap", round=3, entrants=[one, other])))
    met = {tuple(sorted(game.entrants)) for game in event.games()}
    assert met == set(combinations(range(size + 1), 2))
    assert len(event.rounds) <= size + 4


def test_whoever_leaves_loses_the_open_game_and_is_not_paired_until_they_come_back():
    event = act(paired(tournament("swiss", 4, rounds=3)), "leave", entrant=0)
    assert event.rounds[0].games[0].decided_by == "walkover"
    assert (points(event)[0], points(event)[2]) == (0, 1)
    event = decided(paired(decided(event)))
    assert all(0 not in table for table in tables(event.rounds[1]))
    event = paired(act(event, "come_back", entrant=0))
    assert any(0 in table for table in tables(event.rounds[2]))


def test_the_rival_of_a_knockout_winner_who_leaves_gets_the_bye():
    event = paired(act(decided(paired(tournament("knockout", 8))), "leave", entrant=1))
    assert (event.rounds[1].byes, sorted(tables(event.rounds[1])[0])) == ((2,), [0, 3])
    order = [row.entrant for row in ranking.standings(played_out(decided(event)))]
    assert order[:4] == [0, 2, 3, 1]


def test_when_neither_shows_neither_scores():
    event = act(paired(tournament("league", 2)), "no_show", game=1, entrants=[0, 1])
    assert points(event) == {0: 0, 1: 0}
    assert rounds.is_over(event)


def test_three_play_on_without_the_fourth_who_comes_last():
    event = act(paired(tournament("swiss", 4, table_size=4)), "no_show", game=1, entrants=[1])
    assert event.rounds[0].open_games[0].playing == (0, 2, 3)
    assert results.enter(event, 1, [3, 1, 1, 2]).rounds[0].games[0].places == (3, 4, 1, 2)


def test_a_result_replaces_a_walkover():
    event = act(paired(tournament("swiss", 2)), "no_show", game=1, entrants=[0])
    assert points(results.enter(event, 1, [1, 2])) == {0: 1, 1: 0}


def test_a_swap_makes_new_games_so_that_a_late_result_is_refused():
    event = act(paired(tournament("swiss", 5)), "swap", round=1, entrants=[0, 4])
    assert (tables(event.rounds[0]), event.rounds[0].byes) == ([(4, 2), (3, 1)], (0,))
    with pytest.raises(NotFoundError):
        results.enter(event, 1, [1, 2])
    with pytest.raises(ConflictError, match="already has a result"):
        act(results.enter(event, 2, [1, 2]), "swap", round=1, entrants=[3, 4])


def test_a_player_gives_a_result_and_only_a_rival_can_confirm_it():
    event = results.claim(paired(tournament("swiss", 4)), 1, [1, 2], entrant=0)
    assert results.claim(event, 1, [1, 2], entrant=0).find(1)[1].places is None
    disputed = results.claim(event, 1, [2, 1], entrant=2).find(1)[1]
    assert (disputed.places, disputed.claim.entrant) == (None, 2)
    with pytest.raises(NotAllowedError):
        results.claim(event, 1, [1, 2], entrant=1)
    event = results.claim(event, 1, [1, 2], entrant=2)
    assert event.find(1)[1].places == (1, 2)
    with pytest.raises(ConflictError):
        results.claim(event, 1, [2, 1], entrant=2)


def test_at_the_time_limit_open_games_are_ties_and_a_players_word_stands():
    event = results.claim(paired(tournament("swiss", 4)), 1, [2, 1], entrant=0)
    assert [game.places for game in act(event, "end_round", round=1).games()] == [(2, 1), (1, 1)]


def test_a_drawn_knockout_game_is_played_again_the_other_way_round():
    event = results.enter(paired(tournament("knockout", 2)), 1, [1, 1])
    assert tables(event.rounds[0]) == [(0, 1), (1, 0)]
    assert not rounds.is_over(event)
    assert ranking.standings(results.enter(event, 2, [1, 2]))[0].entrant == 1
    corrected = results.enter(event, 1, [1, 2])
    assert (tables(corrected.rounds[0]), rounds.is_over(corrected)) == ([(0, 1)], True)


def test_an_old_result_is_corrected_unless_a_later_knockout_round_rests_on_it():
    swiss = played_out(tournament("swiss", 4))
    assert points(results.enter(swiss, 1, [2, 1]))[0] == points(swiss)[0] - 1
    event = paired(decided(paired(tournament("knockout", 4))))
    with pytest.raises(ConflictError, match="Undo"):
        results.enter(event, 1, [2, 1])
    event = paired(results.enter(act(event, "undo_round", round=2), 1, [2, 1]))
    assert sorted(tables(event.rounds[1])[0]) == [1, 3]


def test_undoing_a_round_twice_undoes_one_round():
    event = act(played_out(tournament("swiss", 4)), "undo_round", round=2)
    with pytest.raises(ConflictError):
        act(event, "undo_round", round=2)
    assert [game.id for game in paired(event).games()] == [1, 2, 5, 6]


def test_an_evening_can_be_cut_short_or_given_a_final():
    event = act(decided(paired(tournament("league", 6))), "plan", rounds=1)
    assert rounds.is_over(event)
    assert len(played_out(act(event, "plan", final=2)).rounds) == 2


def mishap(event, chance):
    entrant = chance.randrange(len(event.entrants))
    game, current = chance.choice([*event.games()]), len(event.rounds)
    return chance.choice(
        [
            lambda: act(event, "enter", members=[f"late{len(event.entrants)}"]),
            lambda: act(event, chance.choice(["leave", "come_back"]), entrant=entrant),
            lambda: act(event, "no_show", game=game.id, entrants=[chance.choice(game.entrants)]),
            lambda: act(event, "swap", round=current, entrants=[entrant, game.entrants[0]]),
            lambda: act(event, chance.choice(["end_round", "undo_round"]), round=current),
            lambda: act(event, "reopen", game=game.id),
            lambda: chance.choice([results.void, results.restore])(event, game.id),
            lambda: results.enter(event, game.id, at_random(chance)(game)),
            lambda: decided(event, at_random(chance)),
            lambda: paired(event),
            lambda: paired(event, "play_off"),
        ]
    )()


@pytest.mark.parametrize("system", ["league", "swiss", "knockout", "groups"])
@pytest.mark.parametrize("table_size", [2, 4])
def test_whatever_happens_nobody_has_two_games_at_once_and_the_event_can_end(system, table_size):
    for seed in range(25):
        chance = random.Random(seed)
        final = 0 if system == "knockout" else chance.choice([0, 3])
        plan = {
            "table_size": table_size,
            "final": final,
            "on": chance.choice(["boards", "screens"]),
        }
        if table_size == 2:
            plan |= {"best_of": chance.choice([1, 3]), "third_place": chance.random() < 0.5}
        event = tournament(system, chance.randint(2, 8), **plan)
        for _ in range(30):
            with suppress(ConflictError):
                event = mishap(event, chance) if event.rounds else paired(event)
            for each in event.rounds:
                firsts = [e for game in each.games if not game.replays for e in game.entrants]
                assert set(Counter([*firsts, *each.byes]).values()) == {1}, seed
                assert each.games, seed
            assert facts(event, "Casal")["over"] == rounds.is_over(event)
        assert documents.load(Tournament, documents.dump(event)) == event
        if event.rounds:
            event = played_out(decided(event))
            assert len(ranking.standings(event)) == len(event.entrants)


def test_a_void_game_scores_for_nobody_until_it_is_restored_or_corrected():
    event = played_out(tournament("league", 3))
    voided = results.void(event, 1)
    assert (sum(points(voided).values()), rounds.is_over(voided)) == (2, True)
    assert documents.load(Tournament, documents.dump(voided)) == voided
    assert results.restore(voided, 1) == results.enter(voided, 1, event.find(1)[1].places) == event


def test_a_void_knockout_game_is_played_again_and_cannot_be_restored():
    event = results.void(played_out(tournament("knockout", 2)), 1)
    assert len(event.rounds[0].open_games) == 1
    with pytest.raises(ConflictError, match="no longer"):
        results.restore(event, 1)
