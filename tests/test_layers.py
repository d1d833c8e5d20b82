"""Imports point down, and a game is named only where docs/architecture.md says."""

import ast
import re
from pathlib import Path

from sobretaula import catalog

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "src" / "sobretaula"
PAGE = ROOT / "web" / "src"

LAYERS = [
    {"__main__"},
    {"cli"},
    {"server"},
    {"wire", "clubs", "people", "planillas", "reviews", "live", "engines", "storage", "table"},
    {"review", "match", "envs"},
    {"catalog"},
    set(catalog.GAMES),
    {"__init__"},
    {"core"},
    {"locales"},
]
DEPTH = {part: depth for depth, layer in enumerate(LAYERS) for part in layer}
GAME_NAME = re.compile("|".join(catalog.GAMES), re.IGNORECASE)


def modules():
    for path in sorted(PACKAGE.rglob("*.py")):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        yield path, part, ast.parse(path.read_text(encoding="utf-8"))


def parts_imported(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                top, part, *_ = f"{prefix}{alias.name}.".split(".")
                if top == "sobretaula":
                    yield part if part in DEPTH else "__init__"


def words_of_code(tree):
    """Names and strings, but not docstrings, which may speak of any game."""
    docstrings = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        if id(node) not in docstrings:
            yield from (value for _, value in ast.iter_fields(node) if isinstance(value, str))


def test_every_part_of_the_package_has_a_layer():
    assert {part for _, part, _ in modules()} <= set(DEPTH)


def test_imports_point_down():
    upward = [
        (path.relative_to(PACKAGE).as_posix(), other)
        for path, part, tree in modules()
        for other in parts_imported(tree)
        if DEPTH[other] < DEPTH[part]
    ]
    assert upward == []


def test_only_the_catalog_and_its_own_package_name_a_game():
    strays = [
        (path.relative_to(PACKAGE).as_posix(), word)
        for path, part, tree in modules()
        for word in words_of_code(tree)
        if part != "catalog" and any(name.lower() != part for name in GAME_NAME.findall(word))
    ]
    assert strays == []


def test_only_the_list_of_boards_and_its_own_folder_name_a_game_in_the_page():
    strays = []
    for path in sorted(PAGE.rglob("*.ts*")):
        place = path.relative_to(PAGE).as_posix()
        code = re.sub(r"(?s)/\*.*?\*/|(?<!\S)//[^\n]*", "", path.read_text(encoding="utf-8"))
        if place != "games/index.ts" and ".test." not in place:
            named = {name.lower() for name in GAME_NAME.findall(code)}
            strays += [(place, name) for name in named if f"/{name}/" not in place]
    assert strays == []
