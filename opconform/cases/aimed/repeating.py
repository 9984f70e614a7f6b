"""Cases whose inputs repeat along some axes, and so can be held as broadcast views."""

import random
from dataclasses import replace

import numpy as np

from opconform.cases.case import Case, input_names
from opconform.cases.generator import CaseId
from opconform.spec.dtypes import Array
from opconform.spec.model import Spec


def with_repeats(spec: Spec, which: CaseId, case: Case) -> Case:
    """Inputs whose elements a rule reads, such as indices, stay as they are."""
    chance = random.Random(f"{which.op} {which.series} {which.dtype} {which.index}")
    ruled = {name for rule in spec.content_rules for name in rule.contents_read}
    ruled |= {name for output in spec.outputs.values() for name in output.shape.contents_read}
    names, arrays = input_names(spec, case), [*case.inputs, *case.dy]
    free = [i for i, x in enumerate(arrays) if x.size > 1 and (i >= len(names) or names[i] not in ruled)]
    if not free or case.same_tensor or spec.has_open_dims:
        return case
    for position in chance.sample(free, chance.randint(1, len(free))):
        arrays[position] = _repeating(arrays[position], chance)
    count = len(case.inputs)
    # With no class of values, its elements do not count as independent.
    return replace(case, inputs=tuple(arrays[:count]), dy=tuple(arrays[count:]), values="")


def _repeating(array: Array, chance: random.Random) -> Array:
    wide = [axis for axis, size in enumerate(array.shape) if size > 1]
    axes = chance.sample(wide, chance.choice((1, chance.randint(1, len(wide)))))
    first = array[tuple(slice(1 if axis in axes else None) for axis in range(array.ndim))]
    return np.broadcast_to(first, array.shape).copy()
