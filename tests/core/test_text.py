import random
import re
from pathlib import Path

import pytest

from sobretaula.core.text import decoded, folded, searchable, without_mojibake

WORDS = "Núria Àlex Muñoz Marcel·lí Iván Peña Òscar Ángel Gonçal Raül Lluïsa D’Alòs José Èric Puig"


def short_lists(count):
    pick = random.Random(1)
    for _ in range(count):
        separator, end = pick.choice(" ;,\t"), pick.choice(["", ";612345678", ";;;;;"])
        lines = [pick.sample(WORDS.split(), 2) for _ in range(pick.choice([1, 2, 3, 40]))]
        yield "\r\n".join(separator.join(line) + end for line in lines)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_file_in_any_usual_encoding_gives_its_text(encoding):
    for text in [*short_lists(100), "", "José", "Peña", "1. 11–15 22–18 ½–½"]:
        assert decoded(text.encode(encoding)) == text


def test_utf8_stays_utf8_however_odd_it_looks():
    for name in ("aаалОгавИaОаИ", " مaحمba", "🎲a❤️b", "a\u0301\u0316e"):
        assert decoded(f'{{"name": "{name}"}}'.encode()) == f'{{"name": "{name}"}}'


def test_any_bytes_give_some_text():
    pick = random.Random(2)
    assert all(decoded(pick.randbytes(pick.randrange(5, 60))) for _ in range(300))
    assert decoded(b"\xef\xbb\xbf\x81\xff\0")


@pytest.mark.parametrize("word", WORDS.split())
def test_mojibake_is_mended_and_sound_text_is_left(word):
    assert without_mojibake(word.encode().decode("latin-1")) == word
    assert without_mojibake(word) == word


def test_pena_and_peña_are_two_names_that_one_search_finds():
    assert folded("PEÑA") == folded("Pen\u0303a") != folded("Pena") == folded("péna")
    assert searchable("Peña") == searchable("pena")


def test_no_box_of_the_page_has_a_limit_of_its_own_for_a_name_or_a_sentence():
    page = Path(__file__).parents[2] / "web" / "src"
    code = "".join(path.read_text(encoding="utf-8") for path in page.rglob("*.tsx"))
    limits = set(re.findall(r"maxLength=\{(.*?)\}", code))
    # Short numbers are for digits and codes.
    own = {each for each in limits if not re.fullmatch(r"LONGEST\.\w+|1?\d", each)}
    assert "LONGEST.name" in limits
    assert not own
