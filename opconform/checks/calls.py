"""A case as an adapter sees it."""

from collections.abc import Sequence

from opconform.backends.protocol import Call
from opconform.cases.case import Case, originals
from opconform.spec.dtypes import Array


def call_of(case: Case) -> Call:
    """On the case's own arrays, so it is for looking at and not for a kernel."""
    inputs = shared(case.inputs) if case.same_tensor else case.inputs
    return Call(inputs, case.attrs, case.outputs, case.dy, case.omitted, case.broken, case.given)


def shared(inputs: Sequence[Array]) -> tuple[Array, ...]:
    """With those that are equal as one array."""
    return tuple(inputs[position] for position in originals(inputs))
