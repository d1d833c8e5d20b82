"""Portable Draughts Notation: reading files as people save them, and writing games.

>>> file = read(b'[Black "Anna"] 1. 11-15 22-18 {A bold reply} 2. 9-13 *', "english")
>>> game = file.games[0]
>>> file.preset, game.status, game.moves
('english', 'illegal', ('11-15', '22-18'))
>>> print(game.message)
Game 1, line 1, move 2 (9-13): You must capture: the piece on 15 can.
"""

from sobretaula.dames.pdn.export import from_record
from sobretaula.dames.pdn.game import JudgedGame, write
from sobretaula.dames.pdn.reader import File, read
from sobretaula.dames.pdn.tree import Line, Ply

__all__ = ["File", "JudgedGame", "Line", "Ply", "from_record", "read", "write"]
