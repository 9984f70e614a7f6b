"""A kernel that raises KeyboardInterrupt."""

import os
import signal
import traceback
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def exiting_on_interrupt() -> Iterator[None]:
    """Python would end by sending itself SIGINT, which looks like a kill from outside.

    A real SIGINT raises nothing in a worker, where that signal has its default action.
    """
    try:
        yield
    except KeyboardInterrupt:
        # A library has installed a handler, so the signal may be real.
        if signal.getsignal(signal.SIGINT) != signal.SIG_DFL:
            raise
        traceback.print_exc(limit=-1)
        os._exit(1)
