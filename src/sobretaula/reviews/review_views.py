"""A review as the JSON that pages receive. `web/src/review/api.ts` has the types."""

from typing import Any

from sobretaula.core.record import Record
from sobretaula.review import Choice, Moment, Review
from sobretaula.review.grades import grade_of
from sobretaula.wire import views

_DIGITS = 5


def moment(judged: Moment) -> dict[str, Any]:
    step = judged.step
    return {
        "index": step.before.events,
        "event": step.event.model_dump(include={"type", "seat", "by", "dice", "move"}),
        "says": [sentence.to_json() for sentence in step.tell()],
        "frame": views.frame(step.after),
        "values": [round(value, _DIGITS) for value in judged.values],
        "luck": judged.luck,
        "choice": judged.choice and _choice(judged.choice, judged),
    }


def figures(review: Review) -> dict[str, Any]:
    """What a history needs, which is kept apart from the rest."""
    players = [vars(player) | {"choices": player.choices} for player in review.players]
    return {"unit": review.unit, "over": review.end.outcome is not None, "players": players}


def heading(review: Review, record: Record) -> dict[str, Any]:
    """All but the moments."""
    return figures(review) | {
        "game": record.game,
        "seats": record.players,
        "verdicts": [verdict.to_json() for verdict in review.verdicts],
        "start": {"frame": views.frame(review.start), "values": review.values},
    }


def _choice(choice: Choice, judged: Moment) -> dict[str, Any]:
    """Where there was a better move, every move's grade is given, for trying again."""
    options = {
        move: {"loss": round(loss, _DIGITS), "grade": grade_of(loss, judged.step.before)}
        for move, loss in choice.losses.items()
    }
    better = choice.reason and {
        "move": choice.best,
        "reason": choice.reason.to_json(),
        "options": options,
    }
    return {"played": choice.played, "grade": choice.grade, "loss": choice.loss, "better": better}
