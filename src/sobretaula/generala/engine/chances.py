"""Everyone's chance of winning, if after this turn all play for points."""

from functools import cache

import numpy as np

from sobretaula.generala.engine.arrays import CLOSED, WIN, Floats, arrays_for, code_of
from sobretaula.generala.engine.solitaire import prospects
from sobretaula.generala.engine.turn import NEVER
from sobretaula.generala.state import State

# A tie among up to twice this many players is shared exactly.
_MOST_NODES = 20


class WinChances:
    """The players still in the game, in the order of their next turns: the mover is last."""

    def __init__(self, state: State) -> None:
        self.seats = sorted(state.playing, key=lambda seat: (seat - state.turn - 1) % state.players)
        sheets = [state.sheets[seat] for seat in self.seats]
        arrays, ahead = arrays_for(state.rules), prospects(state.rules)
        width = max(sheet.total + int(arrays.most[code_of(sheet)]) for sheet in sheets) + 1

        def final(total: int, code: int) -> Floats:
            """The chance of each final total."""
            more = ahead.points[code, : arrays.most[code] + 1].astype(np.float64)
            totals = np.zeros(width)
            totals[total : total + len(more)] = more / more.sum()
            return totals

        total, code = sheets[-1].total, code_of(sheets[-1])
        self._entries = np.flatnonzero(arrays.following[code] != CLOSED)
        gains, following = arrays.gain[code].tolist(), arrays.following[code]
        self._mine = np.array([final(total + gains[e], following[e]) for e in self._entries])
        self._others = np.array([final(sheet.total, code_of(sheet)) for sheet in sheets[:-1]])
        turns = [len(sheet.open_boxes) for sheet in sheets]
        turns[-1] -= 1
        self._outright = _outright_chances(turns, ahead.outright)
        self._size = len(arrays.box) + 1

    def entry_chances(self) -> Floats:
        """The mover's chance of winning after each entry."""
        shares = _shares(np.vstack([self._others, self._mine[0]]))[-1]
        worth = np.full(self._size, NEVER)
        worth[self._entries] = self._with_outright(self._mine @ shares, self._outright[-1])
        worth[WIN] = 1
        return worth

    def chances(self, endings: Floats) -> Floats:
        """The chance of each of `seats`, given that of each way in which this turn can end."""
        mine = endings[self._entries] @ self._mine / (1 - endings[WIN])
        finals = np.vstack([self._others, mine])
        on_points = (finals * _shares(finals)).sum(axis=1)
        chances = self._with_outright(on_points / on_points.sum(), self._outright)
        chances *= 1 - endings[WIN]
        chances[-1] += endings[WIN]
        return chances

    def _with_outright(self, on_points: Floats, outright: Floats) -> Floats:
        chances: Floats = outright + (1 - self._outright.sum()) * on_points
        return chances


def _outright_chances(turns: list[int], each_turn: float) -> Floats:
    """Each player's chance of being the first to throw a served generala that ends the game."""
    chance = each_turn * (np.arange(max(turns))[:, None] < np.array(turns)).ravel()
    first = chance * np.cumprod(1 - chance) / (1 - chance)
    chances: Floats = first.reshape(-1, len(turns)).sum(axis=0)
    return chances


def _shares(finals: Floats) -> Floats:
    """``shares[player, total]``: the share of the win that they get by ending on that total.

    Sharing a tie is as if everyone drew a number x from 0 to 1 to break it. So the share is the
    integral over x of the product, for each rival, of P(less) + x · P(equal): a polynomial, which
    Gauss's rule integrates exactly.
    """
    less = np.cumsum(finals, axis=1) - finals
    shares = np.zeros_like(finals)
    for x, weight in _gauss(min((len(finals) + 1) // 2, _MOST_NODES)):
        beaten = less + x * finals
        rivals = np.full_like(finals, weight)
        rivals[1:] *= np.cumprod(beaten[:-1], axis=0)
        rivals[:-1] *= np.cumprod(beaten[:0:-1], axis=0)[::-1]
        shares += rivals
    return shares


@cache
def _gauss(nodes: int) -> list[tuple[float, float]]:
    points, weights = np.polynomial.legendre.leggauss(nodes)
    return list(zip((points + 1) / 2, weights / 2, strict=True))
