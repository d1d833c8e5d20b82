"""What the log and learning agents are given."""

import pytest

from sobretaula.locales import LANGUAGES
from sobretaula.parxis.game import GAME
from tests.parxis.playing import random_game, scene, then

NAMES = ("Anna", "Pere", "Rosa", "Joan")


def told(state, action):
    after = then(state, action)
    if isinstance(action, int):
        sentences = GAME.tell_throw(state, [action], after)
    else:
        sentences = GAME.tell_move(state, action, after)
    assert all(sentence.translate(language) for sentence in sentences for language in LANGUAGES)
    return " ".join(sentence.translate("en", NAMES) for sentence in sentences)


@pytest.mark.parametrize(
    ("before", "action", "words"),
    [
        (("/",), 3, "Anna throws a 3. No piece can move. It takes a 5 to leave the nest."),
        (("31/34,34",), 4, "Anna throws a 4. No piece can move. The barrier on 34 is in the way."),
        (("c7/",), 6, "is one step away. Anna throws again."),
        (("5,5/7,7",), 5, "The barrier on 7 is in the way. Two pieces of that colour already fill"),
        (("10,goal,goal,goal/",), 6, "Anna throws a 6, which counts 7."),
        (("10/", 6, "10-16", 6, "16-22"), 6, "The piece on 22 goes back to the nest."),
        (("60/", 6, "60-66", 6, "66-c4"), 6, "The piece last moved is spared"),
        (("/", 6, 6), 6, "No piece has moved, so none goes back"),
        (("/", 5), "nest-5", "Anna brings a piece out on 5."),
        (("10/13", 3), "10-13", "to 13. Anna captures one of Pere’s pieces. Anna earns 20 steps."),
        (("c2/", 6), "c2-goal", "take the 10 steps, so they are lost. Anna throws again."),
        (("c7,goal,goal,goal/", 1), "c7-goal", "Anna has every piece in the goal."),
    ],
)
def test_the_log_says_what_happened_and_why(before, action, words):
    assert words in told(scene(*before), action)


def test_the_log_tells_of_a_bounce():
    assert "bounces back to c7" in told(scene("c6/", 3, bounce=True), "c6-c7")


def test_the_encoding_tells_apart_all_moves_and_all_states():
    encoding, seen = GAME.encoding(), {}
    for state in random_game(1):
        numbers = {encoding.action(state, move) for move in state.moves()}
        assert len(numbers) == len(state.moves())
        assert numbers <= set(range(encoding.actions))
        view = encoding.observe(state, 1)
        assert (view.shape, view.dtype, view.min()) == ((395,), "float32", 0)
        assert view.max() <= 1
        assert seen.setdefault(view.tobytes(), state) == state or state.sixes > 1


def test_an_observation_is_the_same_from_either_side_of_the_board():
    mine, yours = scene("10,c2/46", 3), scene("12/44,c2", 3, first=1)
    assert (GAME.encoding().observe(mine, 0) == GAME.encoding().observe(yours, 1)).all()
