"""Whether a case that was made from a drawn one still has independent elements."""

import numpy as np

from opconform.cases.case import Case
from opconform.cases.seeded import seed_of
from opconform.reference.summation import SHORT_SUM
from opconform.spec.dtypes import Array


def stays_drawn(drawn: Case, new: Case) -> bool:
    """Elements may be dropped, moved or set to zero. Repeating or changing them can align their errors."""
    before, after = (*drawn.inputs, *drawn.dy), (*new.inputs, *new.dy)
    if not drawn.values or len(before) != len(after):
        return False
    pairs = zip(after, before, strict=True)
    return all(part is whole or seed_of(part, drawn.seeds) or _is_part(part, whole) for part, whole in pairs)


def _is_part(part: Array, whole: Array) -> bool:
    if np.count_nonzero(part) <= SHORT_SUM:
        return True
    kept, copies = np.unique(part[part != 0].astype(np.float64), return_counts=True)
    ordered = np.sort(whole.astype(np.float64), axis=None)
    return bool(np.all(copies <= ordered.searchsorted(kept, "right") - ordered.searchsorted(kept, "left")))
