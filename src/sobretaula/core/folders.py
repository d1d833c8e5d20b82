"""Where the user's games and caches live."""

import atexit
import os
import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

_APP = "sobretaula"
_SPARE = "SOBRETAULA_SPARE_CACHE"


def data_folder() -> Path:
    """For what cannot be made again: the database and saved games."""
    return _named_in("SOBRETAULA_DATA") or _lasting(platformdirs.user_data_path(_APP, False))


def cache_folder() -> Path:
    """For what can be made again: compiled code and endgame tables."""
    return Path(os.environ.get("SOBRETAULA_CACHE") or platformdirs.user_cache_path(_APP, False))


def shipped_code_folder() -> Path | None:
    """A bundle's code, compiled for any processor. It is used until the cache has faster code."""
    return _named_in("SOBRETAULA_SHIPPED_CODE")


def spare_cache_folder() -> Path | None:
    """The temporary folder that this program, or its parent, uses if the cache is read-only."""
    return _named_in(_SPARE)


def make_spare_cache_folder() -> Path:
    """It lasts as long as the program. Without it, each worker would compile all over again."""
    if _SPARE not in os.environ:
        os.environ[_SPARE] = tempfile.mkdtemp(prefix=f"{_APP}-")
        atexit.register(shutil.rmtree, os.environ[_SPARE], ignore_errors=True)
    return Path(os.environ[_SPARE])


def _lasting(usual: Path) -> Path:
    """The usual folder, or one in the user's home if Python is the Microsoft Store's.

    Windows redirects that Python's writes under %LOCALAPPDATA% to a private folder, and deletes it
    on uninstall. What is already there is moved in one step, which Windows refuses while any of it
    is open: it is then used where it is, until a later start. Any other Python finds it too.
    """
    in_home = Path(os.path.expanduser(f"~/.{_APP}"))  # noqa: PTH111 (a service may have no home)
    if "WindowsApps" not in Path(sys.base_prefix).parts:
        return in_home if in_home.is_dir() and not usual.exists() else usual
    if usual.exists() and not in_home.exists():
        with suppress(OSError):
            usual.resolve().rename(in_home)
    return in_home if in_home.exists() or not usual.exists() else usual


def _named_in(variable: str) -> Path | None:
    folder = os.environ.get(variable)
    return Path(folder) if folder else None
