"""Getting the engines ready before the parlour opens."""

import os
import subprocess
import sys
from contextlib import suppress

from sobretaula import catalog
from sobretaula.cli.console import err, say, words
from sobretaula.core.folders import make_spare_cache_folder
from sobretaula.locales import Message

_COMPILE = """
import signal, sys
signal.signal(signal.SIGINT, signal.SIG_DFL)
from sobretaula import catalog
catalog.game(sys.argv[1]).warm_up()
"""


def compile_engines() -> None:
    """Fill the cache from other processes, since the compiler never gives its memory back."""
    from rich.progress import BarColumn, Progress, SpinnerColumn, TimeElapsedColumn

    say(Message("serve.compiling"))
    columns = (SpinnerColumn(), "{task.description}", BarColumn(), TimeElapsedColumn())
    bar = Progress(*columns, console=err, transient=True, disable=not err.is_terminal)
    task = bar.add_task("", total=len(catalog.GAMES))
    with bar, suppress(OSError):  # What is still missing, this process will compile.
        make_spare_cache_folder()  # One of a child's own making would go with it.
        env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        for done, name in enumerate(catalog.GAMES, 1):
            title = Message(f"{name}.name")
            bar.update(task, description=words(title))
            subprocess.run([sys.executable, "-P", "-c", _COMPILE, name], env=env, check=False)
            bar.advance(task)
            if bar.disable:
                say(Message("serve.compiled", game=title, done=done, total=len(catalog.GAMES)))
