"""What one cell has lost of its baseline.

A route or a dtype is lost when the backend no longer offers it, which no seed changes. Counts are compared
exactly where both runs drew the same cases, and otherwise must differ by more than luck. Those of the
series of classes are compared only on the same cases.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace

from opconform.known.baseline import Baseline, CellBaseline, DrawnCases, Lane, samples_of
from opconform.known.terms import steer_alike
from opconform.results.luck import rose
from opconform.results.model import Cell, Loss, LossKind, Supply

# Runs of other sizes mix the kinds of case in other proportions, so between them a share must move this far.
LARGE_CHANGE = 0.25
# Sizes within this ratio count as alike.
ALIKE = 0.9


def losses_of(cell: Cell, accepted: CellBaseline, offered: Collection[Lane], gone: Loss) -> list[Loss]:
    """`gone` is the loss to report if the backend offers nothing here."""
    if not offered:
        return [gone] if accepted.samples else []
    routes, now = {route for route, _ in offered}, samples_of(cell)
    dtypes = defaultdict[tuple[LossKind, str, str], list[str]](list)
    for (route, dtype), before in accepted.samples.items():
        if route not in routes:
            found = [(LossKind.ROUTE, cell.missing.get(route, "the backend no longer has this route"))]
        elif (route, dtype) not in offered:
            found = [(LossKind.DTYPE, "no longer offered")]
        elif (route, dtype) in now:
            after, same_cases = now[route, dtype], _same_cases(cell, accepted, dtype)
            found = list(_changes(before, after, same_cases))
            if same_cases and before.classes and after.classes and not found:
                found = list(_changes(before.classes, after.classes, same_cases))
        elif _is_passed_over(cell, accepted, now, (route, dtype)):
            found = [(LossKind.CASES, "the route took no case")]
        else:
            continue
        for kind, message in found:
            dtypes[kind, route, message].append(dtype)
    return [
        replace(gone, kind=kind, route=route, dtypes=listed, message=message)
        for (kind, route, message), listed in dtypes.items()
    ]


def _same_cases(cell: Cell, accepted: CellBaseline, dtype: str) -> bool:
    """Routes share out the cases of most dtypes, so a new route changes what the others get."""
    new_routes = (
        route
        for (route, each), sample in samples_of(cell).items()
        if each == dtype and sample.judged and (route, dtype) not in accepted.samples
    )
    same_limits = steer_alike(accepted.terms, cell.terms, (route for route, _ in accepted.samples))
    return bool(cell.drawn) and cell.drawn == accepted.drawn and same_limits and not any(new_routes)


def _is_passed_over(cell: Cell, accepted: CellBaseline, now: Mapping[Lane, DrawnCases], lane: Lane) -> bool:
    """Whether other routes have taken all its cases. In a short run, its turn may just not have come."""
    before, after = (
        sum(sample.size for (_, dtype), sample in samples.items() if dtype == lane[1])
        for samples in (accepted.samples, now)
    )
    if not after:
        return False
    return _same_cases(cell, accepted, lane[1]) or rose(
        before - accepted.samples[lane].judged, before, after, after
    )


def _changes(old: DrawnCases, new: DrawnCases, same_cases: bool) -> Iterator[tuple[LossKind, str]]:
    exact = same_cases and old.size == new.size
    alike = min(old.size, new.size) >= ALIKE * max(old.size, new.size)

    def more(before: int, after: int, out_of: tuple[int, int] = (old.size, new.size)) -> bool:
        if exact:
            return after > before
        if not rose(before, out_of[0], after, out_of[1]):
            return False
        return alike or (after > before and after / out_of[1] - before / out_of[0] > LARGE_CHANGE)

    # A case that was held back beside a crash might have had any verdict.
    unjudged = more(old.size - old.judged, new.unsupported + new.skipped)
    if unjudged or (old.held_back and more(old.unsupported, new.unsupported)):
        yield (
            LossKind.CASES,
            f"{new.judged} of {new.size} cases were judged, down from {old.judged} of {old.size}",
        )
    # Failures that became approximate are no loss, so fewer must pass too.
    if more(old.approximate + old.held_back, new.approximate) and more(
        old.size - old.passed, new.size - new.passed - new.held_back
    ):
        yield (
            LossKind.ACCURACY,
            f"{new.approximate} of {new.size} cases are only approximate, "
            f"up from {old.approximate} of {old.size}",
        )
    for name, before in old.gradients.items():
        after = new.gradients.get(name, Supply(0, 0))
        withheld = [each.due - each.given for each in (before, after)]
        if exact and before.due == after.due:
            is_lost = withheld[1] > withheld[0]
        else:
            is_lost = rose(withheld[0], before.due, withheld[1], after.due)
        if is_lost:
            yield (
                LossKind.GRADIENT,
                f"{name} was supplied in {after.given} of {after.due} cases, "
                f"down from {before.given} of {before.due}",
            )


def spread_failures(cell: Cell, accepted: CellBaseline) -> Iterator[Loss]:
    """For a workload. It may lie wholly where a bug strikes, so a rule's share says nothing about it."""
    for (route, dtype), new in samples_of(cell).items():
        old = accepted.samples.get((route, dtype))
        if old and rose(old.failed + old.held_back, old.size, new.failed, new.size):
            message = f"{new.failed} of {new.size} cases fail, up from {old.failed} of {old.size}"
            yield Loss(*cell.place, LossKind.ACCURACY, message, route, [dtype])


def orphans(baseline: Baseline, ops: Collection[str], applies: Callable[[str, str], bool]) -> list[Loss]:
    """The places that the specs no longer have. `applies` is asked about an op and a check."""
    found = []
    for place in (place for place, accepted in baseline.items() if accepted.samples):
        if place.op not in ops:
            found.append(Loss(*place, LossKind.OP, "there is no longer a spec of this op"))
        elif not applies(place.op, place.check):
            found.append(Loss(*place, LossKind.CHECK, "the check no longer applies to the op's spec"))
    return found
