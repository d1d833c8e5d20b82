"""A PDN game as a tree of moves, and back."""

from pathlib import Path

import pytest

from sobretaula.core.errors import IllegalMoveError, RecordError
from sobretaula.core.move_tree import GameTree
from sobretaula.dames import pdn
from sobretaula.dames.pdn.variations import game_of, tree_of

ANNOTATED = """[Black "Anna"] [GameType "21"]
{Start.} 1. 11-15! {Usual.} ({Or} 1. 9-14 22-18 (1... 24-20) 2. 5-9)
23-19 (1... 22-18 2. 15x22) 1-0"""


def tree(text):
    return tree_of(pdn.read(text, "english").games[0])


def lines(game):
    """Each node's comment, by the moves that lead to it."""
    paths = []
    for node in game.nodes:
        paths.append(f"{paths[node.parent]} {node.move}".strip() if paths else "")
    return {path: node.comment for path, node in zip(paths, game.nodes, strict=True)}


def test_a_variation_replaces_the_move_that_it_follows():
    assert lines(tree(ANNOTATED)) == {
        "": "Start.",
        "11-15": "Usual.",
        "11-15 23-19": "",
        "9-14": "",
        "9-14 22-18": "",
        "9-14 22-18 5-9": "",
        "9-14 24-20": "",
        "11-15 22-18": "",
        "11-15 22-18 15x22": "",
    }


def test_a_tree_comes_back_whole_from_its_export():
    game = tree(ANNOTATED)
    assert (game.nodes[1].marks, game.nodes[3].preface, game.result) == (("!",), "Or", "1-0")
    sent = GameTree.model_validate_json(game.model_dump_json())
    assert tree(game_of(sent).to_text()) == game


def test_a_variation_may_also_go_on_from_its_move():
    assert "11-15 22-18 15x22" in lines(tree("1. 11-15 (22-18 15x22) 23-19 *"))


def test_what_cannot_be_played_in_a_variation_is_kept_and_marked():
    game = tree("1. 11-15 (1. 9-14 22-15 {Lost?} 5-9) *")
    assert [node.move for node in game.nodes if node.unplayable] == ["22-15", "5-9"]
    assert lines(game)["9-14 22-15"] == "Lost?"


@pytest.mark.parametrize(
    "text",
    [
        (Path(__file__).with_name("typed") / "typo-in-move-4.pdn").read_text(encoding="utf-8"),
        '[Black "Anna"] 1. 11-15 22-l8 {Oh.} (1... 23-19 2. 8-11) 2. 15x22 (2. 9-13) 0-1',
        '[Black "Anna"] 1. 9-18 23-19 2. 8-11 *',
    ],
)
def test_a_game_with_a_bad_move_is_exported_as_it_came(text):
    [game] = pdn.read(text, "english").games
    sent = GameTree.model_validate_json(tree_of(game).model_dump_json())
    assert game.status != "ok"
    assert game_of(sent).to_text() == game.to_text()


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("1. 11-15 {Usual 23-19 2. 8-11", "Usual 23-19 2. 8-11"),
        ("1. 11-15 (1. 9-14 22-18 23-19 2. 8-11", "(1. 9-14 22-18 23-19 2. 8-11"),
        ('1. 11-15 {Usual.} 22-18 /FEN "W:W21:B1"/ 21-17', "11-15 Usual. 22-18"),
    ],
)
def test_what_has_no_place_in_the_tree_is_kept_as_a_comment(text, kept):
    assert f"{{{kept}}}" in game_of(tree(text)).to_text()


def test_a_board_set_up_by_hand_exports_its_rules_its_position_and_any_comment():
    nodes = [{"parent": -1, "move": ""}, {"parent": 0, "move": "21-17", "comment": "a } [b] 1-0"}]
    made = GameTree(rules={"preset": "english"}, position="W:W21:B1", nodes=nodes)
    [game] = pdn.read(game_of(made).to_text()).games
    assert (game.status, game.start_fen, game.moves) == ("ok", "W:W21:B1", ("21-17",))
    assert (game.comments, game.result, game.rules.queen) == ({1: "a ) [b] 1-0"}, "*", "short")


def test_an_illegal_move_in_any_variation_is_refused():
    nodes = [{"parent": -1, "move": ""}, *({"parent": 0, "move": m} for m in ("9-14", "9-18"))]
    with pytest.raises(IllegalMoveError):
        game_of(GameTree(nodes=nodes))


def test_variations_too_deep_for_our_own_reader_are_refused():
    nodes, at = [{"parent": -1, "move": ""}], 0
    for main, other in [
        ("1-6", "1-5"),
        ("32-27", "32-28"),
        ("5-9", "5-1"),
        ("28-24", "28-32"),
    ] * 14:
        nodes += [{"parent": at, "move": main}, {"parent": at, "move": other}]
        at = len(nodes) - 1
    deep = GameTree(rules={"automatic_draws": False}, position="B:WK32:BK1", nodes=nodes)
    with pytest.raises(RecordError, match="at most 50 deep"):
        game_of(deep)
