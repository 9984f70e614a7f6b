"""`opconform model` as a user runs it, on the real faults of two optimisers."""

import json
import subprocess
import sys

import numpy as np
import onnx
import pytest
from click.testing import CliRunner

from opconform.cli.main import main

WRONG_AXIS = """m (float[2, 2] x) => (float[2, 2] y) {
    a = Abs(x)  p = MatMul(a, w)  s = Add(p, c)  y = Neg(s)
}"""
FOURTH_POWER = """m (float[4, 16] x) => (float[4, 16] y) {
    a = Tanh(x)  mean = ReduceMean<axes = [-1]>(a)  d = Sub(a, mean)  p = Pow(d, four)
    v = ReduceMean<axes = [-1]>(p)  e = Add(v, epsilon)  r = Sqrt(e)  n = Div(d, r)
    s = Mul(n, scale)  b = Add(s, bias)  y = Neg(b)
}"""


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words: CliRunner().invoke(main, ["model", *map(str, words), "--out", "out"])


@pytest.mark.parametrize(
    ("backend", "text", "group"),
    [("mnn", WRONG_AXIS, {"MatMul", "Add"}), ("onnxruntime", FOURTH_POWER, {"ReduceMean", "Pow", "Div"})],
    ids=["mnn", "onnxruntime"],
)
def test_a_wrong_fusion_gets_a_small_file_and_a_reproducer(
    saved, command, describe, tmp_path, backend, text, group
):
    describe(backend)
    weights = {"w": [[1, 2], [3, 4]], "c": [[10], [20]]}
    if backend == "onnxruntime":
        weights = {"four": 4, "epsilon": 1e-5, "scale": [2] * 16, "bias": [1] * 16}
    ran = command(saved(text, **weights), "--backend", backend)
    assert ran.exit_code == 1, ran.output
    (finding,) = json.loads((tmp_path / "out/results.json").read_text())["findings"]
    assert (finding["check"], finding["known"], finding["reproducer"]["verified"]) == ("fused", False, True)
    assert finding["reason"], "a shipped rule explains it"
    small = onnx.load(tmp_path / f"out/findings/{finding['id']}.onnx")
    onnx.checker.check_model(small, full_check=True)
    ops = {node.op_type for node in small.graph.node}
    assert group <= ops and ops.isdisjoint({"Abs", "Neg", "Tanh"})
    program = [sys.executable, finding["reproducer"]["filename"]]
    assert subprocess.run(program, cwd=tmp_path / "out/findings", capture_output=True).returncode == 1


def test_a_crash_is_shrunk_explained_and_named_at_each_place(saved, command, describe, tmp_path):
    describe("mnn")
    pool = "AveragePool<kernel_shape = [3, 3]>"
    text = f"m (float[1, 8, 32, 32] x) => (float[1, 8, 28, 28] y) {{ a = {pool}(x) y = {pool}(a) }}"
    ran = command(saved(text), "--backend", "mnn")
    assert "also at: 1 later place\n        y (AveragePool)" in ran.output
    (finding,) = json.loads((tmp_path / "out/results.json").read_text())["findings"]
    assert "strides of 0" in finding["reason"]
    (x,) = onnx.load(tmp_path / f"out/findings/{finding['id']}.onnx").graph.input
    assert [dim.dim_value for dim in x.type.tensor_type.shape.dim] == [1, 1, 4, 4]


def test_it_takes_sizes_and_inputs(saved, command, kernels, tmp_path):
    file = saved(
        "m (float[n, 2] a, float[n, k] b) => (float[n, 2] y, float[n, k] z) { y = Tanh(a) z = Tanh(b) }"
    )
    np.save(tmp_path / "a.npy", np.ones((5, 2), np.float32))
    ran = command(file, "--backend", kernels(), "--input", "a=a.npy", "--dim", "k=3")
    results = json.loads((tmp_path / "out/results.json").read_text())
    assert (ran.exit_code, results["model"]["inputs"]) == (0, {"a": "float32[5,2]", "b": "float32[5,3]"})
    assert "--dim k=3 --input a=a.npy" in results["command"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "name one runtime"),
        (["--backend", "mnn", "--dim", "n"], "is not NAME=N"),
        (["--backend", "mnn", "--dim", "n=-1"], "range"),
        (["--backend", "mnn", "--dim", "n=1", "--dim", "n=2"], "given twice"),
        (["--backend", "mnn", "--input", "x=none.npy"], "none.npy is missing"),
    ],
)
def test_bad_usage_is_explained(saved, command, words, message):
    ran = command(saved("m (float[n] x) => (float[n] y) { y = Tanh(x) }"), *words)
    assert (ran.exit_code, message in ran.output) == (2, True), ran.output


def test_inputs_that_the_model_cannot_take_are_not_the_runtimes_fault(saved, command, describe, tmp_path):
    describe("onnxruntime")
    np.save(tmp_path / "i.npy", np.array([7]))
    file = saved("m (int64[1] i) => (float[1] y) { y = Gather(table, i) }", table=[1, 2])
    ran = command(file, "--backend", "onnxruntime", "--input", "i=i.npy")
    assert (ran.exit_code, "the node 'y' (Gather) cannot take" in ran.output) == (2, True), ran.output


def test_an_invalid_model_is_not_the_runtimes_fault(saved, command, describe):
    describe("onnxruntime")
    ran = command(
        saved("m (float[2] a, double[2] b) => (float[2] y) { y = Add(a, b) }"), "--backend", "onnxruntime"
    )
    assert (ran.exit_code, "it is not valid ONNX" in ran.output) == (2, True), ran.output
