"""Numba compilation with a cache that is safe to trust.

Numba's own cache misses an edit to a callee in another file, runs damaged machine code, and can
mix up two signatures when processes save at once. Ours has no index to share. It keeps one file,
with a checksum, for each function, signature and processor. A file that is damaged is compiled
again. If the cache cannot be written, a temporary folder serves until the program ends, and if
there is none, memory does. ``NUMBA_DEBUG_CACHE=1`` shows each look-up.

Numba has no public way to give a function another cache. So `pyproject.toml` allows no Numba
newer than the one tested, and a private name that has gone is an error, never a slow start.
"""

import hashlib
import os
import pickle
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast

import llvmlite.binding as llvm
import numba
from numba.core import caching, compiler, serialize, typeinfer
from numba.core.runtime import rtsys

from sobretaula.core.folders import (
    cache_folder,
    make_spare_cache_folder,
    shipped_code_folder,
    spare_cache_folder,
)

F = TypeVar("F", bound=Callable[..., Any])

_PACKAGE = Path(__file__).parents[1]
_IMPORT = re.compile(r"^from sobretaula\.(?!core|locales)([\w.]+) import (\([^)]*|.*)", re.M)
#: The name and the features of the processor that ``NUMBA_CPU_NAME=generic`` compiles for.
_ANY_PROCESSOR = ("generic", "")
_CHECKSUM_BYTES = 32

_on_miss: list[Callable[[], None]] = []


def compiled(signature: Any = None, **options: Any) -> Callable[[F], F]:
    """``numba.njit``, without the GIL and cached. A signature compiles it on import."""

    def decorate(function: F) -> F:
        if numba.config.DISABLE_JIT:
            return function
        dispatcher = numba.njit(nogil=True, **options)(function)
        if not function.__closure__:  # What a closure holds is not in its source.
            _replace(dispatcher, "_cache", _Cache(function))
        if signature is not None:
            with typeinfer.register_dispatcher(dispatcher):  # So that it may call itself.
                dispatcher.compile(signature)
            dispatcher.disable_compile()
        return cast(F, dispatcher)

    return decorate


@contextmanager
def filling_cache_with(fill: Callable[[], None]) -> Iterator[None]:
    """The first time that code is missing from the cache, call `fill` and look again."""
    _on_miss.append(fill)
    try:
        yield
    finally:
        _on_miss.clear()


@cache
def folder_name(source: Path) -> str:
    """The folder for one file's functions, wherever the package is installed.

    It changes with that file, and with any file of a game that it imports, directly or not.
    """
    digest = hashlib.sha256(f"{sys.version} {numba.__version__}".encode())
    for path in sorted(_with_imports(source, set())):
        digest.update(path.read_bytes())
    return f"{source.stem}-{digest.hexdigest()[:16]}"


def _with_imports(source: Path, found: set[Path]) -> set[Path]:
    if source not in found and source.is_file():
        found.add(source)
        for module, names in _IMPORT.findall(source.read_text(encoding="utf-8")):
            path = _PACKAGE.joinpath(*module.split("."))
            for name in re.findall(r"(\w+)(?: as \w+)?", names):
                homes = (path / f"{name}.py", path / "__init__.py", path.with_suffix(".py"))
                _with_imports(next(filter(Path.is_file, homes), source), found)
    return found


class _Cache(caching.NullCache):  # type: ignore[misc]
    """What Numba asks before it compiles a function, and tells afterwards."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = function.__name__
        self._line = function.__code__.co_firstlineno
        self._folder = folder_name(Path(function.__code__.co_filename))

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Loaded code needs only Numba's runtime. `context.refresh()` would add its whole compiler.
        rtsys.initialize(context)
        system, *processor = context.codegen().magic_tuple()
        ours = self._file(signature, system, *processor)
        paths = [cache_folder() / "compiled" / ours]
        if spare := spare_cache_folder():
            paths.append(spare / ours)
        if shipped := shipped_code_folder():
            paths.append(shipped / self._file(signature, system, *_ANY_PROCESSOR))
        for path in paths:
            if saved := _read_checked(path):
                _trace("loaded", path)
                return _rebuild(context, saved)
        if _on_miss:
            _on_miss.pop()()
            return self.load_overload(signature, context)
        _trace("compiling", paths[0])
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:  # Addresses, good in this process alone.
            return
        file = self._file(signature, *result.codegen.magic_tuple())
        content = serialize.dumps(result._reduce())
        try:
            _write_checked(cache_folder() / "compiled" / file, content)
        except OSError:
            with suppress(OSError):
                _write_checked(make_spare_cache_folder() / file, content)

    def _file(self, signature: Any, *target: str) -> Path:
        key = f"{self._line} {signature} {target} {numba.config.BOUNDSCHECK}"
        return Path(self._folder, f"{self._name}-{_checksum(key).hex()[:16]}.nbc")


def _rebuild(context: Any, saved: Any) -> Any:
    """Numba keeps each function parsed, in case it compiles a caller: 15 MB in each process.

    Here it is parsed again if that happens.
    """
    result = compiler.CompileResult._rebuild(context, *saved)
    (_, _, (_, bitcode)), *_ = saved
    result.library._shared_module.close()
    _replace(result.library, "_get_module_for_linking", partial(llvm.parse_bitcode, bitcode))
    return result


def _replace(owner: object, name: str, value: object) -> None:
    if not hasattr(owner, name):
        raise RuntimeError(f"Numba {numba.__version__} has no {name}, which our cache needs")
    setattr(owner, name, value)


def _read_checked(path: Path) -> Any:
    """What was saved, unless it is missing or damaged, or names a class that has moved since."""
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    checksum, content = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    if checksum != _checksum(path.name, content):
        return None
    try:
        return pickle.loads(content)
    except (ImportError, AttributeError):
        return None


def _write_checked(path: Path, content: bytes) -> None:
    """Another process sees the whole file or none of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{os.getpid()}")
    try:
        draft.write_bytes(_checksum(path.name, content) + content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _checksum(name: str, content: bytes = b"") -> bytes:
    return hashlib.sha256(name.encode() + content).digest()


def _trace(event: str, path: Path) -> None:
    if numba.config.DEBUG_CACHE:
        sys.stderr.write(f"[cache] {event} {path.parent.name}/{path.name}\n")
