"""A row of 16-bit integers that compiled code keeps in the processor's vector registers.

Loops over arrays would go through memory at every step. LLVM turns these operations into
whatever vector instructions the processor has. They exist only inside compiled functions.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

WIDTH = 128
#: `squared` clips to this, so that half the square fits in 16 bits.
CEILING = 255

_NARROW = ir.VectorType(ir.IntType(16), WIDTH)
_WIDE = ir.VectorType(ir.IntType(32), WIDTH)


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("Vector")


class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _NARROW)


register_model(_Vector)(_Model)
_VECTOR = _Vector()


def _row(_: Any, matrix: Any, index: Any) -> Any:
    """One row of a contiguous matrix that is `WIDTH` wide, of 8-bit or 16-bit integers."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = context.make_array(signature.args[0])(context, builder, values[0]).data
        stored = ir.VectorType(ir.IntType(matrix.dtype.bitwidth), WIDTH)
        rows = builder.bitcast(data, stored.as_pointer())
        loaded = builder.load(builder.gep(rows, [values[1]]), align=1)
        return loaded if stored == _NARROW else builder.sext(loaded, _NARROW)

    return _VECTOR(matrix, types.int64), emit


def _plus(_: Any, first: Any, second: Any) -> Any:
    return _VECTOR(_VECTOR, _VECTOR), lambda _, builder, __, values: builder.add(*values)


def _squared(_: Any, vector: Any) -> Any:
    """Half the square of each number, after it is brought between 0 and `CEILING`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        zero, one, ceiling = (_NARROW([number] * WIDTH) for number in (0, 1, CEILING))
        clipped = builder.select(builder.icmp_signed(">", values[0], zero), values[0], zero)
        clipped = builder.select(builder.icmp_signed("<", clipped, ceiling), clipped, ceiling)
        return builder.lshr(builder.mul(clipped, clipped), one)

    return _VECTOR(_VECTOR), emit


def _dot(_: Any, first: Any, second: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        products = builder.mul(*(builder.sext(value, _WIDE) for value in values))
        kind = ir.FunctionType(_WIDE.element, [_WIDE])
        total = builder.module.declare_intrinsic(f"llvm.vector.reduce.add.v{WIDTH}i32", fnty=kind)
        return builder.call(total, [products])

    return types.int32(_VECTOR, _VECTOR), emit


row, plus, squared, dot = map(intrinsic, (_row, _plus, _squared, _dot))
