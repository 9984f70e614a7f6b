"""Tasks shared out among lanes."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from queue import SimpleQueue
from threading import Event
from typing import Self, TypeVar

from opconform.runner.lane import Lane
from opconform.runner.request import Request

Task = TypeVar("Task")
Result = TypeVar("Result")


class Pool:
    """Its threads only wait on workers. Leaving the block stops them all, at once."""

    def __init__(self, jobs: int, timeout: float) -> None:
        self._cancelled = Event()
        self._lanes = [Lane(timeout, self._cancelled) for _ in range(jobs)]
        self._idle: SimpleQueue[Lane] = SimpleQueue()
        for lane in self._lanes:
            self._idle.put(lane)
        self._threads = ThreadPoolExecutor(jobs)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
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


def open_pool(request: Request) -> Pool:
    return Pool(request.jobs, request.timeout)
