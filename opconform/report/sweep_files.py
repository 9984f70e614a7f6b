"""The files of a sweep, in a folder of its own."""

from pathlib import Path

from opconform.report.folder import OutputFolder
from opconform.report.html.sweep import sweep_html
from opconform.report.names import PAGES, PREVIOUS, SWEEP
from opconform.report.sweep_text import sweep_markdown
from opconform.report.sweep_wording import CASES_FOLDER
from opconform.results.home import without_home
from opconform.results.sweep import Sweep


def write_sweep(sweep: Sweep, folder: Path) -> None:
    sweep = without_home(sweep)
    pages = {
        PAGES["markdown"]: sweep_markdown(sweep),
        PAGES["html"]: sweep_html(sweep),
        SWEEP: sweep.to_json(),
    }
    cases = OutputFolder(folder / CASES_FOLDER).put(sweep.cases)
    # An unfinished sweep has made no cases to replace them with.
    if not (sweep.incomplete or sweep.errors):
        cases.drop("*")
    OutputFolder(folder).put(pages).drop(PREVIOUS[SWEEP]).save(cases)
