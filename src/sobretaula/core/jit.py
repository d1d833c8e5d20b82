"""Numba compilation with a cache that is safe to trust.

Numba's own cache misses an edit to a callee in another file, and sits beside the source, which
may be read-only. Ours is in the user's cache folder, under a hash of the function's file and of
every file of its game that this imports, directly or not.
"""

import hashlib
import os
import re
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

from sobretaula.core.folders import cache_folder

F = TypeVar("F", bound=Callable[..., Any])

_PACKAGE = Path(__file__).parents[1]
_IMPORT = re.compile(r"^from sobretaula\.(?!core|locales)([\w.]+) import (\([^)]*|.*)", re.M)


def compiled(signature: Any = None, **options: Any) -> Callable[[F], F]:
    """``numba.njit``, without the GIL and cached. A signature compiles it on import."""

    def decorate(function: F) -> F:
        folder = _folder_for(Path(function.__code__.co_filename))
        # Numba reads this setting when a function is decorated. It is shared with the user's code.
        theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder or "")
        try:
            jit = numba.njit(signature, nogil=True, cache=folder is not None, **options)
            return cast(F, jit(function))
        finally:
            numba.config.CACHE_DIR = theirs

    return decorate


@cache
def _folder_for(source: Path) -> Path | None:
    """The cache for one file's functions, or None if nothing can be written."""
    digest = hashlib.sha256(f"{sys.version} {numba.__version__}".encode())
    for path in sorted(_with_imports(source, set())):
        digest.update(path.read_bytes())
    folder = cache_folder() / "compiled" / f"{source.stem}-{digest.hexdigest()[:16]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    return folder if os.access(folder, os.W_OK) else None


def _with_imports(source: Path, found: set[Path]) -> set[Path]:
    if source not in found and source.is_file():
        found.add(source)
        for module, names in _IMPORT.findall(source.read_text(encoding="utf-8")):
            path = _PACKAGE.joinpath(*module.split("."))
            _with_imports(path.with_suffix(".py"), found)
            for name in re.findall(r"\w+", names):
                _with_imports(path / f"{name}.py", found)
    return found
