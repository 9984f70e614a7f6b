"""The fork server: a process that imports what every worker needs, once, and forks workers.

`multiprocessing` has one too, but it gives its children no process group, and cannot kill them if the parent
is killed. This module imports next to nothing, so that the server can start beside the parent's imports.
"""

import contextlib
import gc
import importlib
import os
import shutil
import signal
import socket
import struct
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from multiprocessing.connection import wait
from pathlib import Path
from threading import Lock
from typing import Self

from opconform.backends.scratch import SCRATCH
from opconform.backends.tunables import HUGE_PAGES, NO_THREAD_CACHE, TUNABLES

SINGLE_THREADED = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
MOST_FILES = 8
REQUEST_BYTES = 256
EXIT_SECONDS = 1
MOST_ERROR_BYTES = 1 << 16
# The news of a child: first its process id, and then how it ended.
_NUMBER = struct.Struct("q")


class ForkedProcess:
    """It leads a process group. If the server is killed, the child counts as killed too."""

    def __init__(self, news: socket.socket) -> None:
        self._news = news
        self.pid = self._read()
        # As `Popen.returncode`.
        self.status: int | None = None

    def wait(self, seconds: float | None) -> int | None:
        if self.status is None and wait([self._news], seconds):
            self.status = status if (status := self._read()) is not None else -signal.SIGKILL
        return self.status

    def kill(self) -> int:
        """With all that it started. Returns its status."""
        if self.pid and self._news.fileno() >= 0:
            _kill_group(self.pid)
        status = self.wait(None)
        self._news.close()
        assert status is not None
        return status

    def _read(self) -> int | None:
        with contextlib.suppress(ConnectionError, struct.error):
            return _NUMBER.unpack(self._news.recv(_NUMBER.size, socket.MSG_WAITALL))[0]
        return None


class ForkServer:
    def __init__(self) -> None:
        self._lock = Lock()
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        self._scratch = tempfile.mkdtemp(prefix="opconform-")
        self._spawn()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._requests.close()
        _ended(self._process)
        self._errors.close()
        shutil.rmtree(self._scratch, ignore_errors=True)

    def fork(self, files: Sequence[int], log: int, preload: Sequence[str] = ()) -> ForkedProcess:
        """`serving.main` gets these descriptors. If the server dies first, its end stands for the child's.

        The server first imports the modules in `preload`, so that later children have them too.
        """
        # Of one length, since requests that wait in the stream have no other boundary.
        request = " ".join(preload).encode().ljust(REQUEST_BYTES)
        assert len(request) == REQUEST_BYTES
        news, theirs = socket.socketpair()
        with self._lock, theirs:
            if self._process.poll() is not None:
                self._requests.close()
                self._spawn()
            with contextlib.suppress(ConnectionError):
                socket.send_fds(self._requests, [request], [theirs.fileno(), *files])
            process = self._process
        child = ForkedProcess(news)
        if child.pid is None:
            child.status = _ended(process)
            os.write(log, os.pread(self._errors.fileno(), MOST_ERROR_BYTES, 0))
        return child

    def _spawn(self) -> None:
        self._requests, theirs = socket.socketpair()
        # Of two values for one setting, the later holds.
        tunables = ":".join(filter(None, [HUGE_PAGES, os.environ.get(TUNABLES), NO_THREAD_CACHE]))
        with theirs:
            self._process = subprocess.Popen(
                # -P keeps the user's folder from shadowing a module, and -u keeps a kernel's last words.
                [sys.executable, "-P", "-u", "-m", __name__, str(theirs.fileno())],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=self._errors,
                pass_fds=[theirs.fileno()],
                env={**SINGLE_THREADED, **os.environ, TUNABLES: tunables, SCRATCH: self._scratch},
                start_new_session=True,
            )


def _ended(process: "subprocess.Popen[bytes]") -> int:
    with contextlib.suppress(subprocess.TimeoutExpired):
        process.wait(EXIT_SECONDS)
    process.kill()
    return process.wait()


def _kill_group(leader: int) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)


def _tell(news: int, number: int) -> None:
    with contextlib.suppress(ConnectionError):
        os.write(news, _NUMBER.pack(number))


def _preload(modules: Sequence[str]) -> None:
    """One that fails is left to the worker, which can say why."""
    for module in modules:
        if module not in sys.modules:
            with contextlib.suppress(Exception):
                importlib.import_module(module)
            gc.freeze()


def _serve(requests: socket.socket) -> list[int]:
    """Returns only in a child, with its descriptors."""
    woken, wake = socket.socketpair()
    wake.setblocking(False)
    signal.signal(signal.SIGCHLD, lambda number, frame: None)
    signal.set_wakeup_fd(wake.fileno())
    children: dict[int, int] = {}
    scratch = Path(os.environ[SCRATCH])
    while True:
        if woken in wait([requests, woken]):
            woken.recv(4096)
            while children and (ended := os.waitpid(-1, os.WNOHANG))[0]:
                shutil.rmtree(scratch / str(ended[0]), ignore_errors=True)
                _tell(children[ended[0]], os.waitstatus_to_exitcode(ended[1]))
                os.close(children.pop(ended[0]))
            continue
        asked, files, _, _ = socket.recv_fds(requests, REQUEST_BYTES, MOST_FILES)
        if not asked:
            break
        news, *files = files
        _preload(asked.decode().split())
        if not (pid := os.fork()):
            os.setpgid(0, 0)
            os.environ[SCRATCH] = str(scratch / str(os.getpid()))
            signal.set_wakeup_fd(-1)
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            for each in (requests.detach(), woken.detach(), wake.detach(), news, *children.values()):
                os.close(each)
            return files
        # On both sides, so that the group is there before anyone is told of it.
        with contextlib.suppress(OSError):
            os.setpgid(pid, pid)
        children[pid] = news
        _tell(news, pid)
        for each in files:
            os.close(each)
    # The parent has gone, perhaps killed, and a hung kernel must not outlive it.
    for pid in children:
        _kill_group(pid)
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    gc.disable()
    from opconform.workers.child import serving

    gc.freeze()
    gc.enable()
    serving.main(_serve(socket.socket(fileno=int(sys.argv[1]))))
