"""The rules of docs/words.md that a program can check."""

import re

import pytest

from sobretaula import catalog
from sobretaula.core.record import Resignation, Timeout
from sobretaula.core.replay import Replay
from sobretaula.core.setup import Setup
from sobretaula.locales import LANGUAGES
from tests.locales.keys import ROOT, entries

GLOSSARY = (ROOT / "docs" / "words.md").read_text(encoding="utf-8")

#: Phrases in which a banned word means something else.
OTHER_SENSES = re.compile(
    r"en lloc\b|lloc (web|privat)|un altre lloc|sitio (web|privado)|(otro|ningún) sitio"
)

#: The fields that hold the name of a player, or several.
NAME = r"\{(?:players?|partners?|owner|winner|rivals?)(?:\|\w+)?\}"
#: A label, an address, a quotation, or an aside in brackets: none of them takes an article.
NAME_WITHOUT_ARTICLE = re.compile(
    rf"^{NAME}(?=[:,])|(?<=[:,·\]] ){NAME}(?=$|[.!?])|\({NAME}\)|«{NAME}»"
)
PLAYERS_IS_A_NUMBER = (
    "generala.other_sheets",
    "parxis.setup.bad_shape",
    "parxis.setup.bad_teams",
    "parxis.setup.small_board",
)


def banned(language):
    """The struck-out words in that language's column of the glossary."""
    rows = [line.split("|") for line in GLOSSARY.splitlines() if "~~" in line]
    column = 2 + LANGUAGES.index(language)
    return [word for row in rows for word in re.findall("~~(.+?)~~", row[column])]


def texts(language):
    return [
        (key, text)
        for key, entry in entries(language).items()
        for text in ([entry] if isinstance(entry, str) else entry.values())
        # These list the words that a player may type.
        if ".synonyms." not in key
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_catalogue_has_none_of_the_glossarys_banned_words(language):
    words = banned(language)
    assert len(words) > 3
    any_of_them = re.compile(rf"\b({'|'.join(words)})s?\b", re.IGNORECASE)
    found = [
        (key, word)
        for key, text in texts(language)
        for word in any_of_them.findall(OTHER_SENSES.sub("", re.sub(r"\{.*?\}", "", text)))
    ]
    assert found == []


def test_catalan_puts_a_name_only_where_it_needs_no_article():
    jarring = [
        key
        for key, text in texts("ca")
        if re.search(NAME, NAME_WITHOUT_ARTICLE.sub("", text)) and key not in PLAYERS_IS_A_NUMBER
    ]
    assert jarring == []


def ending(name, *events, players=2, position=None, **options):
    game = catalog.game(name)
    played = Replay.begin(game, game.rules(**options), players, Setup(position=position))
    for event in events:
        played = played.after(event)
    return played.tell_outcome().translate("en", ["Anna", "Pere", "Rosa", "Joan"])


@pytest.mark.parametrize(
    ("position", "options", "told"),
    [
        ("B:W9,14:B5", {}, "Anna cannot move."),
        ("B:W9,14:B5", {"blocked": "count"}, "Anna cannot move, so the pieces were counted."),
        ("B:W14:B", {}, "Anna has no pieces left."),
        ("B:W:B14", {}, "Pere has no pieces left."),
    ],
)
def test_an_ending_names_the_player_who_cannot_go_on(position, options, told):
    assert ending("dames", position=position, **options) == told


def test_an_ending_names_the_player_who_left_and_not_their_partner():
    assert ending("dames", Resignation(seat=1)) == "Pere resigned."
    assert (
        ending("generala", Resignation(seat=2), Resignation(seat=0), players=3) == "Anna resigned."
    )
    assert ending("parxis", Timeout(seat=1), players=4, team_size=2) == "Pere ran out of time."
