"""Matrix products."""

import math
from collections.abc import Iterator
from operator import itemgetter

import numpy as np

from opconform.reference.limits import check_elements
from opconform.reference.precision import accumulated_in
from opconform.reference.registry import helper, primitive
from opconform.reference.structure import contracted, moved, rearranged, summed
from opconform.reference.value import Mode, Value
from opconform.spec.dtypes import Array, Shape

# A product's bound takes several arrays of each operand's size, so a larger operand is taken in parts.
PART_ELEMENTS = 1 << 21


@primitive
def matmul(mode: Mode, a: Value, b: Value) -> Value:
    if len(b.shape) > 1 and b.data.size > max(PART_ELEMENTS, a.data.size) and b.shape[-1] > 1:
        parts = [contracted(mode, np.matmul, a, columns) for columns in _parts(b, -1)]
        return moved(lambda *arrays: np.concatenate(arrays, -1), *parts)
    if len(a.shape) > 1 and a.data.size > PART_ELEMENTS and a.shape[-2] > 1:
        parts = [contracted(mode, np.matmul, rows, b) for rows in _parts(a, -2)]
        return moved(lambda *arrays: np.concatenate(arrays, -min(len(b.shape), 2)), *parts)
    return contracted(mode, np.matmul, a, b)


def _parts(x: Value, axis: int) -> Iterator[Value]:
    """Runs of columns, for axis -1, or of rows, for -2."""
    step = max(x.shape[axis] * PART_ELEMENTS // x.data.size, 1)
    for start in range(0, x.shape[axis], step):
        run = slice(start, start + step)
        yield rearranged(itemgetter((..., run) if axis == -1 else (..., run, slice(None))), x)


@helper
def matmul_to(mode: Mode, a: Value, b: Value, shape: Shape) -> Value:
    """A product of batched matrices, summed over the batch axes that `shape` broadcasts along."""

    batch = np.broadcast_shapes(a.shape[:-2], b.shape[:-2])
    check_elements("the product before its sum", math.prod((*batch, *a.shape[-2:-1], b.shape[-1])))

    def over_batches(product: Array) -> Array:
        padded = (1,) * (product.ndim - len(shape)) + shape
        axes = tuple(axis for axis, size in enumerate(padded) if size != product.shape[axis])
        return np.asarray(product.sum(axes).reshape(shape))

    def multiply_add(left: Array, right: Array) -> Array:
        return over_batches(left @ right)

    if accumulated_in(mode, a.dtype) == a.dtype or math.prod(batch) == math.prod(shape[:-2]):
        return contracted(mode, multiply_add, a, b)
    # Autograd stores each batch's product before it sums them, which rounds more than the accumulator does.
    return summed(mode, over_batches, contracted(mode, np.matmul, a, b))
