"""The emulated processes of a worker. They are in its process group, but are not its children."""

import os
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import psutil

# The library's first, and one of qemu's own.
PLAIN_THREADS = 2


def group_of(worker: int) -> "list[psutil.Process]":
    """The worker is among them."""
    import psutil

    members = []
    for pid in psutil.pids():
        with suppress(OSError, psutil.Error):
            if os.getpgid(pid) == worker:
                members.append(psutil.Process(pid))
    return members


def guest_has_threads(worker: int) -> bool:
    return any(each.num_threads() > PLAIN_THREADS for each in group_of(worker))
