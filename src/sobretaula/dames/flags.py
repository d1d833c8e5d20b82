"""The house rules as one integer, which is how compiled code takes them.

bits 0-7    what may be played, and who has won when nothing can be
bits 8-10   which draws apply
bits 11-12  capturing is not forced, and whether a piece that fails to may be huffed
bits 16-    how many quiet plies draw the game
"""

LONG_QUEEN = 1 << 0
FLYING_QUEEN = 1 << 1
QUEEN_FIRST = 1 << 2
MOST_PIECES = 1 << 3
THEN_QUEEN = 1 << 4
THEN_QUALITY = 1 << 5
OPTIONAL_WHEN_THREATENED = 1 << 6
BLOCKED_COUNTS = 1 << 7
FEW_PIECES_DRAW = 1 << 8
FORZOSA = 1 << 9
AUTOMATIC_DRAWS = 1 << 10
OPTIONAL = 1 << 11
HUFFING = 1 << 12
QUIET_PLIES_SHIFT = 16

PRECEDENCE = QUEEN_FIRST | MOST_PIECES | THEN_QUEEN | THEN_QUALITY
UNFORCED = OPTIONAL | HUFFING
#: All that decides a position's value when moves are not counted.
PLAY = (1 << 8) - 1 | UNFORCED

MAX_QUIET_MOVES = 200
