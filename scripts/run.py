"""Set up the parlour if need be, and start it: `python3 scripts/run.py [--lan]`.

Arguments are those of `sobretaula`: `python3 scripts/run.py play dames`.
"""

import os
import signal
import subprocess
import sys

from environment import PYTHON, install


def main() -> None:
    install()
    command = [str(PYTHON), "-m", "sobretaula", *sys.argv[1:]]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no true exec. Ctrl-C reaches the parlour, which takes its time to close.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main()
