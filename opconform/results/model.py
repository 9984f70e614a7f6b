"""The contents of `results.json`."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fnmatch import fnmatchcase
from typing import Any, NamedTuple, Self

from opconform.results.checks import FUSED, STEPWISE_CHECKS
from opconform.results.home import without_home
from opconform.results.model_data import ModelData
from opconform.results.severity import Severity
from opconform.results.verdicts import FAILURES, GOOD, CrashSkip, Verdict, total

RESULTS_FORMAT = 1
# The version of a device whose build was not named.
UNVERSIONED = "unversioned"
# Among the offers of a backend, it stands for the dtypes that belong to no op.
ANY_OP = "*"

Counts = dict[Verdict, int]
# By route, then by dtype.
LaneCounts = dict[str, dict[str, Counts]]


@dataclass(frozen=True)
class TensorData:
    name: str
    dtype: str | None
    shape: list[int] | None
    # In row-major order, with "nan", "inf" and "-inf" as text. None for a type without contents,
    # and for a large tensor.
    values: list[Any] | None = None
    # In an answer: the positions in `values` that are wrong.
    wrong: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class CaseData:
    inputs: list[TensorData]
    attrs: dict[str, Any]
    dy: list[TensorData]
    omitted: list[str]
    # The rule that invalid input breaks.
    breaks: str | None
    # Set where it is not the finding's op: the case is that of a step of a decomposition.
    op: str | None = None
    # Their dtypes and shapes, without values.
    outputs: list[TensorData] = field(default_factory=list)
    # Whether a call with other values came just before, and whether equal inputs were one tensor.
    second_call: bool = False
    same_tensor: bool = False
    # Of a graph: the tensors that its optimiser sees, and a line of text for each node and for its outputs.
    constants: list[TensorData] = field(default_factory=list)
    graph: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class BackendData:
    name: str
    version: str
    details: dict[str, str] = field(default_factory=dict)
    # What `--backend` was given.
    source: str = ""
    # Whether it is the very build that the shipped known faults describe.
    pinned: bool = False
    # One hash of the user's files that it loads: its code, and the specs and references.
    files: str = ""


class Place(NamedTuple):
    """What a cell is of."""

    backend: str
    op: str
    check: str


class Supply(NamedTuple):
    """In how many trials a route gave one gradient, and in how many it was due."""

    given: int
    due: int


class Remark(StrEnum):
    """Why some trials count otherwise in a score than their verdict says."""

    # They were skipped because they would crash, and count as failures.
    KNOWN_CRASH = "known_crash"
    # They failed as the library means them to, and do not count.
    INTENDED = "intended"


class Remarked(NamedTuple):
    """Some of a cell's trials."""

    route: str
    dtype: str
    verdict: Verdict
    ordinary: bool
    remark: Remark
    number: int


@dataclass(frozen=True)
class Terms:
    """What a route declares that decides which cases it gets, or widens its bounds."""

    # Its limits, and the named values that they read.
    only_if: list[str] = field(default_factory=list)
    let: dict[str, str] = field(default_factory=dict)
    accumulator: str = "float32"
    # Those of its op's options that it takes.
    options: list[str] = field(default_factory=list)


@dataclass
class Cell:
    backend: str
    op: str
    check: str
    counts: Counts = field(default_factory=dict)
    # The same counts by route, then by dtype.
    routes: LaneCounts = field(default_factory=dict)
    # Why cases were unsupported or skipped.
    reasons: dict[str, int] = field(default_factory=dict)
    # By route, the variants that fit best among the conventions that it does not declare.
    conventions: dict[str, dict[str, str]] = field(default_factory=dict)
    # By route, by dtype, and then by the name of a gradient.
    gradients: dict[str, dict[str, dict[str, Supply]]] = field(default_factory=dict)
    # The routes that the library's release has and this build lacks, with the reason.
    missing: dict[str, str] = field(default_factory=dict)
    # A hash of what decides its cases and their verdicts. Empty where the counts vary from run to run.
    drawn: str = ""
    # Packed `TrialVerdicts`, of the run's seed.
    trials: str = ""
    # The part of `routes` that is of ordinary input. Results of the first release have none.
    ordinary: LaneCounts = field(default_factory=dict)
    remarked: list[Remarked] = field(default_factory=list)
    # By route of a user's own backend, for those that declare any.
    terms: dict[str, Terms] = field(default_factory=dict)
    # The part of `routes` that is of the series of classes.
    classes: LaneCounts = field(default_factory=dict)

    @property
    def place(self) -> Place:
        return Place(self.backend, self.op, self.check)

    @property
    def skips_crashes(self) -> bool:
        return Verdict.SKIPPED in self.counts and any(reason in self.reasons for reason in CrashSkip)


@dataclass(frozen=True)
class Answer:
    """What a backend says to a finding's case."""

    backend: str
    route: str
    verdict: Verdict
    message: str
    got: list[TensorData]


@dataclass(frozen=True)
class Reproducer:
    """A program that needs only the library, and exits non-zero while the fault lives."""

    # "python", "java" or "c".
    language: str
    filename: str
    source: str
    # A shell command that runs it, from its own folder.
    command: str
    # Whether the run that wrote it saw it fail. Those of known faults are not run.
    verified: bool = False
    # Why its exit status may say nothing about the fault.
    caveat: str = ""


@dataclass(frozen=True)
class Finding:
    """The failures of one op and check under one condition.

    `route`, `verdict`, `part` and `message` are those of its case.
    """

    backend: str
    op: str
    check: str
    route: str
    verdict: Verdict
    # What went wrong: an output, a gradient, a rule that was not enforced, or a step of a decomposition.
    part: str
    message: str
    count: int
    dtypes: list[str]
    case: CaseData
    got: list[TensorData]
    expected: list[TensorData]
    unstable: bool = False
    known: bool = False
    # Unique in a run, and made of ASCII letters, digits, "_" and "-".
    id: str = ""
    # All that its failures showed on, and as.
    routes: list[str] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)
    # When it fails: as an expression, and in words such as "only when axis < 0". Empty where not known.
    condition: str = ""
    when: str = ""
    # The ops whose `decomposed` check failed in this step.
    step_of: list[str] = field(default_factory=list)
    others: list[Answer] = field(default_factory=list)
    # From the rule of a known fault.
    reason: str = ""
    link: str = ""
    # The text of a file for `opconform replay`.
    case_file: str = ""
    reproducer: Reproducer | None = None
    # From `fuzz`, for a new finding: the seed of a case that met it.
    seed: int | None = None
    # The size of its largest error, if it has wrong values.
    error: float | None = None
    severity: Severity = Severity.BUG
    # A name that the findings with one root cause share. It is made as an id is.
    cause: str = ""
    # From the rule of a known fault: the place in the library's source or docs.
    source: str = ""
    # The ops that its case calls.
    ops: list[str] = field(default_factory=list)
    # The ops in whose `fused` check it showed.
    anchors: list[str] = field(default_factory=list)

    @property
    def shown_in(self) -> list[Place]:
        """The places in which it failed as a step, or in a graph."""
        users = [Place(self.backend, op, check) for op in self.step_of for check in STEPWISE_CHECKS]
        return [*users, *(Place(self.backend, op, FUSED) for op in self.anchors)]

    @property
    def places(self) -> list[Place]:
        """Its own comes first."""
        return list(dict.fromkeys([Place(self.backend, self.op, self.check), *self.shown_in]))


@dataclass(frozen=True)
class AbsentFault:
    """A known fault that did not show."""

    backend: str
    op: str
    check: str
    reason: str
    # The file and line of its rule.
    where: str
    unstable: bool


class LossKind(StrEnum):
    OP = "op"
    CHECK = "check"
    ROUTE = "route"
    DTYPE = "dtype"
    GRADIENT = "gradient"
    # Fewer are judged.
    CASES = "cases"
    # More are only approximate.
    ACCURACY = "accuracy"


@dataclass(frozen=True)
class Loss:
    """Something that was judged when the user last accepted, and no longer is, or not as well."""

    backend: str
    op: str
    check: str
    kind: LossKind
    message: str
    # Both are empty where the whole cell is lost.
    route: str = ""
    dtypes: list[str] = field(default_factory=list)

    @property
    def place(self) -> Place:
        return Place(self.backend, self.op, self.check)


@dataclass(frozen=True)
class Asked:
    """What a run was asked to check, whether or not its backends and specs have it."""

    # Names or globs. With none, every op.
    ops: list[str]
    checks: list[str]
    # The ops that were named in full, and so must be judged.
    named: list[str] = field(default_factory=list)
    # For an export, the dtypes of each op. An op that is not listed is asked for in all.
    dtypes: dict[str, list[str]] = field(default_factory=dict)

    @classmethod
    def of(cls, ops: Sequence[str], checks: Sequence[str]) -> Self:
        return cls(list(ops), list(checks), [op for op in dict.fromkeys(ops) if set("*?[").isdisjoint(op)])

    def covers(self, op: str, check: str) -> bool:
        return check in self.checks and (not self.ops or any(fnmatchcase(op, each) for each in self.ops))

    def has_dtype(self, op: str, dtype: str) -> bool:
        return dtype in self.dtypes.get(op, [dtype])


@dataclass(frozen=True)
class OpData:
    """A spec, as text to show."""

    family: str
    doc: str
    # Such as "softmax(x: T; axis: int = -1) -> y: T".
    signature: str
    types: dict[str, list[str]]
    # Expressions, by the name of the rule, output, step or input.
    requires: dict[str, str]
    assumes: dict[str, str]
    shapes: dict[str, str]
    define: dict[str, str]
    gradient: dict[str, str]
    # What each variant of each convention means.
    conventions: dict[str, dict[str, str]]
    # How its results are bounded, in a sentence or two.
    accuracy: str


@dataclass(frozen=True)
class ErrorCurve:
    """An elementwise op's float32 error along one input, in units in the last place of the true result."""

    # Such as "x", or "a, with b = 1.7".
    along: str
    # Ascending. The other lists have an entry for each, with None where nothing is judged.
    inputs: list[float]
    strict: list[float | None]
    approximate: list[float | None]
    # By backend, then by route. An answer that should be finite and is not has the error "inf".
    errors: dict[str, dict[str, list[float | str | None]]]


@dataclass(frozen=True)
class Processor:
    model: str = ""
    # The widest vector instructions that it has: "avx512", "avx2", "sse", "sve", "neon", or "".
    isa: str = ""
    features: list[str] = field(default_factory=list)
    # If it is emulated, the kind of machine: "aarch64".
    emulated: str = ""


@dataclass(frozen=True)
class Shard:
    """Which part of a run this is."""

    # From 1.
    number: int
    of: int
    # The same in all parts of one run: a hash of its batches, its known faults and the files that it reads.
    plan: str = ""
    # The command that repeats the whole run.
    command: str = ""


@dataclass(frozen=True)
class Results:
    opconform: str
    seed: int
    cases: int
    machine: str
    seconds: float
    backends: list[BackendData]
    # Backends that could not start, with the reason.
    unavailable: dict[str, str]
    cells: list[Cell]
    findings: list[Finding]
    # Faults of opconform, an adapter or a spec; never of a library.
    errors: list[str]
    absent: list[AbsentFault] = field(default_factory=list)
    # What a reader needs to know to weigh the findings.
    notes: list[str] = field(default_factory=list)
    # The shell command that repeats the run.
    command: str = ""
    cpu: Processor = field(default_factory=Processor)
    ops: dict[str, OpData] = field(default_factory=dict)
    curves: dict[str, ErrorCurve] = field(default_factory=dict)
    # Why the run ended before its work did, if it did. The same line is among the errors.
    incomplete: str = ""
    shard: Shard | None = None
    # If so, its seed and `cases` do not say which cases it drew.
    fuzzed: bool = False
    lost: list[Loss] = field(default_factory=list)
    # None in results of the first release.
    asked: Asked | None = None
    # By a user's own backend and then by op, the dtypes in which a case had to be judged.
    offered: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    # The files whose calls it ran, in place of drawn shapes.
    workloads: list[str] = field(default_factory=list)
    # From `opconform model`.
    model: ModelData | None = None

    def counts(self, backend: str | None = None, check: str | None = None) -> Counts:
        counts: Counter[Verdict] = Counter()
        for cell in self.cells:
            if backend in (None, cell.backend) and check in (None, cell.check):
                counts.update(cell.counts)
        return dict(counts)

    @property
    def judged(self) -> int:
        return total(self.counts(), (*GOOD, *FAILURES))

    def to_json(self) -> str:
        # `asdict` would copy every number, which takes several times as long as writing it.
        data = {"format": RESULTS_FORMAT, **vars(without_home(self))}
        return json.dumps(data, allow_nan=False, default=vars) + "\n"
