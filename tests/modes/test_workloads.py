"""A workload, from each place that can ask for one."""

import json
import subprocess
import sys

import pytest

import opconform
from opconform.modes.run import run
from opconform.plan import Request
from opconform.results.gaps import problems

KERNELS = """\
import numpy as np
DTYPES = ["float32", "float64"]
def negative(x): return -x
def matmul(a, b):
    y = np.asarray(a @ b)
    if b.ndim > 1:
        y[..., 3000:] = 0
    return y
"""
NEGATIVE = "- {op: negative, shapes: {x: [3, 5]}}\n"
WIDE = "- {op: matmul, shapes: {a: [1, 64], b: [64, 4000]}, dtype: float32}\n"
UNBOUND = "- {op: negative, shapes: {x: [7]}, dtype: float16}\n"


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(KERNELS)

    def project(*calls):
        (tmp_path / "layers.yaml").write_text(f"calls:\n{''.join(calls)}")
        return tmp_path / "layers.yaml"

    return project


def command(*words):
    return subprocess.run([sys.executable, "-m", *words], capture_output=True, text=True)


def test_only_its_calls_run_in_each_class_and_dtype(project):
    results = opconform.run("mine.py", workload=project(NEGATIVE))
    assert {cell.op for cell in results.cells} == {"negative"}
    (routes,) = [cell.routes for cell in results.cells if cell.routes]
    assert routes == {"negative": {"float32": {"pass": 20}, "float64": {"pass": 20}}}


def test_a_failure_shrinks_and_can_be_accepted(project, tmp_path):
    project(WIDE)
    (tmp_path / "opconform.toml").write_text('backend = "mine.py"\njobs = 1\n')
    assert command("opconform", "run", "--workload", "layers.yaml").returncode == 1
    findings = json.loads((tmp_path / "opconform-results" / "results.json").read_text())["findings"]
    assert [x["shape"][-1] for x in findings[0]["case"]["inputs"]] == [1, 3001]
    assert len(findings[0]["case_file"]) < 1000
    assert "<failure" in (tmp_path / "opconform-results" / "junit.xml").read_text()
    assert command("opconform", "accept").returncode == 0
    (tmp_path / "opconform.toml").write_text('backend = "mine.py"\njobs = 1\nworkload = "layers.yaml"\n')
    again = command("opconform", "run")
    assert again.returncode == 0 and "0 known" not in again.stdout, again.stdout


def test_a_call_that_nothing_judged_is_an_error(project):
    with pytest.raises(
        opconform.UsageError, match=r"layers.yaml:3: no backend judged .*no route for float16"
    ):
        opconform.run("mine.py", workload=project(NEGATIVE, UNBOUND))


def test_a_decomposition_does_not_stand_in_for_the_kernel(project, tmp_path):
    (tmp_path / "mine.py").write_text(
        'import numpy as np\nLIMITS = {"silu": ["rank(x) == 1"]}\ndef silu(x): return x * 0\n'
        "def sigmoid(x): return 1 / (1 + np.exp(-x))\ndef multiply(a, b): return a * b\n"
    )
    workload = project("- {op: silu, shapes: {x: [3, 5]}}\n")
    with pytest.raises(opconform.UsageError, match=r"no backend judged .*needs rank\(x\) == 1"):
        opconform.run("mine.py", workload=workload)
    assert opconform.run("mine.py", workload=workload, checks="decomposed").judged


def test_one_shard_reports_a_call_that_nothing_judged(project):
    workload = project("- {op: matmul, shapes: {a: [2], b: [2]}}\n", NEGATIVE, UNBOUND)
    shards = [run(Request(["mine.py"], workloads=[workload], shard=(number, 2))) for number in (1, 2)]
    assert sorted(len(shard.errors) for shard in shards) == [0, 1]
    assert all(shard.judged for shard in shards)


@pytest.mark.parametrize(("calls", "status"), [([NEGATIVE], 0), ([NEGATIVE, UNBOUND], 1)])
def test_pytest_runs_it(project, calls, status):
    done = command("pytest", "--opconform-backend=mine.py", f"--opconform-workload={project(*calls)}")
    assert done.returncode == status and "1 passed" in done.stdout, done.stdout
    assert ("no backend judged this call" in done.stdout) == bool(status)


def test_pytest_names_an_op_that_the_workload_does_not_call(project):
    flags = ("backend=mine.py", f"workload={project(NEGATIVE)}", "op=negative", "op=matmul")
    done = command("pytest", *(f"--opconform-{flag}" for flag in flags))
    assert done.returncode and "matmul was asked for by name, but the workload" in done.stdout, done.stdout


def test_each_dtype_of_a_huge_call_is_judged_with_a_narrow_accumulator(project, tmp_path, monkeypatch):
    monkeypatch.setattr("opconform.plan.aiming.HUGE_ELEMENTS", 1000)
    (tmp_path / "mine.py").write_text(
        'DTYPES = ["float16", "bfloat16"]\nACCUMULATOR = "input"\n'
        'def matmul(a, b): return (a.astype("f") @ b.astype("f")).astype(a.dtype)\n'
    )
    workload = project("- {op: matmul, shapes: {a: [1, 4096], b: [4096, 4]}}\n")
    (cell,) = opconform.run("mine.py", workload=workload, checks="forward").cells
    assert cell.routes["matmul"]["bfloat16"] == {"pass": 1, "skipped": 2}


def test_a_dtype_in_which_no_call_was_judged_is_a_gap(project, tmp_path):
    (tmp_path / "mine.py").write_text(KERNELS + """LIMITS = {"negative": "dtype(x) == 'float32'"}""")
    results = run(Request(["mine.py"], workloads=[project(NEGATIVE)]))
    assert [gap.partition(",")[0] for gap in problems(results)] == ["mine offers negative in float64"]
