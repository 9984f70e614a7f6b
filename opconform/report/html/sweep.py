"""The page of a sweep. Its tables are plain HTML, and a script adds the plots."""

from opconform.report import sweep_wording
from opconform.report.html.page import assembled
from opconform.report.html.plain import plain
from opconform.results.sweep import Sweep

SCRIPTS = ("dom", "format", "payloads", "tensors", "scales", "plot", "theme", "sweep")
STYLES = ("theme", "layout", "controls", "verdicts", "plot", "sweep")


def sweep_html(sweep: Sweep) -> str:
    series = [
        {"backend": r.backend, "name": ", ".join(r.routes), "errors": r.errors, "failing": r.failing_bins}
        for r in sweep.routes
    ]
    payloads = {"plots": plain({"bins": sweep.bins, "series": series})}
    return assembled("sweep.html", SCRIPTS, STYLES, payloads, sweep=sweep, words=sweep_wording)
