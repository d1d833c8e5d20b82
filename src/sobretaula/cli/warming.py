"""Getting the engines ready before the parlour opens."""

import threading

from sobretaula import catalog
from sobretaula.cli.console import err, say, words
from sobretaula.locales import Message

#: Seconds of loading after which the engines must be compiling.
_SLOW = 2.0


def warm_up() -> None:
    """Load the engines. Only if that is slow, as when they are compiling, show how it goes."""
    from rich.progress import BarColumn, Progress, SpinnerColumn, TimeElapsedColumn

    columns = (SpinnerColumn(), "{task.description}", BarColumn(), TimeElapsedColumn())
    bar = Progress(*columns, console=err, transient=True, disable=not err.is_terminal)
    task, slow = bar.add_task("", total=len(catalog.GAMES)), threading.Event()

    def show() -> None:
        slow.set()
        say(Message("serve.compiling"))
        bar.start()

    timer = threading.Timer(_SLOW, show)
    timer.start()
    try:
        for done, name in enumerate(catalog.GAMES, 1):
            title = Message(f"{name}.name")
            bar.update(task, description=words(title))
            catalog.game(name).warm_up()
            bar.advance(task)
            if slow.is_set() and bar.disable:
                say(Message("serve.compiled", game=title, done=done, total=len(catalog.GAMES)))
    finally:
        timer.cancel()
        timer.join()
        bar.stop()
