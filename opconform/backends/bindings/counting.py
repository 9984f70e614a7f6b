"""Kernels that fill the start of a buffer, and report how far they got.

For an op with open dims, such a kernel gets room for the largest result. The number that it reports is the
size of every open dim, and the result is the first elements of the buffer, with no gaps.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from opconform.backends.bindings.memory import Memory, Returned
from opconform.backends.protocol import RefusedError
from opconform.spec.dtypes import Array, Shape, TensorType
from opconform.spec.open_dims import ANY_SIZE, UpTo, without_open_sizes

# The name under which a route keeps that number: with `returns`, or in `let` as a buffer of one element.
COUNT = "count"


@dataclass(frozen=True)
class Count:
    source: Returned | Memory
    # The op's outputs, with their open dims.
    declared: tuple[TensorType, ...]

    @property
    def most(self) -> int:
        return min(
            (int(size) for y in self.declared for size in y.shape if isinstance(size, UpTo)), default=0
        )

    def held_shape(self, memory: Memory) -> Shape:
        """That of a result as the kernel lays it out, with ANY_SIZE for each open dim."""
        assert memory.result is not None
        shape = without_open_sizes(self.declared[memory.result]).shape
        return tuple(shape[axis] for axis in held_axes(memory))

    def cut(self, results: Sequence[Array], memories: Sequence[Memory], count: int) -> list[Array]:
        """`results` are the whole buffers, as the spec lays them out."""
        if not 0 <= count <= self.most:
            raise RefusedError(f"the kernel gave the count {count}, which is not from 0 to {self.most}")
        cut = []
        for y, memory in zip(results, memories, strict=True):
            axes = held_axes(memory)
            shape = [count if size == ANY_SIZE else size for size in self.held_shape(memory)]
            cut.append(
                y.transpose(axes).ravel()[: math.prod(shape)].reshape(shape).transpose(np.argsort(axes))
            )
        return cut


def held_axes(memory: Memory) -> list[int]:
    """The spec's axes, in the order in which the kernel has them."""
    axes = list(range(len(memory.shape)))
    for step in reversed(memory.undo):
        if not isinstance(step, str):
            axes = [axes[position] for position in np.argsort(step)]
    return axes
