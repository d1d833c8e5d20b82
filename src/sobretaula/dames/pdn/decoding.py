"""From the bytes of a file to its text, whichever program saved it."""

import re

from sobretaula.core.text import decoded, without_mojibake

#: After so many lines, the rest of a file is mended in one piece.
_MAX_LINES = 200_000
_UNSEEN = "\ufeff\u200b\u200e\u200f\u2060\xad\x00\x1a"
#: What a terminal's output has for its colours.
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")


def text_of(data: bytes | str) -> str:
    """With plain line ends, and nothing that cannot be seen."""
    text = decoded(data.encode(errors="replace") if isinstance(data, str) else data)
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    # Line by line, since collections are made by joining files from different programs.
    lines = text.split("\n", _MAX_LINES)
    text = "\n".join(line if line.isascii() else without_mojibake(line) for line in lines)
    for character in _UNSEEN:
        text = text.replace(character, "")
    return _COLOUR_CODE.sub("", text)
