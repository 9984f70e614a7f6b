"""What the judge asks of each result, as plain arrays that a reproducer can hold."""

import numpy as np

from opconform.backends.protocol import Expected
from opconform.judge.elements import admitted, may_be_refused
from opconform.judge.expectation import Expectation, Variant
from opconform.reference.value import UNJUDGED, Value
from opconform.spec.dtypes import NUMPY_DTYPES


def demands(expectation: Expectation, variant: Variant, computes: bool) -> tuple[Expected | None, ...]:
    """An answer meets them just when its verdict is `pass` or `approximate`."""
    case, labels = expectation.case, expectation.labels
    if case.broken:
        return ()
    if not computes:
        types = zip(labels, expectation.predictable, strict=True)
        return tuple(Expected(label, y.dtype, y.shape) for label, y in types)
    levels = zip(labels, expectation.values(variant), expectation.values(variant, True), strict=True)
    return tuple(
        None if strict is None or loose is None else _demand(expectation, label, strict, loose)
        for label, strict, loose in levels
    )


def _demand(expectation: Expectation, label: str, strict: Value, loose: Value) -> Expected:
    judged = expectation.judged(strict) & ~loose.flagged(UNJUDGED)
    (strict_low, strict_high), (loose_low, loose_high) = admitted(strict), admitted(loose)
    low, high = np.fmin(strict_low, loose_low), np.fmax(strict_high, loose_high)
    held = np.dtype(np.float64) if strict.floating else NUMPY_DTYPES[strict.dtype]
    value, low, high = (np.broadcast_to(part, strict.shape).astype(held) for part in (strict.data, low, high))
    judged = np.broadcast_to(judged, strict.shape).copy()
    return Expected(
        label, strict.dtype, strict.shape, value, low, high, judged, refusable=may_be_refused(strict)
    )
