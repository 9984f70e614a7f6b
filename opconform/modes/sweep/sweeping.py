"""A whole sweep: start the backends, run the chunks that are left, and find cases for what they show."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from threading import Lock

from opconform.backends.protocol import UnavailableError
from opconform.cases.records import plain
from opconform.judge.expectation import variants
from opconform.known import open_book
from opconform.modes.sweep.attribution import Attribution
from opconform.modes.sweep.choosing import Wanted, chosen_routes, selection_of
from opconform.modes.sweep.chunk import Target, sweep_chunk
from opconform.modes.sweep.examples import Examples
from opconform.modes.sweep.presenting import RouteGroup, bins_of, groups_of, number_at, route_sweep
from opconform.modes.sweep.progress import Ledger, identity_of, starting_point
from opconform.modes.sweep.selection import DEFAULT_LENGTH, Selection
from opconform.plan import Request, command_for
from opconform.results.gaps import not_started
from opconform.results.sweep import RouteSweep, Sweep
from opconform.results.verdicts import FAILURES
from opconform.runner import Progress
from opconform.spec.description import literal
from opconform.spec.inference import complete_attrs
from opconform.spec.library import SpecLibrary
from opconform.workers import Pool, Supervisor, WorkerError, open_pool, start_backends


@dataclass(frozen=True)
class SweepHooks:
    # Saved progress to go on from, if the file is there.
    resume_from: Path | None = None
    # Given the text of such a file after each chunk.
    save: Callable[[str], None] = lambda text: None
    show: Progress = lambda stage, done, total: None
    # Given what there is after Ctrl-C or SIGTERM, once the workers have ended.
    if_stopped: Callable[[Sweep], None] = lambda sweep: None


def sweep(request: Request, library: SpecLibrary, wanted: Wanted, hooks: SweepHooks) -> Sweep:
    selection, sweeper = selection_of(library, wanted), None
    try:
        with open_pool(request) as pool:
            sweeper = _Sweeper(request, library, wanted, selection, pool, hooks)
            sweeper.run_chunks()
            return sweeper.result(with_cases=True)
    except KeyboardInterrupt:
        if sweeper:
            hooks.if_stopped(sweeper.result(with_cases=False))
        raise


class _Sweeper:
    def __init__(
        self,
        request: Request,
        library: SpecLibrary,
        wanted: Wanted,
        selection: Selection,
        pool: Pool,
        hooks: SweepHooks,
    ) -> None:
        self.library, self.selection, self.pool, self.hooks = library, selection, pool, hooks
        self.command = _command(request, wanted)
        started, unavailable = start_backends(request, pool)
        routes, reasons = chosen_routes({name: each.info for name, each in started.items()}, wanted)
        self.unavailable, self.not_started = unavailable | reasons, not_started(unavailable)
        self.backends = [started[name].info.identity for name in routes]
        self.cpu = started[self.backends[0].name].info.cpu
        op, conventions = selection.op, library.conventions(selection.op, gradient=False)
        self.book = open_book(library, self.backends, [op], request.known, request.shipped_known, self.cpu)
        rules = [rule for rule in self.book.rules if rule.check == "forward"]
        self.targets = {
            name: Target(
                started[name].launch,
                {
                    route.name: variants(conventions, route.conventions, route.accumulator)
                    for route in routes[name]
                },
                Attribution(library, selection, [rule for rule in rules if rule.backend == name]),
                request.timeout,
            )
            for name in routes
        }
        identity = identity_of(selection, started, self.targets)
        self.progress = starting_point(hooks.resume_from, identity, self.targets, len(selection.chunks))
        self.began = time.monotonic() - self.progress.seconds
        # By backend. After one, its other chunks are left for the next attempt.
        self.errors: dict[str, str] = {}

    def run_chunks(self) -> None:
        chunks, progress = self.selection.chunks, self.progress
        ledger, lock = Ledger(progress), Lock()

        def show() -> None:
            self.hooks.show("sweeping", sum(progress.done.values()), len(chunks) * len(self.targets))

        def work(supervisor: Supervisor, task: tuple[str, int]) -> None:
            name, number = task
            if name in self.errors:
                return
            try:
                tallies = sweep_chunk(supervisor, self.targets[name], chunks[number])
            except (WorkerError, UnavailableError) as error:
                self.errors.setdefault(name, f"while sweeping {name}: {error}")
                return
            with lock:
                ledger.add(name, number, tallies)
                progress.seconds = time.monotonic() - self.began
                self.hooks.save(progress.to_json())
                show()

        show()
        self.pool.map(
            work, [(name, n) for name in self.targets for n in range(progress.done[name], len(chunks))]
        )

    def result(self, with_cases: bool) -> Sweep:
        selection, targets, cases = self.selection, self.targets, dict[str, str]()
        groups = [g for name in targets for g in groups_of(name, targets[name], self.progress.tallies[name])]

        def present(supervisor: Supervisor | None, group: RouteGroup) -> RouteSweep:
            name, target = group.backend, targets[group.backend]
            examples = (
                Examples(supervisor, target, name, group.routes[0], group.variant, group.conventions, cases)
                if supervisor
                else None
            )
            try:
                return route_sweep(group, target, examples)
            except (WorkerError, UnavailableError) as error:
                self.errors.setdefault(name, f"while making cases for {name}: {error}")
                return route_sweep(group, target, None)

        routes = self.pool.map(present, groups) if with_cases else [present(None, group) for group in groups]
        surprising = {
            r.backend for r in routes for each in r.ranges if each.verdict in FAILURES and not each.known
        }
        done, chunks = sum(self.progress.done.values()), len(selection.chunks) * len(targets)
        incomplete = (
            f"the sweep ended after {done:,} of {chunks:,} chunks; the same command goes on from there"
        )
        return Sweep(
            opconform=version("opconform"),
            op=selection.op,
            dtype=selection.dtype,
            attrs=plain(complete_attrs(self.library[selection.op], selection.attrs)),
            low=number_at(selection, selection.span[0]),
            high=number_at(selection, selection.span[-1]),
            size=len(selection.span),
            length=min(selection.length, selection.line.binade),
            command=self.command,
            cpu=self.cpu,
            seconds=round(time.monotonic() - self.began, 1),
            backends=self.backends,
            unavailable=self.unavailable,
            routes=routes,
            bins=bins_of(self.library, selection),
            cases=dict(sorted(cases.items())),
            notes=[
                *self.library.notes,
                *(why for name in sorted(surprising) for why in self.book.caveats[name]),
            ],
            errors=sorted([*self.errors.values(), *self.not_started]),
            incomplete=incomplete if done < chunks or not with_cases else "",
        )


def _command(request: Request, wanted: Wanted) -> str:
    words = ["sweep", wanted.op]
    words += [f"{name}={literal(value)}" for name, value in wanted.attrs.items()]
    words += [] if wanted.dtype == Wanted.dtype else ["--dtype", wanted.dtype]
    words += ["--range", *map(_end_text, wanted.ends)] if wanted.ends else []
    words += [word for route in wanted.routes for word in ("--route", route)]
    words += [] if wanted.length == DEFAULT_LENGTH else ["--length", str(wanted.length)]
    return command_for(request, words, without=("op", "cases", "seed"))


def _end_text(end: float) -> str:
    return "-nan" if math.isnan(end) and math.copysign(1, end) < 0 else repr(end)
