"""The board's geometry, and its drawings for a terminal and a notebook."""

import json
from itertools import combinations, pairwise
from pathlib import Path
from xml.etree import ElementTree

import pytest
from rich.cells import cell_len

from sobretaula.locales import LANGUAGES, Message
from sobretaula.parxis import Rules, State
from sobretaula.parxis.board import BOARDS, COLOURS
from sobretaula.parxis.drawing.export import exported
from sobretaula.parxis.drawing.geometry import cell_of, sector, turned
from sobretaula.parxis.game import GAME
from tests.parxis.playing import scene

PAGE_COPY = Path(__file__).parents[2] / "web/src/games/parxis/boards.json"
AWKWARD_NAMES = ["長" * 60, "a\nb\x1b[31m", "[bold]x", ""]


def test_the_page_has_todays_geometry():
    assert json.loads(PAGE_COPY.read_text("utf-8")) == exported(), "See parxis/drawing/export.py."


@pytest.mark.parametrize("board", BOARDS.values(), ids=str)
def test_each_square_of_a_route_shares_a_side_with_the_next(board):
    def corners(place, colour):
        arm, column, row = cell_of(board, place, colour)
        return [turned(p, arm, board.arms) for p in sector(board.arms).squares[column, row].outline]

    for colour in board.colours:
        for one, next_one in pairwise(board.route(colour)[1:-1]):
            pairs = combinations(corners(one, colour) + corners(next_one, colour), 2)
            assert sum(abs(a - b) < 1e-6 for a, b in pairs) == 2, (one, next_one)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_colour_has_its_own_initial(language):
    assert len({Message(f"parxis.initial.{c}").translate(language) for c in COLOURS}) == 8


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("arms", "team_size"), [(4, 1), (4, 2), (6, 3), (8, 4)])
def test_the_terminal_board_fits_80_by_19_whatever_the_names(language, arms, team_size):
    rules = Rules(board=arms, dice=2, team_size=team_size, pieces_out=1)
    state = State.start(rules, arms).throw([3, 3])
    text = GAME.draw(state, AWKWARD_NAMES * 2, language).plain
    assert len(text.splitlines()) <= 19
    assert max(map(cell_len, text.splitlines())) <= 80
    assert "\x1b" not in text
    assert "[bold]x" in text
    assert Message("parxis.drawing.doubles", count=1).translate(language) in text


def test_the_terminal_board_is_clear_without_colours():
    text = str(scene("10,10,c3/12,goal", 6))
    assert " 9 [YY] 11  [R] 13 " in text
    assert all(part in text for part in ("Out: 10, 10, c3", "Nest: 2   Goal: 1", "> To play a 6"))


@pytest.mark.parametrize("arms", [6, 8])
def test_a_large_terminal_board_shows_every_square_or_the_pieces_on_it(arms):
    text = str(scene("100,100,c3/goal,1", (1, 2), board=arms, dice=2))
    words = text.replace("*", " ").replace("[", " ").replace("]", " ").split()
    assert {str(n) for n in range(2, 17 * arms + 1)} - set(words) == {"100"}
    assert all(part in text for part in (" 99 [YY]101", " c2  [Y] c4", "> To play a 1 and a 2"))


def test_the_terminal_names_partners_and_whose_pieces_are_moved():
    text = str(scene("c7/22/40/56", 1, "c7-goal", pieces=1, team_size=2))
    assert all(part in text for part in ("[Y+R]", "[G+B]", "With the pieces of [R]"))


@pytest.mark.parametrize("arms", BOARDS)
def test_the_drawing_has_every_number_and_every_piece(arms):
    drawing = ElementTree.fromstring(scene("10,10,c3,goal/12/12", 3, board=arms)._repr_svg_())
    numbers = [text.text for text in drawing.findall("{*}text")]
    assert numbers == [*map(str, range(1, 17 * arms + 1)), "3"]
    discs = [disc for disc in drawing.findall("{*}circle") if disc.get("class") in COLOURS]
    assert len({(disc.get("cx"), disc.get("cy")) for disc in discs}) == 12
