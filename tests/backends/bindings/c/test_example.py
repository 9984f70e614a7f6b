"""The starter builds and is right, and the reference names everything."""

import re
import shutil
from pathlib import Path

from opconform.backends.bindings import outline
from opconform.backends.bindings.c.adapter import KEYS
from opconform.backends.bindings.memory import MEMORY_FUNCTIONS
from opconform.backends.bindings.names import GENERIC_NAMES
from opconform.modes.run import run
from opconform.plan import Request

ROOT = Path(__file__).parents[4]


def test_the_starter_is_right(build, tmp_path):
    starter = ROOT / "opconform" / "starters" / "c"
    build(starter / "my_kernels.c", tmp_path / "my_kernels.so")
    binding = shutil.copy(starter / "my_kernels.yaml", tmp_path)
    results = run(Request([str(binding)], ["relu", "add", "softmax"], cases=60))
    assert (results.findings, results.errors) == ([], [])
    assert {cell.op for cell in results.cells if cell.counts.get("pass")} == {"relu", "add", "softmax"}


def test_the_reference_names_every_key_and_function():
    page = "".join((ROOT / "docs/reference" / name).read_text() for name in ("bindings.md", "c-bindings.md"))
    names = [*KEYS, *outline.SETTINGS, *outline.ROUTE_KEYS, *MEMORY_FUNCTIONS, *GENERIC_NAMES]
    assert [name for name in names if not re.search(rf"`{name}[(`]", page)] == []
