"""How the small compiled functions of Parxís are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar

import numba

from sobretaula.core.jit import compiled

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile a function that allocates nothing, to be inlined wherever it is called."""
    return _compiled_once(function, forceinline=True)


def routine(function: F) -> F:
    """The same for a function too large to inline."""
    return _compiled_once(function)


def arithmetic(function: F) -> F:
    """The same, free to reorder its sums, so that they run on vector instructions."""
    return _compiled_once(function, fastmath=True)


def _compiled_once(function: F, **options: Any) -> F:
    """Numba would compile a copy for each width of integer and each constant that it is given."""
    # Counting references (`_nrt`) would halve the speed of these functions.
    dispatcher: Any = compiled(_nrt=False, error_model="numpy", no_cfunc_wrapper=True, **options)(
        function
    )
    if not numba.config.DISABLE_JIT:
        template = dispatcher.get_call_template
        dispatcher.get_call_template = lambda given, named: template([*map(_wide, given)], named)
    return dispatcher  # type: ignore[no-any-return]


def _wide(given: Any) -> Any:
    return numba.int64 if isinstance(given, numba.types.Integer) else given
