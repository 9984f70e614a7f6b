"""Work done in a fork of the worker, whose death or damage then costs no restart."""

import os
import select
import signal
from collections.abc import Callable

from opconform.workers.messages import ForkEnded

POLL_SECONDS = 0.02
IDLE_POLLS = 3
# Exit statuses that a kernel is unlikely to use.
FINISHED = 98
GAVE_UP = 99


def in_a_fork(work: Callable[[], None]) -> ForkEnded:
    """A fork has none of the worker's other threads. If it waits for one, as a JVM may, it is given up."""
    ended, alive = os.pipe()
    child = os.fork()
    if not child:
        status = GAVE_UP
        try:
            work()
            status = FINISHED
        finally:
            os._exit(status)
    os.close(alive)
    idle = 0
    while idle < IDLE_POLLS and not select.select([ended], [], [], POLL_SECONDS)[0]:
        idle = idle + 1 if _is_waiting(child) else 0
    os.close(ended)
    if idle == IDLE_POLLS:
        os.kill(child, signal.SIGKILL)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    died = idle < IDLE_POLLS and status not in (FINISHED, GAVE_UP)
    return ForkEnded(status == FINISHED, status if died else None)


def _is_waiting(process: int) -> bool:
    # Most workers never get here, and each would pay for the import.
    import psutil

    return psutil.Process(process).status() in (psutil.STATUS_SLEEPING, psutil.STATUS_ZOMBIE)
