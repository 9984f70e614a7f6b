"""What a checked place means for its test."""

from textwrap import indent
from typing import Literal, NamedTuple

from opconform.pytest_plugin.project import Project
from opconform.report import wording
from opconform.results.gaps import unjudged_offers
from opconform.results.model import Finding, Loss, Results
from opconform.results.ranking import ranked
from opconform.results.scores import JUDGED
from opconform.results.verdicts import FAILURES, total


class PytestOutcome(NamedTuple):
    kind: Literal["pass", "fail", "xfail", "skip"]
    text: str = ""


def outcome_of(checked: Results, project: Project) -> PytestOutcome:
    cell, findings = checked.cells[0], ranked(checked.findings)
    new = [finding for finding in findings if not finding.known]
    stale = [wording.absent_text(fault) for fault in checked.absent if project.strict and not fault.unstable]
    problems = [
        *(f"error of the run, not a verdict on the backend: {error}" for error in checked.errors),
        *map(_details, new),
        *([_advice(new, checked, project)] if new else []),
        *(loss_lines(checked.lost, project) if checked.lost else []),
        *([] if checked.errors else unjudged_offers(checked)),
        *(f"a known fault no longer shows, so remove its rule: {text}" for text in stale),
    ]
    if problems:
        return PytestOutcome("fail", wording.printable("\n\n".join(problems)))
    if findings:
        reasons = dict.fromkeys(" ".join(filter(None, (f.reason or f.message, f.link))) for f in findings)
        return PytestOutcome("xfail", wording.one_line("; ".join(reasons)))
    if total(cell.counts, FAILURES):
        return PytestOutcome("fail", f"{wording.cell_text(cell.counts)}, and no finding accounts for them")
    if not total(cell.counts, JUDGED):
        return PytestOutcome("skip", wording.one_line("; ".join(cell.reasons) or "no case was judged"))
    return PytestOutcome("pass")


def loss_lines(lost: list[Loss], project: Project) -> list[str]:
    """For the losses of one place."""
    # A run of that place alone might judge nothing, and then could not be accepted.
    backend, ops = lost[0].backend, project.values.get("op") or ["*"]
    command = project.command("accept", backend, ops, project.values.get("check", ()))
    return [*map(wording.loss_text, lost), f"If that is meant, accept it:\n    {command}"]


def _details(finding: Finding) -> str:
    """The first line is the one that pytest's short summary shows."""
    where = f"{finding.backend} {finding.op} {finding.check} [{wording.routes_text(finding)}]"
    lines = [
        f"{where}: {wording.finding_scope(finding)}",
        finding.message,
        *wording.case_lines(finding),
        *wording.answer_lines(finding),
        wording.standing_text(finding),
    ]
    headline = ", ".join(filter(None, (finding.verdict, finding.when)))
    return headline + "\n" + indent("\n".join(lines), "    ")


def _advice(new: list[Finding], checked: Results, project: Project) -> str:
    cell = checked.cells[0]
    ops = sorted({cell.op, *(finding.op for finding in new)})
    checks = sorted({cell.check, *(finding.check for finding in new)})
    return "\n".join(
        [
            *(f"note: {note}" for note in checked.notes),
            "For a report, a case file and a reproducer:",
            f"    {project.command('run', cell.backend, ops, checks)}",
            "To accept it as a known fault:",
            f"    {project.command('accept', cell.backend, ops, checks)}",
        ]
    )
