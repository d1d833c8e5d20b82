"""The processor's instruction to bring memory into its cache, for compiled functions."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

#: It is for reading, should be kept as near as can be, and is data.
_HOW = [ir.IntType(32)(value) for value in (0, 3, 1)]


def _prefetch(_: Any, array: Any, index: Any) -> Any:
    """Begin to fetch an item of a flat array, without waiting for it."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, values[0]).data
        arguments = [builder.gep(data, [values[1]]), *_HOW]
        kind = ir.FunctionType(ir.VoidType(), [argument.type for argument in arguments])
        builder.call(builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind), arguments)

    return types.void(array, types.int64), emit


prefetch = intrinsic(_prefetch)
