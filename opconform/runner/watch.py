"""Whether a worker that is getting no further has hung, or is running away with memory."""

import time
from typing import NamedTuple

STARVED_FACTOR = 10
# No case needs a hundredth of this. A library that compiles on its first call may need half.
CALL_BYTES = 2 << 30


class Load(NamedTuple):
    """Of a worker, its copy and whatever a kernel has started."""

    seconds: float = 0
    resident: int = 0
    # Whether it would run if it were let.
    ready: bool = False


def load_of(pid: int, with_children: bool = True) -> Load:
    # A short run never gets here.
    import psutil

    try:
        worker = psutil.Process(pid)
        family = [worker, *(worker.children(recursive=True) if with_children else ())]
        return Load(
            sum(sum(each.cpu_times()[:2]) for each in family),
            sum(each.memory_info().rss for each in family),
            any(each.status() in (psutil.STATUS_RUNNING, psutil.STATUS_STOPPED) for each in family),
        )
    except psutil.NoSuchProcess:
        return Load()


class Stall:
    """One stretch without progress."""

    def __init__(self, pid: int) -> None:
        self._pid, self._since, self._first = pid, time.monotonic(), Load()

    def reason_to_stop(self, limit: float, in_kernel: bool) -> str | None:
        load, waited = load_of(self._pid), time.monotonic() - self._since
        self._first = self._first if self._first.resident else load
        if in_kernel and load.resident - self._first.resident > CALL_BYTES:
            return f"there was no answer, and the call was stopped at {CALL_BYTES / 2**30:.2g} GiB of memory"
        # On a busy machine, a kernel that waits for a core has not hung.
        starved = load.ready and load.seconds - self._first.seconds < limit / 2
        if waited > limit * (STARVED_FACTOR if starved else 1):
            return f"there was no answer in {limit:g} s (--timeout sets the limit)"
        return None
