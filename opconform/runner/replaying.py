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
from opconform.judge.demands import demands
from opconform.judge.expectation import Expectation, Variant, variants
from opconform.results.model import Answer, BackendData
from opconform.results.verdicts import FAILURES, GOOD, Verdict
from opconform.runner.drawing import drawn, trial_of
from opconform.runner.lane import Lane, LaneError
from opconform.runner.messages import DECOMPOSED_ROUTE, INVALID_DTYPES, Outcome, Record
from opconform.runner.pool import open_pool
from opconform.runner.request import Request
from opconform.runner.routing import routes_for
from opconform.runner.starting import Started, start_backends
from opconform.spec.errors import suggestion
from opconform.spec.library import Library
from opconform.spec.model import Spec

# The time limit grows with a case, lest a large one be taken for a hang.
ELEMENTS_PER_SECOND = 20_000
# Past this many elements, an answer is judged but not shown.
MOST_SENT_BACK = 200_000
NO_ROUTE = {
    "invalid": "no route is meant to refuse invalid input",
    INVALID_DTYPES: "no route is the library's own dtype rule",
}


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
    library: Library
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
    with open_pool(request) as pool:
        started, unavailable = start_backends(request, pool)

        def work(lane: Lane, name: str) -> list[list[Record]]:
            records: list[list[Record]] = []
            for file in files:
                records.append([])
                try:
                    records[-1].extend(
                        _records(lane, started[name], file, library[file.case.op], request.timeout)
                    )
                except (LaneError, UnavailableError) as error:
                    errors.append(f"{file.path} on {name}: {error}")
            return records

        by_backend = dict(zip(started, pool.map(work, list(started)), strict=True))
    replayed = [
        _explained(library, file, started, {name: records[i] for name, records in by_backend.items()})
        for i, file in enumerate(files)
    ]
    return Replays(
        library, replayed, [info.identity for _, info in started.values()], unavailable, sorted(errors)
    )


def _case_files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        yield from case_files(path)


def _routes(backend: Started, file: CaseFile, spec: Spec) -> dict[str, Mapping[str, str]]:
    """Those that can take the file's check, each with the conventions that it declares."""
    if file.check == "decomposed":
        return {DECOMPOSED_ROUTE: {}}
    own = [route for route in backend.info.routes if route.op == spec.op]
    check = trial_of(spec, file.case, file.check, "").check
    return {name: route.conventions for name, route in routes_for(own, check).items()}


def _records(lane: Lane, backend: Started, file: CaseFile, spec: Spec, timeout: float) -> Iterator[Record]:
    routes, trial = _routes(backend, file, spec), trial_of(spec, file.case, file.check, "")
    if not routes:
        reasons = {str(kind): why for (op, kind), why in backend.info.lacks.items() if op == spec.op}
        reason = (NO_ROUTE | reasons).get(trial.check, "the adapter has no route for it")
        yield Record(trial, {None: Outcome(Verdict.UNSUPPORTED, reason)})
    elements = file.case.elements + sum(math.prod(output.shape) for output in file.case.outputs)
    for route in [file.route] if file.route in routes else routes:
        with lane.impatient(timeout + elements // ELEMENTS_PER_SECOND):
            records = lane.replay_apart(
                backend.launch, [trial._replace(route=route)], elements <= MOST_SENT_BACK
            )
        yield from records


def _explained(
    library: Library, file: CaseFile, started: Mapping[str, Started], records: Mapping[str, list[Record]]
) -> ReplayedFile:
    spec, replayed, offered = library[file.case.op], [], list[str]()
    expectation = Expectation(library, file.case, file.check == "gradient")
    for name, backend in started.items():
        routes = _routes(backend, file, spec)
        offered += routes
        # A file with a route states the conventions of that route, and not those of other libraries.
        asked = file.conventions if not file.route or file.route in routes else {}
        for record in records[name]:
            conventions = {**asked, **routes.get(record.trial.route, {})}
            replayed.append(_held_to(expectation, conventions, name, record))
    unknown = file.route and offered and file.route not in offered
    notes = [f"no backend has the route '{file.route}', so all routes ran{suggestion(file.route, offered)}"]
    return ReplayedFile(file, replayed, notes if unknown else [])


def _held_to(
    expectation: Expectation, conventions: Mapping[str, str], backend: str, record: Record
) -> Replayed:
    """Of the variants that agree with `conventions`, the one that suits the answer best."""
    library, step = expectation.library, record.step and drawn(expectation.library, record.step.case)
    if step:
        expectation = Expectation(library, step)
    known = library.conventions(expectation.spec.op, expectation.of_gradient)
    outcomes = {v: record.outcomes.get(v) or record.outcomes[None] for v in variants(known, conventions)}
    variant = min(outcomes, key=lambda v: _badness(outcomes[v].verdict))
    outcome = outcomes[variant]
    got = outcome.evidence[0] if outcome.evidence else []
    answer = Answer(backend, record.trial.route, outcome.verdict, outcome.message, got)
    if outcome.verdict == Verdict.UNSUPPORTED:
        return Replayed(answer)
    with np.errstate(all="ignore"):
        expected = tuple(_both_levels(expectation, variant, computes=record.trial.check != "infer"))
    return Replayed(answer, expected, () if None in record.outcomes else variant, step)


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
