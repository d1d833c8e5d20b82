"""``sobretaula verify``: replays a record, dice proof included, or a PDN file."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sobretaula import catalog
from sobretaula.cli.console import language, say, words
from sobretaula.cli.ending import tell_ending
from sobretaula.cli.files import Preset, read_bytes
from sobretaula.core.errors import RecordError, SobretaulaError, status_of
from sobretaula.core.text import folded
from sobretaula.locales import Message

if TYPE_CHECKING:
    from sobretaula.core.record import NewSeal
    from sobretaula.core.replay import Replay, Step

#: The most faults that a person is shown. ``--json`` has them all.
_MOST_TOLD = 100


@dataclass(frozen=True)
class Verdict:
    """What became of one game."""

    status: str
    plies: int = 0
    fen: str | None = None
    message: Message | None = None


@dataclass(frozen=True)
class Report:
    """`notes` are for a person to read, with `names` for the seats that they mention."""

    games: Sequence[Verdict]
    notes: Sequence[Message] = ()
    names: Sequence[str] = ()
    preset: str | None = None
    #: The anchor of the dice, which the page shows as the table's seal.
    seal: str | None = None
    new_seals: Sequence["NewSeal"] = ()
    notices: Sequence[Message] = ()


def verify(
    file: Annotated[Path, typer.Argument(help="help.verify.file", readable=False)],
    preset: Preset = None,
    as_json: Annotated[bool, typer.Option("--json", help="help.json")] = False,
) -> None:
    from sobretaula.core.record import is_record

    data = read_bytes(file)
    try:
        report = _check_record(data) if is_record(data) else _check_pdn(data, preset)
    except RecordError as error:
        status = "unsupported" if error.reason.key == "core.record.newer" else "invalid"
        report = Report([Verdict(status, message=error.reason)])
    if as_json:
        games = [_as_json(game, report.names) for game in report.games]
        seals = {"seal": report.seal, "new_seals": [dict(seal) for seal in report.new_seals]}
        told = {"preset": report.preset, **seals, "notices": report.notices}
        print(json.dumps({"games": games, **told}, indent=2, default=words))
    else:
        faults = [game.message for game in report.games if game.message]
        if len(faults) > _MOST_TOLD:  # The last may say that reading stopped there.
            faults[_MOST_TOLD - 1 : -1] = [Message("verify.more", count=len(faults) - _MOST_TOLD)]
        for fault in faults:
            say(fault, report.names, style="red")
        for note in report.notes:
            say(note, report.names)
    if any(game.status != "ok" for game in report.games):
        raise typer.Exit(1)


def _as_json(game: Verdict, names: Sequence[str]) -> dict[str, Any]:
    return vars(game) | {"message": words(game.message, names) if game.message else ""}


def _check_pdn(data: bytes, preset: str | None) -> Report:
    file = catalog.pdn().read(data, preset and folded(preset))
    games = [Verdict(game.status, game.plies, game.fen, game.message) for game in file.games]
    good = sum(game.status == "ok" for game in games)
    notes = [Message("verify.all_hold", count=good)]
    if good < len(games):
        notes = [Message("verify.some_fail", count=len(games) - good, games=len(games))]
    if file.untyped and any(game.status != "unsupported" for game in games):
        key = "verify.preset_given" if preset else "verify.preset_guessed"
        notes.insert(0, Message(key, count=file.untyped, preset=file.preset))
    notes[:0] = file.notices[:_MOST_TOLD]
    return Report(games, notes, preset=file.preset if file.untyped else None, notices=file.notices)


def _check_record(data: bytes) -> Report:
    from sobretaula.core.record import Move, Record
    from sobretaula.core.replay import EventError, opening, steps, without_take_backs

    record = Record.from_json(data)
    names = record.names(language())
    try:
        game = catalog.game(record.game)
        reached = opening(game, record)
    except SobretaulaError as error:
        status = "invalid" if record.game in catalog.GAMES else "unsupported"
        return Report([Verdict(status, message=error.reason)], names=names)
    taken, status, message = [], "ok", None
    try:
        for step in steps(game, record, check_dice=True):
            taken.append(step)
            reached = step.after
    except EventError as error:
        status, message = status_of(error.cause), error.reason
    plies = sum(isinstance(step.event, Move) for step in without_take_backs(taken))
    verdict = Verdict(status, plies, game.position(reached.state), message)
    notes = [] if message else list(_summary(reached, taken, plies))
    if record.anchor:
        notes.append(Message("verify.seal", anchor=record.anchor))
    new_seals = record.new_seals or ()
    for seal in new_seals:
        notes.append(Message("verify.new_seal", number=seal.from_throw + 1, anchor=seal.anchor))
    return Report([verdict], notes, names, seal=record.anchor, new_seals=new_seals)


def _summary(reached: "Replay", taken: Sequence["Step"], plies: int) -> Iterator[Message]:
    from sobretaula.core.record import Throw

    game = reached.game
    yield Message("verify.moves_hold", game=Message(f"{game.name}.name"), count=plies)
    if throws := [step.event for step in taken if isinstance(step.event, Throw)]:
        yield Message("verify.dice_hold", count=len(throws))
    if unprotected := sum(None in (throw.nonce, throw.nonce_from) for throw in throws):
        yield Message("verify.unprotected", count=unprotected)
    yield tell_ending(reached)
