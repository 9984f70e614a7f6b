"""The cases of a spec's `corners`: values and sizes that matter to one op, which its `draw` never gives."""

from dataclasses import replace
from functools import lru_cache

from opconform.cases.case import Case
from opconform.cases.generator import CaseId
from opconform.cases.series.large import NO_GOAL, sites_of
from opconform.cases.series.sizes import Goal, LargeShapes
from opconform.cases.series.steered import attempts
from opconform.spec.model import Spec

# Whole blocks, so that a kernel with limits takes them as they are.
ROW_LENGTHS = (128, 1024)
SHORT_CASES = 2


def count(spec: Spec, main: bool) -> int:
    return len(_goals(spec))


def draw(spec: Spec, which: CaseId) -> Case | None:
    """The case has each input and attribute that its corner names, so a kernel without one gets none."""
    goals = _goals(spec)
    if not goals:
        return None
    name, goal = goals[which.index % len(goals)]
    cornered, named = _cornered(spec, name), spec.corners[name].keys()
    key, site_count = f"{name} {which.dtype} {which.index}", len(sites_of(cornered))
    wanted = named & {*spec.optional_inputs, *spec.attrs}
    for case in attempts(cornered, which, key, lambda number: LargeShapes(goal, site_count)):
        if wanted <= {*case.given, *case.attrs} - case.omitted:
            return case
    return None


@lru_cache(maxsize=256)
def _cornered(spec: Spec, name: str) -> Spec:
    return replace(spec, draw={**spec.draw, **spec.corners[name]})


@lru_cache(maxsize=1024)
def _goals(spec: Spec) -> list[tuple[str, Goal]]:
    """A corner comes in each real layer of its op, or else in short shapes and in long rows."""
    goals = []
    for name in spec.corners:
        sites = list(enumerate(sites_of(_cornered(spec, name))))
        layers = [Goal(i, "layers", turn) for i, site in sites for turn in range(site.layers)]
        rows = [Goal(i, "rows", 0, (length,)) for i, site in sites[:1] if site.rows for length in ROW_LENGTHS]
        goals += [(name, goal) for goal in layers or [NO_GOAL] * SHORT_CASES + rows]
    return goals
