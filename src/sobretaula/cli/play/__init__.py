"""``sobretaula play``: a game in the terminal."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sobretaula.cli.choices import GameName, RuleTexts, game_named, house_rules
from sobretaula.cli.own_bot import OwnBot, names_a_bot
from sobretaula.core.checks import LEVELS, check_bot, check_range
from sobretaula.core.errors import SetupError, quoted
from sobretaula.core.game import Setup
from sobretaula.core.setup import Handicap
from sobretaula.core.text import folded
from sobretaula.locales import Message

if TYPE_CHECKING:
    from sobretaula.core.record import Player, Record

_USUAL_LEVEL = 3


def play(
    game: GameName,
    file: Annotated[Path | None, typer.Argument(help="help.play.file", readable=False)] = None,
    players: Annotated[
        list[str] | None, typer.Option("--player", "-p", metavar="WHO", help="help.play.player")
    ] = None,
    rules: RuleTexts = None,
    resume: Annotated[bool, typer.Option("--resume", help="help.play.resume")] = False,
    first: Annotated[int, typer.Option(metavar="N", help="help.play.first")] = 1,
    toss: Annotated[bool, typer.Option("--toss", help="help.play.toss")] = False,
    colours: Annotated[str | None, typer.Option(metavar="A,B", help="help.play.colours")] = None,
    position: Annotated[str | None, typer.Option(metavar="TEXT", help="help.play.position")] = None,
    handicap: Annotated[
        tuple[int, int] | None, typer.Option(metavar="N SIZE", help="help.play.handicap")
    ] = None,
    seconds: Annotated[float | None, typer.Option(metavar="S", help="help.play.seconds")] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="help.play.seed")] = None,
) -> None:
    from sobretaula.cli.play.game_loop import GameLoop
    from sobretaula.cli.play.saved import SavedGame
    from sobretaula.core.record import Player, Record

    chosen = game_named(game)
    check_bot(_USUAL_LEVEL, seconds)
    own_bots = {_player(text).name: OwnBot(text) for text in players or () if names_a_bot(text)}
    if resume or (file and file.exists()):
        saved = SavedGame.open(chosen, file) if file else SavedGame.latest(chosen)
        is_set_up = any(
            (players and not own_bots, rules, first != 1, toss, colours, position, handicap)
        )
        greeting = Message("play.resumed_as_it_was" if is_set_up else "play.resumed")
    else:
        seats = tuple(map(_player, players or ())) or (Player(), Player(bot=_USUAL_LEVEL))
        check_range("first", first, range(1, len(seats) + 1))
        if handicap:
            check_range("handicap", handicap[0], range(1, len(seats) + 1))
        picked = tuple(map(folded, colours.split(","))) if colours else None
        given = Handicap(handicap[0] - 1, handicap[1]) if handicap else None
        record = Record(
            version=3 if handicap else 1,
            game=chosen.name,
            rules=house_rules(chosen, rules).options(),
            players=seats,
            start=Setup(first - 1, toss, picked, position, given),
        )
        saved, greeting = SavedGame.begin(chosen, record, file, seed), Message("play.welcome")
    GameLoop(saved, seconds, seed, _seated(own_bots, saved.record)).run(greeting)


def _seated(own_bots: dict[str | None, OwnBot], record: "Record") -> dict[int, OwnBot]:
    """Code is loaded only if the command line names it, never because a file does."""
    seated = {}
    for seat, player in enumerate(record.players):
        if player.bot and player.name and names_a_bot(player.name):
            if player.name not in own_bots:
                raise SetupError(Message("play.needs_own_bot", name=player.name))
            seated[seat] = own_bots[player.name]
    return seated


def _player(text: str) -> "Player":
    """A number is a computer of that level, ``module:Class`` a bot, and anything else a person."""
    from sobretaula.core.record import MAX_NAME, Player, visible

    if text.strip().isdecimal() and len(text) < 10:
        check_range("level", int(text), LEVELS)
        return Player(bot=int(text))
    try:
        if names_a_bot(text):  # The level only decides whether it accepts a draw.
            return Player(name=Path(text).name[-MAX_NAME:], bot=_USUAL_LEVEL)
        return Player(name=visible(text))
    except ValueError as error:
        raise SetupError(Message("play.bad_name", name=quoted(text), limit=MAX_NAME)) from error
