"""The sentence that settles the argument: was it luck?

It speaks of a side, which is a player or a team, and only of the figures shown under it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from sobretaula.core.record import Resignation, Throw, Timeout
from sobretaula.locales import Message, Seat
from sobretaula.parlour.reviews.judge.grades import least_fault, teams_of
from sobretaula.parlour.reviews.judge.results import JudgedGame, Performance, Team

#: Whoever leaves with this much of an equal share of the chances was not yet beaten.
_STILL_IN_IT = 0.5
#: A stand-in that makes this share of a side's choices leaves too few to speak of its people.
_MOSTLY_AWAY = 0.25
#: A gap that is this share of the other one is named beside it.
_ALSO_MATTERED = 0.5

Comparison = Literal["better", "worse", "even", "middling"]


@dataclass(frozen=True)
class Review(JudgedGame):
    """A judged game, and what it all comes to."""

    @property
    def verdicts(self) -> tuple[Message, ...]:
        """For each seat, the sentence that settles the argument. Partners share one."""
        teams = self.teams
        said = {seat: _verdict(self, teams, team) for team in teams for seat in team}
        return tuple(said[seat] for seat in range(self.start.players))


def _verdict(game: JudgedGame, sides: dict[Team, Performance], team: Team) -> Message:
    own, player = sides[team], _name(team)
    if thrown := _won_by_a_throw(game, team):
        return thrown
    if (away := own.grades.get("stand_in", 0)) and away >= _MOSTLY_AWAY * (away + own.choices):
        return Message("coach.verdict.stand_in", player=player, count=away)
    if game.unit == "points":
        return _alone(game, own)
    if early := _left_early(game, team):
        return early
    if not own.choices:
        return Message("coach.verdict.no_choice", player=player)
    return _against_the_rest(game, sides, team)


def compare(own: float, rivals: Sequence[float], margin: float) -> Comparison:
    """Better or worse than every rival by the margin, level with them all, or none of these."""
    edges = [own - rival for rival in rivals]
    if min(edges) >= margin:
        return "better"
    if max(edges) <= -margin:
        return "worse"
    return "even" if max(map(abs, edges)) < margin else "middling"


def _name(team: Team) -> Seat | Message:
    seats = tuple(map(Seat, team))
    return seats[0] if len(seats) == 1 else Message("coach.team", players=seats)


def _won_by_a_throw(game: JudgedGame, team: Team) -> Message | None:
    last, outcome = game.moments[-1] if game.moments else None, game.end.outcome
    if not (last and outcome and isinstance(last.step.event, Throw)):
        return None
    if last.seat not in outcome.winners:
        return None
    if last.seat in team:
        return Message("coach.verdict.one_throw", player=_name(team))
    return Message("coach.verdict.their_throw", player=_name(team), winner=Seat(last.seat))


def _alone(game: JudgedGame, own: Performance) -> Message:
    """Every term between the optimal mean and the total, so that they add up."""
    key = "coach.verdict.alone.lucky" if own.luck >= 0 else "coach.verdict.alone.unlucky"
    told = Message(key, mean=game.values[0], luck=abs(own.luck), error=own.error)
    if own.stand_in_error:
        aside = Message("coach.verdict.alone.stand_in", points=own.stand_in_error)
        told = Message("coach.both", first=told, second=aside)
    if own.unplayed:
        aside = Message("coach.verdict.alone.unplayed", points=own.unplayed)
        told = Message("coach.both", first=told, second=aside)
    return told


def _left_early(game: JudgedGame, team: Team) -> Message | None:
    """For a side that left with a fair chance, or won because its last rival did."""
    values, outcome = game.values, game.end.outcome
    fair = _STILL_IN_IT / len(teams_of(game.start))
    for moment in game.moments:
        chance, values, event = values[moment.seat], moment.values, moment.step.event
        if not isinstance(event, Resignation | Timeout) or chance < fair:
            continue
        won = bool(outcome and moment.step.after.outcome and team[0] in outcome.winners)
        player, rival = _name(team), Seat(moment.seat)
        if moment.is_stated_result:
            if won:
                return Message("coach.verdict.stated_win", player=player, chance=1 - chance)
            return Message("coach.verdict.stated_loss", player=player, chance=chance)
        on_time = isinstance(event, Timeout)
        if moment.seat in team:
            key = "coach.verdict.out_of_time" if on_time else "coach.verdict.resigned"
            return Message(key, player=player, chance=chance)
        if won:
            key = "coach.verdict.won_on_time" if on_time else "coach.verdict.conceded"
            return Message(key, player=player, rival=rival, chance=chance)
    return None


def _against_the_rest(game: JudgedGame, sides: dict[Team, Performance], team: Team) -> Message:
    own, player, margin = sides[team], _name(team), least_fault(game.start)
    rivals = [side for seats, side in sides.items() if seats != team]
    dice: str = compare(own.luck, [rival.luck for rival in rivals], margin)
    play = compare(-own.error, [-rival.error for rival in rivals], margin)
    if not game.start.game.has_dice:
        dice = "none"
    how = Message(f"coach.verdict.with.{play}_play")
    if dice != "none":
        how = Message("core.and", first=Message(f"coach.verdict.with.{dice}_dice"), last=how)

    outcome = game.end.outcome
    if outcome is None:
        return Message("coach.verdict.plain.so_far", player=player, how=how)
    winners = [seats for seats in sides if seats[0] in outcome.winners]
    if len(winners) in (0, len(sides)):
        return Message("coach.verdict.plain.drew", player=player, how=how)
    result, cause, odds = (
        ("won", "better", "worse") if team in winners else ("lost", "worse", "better")
    )
    # A loser is measured against the winner, and a winner against the loser who came nearest.
    across = [seats for seats in sides if (seats in winners) != (team in winners)]
    nearest = max(across, key=lambda seats: sides[seats].luck - sides[seats].error)
    gaps = _gaps(own, sides[nearest]) if team in winners else _gaps(sides[nearest], own)
    larger = max(gaps, key=gaps.__getitem__)
    if {"dice": dice, "play": play}[larger] == cause:
        return Message(f"coach.verdict.{result}.{dice}_dice.{play}_play", player=player)
    if result == "lost" and gaps[larger] >= margin:
        both = min(gaps.values()) >= max(margin, _ALSO_MATTERED * gaps[larger])
        edge = "both" if both else larger
        return Message(f"coach.verdict.behind.{edge}", player=player, winner=_name(nearest))
    tone = "in_spite" if odds in (dice, play) else "plain"
    return Message(f"coach.verdict.{tone}.{result}", player=player, how=how)


def _gaps(winner: Performance, loser: Performance) -> dict[str, float]:
    """How much the winner gained on the loser by each cause."""
    return {"dice": winner.luck - loser.luck, "play": loser.error - winner.error}
