"""Ops that move elements. Their shapes, axes and sizes are constants of the model."""

from functools import partial

from opconform.backends.litert.dtypes import COMMON, FLOAT32, FLOATS, LEVELS, NUMBERS, WITH_BFLOAT16
from opconform.backends.litert.model import Operator, Tensor, constant, like, operator, options
from opconform.backends.litert.row import Only, Row
from opconform.spec.dtypes import DTYPES, NUMPY_DTYPES, Shape

DELEGATED = (*FLOATS, *LEVELS)
_REFLECT, _SYMMETRIC = 0, 1
_HAS_AN_AXIS = Only("rank(x) > 0", "XNNPACK needs an axis")
_CONSTANT_MODE = Only("mode == 'constant'", "the operator pads with a constant")
_IN_PAIRS = Only("len(pads) % 2 == 0", "the widths are a table of pairs")
_PAD_LIMITS = (_CONSTANT_MODE, _IN_PAIRS, Only("rank(x) <= 5", "the operator takes up to 5 dims"))
_BLOCKS = Only("blocksize > 1", "XNNPACK needs blocks of more than one pixel")
_FITS_INT32 = Only(
    "all(-2 ** 31 <= each < 2 ** 31 for each in starts + ends + steps)", "the operator's indices are int32"
)


def _pairs(widths: Shape) -> Tensor:
    """From all the starts and then all the ends, to a row for each axis."""
    count = len(widths) // 2
    return constant(list(zip(widths[:count], widths[count:], strict=True))).converted("reshape", count, 2)


def _padding_value(x: Tensor, value: float) -> Tensor:
    made = constant(value, NUMPY_DTYPES[x.dtype])
    made.quantisation = x.quantisation
    return made


def _pad_with(x: Tensor, pads: Shape, mode: str, constant_value: float) -> Operator:
    return operator(x, _pairs(pads), _padding_value(x, constant_value))


def _mirror_pad(x: Tensor, pads: Shape, mode: str, constant_value: float) -> Operator:
    chosen = options("MirrorPad", mode=_REFLECT if mode == "reflect" else _SYMMETRIC)
    return operator(x, _pairs(pads), options=chosen)


def _stablehlo_pad(x: Tensor, pads: Shape, mode: str, constant_value: float) -> Operator:
    count = len(pads) // 2
    widths = options(
        "StablehloPad",
        edgePaddingLow=pads[:count],
        edgePaddingHigh=pads[count:],
        interiorPadding=(0,) * count,
    )
    return operator(x, _padding_value(x, constant_value), options=widths)


def _split_evenly(x: Tensor, sizes: Shape, axis: int) -> Operator:
    parts = [like(x) for _ in sizes]
    return operator(constant(axis), x, options=options("Split", numSplits=len(sizes)), results=parts)


def _split(x: Tensor, sizes: Shape, axis: int) -> Operator:
    parts, count = [like(x) for _ in sizes], options("SplitV", numSplits=len(sizes))
    return operator(x, constant(sizes), constant(axis), options=count, results=parts)


def _unstack(x: Tensor, axis: int) -> Operator:
    count = x.shape[axis] if -len(x.shape) <= axis < len(x.shape) else 1
    return operator(
        x, options=options("Unpack", num=count, axis=axis), results=[like(x) for _ in range(count)]
    )


def _strided_slice(x: Tensor, starts: Shape, ends: Shape, steps: Shape) -> Operator:
    return operator(x, constant(starts), constant(ends), constant(steps), options=options("StridedSlice"))


def _slice(x: Tensor, starts: Shape, ends: Shape, steps: Shape) -> Operator:
    return operator(
        x, constant(starts), constant([end - start for start, end in zip(starts, ends, strict=True)])
    )


def _space_and_batch(x: Tensor, block_shape: Shape, **widths: Shape) -> Operator:
    """`widths` has the pads or the crops."""
    return operator(x, constant(block_shape), *map(_pairs, widths.values()))


_pad = partial(Row, "pad")
_image = partial(Row, is_image=True, has_reference=True)
ROWS = (
    Row(
        "reshape",
        "RESHAPE",
        DTYPES,
        lambda x, shape: operator(x, constant(shape)),
        xnnpack=DELEGATED,
        xnnpack_limits=(
            Only("0 < len(shape) <= 6 and rank(x) <= 6", "XNNPACK takes 1 to 6 dims"),
            Only(
                "shape != [0] and shape != [-1]", "XNNPACK takes this shape for the legacy form of a scalar"
            ),
        ),
    ),
    Row("expand_dims", "EXPAND_DIMS", DTYPES, lambda x, axis: operator(x, constant(axis))),
    Row(
        "squeeze",
        "SQUEEZE",
        DTYPES,
        lambda x, axis: operator(x, options=options("Squeeze", squeezeDims=axis)),
        (Only("len(axis) > 0", "without axes, SQUEEZE drops every axis of size 1"),),
    ),
    Row(
        "permute_dims",
        "TRANSPOSE",
        DTYPES,
        lambda x, axes: operator(x, constant(axes)),
        xnnpack=DELEGATED,
        xnnpack_limits=(_HAS_AN_AXIS, Only("len(axes) > 0", "XNNPACK needs an axis")),
        has_reference=True,
    ),
    Row("broadcast_to", "BROADCAST_TO", DTYPES, lambda x, shape: operator(x, constant(shape))),
    Row("tile", "TILE", DTYPES, lambda x, repetitions: operator(x, constant(repetitions))),
    Row("flip", "REVERSE_V2", COMMON, lambda x, axis: operator(x, constant(axis))),
    Row(
        "concat",
        "CONCATENATION",
        (*COMMON, "uint32"),
        lambda *xs, axis: operator(*xs, options=options("Concatenation", axis=axis)),
        xnnpack=DELEGATED,
        xnnpack_limits=(Only("2 <= len(xs) <= 5", "XNNPACK joins 2 to 5 tensors"),),
    ),
    Row(
        "stack",
        "PACK",
        (*NUMBERS, "uint32"),
        lambda *xs, axis: operator(*xs, options=options("Pack", valuesCount=len(xs), axis=axis)),
    ),
    Row("unstack", "UNPACK", (*WITH_BFLOAT16, "int16", "int32", *LEVELS, "bool"), _unstack),
    Row("split", "SPLIT_V", NUMBERS, _split),
    Row(
        "split",
        "SPLIT",
        NUMBERS,
        _split_evenly,
        (Only("min(sizes) == max(sizes) and sum(sizes) == shape(x)[axis]", "SPLIT makes equal parts"),),
        xnnpack=DELEGATED,
        xnnpack_limits=(Only("2 <= len(sizes) <= 4", "XNNPACK makes 2 to 4 parts"),),
    ),
    Row(
        "strided_slice",
        "STRIDED_SLICE",
        DTYPES,
        _strided_slice,
        (_FITS_INT32,),
        xnnpack=DELEGATED,
        xnnpack_limits=(_HAS_AN_AXIS, Only("all(step == 1 for step in steps)", "XNNPACK needs steps of 1")),
        has_reference=True,
    ),
    Row(
        "strided_slice",
        "SLICE",
        DTYPES,
        _slice,
        (
            Only(
                "len(starts) == len(ends) == len(steps) == rank(x) "
                "and all(step == 1 and 0 <= start <= end <= size "
                "for start, end, step, size in zip(starts, ends, steps, shape(x)))",
                "SLICE takes a block that lies within the tensor",
            ),
        ),
        xnnpack=DELEGATED,
        xnnpack_limits=(_HAS_AN_AXIS, Only("size(y) > 0", "XNNPACK needs a block with elements")),
        has_reference=True,
    ),
    _pad(
        "PAD",
        COMMON,
        lambda x, pads, **_: operator(x, _pairs(pads)),
        (*_PAD_LIMITS, Only("constant_value == 0", "PAD pads with zeros", steers=True)),
        xnnpack=DELEGATED,
        xnnpack_limits=(_HAS_AN_AXIS,),
        has_reference=True,
    ),
    _pad("PADV2", COMMON, _pad_with, _PAD_LIMITS, has_reference=True),
    _pad(
        "MIRROR_PAD", DTYPES, _mirror_pad, (Only("mode != 'constant'", "MIRROR_PAD only mirrors"), _IN_PAIRS)
    ),
    _pad(
        "STABLEHLO_PAD",
        DTYPES,
        _stablehlo_pad,
        (_CONSTANT_MODE, _IN_PAIRS, Only("rank(x) > 0", "the operator needs an axis")),
        options=("negative_pads",),
    ),
    _image(
        "depth_to_space",
        "DEPTH_TO_SPACE",
        ("float32", "int32", "int64", *LEVELS),
        lambda x, blocksize, mode: operator(x, options=options("DepthToSpace", blockSize=blocksize)),
        (Only("mode == 'DCR'", "the operator has only the order DCR", steers=True),),
        xnnpack=DELEGATED,
        xnnpack_limits=(_BLOCKS,),
    ),
    _image(
        "space_to_depth",
        "SPACE_TO_DEPTH",
        ("float32", "int32", "int64", *LEVELS),
        lambda x, blocksize: operator(x, options=options("SpaceToDepth", blockSize=blocksize)),
        xnnpack=(*FLOAT32, *LEVELS),
        xnnpack_limits=(_BLOCKS,),
    ),
    _image("space_to_batch", "SPACE_TO_BATCH_ND", DTYPES, _space_and_batch),
    _image("batch_to_space", "BATCH_TO_SPACE_ND", DTYPES, _space_and_batch),
)
