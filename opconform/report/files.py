"""The files of a run."""

import os
from pathlib import Path

from opconform.report.html import html
from opconform.report.markdown import markdown
from opconform.results.model import Results


def write_reports(results: Results, folder: Path) -> None:
    """All are written aside first, so that a full disk leaves the previous run's files whole."""
    contents = {
        "results.json": results.to_json(),
        "report.md": markdown(results),
        "report.html": html(results),
    }
    drafts = {name: folder / f".{name}.{os.getpid()}" for name in contents}
    try:
        for name, draft in drafts.items():
            draft.write_text(contents[name], encoding="utf-8")
        for name, draft in drafts.items():
            draft.replace(folder / name)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
