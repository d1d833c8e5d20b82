"""Text that someone else wrote: reading it, comparing it, and whether it is safe to show."""

import json
import re
import unicodedata
from importlib.resources import files

#: The most characters in each kind of text that a person types. The page reads the same file.
LONGEST: dict[str, int] = json.loads(files(__package__).joinpath("longest.json").read_bytes())

#: Latin-1 takes any bytes, so there is always an answer.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
#: UTF-16 with no byte order mark. Offered for a file with no zeros, it makes Chinese of "José".
_UNMARKED = ["utf_16_le", "utf_16_be"]
#: The characters of Windows-1252 that Latin-1 lacks, each with its byte.
_AS_LATIN_1 = {ord(c): n for n in range(128, 160) for c in bytes([n]).decode("cp1252", "ignore")}

# Control characters, halves of a character, line separators, and the marks that reorder the text
# around them, with which a name could rewrite the sentence that it is in.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069]")
#: Byte order marks, spaces with no width, soft hyphens, padding, and a terminal's colours.
_UNSEEN = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad\x00\x1a]|\x1b\\[[0-9;]{0,20}m")
#: Letters and symbols by Unicode's categories, which are drawn as nothing.
_BLANK_GLYPHS = frozenset("\u115f\u1160\u2800\u3164\uffa0\U0001d159")


def decoded(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252.

    >>> decoded("Núria".encode("cp1252"))
    'Núria'
    """
    import charset_normalizer  # Slow to import, and most programs read no file.

    has_zeros = 0 in data
    matches = charset_normalizer.from_bytes(
        data,
        cp_isolation=_ENCODINGS + _UNMARKED if has_zeros else _ENCODINGS,
        # Moves and columns of numbers are no prose, and must not be rejected as noise.
        threshold=float("inf"),
        preemptive_behaviour=False,
    )
    # Sound UTF-8 is UTF-8, even if a name that mixes alphabets looks likelier as something else.
    is_utf8 = not has_zeros and any(match.encoding == "utf_8" for match in matches)
    return str(matches["utf_8" if is_utf8 else 0])


def without_mojibake(text: str) -> str:
    """Mend UTF-8 that was taken for Windows text: opened wrongly, or pasted into such a file.

    >>> without_mojibake("NÃºria"), without_mojibake("Núria")
    ('Núria', 'Núria')
    """
    try:
        return text.translate(_AS_LATIN_1).encode("latin-1").decode()
    except UnicodeError:
        return text


def without_unseen(text: str) -> str:
    """Without what copying leaves in a text unseen."""
    return _UNSEEN.sub("", text)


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
    """The text without case, accents or spare spaces, for telling whether two names are one.

    Ñ is a letter of its own.

    >>> folded("  PARXÍS "), folded("PEÑA")
    ('parxis', 'peña')
    """
    letters = unicodedata.normalize("NFKD", text.casefold()).replace("n\u0303", "ñ")
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def searchable(text: str) -> str:
    """Folded further, so that any keyboard finds Peña and Col·lell.

    >>> searchable("Peña Col·lell"), searchable("col.lell")
    ('pena collell', 'collell')
    """
    return re.sub("(?<=l)[·.•](?=l)", "", folded(text).replace("ñ", "n"))
