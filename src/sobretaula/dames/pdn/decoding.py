"""From the bytes of a file to its text, whichever program saved it."""

import codecs
import re

#: After so many lines, the rest of a file is decoded in one piece.
_MAX_LINES = 200_000
_UNSEEN = "\ufeff\u200b\u200e\u200f\u2060\xad\x00\x1a"
#: What a terminal's output has for its colours.
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")


def decoded(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, with plain line ends."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    elif data[:200].count(0) > len(data[:200]) // 4:
        is_little = data[1:200:2].count(0) > data[:200:2].count(0)
        text = data.decode("utf-16-le" if is_little else "utf-16-be", errors="replace")
    else:
        # Line by line, since collections are made by joining files from different programs.
        end = b"\n" if b"\n" in data else b"\r"
        text = "\n".join(map(_decoded_line, data.split(end, _MAX_LINES)))
    for character in _UNSEEN:
        text = text.replace(character, "")
    text = _COLOUR_CODE.sub("", text)
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _decoded_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")
