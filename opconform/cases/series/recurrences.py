"""Recurrent layers of real sizes: steps, batch, features and hidden units."""

from typing import Any

from opconform.cases.drawings.recurrent import recurrence

# Its results are past 2^18 elements.
_WIDE = recurrence(2, 1037, 2, 128)
# As many results for a seventh of the work. A library may multiply 16-bit numbers in software.
_NARROW = recurrence(2, 8311, 2, 16)
RECURRENCES = (
    recurrence(100, 2, 16, 64),
    recurrence(129, 3, 5, 8, damped=True),
    recurrence(67, 4, 3, 17, damped=True),
    recurrence(1030, 1, 2, 2, damped=True),
    recurrence(517, 2, 3, 4, damped=True),
    recurrence(33, 8, 128, 128, damped=True),
    recurrence(3, 2, 1037, 5),
    _WIDE,
    recurrence(2, 1, 256, 256),
    recurrence(3, 2, 3, 261, damped=True),
    recurrence(4, 131, 517, 33, damped=True),
)
# Steps are costly and are counted alike in every dtype, so only float32 gets more.
MOST_STEPS = 129


def for_dtype(layer: dict[str, Any], dtype: str) -> dict[str, Any]:
    if dtype == "float32":
        return layer
    return _NARROW if layer is _WIDE else {**layer, "steps": min(layer["steps"], MOST_STEPS)}
