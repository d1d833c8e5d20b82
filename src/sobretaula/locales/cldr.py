"""Numbers, plurals and lists by Unicode's CLDR, exactly as ``web/src/words/cldr.ts`` has them.

Babel differs from a browser's ``Intl`` in ways that are evened out here: it rounds a half to the
even digit, and lacks the Spanish "e" for "y". Digits are never grouped, since a number may be a
port or a line of a file.

>>> number(0.25, "ca"), percent(0.285, "en"), listed(["Ana", "Luis", "Irene"], "es")
('0,3', '29%', 'Ana, Luis e Irene')
"""

import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from functools import cache
from typing import TYPE_CHECKING

# Babel is imported when first used, so that ``import sobretaula`` does not wait for it.
if TYPE_CHECKING:
    from babel import Locale

# A word that begins with the vowel i: "e Irene" and "e Hilda", but "y Hierro".
_I_SOUND = re.compile("[ií]|h[ií](?![ae])", re.IGNORECASE)


def number(value: float, language: str) -> str:
    """With one decimal at most."""
    from babel.numbers import format_decimal

    return format_decimal(_rounded(value, 1), locale=_locale(language), group_separator=False)


def percent(share: float, language: str) -> str:
    from babel.numbers import format_percent

    return format_percent(_rounded(share, 2), locale=_locale(language), group_separator=False)


def is_singular(count: float, language: str) -> bool:
    """Whether the count, as `number` writes it, takes the singular."""
    return _locale(language).plural_form(_rounded(count, 1)) == "one"


def listed(items: Sequence[str], language: str) -> str:
    from babel.lists import format_list

    text = format_list(items, locale=_locale(language))
    if language == "es" and len(items) > 1 and _I_SOUND.match(items[-1]):
        return f"{text.removesuffix(f' y {items[-1]}')} e {items[-1]}"
    return text


@cache
def _locale(language: str) -> "Locale":
    """Our English is British, with no comma before "and"."""
    from babel import Locale

    return Locale.parse("en_GB" if language == "en" else language)


def _rounded(value: float, places: int) -> Decimal:
    """From the number's shortest digits, a half going away from zero. It is never -0."""
    scaled = Decimal(repr(float(value))).scaleb(places).to_integral_value(ROUND_HALF_UP)
    return scaled.scaleb(-places).normalize() + 0
