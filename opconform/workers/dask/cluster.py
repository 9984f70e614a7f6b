"""Workers hired on the machines of a Dask cluster, all of which must be alike."""

import pickle
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Event, Lock
from typing import Any, cast

from opconform.backends.description import BackendInfo
from opconform.backends.protocol import UnavailableError
from opconform.results.likeness import build_text, processor_text
from opconform.results.model import Reproducer
from opconform.results.verdicts import Verdict
from opconform.workers.dask import host
from opconform.workers.dask.link import ClusterError, Link, LostError
from opconform.workers.deaths import Death
from opconform.workers.fingerprints import MISSING, anchored, fingerprints_of, named_files
from opconform.workers.messages import Launch, Replay, Reproduce, RunBatch
from opconform.workers.process import Errand, Found, Reply
from opconform.workers.task import Task

# In a row, each lost before its worker had started.
MOST_LOSSES = 20


class Cluster:
    def __init__(self, link: Link) -> None:
        self.link = link
        self._lock = Lock()
        self._load: Counter[str] = Counter()
        # By backend: the machine that started it first, and what it said.
        self._first: dict[str, tuple[str, BackendInfo]] = {}
        # Machines and the backends that they have started.
        self._proven: set[tuple[str, str]] = set()
        # Machines and the files of tasks that they have been found to share with us.
        self._shared: set[tuple[str, tuple[Path, ...]]] = set()
        self._anchored = cache(anchored)

    def start_worker(self, launch: Launch, timeout: float, cancelled: Event) -> "RemoteWorker":
        for _ in range(MOST_LOSSES):
            threads = self.link.machines(cancelled)
            with self._lock:
                machine = min(threads, key=lambda each: ((self._load[each] + 1) / threads[each], each))
                self._load[machine] += 1
            worker = RemoteWorker(self, machine, launch, timeout, cancelled)
            try:
                self._start(worker, cancelled)
                return worker
            except LostError:
                worker.close()
            except BaseException:
                worker.close()
                raise
        raise ClusterError(f"{MOST_LOSSES} Dask workers in a row were lost while starting {launch.source}")

    def vacate(self, machine: str) -> None:
        with self._lock:
            self._load[machine] -= 1

    def _start(self, worker: "RemoteWorker", cancelled: Event) -> None:
        machine, source, launch = worker.machine, worker.launch.source, self._anchored(worker.launch)
        untried = (machine, source) not in self._proven
        if untried or (machine, launch.files) not in self._shared:
            self._compare_files(machine, launch, cancelled)
            self._shared.add((machine, launch.files))
        info = worker.start(launch, fetch=untried)
        if isinstance(info, UnavailableError):
            if untried and source in self._first:
                raise ClusterError(
                    f"{source} starts on {self._first[source][0]} but not on {machine}: {info}"
                )
            raise UnavailableError(f"on {machine}: {info}")
        self._compare_workers(machine, source, info)
        self._proven.add((machine, source))

    def _compare_files(self, machine: str, launch: Launch, cancelled: Event) -> None:
        files = named_files(launch)
        survey = self.link.submit(machine, host.survey, *files)
        ours, (theirs, imported) = fingerprints_of(*files), self.link.result(machine, survey, cancelled)
        differences = [
            f"  {name} is {'missing there' if other == MISSING else f'{other} there, and {own} here'}"
            for name, own in ours.items()
            if (other := theirs.get(name, MISSING)) != own
        ]
        if differences:
            advice = "Each machine needs the same packages, and the same files at the same absolute paths."
            raise ClusterError(
                "\n".join([f"the Dask worker {machine} differs from this machine:", *differences, advice])
            )
        if imported != ours["opconform"]:
            raise ClusterError(f"opconform has changed since the Dask worker {machine} loaded it: restart it")

    def _compare_workers(self, machine: str, source: str, info: BackendInfo) -> None:
        with self._lock:
            first, theirs = self._first.setdefault(source, (machine, info))
            earliest, any_backend = next(iter(self._first.values()))
        if info.cpu != any_backend.cpu:
            raise ClusterError(
                "results from different CPUs are not mixed:\n"
                f"  {earliest} has {processor_text(any_backend.cpu, info.cpu)}\n"
                f"  {machine} has {processor_text(info.cpu, any_backend.cpu)}"
            )
        if info.identity != theirs.identity:
            raise ClusterError(
                "results from different builds are not mixed:\n"
                f"  {first} has {build_text(theirs.identity)}\n"
                f"  {machine} has {build_text(info.identity)}"
            )


class RemoteWorker:
    """Stands for a `Worker` that a Dask worker holds."""

    def __init__(
        self, cluster: Cluster, machine: str, launch: Launch, timeout: float, cancelled: Event
    ) -> None:
        self.machine = machine
        self.launch = launch
        self.timeout = timeout
        self.jobs_done = 0
        self.alive = False
        self._cluster = cluster
        self._cancelled = cancelled
        # Any small result will do.
        self._lease: Any = cluster.link.submit(machine, bool)

    def start(self, launch: Launch, fetch: bool) -> BackendInfo | UnavailableError:
        self._cluster.link.result(self.machine, self._lease, self._cancelled)
        self._info = self._ask(host.start_worker, launch, self.timeout, fetch)
        return self._info

    def close(self) -> None:
        if self._lease:
            self._lease.release()
            self._cluster.vacate(self.machine)
        self._lease, self.alive = None, False

    def describe(self) -> BackendInfo:
        return self._info

    def reproduce(self, job: Reproduce) -> Reproducer | str | None:
        with suppress(LostError):
            return self._ask(host.call, "reproduce", job, self.timeout)
        # It calls no kernel, so any worker will do.
        other = self._cluster.start_worker(self.launch, self.timeout, self._cancelled)
        try:
            return other.reproduce(job)
        finally:
            other.close()

    def run(self, job: RunBatch | Replay | Task[Any]) -> Reply:
        with suppress(LostError):
            return self._ask(host.call, "run", job, self.timeout)
        message = f"the Dask worker {self.machine} was lost"
        death = Death(Verdict.CRASH, message, in_kernel=False, position=None, from_outside=True, step=None)
        return Reply([], None, death)

    def on_its_machine(self, errand: Errand[Found]) -> Found | None:
        """None if the machine is lost."""
        with suppress(LostError):
            return cast(Found, self._ask(host.call, "on_its_machine", errand, self.timeout))
        return None

    def _ask(self, task: Callable[..., bytes | None], *request: object) -> Any:
        link, self.alive = self._cluster.link, False
        future: Any = link.submit(self.machine, task, self._lease.key, *request)
        try:
            answer = link.result(self.machine, future, self._cancelled)
        finally:
            future.release()
        if answer is None:
            raise LostError
        value, self.alive, self.jobs_done = pickle.loads(answer)
        return value
