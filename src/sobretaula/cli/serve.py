"""``sobretaula serve``: the parlour, in a browser."""

import threading
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from sobretaula.cli.console import say
from sobretaula.cli.warming import warm_up
from sobretaula.locales import Message


class Switch(StrEnum):
    ON = "on"
    OFF = "off"


def _option(name: str, **more: Any) -> Any:
    flag, variable = "--" + name.replace("_", "-"), f"SOBRETAULA_{name.upper()}"
    return typer.Option(flag, envvar=variable, help=f"help.serve.{name}", **more)


DatabaseOption = Annotated[str | None, _option("database", metavar="PATH|URL")]


def serve(
    port: Annotated[int, _option("port", metavar="N", min=0, max=65535)] = 8642,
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
    page: Annotated[Path | None, _option("page", hidden=True)] = None,
) -> None:
    import ipaddress
    import webbrowser

    from sobretaula.server import network, running
    from sobretaula.server.app import create_app
    from sobretaula.server.settings import BUILT_PAGE, Settings
    from sobretaula.storage import opening

    invitation = public_url and network.origin_of(public_url)
    with network.listen(host or ("0.0.0.0" if lan else "127.0.0.1"), port) as listener:
        address, port = listener.getsockname()[:2]
        bound = ipaddress.ip_address(address)
        here = network.url_of("localhost" if bound.is_unspecified else address, port)
        on_network = lan or not bound.is_loopback
        if on_network and not invitation:
            home = network.home_address() if bound.is_unspecified or bound.is_loopback else address
            invitation = home and network.url_of(home, port)
        url = opening.locate(database)
        engine = opening.open_engine(url)
        warm_up()
        settings = Settings(
            public_url=invitation or None,
            on_network=on_network,
            capacity=capacity,
            bot_pause=bot_pause,
            rate_limits=rate_limits is Switch.ON,
            metrics=metrics,
            page=page or BUILT_PAGE,
        )

        def ready() -> None:
            say(Message("serve.ready", url=here), style="bold")
            _invite(settings.public_url, on_network)
            say(Message("serve.stop", name=opening.describe(url)), style="dim")
            if not no_browser:
                threading.Thread(target=webbrowser.open, args=[here], daemon=True).start()

        running.run(create_app(settings, engine), listener, trust_proxy, ready)


def _invite(url: str | None, on_network: bool) -> None:
    import segno

    if url is None:
        say(Message("serve.no_network" if on_network else "serve.only_here"))
        return
    say(Message("serve.invite", url=url))
    segno.make_qr(url).terminal(compact=True, border=2)
