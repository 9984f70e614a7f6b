"""Diagonals, determinants, and the bias of a matrix product."""

import math
from itertools import permutations
from typing import NamedTuple

import numpy as np

from opconform.reference.bounds import LARGEST, epsilon, settled, underflow
from opconform.reference.precision import accumulated_in, computed_in, held_like_a_sum
from opconform.reference.registry import helper, primitive
from opconform.reference.structure import gathered_flags, rearranged
from opconform.reference.summation import Terms, floating_sum
from opconform.reference.value import EXTREME_STEP, UNJUDGED, Flags, Mode, Value, add_flag
from opconform.spec.dtypes import FLOAT_FORMATS, Array

MATRIX_AXES = (-2, -1)
# Up to this size, kernels may expand a determinant by cofactors instead of factoring the matrix.
CLOSED_FORM_SIZE = 4


@primitive
def diagonal(mode: Mode, x: Value, offset: int = 0) -> Value:
    # NumPy holds the offset in 32 bits.
    within = min(max(offset, -x.shape[-2]), x.shape[-1])
    return rearranged(lambda array: np.diagonal(array, within, *MATRIX_AXES), x)


@helper
def accumulator_start(mode: Mode, start: Value, additions: int) -> Value:
    """A value with which a kernel may start its accumulator, so that each addition rounds it again."""
    size = np.where(np.isfinite(start.magnitude), start.magnitude, 0.0)
    terms = Terms(np.sign(size) * additions, size, False, lambda: np.square(size), lambda: False)
    return floating_sum(mode, start.dtype, start.data, start.low, start.high, terms, start.flags)


class _Conditioning(NamedTuple):
    """How far the rounding of a factorisation can move each matrix's determinant."""

    # With zeros in place of a matrix that is not finite.
    matrices: Array
    singular_values: Array
    # The factors are exact for a matrix that is within this distance, in the 2-norm.
    distance: Array
    # The relative error of multiplying the pivots, or of adding their logarithms.
    product_error: Array
    # No product of some of the pivots is larger.
    reach: Array
    flags: Flags


def _conditioning(mode: Mode, x: Value) -> _Conditioning:
    n, held = x.shape[-1], held_like_a_sum(mode, x.dtype)
    largest = FLOAT_FORMATS[held].largest
    in_range = np.asarray(x.magnitude.sum(MATRIX_AXES) <= largest)
    matrices = np.where(in_range[..., None, None], x.data, 0.0)
    values = np.linalg.svd(matrices, compute_uv=False)
    uncertainty = np.where(in_range, (x.high - x.low).sum(MATRIX_AXES), 0.0)
    distance = 2 * n * epsilon(held) * values.max(-1, initial=0) + n * underflow(mode, held) + uncertainty
    logarithms = np.abs(np.log(values + distance[..., None])).sum(-1)
    reach = np.maximum(values + distance[..., None], 1.0).prod(-1)
    flags = gathered_flags(lambda present: present.sum(MATRIX_AXES), x)
    flags = add_flag(flags, UNJUDGED | EXTREME_STEP, np.asarray(~(in_range & (reach <= largest))))
    product_error = 2 * (n + logarithms) * epsilon(held)
    return _Conditioning(matrices, values, distance, product_error, np.minimum(reach, LARGEST), flags)


def _stored(mode: Mode, dtype: str, data: Array, error: Array, flags: Flags) -> Value:
    held = computed_in(mode, dtype)
    error = error + epsilon(held) * (np.abs(data) + error) + underflow(mode, held)
    return settled(dtype, np.asarray(data), np.asarray(data - error), np.asarray(data + error), flags)


@primitive
def det(mode: Mode, x: Value) -> Value:
    """Moving a matrix by d in the 2-norm moves its determinant by at most Π(s + d) - Πs."""
    found, n, held = _conditioning(mode, x), x.shape[-1], accumulated_in(mode, x.dtype)
    data = np.linalg.det(found.matrices)
    upper = found.singular_values + found.distance[..., None]
    # The same difference, in a form that does not cancel.
    error = upper.prod(-1) * -np.expm1(np.log1p(-found.distance[..., None] / upper).sum(-1))
    error = error + found.product_error * np.abs(data) + found.reach * underflow(mode, held)
    if n <= CLOSED_FORM_SIZE:
        error = error + 2 * n * epsilon(held) * _permanent(np.abs(found.matrices))
    return _stored(mode, x.dtype, data, error, found.flags)


def _permanent(matrices: Array) -> Array:
    rows = np.arange(matrices.shape[-1])
    columns = np.array(list(permutations(rows)), int).reshape(math.factorial(len(rows)), len(rows))
    return matrices[..., rows, columns].prod(-1).sum(-1)


@helper
def cofactors(mode: Mode, x: Value) -> Value:
    """The derivative of `det`. Kernels take the determinant times an inverse, so x must not be singular."""
    found, held = _conditioning(mode, x), accumulated_in(mode, x.dtype)
    values = found.singular_values
    relative = (found.distance[..., None] / values).sum(-1) + found.product_error
    is_singular = np.asarray(~(relative < 0.5))
    matrices = np.where(is_singular[..., None, None], np.eye(x.shape[-1]), found.matrices)
    inverse, determinant = np.linalg.inv(matrices).swapaxes(-1, -2), np.linalg.det(matrices)[..., None, None]
    # Moving x by E moves an element of its inverse by about a row of that, times E, times a column.
    norms = np.hypot.reduce(inverse, -1, keepdims=True) * np.hypot.reduce(inverse, -2, keepdims=True)
    moves = relative[..., None, None] * np.abs(inverse) + found.distance[..., None, None] * norms
    # The inverse scales up what an underflow of the determinant loses.
    lost = found.reach[..., None, None] * underflow(mode, held) * np.abs(inverse)
    # While `relative` is under a half, the terms of higher order add no more than those of the first.
    error = np.where(is_singular[..., None, None], 0.0, 2 * np.abs(determinant) * moves + lost)
    flags = add_flag(found.flags, UNJUDGED, is_singular)
    return _stored(
        mode, x.dtype, determinant * inverse, error, None if flags is None else flags[..., None, None]
    )
