"""The games on offer, and tables as lines of a list."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import StringConstraints
from typing_extensions import TypedDict

from sobretaula import catalog
from sobretaula.core.game import Game
from sobretaula.core.record import Model
from sobretaula.parlour.tables.cast import Cast
from sobretaula.parlour.tables.rows import Listed
from sobretaula.parlour.tables.table import Status, is_practice
from sobretaula.parlour.tables.views import Holding, Occupant, holding

OptionValue = bool | int | str


class Span(TypedDict):
    min: int
    max: int


class GameInfo(TypedDict):
    name: str
    seats: Span
    has_dice: bool
    can_agree_draw: bool
    can_choose_first: bool
    can_turn_board: bool
    colours: Sequence[str]
    handicaps: Sequence[int]
    defaults: dict[str, OptionValue]
    options: dict[str, Sequence[OptionValue] | Span]
    presets: dict[str, dict[str, OptionValue]]
    offers: Sequence[str]


class TextLimits(TypedDict):
    name: int
    chat: int


class ParlourInfo(TypedDict):
    version: str
    games: list[GameInfo]
    #: The address for invitations. Null when only this machine can reach the server.
    public_url: str | None
    #: Where a phone can install the edition that needs no server, if this parlour offers it.
    pocket_url: str | None
    limits: TextLimits


class SummarySeat(Occupant):
    #: The same for one person at every table, whatever their name there.
    person: str | None


class Summary(TypedDict):
    id: str
    game: str
    status: Status
    seats: list[SummarySeat]
    teams: Sequence[Sequence[int]]
    turn: int
    winners: Sequence[int] | None
    scores: Sequence[int] | None
    reason: str | None
    #: Whether it was played to its usual end, so that whoever did not resign has a whole score.
    whole_scores: bool
    ranking: Sequence[int]
    resigned: Sequence[int]
    timed_out: Sequence[int]
    #: With hints against the computer, or from a set-up position. It counts in no figures.
    practice: bool
    computer_played: Sequence[int]
    rematch: str | None
    #: Seconds since 1970.
    created: float
    updated: float
    you: Holding
    waiting_for_you: bool


class Summaries(TypedDict):
    tables: list[Summary]


class QrText(Model):
    text: Annotated[str, StringConstraints(min_length=1, max_length=400)]


class QrCode(TypedDict):
    #: Of 0 and 1, without a margin.
    rows: list[str]


def game_info(game: Game[Any]) -> GameInfo:
    return {
        "name": game.name,
        "seats": _span(game.seats),
        "has_dice": game.has_dice,
        "can_agree_draw": game.can_agree_draw,
        "can_choose_first": game.can_choose_first,
        "can_turn_board": game.can_turn_board,
        "colours": game.colours,
        "handicaps": game.handicaps,
        "defaults": game.rules().options(),
        "options": {
            name: _span(choices) if isinstance(choices, range) else choices
            for name, choices in game.rules.choices().items()
        },
        "presets": {name: rules.options() for name, rules in game.presets.items()},
        "offers": game.offers,
    }


def summary(listed: Listed, cast: Cast, key: str | None) -> Summary:
    terms, progress, game = listed.terms, listed.progress, catalog.game(listed.terms.game)
    held = cast.held_by(key)
    awaited = {progress["turn"], *(terms.offer.waiting_for if terms.offer else ())}
    return {
        "id": listed.id,
        "game": terms.game,
        "status": progress["status"],
        "seats": [
            {"name": name, "bot": seat.bot, "open": seat.open, "person": seat.person}
            for seat, name in zip(terms.seats, cast.names, strict=True)
        ],
        "teams": game.teams(game.rules.from_options(terms.rules), len(terms.seats)),
        "turn": progress["turn"],
        "winners": progress["winners"],
        "scores": progress["scores"],
        "reason": progress.get("reason"),
        "whole_scores": progress.get("reason", "") == game.full_score_ending,
        "ranking": progress.get("ranking", ()),
        "resigned": progress.get("resigned", ()),
        "timed_out": progress.get("timed_out", ()),
        "practice": is_practice(terms, listed.hinted),
        "computer_played": progress.get("computer_played", ()),
        "rematch": terms.rematch,
        "created": listed.created,
        "updated": listed.updated,
        "you": holding(cast, key),
        "waiting_for_you": progress["status"] == "playing" and not awaited.isdisjoint(held),
    }


def _span(numbers: range) -> Span:
    return {"min": numbers[0], "max": numbers[-1]}
