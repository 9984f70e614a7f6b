"""The HTML report: one file that needs no network."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from opconform.report import wording
from opconform.results.model import Results
from opconform.results.verdicts import CHECKS, FAILURES, MEANINGS, total


def html(results: Results) -> str:
    templates = Environment(
        loader=PackageLoader("opconform.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    first_finding: dict[tuple[str, str, str], int] = {}
    for number, finding in enumerate(results.findings, 1):
        first_finding.setdefault((finding.backend, finding.op, finding.check), number)
    page = templates.get_template("report.html").render(
        results=results,
        wording=wording,
        checks=CHECKS,
        meanings=MEANINGS,
        first_finding=first_finding,
        failed=lambda counts: total(counts, FAILURES),
    )
    return wording.printable(page)
