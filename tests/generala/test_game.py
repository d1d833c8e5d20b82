from xml.etree import ElementTree

import pytest
from rich.cells import cell_len

from sobretaula.core.game import Setup
from sobretaula.generala import Rules, State
from sobretaula.generala.game import GAME
from sobretaula.locales import LANGUAGES
from tests.generala.positions import VARIANTS, after, at_random, faces, game


def test_the_board_lists_the_kept_dice_first_and_what_each_box_offers():
    board = GAME.board(after("14412", "keep 44", "646", double=False))
    assert (board["dice"], board["kept"], board["throws"]) == ([4, 4, 6, 4, 6], 2, 2)
    assert {box: n for box, n in board["offers"].items() if n} == {
        "fours": 12,
        "sixes": 12,
        "full": 30,
    }
    assert board["sheets"] == [[None] * 10] * 2


@pytest.mark.parametrize("setup", [Setup(position="x"), Setup(colours=("red", "blue"))])
def test_a_game_starts_from_blank_sheets_only(setup):
    with pytest.raises(ValueError, match="blank sheet"):
        GAME.start(Rules(), 2, setup)


@pytest.mark.parametrize(
    ("move", "told"),
    [
        ("keep 64", "Anna keeps 4 and 6."),
        ("keep none", "Anna puts all five dice back in the cup."),
        ("score ones", "Anna scores 1 point in “Ones”."),
        ("score straight", "Anna scores 25 points in “Straight”, served."),
        ("score poker", "Anna crosses out “Poker”."),
    ],
)
def test_the_log_says_what_a_move_did(move, told):
    state = after("61534")
    (message,) = GAME.tell_move(state, move, state.play(move))
    assert message.translate("en", ["Anna"]) == told


def test_the_log_announces_a_served_generala():
    told = GAME.tell_throw(after(), faces("22222"), after("22222"))
    assert [message.key for message in told][1:] == ["generala.log.served_generala"]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("players", [1, 4, 9, 10, 40])
def test_the_drawing_fits_a_terminal_and_shows_the_mover(players, language):
    names = [f"{seat}·{'字' * 30}" for seat in range(players)]
    state = State.start(players=players, first=players - 1).throw(faces("61534"))
    lines = GAME.draw(state, names, language).plain.splitlines()
    assert len(lines) <= 19
    assert max(map(cell_len, lines)) <= 80
    assert f">{players - 1}·" in lines[0]
    assert "(25)" in lines[8]
    assert "[6] [1] [5] [3] [4]" in lines[-1]


def test_a_state_draws_itself_in_a_notebook():
    picture = ElementTree.fromstring(after("12345", "score straight", "66612")._repr_svg_())
    assert len(picture.findall("{*}circle")) == 21
    assert [text.text for text in picture.findall("{*}text")][-3:] == ["Total", "25", "0"]


@pytest.mark.parametrize("rules", VARIANTS)
def test_the_encoding_tells_moves_apart_and_stays_between_0_and_1(rules):
    encoding = GAME.encoding()
    for state in game(State.start(rules, 3), at_random(3), 3):
        actions = {encoding.action(state, move) for move in state.moves()}
        assert len(actions) == len(state.moves())
        assert actions <= set(range(encoding.actions))
        seen = encoding.observe(state, 1)
        assert seen.shape == (85,)
        assert 0 <= seen.min() <= seen.max() <= 1
