"""From confirmed groups of failures to findings."""

from collections.abc import Iterable

from opconform.cases.generator import CaseId
from opconform.cases.records import case_data
from opconform.results.model import Cell, Finding
from opconform.results.verdicts import FAILURES, Verdict
from opconform.runner.confirmation import Confirmed
from opconform.runner.drawing import case_of
from opconform.runner.messages import Outcome, Trial
from opconform.runner.tally import Group, Tally, count
from opconform.spec.dtypes import DTYPES
from opconform.spec.library import Library


def findings_of(library: Library, tally: Tally, groups: Iterable[tuple[Group, Confirmed]]) -> list[Finding]:
    """Where an earlier case is to blame, this also corrects the cells."""
    findings, blamed = [], set()
    for group, confirmed in groups:
        cell, example = group.cell, confirmed.example
        if confirmed.culprit is None:
            by_dtype = dict(group.failures.by_dtype)
            findings.append(
                _finding(library, cell, example.trial, example.outcome, by_dtype, confirmed.unstable)
            )
            continue
        _acquit(group)
        trial, own = confirmed.culprit
        if (cell.backend, trial) in blamed:
            continue
        blamed.add((cell.backend, trial))
        assert isinstance(trial.case, CaseId)
        guilty, dtype = tally.cell(cell.backend, trial.case.op, trial.check), trial.case.dtype
        # A culprit that failed in its own right stays counted with that finding.
        if own.verdict not in FAILURES and guilty.routes[trial.route][dtype].get(own.verdict):
            count(guilty, trial.route, dtype, own.verdict, -1)
            count(guilty, trial.route, dtype, Verdict.CORRUPTED, 1)
        message = (
            f"this case damages the process: after it, a case of {cell.op} that passes alone "
            f"gives {example.outcome.verdict} ({example.outcome.message})"
        )
        findings.append(
            _finding(library, guilty, trial, Outcome(Verdict.CORRUPTED, message), {dtype: 1}, False)
        )
    return findings


def _acquit(group: Group) -> None:
    cell, reason = group.cell, "an earlier case had damaged the worker"
    for dtype, number in group.failures.by_dtype.items():
        count(cell, group.route, dtype, group.key.verdict, -number)
        count(cell, group.route, dtype, Verdict.SKIPPED, number)
        cell.reasons[reason] = cell.reasons.get(reason, 0) + number


def _finding(
    library: Library, cell: Cell, trial: Trial, outcome: Outcome, by_dtype: dict[str, int], unstable: bool
) -> Finding:
    case = case_of(library, trial.case)
    assert case is not None
    got, expected = outcome.evidence or ([], [])
    return Finding(
        backend=cell.backend,
        op=cell.op,
        check=cell.check,
        route=trial.route,
        verdict=outcome.verdict,
        part=outcome.part,
        message=outcome.message,
        count=sum(by_dtype.values()),
        dtypes=sorted(by_dtype, key=DTYPES.index),
        case=case_data(library[cell.op], case),
        got=got,
        expected=expected,
        unstable=unstable,
    )
