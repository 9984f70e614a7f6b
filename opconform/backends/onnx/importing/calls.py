"""What a row of the table gives, and what rows are written with."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from opconform.spec.dtypes import Array, Shape, dtype_name


class OutsideError(Exception):
    """The node uses something that our specs do not have. The message names it."""


class InvalidNodeError(OutsideError):
    """The node has no right answer, since its inputs or attributes break a rule of its op."""


@dataclass(frozen=True, eq=False)
class Constant:
    """A tensor that a row makes up, such as a bias of zeros."""

    array: Array


@dataclass(frozen=True, eq=False)
class OurCall:
    """As an operand of another call, it stands for its first output."""

    op: str
    inputs: tuple["Operand", ...]
    attrs: Mapping[str, Any]
    conventions: Mapping[str, str] = field(default_factory=dict)

    def following(self, **conventions: str) -> "OurCall":
        return replace(self, conventions=conventions)


@dataclass(frozen=True, eq=False)
class Output:
    """One of a call's several outputs."""

    call: OurCall
    position: int


# An array is one of the ONNX node's inputs, as the row got it.
Operand = Array | Constant | OurCall | Output
# A call whose outputs are the node's, or else an operand for each of those, with None for one that we lack.
Row = Callable[..., OurCall | tuple[Operand | None, ...]]


def call(op: str, /, *inputs: Operand, **attrs: Any) -> OurCall:
    """An optional input comes by keyword, like an attribute. An option that is None is left out."""
    return OurCall(op, inputs, attrs)


def constant(value: Any, dtype: Any) -> Constant:
    return Constant(np.asarray(value, dtype))


def zeros(shape: Shape, dtype: Any) -> Constant:
    return Constant(np.zeros(shape, dtype))


def in_dtype(x: Array, dtype: str) -> Operand:
    return x if dtype_name(x) == dtype else call("cast", x, dtype=dtype)


def in_shape(x: Array, shape: Shape) -> Operand:
    return x if x.shape == shape else call("reshape", x, shape=shape)


def as_indices(x: Array) -> Operand:
    """ONNX also takes int32 indices."""
    return in_dtype(x, "int64")


def outside_if(condition: object, reason: str) -> None:
    if condition:
        raise OutsideError(reason)


def ints(values: Any) -> Shape:
    return tuple(map(int, values))


def by_axis(x: Array, axes: Any, values: Any, others: Sequence[Any]) -> list[Any]:
    """One value for each axis of x, from those that ONNX gives for some."""
    spread = list(others)
    for axis, value in zip(range(x.ndim) if axes is None else axes, values, strict=False):
        spread[axis] = value
    return spread
