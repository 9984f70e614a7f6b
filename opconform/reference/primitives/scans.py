"""A step that is repeated along an axis, and hands its states on."""

import math
from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any

import numpy as np

from opconform.reference.bounds import epsilon, underflow
from opconform.reference.limits import MAX_COMPUTED_ELEMENTS, check_elements
from opconform.reference.precision import computed_in
from opconform.reference.primitives import comparisons
from opconform.reference.registry import helper
from opconform.reference.structure import moved
from opconform.reference.value import Mode, Value
from opconform.spec.cost import MAX_LIST
from opconform.spec.dtypes import Array

# A second evaluation is worth its time once a state's interval is this many times as wide as after one step.
GROWTH = 8


@helper
def scan(
    mode: Mode,
    step: Callable[..., Any],
    sequences: Sequence[Value],
    initial: Sequence[Value],
    reverse: bool = False,
    where: Value | None = None,
) -> dict[str, tuple[Value, ...]]:
    """Runs `step` along axis 0. It takes a slice of each sequence and then the states, and gives new states.

    The states keep their values wherever the slice of `where` is false. The result has each state `before`
    and `after` every step, in the order of the sequences, and the `last` of each.
    """
    length = _length([*sequences, *([] if where is None else [where])])
    check_elements("the states", length * sum(each.data.size for each in initial), MAX_COMPUTED_ELEMENTS)
    numbers = [_numbers(mode, (length, *each.shape)) for each in initial]
    order = range(length)[:: -1 if reverse else 1]
    states, before, after = tuple(initial), {}, {}
    for index in order:
        at_index = itemgetter(index)
        before[index] = states
        after[index] = _checked(step(*[moved(at_index, each) for each in sequences], *states), initial)
        if where is not None and not where.low[index].all():
            pairs = zip(after[index], states, strict=True)
            after[index] = tuple(comparisons.where(mode, moved(at_index, where), *pair) for pair in pairs)
        states = tuple(_resumed(mode, new, at[index]) for new, at in zip(after[index], numbers, strict=True))
    results = _stacked(after)
    for result, at in zip(results, numbers, strict=True):
        if mode.scan_states and result.floating:
            result.numbers_in_scan = at
            mode.scan_states.has_grown |= _has_grown(result, order[0])
    last = tuple(moved(itemgetter(order[-1]), result) for result in results)
    return {"before": _stacked(before), "after": results, "last": last}


def _length(sequences: Sequence[Value]) -> int:
    lengths = {each.shape[0] for each in sequences}
    if len(lengths) != 1 or 0 in lengths:
        raise ValueError(f"scan() needs sequences of one length above 0, not of {sorted(lengths)}")
    check_elements("a scanned axis", max(lengths), MAX_LIST)
    return max(lengths)


def _checked(states: Any, initial: Sequence[Value]) -> tuple[Value, ...]:
    types = [each.type for each in initial]
    if not isinstance(states, tuple) or [getattr(each, "type", None) for each in states] != types:
        raise TypeError(
            f"the step of scan() must give a list like the initial states: {', '.join(map(str, types))}"
        )
    return states


def _stacked(by_index: dict[int, tuple[Value, ...]]) -> tuple[Value, ...]:
    steps = [by_index[index] for index in sorted(by_index)]
    return tuple(moved(lambda *arrays: np.stack(arrays), *states) for states in zip(*steps, strict=True))


def _numbers(mode: Mode, shape: tuple[int, ...]) -> Array:
    if mode.scan_states is None:
        return np.broadcast_to(0, shape)
    return mode.scan_states.numbers(math.prod(shape)).reshape(shape)


def _has_grown(states: Value, first: int) -> bool:
    widths = states.high - states.low
    finite = np.where(np.isfinite(widths), widths, 0.0)
    return bool(finite.max(initial=0.0) > GROWTH * finite[first].max(initial=0.0))


def _resumed(mode: Mode, state: Value, numbers: Array) -> Value:
    """The state as the kernel returned it, where it did. The kernel may hold it more precisely than that."""
    if mode.scan_states is None or mode.scan_states.shown is None or not state.floating:
        return state
    shown, held = mode.scan_states.shown[numbers], computed_in(mode, state.dtype)
    is_shown, error = np.isfinite(shown), np.abs(shown) * epsilon(held) + underflow(mode, held)
    return Value(
        state.dtype,
        np.where(is_shown, shown, state.data),
        np.where(is_shown, shown - error, state.low),
        np.where(is_shown, shown + error, state.high),
        state.flags,
    )
