"""Ops that only move elements."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from opconform.backends.protocol import Limit
from opconform.backends.torch.binding import COMMON, SCALAR_AXIS, TorchBinding, documented
from opconform.spec.dtypes import DTYPES, Shape

KEPT_SIZE = Limit(
    "to broadcast_to, a size of -1 means the input's own", lambda call: -1 in call.attrs["shape"]
)
KEPT_AXIS = documented("squeeze leaves an axis whose size is not 1 as it is", "sizes_are_one")


def _raster(x: Tensor, shape: Shape, regions: Sequence[Mapping[str, Any]]) -> Tensor:
    def offsets(side: str) -> Tensor:
        # Not as_strided, which takes no negative stride. Nor a matrix product: CUDA has none of integers.
        grids = [
            torch.cartesian_prod(*map(torch.arange, region["size"]))
            .mul(torch.tensor(region[f"{side}_strides"]))
            .sum(1)
            .add(region[f"{side}_offset"])
            for region in regions
        ]
        return torch.cat([torch.arange(0), *grids])

    return x.new_zeros(math.prod(shape)).index_copy(0, offsets("dst"), x.take(offsets("src"))).view(shape)


def _roll(x: Tensor, shift: Shape, axis: Shape) -> Tensor:
    # With no axes, roll flattens its input.
    return x.roll(shift, axis) if shift or axis else x.clone()


def _strided_slice(x: Tensor, starts: Shape, ends: Shape, steps: Shape) -> Tensor:
    # Steps must be positive. In a flipped axis, index i is at -1 - i.
    slices = [
        slice(start, end, step) if step > 0 else slice(-1 - start, -1 - end, -step)
        for start, end, step in zip(starts, ends, steps, strict=True)
    ]
    return x.flip([axis for axis, step in enumerate(steps) if step < 0])[tuple(slices)]


def _take(x: Tensor, indices: Tensor, axis: int) -> Tensor:
    # index_select takes neither negative indices nor a matrix of them.
    return torch.ops.aten.index(x, [*[None] * range(x.ndim)[axis], indices])


def _one_hot(indices: Tensor, values: Tensor, depth: int, axis: int) -> Tensor:
    hot = functional.one_hot(torch.where(indices < 0, indices + depth, indices), depth)
    return values[hot.movedim(-1, axis)]


def _space_to_depth(x: Tensor, blocksize: int) -> Tensor:
    # The pixel shuffles order channels as (C, row, column); ONNX's default is (row, column, C).
    y = functional.pixel_unshuffle(x, blocksize)
    return y.unflatten(1, (x.size(1), blocksize**2)).transpose(1, 2).flatten(1, 2)


def _depth_to_space(x: Tensor, blocksize: int, mode: str) -> Tensor:
    if mode == "DCR":
        x = x.unflatten(1, (blocksize**2, x.size(1) // blocksize**2)).transpose(1, 2).flatten(1, 2)
    return functional.pixel_shuffle(x, blocksize)


BINDINGS = [
    TorchBinding(
        "broadcast_to", "broadcast_to", lambda x, shape: x.broadcast_to(shape), DTYPES, (KEPT_SIZE,)
    ),
    TorchBinding("reshape", "reshape", lambda x, shape: x.reshape(shape), DTYPES),
    TorchBinding("permute_dims", "permute", lambda x, axes: x.permute(axes), DTYPES),
    # The gradient of take is put_, in ATen/native/cpu/IndexKernel.cpp, which adds into its result.
    TorchBinding(
        "raster", "take, index_copy", _raster, COMMON, checks_rules=False, narrow_sums=("gradient",)
    ),
    TorchBinding("concat", "cat", lambda *xs, axis: torch.cat(xs, axis), DTYPES),
    TorchBinding("stack", "stack", lambda *xs, axis: torch.stack(xs, axis), DTYPES),
    TorchBinding("unstack", "unbind", lambda x, axis: x.unbind(axis), DTYPES),
    TorchBinding("split", "split_with_sizes", lambda x, sizes, axis: x.split_with_sizes(sizes, axis), DTYPES),
    TorchBinding("squeeze", "squeeze", lambda x, axis: x.squeeze(axis), DTYPES, (SCALAR_AXIS, KEPT_AXIS)),
    TorchBinding("expand_dims", "unsqueeze", lambda x, axis: x.unsqueeze(axis), DTYPES),
    TorchBinding("flip", "flip", lambda x, axis: x.flip(axis), DTYPES, (SCALAR_AXIS,)),
    TorchBinding("roll", "roll", _roll, DTYPES),
    TorchBinding("tile", "tile", lambda x, repetitions: x.tile(repetitions), DTYPES),
    TorchBinding("strided_slice", "flip, slice", _strided_slice, DTYPES, checks_rules=False),
    # The gradient of indexing is index_put_kernel, in ATen/native/cpu/IndexKernel.cpp, which does too.
    TorchBinding("take", "index", _take, DTYPES, narrow_sums=("gradient",)),
    # Its values are indexed, as in take.
    TorchBinding("one_hot", "one_hot", _one_hot, DTYPES, checks_rules=False, narrow_sums=("gradient",)),
    TorchBinding("tril", "tril", lambda x, k: x.tril(k), COMMON),
    TorchBinding("triu", "triu", lambda x, k: x.triu(k), COMMON),
    TorchBinding("space_to_depth", "pixel_unshuffle", _space_to_depth, COMMON, checks_rules=False),
    TorchBinding("depth_to_space", "pixel_shuffle", _depth_to_space, COMMON, checks_rules=False),
]
