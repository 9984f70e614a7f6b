"""What a condition can ask about elements. Each function takes any number of tensors, or lists of them."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from opconform.spec.dtypes import FLOATS, Array, widened
from opconform.spec.model import flatten
from opconform.spec.tensor import Tensor


def _elements(given: tuple[Any, ...]) -> list[Array]:
    flats = []
    for x in flatten(given):
        if x is None:
            raise ValueError("an optional input is left out")
        if not isinstance(x, Tensor):
            raise TypeError(f"expected tensors, not {given!r}")
        if x.data.size:
            flats.append((x.data.astype(np.float64) if x.dtype in FLOATS else widened(x.data)).ravel())
    return flats


def _any(test: Callable[[Array], Array]) -> Callable[..., bool]:
    return lambda *tensors: any(map(np.count_nonzero, map(test, _elements(tensors))))


def _extreme(
    pick: np.ufunc, start: float, of: Callable[[Array], Array] = lambda flat: flat
) -> Callable[..., float]:
    """NaN is passed over."""

    def extreme(*tensors: Any) -> float:
        result = start
        for flat in _elements(tensors):
            result = float(pick.reduce(of(flat.astype(np.float64, copy=False)), initial=result))
        return result

    return extreme


def _any_repeated(*tensors: Any) -> bool:
    ordered = np.sort(np.concatenate([[], *_elements(tensors)]))
    return bool((ordered[1:] == ordered[:-1]).any())


def _fraction(flat: Array) -> Array:
    return np.abs(np.modf(flat.astype(np.float64, copy=False))[0])


def _count(*comparisons: Any) -> int:
    if not all(isinstance(x, Tensor) and x.dtype == "bool" for x in flatten(comparisons)):
        raise TypeError(f"expected comparisons of tensors, such as x > 0, not {comparisons!r}")
    return sum(int(np.count_nonzero(x.data)) for x in flatten(comparisons))


SUMMARIES: dict[str, Callable[..., Any]] = {
    "count": _count,
    "some": lambda *comparisons: _count(*comparisons) > 0,
    "every": lambda *comparisons: _count(*comparisons) == sum(x.data.size for x in flatten(comparisons)),
    "any_nan": _any(np.isnan),
    "any_infinite": _any(np.isinf),
    "any_nonfinite": _any(lambda flat: ~np.isfinite(flat)),
    "any_zero": _any(lambda flat: flat == 0),
    "any_fraction": _any(lambda flat: _fraction(flat) > 0),
    "any_half": _any(lambda flat: _fraction(flat) == 0.5),
    "any_repeated": _any_repeated,
    "lowest": _extreme(np.fmin, math.inf),
    "highest": _extreme(np.fmax, -math.inf),
    "largest_magnitude": _extreme(np.fmax, 0.0, np.abs),
    "smallest_magnitude": _extreme(np.fmin, math.inf, np.abs),
    "smallest_nonzero": _extreme(np.fmin, math.inf, lambda flat: np.abs(flat[flat != 0])),
}
