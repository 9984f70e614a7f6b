"""Tensors that ND4J holds differently from the spec: in another order, or with narrower indices."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from opconform.backends.protocol import Inferred
from opconform.spec.dtypes import Array, Shape


@dataclass(frozen=True)
class AxisMove:
    """Our axes `ours` are ND4J's axes `theirs`. A tensor that lacks them is invalid, and is left alone."""

    ours: tuple[int, ...] = ()
    theirs: tuple[int, ...] = ()

    def there(self, value: Array) -> Array:
        return value.transpose(self._order(value.ndim)) if self.ours else value

    def back(self, value: Array) -> Array:
        return value.transpose(self.order_back(value.ndim)) if self.ours else value

    def shape_there(self, shape: Shape) -> Shape:
        return tuple(shape[axis] for axis in self._order(len(shape)))

    def shape_back(self, shape: Shape) -> Shape:
        return tuple(shape[axis] for axis in self.order_back(len(shape)))

    def order_back(self, rank: int) -> list[int]:
        return np.argsort(self._order(rank)).tolist()

    def _order(self, rank: int) -> list[int]:
        if max(self.ours + self.theirs, default=-1) >= rank:
            return list(range(rank))
        placed = {theirs % rank: ours for ours, theirs in zip(self.ours, self.theirs, strict=True)}
        others = (axis for axis in range(rank) if axis not in self.ours)
        return [placed[axis] if axis in placed else next(others) for axis in range(rank)]


@dataclass(frozen=True)
class Rearrangement:
    """Any other way to copy the elements of a valid tensor into ND4J's places, and back."""

    there: Callable[[Array], Array]
    back: Callable[[Array], Array]

    def then(self, other: "Rearrangement") -> "Rearrangement":
        return Rearrangement(lambda x: other.there(self.there(x)), lambda x: self.back(other.back(x)))

    def shape_there(self, shape: Shape) -> Shape:
        return self.there(np.zeros(shape, bool)).shape

    def shape_back(self, shape: Shape) -> Shape:
        return self.back(np.zeros(shape, bool)).shape


def reshaping(ours: Shape, theirs: Shape) -> Rearrangement:
    """A result of another shape than `theirs` keeps that shape, so that the judge sees it."""
    return Rearrangement(lambda x: x.reshape(theirs), lambda x: x.reshape(ours) if x.shape == theirs else x)


Move = AxisMove | Rearrangement
UNMOVED = AxisMove()
CHANNELS_LAST = AxisMove((1,), (-1,))


@dataclass(frozen=True)
class Representation:
    # By the position of the input.
    inputs: Mapping[int, Move] = field(default_factory=dict)
    output: Move = UNMOVED
    # The position of an output of indices that ND4J may hold as int32.
    narrow_indices: int | None = None
    # For the outputs after the first, if they are not held as it is.
    other_outputs: Move | None = None

    def of_output(self, position: int) -> Move:
        return self.other_outputs if position and self.other_outputs else self.output

    def cotangents_there(self, dy: Sequence[Array]) -> list[Array]:
        return [self.of_output(position).there(value) for position, value in enumerate(dy)]

    def inputs_there(self, inputs: Sequence[Array]) -> list[Array]:
        return [self.inputs.get(position, UNMOVED).there(value) for position, value in enumerate(inputs)]

    def gradient_back(self, position: int, gradient: Array) -> Array:
        return self.inputs.get(position, UNMOVED).back(gradient)

    def outputs_back(self, outputs: Sequence[Array]) -> list[Array]:
        return [
            self.of_output(position).back(
                value.astype(np.int64) if self._is_narrow(position, value.dtype) else value
            )
            for position, value in enumerate(outputs)
        ]

    def inferred_back(self, outputs: Sequence[Inferred]) -> list[Inferred]:
        return [
            Inferred(
                "int64" if self._is_narrow(position, output.dtype) else output.dtype,
                output.shape and self.of_output(position).shape_back(output.shape),
            )
            for position, output in enumerate(outputs)
        ]

    def _is_narrow(self, position: int, dtype: object) -> bool:
        return position == self.narrow_indices and dtype == "int32"
