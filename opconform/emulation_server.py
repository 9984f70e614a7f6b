"""The emulated process that starts a backend once in a run, and forks a guest for each worker.

Starting takes seconds under emulation, and a worker is replaced after each of hundreds of crashes.
"""

import contextlib
import ctypes
import gc
import importlib
import os
import pickle
import select
import signal
import socket
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

import numpy as np

from opconform.backends import registry
from opconform.backends.emulation.guest import Guest
from opconform.backends.emulation.machines import AARCH64, CPU_MODEL
from opconform.backends.emulation.wire import NEWS, Channel, Start
from opconform.backends.heap import set_up_heap
from opconform.backends.names import is_file
from opconform.backends.protocol import UnavailableError
from opconform.backends.scratch import SCRATCH, use_scratch_folder
from opconform.cases.library import open_library
from opconform.results.model import Processor
from opconform.spec.errors import UsageError

POLL_SECONDS = 1.0
# Set once it is known that each guest must start the backend itself.
START_IN_GUEST = "OPCONFORM_START_IN_GUEST"
AT_HWCAP = 16
# By Linux's name, the bit there. Under qemu, /proc/cpuinfo may be the real machine's.
VECTOR_FEATURES = {"asimd": 1, "asimddp": 20, "asimdfhm": 23, "asimdhp": 10, "asimdrdm": 12, "fphp": 9}


def main(listener: socket.socket, owner: int, start: Start) -> None:
    """It ends with its owner, the run's fork server."""
    np.seterr(all="ignore")
    for module in registry.declared(start.source).preload:
        with contextlib.suppress(Exception):
            importlib.import_module(module)
    started = None if is_file(start.source) or START_IN_GUEST in os.environ else _start_for_all(start)
    gc.freeze()
    while Path(f"/proc/{owner}").exists():
        with contextlib.suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
        if not select.select([listener], [], [], POLL_SECONDS)[0]:
            continue
        connection, _ = listener.accept()
        if not os.fork():
            listener.close()
            try:
                _serve_worker(connection, start, started)
            finally:
                os._exit(0)
        connection.close()
    os._exit(0)


def _start_for_all(start: Start) -> tuple[Guest | None, bytes]:
    """A fork would lack the threads of a library that starts some, so then the server begins again."""
    threads = len(os.listdir("/proc/self/task"))  # noqa: PTH208
    started = _start(start)
    if len(os.listdir("/proc/self/task")) > threads:  # noqa: PTH208
        os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], {**os.environ, START_IN_GUEST: "1"})
    return started


def _start(start: Start) -> tuple[Guest | None, bytes]:
    """With the greeting for a worker: the backend's outline and the CPU, or why it cannot start."""
    try:
        library = open_library(start.specs, references=start.references)
        guest = Guest(registry.start(start.source, start.setup, library))
    except (UnavailableError, UsageError) as error:
        return None, pickle.dumps(str(error))
    return guest, pickle.dumps((guest.outline(), _processor()))


def _processor() -> Processor:
    capabilities = ctypes.CDLL(None).getauxval(AT_HWCAP)
    features = [name for name, bit in VECTOR_FEATURES.items() if capabilities >> bit & 1]
    return Processor(f"{CPU_MODEL} (emulated)", "neon", features, AARCH64)


def _serve_worker(
    connection: socket.socket, start: Start, started: tuple[Guest | None, bytes] | None
) -> None:
    _, (*ends, log), _, _ = socket.recv_fds(connection, 1, 3)
    group, poison, os.environ[SCRATCH] = Channel(connection).receive()
    connection.close()
    os.setpgid(0, group)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(log, stream.fileno())
    if channel := _fork(ends):
        use_scratch_folder()
        set_up_heap(poison)
        np.random.seed()
        _serve(channel, start, started)


def _serve(channel: Channel, start: Start, started: tuple[Guest | None, bytes] | None) -> NoReturn:
    """The process ends as Python would, but without a library's exit handlers, which may hang or crash."""
    status = 1
    try:
        guest, greeting = started or _start(start)
        channel.socket.sendall(greeting)
        while guest:
            method, arguments, released = channel.receive()
            if method != "fork":
                channel.send(guest.do(method, arguments, released))
                continue
            channel.send((None, None, {}))
            if own := _fork(socket.recv_fds(channel.socket, 1, 2)[1]):
                channel.socket.close()
                channel = own
    except (EOFError, ConnectionError):
        status = 0
    except SystemExit as ending:
        status = ending.code if isinstance(ending.code, int) else int(ending.code is not None)
    except BaseException:
        sys.excepthook(*sys.exc_info())
    finally:
        os._exit(status)


def _fork(ends: Sequence[int]) -> Channel | None:
    """The child gets the channel. The parent reports on it, and returns once it has ended."""
    calls, news = (socket.socket(fileno=end) for end in ends)
    ended, alive = os.pipe()
    if not (child := os.fork()):
        news.close()
        os.close(ended)
        return Channel(calls)
    calls.close()
    os.close(alive)
    with news, contextlib.suppress(ConnectionError):
        # Only the end of the worker, or of its fork, makes `news` readable.
        with contextlib.suppress(ConnectionError):
            news.sendall(NEWS.pack(child))
        if ended not in select.select([ended, news.fileno()], [], [])[0]:
            os.kill(child, signal.SIGKILL)
        os.close(ended)
        news.sendall(NEWS.pack(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])))
    return None
