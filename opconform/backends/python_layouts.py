"""`LAYOUTS` in a Python file: its kernels called on strided arrays, in a run and in a reproducer."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from opconform.backends.layouts import (
    BROADCAST,
    GAP_BYTE,
    LAYOUTS,
    ROW_MAJOR,
    Strided,
    arrangements,
    gaps,
    laid_out,
    route_name,
)
from opconform.backends.protocol import Call, CorruptedError, Route, UnavailableError
from opconform.cases.aimed.aims import Needs
from opconform.spec.errors import suggestion
from opconform.spec.model import Spec

STRIDED_SOURCE = f'''\
def strided(array, strides, length):
    """A view with these strides, in elements, into a buffer of this length that has junk in its gaps."""
    buffer = np.full(length * array.itemsize, 1 if array.dtype == bool else {GAP_BYTE:#x}, np.uint8)
    view = np.ndarray(array.shape, array.dtype, buffer, 0, [each * array.itemsize for each in strides])
    view[...] = array
    strided.buffers.append((buffer, buffer.copy()))
    return view


strided.buffers = []

'''
STRIDED_CHECK = """\
if any((buffer != original).any() for buffer, original in strided.buffers):
    sys.exit("FAIL: an input, or a gap between its elements, was changed")"""


def read_arrangements(module: ModuleType, path: Path) -> list[str]:
    listed = getattr(module, "LAYOUTS", [ROW_MAJOR])
    if not isinstance(listed, list | tuple | set | frozenset) or not listed:
        raise UnavailableError(f'{path}: LAYOUTS must be a list of layouts, such as ["c", "f", "view"]')
    for item in listed:
        if not isinstance(item, str) or item.lower() not in LAYOUTS:
            hint = suggestion(str(item), LAYOUTS) or f"; choose from {', '.join(LAYOUTS)}"
            raise UnavailableError(f"{path}: LAYOUTS: unknown layout {item!r}{hint}")
    return arrangements(item.lower() for item in listed)


def in_arrangements(route: Route, spec: Spec, asked: Sequence[str]) -> list[Route]:
    """A kernel validates its input in the same way in each, so only the first gets invalid input."""
    return [
        replace(
            route,
            name=route_name(route.name, each),
            run=route.run if each == ROW_MAJOR else _runner(route.run, spec, each),
            checks_rules=route.checks_rules and each == asked[0],
            needs=replace(route.needs or Needs(), repeats=True) if each == BROADCAST else route.needs,
        )
        for each in asked
    ]


def strided_arguments(route: Route, call: Call, names: Sequence[str]) -> list[str]:
    """For a reproducer, whose variables for the inputs and then the cotangents are `names`."""
    tensors = _laid_out(call, route.name.partition("/")[2])
    pairs = zip(names, tensors, strict=True)
    return [f"strided({name}, {list(x.strides)}, {x.buffer.size})" for name, x in pairs]


def _laid_out(call: Call, arrangement: str) -> list[Strided]:
    arrays = (*call.inputs, *call.dy)
    return [laid_out(array, arrangement, position, len(arrays)) for position, array in enumerate(arrays)]


def _runner(run: Callable[[Call], Sequence[Any]], spec: Spec, arrangement: str) -> Callable[[Call], Any]:
    def run_strided(call: Call) -> Sequence[Any]:
        tensors, count = _laid_out(call, arrangement), len(call.inputs)
        views = tuple(x.view for x in tensors)
        try:
            return run(replace(call, inputs=views[:count], dy=views[count:]))
        finally:
            labels = [*spec.taking(call.given).input_labels(count), *["dy"] * len(call.dy)]
            for label, tensor, array in zip(labels, tensors, (*call.inputs, *call.dy), strict=True):
                _check_unchanged(label, tensor, array)

    return run_strided


def _check_unchanged(label: str, tensor: Strided, original: np.ndarray) -> None:
    bits = f"u{original.itemsize}"
    held = replace(tensor, buffer=tensor.buffer.view(bits))
    if not np.array_equal(held.view, original.view(bits)):
        raise CorruptedError(f"the input {label} was changed")
    # With its elements made junk too, the whole buffer must be junk. An answer may be a view of the buffer.
    junk = gaps(1, original.dtype).view(bits)[0]
    held.view[...] = junk
    intact = (held.buffer == junk).all()
    tensor.view[...] = original
    if not intact:
        raise CorruptedError(f"memory in the gaps of the view {label} was overwritten")
