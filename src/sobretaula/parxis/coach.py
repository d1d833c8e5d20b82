"""The coach: chances, luck, and reasons that are facts of the position."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from sobretaula.core.checks import FACES, checked_dice
from sobretaula.locales import Message, Seat
from sobretaula.parxis import judging
from sobretaula.parxis.board import GOAL, LAST_RING, NEST, SAFE, SQUARE, STEP
from sobretaula.parxis.judging import FULL_DEPTH, Analysis
from sobretaula.parxis.notation import Move, read_move
from sobretaula.parxis.position import PIECES
from sobretaula.parxis.state import State
from sobretaula.parxis.threats import hitting_face, is_exposed
from sobretaula.parxis.walks import Walk

#: An enemy this near behind a barrier will soon feel it.
_HELD_WITHIN = 12


class Coach:
    """It judges as level 5 does."""

    def analyse(self, state: State) -> list[Analysis]:
        return judging.analyse(state, FULL_DEPTH)

    def evaluate(self, state: State) -> tuple[float, ...]:
        return judging.evaluate(state, FULL_DEPTH)

    def luck(self, state: State, dice: Sequence[int]) -> float:
        (die,) = checked_dice(state, dice)
        values = {face: self.evaluate(state.throw([face]))[state.turn] for face in FACES}
        return values[die] - fmean(values.values())

    def explain(self, state: State, move: Move | str) -> Message:
        """The two weightiest facts in the move's favour, or failing any, its chance."""
        match list(facts(state, move)):
            case [first, second, *_]:
                return Message("parxis.hint.both", first=first, second=second)
            case [only]:
                return only
        chance = next(a.next_home for a in self.analyse(state) if a.move == read_move(move))
        key = "parxis.hint.next_home" if state.finished else "parxis.hint.chance"
        return Message(key, chance=chance)


def facts(state: State, move: Move | str) -> Iterator[Message]:
    """What speaks for a legal move, weightiest first."""
    walk, after = state._walk(move), state.play(move)
    if after.finished != state.finished:
        yield Message("parxis.hint.finishes")
        return
    others = {other.piece: state.play(m) for m, other in state._walks.items() if other != walk}
    if not others:
        yield Message("parxis.hint.only_move")
    yield from _gains(state, walk, after)
    # A bonus is still to be played, so nothing is yet known of where the pieces will stand.
    if after.bonus is None:
        yield from _shelter(walk, after)
        yield from _aims(state, walk.piece, after)
        yield from _spared(state, walk.piece, after, others)


def _gains(state: State, walk: Walk, after: State) -> Iterator[Message]:
    piece, captured = walk.piece, walk.captive
    if walk.captures:
        key = "parxis.hint.captures_for_bonus" if after.bonus else "parxis.hint.captures"
        yield Message(key, owner=Seat(state._seat_of(captured)), square=_square(state, captured))
    elif walk.target == GOAL:
        yield Message("parxis.hint.goal_for_bonus" if after.bonus else "parxis.hint.goal")
    if (count := _hunters(state, piece)) > _hunters(after, piece):
        yield Message("parxis.hint.escapes", square=_square(state, piece), count=count)


def _shelter(walk: Walk, after: State) -> Iterator[Message]:
    piece, origin, target = walk.piece, walk.origin, walk.target
    square = _square(after, piece)
    if origin == NEST:
        yield Message("parxis.hint.enters")
    if origin <= LAST_RING < target < GOAL:
        yield Message("parxis.hint.corridor")
    elif square in after.barriers and (count := _held(after, piece)):
        yield Message("parxis.hint.blocks", square=square, count=count)
    elif square in after.barriers:
        yield Message("parxis.hint.barrier", square=square)
    elif origin != NEST and SAFE[square] and not _hunters(after, piece):
        yield Message("parxis.hint.safe", square=square)


def _aims(state: State, piece: int, after: State) -> Iterator[Message]:
    """The most advanced enemy piece that this one could not hit before, and now can."""
    for prey in sorted(_enemies(after, piece), key=lambda enemy: -_step(after, enemy)):
        if (face := _face(after, piece, prey)) and not _face(state, piece, prey):
            yield Message("parxis.hint.aims", square=_square(after, prey), face=face)
            return


def _spared(state: State, piece: int, after: State, others: dict[int, State]) -> Iterator[Message]:
    """What the other moves would have given up, and this one does not."""
    for other, instead in others.items():
        square = _square(state, other)
        stands = square in state.barriers and square in after.barriers
        if stands and (count := _held(after, other)):
            yield Message("parxis.hint.keeps_barrier", square=square, count=count)
            return
        count = 0 if instead.bonus else _hunters(instead, other)
        if count > max(_hunters(after, piece), _hunters(after, other)):
            yield Message("parxis.hint.avoids", square=_square(instead, other), count=count)
            return
    for other in others:
        if SAFE[_square(after, other)] and not _hunters(after, other):
            yield Message("parxis.hint.stays_safe", square=_square(after, other))
            break
    if is_exposed(after._position, piece) and not _hunters(after, piece):
        yield Message("parxis.hint.out_of_reach", square=_square(after, piece))


def _hunters(state: State, prey: int) -> int:
    """How many enemy pieces could capture this one with a single throw. A nest counts once."""
    able = [_step(state, hunter) for hunter in _enemies(state, prey) if _face(state, hunter, prey)]
    return len(able) - max(able.count(NEST) - 1, 0)


def _face(state: State, hunter: int, prey: int) -> int:
    on_ring = NEST < _step(state, prey) <= LAST_RING
    return hitting_face(state._position, hunter, prey) if on_ring else 0


def _held(state: State, piece: int) -> int:
    """How many enemy pieces are close behind this one, and must pass its square."""
    square = _square(state, piece)
    return sum(
        0 < int(STEP[enemy // PIECES, square]) - _step(state, enemy) <= _HELD_WITHIN
        for enemy in _enemies(state, piece)
        if _step(state, enemy) != NEST
    )


def _enemies(state: State, piece: int) -> list[int]:
    seats = (seat for seat in range(state.players) if seat != state._seat_of(piece))
    return [enemy for seat in seats for enemy in state._pieces_of(seat)]


def _step(state: State, piece: int) -> int:
    return int(state._position["steps"][piece])


def _square(state: State, piece: int) -> int:
    return int(SQUARE[piece // PIECES, _step(state, piece)])
