"""The page of a sweep. Its tables are plain HTML, and a script adds the plots."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from opconform.report import sweep_wording, wording
from opconform.report.html.page import _hash, _joined, _packed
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


def assembled(template: str, scripts: Any, styles: Any, payloads: dict[str, Any], **names: Any) -> str:
    script, style = f'"use strict";\n{_joined("scripts", scripts, "js")}', _joined("styles", styles, "css")
    policy = (
        f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; img-src data:; "
        "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )
    templates = Environment(
        loader=PackageLoader(__package__, "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    packed = {name: _packed(data) for name, data in payloads.items()}
    parts = {"policy": Markup(policy), "script": Markup(script), "style": Markup(style)}
    return wording.printable(templates.get_template(template).render(payloads=packed, **parts, **names))
