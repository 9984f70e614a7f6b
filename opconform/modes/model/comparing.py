"""One of the runtime's tensors against the reference, in units of the reference's rounding noise."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from opconform.modes.model.evaluating import Spread
from opconform.reference.bounds import APPROXIMATE_RELATIVE, wide_epsilon
from opconform.results.model_data import TensorError
from opconform.results.verdicts import Verdict
from opconform.spec.dtypes import FLOAT_FORMATS, Array, TensorType, dtype_name

# The most that a correct result's error may be, in units of its noise. `make models` measures it.
LIMIT = 4.0
# The noise of one step is uniform, while real errors have the longer tails of a normal distribution.
TAILS = 2.5
# With fewer elements than this, a median says little.
LEAST_FOR_MEDIAN = 256
# In roundoffs of a tensor's RMS. A kernel's error need not shrink with an element that is far below that.
MEDIAN_FLOOR = 16
# In powers of two: a mask's fill is at least this large, and this far above all that is not masked.
MASK_EXPONENT, MASK_GAP = 10, 5
# An error whose correlation with the result is above this, and above what chance gives, rescales the result.
RESCALING_CORRELATION = 0.3
CHANCE_CORRELATION = 5


@dataclass(frozen=True)
class Comparison:
    error: TensorError
    expected: Array
    # As in `error`, but infinite where there is an error and no noise.
    ratio: float = 0.0
    # The furthest that any element may lie from the reference, and the same for those that a mask fills.
    bound: float = 0.0
    masked_bound: float = 0.0
    # Whether the error is mostly a wrong factor on the whole result, which no approximation causes.
    rescales: bool = False

    @property
    def verdict(self) -> Verdict:
        return self.error.verdict

    @property
    def bounds(self) -> Array:
        """For each element."""
        return np.where(_masked(self.expected.astype(np.float64)), self.masked_bound, self.bound)


class _Elements(NamedTuple):
    """Some of a tensor's, as float64 vectors."""

    answer: Array
    clean: Array
    # Of each disturbed run from the clean one.
    deviations: Sequence[Array]

    def only(self, chosen: Array) -> "_Elements":
        if chosen.all():
            return self
        return _Elements(self.answer[chosen], self.clean[chosen], [each[chosen] for each in self.deviations])


@np.errstate(all="ignore")
def compare(name: str, got: Array, reference: Spread) -> Comparison:
    expected, dtype = reference.array, dtype_name(reference.array)

    def wrong(verdict: Verdict, message: str) -> Comparison:
        return Comparison(TensorError(name, verdict, message=message), expected, math.inf)

    if (got.dtype, got.shape) != (expected.dtype, expected.shape):
        verdict = Verdict.WRONG_DTYPE if got.dtype != expected.dtype else Verdict.WRONG_SHAPE
        return wrong(verdict, f"it is {_type(got)}, expected {_type(expected)}")
    is_same = np.array_equal(got, expected)
    if not got.size or (is_same and not reference.runs):
        return Comparison(TensorError(name, Verdict.PASS, 0.0, 0.0, 0.0, 1.0), expected)
    answer, clean, *disturbed = (
        np.asarray(each, np.float64).ravel() for each in (got, *(y.data for y in reference.values()))
    )
    if _lacks_infinity(dtype, answer, clean, disturbed):
        return wrong(Verdict.WRONG_VALUE, "it lacks an infinity that the right value has")
    deviations = [run - clean for run in disturbed]
    # The reference's own NaN or overflow leaves an element with no right answer.
    judged = np.isfinite(sum(deviations, expected.ravel().astype(np.float64)))
    if not judged.any():
        unjudged = TensorError(name, Verdict.SKIPPED, message="on these inputs no element of it is finite")
        return Comparison(TensorError(name, Verdict.PASS, 0.0, 0.0, 0.0) if is_same else unjudged, expected)
    elements = _Elements(answer, clean, deviations).only(judged)
    if not np.isfinite(elements.answer).all():
        return wrong(Verdict.WRONG_VALUE, "it has NaN or infinity where the right value is finite")
    # A mask's fill is so large that its rounding would hide any error in the rest.
    masked = _masked(elements.clean)
    plain = _compared(name, expected, elements.only(~masked), has_noise=bool(reference.runs))
    if not masked.any():
        return plain
    fill = _compared(name, expected, elements.only(masked), has_noise=bool(reference.runs))
    worst = fill if fill.ratio > max(plain.ratio, LIMIT) else plain
    return Comparison(worst.error, expected, worst.ratio, plain.bound, fill.bound, worst.rescales)


def finite(number: float | None) -> float | None:
    """For JSON, which has no infinity."""
    return number if number is not None and math.isfinite(number) else None


def _compared(name: str, expected: Array, elements: _Elements, has_noise: bool) -> Comparison:
    (answer, clean, deviations), dtype = elements, dtype_name(expected)
    error = answer - clean
    size, largest = _rms(clean), _peak(error)
    noise, peak_noise = _noise(dtype, clean, deviations)
    # The RMS shows a small error in many elements, and the peak a large one in a few.
    ratio = max(_over(_rms(error), noise), _over(largest, peak_noise), _median_ratio(dtype, error, elements))
    if not (has_noise or dtype in FLOAT_FORMATS):
        # They differ, though large integers may not as floats.
        ratio = math.inf
    verdict, message = Verdict.PASS, ""
    if ratio > LIMIT:
        verdict = Verdict.WRONG_VALUE
    elif LIMIT * noise > size > 0:
        verdict, message = Verdict.SKIPPED, "rounding alone changes it by a large part of its size"
    cosine = _over(float(answer @ clean) / clean.size, _rms(answer) * size)
    shown = TensorError(
        name, verdict, finite(ratio), largest, finite(_over(_rms(error), size)), cosine, message
    )
    # A wrong weight does not rescale a convolution's bias, which is the same along a row.
    lengths = {clean.size, *(expected.shape[-1:] if clean.size == expected.size else ())}
    rescales = verdict == Verdict.WRONG_VALUE and any(
        _rescales(dtype, error, clean, each) for each in lengths
    )
    return Comparison(shown, expected, ratio, LIMIT * peak_noise, rescales=rescales)


def _noise(dtype: str, clean: Array, deviations: Sequence[Array]) -> tuple[float, float]:
    """Its RMS and its peak. Storing a float rounds it once more, or flushes it to zero."""
    rms = math.sqrt(sum(_rms(each) ** 2 for each in deviations) / max(len(deviations), 1))
    peak = max(map(_peak, deviations), default=0.0)
    if limits := FLOAT_FORMATS.get(dtype):
        rms = math.hypot(rms, limits.roundoff * _rms(clean) / 2, limits.flushed_below)
        peak = math.hypot(TAILS * peak, limits.roundoff * _peak(clean), limits.flushed_below)
    return rms, peak


def _median_ratio(dtype: str, error: Array, elements: _Elements) -> float:
    """A quantiser's close calls put large noise into a few rows. The median shows an error in the others."""
    if dtype not in FLOAT_FORMATS or error.size < LEAST_FOR_MEDIAN or not elements.deviations:
        return 0.0
    floor = (
        MEDIAN_FLOOR * FLOAT_FORMATS[dtype].roundoff * _rms(elements.clean)
        + FLOAT_FORMATS[dtype].flushed_below
    )
    # Nearly always, too few elements are even this far off for the noise to matter.
    if 2 * np.count_nonzero(np.abs(error) > LIMIT * floor) <= error.size:
        return 0.0
    # Well above its median, since the runtime's close calls may fall in other rows than any one run's.
    noise = float(np.quantile(np.max(np.abs(elements.deviations), 0), 0.75))
    return float(np.median(np.abs(error))) / max(noise, floor)


def _masked(values: Array) -> Array:
    """The elements that stand far above all others."""
    nothing = np.zeros(values.shape, bool)
    if not values.size or _peak(values) < 2.0**MASK_EXPONENT:
        return nothing
    exponents = np.frexp(values)[1]
    present = np.unique(exponents[(values != 0) & np.isfinite(values)])
    above_gaps = present[1:][(np.diff(present) > MASK_GAP) & (present[1:] > MASK_EXPONENT)]
    return np.asarray(exponents >= above_gaps[0]) if above_gaps.size else nothing


def _lacks_infinity(dtype: str, answer: Array, clean: Array, disturbed: Sequence[Array]) -> bool:
    """One that every run has, as a mask's. A runtime may hold it as the largest number."""
    if dtype not in FLOAT_FORMATS or not (infinite := np.isinf(clean)).any():
        return False
    for run in disturbed:
        infinite &= run == clean
    return not (answer[infinite] * np.sign(clean[infinite]) >= FLOAT_FORMATS[dtype].largest).all()


def _rescales(dtype: str, error: Array, clean: Array, length: int) -> bool:
    """Apart from the mean of each row of this length."""
    rows = (each.reshape(-1, length) for each in (error, clean))
    error, clean = ((each - each.mean(1, keepdims=True)).ravel() for each in rows)
    product = abs(float(error @ clean)) / clean.size
    factor, correlation = _over(product, _rms(clean) ** 2), _over(product, _rms(clean) * _rms(error))
    # An error in a few elements is correlated with anything that is large there.
    squares = np.square(error)
    count = _over(float(squares.sum()) ** 2, float(squares @ squares)) or 1.0
    is_correlated = correlation > max(RESCALING_CORRELATION, CHANCE_CORRELATION / math.sqrt(count))
    return is_correlated and factor > 2 * APPROXIMATE_RELATIVE * wide_epsilon(dtype)


def _type(array: Array) -> TensorType:
    return TensorType(dtype_name(array), array.shape)


def _rms(array: Array) -> float:
    return math.sqrt(array @ array / array.size)


def _peak(array: Array) -> float:
    return float(max(array.max(), -array.min()))


def _over(numerator: float, denominator: float) -> float:
    return numerator / denominator if denominator else math.inf if numerator else 0.0
