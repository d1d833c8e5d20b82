"""Build the edition that plays with no server: `python3 scripts/pocket.py`.

It writes static files to `dist/pocket/`, which any host can serve under any path. The first run
takes a few minutes, and later ones redo only what has changed. See docs/pocket.md.
"""

import os

from check import provide_node
from environment import PYTHON, install
from programs import ROOT, run

POCKET = ROOT / "pocket"


def main() -> None:
    install("pocket")
    provide_node()
    provide_node(POCKET)
    env = os.environ | {"PYTHONPATH": str(ROOT / "scripts")}
    run(PYTHON, POCKET / "building" / "assemble.py", ROOT / "dist" / "pocket", env=env)
    print("It is in dist/pocket. To try it: python3 -m http.server -b 127.0.0.1 -d dist/pocket")


if __name__ == "__main__":
    main()
