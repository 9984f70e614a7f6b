"""The steps of recurrences. Each is one step, since a formula that reads an operand twice widens it twice."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from opconform.reference.bounds import LARGEST, Accuracy, epsilon, monotonic, settled, underflow, widened
from opconform.reference.precision import accumulated_in, computed_in
from opconform.reference.primitives.exponentials import exponent_error
from opconform.reference.registry import helper
from opconform.reference.structure import contracted
from opconform.reference.summation import SHORT_SUM
from opconform.reference.value import EXTREME_STEP, UNJUDGED, Mode, Value, add_flag, merged_flags
from opconform.spec.dtypes import FLOAT_FORMATS, Array

# In units of `epsilon`: an exp, a sum and a quotient.
GATE_ERROR = 6.5
# The same for a few exps, their sum and its logarithm. The error is absolute, since the sum is near 1.
LOG_SUM_ERROR = 12


def _sigmoid(x: Array) -> Array:
    return np.asarray(np.exp(np.minimum(x, 0.0)) / (1.0 + np.exp(-np.abs(x))))


@helper
def gate(mode: Mode, x: Value) -> Value:
    """The sigmoid. Kernels also compute a gate as (1 + tanh(x / 2)) / 2, which cancels near zero."""
    relative = GATE_ERROR + exponent_error(-x.data, x.dtype)
    return monotonic(mode, _sigmoid, Accuracy(relative, transcendental=True, crosses_zero=True), x)


def _times_transposed(rows: Array, matrix: Array) -> Array:
    return np.asarray(rows @ matrix.swapaxes(-1, -2))


@helper
def affine(mode: Mode, products: Sequence[tuple[Value, Value]], *offsets: Value | None) -> Value:
    """The sum of x @ wᵀ for each pair [x, w], and of the offsets that are not `none`.

    A kernel may store each part before it adds them up, or start a dot product from the other parts.
    """
    parts = [contracted(mode, _times_transposed, x, w) for x, w in products]
    parts += [offset for offset in offsets if offset is not None]
    if len(parts) == 1:
        return parts[0]
    dtype, terms = parts[0].dtype, sum(x.shape[-1] for x, _ in products) + len(offsets)
    stored, held = computed_in(mode, dtype), accumulated_in(mode, dtype)
    roundings = terms if terms <= SHORT_SUM or mode.approximate else min(terms, 4 * terms**0.5)
    total = sum(np.fmin(part.magnitude, LARGEST) for part in parts)
    error = np.fmin(total, LARGEST) * (len(parts) * epsilon(stored) + roundings * epsilon(held)) / 2
    error += underflow(mode, stored)
    finite = reduce(np.add, [np.where(np.isfinite(part.data), np.abs(part.data), 0.0) for part in parts])
    flags = add_flag(merged_flags(parts), UNJUDGED | EXTREME_STEP, finite > FLOAT_FORMATS[stored].largest)
    data, low, high = (
        reduce(np.add, ends) for ends in zip(*[(p.data, p.low, p.high) for p in parts], strict=True)
    )
    return settled(dtype, data, low - error, high + error, flags)


@helper
def log_sum(mode: Mode, *terms: Value) -> Value:
    """The logarithm of the sum of the exponentials of a few tensors, element by element."""
    data, low, high = (
        reduce(np.logaddexp, ends) for ends in zip(*[(x.data, x.low, x.high) for x in terms], strict=True)
    )
    error = LOG_SUM_ERROR * epsilon(computed_in(mode, terms[0].dtype))
    accuracy = Accuracy(len(terms) / 2, transcendental=True)
    return widened(mode, terms[0].dtype, data, low - error, high + error, merged_flags(terms), accuracy)


@helper
def within_lengths(mode: Mode, steps: int, lengths: Value | None) -> Value:
    """Whether each sequence of a batch has each step, as (step, batch, 1). Without lengths, all have all."""
    ends = steps if lengths is None else lengths.data.reshape(-1, 1)
    return Value("bool", np.arange(steps).reshape(-1, 1, 1) < ends)


@helper
def outer_sum(mode: Mode, a: Value, b: Value) -> Value:
    """The outer products of the rows of two (..., step, batch, unit) tensors, summed over steps and batch."""

    def multiply_add(left: Array, right: Array) -> Array:
        left, right = (each.reshape(*each.shape[:-3], -1, each.shape[-1]) for each in (left, right))
        return np.asarray(left.swapaxes(-1, -2) @ right)

    return contracted(mode, multiply_add, a, b)
