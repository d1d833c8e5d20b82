"""From bytes to the pieces of PDN, forgiving what editors and word processors do to them.

No pattern here looks far ahead without consuming, so time grows in step with a file's size.
"""

import codecs
import re

_LOOKALIKES = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("×X:", "x") | dict.fromkeys("⁄", "/")
)
_DASH = "[-‐‑‒–—―−]"
_JOIN = "[-‐‑‒–—―−xX×:]"
_GAP = r"[^\S\n]{0,9}"
_HALF = r"(?:1[/⁄]2|½|0?[.,]5)"
_QUOTE = '["“”„«»″]'
_VALUE = r"(?:\\.|[^\\\n]){0,2000}?"

_RESULT = (
    rf"(?:{_HALF}{_GAP}{_DASH}{_GAP}{_HALF}|1/2|½"
    rf"|(?:[012]{_GAP}{_DASH}{_GAP}0|0{_GAP}{_DASH}{_GAP}[12]|1{_GAP}{_DASH}{_GAP}1))"
    rf"(?![0-9]|{_JOIN}[0-9])|\*"
)
_MOVE = rf"[0-9]{{1,2}}(?:\s{{0,9}}{_JOIN}\s{{0,9}}[0-9]{{1,2}}){{1,30}}(?![0-9])"
_LETTERED = rf"[a-l][0-9]{{1,2}}(?:{_JOIN}?[a-l][0-9]{{1,2}}){{1,30}}"
_ANY_MOVE = rf"(?:{_MOVE}|{_LETTERED})"
_NUMBER = rf"[0-9]{{1,5}}{_GAP}[.…][.… ]{{0,9}}"
_TAG_OPENING = rf"\[{_GAP}\w{{1,80}}{_GAP}{_QUOTE}"
# An unquoted value, as people type it.
_BARE_TAG = r"^\[[A-Z]\w{0,80}[ ][^\]\[\n\"“”]{0,2000}\]"

TOKEN = re.compile(
    rf"""[\s,;]*+(?:
      (?P<result>{_RESULT})
    | (?P<move>{_MOVE})(?P<star>\*)?(?P<remark>(?!x)[^\W\d_][^\s\d{{}}()\[\]]*)?
    | (?P<number>{_NUMBER}|[0-9]{{1,5}}(?={_GAP}{_MOVE}))
    | (?P<tag>\[{_GAP}(?P<name>\w{{1,80}}){_GAP}{_QUOTE}(?P<value>{_VALUE}){_QUOTE}{_GAP}\])
    | (?P<bare_tag>{_BARE_TAG})
    | (?P<comment>\{{(?P<said>(?:[^}}\n]++|\n(?!{_GAP}{_TAG_OPENING}))*+)(?P<closed>\}})?)
    | (?P<mark>[!?]++|\([!?]{{1,9}}\)|\$[0-9]{{1,3}})
    | (?P<open>\() | (?P<close>\))
    | (?P<ignored>%[^\n]*|[.…]++|\Z)
    | (?P<word>\[[^\n]*|[^\s{{()\[!?]++)
    )""",
    re.VERBOSE | re.MULTILINE,
)

#: What ends a title, or any other prose between games.
GAME_START = re.compile(
    rf"{_TAG_OPENING}|{_BARE_TAG}|(?P<aside>\{{|^{_GAP}%)"
    rf"|(?<![\w.])1{_GAP}[.…][.… ]{{0,9}}\s{{0,9}}{_ANY_MOVE}"
    rf"|^{_GAP}{_NUMBER}[^\n]{{0,20}}?(?<![\w-]){_ANY_MOVE}"
    rf"|^{_GAP}(?!{_RESULT}){_MOVE}(?:[!?]{{0,9}}\s{{1,9}}(?:{_MOVE}|{_RESULT})|\s{{0,9}}\Z)",
    re.MULTILINE,
)
NEXT_TAG = re.compile(rf"{_TAG_OPENING}|\Z")
LETTERED_MOVE = re.compile(_LETTERED)


def decoded(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, with plain line ends."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    elif data[:200].count(0) > len(data[:200]) // 4:
        is_little = data[1:200:2].count(0) > data[:200:2].count(0)
        text = data.decode("utf-16-le" if is_little else "utf-16-be", errors="replace")
    else:
        # Line by line, since collections are made by joining files from different programs.
        text = "".join(map(_decoded_line, data.splitlines(keepends=True)))
    text = re.sub("[\ufeff\u200b\x00\x1a]", "", text)
    return re.sub("\r{0,2}\n|\r", "\n", text)


def _decoded_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")


def tidied(text: str) -> str:
    """A move or a result in its plain form.

    >>> tidied("09 – 14"), tidied("17:10×3"), tidied("½–½")
    ('9-14', '17x10x3', '1/2-1/2')
    """
    text = "".join(text.split()).translate(_LOOKALIKES)
    if re.fullmatch(rf"{_HALF}(?:-{_HALF})?", text):
        return "1/2-1/2"
    return re.sub(r"(?<![0-9])0(?=[0-9])", "", text)
