"""Batch normalisation for training, and local response and mean-variance normalisation."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from opconform.backends.nd4j.arguments import ints
from opconform.backends.nd4j.binding import Args, Custom, Graph, bind, with_bp
from opconform.backends.nd4j.representation import CHANNELS_LAST, Representation
from opconform.backends.protocol import Call, Limit
from opconform.spec.dtypes import FLOATS, Array

_NCHW = _TRAINING = 1
# As in TensorFlow, a smaller one is raised to this.
_LEAST_EPSILON = 1.001e-5

_IMAGES = Limit("the op takes images of rank 4", lambda call: call.inputs[0].ndim != 4)


def _lrn(x: Array, size: int, alpha: float, beta: float, bias: float) -> Args:
    """It takes the window's radius, and the weight of one square where ours is that of their mean."""
    return Args([x], i=[size // 2], t=[bias, alpha / max(size, 1), beta])


def _fused_batch_norm(x: Array, scale: Array, bias: Array, *_: Array, epsilon: float, **__: Any) -> Args:
    return Args([x, scale, bias], i=[_NCHW, _TRAINING], t=[epsilon])


def _needs_old_statistics(call: Call) -> bool:
    shapes = {each.shape for each in call.inputs[3:]}
    is_finite = all(np.isfinite(each).all() for each in call.inputs[3:])
    return call.attrs["momentum"] != 0 or not is_finite or shapes != {call.inputs[0].shape[1:2]}


def _standardize(x: Array, axes: Sequence[int], **_: float) -> Args:
    return Args([x], i=axes)


BINDINGS = (
    bind(
        "local_response_norm",
        FLOATS,
        with_bp("lrn", _lrn),
        limits=(_IMAGES, Limit("the window has a radius", lambda call: call.attrs["size"] % 2 == 0)),
        held=Representation({0: CHANNELS_LAST}, CHANNELS_LAST),
    ),
    bind(
        "batch_norm_training",
        FLOATS,
        Custom("fused_batch_norm", _fused_batch_norm),
        limits=(
            _IMAGES,
            Limit("the op gives the batch's own statistics", _needs_old_statistics),
            Limit("epsilon has a floor", lambda call: call.attrs["epsilon"] < _LEAST_EPSILON),
        ),
        conventions={"tracked_variance": "unbiased"},
    ),
    bind(
        "mean_variance_norm",
        FLOATS,
        with_bp("standardize", _standardize),
        Graph("impl.transforms.custom.Standardize", lambda x, axes, **_: (x, ints(axes))),
        limits=(Limit("standardize has no epsilon", lambda call: call.attrs["epsilon"] != 0),),
    ),
)
