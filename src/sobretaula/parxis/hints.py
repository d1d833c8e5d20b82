"""What speaks for a move, in facts of the position."""

from collections.abc import Iterator
from functools import cached_property

from sobretaula.locales import Message, Seat
from sobretaula.parxis.notation import Move
from sobretaula.parxis.state import State
from sobretaula.parxis.threats import Threats


class _Trial:
    """A legal move, and the board after it."""

    def __init__(self, state: State, move: Move | str) -> None:
        self.walk, self.after = state.walk(move), state.play(move)
        self.origin, self.destination = self.walk.move.origin, self.walk.move.destination
        self.seat, self.threats = state.moving, Threats(self.after)
        #: Whether the pieces will stand like this when the next die is thrown.
        self.is_settled = not self.after.walks()

    @cached_property
    def hunters(self) -> int:
        """Of the piece moved."""
        return self.threats.hunters(self.seat, self.destination)


def facts(state: State, move: Move | str) -> Iterator[Message]:
    """What speaks for a legal move, weightiest first."""
    trial, before = _Trial(state, move), Threats(state)
    if trial.after.finished != state.finished:
        yield Message("parxis.hint.finishes")
        return
    others = [_Trial(state, walk.move) for walk in state.walks() if walk != trial.walk]
    if not others:
        yield Message("parxis.hint.only_move")
    yield from _gains(state, trial)
    if (count := before.hunters(trial.seat, trial.origin)) > trial.hunters:
        yield Message("parxis.hint.escapes", square=int(trial.origin), count=count)
    # With a bonus still to be played, nothing is yet known of where the pieces will stand.
    if trial.after.bonus is None:
        yield from _follow_up(state, trial)
        yield from _shelter(trial)
        if trial.is_settled:
            yield from _aims(trial, before)
        yield from _spared(state, trial, [o for o in others if o.origin != trial.origin])


def progress(state: State, move: Move | str) -> Message:
    """The plainest fact of any move that does not reach the goal."""
    left = state.board.goal_step - state.walk(move).target_step
    return Message("parxis.hint.progress", count=left)


def _gains(state: State, trial: _Trial) -> Iterator[Message]:
    if trial.walk.captured:
        key = "parxis.hint.captures_for_bonus" if trial.after.bonus else "parxis.hint.captures"
        owner = Seat(state.colours.index(trial.walk.captured))
        yield Message(key, owner=owner, square=int(trial.destination))
    elif trial.destination == "goal":
        yield Message("parxis.hint.goal_for_bonus" if trial.after.bonus else "parxis.hint.goal")


def _follow_up(state: State, trial: _Trial) -> Iterator[Message]:
    """What the die still unplayed can now do with the same piece."""
    rivals = [state.colours[rival] for rival in trial.threats.rivals(trial.seat)]
    for walk in trial.after.walks():
        if walk.move.origin != trial.destination or walk in state.walks():
            continue
        (face,), target = walk.dice, walk.move.destination
        if walk.captured in rivals:
            owner = Seat(state.colours.index(str(walk.captured)))
            yield Message("parxis.hint.then_captures", face=face, owner=owner, square=int(target))
        elif target == "goal":
            yield Message("parxis.hint.then_goal", face=face)
        elif _is_safe(state, target):
            yield Message("parxis.hint.then_safe", face=face, square=int(target))


def _shelter(trial: _Trial) -> Iterator[Message]:
    if trial.origin == "nest":
        yield Message("parxis.hint.enters")
    if not trial.destination.isdigit():
        if trial.origin.isdigit() and trial.destination != "goal":
            yield Message("parxis.hint.corridor")
    elif (square := int(trial.destination)) in trial.after.barriers:
        if count := trial.threats.held_by(trial.seat, trial.destination):
            yield Message("parxis.hint.blocks", square=square, count=count)
        else:
            yield Message("parxis.hint.barrier", square=square)
    elif trial.origin != "nest" and _is_safe(trial.after, trial.destination) and not trial.hunters:
        yield Message("parxis.hint.safe", square=square)


def _aims(trial: _Trial, before: Threats) -> Iterator[Message]:
    """The most advanced rival piece that this one could not hit before, and now can."""
    state, rivals = trial.after, trial.threats.rivals(trial.seat)
    old = {shot.target for shot in before.shots(trial.seat) if shot.origin == trial.origin}
    new = [
        shot
        for shot in trial.threats.shots(trial.seat)
        if shot.origin == trial.destination and shot.prey in rivals and shot.target not in old
    ]
    if new:
        shot = max(
            new,
            key=lambda s: (state.board.route(state.colours[s.prey]).index(s.target), -len(s.dice)),
        )
        key = "parxis.hint.aims" if len(shot.dice) == 1 else "parxis.hint.aims_with_both"
        yield Message(key, owner=Seat(shot.prey), square=int(shot.target), face=sum(shot.dice))


def _spared(state: State, trial: _Trial, others: list[_Trial]) -> Iterator[Message]:
    """What the moves of other pieces would have given up, and this one does not."""
    barriers = set(map(str, set(state.barriers).intersection(trial.after.barriers)))
    staying = {other.origin: trial.threats.hunters(trial.seat, other.origin) for other in others}
    for other in others:
        if other.origin in barriers and (count := trial.threats.held_by(trial.seat, other.origin)):
            yield Message("parxis.hint.keeps_barrier", square=int(other.origin), count=count)
            return
        count = other.hunters if other.is_settled else 0
        if count > max(trial.hunters, staying[other.origin]):
            yield Message("parxis.hint.avoids", square=int(other.destination), count=count)
            return
    for place, hunters in staying.items():
        if _is_safe(state, place) and not hunters:
            yield Message("parxis.hint.stays_safe", square=int(place))
            break
    is_alone = sum(own.count(trial.destination) for own in trial.after.pieces) == 1
    is_exposed = trial.destination.isdigit() and is_alone and not _is_safe(state, trial.destination)
    if is_exposed and not trial.hunters:
        yield Message("parxis.hint.out_of_reach", square=int(trial.destination))


def _is_safe(state: State, place: str) -> bool:
    return place.isdigit() and int(place) in state.board.safe_squares
