"""Whether a worker that is getting no further has hung, or is running away with memory."""

import time
from collections.abc import Callable
from typing import Any, NamedTuple

from opconform.backends.emulation.machines import TIME_LIMITS
from opconform.workers.guests import group_of
from opconform.workers.journal import Journal

START_SECONDS = 300.0
# For our own part of a case, which only a process that a kernel has damaged would exceed.
OWN_WORK_SECONDS = 20.0
OWN_ELEMENTS_PER_SECOND = 100_000
STARVED_FACTOR = 10
# A large case gets the time limit once for each so many of its elements, so that a slow kernel is no hang.
ELEMENTS_PER_TIMEOUT = 10_000
MOST_TIMEOUTS = 100
# No case needs a hundredth of this. A library that compiles on its first call may need half.
CALL_BYTES = 2 << 30
CALL_BYTES_PER_ELEMENT = 64
LISTING_SECONDS = 0.5


class Load(NamedTuple):
    """Of a worker, its copy and whatever a kernel has started."""

    seconds: float = 0
    resident: int = 0
    # Whether it would run if it were let.
    ready: bool = False
    # The resident memory of the largest process.
    largest: int = 0


def timeouts_for(elements: int) -> int:
    """How many times the time limit a case of this size gets."""
    return min(max(elements // ELEMENTS_PER_TIMEOUT, 1), MOST_TIMEOUTS)


class _Family:
    """A worker's processes. Listing them reads every process of the machine, so the list is kept."""

    def __init__(self, pid: int, emulated: bool) -> None:
        self._pid, self._emulated = pid, emulated
        self._members: list[Any] = []
        self._listed = 0.0

    def load(self, afresh: bool) -> Load:
        # A short run never gets here.
        import psutil

        try:
            if afresh or not self._members or time.monotonic() - self._listed > LISTING_SECONDS:
                worker, self._listed = psutil.Process(self._pid), time.monotonic()
                self._members = (
                    group_of(self._pid) if self._emulated else [worker, *worker.children(recursive=True)]
                )
            family = self._members
            resident = [each.memory_info().rss for each in family]
            return Load(
                sum(sum(each.cpu_times()[:2]) for each in family),
                sum(resident),
                any(each.status() in (psutil.STATUS_RUNNING, psutil.STATUS_STOPPED) for each in family),
                max(resident, default=0),
            )
        except psutil.NoSuchProcess:
            return Load() if afresh else self.load(afresh=True)


class Watchdog:
    """Of one job. Its limits are for each stretch without progress."""

    def __init__(
        self,
        pid: int,
        journal: Journal,
        timeout: float,
        started: bool,
        emulated: bool = False,
        time_to_compile: Callable[[], float] = lambda: 0,
    ) -> None:
        self._family, timeout = _Family(pid, emulated), timeout * (TIME_LIMITS if emulated else 1)
        self._time_to_compile = time_to_compile
        self._journal, self._timeout = journal, timeout
        self._own_limit = max(timeout, OWN_WORK_SECONDS if started else START_SECONDS)
        self._progress, self._since, self._first = b"", 0.0, Load()

    def reason_to_stop(self) -> str | None:
        if self._progress != (progress := self._journal.progress()):
            self._progress, self._since, self._first = progress, time.monotonic(), Load()
            return None
        in_kernel, load = self._journal.in_kernel, self._family.load(afresh=not self._first.resident)
        elements = self._journal.elements
        times = timeouts_for(elements)
        own_limit = self._own_limit + elements / OWN_ELEMENTS_PER_SECOND
        most_bytes = CALL_BYTES + elements * CALL_BYTES_PER_ELEMENT
        to_compile = self._time_to_compile() if in_kernel else 0
        limit = self._timeout * times + to_compile if in_kernel else own_limit
        waited = time.monotonic() - self._since
        self._first = self._first if self._first.resident else load
        if progress != self._journal.progress():
            return None
        # torch.compile forks a compiler for each core, and a sum counts shared pages each time.
        grown = load.largest - self._first.largest if to_compile else load.resident - self._first.resident
        if in_kernel and grown > most_bytes:
            return f"there was no answer, and the call was stopped at {most_bytes / 2**30:.2g} GiB of memory"
        # On a busy machine, a kernel that waits for a core has not hung.
        starved = load.ready and load.seconds - self._first.seconds < limit / 2
        if waited > limit * (STARVED_FACTOR if starved else 1):
            return f"there was no answer in {limit:g} s (--timeout sets the limit)"
        return None
