"""Tensors that ND4J holds differently from the spec: another order or number of axes, or narrower indices."""

from collections.abc import Mapping, Sequence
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
        return value.transpose(self._order_back(value.ndim)) if self.ours else value

    def shape_there(self, shape: Shape) -> Shape:
        return tuple(shape[axis] for axis in self._order(len(shape)))

    def shape_back(self, shape: Shape) -> Shape:
        return tuple(shape[axis] for axis in self._order_back(len(shape)))

    def _order_back(self, rank: int) -> list[int]:
        return np.argsort(self._order(rank)).tolist()

    def _order(self, rank: int) -> list[int]:
        if max(self.ours + self.theirs, default=-1) >= rank:
            return list(range(rank))
        placed = {theirs % rank: ours for ours, theirs in zip(self.ours, self.theirs, strict=True)}
        others = (axis for axis in range(rank) if axis not in self.ours)
        return [placed[axis] if axis in placed else next(others) for axis in range(rank)]


@dataclass(frozen=True)
class SplitAxes(AxisMove):
    """Our tensor of the shape `whole` is read in the shape `parts`, whose axes are then moved.

    A result that comes back in another shape than `parts` keeps that shape, so that the judge sees it.
    """

    whole: Shape = ()
    parts: Shape = ()

    def there(self, value: Array) -> Array:
        return super().there(value.reshape(self.parts))

    def back(self, value: Array) -> Array:
        return super().back(value).reshape(self.shape_back(value.shape))

    def shape_there(self, shape: Shape) -> Shape:
        return super().shape_there(self.parts)

    def shape_back(self, shape: Shape) -> Shape:
        moved = super().shape_back(shape)
        return self.whole if moved == self.parts else moved


UNMOVED = AxisMove()
CHANNELS_LAST = AxisMove((1,), (-1,))


@dataclass(frozen=True)
class Representation:
    # By the position of the input.
    inputs: Mapping[int, AxisMove] = field(default_factory=dict)
    output: AxisMove = UNMOVED
    # The position of an output of indices that ND4J may hold as int32.
    narrow_indices: int | None = None

    def inputs_there(self, inputs: Sequence[Array]) -> list[Array]:
        return [self.inputs.get(position, UNMOVED).there(value) for position, value in enumerate(inputs)]

    def gradient_back(self, position: int, gradient: Array) -> Array:
        return self.inputs.get(position, UNMOVED).back(gradient)

    def outputs_back(self, outputs: Sequence[Array]) -> list[Array]:
        return [
            self.output.back(value.astype(np.int64) if self._is_narrow(position, value.dtype) else value)
            for position, value in enumerate(outputs)
        ]

    def inferred_back(self, outputs: Sequence[Inferred]) -> list[Inferred]:
        return [
            Inferred(
                "int64" if self._is_narrow(position, output.dtype) else output.dtype,
                output.shape and self.output.shape_back(output.shape),
            )
            for position, output in enumerate(outputs)
        ]

    def _is_narrow(self, position: int, dtype: object) -> bool:
        return position == self.narrow_indices and dtype == "int32"
