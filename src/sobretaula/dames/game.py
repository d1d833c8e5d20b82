"""Dames, as the server, the terminal and the coach use it."""

from sobretaula.dames.optional_parts import DamesBook, DamesEndgames, DamesPdn
from sobretaula.dames.play import PlainDames


class Dames(PlainDames):
    pdn = DamesPdn()
    endgames = DamesEndgames()
    book = DamesBook()


GAME = Dames()
