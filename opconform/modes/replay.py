"""Case files, run on every route of some backends."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from opconform.backends.protocol import Expected, UnavailableError
from opconform.cases.case import Case
from opconform.cases.files import CaseFile, case_files, read_case_file
from opconform.cases.library import open_library
from opconform.checks import CHECK_BY_NAME, Record, Trial, drawn
from opconform.judge.demands import demands
from opconform.judge.expectation import Expectation, Variant, conventions_of, variants
from opconform.judge.graph_expectation import graph_variant
from opconform.judge.outcome import Outcome
from opconform.plan import Plan, Request
from opconform.results.checks import CHECK_TRAITS
from opconform.results.model import Answer, BackendData, Place
from opconform.results.verdicts import FAILURES, GOOD, Verdict
from opconform.runner import Session, open_session
from opconform.spec.errors import suggestion
from opconform.spec.library import SpecLibrary
from opconform.workers import Supervisor, WorkerError

# Past this many elements, an answer is judged but not shown.
MOST_SENT_BACK = 200_000


@dataclass(frozen=True)
class Replayed:
    """What one route says to a case, and what it was held to."""

    answer: Answer
    # Each result with its strict interval, and with that of the approximate level.
    expected: tuple[tuple[Expected, Expected], ...] = ()
    # The variant that it was judged under, where the choice matters.
    conventions: Variant = ()
    # The step at which a decomposition stopped. The answer and what was expected are then that step's.
    step: Case | None = None


@dataclass(frozen=True)
class ReplayedFile:
    file: CaseFile
    routes: list[Replayed]
    notes: list[str]


@dataclass(frozen=True)
class Replays:
    library: SpecLibrary
    files: list[ReplayedFile]
    backends: list[BackendData]
    unavailable: dict[str, str]
    # Faults of opconform, an adapter or a case; never of a library.
    errors: list[str]

    @property
    def verdicts(self) -> list[Verdict]:
        return [route.answer.verdict for file in self.files for route in file.routes]


def replay_files(paths: Sequence[Path], request: Request) -> Replays:
    """Every file is read before a backend starts. Of `request`, what chooses cases is not used."""
    library = open_library(request.specs, references=request.references)
    files = [read_case_file(path, library) for path in dict.fromkeys(_case_files(paths))]
    errors: list[str] = []
    with open_session(
        replace(request, ops=sorted({file.case.op for file in files})), library=library
    ) as session:
        plan = session.plan

        def work(supervisor: Supervisor, name: str) -> list[list[Record]]:
            records: list[list[Record]] = []
            for file in files:
                records.append([])
                try:
                    records[-1].extend(_records(supervisor, session, name, file))
                except (WorkerError, UnavailableError) as error:
                    errors.append(f"{file.path} on {name}: {error}")
            return records

        by_backend = dict(zip(plan.backends, session.pool.map(work, list(plan.backends)), strict=True))
    replayed = [
        _explained(plan, file, {name: records[i] for name, records in by_backend.items()})
        for i, file in enumerate(files)
    ]
    builds = [backend.identity for backend in plan.backends.values()]
    return Replays(library, replayed, builds, dict(plan.unavailable), sorted(errors))


def _case_files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        yield from case_files(path)


def _records(supervisor: Supervisor, session: Session, backend: str, file: CaseFile) -> Iterator[Record]:
    plan, case, trial = session.plan, file.case, Trial(file.case, file.check, "")
    routes = plan.route_names(Place(backend, case.op, file.check), case)
    if not routes:
        reason = CHECK_BY_NAME[file.check].why_unsupported(
            plan.library, plan.library[case.op], plan.backends[backend]
        )
        yield Record(trial, {None: Outcome(Verdict.UNSUPPORTED, reason)})
    elements = case.elements + sum(math.prod(output.shape) for output in case.outputs)
    launch, shown = session.launches[backend], elements <= MOST_SENT_BACK
    for route in [file.route] if file.route in routes else routes:
        yield supervisor.replay_confirmed(launch, trial._replace(route=route), shown)


def _explained(plan: Plan, file: CaseFile, records: Mapping[str, list[Record]]) -> ReplayedFile:
    check, op, replayed, offered = CHECK_BY_NAME[file.check], file.case.op, [], list[str]()
    expectation = check.expectation(plan.library, file.case)
    for name, backend in plan.backends.items():
        routes = plan.route_names(Place(name, op, file.check), file.case)
        declared = check.routes(backend.routes_of(op))
        offered += routes
        # A file with a route states the conventions of that route, and not those of other libraries.
        asked = file.conventions if not file.route or file.route in routes else {}
        for record in records[name]:
            if file.case.graph:
                followed = (
                    each.conventions for each in backend.graph_routes if each.name == record.trial.route
                )
                replayed.append(_replayed(expectation, graph_variant(next(followed, {})), name, record))
                continue
            route = declared.get(record.trial.route)
            conventions = {**asked, **(route.conventions if route else {})}
            accumulator = route.accumulator if route else "float32"
            replayed.append(_held_to(expectation, conventions, accumulator, name, record))
    unknown = file.route and offered and file.route not in offered
    notes = [f"no backend has the route '{file.route}', so all routes ran{suggestion(file.route, offered)}"]
    return ReplayedFile(file, replayed, notes if unknown else [])


def _held_to(
    expectation: Expectation, conventions: Mapping[str, str], accumulator: str, backend: str, record: Record
) -> Replayed:
    """Of the variants that agree with `conventions`, the one that suits the answer best."""
    library, step = expectation.library, record.step and drawn(expectation.library, record.step.case)
    if step:
        expectation = Expectation(library, step)
    known = library.conventions(expectation.spec.op, expectation.of_gradient)
    outcomes = {
        v: record.outcomes.get(v) or record.outcomes[None] for v in variants(known, conventions, accumulator)
    }
    variant = min(outcomes, key=lambda v: _badness(outcomes[v].verdict))
    replayed = _replayed(expectation, variant, backend, record)
    return replayed if replayed.answer.verdict == Verdict.UNSUPPORTED else replace(replayed, step=step)


def _replayed(expectation: Expectation, variant: Variant, backend: str, record: Record) -> Replayed:
    outcome = record.outcomes.get(variant) or record.outcomes[None]
    got = outcome.evidence[0] if outcome.evidence else []
    answer = Answer(backend, record.trial.route, outcome.verdict, outcome.message, got)
    if outcome.verdict == Verdict.UNSUPPORTED:
        return Replayed(answer)
    with np.errstate(all="ignore"):
        expected = tuple(
            _both_levels(expectation, variant, computes=CHECK_TRAITS[record.trial.check].of_values)
        )
    return Replayed(answer, expected, () if None in record.outcomes else conventions_of(variant))


def _both_levels(
    expectation: Expectation, variant: Variant, computes: bool
) -> Iterator[tuple[Expected, Expected]]:
    for position, loose in enumerate(demands(expectation, variant, computes)):
        if loose and computes and (strict := expectation.values(variant)[position]) is not None:
            low, high = (np.broadcast_to(end, loose.shape) for end in (strict.low, strict.high))
            yield replace(loose, low=low, high=high), loose
        elif loose:
            yield loose, loose


def _badness(verdict: Verdict) -> int:
    return (*GOOD, Verdict.SKIPPED, Verdict.UNSUPPORTED, *reversed(FAILURES)).index(verdict)
