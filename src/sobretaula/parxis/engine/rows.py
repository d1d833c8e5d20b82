"""The one sum that takes most of the network's time, kept in the processor's vector registers."""

from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic, overload

_FLOAT_BYTES = 4


def sum_rows(total: Any, rows: Any, picks: Any, strengths: Any, count: int) -> None:
    """Set `total` to the sum of the first `count` picked rows, each times its strength.

    `total`, `rows` and `strengths` are contiguous float32, and `rows` is a field of a record.
    """
    total[:] = strengths[:count] @ rows[picks[:count]]


@overload(sum_rows, jit_options={"_nrt": False, "forceinline": True})  # type: ignore[untyped-decorator]
def _compiled_sum_rows(total: Any, rows: Any, picks: Any, strengths: Any, count: Any) -> Any:
    """A plain loop would store the total after every row, and take several times as long."""

    def call(total: Any, rows: Any, picks: Any, strengths: Any, count: Any) -> None:
        _sum_in_registers(total, rows, picks, strengths, count)

    return call


@intrinsic  # type: ignore[untyped-decorator]
def _sum_in_registers(
    _: Any, total: Any, rows: Any, picks: Any, strengths: Any, count: Any
) -> tuple[Any, Any]:
    width = rows.shape[1]
    row_type = ir.VectorType(ir.FloatType(), width)
    zeros, first_lane = ir.Constant(row_type, None), ir.Constant(ir.IntType(32), 0)
    all_from_first = ir.Constant(ir.VectorType(first_lane.type, width), None)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        total, rows, picks, strengths = (
            context.make_array(kind)(context, builder, value).data
            for kind, value in zip(signature.args[:4], values, strict=False)
        )
        rows = builder.bitcast(rows, row_type.as_pointer())
        running = cgutils.alloca_once_value(builder, zeros)
        with cgutils.for_range(builder, values[4]) as loop:
            pick, strength = (
                builder.load(builder.gep(array, [loop.index])) for array in (picks, strengths)
            )
            row = builder.load(builder.gep(rows, [pick]), align=_FLOAT_BYTES)
            lanes = builder.insert_element(zeros, strength, first_lane)
            lanes = builder.shuffle_vector(lanes, zeros, all_from_first)
            term = builder.fmul(row, lanes, flags=["contract"])
            builder.store(builder.fadd(builder.load(running), term, flags=["contract"]), running)
        builder.store(builder.load(running), builder.bitcast(total, rows.type), align=_FLOAT_BYTES)

    return numba.void(total, rows, picks, strengths, numba.int64), generate
