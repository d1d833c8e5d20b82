"""``sobretaula join``: a user's own bot takes an open seat at a live table."""

import hashlib
import json
import secrets
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sobretaula.cli.console import complain, language, say
from sobretaula.cli.ending import tell_ending
from sobretaula.cli.own_bot import OwnBot, names_a_bot
from sobretaula.core.errors import ConflictError, SetupError, UnavailableError, quoted
from sobretaula.locales import Message

if TYPE_CHECKING:
    from sobretaula.cli.remote_table import RemoteTable
    from sobretaula.core.record import Record
    from sobretaula.core.replay import Replay

#: Long enough for the parlour to be restarted.
_RETRIES, _RETRY_SECONDS = 60, 2


def join(
    link: Annotated[str, typer.Argument(metavar="LINK", help="help.join.link")],
    bot: Annotated[str, typer.Argument(metavar="BOT", help="help.join.bot")],
    name: Annotated[str | None, typer.Option(metavar="NAME", help="help.join.name")] = None,
) -> None:
    from sobretaula.cli.remote_table import RemoteTable

    if not names_a_bot(bot):
        raise SetupError(Message("join.not_a_bot", name=quoted(bot)))
    table, own = RemoteTable(link), OwnBot(bot)
    name = name or bot.rpartition(":")[2]
    _sit_down(table, name)
    say(Message("join.seated", name=name))
    _play(table, own)
    record, end = _game(table)
    say(tell_ending(end), record.names(language()))


def _sit_down(table: "RemoteTable", name: str) -> None:
    """The token is kept, so that the same command gives a mended bot its seat back."""
    from sobretaula.core.folders import data_folder

    key = hashlib.sha256(f"{table.origin} {table.id} {name}".encode()).hexdigest()[:32]
    file = data_folder() / "seats" / key
    if file.exists():
        table.token = file.read_text(encoding="ascii")
        if table.view()["you"]["seats"]:
            return
    table.token = None
    token = json.loads(table.request("/join", {"name": name, "program": True}))["token"]
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    file.write_text(token, encoding="ascii")
    table.token = token


def _play(table: "RemoteTable", bot: OwnBot) -> None:
    """Until the game ends, through any short outage."""
    failures = 0
    while True:
        try:
            _check_seated(table.view())  # A socket does not say why it is refused.
            for _ in table.changes():
                failures = 0
                view = table.view()  # A change that waited while the bot thought may be stale.
                if view["outcome"]:
                    return
                _check_seated(view)
                if action := _action(table, view, bot):
                    with suppress(ConflictError):  # The table has changed, which comes next.
                        table.request("/actions", action)
        except UnavailableError as error:
            if failures == _RETRIES:
                raise
            if not failures:
                complain(error.reason)
            failures += 1
            time.sleep(_RETRY_SECONDS)


def _check_seated(view: Any) -> None:
    if not view["you"]["seats"]:
        raise ConflictError(Message("join.no_seat"))


def _action(table: "RemoteTable", view: Any, bot: OwnBot) -> dict[str, Any] | None:
    """A bot lets a person take a move back, and plays on when it is offered a draw."""
    seat, offer = view["you"]["seats"][0], view["offer"]
    if offer and seat in offer["waiting_for"]:
        return {"action": "decline" if offer["kind"] == "draw" else "accept", "offer": offer["id"]}
    if view["status"] != "playing" or view["turn"] != seat:
        return None
    if view["dice_due"]:
        return {"action": "throw", "seq": view["seq"], "nonce": secrets.token_hex(16)}
    _, now = _game(table)
    if now.events != view["events"]:
        return None
    return {"action": "play", "seq": view["seq"], "move": str(bot.choose_legal(now.state))}


def _game(table: "RemoteTable") -> tuple["Record", "Replay"]:
    from sobretaula import catalog
    from sobretaula.core.record import Record
    from sobretaula.core.replay import replay

    record = Record.from_json(table.request("/record"))
    return record, replay(catalog.game(record.game), record)
