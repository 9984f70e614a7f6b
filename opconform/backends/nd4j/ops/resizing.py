"""Resizing."""

import numpy as np

from opconform.backends.nd4j.binding import NUMBERS, Args, Custom, Graph, bind
from opconform.backends.nd4j.representation import CHANNELS_LAST, Representation
from opconform.backends.protocol import Call, Limit
from opconform.spec.dtypes import FLOATS, Array, Shape


def _resize_flags(mode: str) -> list[bool]:
    return [mode == "align_corners", mode == "half_pixel"]


def _resize(x: Array, sizes: Shape, coordinate_transformation_mode: str, **_: str) -> Args:
    return Args([x], i=sizes, b=_resize_flags(coordinate_transformation_mode))


def _has_other_rounding(call: Call) -> bool:
    rounding = {
        "asymmetric": "floor",
        "align_corners": "round_prefer_ceil",
        "half_pixel": "round_prefer_ceil",
    }
    return call.attrs["nearest_mode"] != rounding.get(call.attrs["coordinate_transformation_mode"])


def _bicubic(
    x: Array,
    sizes: Shape,
    coordinate_transformation_mode: str,
    cubic_coeff_a: float = -0.75,
    exclude_outside: bool = False,
) -> Args:
    """A limit holds the two options to what the coordinate mode implies."""
    return Args([x, np.array(sizes, np.int32)], b=_resize_flags(coordinate_transformation_mode))


def _has_other_filter(call: Call) -> bool:
    is_half_pixel = call.attrs["coordinate_transformation_mode"] == "half_pixel"
    given = call.attrs.get("cubic_coeff_a", -0.75), call.attrs.get("exclude_outside", False)
    return given != ((-0.5, True) if is_half_pixel else (-0.75, False))


_NHWC = Representation({0: CHANNELS_LAST}, CHANNELS_LAST)
_ONE_IMAGE = Limit("a tensor of rank 3 is one image", lambda call: call.inputs[0].ndim == 3)

BINDINGS = (
    bind(
        "resize_nearest",
        NUMBERS,
        Custom("resize_nearest_neighbor", _resize),
        limits=(_ONE_IMAGE, Limit("the coordinate mode sets the rounding", _has_other_rounding)),
        held=_NHWC,
    ),
    bind(
        "resize_bilinear",
        FLOATS,
        Custom("resize_bilinear", _resize),
        Graph(
            "impl.image.ResizeBilinear",
            lambda x, sizes, coordinate_transformation_mode: (
                x,
                *sizes,
                *_resize_flags(coordinate_transformation_mode),
            ),
            differentiable=False,
        ),
        limits=(_ONE_IMAGE,),
        held=_NHWC,
    ),
    bind(
        "resize_bicubic",
        FLOATS,
        Custom("resize_bicubic", _bicubic),
        limits=(
            _ONE_IMAGE,
            Limit("the coordinate mode sets the filter", _has_other_filter),
            Limit("the op asks for a result of at least 4 by 4", lambda call: min(call.attrs["sizes"]) < 4),
        ),
        held=_NHWC,
    ),
)
