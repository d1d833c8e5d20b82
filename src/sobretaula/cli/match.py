"""``sobretaula match``: bots against each other, a user's own included."""

import json
import math
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich import box
from rich.table import Table

from sobretaula.cli.choices import GameName, RuleTexts, game_named, house_rules
from sobretaula.cli.console import err, language, out, say, words
from sobretaula.cli.own_bot import OwnBot
from sobretaula.core.errors import SetupError, quoted
from sobretaula.core.game import Game
from sobretaula.locales import Message

if TYPE_CHECKING:
    from sobretaula.match import Chooser, Estimate, Match


def match(
    game: GameName,
    bots: Annotated[list[str], typer.Argument(metavar="BOT...", help="help.match.bots")],
    games: Annotated[
        int, typer.Option("--games", "-n", metavar="N", help="help.match.games")
    ] = 100,
    rules: RuleTexts = None,
    seconds: Annotated[float, typer.Option(metavar="S", help="help.match.seconds")] = 0.05,
    opening_plies: Annotated[int, typer.Option(metavar="N", help="help.match.opening")] = 0,
    seed: Annotated[int, typer.Option(metavar="N", help="help.match.seed")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="help.json")] = False,
) -> None:
    from rich.progress import MofNCompleteColumn, Progress

    from sobretaula.match import play_match

    chosen = game_named(game)
    house = house_rules(chosen, rules)
    seated = [_bot(chosen, text, seconds, abs(seed) * len(bots) + n) for n, text in enumerate(bots)]
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=err, transient=True, disable=not err.is_terminal) as bar:
        task = bar.add_task(words(Message(f"{chosen.name}.name")), total=games)
        if any(text.isdecimal() for text in bots):
            chosen.warm_up()  # Else the first move's time would include compiling.
        played = play_match(
            chosen.name,
            seated,
            games,
            rules=house,
            seed=seed,
            opening_plies=opening_plies,
            progress=lambda _: bar.advance(task),
        )
    if as_json:
        # One game gives a score no finite interval, and JSON has no infinity.
        figures = json.loads(json.dumps(_figures(played, bots)), parse_constant=lambda _: None)
        print(json.dumps({"bots": figures}, indent=2))
    else:
        out.print(_table(played, bots))
        say(Message("match.footnote", count=games), style="dim")


def _bot(game: Game[Any], text: str, seconds: float, seed: int) -> "Chooser":
    from sobretaula.match import RandomBot

    if text.isdecimal() and len(text) < 10:
        return game.bot(int(text), seconds, seed)
    if text.lower() == "random":
        return RandomBot(seed)
    if ":" not in text:
        raise SetupError(Message("match.unknown_bot", name=quoted(text)))
    return OwnBot(text)


def _figures(played: "Match", bots: list[str]) -> list[dict[str, Any]]:
    rows = zip(bots, played.standings, played.seconds_per_move, strict=True)
    return [{"bot": bot, **asdict(row), "seconds_per_move": time} for bot, row, time in rows]


def _table(played: "Match", bots: list[str]) -> Table:
    alone, standings = len(bots) == 1, played.standings
    columns = {"match.column.bot": [_name(text) for text in bots]}
    if not alone:
        columns["match.column.results"] = [f"{s.wins}–{s.draws}–{s.losses}" for s in standings]
        columns["match.column.share"] = [_interval(s.share, 100) for s in standings]
    if scores := [_interval(s.score, 1) for s in standings if s.score]:
        columns["match.column.score"] = scores
    columns["match.column.time"] = [_number(1000 * time) for time in played.seconds_per_move]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for place, key in enumerate(columns):
        table.add_column(words(Message(key)), justify="right" if place else "left", overflow="fold")
    for row in zip(*columns.values(), strict=True):
        table.add_row(*row)
    return table


def _name(text: str) -> str:
    return words(Message("match.level", level=text)) if text.isdecimal() else quoted(text)


def _interval(estimate: "Estimate", scale: int) -> str:
    value, low, high = (_number(scale * x) for x in (estimate.value, estimate.low, estimate.high))
    return f"{value} ({low}–{high})" if math.isfinite(estimate.high) else value


def _number(value: float) -> str:
    return f"{value:.1f}".replace(".", "." if language() == "en" else ",")
