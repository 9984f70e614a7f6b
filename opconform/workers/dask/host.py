"""The tasks that run on a Dask worker. Kernels never do: it holds each `Worker` process for a client.

A process is held for as long as its lease, the result of an earlier task, is in the Dask worker's memory.
The scheduler drops that when the client lets go of it, disconnects or dies.

Answers travel as bytes, since Dask would walk through their every field.
"""

import pickle
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from threading import Event, Lock, Thread
from typing import Any, NamedTuple

from distributed import Status, get_worker
from distributed import Worker as Machine

from opconform.backends import registry
from opconform.backends.protocol import UnavailableError
from opconform.fork_server import ForkServer
from opconform.workers.fingerprints import fingerprints_of, own_hash
from opconform.workers.messages import Launch
from opconform.workers.process import CancelledError, Worker

LEASE_CHECK_SECONDS = 0.1
# How long the fork server waits for another lease after the last.
LINGER_SECONDS = 1
# A Dask worker keeps the code that it imported, whatever is installed after that.
IMPORTED = own_hash()


class HostAnswer(NamedTuple):
    """What a worker's method returned or raised, and the worker's state after it."""

    value: Any
    alive: bool = False
    jobs_done: int = 0


@dataclass
class _Lease:
    worker: Worker | None = None
    cancelled: Event = field(default_factory=Event)
    busy: Lock = field(default_factory=Lock)


_held: dict[str, _Lease] = {}
# One at most, and none while no client is at work.
_servers: list[ForkServer] = []
_servers_lock = Lock()


def survey(paths: Sequence[str], modules: Sequence[str]) -> tuple[dict[str, str], str]:
    """In plain data, which another release of opconform can send too."""
    return fingerprints_of(paths, modules), IMPORTED


def start_worker(lease: str, launch: Launch, timeout: float, fetch: bool) -> bytes | None:
    """Starts a worker, and answers with its description. None if the lease has ended."""
    held = _held[lease] = _Lease()
    with held.busy, suppress(CancelledError):
        Thread(target=_hold, args=(lease, get_worker()), daemon=True).start()
        try:
            if fetch:
                registry.fetch(launch.source, launch.setup)
            held.worker = Worker(launch, timeout, held.cancelled, _fork_server())
            return pickle.dumps(HostAnswer(held.worker.describe(), alive=True))
        except UnavailableError as error:
            return pickle.dumps(HostAnswer(error))
    return None


def call(lease: str, method: str, job: object, timeout: float) -> bytes | None:
    """None if the lease has ended."""
    held = _held.get(lease, _Lease())
    with held.busy, suppress(CancelledError):
        if (worker := held.worker) and not held.cancelled.is_set():
            worker.timeout = timeout
            return pickle.dumps(HostAnswer(getattr(worker, method)(job), worker.alive, worker.jobs_done))
    return None


def _fork_server() -> ForkServer:
    with _servers_lock:
        if not _servers:
            _servers.append(ForkServer())
        return _servers[0]


def _hold(lease: str, machine: Machine) -> None:
    while lease in machine.data and machine.status not in (Status.closing, Status.closed, Status.failed):
        time.sleep(LEASE_CHECK_SECONDS)
    held = _held[lease]
    held.cancelled.set()
    with held.busy:
        if held.worker:
            held.worker.close()
        del _held[lease]
    time.sleep(LINGER_SECONDS)
    with _servers_lock:
        if _servers and not _held:
            _servers.pop().close()
