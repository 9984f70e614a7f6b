"""A worker's hold on its guest."""

import contextlib
import fcntl
import hashlib
import os
import pickle
import resource
import signal
import socket
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from opconform.backends.emulation.wire import NEWS, Channel, Start
from opconform.backends.protocol import Backend, UnavailableError
from opconform.backends.scratch import SCRATCH
from opconform.results.model import Processor
from opconform.spec.dtypes import Array

MOST_LOG_BYTES = 2000
# This machine's folders come last, so they supply only opconform and other plain Python.
_BOOT = """\
import pickle, socket, sys
listener, owner, start, *folders = sys.argv[1:]
sys.path += folders
from opconform.emulation_server import main
main(socket.socket(fileno=int(listener)), int(owner), pickle.loads(bytes.fromhex(start)))
"""


class Link:
    outline: Backend
    cpu: Processor

    def __init__(self, python: Path, start: Start, poison: int) -> None:
        # The numbers of the guest's functions that are no longer needed.
        self.released: list[int] = []
        scratch = Path(os.environ[SCRATCH])
        folder = scratch.with_name(f"emulated-{hashlib.sha256(repr(start).encode()).hexdigest()[:12]}")
        try:
            with _connected(folder, python, start) as server:
                self._open(server, sys.stderr.fileno())
                Channel(server).send((os.getpgid(0), poison, str(scratch)))
            self.pid = self._read_news()
        except (EOFError, ConnectionError):
            said = (folder / "log").read_text(errors="replace")[-MOST_LOG_BYTES:]
            raise UnavailableError(f"while starting under emulation, the process ended:\n{said}") from None
        if isinstance(greeting := self._receive(), str):
            raise UnavailableError(greeting)
        self.outline, self.cpu = greeting
        self._memory = os.open(f"/proc/{self.pid}/statm", os.O_RDONLY)

    def ask(self, method: str, *arguments: object, arrays: Sequence[Array] = ()) -> Any:
        """What the guest changed in its copies of `arrays` is changed in them too."""
        if self._owner != os.getpid():
            self._follow_fork()
        released, self.released[:] = self.released[:], []
        answer, error, changed = self._exchange(method, arguments, released)
        if error:
            raise error
        for position, after in changed.items():
            arrays[position].resize(after.shape, refcheck=False)
            arrays[position][...] = after
        return answer

    def resident_bytes(self) -> int:
        """Of the worker's own guest."""
        with contextlib.suppress(OSError):
            return int(os.pread(self._memory, 100, 0).split()[1]) * resource.getpagesize()
        return 0

    def make_room(self, more_bytes: int) -> None:
        """For a huge case. qemu ignores a guest that sets its own limit."""
        self.ask("expect_huge")
        soft, hard = resource.prlimit(self.pid, resource.RLIMIT_DATA)
        if soft != resource.RLIM_INFINITY == hard:
            resource.prlimit(self.pid, resource.RLIMIT_DATA, (soft + more_bytes, hard))

    def _follow_fork(self) -> None:
        """This is a fork of the worker, which waits meanwhile. It gets a fork of the worker's guest."""
        self._exchange("fork", (), ())
        self._open(self._channel.socket)
        self.pid = self._read_news()

    def _open(self, asked: socket.socket, *files: int) -> None:
        (calls, their_calls), (news, their_news) = socket.socketpair(), socket.socketpair()
        with their_calls, their_news:
            socket.send_fds(asked, [b"."], [their_calls.fileno(), their_news.fileno(), *files])
        self._channel, self._news, self._owner = Channel(calls), news, os.getpid()

    def _exchange(self, *request: object) -> Any:
        with contextlib.suppress(ConnectionError):
            self._channel.send(request)
        return self._receive()

    def _receive(self) -> Any:
        try:
            return self._channel.receive()
        except (EOFError, ConnectionError, pickle.UnpicklingError):
            self._die_alike()

    def _read_news(self) -> int:
        if len(news := self._news.recv(NEWS.size, socket.MSG_WAITALL)) < NEWS.size:
            raise EOFError
        return NEWS.unpack(news)[0]

    def _die_alike(self) -> NoReturn:
        """The parent then charges the death to the call under way, as if the library had been here."""
        try:
            status = self._read_news()
        except (EOFError, ConnectionError):
            status = -signal.SIGKILL
        if status < 0:
            with contextlib.suppress(OSError):
                signal.signal(-status, signal.SIG_DFL)
            os.kill(os.getpid(), -status)
        os._exit(status)


def _connected(folder: Path, python: Path, start: Start) -> socket.socket:
    """To the run's server for this backend. The first worker to need it starts it."""
    folder.mkdir(exist_ok=True)
    connection, held = socket.socket(socket.AF_UNIX), os.open(folder, os.O_RDONLY)
    # The folder's own path may be too long for an address.
    address = f"/proc/self/fd/{held}/socket"
    try:
        fcntl.flock(held, fcntl.LOCK_EX)
        if connection.connect_ex(address):
            (folder / "socket").unlink(missing_ok=True)
            with socket.create_server(address, family=socket.AF_UNIX) as listener:
                _start_server(listener, folder, python, start)
                connection.connect(address)
    finally:
        os.close(held)
    return connection


def _start_server(listener: socket.socket, folder: Path, python: Path, start: Start) -> None:
    standard = Path(sysconfig.get_path("stdlib"))
    folders = [each for each in sys.path if Path(each) not in (standard, standard / "lib-dynload")]
    arguments = [str(listener.fileno()), str(os.getppid()), pickle.dumps(start).hex()]
    # Each guest sets its own poison.
    environment = {name: value for name, value in os.environ.items() if name != "MALLOC_PERTURB_"}
    with (folder / "log").open("wb") as log:
        subprocess.Popen(
            [python, "-P", "-u", "-c", _BOOT, *arguments, str(Path(__file__).parents[3]), *folders],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            pass_fds=[listener.fileno()],
            env={**environment, SCRATCH: str(folder)},
            # It outlives this worker, but stays in the session, so that a guest can join a worker's group.
            process_group=0,
        )
