"""What the parent and a worker say to each other."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from opconform.backends.protocol import RouteKind, Setup
from opconform.cases.case import Case
from opconform.cases.generator import CaseId
from opconform.cases.traits import Traits
from opconform.judge.answers import Judgement
from opconform.judge.expectation import Variant
from opconform.known.rule import Coverage, Rule
from opconform.results.model import BackendData, Processor, TensorData
from opconform.results.verdicts import FAILURES, Verdict

# The cases of the `invalid` check that break a dtype rule. They go to other routes than the rest.
INVALID_DTYPES = "invalid_dtypes"
DECOMPOSED_ROUTE = "steps"
EVERY_CASE: Traits = frozenset()
# In the `invalid` check, this tells an inference route from a forward one.
INFER_PREFIX = "infer: "
KNOWN_CRASH = "a known crash covers it"


def shown_check(check: str) -> str:
    return "invalid" if check == INVALID_DTYPES else check


@dataclass(frozen=True)
class Launch:
    """All that a worker needs to start a backend."""

    source: str
    setup: Setup = field(default_factory=Setup)
    specs: tuple[Path, ...] = ()
    references: tuple[str, ...] = ()
    # The byte that fills new heap memory, so that a kernel which reads it is not right by luck; 0 for none.
    # Four of this one make an ordinary float.
    junk: int = 0x3F


@dataclass(frozen=True)
class RouteInfo:
    op: str
    kind: RouteKind
    name: str
    dtypes: tuple[str, ...]
    checks_rules: bool
    checks_dtypes: bool
    conventions: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class BackendInfo:
    identity: BackendData
    routes: tuple[RouteInfo, ...]
    lacks: dict[tuple[str, RouteKind], str]
    unbound: tuple[str, ...]
    # Of the machine that the worker is on.
    cpu: Processor = field(default_factory=Processor)


@dataclass(frozen=True)
class Batch:
    """The same stretch of case indices in each of some dtypes."""

    seed: int
    op: str
    check: str
    dtypes: tuple[str, ...]
    indices: range

    def cases(self) -> list[CaseId]:
        return [
            CaseId(self.seed, self.op, self.check, d, index) for d in self.dtypes for index in self.indices
        ]


class Trial(NamedTuple):
    """One case on one route."""

    case: CaseId | Case
    check: str
    route: str


@dataclass(frozen=True)
class RunBatch:
    batch: Batch
    # The last trial that an earlier worker ran or died in.
    after: Trial | None = None
    # A route, and the traits of the cases that it no longer runs.
    stopped: frozenset[tuple[str, Traits]] = frozenset()
    # The known faults of the op and of its steps.
    rules: tuple[Rule, ...] = ()
    # Whether to run it in a copy of the worker.
    apart: bool = False
    # How many cases to stop after.
    most: int | None = None


@dataclass(frozen=True)
class Replay:
    trials: tuple[Trial, ...]
    # Whether to run them in a copy of the worker.
    apart: bool = False
    # Whether the last one's record is to hold what it gave and what was expected.
    evidence: bool = True


class CopyEnded(NamedTuple):
    finished: bool
    # If it died, as `Popen.returncode`. A copy that did neither says nothing about the kernel.
    status: int | None


class Outgrown(NamedTuple):
    """The last answer of a worker that has grown too large. A batch may be unfinished."""

    answer: object


@dataclass(frozen=True)
class Reproduce:
    trial: Trial
    stem: str
    summary: str = ""
    variant: Variant | None = None


@dataclass(frozen=True)
class Describe:
    list_unbound: bool = False


class Outcome(NamedTuple):
    verdict: Verdict
    message: str = ""
    part: str = ""
    # Got and expected. A batch sends them only for the smallest failures so far.
    evidence: tuple[list[TensorData], list[TensorData]] | None = None
    # The position among the batch's rules of the one that explains a failure, or that held the case back.
    rule: int | None = None
    # The other results that have wrong numbers.
    also: tuple["Outcome", ...] = ()
    # The positions of the rules that explain its other wrong parts, which `rule` does not name.
    beside: frozenset[int] = frozenset()

    @property
    def parts(self) -> list[str]:
        return [each.part for each in (self, *self.also)]

    @staticmethod
    def of(judgement: Judgement) -> "Outcome":
        also = tuple(map(Outcome.of, judgement.also))
        return Outcome(judgement.verdict, judgement.message, judgement.part, also=also)

    def against(self, rules: Sequence[Rule], coverage: Coverage, route: str) -> "Outcome":
        """With its rule, if every wrong part has one. Otherwise, only the parts that have none."""
        parts = [each._replace(also=()) for each in (self, *self.also)]
        found = [coverage.explaining(rules, route, each.verdict, each.part) for each in parts]
        beside = frozenset(rule for rule in found if rule is not None) if self.also else frozenset()
        if new := [each for each, rule in zip(parts, found, strict=True) if rule is None]:
            return new[0]._replace(evidence=self.evidence, also=tuple(new[1:]), beside=beside)
        return self._replace(rule=found[0], beside=beside)

    def about(self, fits: Callable[["Outcome"], bool]) -> "Outcome":
        """With the first part that fits, if any does, ahead of the others."""
        first, *others = sorted((self._replace(also=()), *self.also), key=lambda each: not fits(each))
        return first._replace(evidence=self.evidence, also=tuple(others))


class Record(NamedTuple):
    trial: Trial
    # One for each choice of conventions where that matters, and else a single one under None.
    outcomes: dict[Variant | None, Outcome]
    elements: int = 0
    # The step at which a decomposition stopped. The outcome is that step's.
    step: Trial | None = None

    def outcome(self, variant: Variant | None) -> Outcome:
        """Under a route's conventions or, where those are not known, the kindest."""
        return self.outcomes.get(variant) or min(
            self.outcomes.values(), key=lambda each: each.verdict in FAILURES
        )


class Position(NamedTuple):
    """The kernel call that a worker is in, or made last."""

    trial: Trial
    part: str
    elements: int
    log_offset: int
