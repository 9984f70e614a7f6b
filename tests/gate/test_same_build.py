import json
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from opconform.cli.commands import accept, run
from opconform.gate.diff import compare
from opconform.gate.same_build import refuse_another_build
from opconform.results.model import BackendData
from opconform.spec.errors import UsageError
from tests.results.samples import cell, finding, results

KERNEL = """
import pathlib, ranks
__version__ = "1"
WRONG = [ranks.WRONG, int(pathlib.Path(__file__).with_name("rank.txt").read_text())]
def negative(x): return -x + (x.ndim in WRONG)
"""
BACKEND = ["--backend", "k.py", "--jobs", "1"]


@pytest.fixture
def reviewed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"k.py": KERNEL, "ranks.py": "WRONG = 5", "rank.txt": "5"}.items():
        Path(name).write_text(text)
    options = ["--op", "negative", "--check", "forward", "--cases", "40", "--seed", "3"]
    assert CliRunner().invoke(run.command, [*BACKEND, *options]).exit_code == 1


@pytest.mark.usefixtures("reviewed")
@pytest.mark.parametrize(
    ("file", "text", "why"),
    [
        ("k.py", f"{KERNEL}\nWRONG = [2]", "its sha256 was"),
        ("ranks.py", "WRONG = 2", "its code, the specs or the references have changed"),
        ("rank.txt", "2", "passed before, failing now"),
    ],
)
def test_an_edit_after_the_run_is_refused(file, text, why):
    Path(file).write_text(text)
    error = CliRunner().invoke(accept.command, BACKEND).exception
    assert isinstance(error, UsageError)
    assert why in str(error)
    assert not Path("opconform-known.yaml").exists()


@pytest.mark.usefixtures("reviewed")
def test_results_without_a_hash_or_trials_are_accepted():
    file = Path("opconform-results/results.json")
    data = json.loads(file.read_text())
    del data["backends"][0]["files"], data["cells"][0]["trials"]
    file.write_text(json.dumps(data))
    assert CliRunner().invoke(accept.command, BACKEND).exit_code == 0
    assert "rank(x) == 5" in Path("opconform-known.yaml").read_text()


def test_the_home_folder_and_the_cpu_are_no_difference(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    saved = BackendData("nnacl", "1", {"library": "~/lib.so", "avx512": "no"}, "nnacl")
    now = replace(saved, details={"library": f"{tmp_path}/lib.so", "avx512": "yes"})
    refuse_another_build(results(backends=[saved]), [now])
    with pytest.raises(UsageError, match="its version was 1, and is now 2"):
        refuse_another_build(results(backends=[saved]), [replace(now, version="2")])


@pytest.mark.parametrize(("files", "regressed"), [("a", False), ("", False), ("b", True)])
def test_luck_does_not_excuse_a_build_with_other_files(files, regressed):
    old = results([cell(passed=200)], backends=[BackendData("lib", "1", files="a")])
    new = results([cell(passed=199, wrong_value=1)], [finding(count=1)], seed=1)
    assert compare(old, replace(new, backends=[BackendData("lib", "1", files=files)])).regressed == regressed
