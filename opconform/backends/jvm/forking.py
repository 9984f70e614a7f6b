"""Make a process that holds a JVM fit to be forked. The fork has only the thread that made it."""

import gc
import os
import time
from contextlib import suppress
from pathlib import Path

PAUSE_SECONDS = 0.001
MOST_PAUSES = 200


def prepare_for_forks() -> None:
    # After a collection of Python's, JPype may ask for one of Java's. A forked copy lacks the thread for it.
    os.register_at_fork(before=wait_for_compilers, after_in_child=gc.disable)


def wait_for_compilers() -> None:
    """A compiler at work holds locks, and a fork would wait for them for ever when it next loads a class."""
    for _ in range(MOST_PAUSES):
        if not is_compiling():
            return
        time.sleep(PAUSE_SECONDS)


def is_compiling() -> bool:
    """Only Linux tells, and only there is a JVM forked."""
    for thread in Path("/proc/self/task").glob("*"):
        with suppress(OSError):
            name, _, fields = (thread / "stat").read_bytes().rpartition(b") ")
            if b"Compiler" in name and fields.startswith(b"R"):
                return True
    return False
