"""Sums of products in which a factor is quantised."""

import math
from collections.abc import Sequence
from operator import itemgetter

import numpy as np

from opconform.reference.bounds import epsilon, exactly
from opconform.reference.precision import accumulated_in, computed_in
from opconform.reference.primitives.contractions import PART_ELEMENTS
from opconform.reference.primitives.convolutions import convolution
from opconform.reference.primitives.quantisation import per_element, spread
from opconform.reference.registry import helper, primitive
from opconform.reference.samples import terms_cancel
from opconform.reference.structure import contracted, moved, rearranged
from opconform.reference.summation import LEAST_SQUARES, SHORT_SUM
from opconform.reference.value import UNJUDGED, Mode, Value
from opconform.spec.dtypes import FLOAT_FORMATS, Array


@helper
def integer_conv2d(
    mode: Mode,
    x: Value,
    w: Value,
    strides: Sequence[int],
    pads: Sequence[int],
    dilations: Sequence[int],
    groups: int,
) -> Value:
    """`conv2d` of integers, which is exact at both levels."""
    return convolution(mode._replace(approximate=False), x, w, strides, pads, dilations, groups)


@primitive
def matmul_nbits(
    mode: Mode,
    a: Value,
    b: Value,
    scales: Value,
    block_size: int,
    zero_points: Value | None = None,
    bias: Value | None = None,
    bits: int = 4,
) -> Value:
    (columns, blocks), terms = scales.shape, a.shape[-1]
    rows = rearranged(lambda array: array.reshape(math.prod(a.shape[:-1]), terms), a)
    step, parts = max(PART_ELEMENTS // max(terms, 1), 1), []
    for start in range(0, max(columns, 1), step):
        part = itemgetter(slice(start, start + step))
        levels = _unpacked(part(b.data), bits, terms)
        zeros = np.array(2.0 ** (bits - 1))
        if zero_points is not None:
            zeros = spread(_unpacked(part(zero_points.data), bits, blocks), levels.shape, 1, block_size)
        scale = per_element(mode, moved(part, scales), levels.shape, 1, block_size)
        parts.append(_product(mode, rows, levels, zeros, scale, None if bias is None else moved(part, bias)))
    return moved(lambda *arrays: np.concatenate(arrays, 1).reshape(*a.shape[:-1], columns), *parts)


def _unpacked(packed: Array, bits: int, count: int) -> Array:
    """The first `count` levels of each row. The low bits of a byte come first."""
    levels = packed[..., None] >> np.arange(0, 8, bits, dtype=np.uint8) & np.uint8(2**bits - 1)
    return levels.reshape(len(packed), math.prod(levels.shape[1:]))[:, :count].astype(np.float64)


def _product(mode: Mode, a: Value, levels: Array, zeros: Array, scale: Value, bias: Value | None) -> Value:
    """`a` times the weights, which have a row for each output. The bias is one more term, times 1."""
    weights = exactly(np.multiply, Value(a.dtype, levels - zeros), scale)
    # A kernel may scale the levels and the zero points apart, so its error follows their sum.
    sizes = (levels + zeros) * scale.magnitude
    error = _unfolding_error(mode, a, sizes)
    # It may also sum before it scales.
    unscaled = np.nan_to_num(a.magnitude, posinf=np.inf) @ np.maximum(sizes, levels + zeros).T
    overflows = ~(unscaled <= FLOAT_FORMATS[accumulated_in(mode, a.dtype)].largest)
    overflows |= ~(sizes <= FLOAT_FORMATS[computed_in(mode, a.dtype)].largest).all(1)
    if bias is not None:
        a = _with_column(a, Value(a.dtype, np.ones(len(a.data))))
        weights = _with_column(weights, bias)
    y = contracted(mode._replace(outermost=False), lambda x, w: x @ w.T, a, weights, error)
    return y.with_flag(UNJUDGED, overflows)


def _with_column(matrix: Value, column: Value) -> Value:
    return moved(lambda *arrays: np.column_stack(arrays), matrix, column).sampled_as(matrix)


def _unfolding_error(mode: Mode, a: Value, sizes: Array) -> Array:
    """What rounding each weight to the dtype may add, or summing its two parts apart."""
    stored, summed = epsilon(computed_in(mode, a.dtype)), epsilon(accumulated_in(mode, a.dtype)) / 2
    factors = np.nan_to_num(a.magnitude, posinf=0.0)
    count = np.count_nonzero(factors, 1, keepdims=True)
    error = (stored + (count + 1) * summed) * (factors @ sizes.T)
    if np.any(count > SHORT_SUM) and (not mode.approximate or terms_cancel(a.sample)):
        squares = np.square(factors) @ np.square(sizes).T
        likely = (2 * stored + 8 * np.sqrt(count + 1) * summed) * np.sqrt(squares)
        error = np.where((count > SHORT_SUM) & (squares >= LEAST_SQUARES), np.fmin(error, likely), error)
    return np.asarray(np.nan_to_num(error, posinf=0.0))
