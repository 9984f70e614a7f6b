"""Class labels, for the losses."""

import numpy as np

from opconform.reference.primitives.arithmetic import divide, multiply
from opconform.reference.primitives.movement import broadcast_to
from opconform.reference.registry import helper
from opconform.reference.structure import moved, summed
from opconform.reference.value import UNJUDGED, Mode, Value, constant
from opconform.spec.dtypes import Array


def _counted(labels: Value, ignore_index: int | None) -> Array:
    return np.ones(labels.shape, bool) if ignore_index is None else np.asarray(labels.data != ignore_index)


@helper
def at_labels(mode: Mode, x: Value, labels: Value, ignore_index: int | None = None) -> Value:
    """For each label, the element of `x` that it names along axis 1; zero for an ignored one."""
    counted = _counted(labels, ignore_index)
    classes = np.expand_dims(labels.data * counted, 1)
    return moved(lambda array: np.where(counted, np.take_along_axis(array, classes, 1).squeeze(1), 0), x)


@helper
def label_weights(
    mode: Mode, like: Value, labels: Value, weight: Value | None, ignore_index: int | None
) -> Value:
    """For each label, the weight of its class, or else 1; zero for an ignored one."""
    counted = _counted(labels, ignore_index)
    if weight is None:
        return Value(like.dtype, counted * 1.0)
    return moved(lambda array: np.where(counted, array[labels.data * counted], 0), weight)


@helper
def loss_cotangents(mode: Mode, dy: Value, labels: Value, reduction: str, weights: Value | None) -> Value:
    """The cotangent of each sample's loss before its weight, from that of the reduced losses."""
    if reduction == "mean":
        total = constant(labels.data.size, dy.dtype) if weights is None else summed(mode, np.sum, weights)
        dy = divide(mode, dy, total).with_flag(UNJUDGED, total.data == 0)
    return broadcast_to(mode, dy, labels.shape) if weights is None else multiply(mode, dy, weights)
