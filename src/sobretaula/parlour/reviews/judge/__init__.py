"""Telling luck from skill, in any game, by GNU Backgammon's model.

A throw's luck is the value after it, less the mean over all throws. A move's loss is the best
move's value less the played one's, and a player's error is the sum of their losses. Values are
chances of winning, or points in a game played alone.

>>> record, _ = open_game(b'[FEN "B:W14,15,22,24,31:B1,4,10"] 1. 10x17x26 *', preset="english")
>>> choice = review(record).moments[0].choice
>>> choice.played, choice.best
('10x17x26', '10x19x28')
"""

from sobretaula.parlour.reviews.judge.judging import review
from sobretaula.parlour.reviews.judge.results import Choice, Moment, Performance
from sobretaula.parlour.reviews.judge.verdicts import Review
from sobretaula.records import open_game

__all__ = ["Choice", "Moment", "Performance", "Review", "open_game", "review"]
