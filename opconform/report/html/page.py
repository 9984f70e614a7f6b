"""Scripts, styles and data, put together in one page."""

import base64
import gzip
import hashlib
import json
from collections import defaultdict
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from opconform.report import wording
from opconform.report.html.contents import Contents
from opconform.report.html.findings import by_cause
from opconform.results.model import Counts, Results
from opconform.results.scores import scored_counts, summed

# They share one scope, and only `main` does anything on loading.
SCRIPTS = (
    *("dom", "format", "payloads", "report", "address", "memory", "counts", "choices", "filters"),
    *("copying", "paging", "overview", "cards", "rows", "matrix", "totals", "disagreement"),
    *("standing", "findings", "browsing", "changes", "tensors", "finding", "cause"),
    *("scales", "plot", "op", "run", "keyboard", "theme", "main"),
)
STYLES = ("theme", "layout", "controls", "verdicts", "overview", "matrix", "finding", "plot")
# A payload of more characters than this is compressed. Smaller ones stay readable in the page's source.
MAX_PLAIN = 700_000
_TEMPLATES = Environment(
    loader=PackageLoader(__package__, "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_INERT = str.maketrans({"<": "\\u003c", ">": "\\u003e", "&": "\\u0026"})


def page(contents: Contents) -> str:
    return assembled(
        "page.html",
        SCRIPTS,
        STYLES,
        {"summary": contents.summary, "evidence": contents.evidence, "curves": contents.curves},
        summary=contents.summary,
        results=contents.results,
        causes=by_cause(contents.listed),
        op_counts=_op_counts(contents.results),
        wording=wording,
    )


def assembled(
    template: str, scripts: tuple[str, ...], styles: tuple[str, ...], payloads: dict[str, Any], **names: Any
) -> str:
    script, style = f'"use strict";\n{_joined("scripts", scripts, "js")}', _joined("styles", styles, "css")
    policy = (
        f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; img-src data:; "
        "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )
    markup = {"policy": Markup(policy), "script": Markup(script), "style": Markup(style)}
    packed = {name: _packed(data) for name, data in payloads.items()}
    return wording.printable(_TEMPLATES.get_template(template).render(payloads=packed, **markup, **names))


def _op_counts(results: Results) -> dict[str, list[Counts]]:
    """By op, each backend's counts over all checks. An op that no backend has is left out."""
    parts = defaultdict(list)
    for cell in results.cells:
        parts[cell.op, cell.backend].append(scored_counts(cell))
    ops = sorted({cell.op for cell in results.cells if cell.routes})
    return {op: [summed(parts[op, backend.name]) for backend in results.backends] for op in ops}


def _joined(folder: str, names: tuple[str, ...], suffix: str) -> str:
    return "\n".join((files(__package__) / folder / f"{name}.{suffix}").read_text("utf-8") for name in names)


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _packed(data: Any) -> tuple[str, Markup]:
    """A media type, and text that cannot end the element that holds it."""
    text = json.dumps(data, separators=(",", ":"), allow_nan=False)
    if len(text) <= MAX_PLAIN:
        return "application/json", Markup(text.translate(_INERT))
    return "application/gzip", Markup(base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode())
