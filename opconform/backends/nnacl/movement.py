"""Raw kernels that move data. Their axes are non-negative."""

import ctypes
import math
from functools import partial

import numpy as np

from opconform.backends.nnacl.binding import (
    ANY_WIDTH,
    NO_EMPTY_OUTPUT,
    NO_EMPTY_TENSOR,
    Binding,
    around,
    int32,
)
from opconform.backends.nnacl.c_call import CFunction, Native
from opconform.backends.nnacl.guarded import Buffer
from opconform.backends.nnacl.structs import (
    MAX_SHAPE_SIZE,
    BroadcastShapeInfo,
    SplitParameter,
    StridedSliceParameter,
    UnstackParameter,
)
from opconform.backends.protocol import Call, Limit
from opconform.spec.dtypes import Array

TRANSPOSE = CFunction(
    "void TransposeFp32(const void *x, void *y, int batches, int rows, int columns, int first, int last)"
)
PACK = CFunction(
    "void PackNHWCToNCHWFp32(const void *x, void *y, int batches, int rows, int columns, int task, int tasks)"
)
GATHER = CFunction(
    "int Gather(const void *x, int64_t outer, int64_t inner_bytes, int64_t length, const int *indices, "
    "int64_t count, void *y, int64_t y_stride_bytes, int *bad_index)"
)
SPLIT = CFunction(
    "int DoSplit(const void *x, void **ys, const int *shape, int first, int count, "
    "const SplitParameter *parameter, int element_bytes)"
)
UNSTACK = CFunction(
    "void Unstack(const void *x, void **ys, const UnstackParameter *parameter, int element_bytes)"
)
SLICE_GRAD = CFunction(
    "int DoStridedSliceGrad(const float *dy, float *dx, const int *dx_shape, "
    "const StridedSliceParameter *parameter)"
)
BROADCAST_DTYPES = {32: ("float32", "int32"), 8: ("uint8", "bool"), 16: ("float16",), 64: ("int64",)}
TRANSPOSE_TILE = 8


def allocate(native: Native, call: Call) -> list[Buffer]:
    return [native.buffers.output("y", output.dtype, output.shape) for output in call.outputs]


def addresses(buffers: list[Buffer]) -> Array:
    return np.array([buffer.address for buffer in buffers], np.uintp)


def broadcast_to(function: CFunction, native: Native, call: Call) -> list[Array]:
    (x,), (y,) = call.inputs, allocate(native, call)
    shapes = native.buffers.struct(BroadcastShapeInfo(x.shape, x.ndim, y.shape, len(y.shape)))
    native.call(function, x=x, shapes=shapes, y=y)
    return [y.read()]


def as_matrices(call: Call) -> dict[str, int] | None:
    """The sizes of the permutation as a batch of matrix transposes, if it is one."""
    shape = call.inputs[0].shape
    axes = [axis % len(shape) for axis in call.attrs["axes"]]
    start = next((place for place, axis in enumerate(axes) if place != axis), len(axes))
    split = axes[start] if start < len(axes) else start
    if axes[start:] != [*range(split, len(axes)), *range(start, split)]:
        return None
    parts = {"batches": shape[:start], "rows": shape[start:split], "columns": shape[split:]}
    return {name: math.prod(part) for name, part in parts.items()}


def transpose(function: CFunction, native: Native, call: Call) -> list[Array]:
    (y,), sizes = allocate(native, call), as_matrices(call) or {}
    tiles = sizes["batches"] * math.prod(
        math.ceil(sizes[side] / TRANSPOSE_TILE) for side in ("rows", "columns")
    )
    native.call(function, x=call.inputs[0], y=y, first=0, last=tiles, task=0, tasks=1, **sizes)
    return [y.read()]


def take(native: Native, call: Call) -> list[Array]:
    (x, indices), (y,) = call.inputs, allocate(native, call)
    outer, length, inner = around(x.shape, call.attrs["axis"])
    native.call(
        GATHER,
        x=x,
        outer=outer,
        inner_bytes=inner * x.itemsize,
        length=length,
        indices=int32(indices),
        count=indices.size,
        y=y,
        y_stride_bytes=indices.size * inner * x.itemsize,
        bad_index=native.buffers.output("bad_index", "int32", ()),
    )
    return [y.read()]


def split(native: Native, call: Call) -> list[Array]:
    (x,), ys, axis = call.inputs, allocate(native, call), call.attrs["axis"]
    parameter = SplitParameter(
        num_split_=len(ys),
        split_sizes_=(ctypes.c_int * len(ys))(*call.attrs["sizes"]),
        split_dim_=axis % x.ndim,
        strides_=tuple(around(x.shape, each)[2] for each in range(x.ndim)),
    )
    units = {"first": 0, "count": around(x.shape, axis)[0] * len(ys), "element_bytes": x.itemsize}
    native.call(SPLIT, x=x, ys=addresses(ys), shape=int32(x.shape), parameter=parameter, **units)
    return [y.read() for y in ys]


def unstack(native: Native, call: Call) -> list[Array]:
    (x,), ys = call.inputs, allocate(native, call)
    outer, length, inner = around(x.shape, call.attrs["axis"])
    parameter = UnstackParameter(num_=length, pre_dims_=outer, axis_dim_=length, after_dims_=inner)
    native.call(UNSTACK, x=x, ys=addresses(ys), parameter=parameter, element_bytes=x.itemsize)
    return [y.read() for y in ys]


def strided_slice_gradient(native: Native, call: Call) -> list[Array]:
    """The kernel wants eight axes, dy's shape as `in_shape_`, starts in range and a zeroed output."""
    (x,), (dy,) = call.inputs, call.dy
    starts = zip(call.attrs["starts"], call.attrs["steps"], x.shape, strict=True)
    begins = tuple(slice(start, None, step).indices(length)[0] for start, step, length in starts)
    padding = MAX_SHAPE_SIZE - x.ndim
    parameter = StridedSliceParameter(
        begins_=(0,) * padding + begins,
        strides_=(1,) * padding + call.attrs["steps"],
        in_shape_=(1,) * padding + dy.shape,
        num_axes_=MAX_SHAPE_SIZE,
    )
    dx = native.buffers.updated("dx", np.zeros_like(x))
    native.call(SLICE_GRAD, dy=dy, dx=dx, dx_shape=int32((1,) * padding + x.shape), parameter=parameter)
    return [dx.read()]


def _broadcast_binding(bits: int, dtypes: tuple[str, ...]) -> Binding:
    function = CFunction(f"int BroadcastToSize{bits}(const void *x, BroadcastShapeInfo *shapes, void *y)")
    run, limits = partial(broadcast_to, function), (NO_EMPTY_OUTPUT,)
    return Binding("broadcast_to", "forward", run, (function,), dtypes, limits, needs_current_abi=True)


MATRICES = Limit("the kernel swaps the last two groups of axes", lambda call: as_matrices(call) is None)
_LIMITS = (NO_EMPTY_OUTPUT,)

BINDINGS = (
    *(_broadcast_binding(bits, dtypes) for bits, dtypes in BROADCAST_DTYPES.items()),
    *(
        Binding("permute_dims", "forward", partial(transpose, each), (each,), limits=(*_LIMITS, MATRICES))
        for each in (TRANSPOSE, PACK)
    ),
    Binding("take", "forward", take, (GATHER,), ANY_WIDTH, _LIMITS),
    Binding("split", "forward", split, (SPLIT,), ANY_WIDTH, _LIMITS, needs_current_abi=True),
    Binding("unstack", "forward", unstack, (UNSTACK,), ANY_WIDTH, _LIMITS, needs_current_abi=True),
    Binding(
        "strided_slice",
        "gradient",
        strided_slice_gradient,
        (SLICE_GRAD,),
        limits=(NO_EMPTY_TENSOR,),
        needs_current_abi=True,
    ),
)
