"""Drawing a case that is aimed at a route's limits and options."""

from collections.abc import Callable
from dataclasses import replace

from opconform.backends.bindings.limits import Conditions
from opconform.cases.aimed.aims import Needs
from opconform.cases.aimed.repeating import with_repeats
from opconform.cases.aimed.search import SearchTarget, Steerer
from opconform.cases.case import Case
from opconform.cases.generator import CaseId
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec

STEERERS_KEPT = 256
_steerers: dict[tuple[Spec, bool, str, Needs], Steerer] = {}


def aimed_case(
    library: SpecLibrary, which: CaseId, gradient: bool, draw: Callable[[SpecLibrary, CaseId], Case | None]
) -> Case | None:
    """`draw` gives the case of an id that has no aim."""
    spec, aim = library[which.op], which.aim
    assert isinstance(aim, Needs)
    library = library.without(spec.op, aim.without)
    case = draw(library, replace(which, aim=None))
    if case and aim.only_if:
        case = _steerer(library, which, gradient, replace(aim, repeats=False)).steer(which, case)
    return with_repeats(spec, which, case) if case and aim.repeats else case


def target_of(spec: Spec, gradient: bool, needs: Needs) -> SearchTarget:
    """Its backend has compiled the same conditions, and so found any mistake in them."""
    return Conditions(spec, gradient, needs, spec.where)


def _steerer(library: SpecLibrary, which: CaseId, gradient: bool, needs: Needs) -> Steerer:
    spec = library[which.op]
    key = (spec, gradient, which.dtype, needs)
    if (steerer := _steerers.get(key)) is None:
        if len(_steerers) >= STEERERS_KEPT:
            _steerers.clear()
        target = target_of(spec, gradient, needs)
        steerer = _steerers[key] = Steerer(library, spec.op, gradient, which.dtype, target)
    return steerer
