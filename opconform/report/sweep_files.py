"""The files of a sweep, in a folder of its own."""

from pathlib import Path

from opconform.report.files import write_pages
from opconform.report.html.sweep import sweep_html
from opconform.report.sweep_text import sweep_markdown
from opconform.report.sweep_wording import CASES_FOLDER
from opconform.results.sweep import Sweep, case_name


def write_sweep(sweep: Sweep, folder: Path) -> None:
    """A full disk leaves the previous sweep's files whole. A case file that was edited is kept."""
    pages = {
        "report.md": sweep_markdown(sweep),
        "report.html": sweep_html(sweep),
        "sweep.json": sweep.to_json(),
    }
    cases = {folder / CASES_FOLDER / name: text for name, text in sweep.cases.items()}
    ours = set(filter(_is_untouched, (folder / CASES_FOLDER).glob("*.yaml")))
    edited = [path for path in cases if path.exists() and path not in ours]
    write_pages({folder / name: text for name, text in pages.items()}, cases, edited)
    if sweep.incomplete or sweep.errors:
        # It has made no cases to replace the earlier ones with.
        return
    for path in ours - cases.keys():
        path.unlink(missing_ok=True)


def _is_untouched(path: Path) -> bool:
    label = path.stem.rpartition("-")[0]
    return path.is_file() and path.name == case_name(label, path.read_bytes().decode(errors="replace"))
