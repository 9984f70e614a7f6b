"""One backend, op and check in two runs: what its counts show, beyond luck."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property

from opconform.results.comparison import CellChange
from opconform.results.luck import rose
from opconform.results.model import Cell, Counts
from opconform.results.scores import JUDGED, summed
from opconform.results.verdicts import DEATHS, FAILURES, GOOD, NOT_JUDGED, Verdict, total

ANY = ""

# A route and a dtype, either of which may be ANY.
Part = tuple[str, str]


@dataclass(frozen=True)
class CellPair:
    old: Cell
    new: Cell
    # Whether the runs drew the same cases, and whether they drew as many.
    same_cases: bool
    same_number: bool
    # The routes on which answers change from run to run.
    unstable: Collection[str] = ()

    @cached_property
    def any_route(self) -> bool:
        """Routes with no name in common, as those of two libraries, are taken together."""
        return not self.old.routes.keys() & self.new.routes.keys()

    @cached_property
    def parts(self) -> dict[Part, tuple[Counts, Counts]]:
        if not (self.old.routes and self.new.routes):
            return {(ANY, ANY): (self.old.counts, self.new.counts)}
        old, new = (_parts_of(cell, self.any_route) for cell in (self.old, self.new))
        return {part: (old.get(part, {}), new.get(part, {})) for part in {**old, **new}}

    def parts_on(self, routes: Collection[str], dtypes: Collection[str] = ()) -> list[Part]:
        return [
            (route, dtype)
            for route, dtype in self.parts
            if route in (ANY, *routes) and (not dtypes or dtype in (ANY, *dtypes))
        ]

    def reversed(self) -> "CellPair":
        return CellPair(self.new, self.old, self.same_cases, self.same_number, self.unstable)

    def is_exact(self, part: Part) -> bool:
        """Whether any difference in its counts is the library's doing."""
        old, new = self.parts[part]
        shaky = ANY in self.unstable or (self.unstable and part[0] in (ANY, *self.unstable))
        return self.same_cases and not shaky and sum(old.values()) == sum(new.values())

    def fails_more(self, part: Part, exactly: bool) -> bool:
        """Cases that the old run did not judge may all have been failures."""
        old, new = self.parts[part]
        before, after = total(old, (*FAILURES, *NOT_JUDGED)), total(new, (*FAILURES, *NOT_JUDGED))
        if total(new, FAILURES) * sum(old.values()) <= total(old, FAILURES) * sum(new.values()):
            return False
        if skips_crashes(self.new):
            after -= new.get(Verdict.SKIPPED, 0)
        if exactly and self.is_exact(part):
            return after > before
        return rose(before, sum(old.values()), after, sum(new.values()))

    def less_accurate(self) -> list[Part]:
        def dropped(part: Part) -> bool:
            old, new = self.parts[part]
            before, after = (counts.get(Verdict.APPROXIMATE, 0) for counts in (old, new))
            # Failures that became approximate are no drop.
            if self.is_exact(part) and not self._skips_differ(part):
                return after > before and new.get(Verdict.PASS, 0) < old.get(Verdict.PASS, 0)
            loose = rose(before, total(old, GOOD), after, total(new, GOOD))
            return loose and _share(new, Verdict.PASS) < _share(old, Verdict.PASS)

        return list(filter(dropped, self.parts))

    def less_covered(self) -> list[Part]:
        # Crashes are findings, and which cases go unrun beside them says nothing more.
        crashes = skips_crashes(self.old) or skips_crashes(self.new)
        missed = (Verdict.UNSUPPORTED,) if crashes else NOT_JUDGED

        def lost(part: Part) -> bool:
            old, new = self.parts[part]
            if not total(old, JUDGED):
                return False
            if not new:
                return self.same_number or not self._still_offered(part)
            if total(new, (Verdict.UNSUPPORTED,)) == sum(new.values()) and not self.new.routes:
                return True
            before, after = total(old, missed), total(new, missed)
            if self.is_exact(part):
                return after > before and total(new, JUDGED) < total(old, JUDGED)
            return rose(before, sum(old.values()), after, sum(new.values()))

        return list(filter(lost, self.parts))

    def _still_offered(self, part: Part) -> bool:
        """Routes share out the cases of a dtype, so a short run may leave one of them none."""
        offered = [each for each, (_, new) in self.parts.items() if new]
        return all(any(each[axis] == part[axis] for each in offered) for axis in (0, 1))

    def _skips_differ(self, part: Part) -> bool:
        old, new = self.parts[part]
        return total(old, NOT_JUDGED) != total(new, NOT_JUDGED)

    def change(self, parts: list[Part], describe: Callable[[Counts, Counts], str]) -> CellChange:
        old, new = (summed(self.parts[part][side] for part in parts) for side in (0, 1))
        routes, dtypes = (list(dict.fromkeys(part[axis] for part in parts if part[axis])) for axis in (0, 1))
        cell = self.new
        return CellChange(cell.backend, cell.op, cell.check, routes, dtypes, old, new, describe(old, new))


def skips_crashes(cell: Cell) -> bool:
    return cell.skips_crashes or total(cell.counts, DEATHS) > 0


def _share(counts: Counts, verdict: Verdict) -> float:
    return counts.get(verdict, 0) / max(total(counts, JUDGED), 1)


def _parts_of(cell: Cell, any_route: bool) -> dict[Part, Counts]:
    parts: dict[Part, Counts] = {}
    for route, by_dtype in cell.routes.items():
        for dtype, counts in by_dtype.items():
            part = (ANY if any_route else route, dtype)
            parts[part] = summed([parts.get(part, {}), counts])
    return parts
