"""Reductions, top-k and segment sums."""

import math
from functools import partial

import numpy as np

from opconform.backends.nnacl.binding import NO_EMPTY_OUTPUT, NO_EMPTY_TENSOR, Binding, around
from opconform.backends.nnacl.c_call import ELEMENT_DTYPES, CFunction, Native
from opconform.backends.nnacl.structs import TopkParameter
from opconform.backends.protocol import Call, Limit
from opconform.spec.dtypes import Array

REDUCTIONS = {
    "reduce_sum": {"ReduceSumByLastAxis": "float", "ReduceSum": "float", "IntReduceSum": "int"},
    "reduce_max": {"ReduceMaxByLastAxis": "float", "ReduceMax": "float", "IntReduceMax": "int"},
    "reduce_min": {"ReduceMin": "float", "IntReduceMin": "int"},
    "reduce_mean": {"ReduceMean": "float", "IntReduceMean": "int"},
    "reduce_prod": {"ReduceProd": "float", "IntReduceProd": "int"},
    "reduce_l2": {"ReduceL2Norm": "float"},
    "reduce_sum_square": {"ReduceSumSquare": "float"},
    "reduce_all": {"ReduceAll": "bool"},
}
# The kernels deal the outer slices out to threads. One after the other, two tasks cover that too.
TASKS = 2


def merged(call: Call) -> tuple[int, int, int] | None:
    """The sizes outside, along and inside the reduced axes, if they can be seen as one axis."""
    shape = call.inputs[0].shape
    axes = {axis % len(shape) for axis in call.attrs["axes"]}
    if not axes:
        return None
    first, last = min(axes), max(axes) + 1
    if any(shape[axis] != 1 for axis in range(first, last) if axis not in axes):
        return None
    return math.prod(shape[:first]), math.prod(shape[first:last]), math.prod(shape[last:])


ADJACENT_AXES = Limit(
    "the kernel reduces one axis, or adjacent axes seen as one", lambda call: not merged(call)
)
INNERMOST_AXES = Limit(
    "the kernel reduces the innermost axis", lambda call: (sizes := merged(call)) is None or sizes[2] != 1
)
LARGEST = Limit("the kernel only finds the largest", lambda call: not call.attrs["largest"])


def reduce(function: CFunction, native: Native, call: Call) -> list[Array]:
    sizes = dict(zip(("outer", "length", "inner"), merged(call) or (), strict=True))
    x = native.buffers.input("x", call.inputs[0])
    y = native.buffers.output("y", function.parameter("y").dtype, call.outputs[0].shape)
    for task in range(TASKS):
        native.call(function, x=x, y=y, task=task, tasks=TASKS, **sizes)
    return [y.read()]


def top_k(function: CFunction, native: Native, call: Call) -> list[Array]:
    (x,), (result, _) = call.inputs, call.outputs
    outer, length, inner = around(x.shape, call.attrs["axis"])
    values = native.buffers.output("values", result.dtype, result.shape)
    indices = native.buffers.output("indices", "int32", result.shape)
    # A node is a float and an int32.
    nodes = native.buffers.output("nodes", "int32", (length, 2))
    parameter = TopkParameter(
        k_=call.attrs["k"],
        sorted_=True,
        dim_size_=length,
        outer_loop_num_=outer,
        inner_loop_num_=inner,
        topk_node_list_=nodes.address,
    )
    native.call(function, x=x, values=values, indices=indices, parameter=parameter)
    return [values.read(), indices.read().astype(np.int64)]


def segment_sum(function: CFunction, native: Native, call: Call) -> list[Array]:
    x, ids = call.inputs
    shape = call.outputs[0].shape
    # The kernel adds to its output.
    y = native.buffers.updated("y", np.zeros(shape, x.dtype))
    ids, row = ids.astype(function.parameter("ids").dtype), math.prod(shape[1:])
    native.call(function, x=x, size=x.size, row=row, ids=ids, y=y, segments=shape[0], y_row=row)
    return [y.read()]


def _reduce_binding(op: str, symbol: str, element: str) -> Binding:
    function = CFunction(
        f"int {symbol}(int outer, int inner, int length, const {element} *x, {element} *y, "
        "int task, int tasks)"
    )
    limits = (NO_EMPTY_OUTPUT, INNERMOST_AXES if symbol.endswith("ByLastAxis") else ADJACENT_AXES)
    return Binding(op, "forward", partial(reduce, function), (function,), (ELEMENT_DTYPES[element],), limits)


def _top_k_binding(symbol: str, dtype: str) -> Binding:
    function = CFunction(f"void {symbol}(void *x, void *values, int *indices, TopkParameter *parameter)")
    run, limits = partial(top_k, function), (NO_EMPTY_TENSOR, LARGEST)
    return Binding(
        "top_k", "forward", run, (function,), (dtype,), limits, {"tie_index": "first"}, needs_current_abi=True
    )


def _segment_binding(element: str, index: str) -> Binding:
    function = CFunction(
        f"int UnsortedSegmentSum_{element}_{index}(const {element} *x, int size, int row, "
        f"const {index} *ids, {element} *y, int segments, int y_row)"
    )
    run, dtypes = partial(segment_sum, function), (ELEMENT_DTYPES[element],)
    return Binding("segment_sum", "forward", run, (function,), dtypes, (NO_EMPTY_OUTPUT,))


BINDINGS = (
    *(_reduce_binding(op, *kernel) for op, kernels in REDUCTIONS.items() for kernel in kernels.items()),
    _top_k_binding("Topk", "float32"),
    _top_k_binding("TopkInt", "int32"),
    *(_segment_binding(element, index) for element in ("float", "int") for index in ("int", "int64_t")),
)
