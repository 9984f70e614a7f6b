"""JUnit XML: a suite for each backend, and a test case for each op and check, or for a model's parts."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from opconform.report import model_wording, wording
from opconform.results.gaps import unjudged
from opconform.results.model import AbsentFault, Cell, Finding, Loss, Results
from opconform.results.model_data import ModelData
from opconform.results.ranking import ranked
from opconform.results.scores import JUDGED
from opconform.results.verdicts import FAILURES, GOOD, NOT_JUDGED, total

MAX_MESSAGE = 300
Key = tuple[str, str, str]


def junit(results: Results, strict: bool = False) -> str:
    """With `strict`, a stable known fault that no longer shows is a failure."""
    suites: defaultdict[str, list[Element]] = defaultdict(list)
    if results.model:
        suites[results.model.backend] += _model_cases(results, results.model)
    else:
        for cell, findings, absent, lost in _by_cell(results):
            case = _test_case(f"{cell.backend}.{cell.op}", cell.check)
            _judge(case, cell, findings, absent, lost, strict)
            suites[cell.backend].append(case)
    for name, reason in results.unavailable.items():
        suites[name].append(case := _test_case(name, "start"))
        _add(case, "error", "unavailable", reason, [reason])
    errors = [*results.errors, *unjudged(results)]
    for number, error in enumerate(errors, 1):
        suites["opconform"].append(_error_case(number, error))
    properties = {
        each.name: {"version": each.version, "seed": str(results.seed)} for each in results.backends
    }
    return _document(suites, properties, results.seconds)


def error_junit(error: str) -> str:
    """For a command that has no results."""
    return _document({"opconform": [_error_case(1, error)]}, {}, 0)


def _error_case(number: int, error: str) -> Element:
    case = _test_case("opconform", f"error {number}")
    _add(case, "error", "error", error, [error])
    return case


def _document(
    suites: Mapping[str, list[Element]], properties: Mapping[str, Mapping[str, str]], seconds: float
) -> str:
    every_case = [case for cases in suites.values() for case in cases]
    root = Element("testsuites", _totals(every_case), name="opconform", time=f"{seconds:.3f}")
    # junit-10.xsd has this total only for a suite.
    del root.attrib["skipped"]
    for name, cases in suites.items():
        suite = SubElement(root, "testsuite", _totals(cases), name=wording.one_line(name), time="0")
        if name in properties:
            listed = SubElement(suite, "properties")
            for key, value in properties[name].items():
                SubElement(listed, "property", name=key, value=wording.one_line(value))
        suite.extend(cases)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _model_cases(results: Results, model: ModelData) -> Iterator[Element]:
    """The verdict, each output, each fault, and each reason why nodes were not checked."""
    group, standing = f"{model.backend}.{PurePath(model.file).stem}", str(model_wording.standing(model))
    whole, coverage = _test_case(group, "model"), f"Checked: {model_wording.coverage_text(model)}."
    if model.verdict in FAILURES:
        _add(whole, "failure", model.verdict, standing, [standing, model.message])
    elif model.verdict not in GOOD or model.unchecked:
        _add(whole, "skipped", "not judged", standing)
    lines = [standing, coverage, model_wording.pieces_text(model)]
    SubElement(whole, "system-out").text = wording.printable("\n".join(filter(None, lines)))
    yield whole
    for output, (name, *row) in zip(model.outputs, model_wording.error_rows(model.outputs), strict=True):
        case = _test_case(group, f"output {name}")
        figures = ", ".join(
            f"{label} {cell}" for label, cell in zip(model_wording.ERROR_HEADERS, row, strict=True)
        )
        # An output that is off only by deliberate approximations does not fail a model, or its own test.
        if output.verdict in FAILURES and model.verdict in FAILURES:
            _add(case, "failure", output.verdict, output.message or figures)
        elif output.verdict in NOT_JUDGED:
            _add(case, "skipped", "not judged", output.message)
        SubElement(case, "system-out").text = figures
        yield case
    for text in model_wording.fault_texts(results, model):
        case = _test_case(group, f"fault {text.number}: {text.title}")
        facts = [f"{label}: {fact}" for label, fact in text.facts.items()]
        files = [f"{kind}: findings/{name}" for kind, name in text.files.items()]
        tag = "failure" if text.fault.reaches_outputs else "skipped"
        _add(case, tag, text.fault.verdict, "; ".join(facts), ["\n".join([*facts, *files])])
        yield case
    for reason, nodes in model_wording.unchecked_groups(model).items():
        case = _test_case(group, f"not checked, since {wording.one_line(reason, MAX_MESSAGE)}")
        _add(case, "skipped", "not judged", ", ".join(nodes), ["\n".join(nodes)])
        yield case


def _by_cell(results: Results) -> Iterator[tuple[Cell, list[Finding], list[AbsentFault], list[Loss]]]:
    """A finding, absent fault or loss that no cell shows gets one, so that nothing fails the gate unseen."""
    cells = {(cell.backend, cell.op, cell.check): cell for cell in results.cells}
    findings: defaultdict[Key, list[Finding]] = defaultdict(list)
    absent: defaultdict[Key, list[AbsentFault]] = defaultdict(list)
    for finding in ranked(results.findings):
        for place in [place for place in finding.places if place in cells] or finding.places[:1]:
            findings[place].append(finding)
    for fault in results.absent:
        absent[fault.backend, fault.op, fault.check].append(fault)
    lost: defaultdict[Key, list[Loss]] = defaultdict(list)
    for loss in results.lost:
        lost[loss.place].append(loss)
    for key in dict.fromkeys([*cells, *findings, *absent, *lost]):
        yield cells.get(key) or Cell(*key), findings[key], absent[key], lost[key]


def _judge(
    case: Element,
    cell: Cell,
    findings: list[Finding],
    absent: list[AbsentFault],
    lost: list[Loss],
    strict: bool,
) -> None:
    new = [finding for finding in findings if not finding.known]
    gone = [f"known fault no longer shows: {wording.absent_text(fault)}" for fault in absent]
    stale = [text for text, fault in zip(gone, absent, strict=True) if strict and not fault.unstable]
    losses = list(map(wording.loss_text, lost))
    if new:
        _add(case, "failure", new[0].verdict, _headline(new[0]), [*map(_details, new), *losses])
    elif losses:
        _add(case, "failure", "lost", losses[0], [*losses, wording.LOSS_ADVICE])
    elif stale:
        _add(case, "failure", "absent", stale[0], stale)
    elif findings:
        reasons = "; ".join(finding.reason or _headline(finding) for finding in findings)
        _add(case, "skipped", "xfail", f"expected failure: {reasons}", list(map(_headline, findings)))
    elif total(cell.counts, FAILURES):
        _add(case, "skipped", "xfail", "its failures belong to a finding of another op")
    elif not total(cell.counts, JUDGED):
        _add(case, "skipped", "not judged", "; ".join(cell.reasons) or "no case was judged")
    counts = ", ".join(f"{count} {verdict}" for verdict, count in cell.counts.items())
    SubElement(case, "system-out").text = wording.printable("\n".join([counts, *gone]))


def _headline(finding: Finding) -> str:
    return f"{finding.verdict} on {wording.routes_text(finding)}: {finding.when or finding.message}"


def _details(finding: Finding) -> str:
    lines = [
        _headline(finding),
        wording.finding_scope(finding),
        wording.standing_text(finding),
        wording.finding_text(finding),
    ]
    return "\n".join([*lines, *([f"Case file: findings/{finding.id}.yaml"] if finding.case_file else [])])


def _test_case(group: str, name: str) -> Element:
    return Element("testcase", classname=wording.one_line(group), name=wording.one_line(name), time="0")


def _add(case: Element, tag: str, kind: str, message: str, details: Sequence[str] = ()) -> None:
    outcome = SubElement(case, tag, type=str(kind), message=wording.one_line(message, MAX_MESSAGE))
    outcome.text = wording.printable("\n\n".join(details))


def _totals(cases: Sequence[Element]) -> dict[str, str]:
    tags = {"failures": "failure", "errors": "error", "skipped": "skipped"}
    counts = {name: sum(case.find(tag) is not None for case in cases) for name, tag in tags.items()}
    return {name: str(count) for name, count in {"tests": len(cases), **counts}.items()}
