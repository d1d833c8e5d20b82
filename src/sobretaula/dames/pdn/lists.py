"""A list of openings, one to a line, which at first sight is one game.

::

    11-15 23-19 8-11            1. 9-13 21-17 5-9
    9-14 22-17                  2. 9-13 21-17 6-9
    10-14 24-19 6-10
"""

from itertools import groupby, pairwise

from sobretaula.dames.pdn.judging import judge
from sobretaula.dames.pdn.prose import is_opening
from sobretaula.dames.pdn.tree import Line, ParsedGame
from sobretaula.dames.rules import PRESETS


def games_in(written: ParsedGame) -> list[ParsedGame]:
    """Each line as a game, if all begin as games do and cannot be one together."""
    if written.tags or written.fault:
        return [written]
    rows = [list(row) for _, row in groupby(written.main.plies, lambda ply: ply.line)]
    if len(rows) < 2 or not all(is_opening(row[0].text) for row in rows):
        return [written]
    # Two moves to a line is how one game is often set out, and it may just have a slip.
    if max(map(len, rows)) <= 2 and (written.is_numbered or len(rows) < 3):
        return [written]
    if any(judge(written, 1, PRESETS[name]).status == "ok" for name in ("english", "spanish")):
        return [written]
    games = [ParsedGame(row[0].line, main=Line(row)) for row in rows]
    games[0].main.notes, games[0].prose = written.main.notes, written.prose
    games[-1].result = written.result
    for earlier, game in pairwise(games):
        notes = earlier.main.plies[-1].notes
        if notes and notes[-1] == written.headings.get(game.line):
            game.main.notes.append(notes.pop())
    return games
