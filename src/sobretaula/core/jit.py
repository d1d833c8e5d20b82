"""Numba compilation with a cache that is safe to trust.

Numba's own cache misses an edit to a callee in another file, and sits beside the source, which
may be read-only. Ours is in the user's cache folder, under a hash of the function's file and of
every file of its game that this imports, directly or not.
"""

import hashlib
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, typeinfer

from sobretaula.core.folders import cache_folder

F = TypeVar("F", bound=Callable[..., Any])

_PACKAGE = Path(__file__).parents[1]
_IMPORT = re.compile(r"^from sobretaula\.(?!core|locales)([\w.]+) import (\([^)]*|.*)", re.M)


def compiled(signature: Any = None, **options: Any) -> Callable[[F], F]:
    """``numba.njit``, without the GIL and cached. A signature compiles it on import."""

    def decorate(function: F) -> F:
        dispatcher = numba.njit(nogil=True, **options)(function)
        if numba.config.DISABLE_JIT:
            return function
        dispatcher._cache = _Cache(function)
        if signature is not None:
            with typeinfer.register_dispatcher(dispatcher):  # So that it may call itself.
                dispatcher.compile(signature)
            dispatcher.disable_compile()
        return cast(F, dispatcher)

    return decorate


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    """Treats a damaged entry as missing, and carries on if it cannot save one."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._py_func, self._name = function, function.__qualname__
        self._impl = _Serialiser(function)
        self._cache_path = str(_folder_for(Path(function.__code__.co_filename)))
        self._cache_file = caching.IndexDataCacheFile(self._cache_path, self._name, None)
        self.enable()

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # Unpickling a damaged file can raise anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, data: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, data)


class _Serialiser(caching.CompileResultCacheImpl):  # type: ignore[misc]
    """Numba's own, without its search for a folder, which depends on where the source is."""

    def __init__(self, function: Callable[..., Any]) -> None:
        folder = _folder_for(Path(function.__code__.co_filename))
        self._lineno = function.__code__.co_firstlineno
        make_folder = partial(folder.mkdir, parents=True, exist_ok=True)
        self._locator = SimpleNamespace(ensure_cache_path=make_folder)


@cache
def _folder_for(source: Path) -> Path:
    """The cache for one file's functions."""
    digest = hashlib.sha256(f"{sys.version} {numba.__version__}".encode())
    for path in sorted(_with_imports(source, set())):
        digest.update(path.read_bytes())
    return cache_folder() / "compiled" / f"{source.stem}-{digest.hexdigest()[:16]}"


def _with_imports(source: Path, found: set[Path]) -> set[Path]:
    if source not in found and source.is_file():
        found.add(source)
        for module, names in _IMPORT.findall(source.read_text(encoding="utf-8")):
            path = _PACKAGE.joinpath(*module.split("."))
            _with_imports(path.with_suffix(".py"), found)
            for name in re.findall(r"\w+", names):
                _with_imports(path / f"{name}.py", found)
    return found
