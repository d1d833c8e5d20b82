"""What a bad move in Parxís allows, with the throws and moves that would show it."""

from collections.abc import Iterator
from typing import NamedTuple, Self

from sobretaula.core.critic import Consequence, Critic, Line, Rating, tell_fall
from sobretaula.locales import Message, Seat
from sobretaula.parxis.coach import Coach
from sobretaula.parxis.engine import judging
from sobretaula.parxis.state import State
from sobretaula.parxis.threats import Shot, Threats, throws


class _Play(NamedTuple):
    """Imagined play, and the state that it reaches."""

    state: State
    line: Line = ()

    def then(self, action: str | tuple[int, ...]) -> Self:
        state = self.state.play(action) if isinstance(action, str) else self.state.throw(action)
        return type(self)(state, (*self.line, action))

    def to_next_throw(self) -> Self:
        """With the dice and the bonus that are left played well."""
        play = self
        while play.state.moves():
            play = play.then(str(judging.analyse(play.state, 0)[0].move))
        return play

    def each_throw(self) -> Iterator[Self]:
        return (self.then(dice) for dice in throws(self.state.dice_due) if not self.state.outcome)


class ParxisCritic(Critic[State]):
    def __init__(self) -> None:
        super().__init__(Coach())

    def consequence(self, state: State, played: Rating, best: Rating) -> Consequence:
        play = _Play(state.play(played.move)).to_next_throw()
        instead = _Play(state.play(best.move)).to_next_throw().state
        fact, shown = _capture_allowed(state, play, instead) or (
            _given_up(state, play.state, instead),
            _worst_reply(play, state.moving),
        )
        fall = tell_fall(best.value, played.value)
        reason = Message("coach.both", first=fact, second=fall) if fact else fall
        return Consequence(reason, shown.line)


def _capture_allowed(state: State, play: _Play, instead: State) -> tuple[Message, _Play] | None:
    """A capture, of the most advanced piece, that the better move would not have allowed."""
    seat = state.moving
    anyway = {shot.target for _, shot in _shots_at(instead, seat)}
    route = state.board.route(state.colours[seat])
    new = [
        (rival, shot) for rival, shot in _shots_at(play.state, seat) if shot.target not in anyway
    ]
    for rival, shot in sorted(new, key=lambda found: -route.index(found[1].target)):
        if shown := _played_up_to(play, rival, shot):
            told = Message(
                "coach.allows.parxis.capture",
                rival=Seat(rival),
                square=shot.target,
                dice=shot.dice,
                count=len(shot.dice),
            )
            return told, shown
    return None


def _shots_at(state: State, seat: int) -> list[tuple[int, Shot]]:
    threats = Threats(state)
    rivals = [] if state.outcome else threats.rivals(seat)
    return [(rival, shot) for rival in rivals for shot in threats.shots_at(seat, rival)]


def _played_up_to(play: _Play, rival: int, shot: Shot) -> _Play | None:
    """The capture itself, after throws for the players between that leave it on."""
    for _ in range(play.state.players):
        if play.state.moving == rival:
            break
        turns = (thrown.to_next_throw() for thrown in play.each_throw())
        passed = (after for after in turns if after.state.turn != play.state.turn)
        quiet = next((p for p in passed if (rival, shot) in _shots_at(p.state, shot.prey)), None)
        if quiet is None:
            return None
        play = quiet
    thrown = (one for one in play.each_throw() if set(shot.dice) <= set(one.state.thrown))
    return next(filter(None, (_capturing(one, shot) for one in thrown)), None)


def _capturing(play: _Play, shot: Shot) -> _Play | None:
    """With this throw's dice, and no bonus."""
    for walk in () if play.state.bonus else play.state.walks():
        after = play.then(str(walk.move))
        if walk.move.destination == shot.target and walk.captured == play.state.colours[shot.prey]:
            return after
        if found := _capturing(after, shot):
            return found
    return None


def _given_up(state: State, reached: State, instead: State) -> Message | None:
    seat = state.moving
    for rival in Threats(state).rivals(seat):
        if instead.pieces[rival].count("nest") > reached.pieces[rival].count("nest"):
            return Message("coach.allows.parxis.no_capture", rival=Seat(rival))
    if instead.pieces[seat].count("goal") > reached.pieces[seat].count("goal"):
        return Message("coach.allows.parxis.no_goal")
    for square in sorted(set(state.barriers) & set(instead.barriers) - set(reached.barriers)):
        if str(square) in state.pieces[seat] and Threats(state).held_by(seat, str(square)):
            return Message("coach.allows.parxis.opens", square=square)
    return None


def _worst_reply(play: _Play, seat: int) -> _Play:
    """The next throw that would hurt most, if it is a rival's."""
    if play.state.moving not in Threats(play.state).rivals(seat):
        return play
    replies = (thrown.to_next_throw() for thrown in play.each_throw())
    return min(replies, key=lambda reply: judging.evaluate(reply.state, 0)[seat], default=play)
