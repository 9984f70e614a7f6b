"""The values of a case in the shapes of another, for a case that was drawn for its values."""

import math
from dataclasses import replace

import numpy as np

from opconform.cases.case import Case
from opconform.cases.seeded import MOST_LISTED, Seeded, seed_of
from opconform.cases.series.state import with_inputs
from opconform.spec.dtypes import FLOATS, Array, Shape, dtype_name
from opconform.spec.model import Spec


def with_values_of(spec: Spec, steered: Case, drawn: Case) -> Case | None:
    """In its floating tensors. None if the op's rules refuse them there."""
    if steered.given != drawn.given or len(steered.arrays) != len(drawn.arrays):
        return None
    arrays, seeds, values = list(steered.arrays), list[Seeded](), drawn.values
    for position, (target, source) in enumerate(zip(steered.arrays, drawn.arrays, strict=True)):
        dtype = dtype_name(target)
        if dtype not in FLOATS or dtype != dtype_name(source) or not (target.size and source.size):
            continue
        seeded = seed_of(source, drawn.seeds)
        if seeded:
            arrays[position] = seeded.array(dtype, target.shape)
            if target.size > MOST_LISTED:
                seeds.append(seeded)
        else:
            arrays[position] = _resampled(source, target.shape)
            # Its elements may now repeat, and a class of values would say that they are independent.
            values = values if target.shape == source.shape else ""
    inputs, dy = tuple(arrays[: len(steered.inputs)]), tuple(arrays[len(steered.inputs) :])
    checked = with_inputs(spec, steered, inputs)
    if not checked or checked.outputs != steered.outputs:
        return None
    return replace(steered, inputs=inputs, dy=dy, values=values, seeds=(*seeds, *steered.seeds))


def _resampled(source: Array, shape: Shape) -> Array:
    """Each element is the nearest of the source, so that what starts or ends a row still does."""
    rows = source.reshape(-1, source.shape[-1] if source.ndim else 1)
    length = shape[-1] if shape else 1
    wanted = (math.prod(shape) // length, length)
    places = (np.arange(new) * old // new for old, new in zip(rows.shape, wanted, strict=True))
    return rows[np.ix_(*places)].reshape(shape)
