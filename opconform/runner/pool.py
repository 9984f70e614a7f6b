"""Tasks shared out among lanes."""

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
from opconform.runner.lane import Lane
from opconform.runner.nursery import Nursery
from opconform.runner.process import Hire, Worker
from opconform.runner.request import Request
from opconform.spec.errors import UsageError

Task = TypeVar("Task")
Result = TypeVar("Result")
# Downloads what a backend needs.
Fetch = Callable[[str, Setup], None]


class Pool:
    """Its threads only wait on workers. Leaving the block stops them all, at once."""

    def __init__(self, jobs: int, timeout: float, hire: Hire, fetch: Fetch, lasting: ExitStack) -> None:
        """It closes `lasting`, which holds what `hire` needs, once its workers have gone."""
        self.jobs = jobs
        self.fetch = fetch
        self._lasting = lasting
        self._cancelled = Event()
        self._lanes = [Lane(timeout, self._cancelled, hire) for _ in range(jobs)]
        self._idle: SimpleQueue[Lane] = SimpleQueue()
        for lane in self._lanes:
            self._idle.put(lane)
        self._threads = ThreadPoolExecutor(jobs)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lasting:
            self._cancelled.set()
            self._threads.shutdown(cancel_futures=True)
            for lane in self._lanes:
                lane.close()

    def map(self, work: Callable[[Lane, Task], Result], tasks: Sequence[Task]) -> list[Result]:
        def on_a_lane(task: Task) -> Result:
            lane = self._idle.get()
            try:
                return work(lane, task)
            finally:
                self._idle.put(lane)

        futures = [self._threads.submit(on_a_lane, task) for task in tasks]
        for future in as_completed(futures):
            future.result()
        return [future.result() for future in futures]


def open_pool(request: Request, nursery: Nursery | None = None) -> Pool:
    with ExitStack() as lasting:
        if request.scheduler is None:
            hire = partial(Worker, nursery=nursery or lasting.enter_context(Nursery()))
            return Pool(request.jobs, request.timeout, hire, registry.fetch, lasting.pop_all())
        if not find_spec("distributed"):
            raise UsageError(
                "--scheduler needs Dask: install opconform's extra `dask`, or `pip install distributed`"
            )
        from opconform.runner.cluster import Cluster
        from opconform.runner.cluster_link import Link

        link = lasting.enter_context(closing(Link(request.scheduler)))
        threads = sum(link.machines(Event()).values())
        jobs = min(threads, request.cluster_jobs or threads)
        # Each machine fetches for itself, when it first starts a backend.
        return Pool(jobs, request.timeout, Cluster(link).hire, lambda source, setup: None, lasting.pop_all())
