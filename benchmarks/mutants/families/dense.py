"""Dense linear algebra, and the remaining elementwise ops and reductions."""

import math

import numpy as np

from benchmarks.mutants.operators import IGNORED, SCALED, SWAPPED, UNSUMMED, Answer, Kernel
from opconform.cases.case import Case
from opconform.spec.dtypes import Array, Shape


def _differences(case: Case) -> Array:
    a, b = case.inputs
    return a[..., :, None, :] - b[..., None, :, :]


def _cdist(case: Case) -> Answer:
    return [np.linalg.norm(_differences(case), case.attrs.get("p", 2), axis=-1)]


def _unbroadcast(gradient: Array, shape: Shape) -> Array:
    padded = (1,) * (gradient.ndim - len(shape)) + shape
    return gradient.sum(tuple(axis for axis, size in enumerate(padded) if size == 1)).reshape(shape)


def _cdist_gradient(case: Case) -> Answer:
    differences, p = _differences(case), case.attrs.get("p", 2)
    gaps, distances = np.abs(differences), np.linalg.norm(differences, p, axis=-1, keepdims=True)
    shares = gaps == distances if p == np.inf else (gaps / distances) ** np.float32(p - 1)
    terms = case.dy[0][..., None] * np.sign(differences) * shares
    a, b = case.inputs
    return [_unbroadcast(terms.sum(-2), a.shape), _unbroadcast(-terms.sum(-3), b.shape)]


def _eliminated(x: Array) -> tuple[Array, Array]:
    """The determinants and the inverses, by Gauss-Jordan elimination in the dtype of x. NumPy's is wider."""
    n, count = x.shape[-1], math.prod(x.shape[:-2])
    rows = np.concatenate([x, np.broadcast_to(np.eye(n, dtype=x.dtype), x.shape)], -1).reshape(
        count, n, 2 * n
    )
    determinants, each = np.ones(count, x.dtype), np.arange(count)
    for k in range(n):
        best = k + np.abs(rows[:, k:, k]).argmax(1)
        chosen = rows[each, best]
        rows[each, best] = rows[:, k]
        pivots = chosen[:, k]
        determinants *= np.where(best == k, pivots, -pivots)
        scaled = chosen / np.where(pivots == 0, 1, pivots)[:, None]
        rows -= rows[:, :, k, None] * scaled[:, None, :]
        rows[:, k] = scaled
    return determinants.reshape(x.shape[:-2]), rows[..., n:].reshape(x.shape)


def _det_gradient(case: Case) -> Answer:
    determinants, inverses = _eliminated(case.inputs[0])
    return [case.dy[0][..., None, None] * (determinants[..., None, None] * inverses.swapaxes(-1, -2))]


# PyTorch has neither op in 16 bits.
KERNELS: dict[tuple[str, str], Kernel] = {
    ("cdist", "forward"): _cdist,
    ("cdist", "gradient"): _cdist_gradient,
    ("det", "forward"): lambda case: [_eliminated(case.inputs[0])[0]],
    ("det", "gradient"): _det_gradient,
}

IDENTITIES = [
    ("The operands never have one rank, so no swap is valid", "grouped_matmul", "*", SWAPPED, "x,?w w,*"),
    ("The op is symmetric in the two operands", "hypot logaddexp vecdot huber_loss", "*", SWAPPED, "*"),
    *(("The gradient is zero", "copysign", "gradient", kind, "b db") for kind in (SCALED, UNSUMMED)),
    ("The attribute only reshapes the cotangent", "median", "gradient", IGNORED, "keepdims"),
    ("The attribute only reshapes the cotangent", "unsqueeze", "gradient", IGNORED, "axes"),
]
