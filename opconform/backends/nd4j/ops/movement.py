"""Ops that reshape, join, pick and pad."""

from collections.abc import Sequence

import numpy as np

from opconform.backends.nd4j.arguments import Constant, data_type, ints, longs
from opconform.backends.nd4j.binding import NUMBERS, Args, Custom, Graph, Nd4jBinding, bind, with_bp
from opconform.backends.nd4j.ops.reductions import REPEATED_AXIS
from opconform.backends.protocol import Call, Limit
from opconform.spec.dtypes import DTYPES, FLOATS, Array, dtype_name

_PAD_MODES = ("constant", "reflect", "symmetric")
_NO_MASKS = (0, 0, 0, 0, 0)


def vector(values: Sequence[int], dtype: str = "int64") -> Array:
    return np.array(values, dtype)


def negative_indices(position: int) -> Limit:
    return Limit(
        "indices count from the start only, as in TensorFlow",
        lambda call: any(np.any(indices < 0) for indices in call.inputs[position : position + 1]),
    )


def pad_pairs(pads: Sequence[int]) -> Array:
    """One row of (before, after) for each axis."""
    return vector(pads).reshape(2, -1).T


def _pad(x: Array, pads: Sequence[int], mode: str, constant_value: float) -> Args:
    return Args([x, pad_pairs(pads), np.array(constant_value, x.dtype)], i=[_PAD_MODES.index(mode)])


def _pad_node(x: Array, pads: Sequence[int], mode: str, constant_value: float) -> tuple[object, ...]:
    return x, pad_pairs(pads), Constant("org.nd4j.enums.PadMode", mode.upper()), float(constant_value)


def _one_hot(indices: Array, values: Array, depth: int, axis: int) -> Args:
    off, on = values
    return Args([indices], i=[axis, depth], t=[on, off], d=[dtype_name(values)])


def _one_hot_node(indices: Array, values: Array, depth: int, axis: int) -> tuple[object, ...]:
    off, on = values
    return indices, depth, axis, float(on), float(off), data_type(dtype_name(values))


def _is_no_double(values: Sequence[float]) -> bool:
    return any(isinstance(value, int) and float(value) != value for value in values)


def _is_not_two_doubles(call: Call) -> bool:
    return len(call.inputs) != 2 or call.inputs[1].shape != (2,) or _is_no_double(call.inputs[1].tolist())


def _size_along(x: Array, axis: int) -> int:
    return x.shape[axis] if -x.ndim <= axis < x.ndim else 1


def _blocks(op: str, class_name: str, *limits: Limit) -> Nd4jBinding:
    # The second integer is 0 for NCHW.
    native = Custom(op, lambda x, blocksize, **_: Args([x], i=[blocksize, 0]))
    graph = Graph(
        f"impl.layers.convolution.{class_name}",
        lambda x, blocksize, **_: (x, blocksize, Constant("org.nd4j.enums.DataFormat", "NCHW")),
    )
    return bind(op, DTYPES, native, graph, limits=limits)


def _is_outside_band(call: Call) -> bool:
    (x,) = call.inputs
    return x.ndim >= 2 and not (x.shape[-2] and 0 <= call.attrs["k"] < x.shape[-1])


_SHAPES = (
    bind(
        "reshape",
        DTYPES,
        Custom("reshape", lambda x, shape: Args([x, vector(shape)])),
        Graph("impl.shape.Reshape", lambda x, shape: (x, longs(shape))),
    ),
    bind(
        "permute_dims",
        DTYPES,
        Custom("permute", lambda x, axes: Args([x], i=axes)),
        Graph("impl.shape.Permute", lambda x, axes: (x, ints(axes))),
        limits=(
            Limit("an empty list of axes reverses them", lambda c: bool(c.broken) and not c.attrs["axes"]),
        ),
    ),
    bind(
        "broadcast_to",
        DTYPES,
        Custom("broadcast_to", lambda x, shape: Args([x, vector(shape)])),
        Graph("impl.broadcast.BroadcastTo", lambda x, shape: (x, vector(shape)), differentiable=False),
    ),
    bind(
        "squeeze",
        DTYPES,
        Custom("squeeze", lambda x, axis: Args([x], i=axis)),
        Graph("impl.shape.Squeeze", lambda x, axis: (x, ints(axis))),
        limits=(
            Limit(
                "an empty list of axes means every axis of size 1",
                lambda call: not call.attrs["axis"] and any(1 in x.shape for x in call.inputs),
            ),
            REPEATED_AXIS,
        ),
    ),
    bind(
        "expand_dims",
        DTYPES,
        Custom("expand_dims", lambda x, axis: Args([x], i=[axis])),
        Graph("impl.shape.ExpandDims", lambda x, axis: (x, axis)),
    ),
    bind(
        "flip",
        DTYPES,
        with_bp("reverse", lambda x, axis: Args([x], i=axis)),
        Graph("impl.transforms.custom.Reverse", lambda x, axis: (x, ints(axis))),
        limits=(REPEATED_AXIS,),
    ),
    bind(
        "roll",
        DTYPES,
        # Shifts and axes must be int32.
        Custom("roll", lambda x, shift, axis: Args([x, vector(shift, "int32"), vector(axis, "int32")])),
        Graph(
            "custom.Roll",
            lambda x, shift, axis: (x, vector(shift, "int32"), vector(axis, "int32")),
            differentiable=False,
        ),
    ),
    bind(
        "tile",
        DTYPES,
        with_bp("tile", lambda x, repetitions: Args([x], i=repetitions)),
        Graph("impl.shape.Tile", lambda x, repetitions: (x, ints(repetitions))),
    ),
    _blocks("space_to_depth", "SpaceToDepth"),
    _blocks(
        "depth_to_space",
        "DepthToSpace",
        Limit("depth_to_space has the DCR order only", lambda call: call.attrs["mode"] != "DCR"),
    ),
)

_JOINS = (
    bind(
        "concat",
        DTYPES,
        with_bp("concat", lambda *xs, axis: Args(xs, i=[axis])),
        Graph("impl.shape.Concat", lambda *xs, axis: (list(xs), axis), arity=None),
    ),
    bind(
        "stack",
        DTYPES,
        Custom("stack", lambda *xs, axis=None: Args(xs, i=[axis])),
        Graph("impl.shape.Stack", lambda *xs, axis: (list(xs), axis), arity=None),
    ),
    bind(
        "unstack",
        NUMBERS,
        Custom("unstack", lambda x, axis: Args([x], i=[axis])),
        Graph("impl.shape.Unstack", lambda x, axis: (x, axis, _size_along(x, axis))),
    ),
    bind(
        "split",
        NUMBERS,
        Custom("split_v", lambda x, sizes, axis=None: Args([x, vector(sizes)], i=[axis])),
        Graph(
            "impl.shape.SplitV",
            lambda x, sizes, axis: (x, vector(sizes), len(sizes), axis),
            differentiable=False,
        ),
    ),
    bind(
        "split",
        NUMBERS,
        Graph("impl.shape.Split", lambda x, sizes, axis: (x, len(sizes), axis)),
        limits=(Limit("Split makes equal parts", lambda call: len(set(call.attrs["sizes"])) != 1),),
    ),
)

_ODD_PADS = Limit("pads come in pairs", lambda call: len(call.attrs["pads"]) % 2 == 1)

_INDEXING = (
    bind("pad", DTYPES, Custom("pad", _pad), limits=(_ODD_PADS,)),
    bind(
        "pad",
        DTYPES,
        Graph("impl.transforms.Pad", _pad_node),
        limits=(
            _ODD_PADS,
            Limit("the value is a double", lambda call: _is_no_double([call.attrs["constant_value"]])),
        ),
    ),
    bind(
        "strided_slice",
        DTYPES,
        with_bp(
            "strided_slice", lambda x, starts, ends, steps: Args([x], i=_NO_MASKS + starts + ends + steps)
        ),
        Graph(
            "impl.shape.StridedSlice", lambda x, starts, ends, steps: (x, *map(longs, (starts, ends, steps)))
        ),
    ),
    bind(
        "take",
        NUMBERS,
        # The flag turns on the check of the indices.
        Custom("gather", lambda x, indices, axis=None: Args([x, indices], i=[axis], b=[True])),
        Graph("impl.shape.Gather", lambda x, indices, axis: (x, indices, axis), arity=2),
        limits=(negative_indices(1),),
    ),
    bind(
        "gather_nd",
        NUMBERS,
        Custom("gather_nd", lambda x, indices: Args([x, indices], b=[True])),
        Graph("impl.shape.GatherNd", arity=2, differentiable=False),
        limits=(negative_indices(1),),
    ),
    bind(
        "scatter_nd",
        NUMBERS,
        # ND4J's own scatter_nd is TensorFlow's, which starts from zeros. The flags: lock, and check indices.
        Custom("scatter_nd_update", lambda *inputs: Args(inputs, b=[True, True])),
        Graph("impl.scatter.ScatterNdUpdate", arity=3, differentiable=False),
        limits=(negative_indices(1),),
    ),
    bind(
        "one_hot",
        NUMBERS,
        Custom("onehot", _one_hot),
        Graph("impl.shape.OneHot", _one_hot_node, arity=2, differentiable=False),
        limits=(negative_indices(0), Limit("the values are two doubles", _is_not_two_doubles)),
    ),
    bind(
        "triu",
        FLOATS,
        with_bp("triu", lambda x, k=None: Args([x], i=[k])),
        Graph("custom.Triu", lambda x, k: (x, k)),
    ),
    bind(
        "tril",
        NUMBERS,
        # The counts of lower and upper diagonals to keep.
        Custom("matrix_band_part", lambda x, k: Args([x], i=[_size_along(x, -2) - 1, k])),
        limits=(Limit("the band must hold the main diagonal and lie in the matrix", _is_outside_band),),
    ),
)

BINDINGS = _SHAPES + _JOINS + _INDEXING
