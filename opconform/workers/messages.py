"""What the parent and a worker say to each other."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from opconform.backends.protocol import COMPILE_SECONDS, Setup
from opconform.cases.traits import Traits
from opconform.checks import Trial
from opconform.judge.expectation import Variant
from opconform.known import FaultRule
from opconform.plan import Batch

EVERY_CASE: Traits = frozenset()


@dataclass(frozen=True)
class Launch:
    """All that a worker needs to start a backend."""

    source: str
    setup: Setup = field(default_factory=Setup)
    specs: tuple[Path, ...] = ()
    references: tuple[str, ...] = ()
    # The byte that fills new heap memory, so that a kernel which reads it is not right by luck; 0 for none.
    # Four of this one make an ordinary float.
    poison: int = 0x3F
    # What a call that may compile gets beyond the time limit.
    compile_seconds: float = COMPILE_SECONDS
    # The ops that have been seen to hang, and so get that no more.
    hanging: frozenset[str] = frozenset()
    # The absolute paths of the files that its tasks name, as a model's.
    files: tuple[Path, ...] = ()


class Started(NamedTuple):
    """A worker's answer to its `Launch`, unless that is the reason why the backend cannot start."""

    may_compile: bool


@dataclass(frozen=True)
class RunBatch:
    batch: Batch
    # The last trial that an earlier worker ran or died in.
    after: Trial | None = None
    # A route, and the traits of the cases that it no longer runs.
    tripped: frozenset[tuple[str, Traits]] = frozenset()
    # The known faults of the op and of its steps.
    rules: tuple[FaultRule, ...] = ()
    # Whether to run it in a fork of the worker.
    forked: bool = False
    # How many cases to stop after.
    most: int | None = None


@dataclass(frozen=True)
class Replay:
    trials: tuple[Trial, ...]
    # Whether to run them in a fork of the worker.
    forked: bool = False
    # Whether the last one's record is to hold what it gave and what was expected.
    evidence: bool = True


class ForkEnded(NamedTuple):
    finished: bool
    # If it died, as `Popen.returncode`. A fork that did neither says nothing about the kernel.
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
    unstable: bool = False
    # By the name of a result, the positions of elements that were wrong.
    wrong: Mapping[str, list[int]] = field(default_factory=dict)
    caveat: str = ""


@dataclass(frozen=True)
class Describe:
    list_unbound: bool = False


class Position(NamedTuple):
    """The kernel call that a worker is in, or made last."""

    trial: Trial
    part: str
    elements: int
    log_offset: int
    ordinary: bool = False
