"""The sentence that settles the argument: was it luck?"""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean
from typing import TYPE_CHECKING

from sobretaula.core.record import Resignation, Throw
from sobretaula.locales import Message, Seat
from sobretaula.review.grades import least_fault

if TYPE_CHECKING:
    from sobretaula.review.results import Performance, Review

#: Whoever resigns with this much of an equal share of the chances was not yet beaten.
_STILL_IN_IT = 0.5
#: A stand-in that makes this share of a seat's choices leaves too few to speak of its person.
_MOSTLY_AWAY = 0.25


def verdict(game: Review, players: Sequence[Performance], seat: int) -> Message:
    own, player, outcome = players[seat], Seat(seat), game.end.outcome
    last = game.moments[-1] if game.moments else None
    if last and outcome and isinstance(last.step.event, Throw) and last.seat in outcome.winners:
        if last.seat == seat:
            return Message("coach.verdict.one_throw", player=player)
        return Message("coach.verdict.their_throw", player=player, winner=Seat(last.seat))
    if (away := own.grades.get("stand_in", 0)) and away >= _MOSTLY_AWAY * (away + own.choices):
        return Message("coach.verdict.stand_in", player=player, count=away)
    if early := _early_resignation(game, seat):
        return early
    if not own.choices:
        return Message("coach.verdict.no_choice", player=player)
    if game.unit == "points":
        key = "coach.verdict.alone.lucky" if own.luck >= 0 else "coach.verdict.alone.unlucky"
        return Message(key, mean=game.values[0], luck=abs(own.luck), error=own.error)
    return _against_the_rest(game, players, seat)


def _early_resignation(game: Review, seat: int) -> Message | None:
    """For a seat that gave up with a fair chance, or won because the last rival did."""
    values, outcome = game.values, game.end.outcome
    for moment in game.moments if game.unit == "chance" else ():
        chance, values = values[moment.seat], moment.values
        if isinstance(moment.step.event, Resignation) and chance >= _STILL_IN_IT / len(values):
            if moment.seat == seat:
                return Message("coach.verdict.resigned", player=Seat(seat), chance=chance)
            if outcome and moment.step.after.outcome and seat in outcome.winners:
                names = {"player": Seat(seat), "rival": Seat(moment.seat)}
                return Message("coach.verdict.conceded", **names, chance=chance)
    return None


def _against_the_rest(game: Review, players: Sequence[Performance], seat: int) -> Message:
    """Sets the seat's luck and error against the mean of the others'."""
    own, others, outcome = players[seat], [*players[:seat], *players[seat + 1 :]], game.end.outcome

    def compared(edge: float) -> str:
        return "even" if abs(edge) < least_fault(game.start) else "better" if edge > 0 else "worse"

    dice = compared(own.luck - fmean(other.luck for other in others))
    play = compared(fmean(other.error + other.stand_in_error for other in others) - own.error)
    if outcome is None or len(outcome.winners) in (0, len(players)):
        result, cause = "drew" if outcome else "so_far", None
    else:
        result = "won" if seat in outcome.winners else "lost"
        cause = "better" if result == "won" else "worse"
    if not game.start.game.has_dice:
        dice = "none"
    if cause in (dice, play):
        return Message(f"coach.verdict.{result}.{dice}_dice.{play}_play", player=Seat(seat))
    told = Message(f"coach.verdict.with.{play}_play")
    if dice != "none":
        told = Message("core.and", first=Message(f"coach.verdict.with.{dice}_dice"), last=told)
    return Message(f"coach.verdict.plain.{result}", player=Seat(seat), how=told)
