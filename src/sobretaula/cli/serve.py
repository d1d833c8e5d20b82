"""``sobretaula serve``: the parlour, in a browser."""

import threading
import webbrowser
from contextlib import closing
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from sobretaula import catalog
from sobretaula.cli.console import complain, say
from sobretaula.cli.warming import compile_engines
from sobretaula.locales import Message

PORT = 8642


class Switch(StrEnum):
    ON = "on"
    OFF = "off"


def _option(name: str, **more: Any) -> Any:
    flag, variable = "--" + name.replace("_", "-"), f"SOBRETAULA_{name.upper()}"
    return typer.Option(flag, envvar=variable, help=f"help.serve.{name}", **more)


DatabaseOption = Annotated[str | None, _option("database", metavar="PATH|URL")]


def serve(
    port: Annotated[int, _option("port", metavar="N", min=0, max=65535)] = PORT,
    lan: Annotated[bool, _option("lan")] = False,
    host: Annotated[str | None, _option("host", metavar="H")] = None,
    public_url: Annotated[str | None, _option("public_url", metavar="URL")] = None,
    database: DatabaseOption = None,
    no_browser: Annotated[bool, _option("no_browser")] = False,
    trust_proxy: Annotated[str | None, _option("trust_proxy", metavar="IP,…")] = None,
    capacity: Annotated[int, _option("capacity", metavar="N", min=1)] = 5000,
    metrics: Annotated[bool, _option("metrics")] = False,
    rate_limits: Annotated[Switch, _option("rate_limits", metavar="on|off")] = Switch.ON,
    bot_pause: Annotated[float, _option("bot_pause", metavar="S", min=0, max=60)] = 2.0,
    daily_backups: Annotated[Switch, _option("daily_backups", metavar="on|off")] = Switch.ON,
    local_name: Annotated[Switch, _option("local_name", metavar="on|off")] = Switch.ON,
    pocket: Annotated[Path | None, _option("pocket", metavar="PATH")] = None,
    page: Annotated[Path | None, _option("page", hidden=True)] = None,
    # Set when no command was given, as by a double click.
    launched: Annotated[bool, typer.Option("--launched", hidden=True)] = False,
) -> None:
    from sobretaula.core.jit import filling_cache_with

    # Importing a game loads some of its code. That comes first, while this process is small.
    with filling_cache_with(compile_engines):
        catalog.games()

    from sobretaula.parlour.settings import BUILT_PAGE, Settings
    from sobretaula.parlour.storage import opening
    from sobretaula.parlour.thinking.jobs import load_engines
    from sobretaula.server import network, pocket_files, running
    from sobretaula.server import owner_key as key
    from sobretaula.server.access import Access
    from sobretaula.server.backups import database_lock
    from sobretaula.server.backups.supervisor import DatabaseSupervisor
    from sobretaula.server.controls import Controls

    settings = Settings(
        public_url=network.origin_of(public_url) if public_url else None,
        capacity=capacity,
        bot_pause=bot_pause,
        rate_limits=rate_limits is Switch.ON,
        metrics=metrics,
        proxies=trust_proxy,
        page=page or BUILT_PAGE,
        pocket=pocket and pocket_files.check_folder(pocket),
    )
    url = opening.locate(database)
    lock = database_lock.DatabaseLock(url)
    try:
        lock.acquire()
    except database_lock.InUseError as error:
        if not (launched and error.address):
            raise
        _open_running(error.address, no_browser, asked_for_more=bool(lan or host or public_url))
        return

    with closing(lock):
        access = Access(
            settings,
            opening.describe(url),
            host=host,
            port=port,
            lan=lan,
            named=local_name is Switch.ON,
        )
        with closing(access.listener):
            supervisor = DatabaseSupervisor(url, lock, complain, daily=daily_backups is Switch.ON)
            controls = Controls(settings, access, supervisor)
            lock.announce(access.local_url)
            # Someone with no terminal needs the panel to restore a damaged database.
            engine = supervisor.open(even_damaged=launched and not no_browser)
            with filling_cache_with(compile_engines):
                load_engines()

            def ready() -> None:
                say(Message("serve.ready", url=access.local_url), style="bold")
                _invite(settings.public_url, settings.on_network)
                say(Message("serve.stop", name=supervisor.name), style="dim")
                if not no_browser:
                    path = key.PANEL if supervisor.notices else "/"
                    link = key.owners_link(access.local_url, controls.key, path)
                    threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

            running.run(controls, engine, ready)


def _open_running(address: str, no_browser: bool, *, asked_for_more: bool) -> None:
    from sobretaula.server import owner_key as key

    say(Message("serve.already", url=address), style="bold")
    if asked_for_more:
        say(Message("serve.options_unused"))
    if not no_browser:
        path = key.PANEL if asked_for_more else "/"
        webbrowser.open(key.owners_link(address, key.read_key(), path))


def _invite(url: str | None, on_network: bool) -> None:
    import segno

    if url is None:
        say(Message("serve.no_network" if on_network else "serve.only_here"))
        return
    say(Message("serve.invite", url=url))
    segno.make_qr(url).terminal(compact=True, border=2)
