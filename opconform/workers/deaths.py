"""The end of a worker, and what it is charged to."""

import signal
from dataclasses import dataclass
from typing import NamedTuple

from opconform.backends.protocol import CONVERSION, WHILE_CONVERTING
from opconform.checks import Record, Trial
from opconform.judge.outcome import Outcome
from opconform.results.verdicts import Verdict
from opconform.workers.messages import Position

# No faulty kernel raises these. People, schedulers and the system do.
OUTSIDE_SIGNALS = (signal.SIGKILL, signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT)


class End(NamedTuple):
    """How a worker, or a copy of it, ended without an answer."""

    verdict: Verdict
    cause: str
    from_outside: bool = False

    @staticmethod
    def of(status: int) -> "End":
        if status >= 0:
            return End(Verdict.CRASH, f"the process exited with status {status}")
        cause = f"the process died of signal {-status} ({signal.strsignal(-status)})"
        return End(Verdict.CRASH, cause, -status in OUTSIDE_SIGNALS)


@dataclass(frozen=True)
class Death:
    verdict: Verdict
    message: str
    in_kernel: bool
    # None if the job had not yet called a kernel.
    position: Position | None
    from_outside: bool
    step: Trial | None

    def record(self) -> Record:
        assert self.position is not None
        message = self.message if self.in_kernel else f"after the kernel had returned, {self.message}"
        if self.position.part == CONVERSION:
            message = WHILE_CONVERTING + self.message
        outcome = Outcome(
            self.verdict, message, self.position.part, ([], []), ordinary=self.position.ordinary
        )
        return Record(self.position.trial, {None: outcome}, self.position.elements, self.step)
