"""The steps of attention, whose errors are far smaller than separate intervals for each would allow.

An error in a score changes a weight and the sum of the weights together. The result is a mean of the values,
so it moves only as far as those differ from it. `softmax_average` bounds that directly.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from opconform.reference.bounds import (
    APPROXIMATE_RELATIVE,
    Accuracy,
    epsilon,
    underflow,
    wide_epsilon,
    widened,
)
from opconform.reference.limits import MAX_COMPUTED_ELEMENTS, check_elements
from opconform.reference.precision import accumulated_in, computed_in
from opconform.reference.primitives.arithmetic import multiply
from opconform.reference.primitives.movement import broadcast_to
from opconform.reference.registry import helper
from opconform.reference.structure import contracted, moved, rearranged, summed
from opconform.reference.summation import LEAST_SQUARES, SHORT_SUM
from opconform.reference.value import EXTREME_STEP, INFINITE_INPUT, UNJUDGED, Mode, Value, constant
from opconform.spec.dtypes import FLOAT_FORMATS, Array

# The bounds take dozens of arrays as large as the scores, so about this many scores are taken at a time.
PIECE_SCORES = 1 << 16
# Each piece goes over all of its head's keys, so it has at least this many queries.
PIECE_QUERIES = 128
# Kernels multiply scores by log2(e), and subtract one from another.
HEADROOM = 4
# Unrelated errors stay within this times the root of the sum of their bounds' squares. Each bound is the
# worst of several roundings, and so about five times its typical error.
SCATTER = 2
# If the highest score may be off by more than this, the others' errors are measured from it.
UNSURE_PEAK = 0.25
# The exponent of a key that has no weight. Unlike -inf, it can be given an error.
NO_WEIGHT = -1e300
# A quotient, and the rounding of a weight before it.
WEIGHT = Accuracy(3.5)


@helper
def scaled_products(mode: Mode, q: Value, k: Value, scale: Value | float) -> Value:
    """`q @ kᵀ * scale`, for a kernel that may scale the product or either operand, and round the result."""
    if len(q.shape) < 2 or q.shape[:-2] != k.shape[:-2] or q.shape[-1:] != k.shape[-1:]:
        raise ValueError("scaled_products() needs two stacks of as many matrices, with rows of one size")
    check_elements("the scores", math.prod(q.shape[:-1]) * k.shape[-2], MAX_COMPUTED_ELEMENTS)
    return _in_pieces(partial(_scaled_products, mode, constant(scale, q.dtype)), [q], [k], k.shape[-2])


def _scaled_products(mode: Mode, scale: Value, q: Value, k: Value) -> Value:
    columns = rearranged(lambda array: array.swapaxes(-1, -2), k)
    q, columns = (_prescaled(mode, x, abs(float(scale.data))) for x in (q, columns))
    # Rounding the operands errs on each term apart. What they share is within the roundings of the result.
    scatter = np.sqrt(np.square(_finite(q.data)) @ np.square(_finite(columns.data)))
    error = 2 * epsilon(computed_in(mode, q.dtype)) * _finite(scatter)
    products = multiply(mode, contracted(mode, np.matmul, q, columns, error), scale)
    return products.with_flag(UNJUDGED, products.flagged(INFINITE_INPUT) | np.isinf(scatter))


def _prescaled(mode: Mode, x: Value, scale: float) -> Value:
    """An operand, of which a kernel that scales it first may lose the least and the greatest elements."""
    limits, size = FLOAT_FORMATS[computed_in(mode, x.dtype)], np.abs(x.data)
    lost = (size * min(scale, 1) < limits.smallest_normal) & (size > 0)
    if np.count_nonzero(lost):
        low, high = np.where(lost, np.minimum(x.low, 0), x.low), np.where(lost, np.maximum(x.high, 0), x.high)
        x = Value(x.dtype, x.data, low, high, x.flags).sampled_as(x)
    return x.with_flag(UNJUDGED | EXTREME_STEP, size * scale * HEADROOM > limits.largest)


class _Exponents(NamedTuple):
    """Each score less the highest of its row, and how far a kernel's may be above and below that."""

    data: Array
    above: Array
    below: Array
    # One for each row.
    flags: Array


def _exponents(mode: Mode, scores: Value, visible: Array) -> _Exponents:
    held = computed_in(mode, scores.dtype)
    counts = visible & (scores.data != -np.inf)
    data = np.where(counts, scores.data, NO_WEIGHT)
    peak = data.max(-1, keepdims=True)
    data = np.maximum(data - peak, NO_WEIGHT)
    # The subtraction, the product with log2(e) and the exponential may each be rounded to the dtype.
    error = (2 - 2 * data) * epsilon(held)
    # A fused multiply-add errs with the peak, and an online softmax rescales whenever the peak rises.
    in_float32 = 2 * np.abs(peak) + 3 * math.sqrt(scores.shape[-1]) + APPROXIMATE_RELATIVE * mode.approximate
    error += in_float32 * wide_epsilon(scores.dtype)
    above = np.where(counts, scores.high - scores.data + error, 0.0)
    below = np.where(counts, scores.data - scores.low + error, 0.0)

    # A kernel may hide a score by adding -inf, which leaves NaN of one that is NaN or overflows.
    spoiling = (scores.high > FLOAT_FORMATS[held].largest / HEADROOM) | (np.isnan(scores.data) & ~visible)
    undefined = spoiling.any(-1, keepdims=True) | ~counts.any(-1, keepdims=True)
    undefined |= np.abs(peak) > min(FLOAT_FORMATS[held].largest, -NO_WEIGHT) / HEADROOM
    flags = undefined * (UNJUDGED | EXTREME_STEP)
    if scores.flags is not None:
        # Nothing is special about a key that gets no weight, such as one masked with the lowest number.
        weighs = visible & ~(data + above < math.log(FLOAT_FORMATS["float64"].smallest_normal))
        kept = np.where(weighs, scores.flags, scores.flags & UNJUDGED)
        flags = flags | np.bitwise_or.reduce(kept, -1, keepdims=True)
    return _Exponents(data, above, below, flags)


def _from_the_peak(exponents: _Exponents) -> _Exponents:
    """An error that all scores share changes nothing, so a clear winner keeps its weight."""
    data, above, below, flags = exponents
    top = data.argmax(-1)[..., None]
    top_above, top_below = np.take_along_axis(above, top, -1), np.take_along_axis(below, top, -1)
    unsure = np.maximum(top_above, top_below) > UNSURE_PEAK
    if not np.count_nonzero(unsure):
        return exponents
    others = np.arange(data.shape[-1]) != top
    above, below = (
        np.where(unsure, (own + shared) * others, own)
        for own, shared in ((above, top_below), (below, top_above))
    )
    return _Exponents(data, above, below, flags)


def _sum_error(mode: Mode, dtype: str, weights: Array) -> Array:
    """The relative error of dividing by a kernel's sum of each row."""
    total = summed(mode, partial(np.sum, axis=-1, keepdims=True), Value(dtype, weights))
    return np.asarray(total.data / total.low - 1)


@helper
def masked_softmax(mode: Mode, scores: Value, visible: Value) -> Value:
    """The softmax of the visible scores of each row, as a backward pass computes it again."""
    seen = broadcast_to(mode, visible, scores.shape)
    weights = _in_pieces(partial(_masked_softmax, mode), [scores, seen], [], scores.shape[-1])
    # A kernel may skip a hidden key, or multiply a NaN by its weight of zero.
    return weights.with_flag(UNJUDGED, np.isnan(weights.data))


def _masked_softmax(mode: Mode, scores: Value, visible: Value) -> Value:
    data, above, below, flags = _exponents(mode, scores, visible.data)
    weights, most, least = np.exp(data), np.exp(data + above), np.exp(data - below)
    slack = 1 + _sum_error(mode, scores.dtype, weights)
    low, high = least / (_row_sums(most) * slack), most * (slack / _row_sums(least))
    y = widened(mode, scores.dtype, weights / _row_sums(weights), low, high, _if_any(flags), WEIGHT)
    # Only an approximate exp gives a hidden key any weight, and that is below the range of float16.
    if mode.approximate and computed_in(mode, y.dtype) != "float16":
        return y
    return Value(y.dtype, y.data, y.low, np.where(visible.data, y.high, y.data), y.flags)


@helper
def softmax_average(mode: Mode, scores: Value, visible: Value, values: Value) -> Value:
    """`masked_softmax(scores, visible) @ values`, normalised before or after the product."""
    if len(scores.shape) < 2 or values.shape[:-1] != (*scores.shape[:-2], scores.shape[-1]):
        raise ValueError("softmax_average() needs a row of values for each column of scores")
    seen = broadcast_to(mode, visible, scores.shape)
    return _in_pieces(partial(_softmax_average, mode), [scores, seen], [values], scores.shape[-1])


def _softmax_average(mode: Mode, scores: Value, visible: Value, values: Value) -> Value:
    data, above, below, flags = _from_the_peak(_exponents(mode, scores, visible.data))
    weights, v = np.exp(data), _finite(values.data)
    shares = weights / _row_sums(weights)
    y = shares @ v
    most = np.exp(data + above) / _row_sums(np.exp(data - below))

    # With weights w' in place of w, the result moves by Σ(w' - w)·(v - y) / Σw'.
    error = _moved_by(mode, most * np.minimum(np.maximum(above, below), 1), v, y)
    # A weight may be rounded for the product with the values, and not for the sum that divides it.
    rounding = _rounding_of(mode, scores.dtype, shares, np.minimum(most, 1))
    error += _moved_by(mode, rounding, v, np.zeros_like(y)) + np.abs(rounding @ v)
    error += np.abs(y) * (_row_sums(rounding) + _sum_error(mode, scores.dtype, weights))

    result = contracted(mode, np.matmul, Value(scores.dtype, shares), values, _finite(error))
    result = result.with_flag(UNJUDGED, ~np.isfinite(error) & ~np.isnan(result.data))
    result = result.with_flag(UNJUDGED | EXTREME_STEP, _spoilt_columns(mode, visible.data, values))
    return Value(result.dtype, result.data, result.low, result.high, _if_any(flags | _flags_of(result)))


def _moved_by(mode: Mode, errors: Array, v: Array, centre: Array) -> Array:
    """A bound on Σ ±error·(v - centre) over the keys."""
    total = _row_sums(errors)
    bound = errors @ np.abs(v) + total * np.abs(centre)
    # By Cauchy and Schwarz. It is the sharper where the values are near the centre.
    bound = np.fmin(bound, np.sqrt(total) * _root_sum_of_squares(errors, v, centre))
    # As for a long sum: the errors are unrelated to values that were drawn, and likely to be so to any.
    if v.shape[-2] > SHORT_SUM and (mode.drawn or not mode.approximate):
        bound = np.fmin(bound, SCATTER * _root_sum_of_squares(np.square(errors), v, centre))
    return np.asarray(bound)


def _root_sum_of_squares(weights: Array, v: Array, centre: Array) -> Array:
    """√Σ weight·(v - centre)², or infinity where float64 cannot give it."""
    squares = weights @ np.square(v) + _row_sums(weights) * np.square(centre)
    # The difference may cancel, so it gets the rounding error of its terms.
    total = squares * (1 + v.shape[-2] * 2 * epsilon("float64")) - 2 * centre * (weights @ v)
    return np.where(squares >= LEAST_SQUARES, np.sqrt(total), np.inf)


def _rounding_of(mode: Mode, dtype: str, shares: Array, most: Array) -> Array:
    """How far storing a weight may move it. One that underflows may become zero."""
    held = computed_in(mode, dtype)
    tiny = underflow(mode, held)
    if held != "float16":
        return most * epsilon(held) + tiny
    return np.where(shares < tiny, np.minimum(most, tiny + most * epsilon(held)), most * epsilon(held))


def _spoilt_columns(mode: Mode, visible: Array, values: Value) -> Array:
    """Where the values leave no right answer.

    A kernel may multiply a hidden value by zero or skip it, and may sum the values with weights up to 1.
    """
    sizes = np.abs(values.data).sum(-2, keepdims=True)
    spoilt = ~(sizes <= FLOAT_FORMATS[accumulated_in(mode, values.dtype)].largest)
    if not np.count_nonzero(spoilt):
        return np.asarray(spoilt)
    return np.asarray(spoilt & (visible.astype(np.float32) @ np.isnan(values.data).astype(np.float32) == 0))


def _in_pieces(
    step: Callable[..., Value], by_query: Sequence[Value], by_key: Sequence[Value], keys: int
) -> Value:
    """`step` on runs of heads or of queries. The operands are stacks of matrices."""
    *stack, queries, _ = by_query[0].shape
    work = math.prod(stack) * keys * max([queries, *(x.shape[-1] for x in by_key)])
    axis = next((axis for axis, size in enumerate(stack) if size > 1), len(stack))
    size = by_query[0].shape[axis]
    run = max(size * PIECE_SCORES // max(work, 1), PIECE_QUERIES if axis == len(stack) else 1)
    if run >= size:
        return step(*by_query, *by_key)
    pieces = []
    for start in range(0, size, run):
        cut = partial(rearranged, itemgetter((*(slice(None),) * axis, slice(start, start + run))))
        shared = by_key if axis == len(stack) else list(map(cut, by_key))
        pieces.append(_in_pieces(step, list(map(cut, by_query)), shared, keys))
    return moved(lambda *arrays: np.concatenate(arrays, axis), *pieces)


def _row_sums(array: Array) -> Array:
    return np.asarray(array.sum(-1, keepdims=True))


def _finite(array: Array) -> Array:
    finite = np.isfinite(array)
    return array if finite.all() else np.where(finite, array, 0.0)


def _flags_of(x: Value) -> Array:
    return np.zeros((), np.uint8) if x.flags is None else x.flags


def _if_any(flags: Array) -> Array | None:
    return flags if np.count_nonzero(flags) else None
