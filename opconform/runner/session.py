"""Started backends, the rules that apply to them, and the running of their batches."""

import time
from collections.abc import Callable, Sequence
from threading import Lock
from typing import TypeVar

from opconform.backends.protocol import UnavailableError
from opconform.cases.case import Case
from opconform.known.book import open_book
from opconform.known.rule import Rule
from opconform.runner.batches import Batches
from opconform.runner.bench import route_names
from opconform.runner.lane import Lane
from opconform.runner.messages import INVALID_DTYPES, Batch, Trial
from opconform.runner.plan import plan
from opconform.runner.pool import Pool
from opconform.runner.request import Request
from opconform.runner.starting import start_backends
from opconform.runner.tally import Place, Tasks
from opconform.spec.errors import suggestion
from opconform.spec.library import Library
from opconform.spec.steps import called_in_define

Task = TypeVar("Task")
# Told the name of a stage, how much of it is done, and its total.
Progress = Callable[[str, int, int], None]


class Session:
    def __init__(self, request: Request, library: Library, pool: Pool, progress: Progress) -> None:
        self.began = time.monotonic()
        self.last_stage = "starting"
        self.request = request
        self.library = library
        self.pool = pool
        self.progress = progress
        self.ops = library.select(request.ops)
        library.check(self.ops)
        self.started, self.unavailable = start_backends(request, pool)
        self.cpu = next(iter(self.started.values())).info.cpu
        steps = {step for op in self.ops for step in called_in_define(library[op]) if step in library}
        self.book = open_book(
            library,
            [backend.info.identity for backend in self.started.values()],
            {*self.ops, *(steps if "decomposed" in request.checks else ())},
            request.known,
            request.shipped_known,
            self.cpu.isa,
        )
        self._check_routes()
        self.errors: list[str] = []
        self.notes: set[str] = set()
        # Once this is true, failures are still repeated, but whatever only improves a report is left out.
        self.overdue: Callable[[], bool] = lambda: False

    def _check_routes(self) -> None:
        """A misspelt route is no error, since an upgrade may have taken one away."""
        for rule in self.book.rules:
            info = self.started[rule.backend].info
            checks = (rule.check, INVALID_DTYPES) if rule.check == "invalid" else (rule.check,)
            routes = [
                name for check in checks for name in route_names(info, Trial(Case(rule.op, ()), check, ""))
            ]
            self.book.caveats[rule.backend] += [
                f"{rule.where}: {rule.backend} has no route '{route}' for this{suggestion(route, routes)}"
                for route in rule.routes
                if route not in routes
            ]

    def stage(
        self,
        name: str,
        work: Callable[[Lane, Task], None],
        tasks: Sequence[Task],
        size: Callable[[Task], int] = lambda task: 1,
    ) -> None:
        done, total, lock = 0, sum(map(size, tasks)), Lock()
        self.last_stage = name

        def counted(lane: Lane, task: Task) -> None:
            nonlocal done
            try:
                work(lane, task)
            except UnavailableError as error:
                self.errors.append(f"while {name}: {error}")
            with lock:
                done += size(task)
                self.progress(name, done, total)

        self.pool.map(counted, tasks)

    def planned(self, seed: int) -> tuple[list[tuple[str, Batch]], dict[Place, str]]:
        """The batches to run; and by place, why there is none."""
        request, tasks, unsupported = self.request, list[tuple[str, Batch]](), dict[Place, str]()
        for name, (_, info) in self.started.items():
            batches, reasons = plan(self.library, info, self.ops, request.checks, seed, request.cases)
            tasks += [(name, batch) for batch in batches]
            unsupported |= {(name, op, check): reason for (op, check), reason in reasons.items()}
        return tasks, unsupported

    def run_batches(self, name: str, tasks: Tasks, more_rules: Sequence[Rule] = ()) -> Batches:
        batches = Batches(self.library, self.started, [*self.book.rules, *more_rules])
        self.fill(batches, name, tasks)
        return batches

    def fill(self, batches: Batches, name: str, tasks: Tasks) -> None:
        """For a caller that wants what `batches` holds even if the stage is interrupted."""
        self.stage(
            name,
            lambda lane, task: batches.run(lane, *task),
            tasks,
            lambda task: len(task[1].dtypes) * len(task[1].indices),
        )
        batches.tally.close()
        self.take_remarks(batches)

    def take_remarks(self, batches: Batches) -> None:
        self.errors += batches.errors
        self.notes |= batches.notes
