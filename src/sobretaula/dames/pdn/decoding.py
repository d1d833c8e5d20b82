"""From the bytes of a file to its text, whichever program saved it."""

from sobretaula.core.text import decoded, without_mojibake, without_unseen

#: After so many lines, the rest of a file is mended in one piece.
_MAX_LINES = 200_000


def text_of(data: bytes | str) -> str:
    """With plain line ends, and nothing that cannot be seen."""
    text = decoded(data.encode(errors="replace") if isinstance(data, str) else data)
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    # Line by line, since collections are made by joining files from different programs.
    lines = text.split("\n", _MAX_LINES)
    text = "\n".join(line if line.isascii() else without_mojibake(line) for line in lines)
    return without_unseen(text)
