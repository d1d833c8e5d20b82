"""Play on other systems and browsers: `python3 scripts/check_platforms.py [PLATFORM…]`.

With no platform named it tries them all. It needs Debian 12 on x86-64, and micromamba or conda,
and fetches the rest. docs/platforms.md says what each check does.
"""

import argparse

from check import provide_chromium
from environment import PYTHON, install
from programs import run

#: Each is a word in the names of its tests.
PLATFORMS = ("package", "newest", "oldest", "arm", "linux", "wine", "firefox", "webkit", "pocket")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("platforms", nargs="*", metavar="PLATFORM", help=", ".join(PLATFORMS))
    chosen = parser.parse_args().platforms or PLATFORMS
    if unknown := set(chosen) - set(PLATFORMS):
        parser.error(f"{', '.join(sorted(unknown))}: choose among {', '.join(PLATFORMS)}")
    install("dev,pocket")
    if "pocket" in chosen:
        provide_chromium()
    # Output is not captured, since installing a browser or an emulator may ask about sudo.
    options = ["--capture=no", "--verbose", "--timeout=3600", "-k", " or ".join(chosen)]
    run(PYTHON, "-m", "pytest", "tests/platforms", *options)


if __name__ == "__main__":
    main()
