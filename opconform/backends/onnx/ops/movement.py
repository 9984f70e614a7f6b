"""Ops that move elements and compute nothing."""

from opconform.backends.onnx.binding import OnnxBinding, fixed, int64
from opconform.backends.onnx_slice import CLAMPED_START
from opconform.backends.protocol import Call, Limit
from opconform.spec.dtypes import INTEGER_RANGES, Array, Shape


def _expands_both_ways(call: Call) -> bool:
    pairs = zip(reversed(call.inputs[0].shape), reversed(call.attrs["shape"]), strict=False)
    return call.broken == "shape_reachable" and all(a == b or 1 in (a, b) for a, b in pairs)


def _backwards(x: Array, axis: Shape) -> list[Array]:
    last, before_the_first, step = (
        int64([each] * len(axis)) for each in (-1, INTEGER_RANGES["int64"][0], -1)
    )
    return [x, last, before_the_first, int64(axis), step]


BINDINGS = (
    OnnxBinding(
        "broadcast_to",
        "Expand",
        inputs=lambda x, shape: [x, int64(shape)],
        limits=(Limit("Expand broadcasts both ways", _expands_both_ways),),
    ),
    # Without allowzero, a 0 copies the input's dim.
    OnnxBinding("reshape", "Reshape", attrs=fixed(allowzero=1), inputs=lambda x, shape: [x, int64(shape)]),
    OnnxBinding(
        "permute_dims",
        "Transpose",
        "perm=axes",
        limits=(
            Limit(
                "perm counts axes from 0",
                lambda call: not call.broken and min(call.attrs["axes"], default=0) < 0,
            ),
        ),
    ),
    OnnxBinding("concat", "Concat", "axis"),
    OnnxBinding(
        "stack",
        "ConcatFromSequence",
        "axis",
        fixed(new_axis=1),
        lambda *xs, axis: [list(xs)],
        variable="S",
        sequence=True,
    ),
    OnnxBinding("unstack", "SplitToSequence", "axis", fixed(keepdims=0), sequence=True),
    OnnxBinding(
        "split",
        "Split",
        "axis",
        inputs=lambda x, sizes, axis: [x, int64(sizes)],
        outputs=lambda sizes, axis: len(sizes),
    ),
    OnnxBinding("squeeze", "Squeeze", inputs=lambda x, axis: [x, int64(axis)]),
    OnnxBinding("expand_dims", "Unsqueeze", inputs=lambda x, axis: [x, int64([axis])]),
    OnnxBinding(
        "tile",
        "Tile",
        inputs=lambda x, repetitions: [x, int64(repetitions)],
        limits=(
            Limit(
                "Tile takes one count for each axis",
                lambda call: len(call.attrs["repetitions"]) != call.inputs[0].ndim,
            ),
        ),
    ),
    OnnxBinding(
        "strided_slice",
        "Slice",
        inputs=lambda x, starts, ends, steps: [x, *map(int64, (starts, ends, range(x.ndim), steps))],
        limits=(CLAMPED_START,),
    ),
    OnnxBinding("flip", "Slice", inputs=_backwards),
    OnnxBinding("take", "Gather", "axis"),
    OnnxBinding(
        "one_hot",
        "OneHot",
        "axis",
        inputs=lambda indices, values, depth, axis: [indices, int64(depth), values],
        variable="T3",
        given={"T1": "int64", "T2": "int64"},
        limits=(
            Limit(
                "ONNX's own checker wants indices of rank 1 or more", lambda call: call.inputs[0].ndim == 0
            ),
        ),
    ),
    OnnxBinding("tril", "Trilu", attrs=fixed(upper=0), inputs=lambda x, k: [x, int64(k)]),
    OnnxBinding("triu", "Trilu", inputs=lambda x, k: [x, int64(k)]),
    OnnxBinding("space_to_depth", "SpaceToDepth", "blocksize"),
    OnnxBinding("depth_to_space", "DepthToSpace", "blocksize mode"),
)
