from xml.etree import ElementTree

import pytest
from hypothesis import given

from sobretaula.core.errors import SetupError
from sobretaula.core.game import Setup
from sobretaula.dames import Rules, State
from sobretaula.dames.game import GAME
from sobretaula.locales import LANGUAGES
from tests.dames.positions import any_state, at


def test_the_board_gives_the_page_every_path_and_what_it_takes():
    assert GAME.board(at("B:W6,15:B1,K4", "english")) == {
        "layout": "english",
        "colours": ["black", "white"],
        "pieces": [
            {"square": 1, "seat": 0, "queen": False},
            {"square": 4, "seat": 0, "queen": True},
            {"square": 6, "seat": 1, "queen": False},
            {"square": 15, "seat": 1, "queen": False},
        ],
        "moves": [{"move": "1x10x19", "paths": [[1, 10, 19]], "captured": [6, 15]}],
        "fen": "B:W6,15:B1,K4",
        "quiet": 0,
    }


def test_the_log_tells_a_capture_and_a_crowning():
    state = at("B:W18,26,27:B15")
    told = GAME.tell_move(state, "15x31", state.play("15x31"))
    assert [message.translate("en", ["Anna"]) for message in told] == [
        "Anna plays 15x22x31 and takes 2 pieces.",
        "Anna crowns a queen on 31.",
    ]


@pytest.mark.parametrize(
    ("players", "setup"),
    [
        (3, Setup()),
        (2, Setup(first=1)),
        (2, Setup(toss=True)),
        (2, Setup(colours=("red", "black"))),
    ],
)
def test_a_start_that_dames_cannot_honour_is_refused(players, setup):
    with pytest.raises(SetupError):
        GAME.start(Rules(), players, setup)


def test_a_state_prints_with_its_square_numbers():
    assert str(at("B:WK29:B4,K1")).splitlines()[::7] == [
        "  .   .   .   R      32  31  30  29",
        "b   .   .   B       4   3   2   1",
    ]


def test_a_queen_is_drawn_as_two_stacked_pieces():
    picture = ElementTree.fromstring(at("B:WK29:B4")._repr_svg_())
    assert len(picture.findall("{*}circle")) == 3


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_terminal_board_fits_whatever_the_names(language):
    lines = GAME.draw(State.start(), ["W" * 40, "[red]Pere"], language).plain.splitlines()
    assert (len(lines), max(map(len, lines)) <= 80) == (16, True)
    assert "[red]Pere" in lines[0]


@given(any_state)
def test_legal_moves_have_different_action_numbers(state):
    encoding = GAME.encoding()
    numbers = {encoding.action(state, move) for move in state.moves()}
    assert len(numbers) == len(state.moves())
    assert all(0 <= number < encoding.actions for number in numbers)


@pytest.mark.parametrize("board", ["english", "spanish"])
def test_both_seats_observe_the_start_alike_but_for_the_turn(board):
    state = State.start(Rules(board=board))
    first, second = (GAME.encoding().observe(state, seat) for seat in (0, 1))
    assert first[:32].tolist() == [1] * 12 + [0] * 20
    assert (first != second).nonzero()[0].tolist() == [128]
