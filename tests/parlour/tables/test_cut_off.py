"""A player whom the server has cut off does not lose on time."""

import pytest

from sobretaula.parlour.calls import Call
from sobretaula.parlour.tables.changes import stop_clocks_of_the_absent


@pytest.fixture
def players(plain):
    """Both clocks have started, and it is the turn of the one who is far away."""
    far = plain.table("dames", ["Anna", None], clock={"seconds": 60})
    near = far.join("Pere")
    far.step()
    near.step()
    plain.connect(near)
    plain.run(stop_clocks_of_the_absent(Call(plain.parlour)))
    return far, near


def test_their_clock_waits_through_a_restart_and_runs_once_they_are_back(plain, players):
    far, near = players
    plain.restart().wait(3600)
    assert (near.view()["outcome"], near.view()["clock"]["running"]) == (None, None)
    plain.connect(far)()
    plain.wait(50)
    assert near.view()["outcome"] is None
    plain.wait(20)
    assert near.view()["outcome"]["winners"] == [1]


def test_the_clock_of_whoever_was_there_runs_on(plain, players):
    far, _ = players
    far.step()
    plain.wait(70)
    assert far.view()["outcome"]["winners"] == [0]


def test_a_move_by_a_program_starts_its_clock_again(plain, players):
    far, near = players
    far.step()
    near.step()
    plain.wait(70)
    assert near.view()["outcome"]["winners"] == [1]
