"""Stands in for `sobretaula.core.jit`: a compiled function is a call into WebAssembly.

The libraries share Python's memory, so arrays are passed by address. Arguments are laid out as
Numba passes them between compiled functions: first where to put the result and any error, and
then every number and address in them, one after another.
"""

import ctypes
import json
import operator
from collections.abc import Callable, Iterator
from ctypes import c_int64, c_void_p
from functools import cache, wraps
from pathlib import Path
from typing import Any

import numpy as np

FOLDER = Path(__file__).with_name("compiled")
#: Numba's statuses for having returned a value, and for having returned None.
_RETURNED = (0, -2)


class _MismatchError(Exception):
    """These arguments are for another overload."""


def compiled(signature: Any = None, **options: Any) -> Callable[[Any], Any]:
    def decorate(function: Any) -> Any:
        name = f"{function.__module__}.{function.__qualname__}"
        game = name.split(".")[1]

        @wraps(function)
        def call(*args: Any) -> Any:
            library, calls = _load(game)
            for overload in calls[name]:
                try:
                    words = list(_flatten(["tuple", *overload["takes"]], args))
                except _MismatchError:
                    continue
                return _call(library, overload, words)
            raise TypeError(f"{name} was not compiled for these types: see the game's warm_up.")

        return call

    return decorate


@cache
def _load(game: str) -> tuple[ctypes.CDLL, dict[str, Any]]:
    calls = json.loads((FOLDER / f"{game}.json").read_bytes())
    for overloads in calls.values():
        for overload in overloads:
            overload["result"] = cache(lambda kind=overload["gives"]: _c_type(kind))
    return ctypes.CDLL(str(FOLDER / f"{game}.wasm")), calls


def _call(library: ctypes.CDLL, overload: dict[str, Any], words: list[Any]) -> Any:
    result, error = overload["result"]()(), c_void_p()
    function = getattr(library, overload["symbol"])
    if function(ctypes.byref(result), ctypes.byref(error), *words) not in _RETURNED:
        raise RuntimeError(f"Compiled code failed in {overload['symbol']}.")
    return _read(library, overload["gives"], result)


def _flatten(kind: list[Any], value: Any) -> Iterator[Any]:
    match kind, value:
        case ["number", "|b1"], bool() | np.bool_():
            yield ctypes.c_int8(bool(value))
        case ["number", "<i8"], int() | np.integer():
            yield c_int64(operator.index(value))
        case ["number", "<f8" | "<f4" as number], float() | np.floating():
            yield _number_type(number)(value)
        case ["record", size], np.void() if value.itemsize == size:
            yield c_void_p(np.asarray(value).ctypes.data)
        case ["array", *_], bytearray():
            yield from _flatten(kind, np.frombuffer(value, np.uint8))
        case ["array", item, dimensions, layout], np.ndarray() if (value.dtype.str, value.ndim) == (
            item,
            dimensions,
        ) and value.flags[layout]:
            yield from (c_void_p(), c_void_p(), c_int64(value.size), c_int64(value.itemsize))
            yield c_void_p(value.ctypes.data)
            yield from map(c_int64, (*value.shape, *value.strides))
        case ["tuple", *members], tuple() if len(value) == len(members):
            for member, part in zip(members, value, strict=True):
                yield from _flatten(member, part)
        case _:
            raise _MismatchError


@cache
def _number_type(number: str) -> Any:
    return np.ctypeslib.as_ctypes_type(np.dtype(number))


def _c_type(kind: list[Any]) -> Any:
    match kind:
        case ["number", number]:
            return _number_type(number)
        case ["array", _, dimensions, _]:
            head = {"owner": c_void_p, "parent": c_void_p, "size": c_int64, "itemsize": c_int64}
            sizes = c_int64 * dimensions
            return _struct(head | {"data": c_void_p, "shape": sizes, "strides": sizes})
        case ["tuple", *members]:
            return _struct({f"_{n}": _c_type(member) for n, member in enumerate(members)})
    return c_void_p


def _struct(fields: dict[str, Any]) -> Any:
    return type("Result", (ctypes.Structure,), {"_fields_": list(fields.items())})


def _read(library: ctypes.CDLL, kind: list[Any], result: Any) -> Any:
    match kind:
        case ["none"]:
            return None
        case ["number", _]:
            return getattr(result, "value", result)  # ctypes unwraps the fields of a tuple.
        case ["array", item, _, "C"]:
            content = bytearray(ctypes.string_at(result.data, result.size * result.itemsize))
            library.NRT_decref(c_void_p(result.owner))
            return np.frombuffer(content, item).reshape(tuple(result.shape))
        case ["tuple", *members]:
            parts = (getattr(result, name) for name, _ in result._fields_)
            return tuple(_read(library, *each) for each in zip(members, parts, strict=True))
    raise TypeError(f"Compiled code cannot return {kind} to Python here.")
