"""In words, how an element differs from the reference."""

import math

import numpy as np

from opconform.cases.records import numbers
from opconform.reference.value import Value
from opconform.spec.dtypes import Array

HINT_OPENING = "; this fits "


def against_bound(label: str, got: Array, expected: Value, index: int) -> str:
    """For an element outside its interval. The bound that it shows never contains the element."""
    place = f"{label}[{','.join(map(str, np.unravel_index(index, got.shape)))}]" if got.ndim else label
    value, low, high = (part.item(index) for part in (expected.data, expected.low, expected.high))
    actual, wanted = numbers(np.array([got.item(index), value], expected.data.dtype), expected.dtype)
    if not low < high or (expected.floating and math.isinf(high - low)):
        return f"{place} is {actual}, expected {wanted}"
    if not expected.floating:
        return f"{place} is {actual}, expected {low} to {high}"
    room = f"{(high - low) / 2:.2g}"
    if not abs(float(actual) - float(wanted)) <= 1.001 * float(room):
        return f"{place} is {actual}, expected {wanted} ± {room}"
    # The interval is lopsided, or the element is so near its end that rounded numbers would hide the gap.
    for digits in range(3, 18):
        shown, first, last = (f"{float(number):.{digits}g}" for number in (got.item(index), low, high))
        if not float(first) <= float(shown) <= float(last):
            break
    return f"{place} is {shown}, expected {first} to {last}"


def largest_error(label: str, got: Array, expected: Value, outside: Array) -> str:
    """For an approximate answer: the element that is furthest outside its strict interval."""
    errors = np.abs(got.astype(np.float64) - expected.data)
    index = int(np.where(outside, np.fmax(errors, 0.0), -1.0).argmax())
    message, error, size = (
        against_bound(label, got, expected, index),
        errors.item(index),
        abs(expected.data.item(index)),
    )
    if not math.isfinite(error):
        return message
    share = f" ({100 * error / size:.2g}%)" if error < size else ""
    return f"{message}: off by {error:.4g}{share}"


def with_narrow_hint(message: str, accumulator: str) -> str:
    cause = "factors cut to TF32" if accumulator == "tf32" else "a narrow accumulator"
    return f'{message}{HINT_OPENING}{cause}: if that is meant, declare the accumulator "{accumulator}"'


def without_narrow_hint(message: str) -> str:
    return message.partition(HINT_OPENING)[0]
