"""The `sobretaula` command in a bundle.

A bundle's engines are compiled for any processor, which lets it start at once but think more
slowly. So, once it has been running for a while, it compiles them for this one in the background.
The next start finds them in the cache.
"""

import atexit
import os
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

#: By then the parlour has started, and a short command has ended.
SECONDS_BEFORE_COMPILING = 30
_SHIPPED = "SOBRETAULA_SHIPPED_CODE"
_COMPILE = """
import os
from sobretaula import catalog
if hasattr(os, "nice"):
    os.nice(19)
for name in catalog.GAMES:
    catalog.game(name).warm_up()
"""


def ignore_other_pythons() -> None:
    """In the processes that we start, as `-I -B` does in this one."""
    for name in list(os.environ):
        if name.startswith("PYTHON"):
            del os.environ[name]
    for name in ("NOUSERSITE", "SAFEPATH", "DONTWRITEBYTECODE", "UTF8"):
        os.environ[f"PYTHON{name}"] = "1"


def compile_for_this_processor() -> None:
    """It ends with us, and goes on from there next time. When all is done it takes a second."""
    from sobretaula.core.folders import cache_folder

    with suppress(OSError):
        # With nowhere to keep the result, there is no point.
        cache_folder().mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=cache_folder()).close()
        compiler = subprocess.Popen(
            [sys.executable, "-c", _COMPILE],
            env=os.environ | {_SHIPPED: ""},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
        )
        atexit.register(compiler.kill)
        compiler.wait()


if __name__ == "__main__":
    ignore_other_pythons()
    os.environ[_SHIPPED] = str(Path(sys.prefix, "compiled"))
    later = threading.Timer(SECONDS_BEFORE_COMPILING, compile_for_this_processor)
    later.daemon = True
    later.start()

    from sobretaula.cli import main

    main()
