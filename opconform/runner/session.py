"""A plan with its started backends, and the stages of work that are shared out among them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from threading import Lock
from typing import TypeVar

from opconform.backends.protocol import UnavailableError
from opconform.cases.aimed.calls import CALL_CLASSES
from opconform.cases.library import open_library
from opconform.fork_server import ForkServer
from opconform.plan import Plan, Request, ops_called, read_workloads
from opconform.runner.deputies.assignment import Assignment, Result
from opconform.runner.deputies.staff import Deputies
from opconform.spec.library import SpecLibrary
from opconform.workers import Launch, Pool, Supervisor, open_pool, start_backends

Item = TypeVar("Item")
# Told the name of a stage, how much of it is done, and its total.
Progress = Callable[[str, int, int], None]


def no_progress(stage: str, done: int, total: int) -> None:
    pass


@dataclass
class Session:
    plan: Plan
    pool: Pool
    # By the backend's name.
    launches: dict[str, Launch]
    progress: Progress = no_progress
    # Once this is true, failures are still repeated, but whatever only improves a report is left out.
    overdue: Callable[[], bool] = lambda: False
    last_stage: str = "starting"
    errors: list[str] = field(default_factory=list)
    deputies: Deputies | None = None

    def hire_deputies(self) -> None:
        """They take every later assignment. Each costs a second or two to start, so this is for long work.

        A cluster's workers are shared out among its machines by the parent, which therefore keeps them.
        """
        if not (self.deputies or self.plan.request.scheduler) and self.pool.jobs > 1:
            self.deputies = Deputies(self.plan)

    def dismiss_deputies(self) -> None:
        if self.deputies:
            self.deputies.close()

    def note_hang(self, backend: str, op: str) -> None:
        """Or each further job would wait for the op to compile, before it believed in the hang."""
        launch = self.launches[backend]
        self.launches[backend] = replace(launch, hanging=launch.hanging | {op})

    def assign(self, supervisor: Supervisor, assignment: Assignment[Result]) -> Result:
        """From the work of a stage that is `assigning`."""
        if self.deputies:
            return self.deputies.do(supervisor, assignment, self.overdue)
        return assignment.do(self.plan, supervisor, self.overdue)

    def stage(
        self,
        name: str,
        work: Callable[[Supervisor, Item], None],
        items: Sequence[Item],
        size: Callable[[Item], int] = lambda item: 1,
        assigning: bool = False,
    ) -> None:
        """If it is `assigning`, the work uses its supervisor only through `assign`."""
        done, total, lock = 0, sum(map(size, items)), Lock()
        self.last_stage = name

        def counted(supervisor: Supervisor, item: Item) -> None:
            nonlocal done
            if self.deputies and not assigning:
                self.deputies.recall(supervisor)
            try:
                work(supervisor, item)
            except UnavailableError as error:
                self.errors.append(f"while {name}: {error}")
            with lock:
                done += size(item)
                self.progress(name, done, total)

        self.pool.map(counted, items)


@contextmanager
def open_session(
    request: Request,
    progress: Progress = no_progress,
    library: SpecLibrary | None = None,
    fork_server: ForkServer | None = None,
) -> Iterator[Session]:
    """Leaving the block stops every worker."""
    if library is None:
        library = open_library(request.specs, references=request.references)
    workload = read_workloads(request.workloads, library)
    if calls := workload.calls:
        request = replace(request, cases=len(CALL_CLASSES))
    # Deputies go last, once the pool's threads have stopped using them.
    with ExitStack() as last, open_pool(request, fork_server) as pool:
        ops = ops_called(library.select(request.ops), calls)
        library.check(ops)
        started, unavailable = start_backends(request, pool)
        backends = {name: each.info for name, each in started.items()}
        plan = Plan(request, library, ops, backends, unavailable, calls=calls, workload_notes=workload.notes)
        session = Session(plan, pool, {name: each.launch for name, each in started.items()}, progress)
        last.callback(session.dismiss_deputies)
        yield session
