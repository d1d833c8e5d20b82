"""``sobretaula match``: bots against each other, a user's own included."""

import json
import math
import warnings
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich import box
from rich.table import Table

from sobretaula.cli.choices import GameName, RuleTexts, game_named, house_rules
from sobretaula.cli.console import err, language, out, say, words
from sobretaula.cli.own_bot import OwnBot
from sobretaula.core.errors import SetupError, quoted
from sobretaula.core.game import Game
from sobretaula.core.match_results import FORFEITS_SHOWN
from sobretaula.locales import Message

if TYPE_CHECKING:
    from sobretaula.match import Chooser, Estimate, Match, RoundRobin, Standing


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
    round_robin: Annotated[
        bool, typer.Option("--round-robin", help="help.match.round_robin")
    ] = False,
    save: Annotated[Path | None, typer.Option(metavar="PATH", help="help.match.save")] = None,
) -> None:
    from rich.progress import MofNCompleteColumn, Progress

    from sobretaula.match import ForfeitWarning, RoundRobin, play_match, play_round_robin

    warnings.simplefilter("ignore", ForfeitWarning)  # They are told below, in the user's language.
    chosen = game_named(game)
    house = house_rules(chosen, rules)
    seated = [_bot(chosen, text, seconds, abs(seed) * len(bots) + n) for n, text in enumerate(bots)]
    names = _names(bots)
    play = play_round_robin if round_robin else play_match
    total = games * math.comb(len(bots), 2) if round_robin else games
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=err, transient=True, disable=not err.is_terminal) as bar:
        task = bar.add_task(words(Message(f"{chosen.name}.name")), total=total)
        if any(text.isdecimal() for text in bots):
            chosen.warm_up()  # Else the first move's time would include compiling.
        played = play(
            chosen.name,
            seated,
            games,
            rules=house,
            seed=seed,
            opening_plies=opening_plies,
            progress=lambda _: bar.advance(task),
            save=save,
            names=names,
        )
    _tell_forfeits(played)
    if as_json:
        # One game gives a score no finite interval, and JSON has no infinity.
        figures: dict[str, Any] = {"bots": _figures(played, bots)}
        figures["forfeits"] = [
            {
                "game": f.game,
                "bot": f.bot,
                "position": str(f.state),
                "move": f.move,
                "why": words(f.why),
            }
            for f in played.forfeits
        ]
        if isinstance(played, RoundRobin):
            figures["matches"] = [
                {"pair": pair, "bots": _figures(each, [bots[bot] for bot in pair])}
                for pair, each in played.matches.items()
            ]
        print(json.dumps(json.loads(json.dumps(figures), parse_constant=lambda _: None), indent=2))
        return
    out.print(_table(played, names))
    say(Message("match.footnote", count=total), style="dim")
    if isinstance(played, RoundRobin):
        out.print()
        out.print(_pairs_table(played, names))
    if save:
        say(Message("match.saved", path=str(save)))


def _bot(game: Game[Any], text: str, seconds: float, seed: int) -> "Chooser":
    from sobretaula.match import RandomBot

    if text.isdecimal() and len(text) < 10:
        return game.bot(int(text), seconds, seed)
    if text.lower() == "random":
        return RandomBot(seed)
    if ":" not in text:
        raise SetupError(Message("match.unknown_bot", name=quoted(text)))
    return OwnBot(text)


def _tell_forfeits(played: "Match | RoundRobin") -> None:
    for forfeit in played.forfeits[:FORFEITS_SHOWN]:
        err.print(f"{words(forfeit.tell())}\n{forfeit.state}\n", markup=False, highlight=False)
    if more := len(played.forfeits[FORFEITS_SHOWN:]):
        err.print(words(Message("match.more_forfeits", count=more)), highlight=False)


def _figures(played: "Match | RoundRobin", bots: list[str]) -> list[dict[str, Any]]:
    rows = zip(bots, played.standings, played.seconds_per_move, strict=True)
    return [{"bot": bot, **asdict(row), "seconds_per_move": time} for bot, row, time in rows]


def _table(played: "Match | RoundRobin", names: list[str]) -> Table:
    alone, standings = len(names) == 1, played.standings
    columns = {"match.column.bot": names}
    if not alone:
        columns["match.column.results"] = list(map(_results, standings))
        columns["match.column.share"] = [_interval(s.share, 100) for s in standings]
    if scores := [_interval(s.score, 1) for s in standings if s.score]:
        columns["match.column.score"] = scores
    columns["match.column.time"] = [_number(1000 * time) for time in played.seconds_per_move]
    return _drawn(columns)


def _pairs_table(played: "RoundRobin", names: list[str]) -> Table:
    """A row for each match, from the side of its first bot."""
    firsts = [each.standings[0] for each in played.matches.values()]
    return _drawn(
        {
            "match.column.bot": [names[first] for first, _ in played.matches],
            "match.column.against": [names[second] for _, second in played.matches],
            "match.column.results": list(map(_results, firsts)),
            "match.column.share": [_interval(first.share, 100) for first in firsts],
        }
    )


def _drawn(columns: dict[str, list[str]]) -> Table:
    """`columns` has the key of each heading, with the cells under it."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for place, key in enumerate(columns):
        table.add_column(words(Message(key)), justify="right" if place else "left", overflow="fold")
    for row in zip(*columns.values(), strict=True):
        table.add_row(*row)
    return table


def _names(bots: list[str]) -> list[str]:
    """What to call each bot. Two that are alike are told apart by their places in the list."""
    names = [words(Message("match.level", level=b)) if b.isdecimal() else quoted(b) for b in bots]
    return [name if names.count(name) == 1 else f"{name} ({n})" for n, name in enumerate(names, 1)]


def _results(standing: "Standing") -> str:
    return f"{standing.wins}–{standing.draws}–{standing.losses}"


def _interval(estimate: "Estimate", scale: int) -> str:
    value, low, high = (_number(scale * x) for x in (estimate.value, estimate.low, estimate.high))
    return f"{value} ({low}–{high})" if math.isfinite(estimate.high) else value


def _number(value: float) -> str:
    return f"{value:.1f}".replace(".", "." if language() == "en" else ",")
