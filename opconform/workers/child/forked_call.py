"""Work done in a fork of the worker, whose death or damage then costs no restart."""

import os
import select
import signal
import time
from collections.abc import Callable

from opconform.backends.emulation.machines import SLOWDOWN
from opconform.workers.child.interrupts import exiting_on_interrupt
from opconform.workers.guests import group_of, guest_has_threads
from opconform.workers.journal import Journal
from opconform.workers.messages import ForkEnded

POLL_SECONDS = 0.02
EMULATED_POLL_SECONDS = 0.25
# Without progress: how long a fork may use no CPU, and how much it may use if it has lost threads.
IDLE_SECONDS = 0.15
SPIN_SECONDS = 1.0
# How much longer it may be idle while it claims to wait for a core. On macOS it may always claim that.
STARVED_FACTOR = 20
# Exit statuses that a kernel is unlikely to use.
FINISHED = 98
GAVE_UP = 99


def in_a_fork(work: Callable[[], None], journal: Journal, emulated: bool = False) -> ForkEnded:
    """A fork has none of the worker's other threads. If it seems to wait for one, it is given up."""
    ended, alive = os.pipe()
    child = os.fork()
    if not child:
        status = GAVE_UP
        try:
            journal.note_fork()
            with exiting_on_interrupt():
                work()
            status = FINISHED
        finally:
            os._exit(status)
    os.close(alive)
    stalled = _stalls(child, ended, journal.progress, emulated)
    os.close(ended)
    if stalled:
        os.kill(child, signal.SIGKILL)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    died = not stalled and status not in (FINISHED, GAVE_UP)
    return ForkEnded(status == FINISHED, status if died else None)


def _stalls(child: int, ended: int, progress: Callable[[], object], emulated: bool) -> bool:
    """Waits until the fork ends, or sleeps or spins without getting further."""
    mark, seconds, seconds_at_mark, last_active = progress(), 0.0, 0.0, time.monotonic()
    worker = os.getpid()
    while not select.select([ended], [], [], EMULATED_POLL_SECONDS if emulated else POLL_SECONDS)[0]:
        # Most workers never get here, and each would pay for the import.
        import psutil

        before = mark, seconds
        try:
            # Under emulation the fork only waits, while its guest works.
            guests = (
                [each for each in group_of(worker) if each.pid not in (worker, child)] if emulated else []
            )
            watched = [psutil.Process(child), *guests]
            mark, seconds = progress(), sum(sum(each.cpu_times()[:2]) for each in watched)
            starved = any(
                each.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP) for each in watched
            )
            spins = seconds - seconds_at_mark > SPIN_SECONDS * (SLOWDOWN if emulated else 1)
            spins = spins and (guest_has_threads(worker) if emulated else psutil.Process().num_threads() > 1)
        except psutil.Error:
            # A guest has ended; or the fork has, and a child of the kernel holds the pipe.
            if emulated and psutil.pid_exists(child):
                continue
            return True
        if mark != before[0]:
            seconds_at_mark = seconds
        if (mark, seconds) != before:
            last_active = time.monotonic()
        if time.monotonic() - last_active > IDLE_SECONDS * (STARVED_FACTOR if starved else 1):
            return True
        if spins and mark == before[0]:
            return True
    return False
