"""The pieces of a PDN text, forgiving what people and word processors do to them.

A token is a match of `TOKEN`, and its kind is the match's ``lastgroup``. No pattern here looks
far ahead without consuming, so time grows in step with a file's size.
"""

import re
from functools import lru_cache
from typing import TypeAlias

Token: TypeAlias = re.Match[str]

_LOOKALIKES = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("×:", "x") | dict.fromkeys("⁄", "/")
)
_DASH = "[-‐‑‒–—―−]"
_JOIN = "[-‐‑‒–—―−xX×:]"
_GAP = r"[^\S\n]{0,9}+"
_SPACE = r"\s{0,9}+"
_QUOTE = '["“”„«»″]'

# What may stand between any two tokens: the punctuation of lists and tables, and line comments.
_BETWEEN = r"""(?:[\s,;:|"“”…•·]++|[-‐‑‒–—―−]++|/(?!FEN)|\.(?!5-\.5)|%[^\n]*+|\*{2,}+
    |</?(?:br|p|b|i|li|t[dr])[ /]{0,2}>|&nbsp;)*+"""

_HALF = r"(?:1[/⁄]2|½|0?[.,]5)"
_TO = rf"{_GAP}{_JOIN}{_GAP}"
RESULT = rf"(?:{_HALF}{_TO}{_HALF}|1/2|½|[012]{_TO}0|0{_TO}[12]|1{_TO}1)(?![0-9]|{_JOIN}[0-9])"

_NUMBERED, _LETTERED = "[0-9]{1,2}+(?![0-9])", "[a-lA-L][0-9]{1,2}+(?![0-9])"
# After a move written without spaces, a dash between spaces only parts it from the next.
_TIGHT = "|".join(
    rf"{square}{_JOIN}{square}(?:(?:{_DASH}\n?|{_SPACE}[xX×]{_SPACE}|:){square}){{0,30}}+"
    for square in (_NUMBERED, _LETTERED)
)
_SPACED = "|".join(
    rf"{square}(?:{_SPACE}{_JOIN}{_SPACE}{square}){{1,30}}+" for square in (_NUMBERED, _LETTERED)
)
_RUN_TOGETHER = r"(?:[a-l][0-9]{1,2}+){2,30}+"
_HUFF = rf"[Hh]uff{_SPACE}{_NUMBERED}"
_MOVE = rf"(?>{_TIGHT}|{_SPACED}|{_RUN_TOGETHER}|{_HUFF})(?!{_JOIN}?[0-9]|[x×](?![^\W\d]))"
_QUEEN_SIGN = "[*DK]"

# 1.  1...  1)  (1)  1.-  1º  1-  1:  and a bare 1
_POINT = rf"{_GAP}[.…)ºª°][.…)ºª°\s]{{0,12}}+(?:{_DASH}|[\s,;|\"]){{0,30}}+"
_NUMBER = rf"""(?:\((?=[0-9]{{1,3}}\)))?(?P<number>[0-9]{{1,5}}+)
    (?P<point>{_POINT}|{_GAP}(?:{_DASH}|:)\s++(?={_TIGHT})|(?<![0-9]{{4}})[\s,;|"]{{1,30}}+)"""

_PIECE = r"[Kk]?(?:[a-h][1-8]|[0-9]{1,9}+(?:[-–]K?[0-9]{1,9}+)?)"
_PIECES = rf"[BWbw][ ]?(?:{_PIECE}(?:[ ]?,\s?{_PIECE}){{0,60}}+,?)?"
_FEN = rf"[BWbw?][ ]?:[ ]?{_PIECES}[ ]?:[ ]?{_PIECES}(?::[HF][0-9]{{1,5}}){{0,2}}"

TAG_OPENING = rf"\[{_GAP}\w{{1,80}}+{_GAP}{_QUOTE}"
_TAG_VALUE = rf"(?:[^\\\n{_QUOTE[1:-1]}]{{1,200}}+|\\.|{_QUOTE}(?!{_GAP}\])){{0,200}}+"
# A comment that is never closed ends before the next tag.
_COMMENT = rf"\{{[^}}\n]*+(?:\n++(?!{_GAP}{TAG_OPENING})[^}}\n]*+){{0,20000}}+"
# A word has no digit in it, and a figure is any other run that is no move.
_LETTER = r"[^\s\d{()\[,;:*\"“”]"
_WORD = rf"{_LETTER}++(?!\d)"

TOKEN = re.compile(
    rf"""{_BETWEEN}(?:
      (?P<result>{RESULT}|[(\[]{RESULT}[)\]])
    | (?P<move>(?:{_NUMBER}(?:\*{_GAP})?)?{_QUEEN_SIGN}?(?P<squares>{_MOVE})(?P<forced>\*(?!\*))?)
    | (?P<star>\*)
    | (?P<lone_number>[0-9]{{1,5}}+(?:{_GAP}[.…](?![0-9])|(?=\t++{RESULT})))
    | (?P<tag>\[{_GAP}(?P<name>\w{{1,80}}+){_GAP}{_QUOTE}(?P<value>{_TAG_VALUE}){_QUOTE}{_GAP}\])
    | (?P<bare_tag>^\[[A-Z]\w{{0,80}}+[ ][^\]\[\n"“”]{{0,2000}}+\])
    | (?P<aside>(?!{TAG_OPENING})\[[^\]\[\n]{{0,2000}}+\])
    | (?P<broken_tag>\[[^\n]*+)
    | (?P<comment>{_COMMENT}\}}) | (?P<open_comment>{_COMMENT})
    | (?P<mark>[!?]++(?!:)|\([!?]{{1,9}}\)|\$[0-9]{{1,3}})
    | (?P<open>\() | (?P<close>\))
    | (?P<setup>/FEN{_GAP}{_QUOTE}(?P<position>[^/\n"“”]{{0,1000}}+){_QUOTE}{_GAP}/)
    | (?P<fen>{_FEN})
    | (?P<words>{_WORD}(?:[,;:]?[^\S\n]++(?![BWbw][ ]?:|/FEN){_WORD})*+)
    | (?P<figure>[^\s{{()\[,;:]++)
    | (?P<end>\Z)
    )""",
    re.VERBOSE | re.MULTILINE,
)
_NEXT_TAG = re.compile(TAG_OPENING)


class Scanner:
    """Steps through the tokens of a text. Setting `token` to an earlier one goes back to it."""

    def __init__(self, text: str) -> None:
        self.text = text
        #: How many tokens have been matched, which is the work done so far.
        self.count = 0
        self.token = self._match(0)
        self._counted = (0, 1)

    def take(self) -> Token:
        """The present token. The next becomes the present one."""
        token = self.token
        self.token = self._match(token.end())
        return token

    def after(self, token: Token) -> Token:
        return self._match(token.end())

    def go_to(self, place: int) -> None:
        self.token = self._match(place)

    def skip_to_tag(self) -> None:
        found = _NEXT_TAG.search(self.text, self.token.start())
        self.go_to(found.start() if found else len(self.text))

    def line(self, token: Token) -> int:
        """The line of a token, counted from the last one asked about. A move's is its squares'."""
        place = token.start("squares") if token.lastgroup == "move" else start_of(token)
        since, line = self._counted
        line += self.text.count("\n", since, place) - self.text.count("\n", place, since)
        self._counted = (place, line)
        return line

    def _match(self, place: int) -> Token:
        self.count += 1
        token = TOKEN.match(self.text, place)
        assert token, "every character begins some token"
        return token


def start_of(token: Token) -> int:
    return token.start(token.lastgroup or 0)


def text_of(token: Token) -> str:
    return token[token.lastgroup or 0]


def line_breaks_before(token: Token) -> int:
    return token.string.count("\n", token.start(), start_of(token))


def begins_line(token: Token) -> bool:
    return token.start() == 0 or line_breaks_before(token) > 0


def number_of(token: Token) -> int | None:
    """The number written before a move."""
    return int(token["number"]) if token["number"] else None


def is_reply(token: Token) -> bool:
    """Whether a move's number has the three dots that mark the second move of a pair."""
    point = token["point"] or ""
    return point.count(".") > 1 or "…" in point


@lru_cache(maxsize=4096)
def tidied(text: str) -> str:
    """A move in its plain form.

    >>> tidied("09 – 14"), tidied("17:10×3"), tidied("A3-B4"), tidied("a3b4")
    ('9-14', '17x10x3', 'a3-b4', 'a3-b4')
    """
    text = "".join(text.lower().split()).translate(_LOOKALIKES)
    text = re.sub("(?<=[0-9])(?=[a-l])", "-", text).replace("huff", "huff ")
    return re.sub("(?<![0-9])0(?=[0-9])", "", text)
