"""Which ops are elementwise, as their formulas show without being run."""

from collections.abc import Iterable, Mapping

from opconform.reference.registry import ELEMENTWISE, HELPERS
from opconform.spec.expression import Expression
from opconform.spec.functions import SIZE_FUNCTIONS
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec
from opconform.spec.steps import called_in_define, called_in_gradient


def is_elementwise(library: SpecLibrary, spec: Spec, gradient: bool = False) -> bool:
    """Whether its result, or its gradient, is the same however the elements are laid out."""
    if gradient and not _are_elementwise(library, spec.gradient, called_in_gradient(spec)):
        return False
    if spec.define:
        return _are_elementwise(library, spec.define, called_in_define(spec))
    return spec.reference is None and library.primitive(spec) in ELEMENTWISE


def _are_elementwise(library: SpecLibrary, steps: Mapping[str, Expression], called: Iterable[str]) -> bool:
    if any(name in (*SIZE_FUNCTIONS, "rank") for step in steps.values() for name, _ in step.calls):
        return False
    return all(
        is_elementwise(library, library[name]) if name in library else HELPERS.get(name) in ELEMENTWISE
        for name in called
    )
