"""A case with other inputs or attributes, if it is still of the same kind."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.cases.case import Case, has_equal_inputs, input_names
from opconform.cases.drawings.tensors import MAX_ELEMENTS
from opconform.cases.given import given_case
from opconform.cases.independence import stays_drawn
from opconform.cases.invalid import also_broken_by
from opconform.cases.seeded import MOST_LISTED, seed_of
from opconform.cases.series.state import earlier_inputs
from opconform.spec.dtypes import FLOATS, NUMPY_DTYPES, Array, Shape, dtype_name, in_dtype
from opconform.spec.errors import UsageError
from opconform.spec.model import Spec


def rebuilt(spec: Spec, case: Case, inputs: Sequence[Array], attrs: Mapping[str, Any]) -> Case | None:
    """None unless it is valid as `case` is, or breaks the same rule and no more.

    Its `dy` is cut or grown to fit. A tensor that came from a seed, and now has another shape or dtype, comes
    from that seed again.
    """
    if case.seeds:
        inputs = _reseeded(case.inputs, inputs, case)
    given = {
        name: value for name, value in attrs.items() if name not in case.omitted or value != case.attrs[name]
    }
    try:
        new = given_case(spec.taking(case.given), inputs, given)
    except UsageError:
        return None
    if new.broken != case.broken or any(
        math.prod(y.shape) > max(MAX_ELEMENTS, room(y.shape for y in case.outputs)) for y in new.outputs
    ):
        return None
    if (others := also_broken_by(spec, new)) and not others <= also_broken_by(spec, case):
        return None
    floating = [y for y in new.outputs if y.dtype in FLOATS] if case.dy else []
    if case.dy and not floating:
        return None
    dy = (
        resized(case.dy[min(position, len(case.dy) - 1)], y.shape).astype(NUMPY_DTYPES[y.dtype])
        for position, y in enumerate(floating)
    )
    new = replace(new, dy=_reseeded(case.dy, tuple(dy), case), broken_by_data=case.broken_by_data)
    new = replace(new, values=case.values if stays_drawn(case, new) else "")
    if case.earlier:
        new = replace(new, earlier=earlier_inputs(spec, new))
    return replace(new, seeds=case.seeds, same_tensor=case.same_tensor and has_equal_inputs(new))


def without_option(spec: Spec, case: Case, option: str) -> Case | None:
    """Without one of its optional inputs or attributes."""
    kept = [x for name, x in zip(input_names(spec, case), case.inputs, strict=True) if name != option]
    fewer = replace(case, inputs=tuple(kept), given=tuple(name for name in case.given if name != option))
    new = rebuilt(spec, fewer, kept, {name: value for name, value in case.attrs.items() if name != option})
    # Leaving it out may itself break a second rule.
    return new if new and also_broken_by(spec, new) <= also_broken_by(spec, case) else None


def _reseeded(old: Sequence[Array], new: Sequence[Array], case: Case) -> tuple[Array, ...]:
    arrays = list(new)
    for position, (before, after) in enumerate(zip(old, new, strict=False)):
        changed = (before.shape, before.dtype) != (after.shape, after.dtype)
        if changed and after.size > MOST_LISTED and (seeded := seed_of(before, case.seeds)):
            arrays[position] = seeded.array(dtype_name(after), after.shape)
    return tuple(arrays)


def room(shapes: Iterable[Shape]) -> int:
    """How many elements; an empty tensor is as large as its other dims make it look."""
    return sum(math.prod(size or 1 for size in shape) for shape in shapes)


def resized(array: Array, shape: Shape) -> Array:
    """Its elements in order, repeated as need be."""
    flat = array.ravel() if array.size else np.ones(1, array.dtype)
    return np.resize(flat, shape)


def with_dtype(spec: Spec, case: Case, dtype: str) -> Case | None:
    """The case in another dtype, or combination of dtypes."""
    bound, names = spec.bound(dtype), input_names(spec, case)
    inputs = [
        in_dtype(array, spec.input_dtype(name, dtype))
        if name in spec.all_inputs and spec.all_inputs[name].dtype in bound
        else array
        for name, array in zip(names, case.inputs, strict=True)
    ]
    return rebuilt(spec, case, inputs, case.attrs)
