"""What a session found, as Results."""

import platform
import time
from collections.abc import Iterable, Mapping
from importlib.metadata import version

from opconform.reference.op_data import op_data
from opconform.results.model import AbsentFault, Cell, ErrorCurve, Finding, Results
from opconform.results.ranking import by_place
from opconform.runner.provenance import command_for
from opconform.runner.session import Session


def results_of(
    session: Session,
    cells: Iterable[Cell],
    findings: list[Finding],
    curves: Mapping[str, ErrorCurve],
    absent: Iterable[AbsentFault] = (),
    incomplete: str = "",
) -> Results:
    """`incomplete` is listed among the errors too, so that whatever reads those cannot pass the run."""
    request, names, absent = session.request, list(session.started), list(absent)
    surprising = {each.backend for each in findings if not each.known} | {each.backend for each in absent}
    return Results(
        opconform=version("opconform"),
        seed=request.seed,
        cases=request.cases,
        machine=f"{platform.system()} {platform.machine()}",
        seconds=round(time.monotonic() - session.began, 1),
        backends=[info.identity for _, info in session.started.values()],
        unavailable=session.unavailable,
        cells=by_place(cells, names),
        findings=by_place(findings, names),
        errors=sorted({*session.errors, *filter(None, [incomplete])}),
        absent=by_place(absent, names),
        notes=sorted(
            {
                *session.library.notes,
                *session.notes,
                *(why for name in surprising for why in session.book.caveats[name]),
            }
        ),
        command=command_for(request),
        cpu=session.cpu,
        ops={op: op_data(session.library, op) for op in session.ops},
        curves=dict(curves),
        incomplete=incomplete,
    )
