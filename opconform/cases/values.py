"""The classes of values that tensors are filled from."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from opconform.spec.dtypes import (
    FLOAT_FORMATS,
    INTEGER_RANGES,
    LOW_BIT_DTYPES,
    NUMPY_DTYPES,
    Array,
    FloatFormat,
    Shape,
    dtype_name,
    widened,
)

# Stands for the class of a drawn case that was read back from a file.
UNNAMED_CLASS = "unnamed"
SPECIAL_CLASSES = ("nan", "infinite", "edge")
OFFSETS = (30.0, 100.0, 1000.0, 10_000.0)
SPARSE_SHARE = 0.15
# A narrow domain holds none of their values, and gives them powers of two. Arithmetic on those is exact,
# which leads to ties in whatever is rounded later.
ROUND_CLASSES = ("ties", "halves", "whole", "large_whole", "zeros", "sparse", "far_above", "far_below")
# Past this many elements, sparse and whole values are thinned further.
LONG_TENSOR = 512
SIGNS = np.array([-1, 1], np.int64)
# An array is quicker to compare with than a Python number.
HALF = np.array(0.5, np.float32)


@dataclass(slots=True)
class Filler:
    """Fills the tensors of one case. They share `centre`, so that they are close to each other too."""

    rng: np.random.Generator
    centre: float
    # Whether a long tensor may get few special values or few terms, for the sake of sums over it.
    thins: bool = True

    def fill(self, values: str, dtype: str, shape: Shape) -> Array:
        """Floats come as float64, not yet rounded to the dtype."""
        count = math.prod(shape)
        if dtype == "bool":
            flat = self.rng.random(count) < TRUE_SHARE.get(values, 0.5)
        elif dtype in FLOAT_FORMATS:
            flat = FLOAT_CLASSES[values](self, dtype, count)
            if dtype in LOW_BIT_DTYPES:
                flat = _within_format(flat, FLOAT_FORMATS[dtype])
        else:
            flat = _integers(self, INTEGER_CLASSES.get(values, _nonzero), dtype, count)
        return flat if len(shape) == 1 else flat.reshape(shape)

    def signs(self, count: int) -> Array:
        # Several times as quick as `integers`.
        return SIGNS.take(self.rng.random(count, np.float32) >= HALF)

    def among(self, options: list[float] | list[int], count: int, dtype: object = np.float64) -> Array:
        return np.array(options, dtype)[self.rng.integers(0, len(options), count)]  # type: ignore[call-overload]

    def sprinkle(self, base: Array, extra: Array, share: float) -> Array:
        """Replace about `share` of the elements, and at least one."""
        chosen = self.rng.random(base.size) < share
        if base.size:
            chosen[self.rng.integers(base.size)] = True
        return np.where(chosen, extra, base)


def _within_format(numbers: Array, limits: FloatFormat) -> Array:
    """Most classes would overflow a low-bit float, which may also lack infinity and NaN."""
    kept = (np.isinf(numbers) & limits.has_infinity) | (np.isnan(numbers) & limits.has_nan)
    return np.where(kept, numbers, np.clip(np.nan_to_num(numbers), -limits.largest, limits.largest))


ValueClass = Callable[[Filler, str, int], Array]


def _normal(filler: Filler, dtype: str, count: int) -> Array:
    return filler.rng.standard_normal(count)


def _powers(low: float, high: float) -> ValueClass:
    """Magnitudes whose exponents span this part of the ordinary range."""

    def fill(filler: Filler, dtype: str, count: int) -> Array:
        signs, shares = filler.signs(count), filler.rng.uniform(low, high, count)
        return signs * 10 ** (shares * FLOAT_FORMATS[dtype].ordinary_exponent)

    return fill


def _with(options: Callable[[str], list[float]], share: float) -> ValueClass:
    def fill(filler: Filler, dtype: str, count: int) -> Array:
        # A few in a long tensor, so that a reduction over it still has results that they do not reach.
        thinned = share if filler.rng.random() < 0.5 or not filler.thins else min(share, 2 / max(count, 1))
        return filler.sprinkle(_normal(filler, dtype, count), filler.among(options(dtype), count), thinned)

    return fill


def _edges(dtype: str) -> list[float]:
    limits = FLOAT_FORMATS[dtype]
    sizes = [limits.largest, limits.largest / 2, limits.smallest_normal, limits.smallest_normal / 4, 0.0, 1.0]
    return [sign * size for size in sizes for sign in (1, -1)]


def _large_whole(filler: Filler, dtype: str, count: int) -> Array:
    bits = round(-math.log2(FLOAT_FORMATS[dtype].roundoff))
    return filler.signs(count) * np.floor(
        2 ** filler.rng.uniform(bits - 2, bits + (2 if bits < 12 else 10), count)
    )


def _thinned_share(filler: Filler, count: int) -> float:
    """Of the elements that are not zero. A narrow accumulator's bound is sharp only on few terms."""
    return math.exp(filler.rng.uniform(math.log(0.5 / math.sqrt(count)), math.log(SPARSE_SHARE)))


def _sparse(filler: Filler, dtype: str, count: int) -> Array:
    share = _thinned_share(filler, count) if count > LONG_TENSOR and filler.thins else SPARSE_SHARE
    return filler.sprinkle(np.zeros(count), _normal(filler, dtype, count), share)


def _whole(filler: Filler, dtype: str, count: int) -> Array:
    numbers = filler.rng.integers(-6, 7, count).astype(np.float64)
    if count > LONG_TENSOR and filler.thins and filler.rng.random() < 0.5:
        return filler.sprinkle(np.zeros(count), numbers, _thinned_share(filler, count))
    return numbers


FLOAT_CLASSES: dict[str, ValueClass] = {
    "normal": _normal,
    "moderate": lambda f, dtype, n: f.signs(n) * 10 ** f.rng.uniform(-0.5, 2, n),
    "small": lambda f, dtype, n: f.signs(n) * 10 ** f.rng.uniform(-3, -1, n),
    "negative": lambda f, dtype, n: -0.1 - 3 * np.abs(_normal(f, dtype, n)),
    "positive": lambda f, dtype, n: 0.1 + 3 * np.abs(_normal(f, dtype, n)),
    "far_above": lambda f, dtype, n: f.centre + _normal(f, dtype, n),
    "far_below": lambda f, dtype, n: -f.centre + _normal(f, dtype, n),
    "wide": _powers(-1, 1),
    "tiny": _powers(-1, -0.5),
    "huge": _powers(0.5, 1),
    "ties": lambda f, dtype, n: f.among([-1.0, 0.75, 3.0], n),
    "halves": lambda f, dtype, n: f.rng.integers(-5, 5, n) + 0.5,
    "zeros": lambda f, dtype, n: np.zeros(n),
    "sparse": _sparse,
    "whole": _whole,
    "large_whole": _large_whole,
    "nan": _with(lambda dtype: [math.nan], 0.3),
    "infinite": _with(lambda dtype: [math.inf, -math.inf], 0.3),
    "edge": _with(_edges, 0.6),
}
VALUE_CLASSES = ("normal", *FLOAT_CLASSES)
TRUE_SHARE = {
    "zeros": 0.0,
    "sparse": 0.1,
    "tiny": 0.02,
    "negative": 0.0,
    "positive": 1.0,
    "huge": 0.98,
    "ties": 0.9,
}


def _nonzero(filler: Filler, dtype: str, count: int) -> Array:
    # Zeros have classes of their own: as divisors they leave an element with no right answer.
    return filler.signs(count) * filler.rng.integers(1, 10, count)


def _spread(least_share: float) -> ValueClass:
    """Magnitudes with at least this share of the dtype's bits."""

    def fill(filler: Filler, dtype: str, count: int) -> Array:
        bits = min(INTEGER_RANGES[dtype][1].bit_length(), 63) - 1
        tops = np.int64(1) << filler.rng.integers(int(bits * least_share), bits, count)
        return filler.signs(count) * (tops + filler.rng.integers(0, tops))

    return fill


def _integer_edges(filler: Filler, dtype: str, count: int) -> Array:
    low, high = INTEGER_RANGES[dtype]
    return filler.among([low, low + 1, high - 1, high, high // 2 + 1, 1, 2], count, NUMPY_DTYPES[dtype])


INTEGER_CLASSES: dict[str, ValueClass] = {
    "moderate": lambda f, dtype, n: f.signs(n) * f.rng.integers(1, 100, n),
    "negative": lambda f, dtype, n: -f.rng.integers(1, 20, n),
    "positive": lambda f, dtype, n: f.rng.integers(1, 20, n),
    "far_above": lambda f, dtype, n: INTEGER_RANGES[dtype][1] // 4 + f.rng.integers(0, 8, n),
    "far_below": lambda f, dtype, n: -(INTEGER_RANGES[dtype][1] // 4) - f.rng.integers(0, 8, n),
    "wide": _spread(0),
    "tiny": lambda f, dtype, n: f.signs(n),
    "huge": _spread(0.5),
    "ties": lambda f, dtype, n: f.among([-1, 2, 3], n, np.int64),
    "zeros": lambda f, dtype, n: np.zeros(n, np.int64),
    "sparse": lambda f, dtype, n: f.sprinkle(np.zeros(n, np.int64), _nonzero(f, dtype, n), 0.15),
    "large_whole": _spread(0.82),
    "edge": _integer_edges,
}


def _integers(filler: Filler, value_class: ValueClass, dtype: str, count: int) -> Array:
    numbers = value_class(filler, dtype, count)
    return (np.abs(numbers) if INTEGER_RANGES[dtype][0] == 0 else numbers).astype(NUMPY_DTYPES[dtype])


def round_numbers(low: float | None, high: float | None) -> list[float]:
    """For a domain that holds no whole number or half, such as a scale's: its largest powers of two."""
    if low is None or high is None or not high - low < 0.5 or math.floor(2 * high) >= 2 * low:
        return []
    if high < 0:
        return [-number for number in round_numbers(-high, -low)]
    top = 2.0 ** math.floor(math.log2(high))
    return [number for number in (top, top / 2) if number >= low]


def confined(array: Array, low: float | None, high: float | None, rng: np.random.Generator) -> Array:
    """Bring stray values into a domain: mirrored at its only end, or anywhere between its two."""
    if (dtype := dtype_name(array)) in LOW_BIT_DTYPES:
        first, last = INTEGER_RANGES[dtype]
        low, high = (first if low is None else max(low, first)), (last if high is None else min(high, last))
        return confined(widened(array), low, high, rng).astype(array.dtype)
    if low is not None and high is not None:
        whole = array.dtype.kind in "iu"
        if whole:
            limits = np.iinfo(array.dtype)
            low, high = max(math.ceil(low), limits.min), min(math.floor(high), limits.max)
            inside = rng.integers(low, high, array.shape, array.dtype, endpoint=True)
        else:
            inside = np.asarray(rng.uniform(low, high, array.shape))
        return np.where((array >= low) & (array <= high), array, inside)
    if low is not None:
        return np.where(array >= low, array, low + np.abs(array.astype(np.float64))).astype(array.dtype)
    if high is not None:
        return np.where(array <= high, array, high - np.abs(array.astype(np.float64))).astype(array.dtype)
    return array
