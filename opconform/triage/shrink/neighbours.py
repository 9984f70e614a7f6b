"""Cases that differ from a failing one in one way, to learn which of its traits matter."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from opconform.cases.case import Case
from opconform.cases.values import OFFSETS, VALUE_CLASSES, Filler
from opconform.spec.dtypes import dtype_name
from opconform.spec.functions import with_item
from opconform.spec.model import Spec
from opconform.spec.options import options_given
from opconform.triage.shrink import reshaping
from opconform.triage.shrink.rebuilding import rebuilt, with_dtype, without_option
from opconform.triage.shrink.shrinking import realised

LENGTHS = (0, 1, 1, 2, 2, 3, 4, 5, 7, 8, 9, 16, 17, 33)
TRIES = 12


def neighbour(spec: Spec, case: Case, donor: Case, chance: random.Random) -> Case | None:
    """`donor` is any case of the op, and lends its attributes."""
    with np.errstate(all="ignore"):
        for _ in range(TRIES):
            found = chance.choice(_CHANGES)(spec, case, donor, chance)
            if found and found.elements <= max(
                reshaping.MOST_ELEMENTS, case.elements * (3 if case.seeds else 1)
            ):
                return found
    return None


def _refilled(spec: Spec, case: Case, donor: Case, chance: random.Random) -> Case | None:
    filler = Filler(np.random.default_rng(chance.getrandbits(32)), chance.choice(OFFSETS))
    values, only = chance.choice(VALUE_CLASSES), chance.choice([None, *range(len(case.inputs))])
    inputs = [
        np.asarray(filler.fill(values, dtype_name(x), x.shape)).astype(x.dtype)
        if only in (None, position)
        else x
        for position, x in enumerate(case.inputs)
    ]
    dy = tuple(np.asarray(filler.rng.standard_normal(each.shape)).astype(each.dtype) for each in case.dy)
    return rebuilt(spec, replace(case, dy=dy), inputs, case.attrs)


def _retyped(spec: Spec, case: Case, donor: Case, chance: random.Random) -> Case | None:
    return with_dtype(spec, case, chance.choice((spec.main_dtype, chance.choice(spec.dtypes))))


def _resized(spec: Spec, case: Case, donor: Case, chance: random.Random) -> Case | None:
    proposals = list(reshaping.with_other_length(case, lambda size: [chance.choice(_near(size, case))]))
    return next(realised(spec, case, [chance.choice(proposals)])) if proposals else None


def _near(size: int, case: Case) -> Sequence[int]:
    """A long dim that became short would only pass."""
    if not case.seeds:
        return LENGTHS
    return (size + 1, size + size // 3, 2 * size, size // 2, *((1, 2, 3) if size < max(LENGTHS) else ()))


def _reranked(spec: Spec, case: Case, donor: Case, chance: random.Random) -> Case | None:
    if (proposals := list(reshaping.without_an_axis(case))) and chance.random() < 0.4:
        return next(realised(spec, case, [chance.choice(proposals)]))
    only, end = chance.choice([None, *range(len(case.inputs))]), chance.choice((0, -1))
    inputs = [
        np.expand_dims(x, end) if only in (None, i) and x.ndim < 6 else x for i, x in enumerate(case.inputs)
    ]
    return rebuilt(spec, case, inputs, case.attrs)


def _with_attribute(spec: Spec, case: Case, donor: Case, chance: random.Random) -> Case | None:
    if (options := options_given(spec.taking(case.given), case.attrs)) and chance.random() < 0.3:
        return without_option(spec, case, chance.choice(options))
    if not case.attrs:
        return None
    name = chance.choice(list(case.attrs))
    value, lent = case.attrs[name], donor.attrs.get(name, case.attrs[name])
    if isinstance(value, tuple) and value and lent and chance.random() < 0.5:
        lent = with_item(value, chance.randrange(len(value)), chance.choice(lent))
    changed = rebuilt(spec, case, case.inputs, {**case.attrs, name: lent})
    return changed and replace(
        changed,
        omitted=changed.omitted | (donor.omitted & {name})
        if lent == donor.attrs.get(name)
        else changed.omitted,
    )


_CHANGES: tuple[Callable[[Spec, Case, Case, random.Random], Case | None], ...] = (
    *(_refilled, _resized, _with_attribute) * 2,
    _retyped,
    _reranked,
)
