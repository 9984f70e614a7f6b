"""What a row of the table gives, and what rows are written with."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from opconform.spec.dtypes import Array, Shape


class OutsideError(Exception):
    """The node uses something that our specs do not have. The message names it."""


@dataclass(frozen=True)
class OurCall:
    op: str
    inputs: tuple[Array, ...]
    attrs: Mapping[str, Any]
    conventions: Mapping[str, str] = field(default_factory=dict)
    # Puts ONNX's first output in our layout, where the row did that with the inputs.
    layout: Callable[[Array], Array] = lambda output: output

    def following(self, **conventions: str) -> "OurCall":
        return replace(self, conventions=conventions)


Row = Callable[..., OurCall]


def call(op: str, /, *inputs: Array, **attrs: Any) -> OurCall:
    """An optional input comes by keyword, like an attribute. An option that is None is left out."""
    return OurCall(op, inputs, attrs)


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
