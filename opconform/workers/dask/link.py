"""The connection to a Dask scheduler: which workers it has, and tasks on a chosen one."""

import logging
import pickle
import time
from collections.abc import Callable
from concurrent import futures
from contextlib import suppress
from dataclasses import dataclass
from threading import Event, Lock
from typing import Any
from uuid import uuid4

from distributed import Client, Future, KilledWorker

from opconform.spec.errors import UsageError
from opconform.workers.process import POLL_SECONDS, CancelledError

ANSWER_SECONDS = 10
# Once it is at work, a scheduler may be busy for longer.
SILENCE_SECONDS = 30
# For a first worker, or for one to replace the last.
WORKER_SECONDS = 30
ROLL_CALL_SECONDS = 0.5


class ClusterError(UsageError):
    """It ends the run, and is never a backend's verdict."""


class LostError(Exception):
    """The Dask worker has gone, and with it the process that it held."""


@dataclass(frozen=True)
class _RemoteCall:
    """Unpickling it makes the call. A Dask worker dies of a task that it cannot import, but not of this."""

    task: Callable[..., Any]
    arguments: tuple[object, ...]

    def __reduce__(self) -> tuple[Callable[..., Any], tuple[object, ...]]:
        return self.task, self.arguments


def _connected(address: str) -> Any:
    """A failed client is closed now. Left to the collector, it can deadlock the start of the next one."""
    client: Any = Client.__new__(Client)
    try:
        client.__init__(address, timeout=ANSWER_SECONDS, set_as_default=False)
    except BaseException:
        with suppress(Exception):
            client.close()
        raise
    return client


class Link:
    """A machine is the address of a Dask worker. Several threads may use this at once."""

    def __init__(self, address: str) -> None:
        self.address = address
        # Given none, Dask would start a cluster of its own.
        if not address.strip():
            raise ClusterError("--scheduler is empty: give an address such as tcp://HOST:8786")
        try:
            self._client: Any = _connected(address)
        except OSError as error:
            raise ClusterError(
                f"no Dask scheduler answers at {address}: {error.__cause__ or error}"
            ) from None
        except (ValueError, TypeError, RuntimeError, ImportError) as error:
            raise ClusterError(f"cannot use the Dask scheduler at {address}: {error}") from None
        self._lock = Lock()
        self._threads: dict[str, int] = {}
        self._asked = -ROLL_CALL_SECONDS
        # Dask's client stays "running" while a scheduler is frozen, and each job would wait in its turn.
        self._silent = False

    def close(self) -> None:
        # If the scheduler has gone, Dask logs a traceback on giving up its attempt to reconnect.
        log = logging.getLogger("distributed.client")
        was, log.disabled = log.disabled, True
        try:
            self._client.close()
        finally:
            log.disabled = was

    def machines(self, cancelled: Event) -> dict[str, int]:
        """With their numbers of threads. It waits a while for there to be one."""
        deadline = time.monotonic() + WORKER_SECONDS
        while not (threads := self._roll_call()):
            if cancelled.wait(POLL_SECONDS):
                raise CancelledError
            if time.monotonic() > deadline:
                raise ClusterError(
                    f"the Dask cluster at {self.address} has had no worker for {WORKER_SECONDS} s"
                )
        return threads

    def submit(self, machine: str, task: Callable[..., Any], *arguments: object) -> "Future[Any]":
        self._require_connection()
        call, key = pickle.dumps(_RemoteCall(task, arguments)), f"opconform_{task.__name__}-{uuid4()}"
        return self._client.submit(pickle.loads, call, workers=[machine], key=key)

    def result(self, machine: str, future: "Future[Any]", cancelled: Event) -> Any:
        # Dask would keep the task waiting for its worker to come back.
        while not cancelled.is_set():
            try:
                return self._result(future)
            except TimeoutError:
                if machine not in self._roll_call():
                    raise LostError from None
            except (KilledWorker, futures.CancelledError):
                self._require_connection()
                raise LostError from None
            except Exception as error:
                self._require_connection()
                raise ClusterError(
                    f"the Dask worker {machine} cannot work for opconform: {type(error).__name__}: {error}\n"
                    "Every Dask worker needs the same opconform installed as this machine has."
                ) from None
        raise CancelledError

    def _result(self, future: "Future[Any]") -> Any:
        # Only the wait is timed, since a large answer may take longer than this to fetch.
        future.exception(timeout=4 * POLL_SECONDS)  # type: ignore[no-untyped-call]
        return future.result(timeout=ANSWER_SECONDS)

    def _roll_call(self) -> dict[str, int]:
        with self._lock:
            if time.monotonic() - self._asked > ROLL_CALL_SECONDS:
                self._require_connection()
                try:
                    self._threads = self._client.nthreads(callback_timeout=SILENCE_SECONDS)
                except OSError:
                    self._silent = True
                    raise self._silence() from None
                self._asked = time.monotonic()
            return self._threads

    def _require_connection(self) -> None:
        if self._silent or self._client.status != "running":
            raise self._silence()

    def _silence(self) -> ClusterError:
        return ClusterError(f"the Dask scheduler at {self.address} no longer answers")
