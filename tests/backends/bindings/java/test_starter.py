"""The starter builds and is right, and the reference names every key."""

import shutil
from pathlib import Path

from opconform.backends.bindings.java import binding, nd4j_entries
from opconform.modes.run import run
from opconform.plan import Request

ROOT = Path(__file__).parents[4]


def test_the_starter_is_right(javac, tmp_path):
    starter = ROOT / "opconform" / "starters" / "java"
    javac("-d", "classes", starter / "MyKernels.java", cwd=tmp_path)
    results = run(
        Request([shutil.copy(starter / "my_kernels.yaml", tmp_path)], ["relu", "add", "softmax"], cases=60)
    )
    assert (results.findings, results.errors) == ([], [])
    assert {cell.op for cell in results.cells if cell.counts.get("pass")} == {"relu", "add", "softmax"}


def test_the_reference_names_every_key():
    page = "".join(
        (ROOT / "docs/reference" / name).read_text() for name in ("bindings.md", "java-bindings.md")
    )
    keys = [*binding.FILE_KEYS, *binding.OP_KEYS, *nd4j_entries.CUSTOM_KEYS, *nd4j_entries.SHARED_KEYS]
    assert [key for key in keys if f"`{key}`" not in page] == []
