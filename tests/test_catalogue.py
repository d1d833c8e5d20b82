"""The catalogue holds what the Python and the TypeScript say: no more, no less, in each language.

Code names a key as a whole string, or as a template whose fixed part begins with the section.
"""

import json
import re
from pathlib import Path

import pytest

from sobretaula import catalog
from sobretaula.core.checks import LEVELS
from sobretaula.locales import LANGUAGES

ROOT = Path(__file__).parents[1]
LOCALES = ROOT / "src" / "sobretaula" / "locales"

FIELD = re.compile(r"\{(\w+)(?:\|(?:percent|de))?\}")
HOLE = r"\$?\{(?:[^{}]|\{[^{}]*\})*\}"
DOTTED = re.compile(rf"""(?=(["'`])((?:\w|{HOLE})+(?:\.(?:[\w-]|{HOLE})+)+)\1)""")
#: The calls whose first argument must be a key, and `help=`.
ASKING = re.compile(r"""(?:\bMessage\(|\bt\(|\bhelp=)\s*["`]([^"`{}]+)["`]""")
FILE_NAME = re.compile(r".*\.(py|js|json|css|db|pdn|csv|txt|npz|npy|bin|svg|html|lock|tmp)$")


def entries(language):
    return {
        f"{path.stem}.{name}": entry
        for path in (LOCALES / language).glob("*.json")
        for name, entry in json.loads(path.read_text(encoding="utf-8")).items()
    }


def forms(entry):
    return [entry] if isinstance(entry, str) else [entry["one"], entry["other"]]


ENGLISH = entries("en")
SECTIONS = {key.partition(".")[0] for key in ENGLISH}


@pytest.fixture(scope="module")
def code():
    paths = [*(ROOT / "src").rglob("*.py"), *(ROOT / "web" / "src").rglob("*.ts*")]
    text = "\n".join(p.read_text(encoding="utf-8") for p in paths if ".test." not in p.name)
    return re.sub(r'(?s)""".*?"""|/\*\*.*?\*/', "", text)


@pytest.fixture(scope="module")
def named(code):
    """Dotted strings that may be keys, as patterns: a template's holes stand for anything."""
    found = {text for _, text in DOTTED.findall(code)}
    patterns = {}
    for text in found:
        first, *others = re.split(HOLE, text)
        rest = "".join(f".+{re.escape(fixed)}" for fixed in others)
        if first.partition(".")[0] in SECTIONS and "." in first:
            patterns[text] = re.escape(first) + rest
        elif not first and others[0].startswith(".") and re.search("[a-z]", "".join(others)):
            # A hole in the section's place is a game's name.
            patterns[text] = f"(?:{'|'.join(catalog.GAMES)}){rest.removeprefix('.+')}"
    return patterns


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_has_the_same_keys_with_the_same_fields(language):
    def fields(catalogue):
        # A plural may leave its count unsaid in one language and not in another.
        return {
            key: {field for text in forms(entry) for field in FIELD.findall(text)}
            | (set() if isinstance(entry, str) else {"count"})
            for key, entry in catalogue.items()
        }

    assert fields(entries(language)) == fields(ENGLISH)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_entry_is_a_well_formed_template(language):
    broken = [
        key
        for key, entry in entries(language).items()
        for text in forms(entry)
        if not text.strip() or re.search("[{}]", FIELD.sub("", text))
    ]
    assert broken == []


def test_no_key_is_missing(code, named):
    whole = set(ASKING.findall(code)) - ENGLISH.keys()
    templates = {
        text
        for text, pattern in named.items()
        if text[0].isalpha()
        and not FILE_NAME.match(text)
        and not any(map(re.compile(pattern).fullmatch, ENGLISH))
    }
    assert sorted(whole | templates) == []


def test_no_key_is_unused(named):
    used = re.compile("|".join(named.values()))
    assert [key for key in sorted(ENGLISH) if not used.fullmatch(key)] == []


@pytest.mark.parametrize("name", catalog.GAMES)
def test_a_game_has_words_for_all_that_it_offers(name):
    game = catalog.game(name)
    wanted = ["name", "about", "typing", "outcome.resignation"]
    wanted += [f"level.{level}" for level in LEVELS]
    wanted += [f"preset.{preset}" for preset in game.presets]
    wanted += [f"colour.{colour}" for colour in game.colours]
    for option, values in game.rules.choices().items():
        wanted.append(f"option.{option}")
        if isinstance(values, tuple) and not isinstance(values[0], bool):
            wanted += [f"option.{option}.{value}" for value in values]
    assert {f"{name}.{key}" for key in wanted} | set(game.words.values()) <= ENGLISH.keys()
