"""Text that someone else wrote: whether it can be seen, and whether it is safe to show."""

import re
import unicodedata

# Control characters, halves of a character, line separators, and the marks that reorder the text
# around them, with which a name could rewrite the sentence that it is in.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069]")
#: Letters and symbols by Unicode's categories, which are drawn as nothing.
_BLANK_GLYPHS = frozenset("\u115f\u1160\u2800\u3164\uffa0\U0001d159")


def is_plain(text: str) -> bool:
    """Whether it is one line that is safe to show on a page or a terminal."""
    return _UNSAFE.search(text) is None


def made_plain(text: str, instead: str = " ") -> str:
    """The text with `instead` in place of each character that is not plain."""
    return _UNSAFE.sub(instead, text)


def is_visible(text: str) -> bool:
    """Whether it has more than spaces, joiners, accents and the like."""
    return any(
        unicodedata.category(c) not in ("Cc", "Cf", "Mn", "Me", "Zs") and c not in _BLANK_GLYPHS
        for c in text
    )


def folded(text: str) -> str:
    """The text without case, accents or spare spaces, for comparing what people type.

    >>> folded("  PARXÍS ")
    'parxis'
    """
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())
