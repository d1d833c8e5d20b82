"""A row of 16-bit integers that compiled code keeps in the processor's vector registers.

Loops over arrays would go through memory at every step. LLVM turns these operations into
whatever vector instructions the processor has. They exist only inside compiled functions.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

WIDTH = 128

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
    """One row of a contiguous matrix that is `WIDTH` wide."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = context.make_array(signature.args[0])(context, builder, values[0]).data
        rows = builder.bitcast(data, _NARROW.as_pointer())
        return builder.load(builder.gep(rows, [values[1]]), align=2)

    return _VECTOR(matrix, types.int64), emit


def _plus(_: Any, first: Any, second: Any) -> Any:
    return _VECTOR(_VECTOR, _VECTOR), lambda _, builder, __, values: builder.add(*values)


def _rectified(_: Any, vector: Any) -> Any:
    """The same, with 0 for each negative number."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        zero = _NARROW(None)
        return builder.select(builder.icmp_signed(">", values[0], zero), values[0], zero)

    return _VECTOR(_VECTOR), emit


def _dot(_: Any, first: Any, second: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        products = builder.mul(*(builder.sext(value, _WIDE) for value in values))
        kind = ir.FunctionType(_WIDE.element, [_WIDE])
        total = builder.module.declare_intrinsic(f"llvm.vector.reduce.add.v{WIDTH}i32", fnty=kind)
        return builder.call(total, [products])

    return types.int32(_VECTOR, _VECTOR), emit


row, plus, rectified, dot = map(intrinsic, (_row, _plus, _rectified, _dot))
