"""The files of a run."""

import base64
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from opconform.report.bug_report import bug_report, cause_report
from opconform.report.folder import OutputFolder
from opconform.report.html import html
from opconform.report.html.model import model_html
from opconform.report.junit import junit
from opconform.report.markdown import job_summary, markdown
from opconform.report.model_markdown import model_markdown, model_summary
from opconform.report.names import PAGES, PREVIOUS, RESULTS, SCOREBOARD_LEDGER
from opconform.report.scoreboard import scoreboard_pages
from opconform.results.causes import root_causes
from opconform.results.home import without_home
from opconform.results.model import Results
from opconform.results.names import PLAIN_FILENAME, PLAIN_ID


def write_reports(results: Results, folder: Path, strict: bool = False, with_results: bool = True) -> None:
    results = without_home(results)
    out = OutputFolder(folder).put({name: rendered(results, kind, strict) for kind, name in PAGES.items()})
    if with_results:
        out.put({RESULTS: results.to_json()}).drop(PREVIOUS[RESULTS])
    out.save(OutputFolder(folder / "findings").put(dict(_finding_files(results))).drop("*"))


def rendered(results: Results, kind: str, strict: bool) -> str:
    """The page of one of the formats in PAGES."""
    if kind == "junit":
        return junit(results, strict)
    if results.model:
        return {"markdown": model_markdown, "html": model_html, "summary": model_summary}[kind](
            results, results.model
        )
    return {"markdown": markdown, "html": html, "summary": job_summary}[kind](results)


def write_pages(folder: Path, pages: Mapping[str, str]) -> None:
    OutputFolder(folder).put(pages).save()


def write_scoreboard(runs: Sequence[Results], folder: Path) -> None:
    OutputFolder(folder, SCOREBOARD_LEDGER).put(scoreboard_pages(*map(without_home, runs))).drop("*").save()


def _finding_files(results: Results) -> Iterator[tuple[str, str | bytes]]:
    """Only plain names, which cannot lead out of the folder."""
    for cause in root_causes(results.findings):
        if len(cause.findings) > 1 and PLAIN_ID.fullmatch(cause.name):
            yield f"cause-{cause.name}.md", cause_report(results, cause) + "\n"
    for fault in results.model.faults if results.model else ():
        if fault.onnx and PLAIN_ID.fullmatch(fault.finding):
            yield f"{fault.finding}.onnx", base64.b64decode(fault.onnx)
    for finding in results.findings:
        if not PLAIN_ID.fullmatch(finding.id):
            continue
        if (program := finding.reproducer) and PLAIN_FILENAME.fullmatch(program.filename):
            yield program.filename, program.source
        if finding.case_file:
            yield f"{finding.id}.yaml", finding.case_file
        if finding.case_file or program:
            yield f"{finding.id}.md", bug_report(results, finding) + "\n"
