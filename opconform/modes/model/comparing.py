"""One of the runtime's tensors against the reference, in units of the reference's rounding noise."""

import math
from dataclasses import dataclass

import numpy as np

from opconform.modes.model.evaluating import Spread
from opconform.reference.bounds import APPROXIMATE_RELATIVE, wide_epsilon
from opconform.results.model_data import TensorError
from opconform.results.verdicts import Verdict
from opconform.spec.dtypes import FLOAT_FORMATS, Array, TensorType, dtype_name

# The most that a correct result's error may be, in units of its noise. docs/validation.md has what is seen.
LIMIT = 4.0
# The noise of one step is uniform, while real errors have the longer tails of a normal distribution.
TAILS = 2.5
# An error whose correlation with the result is above this, and above what chance gives, rescales the result.
RESCALING_CORRELATION = 0.3
CHANCE_CORRELATION = 5


@dataclass(frozen=True)
class Comparison:
    error: TensorError
    expected: Array
    # As in `error`, but infinite where there is an error and no noise.
    ratio: float = 0.0
    # The furthest that any element may lie from the reference.
    bound: float = 0.0
    # Whether the error is mostly a wrong factor on the whole result, which no approximation causes.
    rescales: bool = False

    @property
    def verdict(self) -> Verdict:
        return self.error.verdict


@np.errstate(all="ignore")
def compare(name: str, got: Array, reference: Spread) -> Comparison:
    expected = reference.array
    if (got.dtype, got.shape) != (expected.dtype, expected.shape):
        verdict = Verdict.WRONG_DTYPE if got.dtype != expected.dtype else Verdict.WRONG_SHAPE
        message = f"it is {_type(got)}, expected {_type(expected)}"
        return Comparison(TensorError(name, verdict, message=message), expected, math.inf)
    if not got.size or (not reference.runs and np.array_equal(got, expected)):
        return Comparison(TensorError(name, Verdict.PASS, 0.0, 0.0, 0.0, 1.0), expected)
    answer, clean, *disturbed = (
        np.asarray(each, np.float64).ravel() for each in (got, *(y.data for y in reference.values()))
    )
    deviations = [run - clean for run in disturbed]
    # The reference's own NaN or overflow leaves an element with no right answer.
    judged = np.isfinite(sum(deviations, expected.ravel().astype(np.float64)))
    if not judged.all():
        if not judged.any():
            return Comparison(_unjudged(name, got, expected), expected)
        answer, clean, deviations = answer[judged], clean[judged], [each[judged] for each in deviations]
    error = answer - clean
    if not np.isfinite(error).all():
        message = "it has NaN or infinity where the right value is finite"
        return Comparison(TensorError(name, Verdict.WRONG_VALUE, message=message), expected, math.inf)
    size, largest = _rms(clean), _peak(error)
    noise, peak_noise = _noise(dtype_name(expected), clean, deviations)
    # The RMS shows a small error in many elements, and the peak a large one in a few.
    ratio = max(_over(_rms(error), noise), _over(largest, peak_noise))
    if not (reference.runs or dtype_name(expected) in FLOAT_FORMATS):
        # Large integers may differ though their floats do not.
        ratio = math.inf
    verdict, message = Verdict.PASS, ""
    if ratio > LIMIT:
        verdict = Verdict.WRONG_VALUE
    elif LIMIT * noise > size > 0:
        verdict, message = Verdict.SKIPPED, "rounding alone changes it by a large part of its size"
    cosine = _over(float(answer @ clean) / clean.size, _rms(answer) * size)
    relative = _over(_rms(error), size)
    shown = TensorError(name, verdict, finite(ratio), largest, finite(relative), cosine, message)
    rescales = verdict == Verdict.WRONG_VALUE and _rescales(dtype_name(expected), error, clean)
    return Comparison(shown, expected, ratio, LIMIT * peak_noise, rescales)


def finite(number: float | None) -> float | None:
    """For JSON, which has no infinity."""
    return number if number is not None and math.isfinite(number) else None


def _noise(dtype: str, clean: Array, deviations: list[Array]) -> tuple[float, float]:
    """Its RMS and its peak. Storing a float rounds it once more, or flushes it to zero."""
    rms = math.sqrt(sum(_rms(each) ** 2 for each in deviations) / max(len(deviations), 1))
    peak = max(map(_peak, deviations), default=0.0)
    if limits := FLOAT_FORMATS.get(dtype):
        rms = math.hypot(rms, limits.roundoff * _rms(clean) / 2, limits.flushed_below)
        peak = math.hypot(TAILS * peak, limits.roundoff * _peak(clean), limits.flushed_below)
    return rms, peak


def _rescales(dtype: str, error: Array, clean: Array) -> bool:
    error, clean = error - error.mean(), clean - clean.mean()
    product = abs(float(error @ clean)) / clean.size
    factor, correlation = _over(product, _rms(clean) ** 2), _over(product, _rms(clean) * _rms(error))
    is_correlated = correlation > max(RESCALING_CORRELATION, CHANCE_CORRELATION / math.sqrt(clean.size))
    return is_correlated and factor > 2 * APPROXIMATE_RELATIVE * wide_epsilon(dtype)


def _unjudged(name: str, got: Array, expected: Array) -> TensorError:
    if np.array_equal(got, expected):
        return TensorError(name, Verdict.PASS, 0.0, 0.0, 0.0)
    return TensorError(name, Verdict.SKIPPED, message="on these inputs no element of it is finite")


def _type(array: Array) -> TensorType:
    return TensorType(dtype_name(array), array.shape)


def _rms(array: Array) -> float:
    return math.sqrt(array @ array / array.size)


def _peak(array: Array) -> float:
    return float(max(array.max(), -array.min()))


def _over(numerator: float, denominator: float) -> float:
    return numerator / denominator if denominator else math.inf if numerator else 0.0
