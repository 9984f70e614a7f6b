"""What a run is asked to do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Self

from opconform.backends.protocol import Setup
from opconform.cases.chooser import DEFAULT_CASES
from opconform.results.checks import CHECKS

DEFAULT_TIMEOUT = 10.0
# By field, the name of its flag and of its key in the settings.
FLAGS = {
    "backends": "backend",
    "ops": "op",
    "checks": "check",
    "specs": "specs",
    "references": "reference",
    "known": "known",
    "workloads": "workload",
    "cases": "cases",
    "seed": "seed",
    "timeout": "timeout",
}


@dataclass(frozen=True)
class Request:
    # Names or Python files. With none, the default backends.
    backends: Sequence[str] = ()
    ops: Sequence[str] = ()
    checks: Sequence[str] = CHECKS
    specs: Sequence[Path] = ()
    cases: int = DEFAULT_CASES
    # Whether a place passes only after all the systematic cases, however few `cases` are.
    finish_walk: bool = False
    seed: int = 0
    jobs: int = 1
    timeout: float = DEFAULT_TIMEOUT
    setup: Setup = field(default_factory=Setup)
    # Known-fault files, or folders of them; and whether the shipped ones apply too.
    known: Sequence[Path] = ()
    shipped_known: bool = True
    # Python files or modules that hold the reference functions which specs name.
    references: Sequence[str] = ()
    # Files whose calls are run in place of the drawn shapes.
    workloads: Sequence[Path] = ()
    # The part of the run to do, as its number from 1 and the number of parts.
    shard: tuple[int, int] | None = None
    # The address of a Dask scheduler, whose workers then run the kernels.
    scheduler: str | None = None
    # The most of its threads to use. `jobs` is about this machine.
    cluster_jobs: int | None = None

    @classmethod
    def of(cls, options: Mapping[str, Any], **more: Any) -> Self:
        """From values by field, among others. None or an empty list leaves a field its default."""
        given = {each.name: {"finish_walk": True, **options, **more}.get(each.name) for each in fields(cls)}
        return cls(**{name: value for name, value in given.items() if value not in (None, (), [])})
