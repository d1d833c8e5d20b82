"""Finding the rule that a move breaks. The generator has already said that it is not legal."""

from itertools import pairwise

from sobretaula.dames import flags
from sobretaula.dames.bits import DIRECTIONS, FIRST_ROW, LAST_ROW, count, step
from sobretaula.dames.generator import legal_moves
from sobretaula.dames.notation import Move, Path, describe, fitting
from sobretaula.dames.position import BIT, Position, squares_of
from sobretaula.dames.rules import Rules
from sobretaula.locales import Message


def why_not(path: Path, position: Position, rules: Rules, legal: tuple[Move, ...]) -> Message:
    origin = 1 << BIT[rules.board][path[0]]
    if origin & position.other:
        return Message("dames.refusal.not_yours", square=path[0])
    if origin & position.empty:
        return Message("dames.refusal.no_piece", square=path[0])
    unranked = legal_moves(*position, rules.flags & ~flags.PRECEDENCE)
    chains = [describe(code, position, rules) for code in unranked]
    if outranked := fitting(path, chains):
        return _precedence(outranked[0], legal[0], position, rules)
    if fault := _fault_in_path(path, position, rules):
        return fault
    begun = [chain for chain in chains if any(way[: len(path)] == path for way in chain.paths)]
    if any(chain in legal for chain in begun):
        return Message("dames.refusal.unfinished", square=path[-1])
    if begun:
        longest = max(begun, key=lambda chain: len(chain.captured))
        return _precedence(longest, legal[0], position, rules)
    capturers = tuple(sorted({move.origin for move in legal}))
    return Message("dames.refusal.must_capture", squares=capturers, count=len(capturers))


def why_not_huff(square: int, rules: Rules, huffable: tuple[int, ...]) -> Message:
    if rules.capture != "huff":
        return Message("dames.refusal.no_huffing")
    if not huffable:
        return Message("dames.refusal.nothing_to_huff")
    return Message(
        "dames.refusal.not_huffable", square=square, squares=huffable, count=len(huffable)
    )


def _precedence(tried: Move, due: Move, position: Position, rules: Rules) -> Message:
    queens = squares_of(position.queens, rules.board)
    passes_over_queen = due.origin in queens and tried.origin not in queens
    if passes_over_queen and rules.precedence == "queen_first":
        return Message("dames.refusal.queen_first", square=due.origin)
    if len(due.captured) > len(tried.captured):
        return Message("dames.refusal.takes_more", count=len(due.captured), move=str(due))
    if rules.precedence == "most_then_queen":
        return Message("dames.refusal.then_queen", square=due.origin)
    return Message("dames.refusal.more_queens", move=str(due))


def _fault_in_path(path: Path, position: Position, rules: Rules) -> Message | None:
    """What is wrong with the first leg of the path that no piece of this kind could travel."""
    bits = [1 << BIT[rules.board][square] for square in path]
    is_queen = bool(bits[0] & position.queens)
    is_long = is_queen and rules.queen != "short"
    occupied = (position.own | position.other) ^ bits[0]
    captured = 0
    for (start, end), square in zip(pairwise(bits), path[1:], strict=True):
        if not is_queen and start & (LAST_ROW, FIRST_ROW)[position.side]:
            return Message("dames.refusal.crowning_ends")
        line = _line(start, end)
        if line is None:
            return Message("dames.refusal.not_diagonal")
        direction, between = line
        jumped = between & occupied
        if end & occupied:
            return Message("dames.refusal.occupied", square=square)
        if not is_queen and (direction > 0) == (position.side == 1):
            return Message("dames.refusal.backward")
        if jumped & position.own:
            return Message("dames.refusal.own_piece")
        if jumped & captured:
            return Message("dames.refusal.jumped_twice")
        if count(jumped) > 1:
            return Message("dames.refusal.two_at_once")
        if not is_long and between != jumped:
            return Message("dames.refusal.short_queen" if is_queen else "dames.refusal.too_far")
        if jumped and rules.queen == "stops_behind" and step(jumped, direction) != end:
            (behind,) = squares_of(step(jumped, direction), rules.board)
            return Message("dames.refusal.stops_behind", square=behind)
        if not jumped and len(path) > 2:
            return Message("dames.refusal.step_in_chain")
        captured |= jumped
    return None


def _line(start: int, end: int) -> tuple[int, int] | None:
    """The direction from one square to another and the squares between, if on one diagonal."""
    for direction in DIRECTIONS:
        between, at = 0, step(start, direction)
        while at and at != end:
            between |= at
            at = step(at, direction)
        if at:
            return direction, between
    return None
