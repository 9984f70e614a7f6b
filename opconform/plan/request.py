"""What a run is asked to do."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from opconform.backends.protocol import Setup
from opconform.cases.chooser import DEFAULT_CASES
from opconform.results.checks import CHECKS

DEFAULT_TIMEOUT = 10.0


@dataclass(frozen=True)
class Request:
    # Names or Python files. With none, those of the default backends that can start.
    backends: Sequence[str] = ()
    ops: Sequence[str] = ()
    checks: Sequence[str] = CHECKS
    specs: Sequence[Path] = ()
    cases: int = DEFAULT_CASES
    seed: int = 0
    jobs: int = 1
    timeout: float = DEFAULT_TIMEOUT
    setup: Setup = field(default_factory=Setup)
    # Known-fault files, or folders of them; and whether the shipped ones apply too.
    known: Sequence[Path] = ()
    shipped_known: bool = True
    # Python files or modules that hold the reference functions which specs name.
    references: Sequence[str] = ()
    # The part of the run to do, as its number from 1 and the number of parts.
    shard: tuple[int, int] | None = None
    # The address of a Dask scheduler, whose workers then run the kernels.
    scheduler: str | None = None
    # The most of its threads to use. `jobs` is about this machine.
    cluster_jobs: int | None = None
