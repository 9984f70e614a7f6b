"""One backend, kept running, that is checked for one op and check at a time."""

from collections import defaultdict
from contextlib import ExitStack
from dataclasses import dataclass

from opconform.results.model import AbsentFault, BackendData, Cell, Finding
from opconform.results.verdicts import CHECKS
from opconform.runner.bench import route_names
from opconform.runner.drawing import drawn
from opconform.runner.findings import Fault, finding_of
from opconform.runner.inquiry import Inquiry
from opconform.runner.messages import BackendInfo, Batch
from opconform.runner.plan import plan
from opconform.runner.pool import open_pool
from opconform.runner.request import Request
from opconform.runner.session import Session
from opconform.runner.tally import Place, place_of
from opconform.spec.library import Library

_NO_ROUTES = BackendInfo(BackendData("", ""), (), {}, ())


@dataclass(frozen=True)
class Checked:
    cell: Cell
    # A step of a decomposition, or an earlier case that damaged the worker, may be of another op.
    findings: list[Finding]
    absent: list[AbsentFault]
    errors: list[str]
    # What may be why there are new findings.
    notes: list[str]


def checks_of(library: Library, op: str) -> list[str]:
    """From the spec alone, so that collecting starts no backend and is the same in every process."""
    batches, unsupported = plan(library, _NO_ROUTES, [op], CHECKS, seed=0, cases=1)
    # Even an op without rules has inputs of the wrong dtypes, for a backend that has a dtype rule.
    found = {"invalid", *(batch.check for batch in batches), *(check for _, check in unsupported)}
    return [check for check in CHECKS if check in found]


class Checker:
    def __init__(self, request: Request, library: Library) -> None:
        """`request` names one backend."""
        with ExitStack() as stack:
            pool = stack.enter_context(open_pool(request))
            self._session = Session(request, library, pool, lambda stage, done, total: None)
            tasks, self._unsupported = self._session.planned(request.seed)
            self.close = stack.pop_all().close
        self._tasks = defaultdict[Place, list[tuple[str, Batch]]](list)
        for task in tasks:
            self._tasks[place_of(task)].append(task)

    def check(self, place: Place) -> Checked:
        session, tasks = self._session, self._tasks[place]
        inquiry, session.errors = Inquiry(session), []
        batches = session.run_batches("running", tasks)
        known = batches.known_faults()
        inquiry.find_causes(batches.tally)
        findings = [self._finding(fault, place) for fault in (*known, *inquiry.new_faults())]
        cell = batches.tally.cell(*place)
        if not tasks:
            batches.tally.mark_unsupported(place, self._why_unsupported(place), session.request.cases)
        absent = batches.absent([rule for rule in session.book.rules if rule.place == place])
        return Checked(cell, findings, absent, sorted(set(session.errors)), session.book.caveats[place[0]])

    def _finding(self, fault: Fault, place: Place) -> Finding:
        library, rule = self._session.library, fault.rule
        case = drawn(library, fault.shown.trial.case)
        routes = route_names(self._session.started[rule.backend].info, fault.shown.trial._replace(case=case))
        return finding_of(library[rule.op], fault, case, routes, rule.place == place)

    def _why_unsupported(self, place: Place) -> str:
        """The plan gives no reason for the invalid check."""
        backend, op, _ = place
        if reason := self._unsupported.get(place) or self._unsupported.get((backend, op, "forward")):
            return reason
        if self._session.library[op].requires:
            return "the backend has no route that checks this op's input"
        return "the op has no rule to break, and the backend has no dtype rule for it"
