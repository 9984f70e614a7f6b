"""A known fault, and the failures that it stands for."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from opconform.backends.protocol import CONVERSION
from opconform.cases.case import Case
from opconform.graphs.graph import Graph
from opconform.results.checks import FUSED
from opconform.results.model import Place
from opconform.results.severity import Severity
from opconform.results.verdicts import DEATHS, Verdict
from opconform.spec.condition import ALWAYS
from opconform.spec.errors import Location

KNOWN_FORMAT = 2
# For a rule that is in no file yet.
NOWHERE = Location(Path(), 0)


# An error this many times a recorded one is another bug's.
ERROR_MARGIN = 10


class ErrorSize(NamedTuple):
    """Of a fault's wrong values, in the measure of `judge.error_size`."""

    typical: float
    worst: float


@dataclass(frozen=True, eq=False)
class FaultRule:
    """Where a tuple is empty, anything goes."""

    backend: str
    op: str
    check: str
    verdicts: tuple[Verdict, ...]
    reason: str = ""
    when: str = ALWAYS
    versions: tuple[str, ...] = ()
    isa: tuple[str, ...] = ()
    # The first is the one that `case` fails on.
    routes: tuple[str, ...] = ()
    # The outputs or gradients that come out wrong. CONVERSION alone leaves out what a kernel does.
    parts: tuple[str, ...] = ()
    # In the invalid check: the spec's rule that goes unenforced.
    breaks: str = ""
    unstable: bool = False
    # Whether it explains only the wrong values that a narrow accumulator accounts for.
    narrow_sums: bool = False
    # How bad it is. Of the judged cases that it covers, `share` fail.
    error: ErrorSize | None = None
    share: float | None = None
    # Without these two, they are worked out as for a new finding.
    severity: Severity | None = None
    cause: str = ""
    # The place in the library's source or docs.
    source: str = ""
    link: str = ""
    case: Case | None = None
    where: Location = NOWHERE

    @property
    def place(self) -> Place:
        return Place(self.backend, self.op, self.check)

    @property
    def pattern(self) -> Graph | None:
        """In the fused check, its case's graph. The rule is about every graph that holds it."""
        return self.case.graph if self.case else None

    @cached_property
    def deadly(self) -> bool:
        """Whether the cases that it covers must be kept away from a worker."""
        return any(verdict in DEATHS for verdict in self.verdicts)

    @property
    def damaging(self) -> bool:
        """Whether the cases that it covers are run, and may write where they should not."""
        return not self.deadly and not {Verdict.CORRUPTED, Verdict.ACCEPTED}.isdisjoint(self.verdicts)

    @property
    def strays(self) -> bool:
        """Whether a case that it covers may write where it should not, even when it passes."""
        return Verdict.CORRUPTED in self.verdicts

    @property
    def only_hangs(self) -> bool:
        return self.verdicts == (Verdict.TIMEOUT,)

    @property
    def is_measured(self) -> bool:
        return self.share is not None or self.error is not None

    def lists(self, verdict: Verdict, part: str, error: float = 0, beyond_narrow: bool = False) -> bool:
        if (self.error and error > ERROR_MARGIN * self.error.worst) or (self.narrow_sums and beyond_narrow):
            return False
        if self.parts == (CONVERSION,):
            return part == CONVERSION and verdict in self.verdicts
        # A crash or a refusal is about no part.
        named = not self.parts or part in ("", CONVERSION) or part_name(part) in self.parts
        return named and verdict in self.verdicts


def file_name(op: str, check: str) -> str:
    """In a backend's folder. The rules for graphs share one, since each is for the graphs of every op."""
    return f"{FUSED if check == FUSED else op}.yaml"


def part_name(label: str) -> str:
    """The items of a variadic output count as one part."""
    return label.partition("[")[0]
