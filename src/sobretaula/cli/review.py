"""``sobretaula review``: each player's luck and error in a record or a PDN game."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.table import Table

from sobretaula.cli.console import err, language, out, say, words
from sobretaula.cli.ending import tell_ending
from sobretaula.cli.files import Preset, read_bytes
from sobretaula.core.text import folded
from sobretaula.locales import Message

if TYPE_CHECKING:
    from sobretaula.parlour.reviews.judge import Review

_WORST_SHOWN = 10


def review(
    file: Annotated[Path, typer.Argument(help="help.verify.file", readable=False)],
    number: Annotated[
        int | None, typer.Option("--game", "-g", metavar="N", help="help.review.game")
    ] = None,
    preset: Preset = None,
    as_json: Annotated[bool, typer.Option("--json", help="help.json")] = False,
) -> None:
    from rich.progress import Progress

    from sobretaula.parlour.reviews import judge as reviewing

    data, preset = read_bytes(file), preset and folded(preset)
    record, count = reviewing.open_game(data, 1 if number is None else number, preset)
    if count > 1 and number is None:
        err.print(words(Message("coach.first_of", count=count)), soft_wrap=True)
    with Progress(console=err, transient=True, disable=not err.is_terminal) as bar:
        task = bar.add_task(words(Message("coach.reviewing")), total=1)
        game = reviewing.review(record, lambda done: bar.update(task, completed=done))
    names = record.names(language())
    if as_json:
        print(json.dumps(_as_json(game, names), indent=2))
    else:
        _show(game, names)


def _as_json(game: "Review", names: Sequence[str]) -> dict[str, Any]:
    players = [
        {"name": name, "luck": player.luck, "error": player.error}
        | ({} if player.total is None else {"total": player.total})
        | {"stand_in_error": player.stand_in_error, "unplayed": player.unplayed}
        | {"verdict": words(verdict, names)}
        for name, player, verdict in zip(names, game.players, game.verdicts, strict=True)
    ]
    moves = [
        {"seat": moment.seat, "played": c.played, "best": c.best, "loss": c.loss, "grade": c.grade}
        | ({"allows": words(c.allows.reason, names), "line": c.allows.line} if c.allows else {})
        for moment in game.moments
        if (c := moment.choice)
    ]
    return {"game": game.start.game.name, "unit": game.unit, "players": players, "moves": moves}


def _show(game: "Review", names: Sequence[str]) -> None:
    say(tell_ending(game.end), names)
    out.print()
    out.print(_figures(game, names))
    say(Message(f"coach.unit.{game.unit}"), style="dim")
    out.print()
    for verdict in dict.fromkeys(game.verdicts):
        say(verdict, names, style="bold")
    _show_worst_moves(game, names)


def _figures(game: "Review", names: Sequence[str]) -> Table:
    from sobretaula.parlour.reviews.judge.grades import FAULTS

    has_dice = game.start.game.has_dice
    table = Table("", box=None, pad_edge=False)
    for key in ["coach.luck"] * has_dice + ["coach.error", *(f"coach.faults.{f}" for f in FAULTS)]:
        table.add_column(words(Message(key)), justify="right")
    rows = list(zip(names, game.players, strict=True))
    for seats, team in game.teams.items():
        rows += [(" + ".join(names[seat] for seat in seats), team)] * (len(seats) > 1)
    for name, player in rows:
        luck = ("+" if player.luck >= 0 else "-") + words(_amount(abs(player.luck), game))
        counts = (str(player.grades.get(fault, 0)) for fault in FAULTS)
        table.add_row(name, *[luck] * has_dice, words(_amount(player.error, game)), *counts)
    return table


def _show_worst_moves(game: "Review", names: Sequence[str]) -> None:
    from sobretaula.parlour.reviews.judge.grades import FAULTS

    moves = [(names[moment.seat], moment.choice) for moment in game.moments if moment.choice]
    faults = [(number, *move) for number, move in enumerate(moves, 1) if move[1].grade in FAULTS]
    worst = sorted(faults, key=lambda fault: -fault[2].loss)[:_WORST_SHOWN]
    for number, player, choice in sorted(worst, key=lambda fault: fault[0]):
        out.print()
        grade, loss = Message(f"coach.grade.{choice.grade}"), _amount(choice.loss, game)
        fault = Message(
            "coach.fault", number=number, player=player, move=choice.played, grade=grade, loss=loss
        )
        say(fault, style="red")
        if choice.allows:
            say(choice.allows.reason, names)
        say(Message("coach.better", move=choice.best, why=choice.reason or ""), names)


def _amount(value: float, game: "Review") -> Message:
    if game.unit == "points":
        return Message("coach.points", points=value)
    return Message("core.percent", number=100 * value)
