"""Ops that move elements and compute nothing."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from opconform.backends.mnn.binding import (
    EVERY_INPUT,
    FIRST_INPUT,
    NUMBERS,
    UNPACKED,
    MnnBinding,
    express,
)
from opconform.backends.mnn.model_ops import load_op, model
from opconform.backends.mnn.variables import F, Var, elements, integers
from opconform.backends.protocol import Call, Limit

_PAD_MODES = {"constant": F.CONSTANT, "reflect": F.REFLECT, "symmetric": F.SYMMETRIC}
# From the schema's DepthToSpaceMode.
_DEPTH_ORDERS = {"DCR": 0, "CRD": 1}


def _when(attr: str, test: Callable[[Any], bool], reason: str) -> Limit:
    return Limit(reason, lambda call: test(call.attrs[attr]))


def _negative_index(position: int, reason: str) -> Limit:
    return Limit(reason, lambda call: bool((call.inputs[position] < 0).any()))


INDICES_FROM_ZERO = _negative_index(1, "indices start at 0: MNN's converter wraps negative ones first")


def _is_expand(call: Call) -> bool:
    pairs = zip(reversed(call.inputs[0].shape), reversed(call.attrs["shape"]), strict=False)
    return (
        call.broken is not None
        and min(call.attrs["shape"], default=0) >= 0
        and all(a == b or 1 in (a, b) for a, b in pairs)
    )


def _raster(x: Var, shape: Sequence[int], regions: Sequence[Mapping[str, Any]]) -> Var:
    flat = [
        number
        for r in regions
        for number in (r["src_offset"], *r["src_strides"], r["dst_offset"], *r["dst_strides"], *r["size"])
    ]
    return F.raster([x] * len(regions), flat, shape)


def pad_pairs(pads: Sequence[int]) -> Var:
    """MNN wants each axis's begin next to its end."""
    return integers(np.reshape(pads, (2, len(pads) // 2)).T)


def _strided_slice(x: Var, starts: Sequence[int], ends: Sequence[int], steps: Sequence[int]) -> Var:
    return F.strided_slice(x, integers(starts), integers(ends), integers(steps), 0, 0, 0, 0, 0)


def _one_hot(indices: Var, values: Var, depth: int, axis: int) -> Var:
    off, on = elements(values)
    return F.one_hot(indices, depth, on, off, axis)


def _triangle(op: str, band: Callable[[int], tuple[int, int]]) -> MnnBinding:
    return MnnBinding(
        op,
        "expr.matrix_band_part",
        lambda x, k: F.matrix_band_part(x, *band(k)),
        layouts=UNPACKED,
        gradients=EVERY_INPUT,
        limits=(_when("k", lambda k: max(band(k)) < 0, "a band always holds the main diagonal"),),
    )


def _moved(op: str, name: str, build: Callable[..., Any], **options: Any) -> MnnBinding:
    return MnnBinding(op, f"expr.{name}", build, NUMBERS, **options)


BINDINGS = (
    _moved(
        "broadcast_to",
        "broadcast_to",
        lambda x, shape: F.broadcast_to(x, integers(shape)),
        gradients=EVERY_INPUT,
        limits=(Limit("BroadcastTo is also ONNX's Expand, which broadcasts both ways", _is_expand),),
    ),
    express(
        "reshape",
        "reshape",
        "shape",
        dtypes=NUMBERS,
        gradients=EVERY_INPUT,
        limits=(_when("shape", lambda shape: 0 in shape, "0 copies the input's dim"),),
    ),
    express("permute_dims", "transpose", "axes", dtypes=NUMBERS, gradients=EVERY_INPUT),
    # Raster is the raw copy under the other ops, which work out its regions. It checks nothing.
    _moved(
        "raster",
        "raster",
        _raster,
        checks_rules=False,
        layouts=UNPACKED,
        gradients=EVERY_INPUT,
        limits=(
            _when("regions", lambda regions: not regions, "an input is given only as a region's source"),
        ),
    ),
    _moved("concat", "concat", lambda *xs, axis: F.concat(list(xs), axis), gradients=EVERY_INPUT),
    _moved("stack", "stack", lambda *xs, axis: F.stack(list(xs), axis)),
    express("unstack", "unstack", "axis", dtypes=NUMBERS, defaults=frozenset({"axis"})),
    express(
        "split",
        "split",
        "sizes",
        "axis",
        dtypes=NUMBERS,
        gradients=EVERY_INPUT,
        limits=(_when("sizes", lambda sizes: len(sizes) == 1, "a single size is a number of equal parts"),),
    ),
    express(
        "squeeze",
        "squeeze",
        "axis",
        dtypes=NUMBERS,
        gradients=EVERY_INPUT,
        limits=(_when("axis", lambda axis: not axis, "an empty list of axes means all of length 1"),),
    ),
    express("expand_dims", "expand_dims", "axis", dtypes=NUMBERS),
    _moved("unsqueeze", "unsqueeze", lambda x, axes: F.unsqueeze(x, list(axes)), gradients=EVERY_INPUT),
    _moved("expand_dims", "unsqueeze", lambda x, axis: F.unsqueeze(x, [axis]), gradients=EVERY_INPUT),
    _moved(
        "flip",
        "reverse",
        lambda x, axis: F.reverse(x, integers(axis)),
        layouts=UNPACKED,
        limits=(_when("axis", lambda axis: len(axis) != 1, "Reverse takes one axis"),),
    ),
    _moved("tile", "tile", lambda x, repetitions: F.tile(x, integers(repetitions))),
    _moved(
        "pad",
        "pad",
        lambda x, pads, mode, constant_value: F.pad(x, pad_pairs(pads), _PAD_MODES[mode]),
        limits=(
            Limit(
                "expr.pad has no constant but 0",
                lambda call: call.attrs["mode"] == "constant" and call.attrs["constant_value"] != 0,
            ),
            _when("pads", lambda pads: len(pads) % 2 == 1, "pads are given in pairs"),
        ),
    ),
    _moved("strided_slice", "strided_slice", _strided_slice, gradients=EVERY_INPUT),
    express(
        "take",
        "gather",
        dtypes=NUMBERS,
        layouts=UNPACKED,
        limits=(_when("axis", lambda axis: axis != 0, "expr.gather has no axis"), INDICES_FROM_ZERO),
    ),
    model(
        "take",
        "GatherV2",
        lambda x, indices, axis: load_op("GatherV2", [x, indices, integers(axis)]),
        dtypes=NUMBERS,
        layouts=UNPACKED,
        gradients=FIRST_INPUT,
        limits=(INDICES_FROM_ZERO,),
        gradient_limits=(_when("axis", lambda axis: axis != 0, "GatherGrad is declared for axis 0 only"),),
    ),
    express("gather_nd", "gather_nd", dtypes=NUMBERS, layouts=UNPACKED),
    MnnBinding(
        "one_hot",
        "expr.one_hot",
        _one_hot,
        layouts=UNPACKED,
        operands=1,
        limits=(
            Limit("the off and on values are two arguments", lambda call: call.inputs[1].size != 2),
            _negative_index(0, "a negative index is documented to match no position"),
        ),
    ),
    # A negative width keeps the whole of that side.
    _triangle("tril", lambda k: (-1, k)),
    _triangle("triu", lambda k: (-k, -1)),
    express("space_to_depth", "space_to_depth", "blocksize", dtypes=NUMBERS, image=True),
    express(
        "depth_to_space",
        "depth_to_space",
        "blocksize",
        dtypes=NUMBERS,
        image=True,
        limits=(_when("mode", lambda mode: mode != "DCR", "expr.depth_to_space has only the DCR order"),),
    ),
    model(
        "depth_to_space",
        "DepthToSpace",
        lambda x, blocksize, mode: load_op(
            "DepthToSpace", [x], blockSize=blocksize, mode=_DEPTH_ORDERS[mode]
        ),
        dtypes=NUMBERS,
        image=True,
    ),
)
