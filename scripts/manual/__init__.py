"""The Sphinx extension that makes the manual a site. `make docs` builds it.

The pages are plain Markdown that also reads well in a repository. A line such as
`<!-- generated: faults mnn -->` shows nothing there, and in the site stands for text that is derived from the
specs, the shipped rules, the adapters' tables or the commands.
"""

import re
from pathlib import Path
from typing import Any

from .commands import commands
from .faults import faults
from .navigation import with_contents, with_folders_unlinked
from .ops import ops
from .routes import routes

GENERATORS = {"commands": commands, "faults": faults, "ops": ops, "routes": routes}
MARKER = re.compile(r"^<!-- generated: (\w+) ?(\w*) -->$", re.MULTILINE)


def expanded(text: str) -> str:
    def generated(marker: re.Match[str]) -> str:
        generator: Any = GENERATORS[marker[1]]
        return generator(*marker[2].split())

    return MARKER.sub(generated, text)


def _prepare(app: Any, name: str, source: list[str]) -> None:
    text = with_folders_unlinked(expanded(source[0]), Path(app.srcdir, name).parent)
    source[0] = with_contents(text) if name == app.config.root_doc else text


def _open_at_the_first_page(app: Any, error: Exception | None) -> None:
    refresh = f'<!doctype html><meta http-equiv="refresh" content="0; url={app.config.root_doc}.html">\n'
    Path(app.outdir, "index.html").write_text(refresh, encoding="utf-8")


def setup(app: Any) -> dict[str, bool]:
    app.connect("source-read", _prepare)
    app.connect("build-finished", _open_at_the_first_page)
    return {"parallel_read_safe": True}
