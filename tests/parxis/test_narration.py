"""The log at the tables with two dice and with teams."""

import pytest

from sobretaula.parxis.game import GAME
from tests.parxis.playing import scene, then

NAMES = ("Anna", "Pere", "Rosa", "Joan", "Pau", "Marta")


def told(state, action):
    tell = GAME.tell_move if isinstance(action, str) else GAME.tell_throw
    return " ".join(
        said.translate("en", NAMES) for said in tell(state, action, then(state, action))
    )


@pytest.mark.parametrize(
    ("before", "action", "words"),
    [
        (("10/",), (2, 6), "Anna throws a 2 and a 6."),
        (("/",), (1, 1), "or two dice that add up to 5, to leave the nest. Anna throws again."),
        (("c4/", (3, 6)), "c4-c7", "No piece can play the 6, so it is lost."),
        (("10/", (1, 1)), "10-11", "Anna moves from 10 to 11."),
        (("10/", (1, 1), "10-11"), "11-12", "to 12. Anna throws again."),
        (
            ("/", (1, 1), (2, 2)),
            (3, 3),
            "ends the turn. No piece has moved, so none goes back to the nest.",
        ),
    ],
)
def test_with_two_dice_the_log_ends_with_what_is_lost_or_owed(before, action, words):
    assert told(scene(*before, dice=2), action).endswith(words)


def test_the_log_says_whose_pieces_a_player_goes_on_with():
    assert told(scene("c7//40/", 1, team_size=2, pieces=1), "c7-goal").endswith(
        "Anna has every piece in the goal. Anna now moves Rosa’s pieces. Anna earns 10 steps."
    )


def test_the_log_credits_the_partner_whose_last_piece_a_helper_brings_home():
    state = scene("goal///c7//", 1, board=6, team_size=2, pieces=1, play_on=True)
    assert told(state, "c7-goal").endswith(
        "Joan has every piece in the goal. "
        "Anna and Joan have earned their place, and leave the board."
    )
