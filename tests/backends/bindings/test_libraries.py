"""The bindings in examples/libraries, on the packaged libraries."""

import os
import shutil
from pathlib import Path

import pytest

from opconform.backends.downloads.cache import Pin, cache_folder, filling, is_intact
from opconform.backends.downloads.maven import fetch_artifacts
from opconform.backends.protocol import UnavailableError
from opconform.modes.run import run
from opconform.plan import Request

EXAMPLES = Path(__file__).parents[3] / "examples" / "libraries"
EJML = {
    f"org/ejml/{name}/0.43.1/{name}-0.43.1.jar": Pin(f"{name}-0.43.1.jar", sha256, size)
    for name, sha256, size in [
        ("ejml-core", "04136b8fabedf92c218914da3a837e27ba0aefbf924444d2aac243f77dbf208d", 268866),
        ("ejml-fdense", "67dc4bebaa52a9864c2028ad150444a22227792a712bbc13f5d0c1ebe836b029", 406935),
    ]
}


@pytest.fixture(scope="module")
def binding(describe, tmp_path_factory):
    def binding(name):
        path = EXAMPLES / f"{name}.yaml"
        if name == "ejml":
            path = Path(shutil.copy(path, tmp_path_factory.mktemp("ejml")))
            path.with_name("lib").symlink_to(ejml_jars())
        describe(str(path))
        return str(path)

    return binding


def ejml_jars():
    folder = cache_folder() / "ejml-0.43.1"
    try:
        with filling(folder, "EJML", "its jars"):
            if lacking := {path: pin for path, pin in EJML.items() if not is_intact(folder, pin)}:
                fetch_artifacts(lacking, folder, "EJML")
    except UnavailableError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
    return folder


@pytest.mark.parametrize(
    ("name", "passing", "faulty"),
    [
        ("xnnpack", {"add invalid", "add forward", "softmax forward"}, {"add", "softmax"}),
        ("openblas", {"matmul forward", "reduce_l1 forward", "reduce_l2 forward"}, set()),
        ("sleef", {"exp forward", "log forward", "pow forward"}, set()),
        ("ejml", {"matmul forward", "matmul invalid"}, set()),
    ],
    ids=["xnnpack", "openblas", "sleef", "ejml"],
)
def test_an_example_finds_only_its_known_faults(binding, name, passing, faulty):
    known = [EXAMPLES / "opconform-known.yaml"]
    results = run(Request([binding(name)], checks=["forward", "invalid"], cases=30, known=known, jobs=1))
    assert results.errors == []
    assert {f"{cell.op} {cell.check}" for cell in results.cells if cell.counts.get("pass")} == passing
    assert [each.message for each in results.findings if not each.known] == []
    assert {each.op for each in results.findings} == faulty
