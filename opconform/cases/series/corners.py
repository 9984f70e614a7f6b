"""The cases of a spec's `corners`: values and sizes that matter to one op, which its `draw` never gives."""

from dataclasses import dataclass, replace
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


@dataclass(frozen=True)
class Corners:
    """The series of one check."""

    # Whether it has the corners that are drawn in every real layer of their op.
    in_layers: bool

    def count(self, spec: Spec, main: bool) -> int:
        return len(_goals(spec, self.in_layers))

    def draw(self, spec: Spec, which: CaseId) -> Case | None:
        """The case has each input and attribute that its corner names, so a kernel without one gets none."""
        goals = _goals(spec, self.in_layers)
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
    corner = spec.corners[name]
    first = {entry: corner[entry] for entry in corner if spec.reads_undrawn(entry)}
    return replace(spec, draw={**first, **spec.draw, **corner})


@lru_cache(maxsize=1024)
def _goals(spec: Spec, in_layers: bool) -> list[tuple[str, Goal]]:
    """A corner comes in each real layer of its op, or else in short shapes and in long rows."""
    goals = []
    for name in spec.corners:
        sites = list(enumerate(sites_of(_cornered(spec, name))))
        layers = [Goal(i, "layers", turn) for i, site in sites for turn in range(site.layers)]
        rows = [Goal(i, "rows", 0, (length,)) for i, site in sites[:1] if site.rows for length in ROW_LENGTHS]
        if in_layers or not layers:
            goals += [(name, goal) for goal in layers or [NO_GOAL] * SHORT_CASES + rows]
    return goals
