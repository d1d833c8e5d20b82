import pytest

from sobretaula import IllegalMoveError, catalog
from sobretaula.core.game import Setup
from sobretaula.core.record import AgreedDraw, Move, Resignation, TakeBack, Throw
from sobretaula.core.replay import Replay


def begin(name, players=2, **setup):
    game = catalog.game(name)
    return Replay.begin(game, game.rules(), players, Setup(**setup))


def after(replay, *steps):
    for step in steps:
        if isinstance(step, str):
            step = Move(seat=replay.turn, move=step)
        elif isinstance(step, list):
            step = Throw(seat=replay.turn, dice=step, key="0" * 64)
        replay = replay.after(step)
    return replay


def test_those_who_tie_for_the_highest_throw_again_for_who_starts():
    tied = after(begin("generala", 3, toss=True), [2], [5], [5])
    assert (tied.turn, tied.dice_due, tied.moves()) == (1, 1, [])
    started = after(tied, [1], [4])
    assert (started.toss, started.turn, started.dice_due, started.throws) == (None, 2, 5, 5)


def test_a_take_back_undoes_the_seats_move_and_the_answer_to_it():
    first = after(begin("dames"), "11-15", "23-19")
    assert after(first, "8-11", "22-17", TakeBack(seat=0)).state == first.state
    assert after(first, TakeBack(seat=1), TakeBack(seat=0)).state == begin("dames").state


def test_nothing_is_taken_back_across_a_throw():
    kept = after(begin("generala"), [1, 1, 2, 3, 6], "keep 11")
    assert "keep 11" in after(kept, TakeBack(seat=0)).moves()
    with pytest.raises(IllegalMoveError, match="across a throw"):
        after(kept, [4, 4, 4], TakeBack(seat=0))


@pytest.mark.parametrize("ending", [Resignation(seat=1), AgreedDraw(seat=0)])
@pytest.mark.parametrize("step", ["23-19", TakeBack(seat=0), Resignation(seat=0)])
def test_an_ending_is_final(ending, step):
    with pytest.raises(IllegalMoveError, match="over"):
        after(begin("dames"), "11-15", ending, step)


def test_an_event_out_of_turn_is_refused():
    with pytest.raises(IllegalMoveError, match="turn"):
        begin("dames").after(Move(seat=1, move="11-15"))


def test_a_move_is_recorded_in_full_however_it_was_typed():
    assert begin("dames", position="B:W14,22:B10").spell("10x26") == "10x17x26"
