"""Going through a game with its critic, from the last event to the first."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from sobretaula import catalog
from sobretaula.core.critic import Critic
from sobretaula.core.protocols import Outcome
from sobretaula.core.record import AgreedDraw, Move, Record, Resignation, Throw
from sobretaula.core.replay import Replay, Step, opening, steps, without_take_backs
from sobretaula.parlour.reviews.judge.grades import FAULTS, NOISE, grade_of, teams_of
from sobretaula.parlour.reviews.judge.results import STATED_RESULT, Choice, Moment
from sobretaula.parlour.reviews.judge.verdicts import Review


def review(record: Record, progress: Callable[[float], None] | None = None) -> Review:
    """Judge a game, finished or not. `progress` is told the share done."""
    start, played = _after_the_toss(record)
    critic, moments = start.game.critic(), []
    for step in reversed(played):
        moments.append(_judge(critic, step, record))
        if progress:
            progress(len(moments) / len(played))
    return Review(start, critic.evaluate(start.state), tuple(reversed(moments)))


def _after_the_toss(record: Record) -> tuple[Replay, list[Step]]:
    game = catalog.game(record.game)
    start, played = opening(game, record), without_take_backs(steps(game, record))
    while played and start.toss and isinstance(played[0].event, Throw):
        start = played.pop(0).after
    if record.result_only and played and isinstance(played[-1].event, Resignation | AgreedDraw):
        end = played[-1].after
        ruling = Outcome(end.outcome.winners, STATED_RESULT) if end.outcome else None
        played[-1] = replace(played[-1], after=replace(end, ruling=ruling))
    return start, played


def _judge(critic: Critic[Any], step: Step, record: Record) -> Moment:
    before, event, after = step.before, step.event, step.after
    if after.drawn and after.players > 1:
        values = (1 / len(teams_of(after)),) * after.players
    else:
        values = critic.evaluate(after.state)
    if isinstance(event, Throw):
        return Moment(step, values, luck=critic.luck(before.state, event.dice))
    if isinstance(event, Move):
        stood_in = event.by != "person" and record.players[event.seat].bot is None
        return Moment(step, values, choice=_choice(critic, before, event.move, stood_in))
    return Moment(step, values)


def _choice(critic: Critic[Any], before: Replay, move: str, stood_in: bool) -> Choice:
    move = before.spell(move)
    ratings = {rating.move: rating for rating in critic.rate(before.state, move)}
    played, best = ratings[move], next(iter(ratings.values()))
    losses = {text: best.value - rating.value for text, rating in ratings.items()}
    grades = {text: grade_of(rating, best, before) for text, rating in ratings.items()}
    if grades[move] == "best":
        best = played
    choice = Choice(move, best.move, grades[move], losses, None, grades)
    if len(ratings) == 1:
        return replace(choice, grade="forced")
    if stood_in:
        return replace(choice, grade="stand_in")
    if best is played:
        is_moot = max(losses.values()) < NOISE
        return replace(choice, grade="moot") if is_moot else choice
    allows = critic.consequence(before.state, played, best) if choice.grade in FAULTS else None
    return replace(choice, reason=critic.explain(before.state, best.move), allows=allows)
