"""The board as the bits of an integer, and the processor's instructions for them.

The first player sits at the bottom. Bits 8, 17 and 26 are off the board, so that a diagonal step
is the same shift from every square, and a step over the edge lands on nothing::

      34  33  32  31
    30  29  28  27
      25  24  23  22
    21  20  19  18
      16  15  14  13
    12  11  10   9
       7   6   5   4
     3   2   1   0

The Spanish board is this one in a mirror: only the squares' numbers differ.
"""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar, cast

import numpy as np
from llvmlite import ir
from numba import int64, types
from numba.extending import lower_builtin, type_callable

F = TypeVar("F", bound=Callable[..., int])

BITS = 35
BOARD = (1 << BITS) - 1 & ~(1 << 8 | 1 << 17 | 1 << 26)
#: The first player's two forward directions, then the second player's.
DIRECTIONS = (4, 5, -4, -5)
FIRST_ROW = 0b1111
LAST_ROW = FIRST_ROW << 31
LONG_DIAGONAL = sum(1 << bit for bit in range(3, 32, 4))

#: Numba compiles a function once more for each literal that it is called with. This is none.
ZERO = cast(int, np.int64(0))

_WORD = ir.IntType(64)


def _in_compiled_code(emit: Callable[..., Any]) -> Callable[[F], F]:
    """Python runs the function as written; compiled code gets the instructions from `emit`."""

    def register(function: F) -> F:
        count = function.__code__.co_argcount
        signature = int64(*[int64] * count)
        typer = (lambda bits: signature) if count == 1 else (lambda bits, direction: signature)
        type_callable(function)(lambda _: typer)
        lower_builtin(function, *[types.Integer] * count)(
            lambda _, builder, __, values: emit(builder, *values)
        )
        return function

    return register


def _rotate(builder: Any, bits: Any, by: Any) -> Any:
    kind = ir.FunctionType(_WORD, [_WORD] * 3)
    rotated = builder.call(
        builder.module.declare_intrinsic("llvm.fshl", [_WORD], kind), [bits, bits, by]
    )
    return builder.and_(rotated, _WORD(BOARD))


@_in_compiled_code(_rotate)
def step(bits: int, direction: int) -> int:
    """The squares one step away in a direction."""
    return (bits << direction if direction > 0 else bits >> -direction) & BOARD


@_in_compiled_code(lambda builder, bits: builder.ctpop(bits))
def count(bits: int) -> int:
    return bits.bit_count()


@_in_compiled_code(lambda builder, bits: builder.cttz(bits, ir.IntType(1)(1)))
def lowest(bits: int) -> int:
    """The number of the lowest bit, of which there must be one."""
    return (bits & -bits).bit_length() - 1


@_in_compiled_code(lambda builder, bits: builder.lshr(builder.bitreverse(bits), _WORD(64 - BITS)))
def turned(bits: int) -> int:
    """The same squares, seen from the other side of the table."""
    return int(f"{bits:0{BITS}b}"[::-1], 2)


def each(bits: int) -> Iterator[int]:
    """The number of every bit that is set, for Python code."""
    while bits:
        yield lowest(bits)
        bits &= bits - 1
