"""A game is named only where docs/architecture.md says. `lint-imports` checks the layers."""

import ast
import re
from functools import cache
from pathlib import Path

from sobretaula import catalog

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "src" / "sobretaula"
PAGE = ROOT / "web" / "src"

#: Where the question is whether there is a toss, a proof of the dice, or luck.
ABOUT_DICE = {
    "parlour/clubs/standings_views.py",
    "core/game.py",
    "core/recording.py",
    "core/replay.py",
    "parlour/tables/table.py",
    "parlour/tables/summaries.py",
    "parlour/reviews/judge/verdicts.py",
    "cli/review.py",
    "cli/play/saved.py",
}
GAME_NAME = re.compile("|".join(catalog.GAMES), re.IGNORECASE)


@cache
def modules():
    paths = sorted(PACKAGE.rglob("*.py"))
    parts = (path.relative_to(PACKAGE).parts[0].removesuffix(".py") for path in paths)
    trees = (ast.parse(path.read_text(encoding="utf-8")) for path in paths)
    return list(zip(paths, parts, trees, strict=True))


def words_of_code(tree):
    """Names and strings, but not docstrings, which may speak of any game."""
    docstrings = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        if id(node) not in docstrings:
            yield from (value for _, value in ast.iter_fields(node) if isinstance(value, str))


def test_only_the_catalog_and_its_own_package_name_a_game():
    strays = [
        (path.relative_to(PACKAGE).as_posix(), word)
        for path, part, tree in modules()
        for word in words_of_code(tree)
        if part != "catalog" and any(name.lower() != part for name in GAME_NAME.findall(word))
    ]
    assert strays == []


def test_a_game_imports_only_itself_the_core_and_the_catalogue():
    for path, part, tree in modules():
        imports = (ast.unparse(n) for n in ast.walk(tree) if isinstance(n, ast.ImportFrom))
        reached = set(re.findall(r"from sobretaula(?:\.| import )(\w+)", " ".join(imports)))
        assert part not in catalog.GAMES or reached <= {part, "core", "locales"}, path


def test_above_the_games_has_dice_is_asked_only_about_dice():
    """Anything else that sets a game apart has a member of its own in `Game`."""
    asking = {
        path.relative_to(PACKAGE).as_posix()
        for path, part, tree in modules()
        if part not in catalog.GAMES and "has_dice" in words_of_code(tree)
    }
    assert asking == ABOUT_DICE


def test_only_the_list_of_boards_and_its_own_folder_name_a_game_in_the_page():
    strays = []
    for path in sorted([*PAGE.rglob("*.ts*"), *PAGE.rglob("*.css")]):
        place = path.relative_to(PAGE).as_posix()
        code = re.sub(r"(?s)/\*.*?\*/|(?<!\S)//[^\n]*", "", path.read_text(encoding="utf-8"))
        if place != "games/index.ts" and not place.endswith((".test.ts", ".d.ts")):
            named = {name.lower() for name in GAME_NAME.findall(code)}
            strays += [(place, name) for name in named if f"/{name}/" not in place]
    assert strays == []
