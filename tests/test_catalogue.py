"""The catalogue holds what the Python and the TypeScript say: no more, no less, in each language.

`tests/locales/keys.py` says how the keys are found in the code.
"""

import re

import pytest

from sobretaula import catalog
from sobretaula.locales import LANGUAGES
from tests.locales.keys import ENGLISH, entries, missing, named, unused

FIELD = re.compile(r"\{(\w+)(?:\|percent)?\}")


def forms(entry):
    return [entry] if isinstance(entry, str) else [entry["one"], entry["other"]]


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


def test_no_key_is_missing():
    assert missing(ENGLISH) == []


def test_no_key_is_unused():
    assert unused(ENGLISH) == [], "If a template asks for these, list it in tests/locales/holes.py"


def test_no_template_stands_for_a_stray_key_beside_its_own():
    strays = {
        shape.replace("*", "dames", shape[0] == "*").replace("*", "stray")
        for shape in named()
        if "*" in shape[1:]
    }
    assert set(unused({*ENGLISH, *strays})) >= strays


def test_a_listed_template_needs_a_key_for_each_of_its_values():
    assert "generala.box.poker" in missing(ENGLISH.keys() - {"generala.box.poker"})


@pytest.mark.parametrize("name", catalog.GAMES)
def test_a_game_has_words_for_all_that_it_offers(name):
    wanted = {f"{name}.{key}" for key in ("name", "about", "typing")}
    assert wanted | set(catalog.game(name).words.values()) <= ENGLISH.keys()
