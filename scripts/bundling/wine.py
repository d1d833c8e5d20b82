"""Running Windows programs on Linux, to build the Windows bundle and to test it.

Nothing here goes into the bundle: these are things that Wine 8 lacks and Windows has.
"""

import os
import shutil
from pathlib import Path

from packages import require_from_apt
from programs import BUILD, run

PREFIX = BUILD / "wine"
#: Put before a Windows command. Under Wine, Python can use pipes as its streams, but not files.
COMMAND = ("bash", "-o", "pipefail", "-c", ': | wine "$@" 2>&1 | cat', "wine")
#: No offer to download .NET or a browser, no WMI, and the C runtime that comes with our Python.
_OVERRIDES = "mscoree,mshtml,wbemprox,winemenubuilder.exe=;ucrtbase=n,b"
#: Rust's standard library, and so Pydantic, gets its random numbers from this.
_RANDOM_LIBRARY = """LIBRARY bcryptprimitives.dll
EXPORTS ProcessPrng = advapi32.SystemFunction036
"""
_LINKER = "x86_64-w64-mingw32-ld"


def environment() -> dict[str, str]:
    """The variables under which `wine` runs our Python. The first call sets Wine up."""
    if not (shutil.which("wine") and shutil.which(_LINKER)):
        require_from_apt("wine", "wine64", "binutils-mingw-w64-x86-64")
    env = os.environ | {
        "WINEPREFIX": str(PREFIX),
        "WINEDLLOVERRIDES": _OVERRIDES,
        "WINEDEBUG": "-all",
        "LC_ALL": "C.UTF-8",
    }
    library = PREFIX / "drive_c" / "windows" / "system32" / "bcryptprimitives.dll"
    if not library.exists():
        BUILD.mkdir(exist_ok=True)
        run("wine", "winecfg", "-v", "win10", env=env)
    if not library.exists():
        _link_forwarder(library)
    return env


def _link_forwarder(library: Path) -> None:
    exports = library.with_suffix(".def")
    exports.write_text(_RANDOM_LIBRARY)
    run(_LINKER, "--shared", "--entry=0", "-o", library, exports)
