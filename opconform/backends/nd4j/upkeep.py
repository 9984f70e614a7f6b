"""Keep the JVM of a worker small, and fit to be forked."""

import os
import sys
import time

from opconform.backends.nd4j.jvm import bridge

OPTIONS = (
    # The old generation starts small, or else garbage would take up to 1/64 of the machine's memory.
    "-Xms176m",
    # Fewer page faults in a new JVM, and fewer pages for a fork to copy.
    *(["-XX:+UseTransparentHugePages"] if sys.platform == "linux" else []),
)
QUIET_SECONDS = 0.005
MOST_WAITS = 100


def tune() -> None:
    bridge("Eager").loadContext()
    os.register_at_fork(before=_make_room)


def _make_room() -> None:
    if not bridge("Heap").makeRoom():
        return
    # Other threads now free native memory, and a copy would inherit any lock that they hold.
    for _ in range(MOST_WAITS):
        before = time.process_time()
        time.sleep(QUIET_SECONDS)
        if time.process_time() - before < QUIET_SECONDS / 10:
            return
