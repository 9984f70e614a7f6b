"""A whole run: start the backends, run the batches, and find the cause of what failed."""

import platform
import time
from importlib.metadata import version

from opconform.cases.library import open_library
from opconform.reference.op_data import op_data
from opconform.results.model import Results
from opconform.results.verdicts import CHECKS, Verdict
from opconform.runner.findings import absent_fault
from opconform.runner.inquiry import Inquiry
from opconform.runner.messages import shown_check
from opconform.runner.pool import open_pool
from opconform.runner.presenting import Presentation
from opconform.runner.provenance import command_for
from opconform.runner.request import Request
from opconform.runner.session import Progress, Session

__all__ = ["Request", "run"]


def run(request: Request, progress: Progress = lambda stage, done, total: None) -> Results:
    began = time.monotonic()
    library = open_library(request.specs, references=request.references)
    with open_pool(request) as pool:
        session = Session(request, library, pool, progress)
        tasks, unsupported = session.planned(request.seed)
        batches = session.run_batches("running", tasks)
        known, tally = batches.known_faults(), batches.tally
        inquiry = Inquiry(session)
        inquiry.find_causes(tally)
        places = {(name, batch.op, shown_check(batch.check)) for name, batch in tasks}
        findings, curves = Presentation(session, [*known, *inquiry.new_faults()], places).complete()
    for place, reason in unsupported.items():
        cell = tally.cell(*place)
        cell.counts[Verdict.UNSUPPORTED] = cell.reasons[reason] = request.cases
    names, shown = list(session.started), {fault.rule for fault in known} | batches.glimpsed
    asked = [rule for rule in session.book.rules if rule.op in session.ops and rule.check in request.checks]
    with_new = {finding.backend for finding in findings if not finding.known} | {
        rule.backend for rule in asked if rule not in shown
    }
    return Results(
        opconform=version("opconform"),
        seed=request.seed,
        cases=request.cases,
        machine=f"{platform.system()} {platform.machine()}",
        seconds=round(time.monotonic() - began, 1),
        backends=[info.identity for _, info in session.started.values()],
        unavailable=session.unavailable,
        cells=sorted(tally.cells, key=lambda c: (names.index(c.backend), c.op, CHECKS.index(c.check))),
        findings=findings,
        errors=sorted(set(session.errors)),
        absent=[
            absent_fault(rule)
            for rule in asked
            if rule not in shown and (rule.backend, rule.op, rule.check) not in batches.broken
        ],
        notes=[
            *library.notes,
            *(why for name in names if name in with_new for why in session.book.caveats[name]),
        ],
        command=command_for(request),
        cpu=session.cpu,
        ops={op: op_data(library, op) for op in session.ops},
        curves=curves,
    )
