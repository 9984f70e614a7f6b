"""What a user asks to sweep, checked against the spec and the backends."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

import numpy as np

from opconform.backends.description import BackendInfo, RouteInfo
from opconform.backends.protocol import NOT_BOUND
from opconform.judge.expectation import Expectation, variants
from opconform.modes.sweep.number_line import NumberLine, spread
from opconform.modes.sweep.selection import CALLS_PER_CHUNK, DEFAULT_LENGTH, Selection
from opconform.spec.dtypes import NUMPY_DTYPES, Array
from opconform.spec.errors import UnspecifiedError, UsageError, suggestion
from opconform.spec.inference import bind_dtypes, complete_attrs
from opconform.spec.library import SpecLibrary

MOST_CHUNKS = 1 << 16
# In no order, and unlike each other, so that an op which mixes or moves elements shows it.
PROBES = (0.5, 3.0, -1.25, 0.75, -6.0, 0.25, 1.5)


@dataclass(frozen=True)
class Wanted:
    op: str
    dtype: str = "float32"
    attrs: Mapping[str, object] = field(default_factory=dict)
    # The least and the greatest input, which are rounded to the dtype. With none, every bit pattern.
    ends: tuple[float, float] | None = None
    # Names or globs. With none, every forward route.
    routes: Sequence[str] = ()
    length: int = DEFAULT_LENGTH


def selection_of(library: SpecLibrary, wanted: Wanted) -> Selection:
    spec, line = library.named(wanted.op), NumberLine(wanted.dtype)
    library.check([spec.op])
    if len(spec.inputs) != 1 or len(spec.outputs) != 1 or spec.variadic_input or spec.variadic_output:
        raise UsageError(f"{spec.op} cannot be swept: only an op with one input and one output can")
    bind_dtypes(spec, [wanted.dtype])
    complete_attrs(spec, wanted.attrs)
    first, last = map(line.position, wanted.ends) if wanted.ends else (0, line.size - 1)
    if first > last:
        raise UsageError("the range is empty: give its lower end first")
    if first == last and wanted.ends and np.isfinite(wanted.ends).all() and np.isinf(line.values_at([first])):
        raise UsageError(f"the range lies beyond the largest {wanted.dtype}")
    if last - first >= MOST_CHUNKS * CALLS_PER_CHUNK * wanted.length:
        raise UsageError(f"that is too many calls of length {wanted.length}: give a narrower --range")
    selection = Selection(spec.op, wanted.dtype, dict(wanted.attrs), range(first, last + 1), wanted.length)
    if not _is_elementwise(library, selection):
        raise UsageError(f"{spec.op} cannot be swept: each result must depend on its own input alone")
    return selection


def chosen_routes(
    backends: Mapping[str, BackendInfo], wanted: Wanted
) -> tuple[dict[str, list[RouteInfo]], dict[str, str]]:
    """By backend, its routes; and why the others have none."""
    chosen, reasons, names = {}, {}, list[str]()
    for name, info in backends.items():
        forward = [route for route in info.routes if (route.op, route.kind) == (wanted.op, "forward")]
        names += [route.name for route in forward]
        named = [r for r in forward if any(_matches(r.name, each) for each in wanted.routes or ["*"])]
        # A route on several threads computes each element as its twin does, and one through a converter
        # is slow and has the engine's kernels. So those must be asked for.
        named = [r for r in named if wanted.routes or not (r.least_elements or r.one_in > 1)]
        if taking := [route for route in named if wanted.dtype in route.dtypes]:
            chosen[name] = taking
        elif forward:
            reasons[name] = f"it does not take {wanted.dtype}" if named else "none of its routes was chosen"
        else:
            reasons[name] = info.lacks.get((wanted.op, "forward"), NOT_BOUND)
    for pattern in wanted.routes:
        if not any(_matches(name, pattern) for name in names):
            raise UsageError(f"no route of {wanted.op} matches '{pattern}'{suggestion(pattern, names)}")
    if not chosen:
        why = "; ".join(f"{name}: {reason}" for name, reason in reasons.items())
        raise UsageError(f"no backend can sweep {wanted.op} ({why})")
    return chosen, reasons


def _matches(name: str, pattern: str) -> bool:
    return name == pattern or fnmatchcase(name, pattern)


def reference_on(library: SpecLibrary, selection: Selection, values: Array) -> Expectation | None:
    """None if the spec refuses them."""
    try:
        case = selection.case(library, values)
    except UnspecifiedError:
        return None
    return None if case.broken else Expectation(library, case)


def _is_elementwise(library: SpecLibrary, selection: Selection) -> bool:
    """Whether some inputs give the same results together as each does alone."""
    variant = variants(library.conventions(selection.op, gradient=False), {})[0]

    def results(values: Array) -> Array | None:
        expectation = reference_on(library, selection, values)
        value = expectation.values(variant)[0] if expectation else None
        return None if value is None else value.data.astype(np.float64)

    ordinary = np.array(PROBES, NUMPY_DTYPES[selection.dtype])
    inputs = np.concatenate([ordinary, selection.line.values_at(spread(selection.span, len(PROBES)))])
    with np.errstate(all="ignore"):
        alone = {i: y for i in range(inputs.size) if (y := results(inputs[i : i + 1])) is not None}
        together = results(inputs[list(alone)]) if alone else None
        return (
            together is not None
            and all(y.shape == (1,) for y in alone.values())
            and together.shape == (len(alone),)
            and np.allclose(together, np.concatenate(list(alone.values())), 1e-12, 0, equal_nan=True)
        )
