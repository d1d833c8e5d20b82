"""Clocks as PDN writes them: the tag ``TimeControl``, and ``[%clk 0:04:59]`` after a move.

>>> control_tag(TimeControl(seconds=300, increment=3)), clock_comment(299.2)
('300+3', '[%clk 0:04:59]')
"""

import re
from contextlib import suppress

from sobretaula.core.record import TimeControl
from sobretaula.dames.pdn.tree import Ply

_CONTROL = re.compile(r"(1/)?([0-9]{1,7})(?:\+([0-9]{1,7}))?")
_CLOCK = re.compile(r"\[%clk ([0-9]{1,5}):([0-9]{2}):([0-9]{2})")


def control_tag(clock: TimeControl) -> str:
    """In whole seconds. A time for each move is written as so many seconds for one move."""
    seconds, increment = round(clock.seconds), round(clock.increment)
    if clock.per_move:
        return f"1/{seconds}"
    return f"{seconds}+{increment}" if increment else str(seconds)


def read_control(tag: str) -> TimeControl | None:
    """The clock of a tag, if it is one that a table could have."""
    if found := _CONTROL.fullmatch(tag):
        with suppress(ValueError):
            seconds, increment = int(found[2]), int(found[3] or 0)
            return TimeControl(seconds=seconds, increment=increment, per_move=bool(found[1]))
    return None


def clock_comment(seconds: float) -> str:
    whole = int(seconds)
    return f"[%clk {whole // 3600}:{whole // 60 % 60:02}:{whole % 60:02}]"


def time_left(ply: Ply) -> int | None:
    for note in ply.notes:
        if isinstance(note, str) and (found := _CLOCK.search(note)):
            return 3600 * int(found[1]) + 60 * int(found[2]) + int(found[3])
    return None
