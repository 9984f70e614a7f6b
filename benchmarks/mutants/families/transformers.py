"""Attention, rotary embedding, gated units and the other layers of transformers."""

from dataclasses import replace

import numpy as np

from benchmarks.mutants.operators import SWAPPED, UNSUMMED, Answer, Kernel, last_axis_only
from opconform.cases.case import Case


def _from_position_zero(kernel: Kernel, case: Case, right: Answer) -> Answer | None:
    """Each token takes the row of its place in x."""
    if not case.given:
        return None
    x, cos, sin, positions = case.inputs
    places = np.broadcast_to(np.arange(x.shape[2]) % len(cos), positions.shape)
    return kernel(replace(case, inputs=(x, cos, sin, places)))


def _whole_head(kernel: Kernel, case: Case, right: Answer) -> Answer:
    """It turns every feature, and reads the rows of the caches on past their ends."""
    x, cos, sin, *positions = case.inputs
    caches = [np.resize(each, (*each.shape[:-1], x.shape[3] // 2)) for each in (cos, sin)]
    attrs = {**case.attrs, "rotary_embedding_dim": 0}
    first, *_ = kernel(replace(case, inputs=(x, *caches, *positions), attrs=attrs))
    return [first, *right[1:]]


def _never_wrapping(kernel: Kernel, case: Case, right: Answer) -> Answer | None:
    """An update that would pass the end of the cache is moved back until it fits."""
    if not case.given:
        return None
    (cache, update, starts), axis = case.inputs, case.attrs["axis"]
    return kernel(
        replace(case, inputs=(cache, update, np.minimum(starts, cache.shape[axis] - update.shape[axis])))
    )


IGNORING = {
    ("rms_norm", "axis"): last_axis_only,
    ("rotary_embedding", "position_ids"): _from_position_zero,
    ("rotary_embedding", "rotary_embedding_dim"): _whole_head,
    ("kv_cache_update", "mode"): _never_wrapping,
}

_RANKS_DIFFER = "The operands never have one rank, so no swap is valid"
IDENTITIES = [
    (_RANKS_DIFFER, "rotary_embedding", "*", SWAPPED, "x,*"),
    (_RANKS_DIFFER, "embedding_bag", "*", SWAPPED, "weight,*"),
    ("The operands have one shape, so there is nothing to sum", "swiglu geglu", "gradient", UNSUMMED, "*"),
]
