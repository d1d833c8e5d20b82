"""Long work that nobody waits for. A browser has no threads, and its own version of this file."""

import atexit
import threading
from collections.abc import Generator
from contextlib import closing

#: Between steps, so that the work gives way to whatever else wants the interpreter.
_PAUSE_SECONDS = 0.01
#: Nearly every step is far shorter than a second. The longest takes a few on a fast computer.
_LONGEST_STEP_SECONDS = 20


def run_in_background(name: str, steps: Generator[object, None, object]) -> None:
    """Go through the steps in a thread of that name. If the program ends, they are abandoned."""
    exiting = threading.Event()

    def work() -> None:
        with closing(steps):
            for _ in steps:
                if exiting.wait(_PAUSE_SECONDS):
                    return
        atexit.unregister(stop)

    @atexit.register
    def stop() -> None:
        """Compiled code must not be running while the interpreter unloads it."""
        exiting.set()
        thread.join(timeout=_LONGEST_STEP_SECONDS)

    thread = threading.Thread(target=work, name=name, daemon=True)
    thread.start()
