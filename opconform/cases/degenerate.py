"""An op is not defined where one of its steps is not, as for the maximum of an empty axis."""

from collections.abc import Mapping, Sequence
from typing import Any

from opconform.reference.elementwise import is_elementwise
from opconform.reference.engine import forward
from opconform.reference.value import Mode
from opconform.spec.dtypes import Array
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec


def check_steps(library: SpecLibrary, spec: Spec, inputs: Sequence[Array], attrs: Mapping[str, Any]) -> None:
    """Raises UndefinedError if the formula has no value because an input is empty or has no axis."""
    is_degenerate = spec.define and any(array.size == 0 or array.ndim == 0 for array in inputs)
    # An elementwise formula has a value in every shape.
    if is_degenerate and not is_elementwise(library, spec):
        conventions = library.conventions(spec.op, gradient=False)
        mode = Mode({name: next(iter(variants)) for name, variants in conventions.items()})
        forward(library, spec, inputs, attrs, mode)
