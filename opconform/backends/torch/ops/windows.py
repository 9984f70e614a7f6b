"""Convolutions and pools."""

import math
from collections.abc import Iterator
from functools import partial

import torch
from torch import Tensor
from torch.nn import functional

from opconform.backends.protocol import Call, Limit
from opconform.backends.torch.binding import NUMBERS, TorchBinding
from opconform.spec.dtypes import FLOATS, Shape
from opconform.spec.windows import covered_sizes

_FIRST_TIE = {"extreme_gradient": "first"}


def _unbatched(axes: int) -> Limit:
    return Limit(
        f"PyTorch takes a rank of {axes + 1} as one image", lambda call: call.inputs[0].ndim == axes + 1
    )


def _ends(pads: Shape) -> tuple[Shape, Shape]:
    return pads[: len(pads) // 2], pads[len(pads) // 2 :]


def _sides(pads: Shape) -> list[int]:
    """In the order of functional.pad: the last axis first."""
    return [pad for both in reversed([*zip(*_ends(pads), strict=True)]) for pad in both]


def _pool_can_pad(kernel_shape: Shape, pads: Shape) -> bool:
    before, after = _ends(pads)
    return before == after and all(2 * pad <= size for pad, size in zip(before, kernel_shape, strict=True))


def _needs_own_padding(call: Call) -> bool:
    attrs = call.attrs
    is_plain = not attrs.get("ceil_mode") and max(attrs.get("dilations", (1,))) == 1
    return not (is_plain or _pool_can_pad(attrs["kernel_shape"], attrs["pads"]))


def _leaves_its_channel(call: Call) -> bool:
    if call.broken:
        return False
    planes = call.inputs[1] // math.prod(call.outputs[0].shape[2:])
    first = planes[..., :1, :1]
    return bool((planes != first).any()) or first.ravel().tolist() != list(range(first.size))


_POOL_LIMITS = (
    Limit("a pool pads both ends of an axis alike, by at most half its kernel", _needs_own_padding),
    Limit("a pool needs at least one window", lambda call: any(0 in y.shape[2:] for y in call.outputs)),
)
_LP_LIMITS = (
    *_POOL_LIMITS[1:],
    Limit("lp_pool has no padding", lambda call: any(call.attrs["pads"])),
    Limit("lp_pool takes no absolute value, so p is even", lambda call: call.attrs["p"] % 2 == 1),
)


def _conv(
    x: Tensor,
    w: Tensor,
    *,
    axes: int,
    strides: Shape,
    pads: Shape,
    dilations: Shape,
    groups: int,
    bias: Tensor | None = None,
) -> Tensor:
    # The op pads both ends of an axis alike, as do all those below.
    before, after = _ends(pads)
    if before != after:
        x, before = functional.pad(x, _sides(pads)), (0,) * axes
    conv = (functional.conv1d, functional.conv2d, functional.conv3d)[axes - 1]
    return conv(x, w, bias, strides, before, dilations, groups)


def _conv_transpose(
    x: Tensor,
    w: Tensor,
    *,
    axes: int,
    strides: Shape,
    pads: Shape,
    dilations: Shape,
    groups: int,
    output_padding: Shape,
    bias: Tensor | None = None,
) -> Tensor:
    before, after = _ends(pads)
    conv = (functional.conv_transpose1d, functional.conv_transpose2d, functional.conv_transpose3d)[axes - 1]
    if before == after:
        return conv(x, w, bias, strides, before, output_padding, groups, dilations)
    whole = conv(x, w, bias, strides, 0, output_padding, groups, dilations)
    return functional.pad(whole, [-size for size in _sides(pads)])


def _max_pool(
    x: Tensor,
    *,
    axes: int,
    kernel_shape: Shape,
    strides: Shape,
    pads: Shape,
    dilations: Shape | int = 1,
    ceil_mode: bool = False,
) -> Tensor:
    if not _pool_can_pad(kernel_shape, pads):
        # Copies of the edge change no maximum. Minus infinity could tie with a pixel and take its gradient.
        x, pads = functional.pad(x, _sides(pads), "replicate"), (0,) * axes
    pool = (functional.max_pool1d, functional.max_pool2d, functional.max_pool3d)[axes - 1]
    return pool(x, kernel_shape, strides, pads[:axes], dilations, ceil_mode)


def _avg_pool(
    x: Tensor,
    *,
    axes: int,
    kernel_shape: Shape,
    strides: Shape,
    pads: Shape,
    count_include_pad: bool,
    ceil_mode: bool = False,
) -> Tensor:
    pool = (functional.avg_pool1d, functional.avg_pool2d, functional.avg_pool3d)[axes - 1]
    if _pool_can_pad(kernel_shape, pads):
        return pool(x, kernel_shape, strides, pads[:axes], ceil_mode, count_include_pad)

    def padded_pool(image: Tensor) -> Tensor:
        return pool(functional.pad(image, _sides(pads)), kernel_shape, strides)

    return padded_pool(x) if count_include_pad else padded_pool(x) / padded_pool(torch.ones_like(x))


def _lp_pool(x: Tensor, *, axes: int, kernel_shape: Shape, strides: Shape, pads: Shape, p: int) -> Tensor:
    if axes == 1:
        return functional.lp_pool1d(x, p, kernel_shape[0], strides[0])
    return (functional.lp_pool2d if axes == 2 else functional.lp_pool3d)(x, p, kernel_shape, strides)


def _global_pool(x: Tensor, *, kind: str) -> Tensor:
    pooled: Tensor = getattr(functional, f"adaptive_{kind}_pool{x.ndim - 2}d")(x, 1)
    return pooled


def _im2col(x: Tensor, *, kernel_shape: Shape, strides: Shape, pads: Shape, dilations: Shape) -> Tensor:
    return functional.unfold(x, kernel_shape, dilations, pads[:2], strides)


def _col2im(
    x: Tensor, *, image_shape: Shape, block_shape: Shape, strides: Shape, pads: Shape, dilations: Shape
) -> Tensor:
    return functional.fold(x, image_shape, block_shape, dilations, pads[:2], strides)


def _max_unpool2d(
    x: Tensor,
    indices: Tensor,
    *,
    kernel_shape: Shape,
    strides: Shape,
    pads: Shape,
    output_shape: Shape | None = None,
) -> Tensor:
    size = output_shape[2:] if output_shape else covered_sizes(x.shape[2:], kernel_shape, strides, pads)
    # PyTorch counts from the start of each channel.
    starts = torch.arange(math.prod(x.shape[:2])).reshape(*x.shape[:2], 1, 1) * math.prod(size)
    return torch.ops.aten.max_unpool2d(x, indices - starts, size)


def _of_rank(axes: int) -> Iterator[TorchBinding]:
    unbatched, suffix = _unbatched(axes), f"{axes}d"
    averaged = FLOATS if axes < 3 else ("float32", "float64")
    # col2im and col2vol, in ATen/native/im2col.h and vol2col.h, add each tap into the 16-bit image.
    yield TorchBinding(
        f"conv{suffix}",
        f"conv{suffix}",
        partial(_conv, axes=axes),
        limits=(unbatched,),
        narrow_sums=("gradient",),
    )
    yield TorchBinding(
        f"conv{suffix}_transpose",
        f"conv_transpose{suffix}",
        partial(_conv_transpose, axes=axes),
        limits=(unbatched,),
        narrow_sums=("forward", "gradient"),
    )
    yield TorchBinding(
        f"max_pool{suffix}",
        f"max_pool{suffix}",
        partial(_max_pool, axes=axes),
        FLOATS if axes == 1 else NUMBERS,
        (unbatched, *_POOL_LIMITS),
        conventions=_FIRST_TIE,
        options=("wide_window",),
    )
    yield TorchBinding(
        f"avg_pool{suffix}",
        f"avg_pool{suffix}",
        partial(_avg_pool, axes=axes),
        averaged,
        limits=(unbatched, *_POOL_LIMITS),
        conventions={"ceil_mode_divisor": "clipped"},
        options=("wide_window",),
    )
    yield TorchBinding(
        f"lp_pool{suffix}",
        f"lp_pool{suffix}",
        partial(_lp_pool, axes=axes),
        averaged,
        limits=(unbatched, *_LP_LIMITS),
    )


_EVEN_PADS = Limit("both ends of an axis share one pad", lambda call: len({*_ends(call.attrs["pads"])}) > 1)
_OTHER_RANK = Limit(
    "there is a function for 1, 2 and 3 spatial axes", lambda call: not 3 <= call.inputs[0].ndim <= 5
)

BINDINGS = [
    *(binding for axes in (1, 2, 3) for binding in _of_rank(axes)),
    TorchBinding("im2col", "unfold", _im2col, limits=(_unbatched(2), _EVEN_PADS), narrow_sums=("gradient",)),
    TorchBinding("col2im", "fold", _col2im, limits=(_unbatched(1), _EVEN_PADS), narrow_sums=("forward",)),
    TorchBinding(
        "adaptive_avg_pool2d", "adaptive_avg_pool2d", functional.adaptive_avg_pool2d, limits=(_unbatched(2),)
    ),
    TorchBinding(
        "global_avg_pool",
        "adaptive_avg_pool1d, adaptive_avg_pool2d, adaptive_avg_pool3d",
        partial(_global_pool, kind="avg"),
        limits=(_OTHER_RANK,),
    ),
    TorchBinding(
        "global_max_pool",
        "adaptive_max_pool1d, adaptive_max_pool2d, adaptive_max_pool3d",
        partial(_global_pool, kind="max"),
        conventions=_FIRST_TIE,
        limits=(_OTHER_RANK,),
    ),
    TorchBinding(
        "global_lp_pool",
        "vector_norm",
        lambda x, p: torch.linalg.vector_norm(x, p, [*range(2, x.ndim)], True),
        checks_rules=False,
    ),
    TorchBinding(
        "max_unpool2d",
        "max_unpool2d",
        _max_unpool2d,
        limits=(Limit("an index stays in its own channel", _leaves_its_channel),),
        checks_rules=False,
    ),
]
