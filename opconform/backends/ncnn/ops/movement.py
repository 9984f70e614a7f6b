"""Layers that move elements."""

from collections.abc import Sequence

import numpy as np

from opconform.backends.ncnn.binding import FOUR_DIMS, NcnnBinding
from opconform.backends.ncnn.network import Run, per_axis, tagged
from opconform.backends.protocol import Limit
from opconform.spec.dtypes import Array

Ints = Sequence[int]
# For the ops whose attributes have an entry for each axis, or change the rank.
REAL_DIMS = {"a Mat has 1 to 4 dims": "1 <= rank(x) <= 4 and rank(y) <= 4"}
# By Permute's `order_type`: the input's axes, in the order of the output's from its last.
ORDERS = {
    1: "w",
    2: "wh hw",
    3: "whc hwc wch cwh hcw chw",
    4: "whdc hwdc wdhc dwhc hdwc dhwc whcd hwcd wchd cwhd hcwd chwd "
    "wdch dwch wcdh cwdh dcwh cdwh hdcw dhcw hcdw chdw dchw cdhw",
}
PAD_TYPES = {"constant": 0, "edge": 1, "reflect": 2}


def concat(run: Run, *xs: Array, axis: int) -> list[Array]:
    return run("Concat", {0: axis}, xs)


def split(run: Run, x: Array, sizes: Ints, axis: int) -> list[Array]:
    return run("Slice", {0: sizes, 1: axis}, [x], outputs=len(sizes))


def strided_slice(run: Run, x: Array, starts: Ints, ends: Ints, steps: Ints) -> list[Array]:
    return run("Crop", {9: starts, 10: ends, 11: list(range(x.ndim))}, [x])


def pad(run: Run, x: Array, pads: Ints, mode: str, constant_value: float) -> list[Array]:
    params = {4: PAD_TYPES[mode], 5: float(constant_value)}
    params |= per_axis((2, 0, 7), pads[: x.ndim]) | per_axis((3, 1, 8), pads[x.ndim :])
    return run("Padding", params, [x])


def permute_dims(run: Run, x: Array, axes: Ints) -> list[Array]:
    orders = ORDERS[x.ndim].split()
    names = orders[0][::-1]
    return run("Permute", {0: orders.index("".join(names[axis] for axis in reversed(axes)))}, [x])


def reshape(run: Run, x: Array, shape: Ints) -> list[Array]:
    return run("Reshape", per_axis((0, 1, 11, 2) if len(shape) == 4 else (0, 1, 2), shape or [1]), [x])


def flatten(run: Run, x: Array, axis: int) -> list[Array]:
    return run("Flatten", {}, [x], batched=True)


def squeeze(run: Run, x: Array, axis: Ints) -> list[Array]:
    return run("Squeeze", {3: axis}, [x])


def expand_dims(run: Run, x: Array, axis: int) -> list[Array]:
    return run("ExpandDims", {3: [axis]}, [x])


def unsqueeze(run: Run, x: Array, axes: Ints) -> list[Array]:
    return run("ExpandDims", {3: axes}, [x])


def flip(run: Run, x: Array, axis: Ints) -> list[Array]:
    return run("Flip", {0: axis}, [x])


def tile(run: Run, x: Array, repetitions: Ints) -> list[Array]:
    return run("Tile", {2: repetitions}, [x])


def depth_to_space(run: Run, x: Array, blocksize: int, mode: str) -> list[Array]:
    return run("PixelShuffle", {0: blocksize, 1: mode == "DCR"}, [x], batched=True)


def space_to_depth(run: Run, x: Array, blocksize: int) -> list[Array]:
    return run("Reorg", {0: blocksize, 1: 1}, [x], batched=True)


def take(run: Run, x: Array, indices: Array, axis: int) -> list[Array]:
    params = {0: x.shape[1], 1: len(x), 3: x.size}
    return run("Embed", params, [indices.astype(np.int32)], tagged(x), batched=indices.ndim == 2)


def kv_cache_update(run: Run, past_cache: Array, update: Array, axis: int) -> list[Array]:
    return run("CopyTo", {9: [0], 11: [axis]}, [past_cache, update])


BINDINGS = (
    NcnnBinding("concat", "Concat", concat, FOUR_DIMS),
    NcnnBinding("split", "Slice", split, {**FOUR_DIMS, "no part is empty": "min(sizes) > 0"}),
    NcnnBinding(
        "strided_slice",
        "Crop",
        strided_slice,
        {
            **REAL_DIMS,
            "Crop has no steps": "all(step == 1 for step in steps)",
            "the slice is not empty": "size(y) > 0",
            "-233 stands for a start or an end that is left out": "-233 not in [*starts, *ends]",
        },
    ),
    NcnnBinding(
        "pad",
        "Padding",
        pad,
        {
            **REAL_DIMS,
            "Padding has no symmetric mode": "mode != 'symmetric'",
            "Padding pads the last 3 axes": "rank(x) < 4 or pads[0] == pads[4] == 0",
        },
        options=("mode=edge",),
    ),
    NcnnBinding("permute_dims", "Permute", permute_dims, REAL_DIMS),
    NcnnBinding(
        "reshape", "Reshape", reshape, {**FOUR_DIMS, "a shape has at most 4 dims": "len(shape) <= 4"}
    ),
    NcnnBinding(
        "flatten",
        "Flatten",
        flatten,
        {"Flatten joins all axes but the batch": "2 <= rank(x) <= 5 and axis in [1, 1 - rank(x)]"},
    ),
    NcnnBinding("squeeze", "Squeeze", squeeze, REAL_DIMS),
    NcnnBinding("expand_dims", "ExpandDims", expand_dims, REAL_DIMS),
    NcnnBinding("unsqueeze", "ExpandDims", unsqueeze, REAL_DIMS),
    NcnnBinding("flip", "Flip", flip, REAL_DIMS),
    NcnnBinding("tile", "Tile", tile, REAL_DIMS),
    NcnnBinding("depth_to_space", "PixelShuffle", depth_to_space),
    NcnnBinding("space_to_depth", "Reorg", space_to_depth),
    NcnnBinding(
        "take",
        "Embed",
        take,
        {
            "Embed takes rows of a matrix": "rank(x) == 2 and axis % 2 == 0",
            "the indices are a batch of vectors": "1 <= rank(indices) <= 2",
        },
        (
            Limit(
                "an index of Embed never counts from the end", lambda call: bool((call.inputs[1] < 0).any())
            ),
        ),
    ),
    NcnnBinding("kv_cache_update", "CopyTo", kv_cache_update, FOUR_DIMS),
)
