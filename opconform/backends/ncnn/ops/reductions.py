"""Reductions and running sums."""

from collections.abc import Sequence
from functools import partial

from opconform.backends.ncnn.binding import FOUR_DIMS, NcnnBinding
from opconform.backends.ncnn.network import Run
from opconform.spec.dtypes import Array

# Reduction's `operation`. Number 1, ASUM, runs the code of L1.
OPERATIONS = {
    **{"reduce_sum": 0, "reduce_sum_square": 2, "reduce_mean": 3, "reduce_max": 4, "reduce_min": 5},
    **{"reduce_prod": 6, "reduce_l1": 7, "reduce_l2": 8, "reduce_log_sum": 9, "reduce_logsumexp": 10},
}
SOME_AXES = {**FOUR_DIMS, "Reduction needs an axis": "len(axes) > 0"}


def reduction(operation: int, run: Run, x: Array, axes: Sequence[int], keepdims: bool) -> list[Array]:
    # Without 5=1, the layer takes the model for an old one, and refuses it.
    return run("Reduction", {0: operation, 1: 0, 3: axes, 4: keepdims, 5: 1}, [x])


def cumulative_sum(run: Run, x: Array, axis: int, exclusive: bool, reverse: bool) -> list[Array]:
    return run("CumulativeSum", {0: axis}, [x])


BINDINGS = (
    *(NcnnBinding(op, "Reduction", partial(reduction, n), SOME_AXES) for op, n in OPERATIONS.items()),
    NcnnBinding(
        "cumulative_sum",
        "CumulativeSum",
        cumulative_sum,
        {**FOUR_DIMS, "CumulativeSum is inclusive, and runs forward": "not exclusive and not reverse"},
    ),
)
