"""What a condition can compute from tensors: element by element, for each row, window or matrix.

Each function gives a tensor, which those of `contents` turn into a number or a truth. Floats are computed in
float64. Integers stay exact where the result cannot overflow, and are otherwise computed in float64 too.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from opconform.spec.cost import check_elements
from opconform.spec.dtypes import FLOAT_FORMATS, NUMPY_DTYPES, Array
from opconform.spec.tensor import Tensor
from opconform.spec.windows import window_spans

# Windows overlap, so along one axis they may read this many times the elements that a result may have.
MOST_OVERLAP = 16


def _floats(x: Any) -> Array:
    if not isinstance(x, Tensor | int | float):
        raise TypeError(f"expected a tensor or a number, not {x!r}")
    return np.asarray(x.data if isinstance(x, Tensor) else x, np.float64)


def _exact(x: Any) -> Array:
    if isinstance(x, Tensor) and x.dtype not in FLOAT_FORMATS:
        return x.data if x.dtype == "uint64" else x.data.astype(np.int64, copy=False)
    return np.asarray(int(x)) if isinstance(x, int) and -(2**63) <= x < 2**64 else _floats(x)


def _truths(x: Any) -> Array:
    if isinstance(x, bool) or (isinstance(x, Tensor) and x.dtype == "bool"):
        return np.asarray(x.data if isinstance(x, Tensor) else x)
    raise TypeError(f"expected a comparison such as (x > 0), in brackets beside & or |, not {x!r}")


def _tensor(result: Array) -> Tensor:
    return Tensor.of(np.asarray(result))


def _each(function: Callable[..., Array], *readers: Callable[[Any], Array]) -> Callable[..., Tensor]:
    """There is a reader for each operand. The operands broadcast."""

    def apply(*operands: Any) -> Tensor:
        if len(operands) != len(readers):
            raise TypeError(f"expected {len(readers)} arguments, not {len(operands)}")
        arrays = [read(operand) for read, operand in zip(readers, operands, strict=True)]
        check_elements(np.broadcast(*arrays).size, max(array.size for array in arrays))
        return _tensor(function(*arrays))

    return apply


def _rounded(x: Tensor, dtype: str) -> Tensor:
    if dtype not in FLOAT_FORMATS:
        raise TypeError(f"expected one of {', '.join(FLOAT_FORMATS)}, not {dtype!r}")
    return _tensor(_floats(x).astype(NUMPY_DTYPES[dtype]))


def _for_rows(join: np.ufunc, start: float) -> Callable[..., Tensor]:
    def apply(x: Tensor, axes: int | Sequence[int]) -> Tensor:
        along = (axes,) if isinstance(axes, int) else tuple(axes)
        return _tensor(join.reduce(_floats(x), along, keepdims=True, initial=start))

    return apply


def _for_windows(join: np.ufunc, start: float) -> Callable[..., Tensor]:
    def apply(
        x: Tensor,
        kernel: Sequence[int],
        strides: Sequence[int],
        pads: Sequence[int],
        dilations: Sequence[int] | None = None,
    ) -> Tensor:
        result, count = _floats(x), len(kernel)
        dilations = dilations or (1,) * count
        if min((*kernel, *strides, *dilations), default=1) < 1:
            raise ValueError("a window needs a positive length and stride")
        # The join is associative, so a window can be reduced one axis at a time.
        for axis, span, stride, dilation, before, after in zip(
            range(-count, 0),
            window_spans(kernel, dilations),
            strides,
            dilations,
            pads[:count],
            pads[count:],
            strict=True,
        ):
            rows = np.moveaxis(result, axis, -1)
            check_elements(math.prod(rows.shape[:-1]) * (before + rows.shape[-1] + after), rows.size)
            padded = np.pad(rows, [*[(0, 0)] * (rows.ndim - 1), (before, after)], constant_values=start)
            windows = sliding_window_view(padded, span, axis=-1)[..., ::stride, ::dilation]
            check_elements(windows.size // MOST_OVERLAP, rows.size)
            result = np.moveaxis(join.reduce(windows, axis=-1), -1, axis)
        return _tensor(result)

    return apply


def _square_matrices(x: Tensor) -> Array:
    """For a factorisation, whose work is counted here."""
    matrices = _floats(x)
    if matrices.ndim < 2 or matrices.shape[-1] != matrices.shape[-2]:
        raise ValueError("expected square matrices")
    check_elements(matrices.size * matrices.shape[-1], matrices.size)
    return matrices


def _pivots(x: Tensor, dtype: str = "float64") -> Tensor:
    """Those of Gaussian elimination that never exchanges rows, as one row for each matrix.

    Each quotient, product and difference is rounded to `dtype`.
    """
    rest = _rounded(_tensor(_square_matrices(x)), dtype).data.copy()
    for i in range(rest.shape[-1]):
        row, column = rest[..., i : i + 1, :], rest[..., i + 1 :, i : i + 1]
        rest[..., i + 1 :, i + 1 :] -= column / row[..., i : i + 1] * row[..., i + 1 :]
    return _tensor(np.diagonal(rest, axis1=-2, axis2=-1)[..., None, :])


def _singular_values(x: Tensor) -> Tensor:
    """One row for each matrix, which is NaN if the matrix is not finite."""
    matrices = _square_matrices(x)
    is_finite = np.isfinite(matrices).all((-2, -1), keepdims=True)
    values = np.linalg.svd(np.where(is_finite, matrices, 0.0), compute_uv=False)
    return _tensor(np.where(is_finite, values[..., None, :], math.nan))


# NaN is passed over by the extremes, and so is what they start from and pad with.
_JOINS = {"max": (np.fmax, math.nan), "min": (np.fmin, math.nan), "sum": (np.add, 0.0)}
_IN_FLOAT64 = {
    "add": np.add,
    "subtract": np.subtract,
    "multiply": np.multiply,
    "divide": np.divide,
    "pow": np.power,
}
_EXACT = {
    "floor_divide": np.floor_divide,
    "remainder": np.remainder,
    "equal": np.equal,
    "not_equal": np.not_equal,
    "less": np.less,
    "less_equal": np.less_equal,
    "greater": np.greater,
    "greater_equal": np.greater_equal,
}
# By the op that an operator stands for.
TENSOR_OPERATORS: dict[str, Callable[..., Tensor]] = {
    **{name: _each(function, _floats, _floats) for name, function in _IN_FLOAT64.items()},
    **{name: _each(function, _exact, _exact) for name, function in _EXACT.items()},
    "negative": _each(np.negative, _floats),
    "logical_and": _each(np.logical_and, _truths, _truths),
    "logical_or": _each(np.logical_or, _truths, _truths),
    "logical_not": _each(np.logical_not, _truths),
}
TENSOR_FUNCTIONS: dict[str, Callable[..., Tensor]] = {
    "abs": _each(np.abs, _floats),
    "isnan": _each(np.isnan, _floats),
    "isinf": _each(np.isinf, _floats),
    "isfinite": _each(np.isfinite, _floats),
    "where": _each(np.where, _truths, _floats, _floats),
    "rounded": _rounded,
    "pivots": _pivots,
    "singular_values": _singular_values,
    "row_prod": _for_rows(np.multiply, 1.0),
    **{f"row_{name}": _for_rows(*join) for name, join in _JOINS.items()},
    **{f"window_{name}": _for_windows(*join) for name, join in _JOINS.items()},
}
