"""Jobs shared out among supervisors."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing
from functools import partial
from importlib.util import find_spec
from queue import SimpleQueue
from threading import Event
from typing import Self, TypeVar

from opconform.backends import registry
from opconform.backends.protocol import Setup
from opconform.fork_server import ForkServer
from opconform.plan import Request
from opconform.spec.errors import UsageError
from opconform.workers.process import StartWorker, Worker
from opconform.workers.supervisor import Supervisor
from opconform.workers.task import Result

Job = TypeVar("Job")
# Downloads what a backend needs.
Fetch = Callable[[str, Setup], None]


class Pool:
    """Its threads only wait on workers. Leaving the block stops them all, at once."""

    def __init__(
        self, jobs: int, timeout: float, start_worker: StartWorker, fetch: Fetch, lasting: ExitStack
    ) -> None:
        """It closes `lasting`, which holds what `start_worker` needs, once its workers have gone."""
        self.jobs = jobs
        self.fetch = fetch
        self._lasting = lasting
        self._cancelled = Event()
        self._supervisors = [Supervisor(timeout, self._cancelled, start_worker) for _ in range(jobs)]
        self._idle: SimpleQueue[Supervisor] = SimpleQueue()
        for supervisor in self._supervisors:
            self._idle.put(supervisor)
        self._threads = ThreadPoolExecutor(jobs)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lasting:
            self._cancelled.set()
            self._threads.shutdown(cancel_futures=True)
            for supervisor in self._supervisors:
                supervisor.close()

    def map(self, work: Callable[[Supervisor, Job], Result], jobs: Sequence[Job]) -> list[Result]:
        def supervised(job: Job) -> Result:
            supervisor = self._idle.get()
            try:
                return work(supervisor, job)
            finally:
                self._idle.put(supervisor)

        futures = [self._threads.submit(supervised, job) for job in jobs]
        for future in as_completed(futures):
            future.result()
        return [future.result() for future in futures]


def open_pool(request: Request, fork_server: ForkServer | None = None) -> Pool:
    with ExitStack() as lasting:
        if request.scheduler is None:
            start_worker = partial(Worker, fork_server=fork_server or lasting.enter_context(ForkServer()))
            return Pool(request.jobs, request.timeout, start_worker, registry.fetch, lasting.pop_all())
        if not find_spec("distributed"):
            raise UsageError(
                "--scheduler needs Dask: install opconform's extra `dask`, or `pip install distributed`"
            )
        from opconform.workers.dask.cluster import Cluster
        from opconform.workers.dask.link import Link

        link = lasting.enter_context(closing(Link(request.scheduler)))
        threads = sum(link.machines(Event()).values())
        jobs = min(threads, request.cluster_jobs or threads)
        # Each machine fetches for itself, when it first starts a backend.
        return Pool(
            jobs, request.timeout, Cluster(link).start_worker, lambda source, setup: None, lasting.pop_all()
        )
