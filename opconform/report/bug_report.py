"""A finding or a whole cause in Markdown, with all that a library's maintainer needs."""

from collections.abc import Sequence

from opconform.report import wording
from opconform.report.markup import address, bullets, code, escaped, fenced, folded, page, table
from opconform.results.causes import RootCause
from opconform.results.likeness import build_text
from opconform.results.model import Answer, Finding, Results
from opconform.results.severity import SEVERITY_MEANINGS
from opconform.results.verdicts import MEANINGS

MAX_MESSAGE = 2000
MAX_ANSWER = 300
MAX_TITLE_CONDITION = 120


def bug_report(results: Results, finding: Finding, reproducer: bool = True) -> str:
    # A longer one is mostly formula, and stands among the facts.
    when = f", {finding.when}" if 0 < len(finding.when) <= MAX_TITLE_CONDITION else ""
    return page(
        [
            f"### {escaped(wording.finding_title(finding) + when)}",
            escaped(finding.reason),
            bullets(f"**{label}:** {text}" for label, text in _facts(results, finding) if text),
            fenced(finding.message[:MAX_MESSAGE]) if finding.message else "",
            fenced("\n".join([*wording.case_lines(finding), *wording.answer_lines(finding)])),
            table(list(map(_answer_row, finding.others)), ("on the same input", "verdict", "answer"))
            if finding.others
            else "",
            _reproducer(results, finding) if reproducer else "",
        ]
    ).rstrip()


def cause_report(results: Results, cause: RootCause, reproducer: bool = True) -> str:
    """One report for all its findings: the one that shows it best, and a row for each of the others."""
    rows = [
        [each.op, each.check, each.verdict, each.severity, _brief(each.when), _brief(_example(each))]
        for each in cause.findings[1:]
    ]
    others = table(rows, ("op", "check", "verdict", "severity", "when", "example")) if rows else ""
    lead = bug_report(results, cause.lead, reproducer)
    return page([lead, "The same cause also shows in:" * bool(rows), others]).rstrip()


def _example(finding: Finding) -> str:
    return "; ".join([*wording.case_lines(finding), finding.message])


def _brief(text: str) -> str:
    return wording.one_line(text, MAX_ANSWER)


def _facts(results: Results, finding: Finding) -> list[tuple[str, str]]:
    backend = next(backend for backend in results.backends if backend.name == finding.backend)
    other_routes = [route for route in finding.routes if route != finding.route]
    other_verdicts = [verdict for verdict in finding.verdicts if verdict != finding.verdict]
    return [
        ("Library", escaped(build_text(backend))),
        ("CPU", escaped(wording.cpu_text(results))),
        ("Route", escaped(finding.route + _aside("also ", other_routes))),
        ("Fault", escaped(MEANINGS[finding.verdict] + _aside("also shows as ", other_verdicts))),
        ("Severity", f"{finding.severity}: {escaped(SEVERITY_MEANINGS[finding.severity])}"),
        ("Cause", code(finding.cause) if finding.cause != finding.id else ""),
        ("Source", escaped(finding.source)),
        ("Model", _small_model(results, finding)),
        ("Condition", code(finding.condition) if finding.condition != "true" else ""),
        ("Seen in", escaped(_scope(results, finding))),
        ("Also breaks", escaped(", ".join(finding.step_of))),
        ("In the graphs of", escaped(", ".join(finding.anchors))),
        ("See", address(finding.link)),
    ]


def _scope(results: Results, finding: Finding) -> str:
    if results.model:
        return f"{wording.plural(finding.count, 'place')} of one model."
    return wording.finding_scope(finding)


def _small_model(results: Results, finding: Finding) -> str:
    faults = results.model.faults if results.model else ()
    has_one = any(fault.onnx and fault.finding == finding.id for fault in faults)
    return f"{code(f'{finding.id}.onnx')}, which goes with this report" if has_one else ""


def _aside(start: str, items: Sequence[str]) -> str:
    return f" ({start}{', '.join(items)})" if any(items) else ""


def _answer_row(answer: Answer) -> list[str]:
    text = "; ".join(map(wording.tensor_text, answer.got)) or answer.message
    return [answer.backend + _aside("", [answer.route]), answer.verdict, _brief(text)]


def _reproducer(results: Results, finding: Finding) -> str:
    if finding.reproducer is None:
        if not finding.case_file:
            return ""
        return folded("Case file, for <code>opconform replay</code>", fenced(finding.case_file, "yaml"))
    program = finding.reproducer
    beside = f", beside {code(f'{finding.id}.onnx')}" if _small_model(results, finding) else ""
    steps = [
        f"Save it as {code(program.filename)}{beside}. "
        + (escaped(program.caveat) or "It exits non-zero while the fault lives."),
        fenced(program.source, program.language),
        fenced(program.command, "sh"),
    ]
    return folded("Reproducer", "\n\n".join(steps))
