"""An ONNX model as a workload."""

import subprocess
import sys

import numpy as np
import onnx
import pytest
from onnx.parser import parse_model

import opconform
from opconform.plan import read_workloads

KERNELS = """\
import numpy as np
DTYPES = ["float32"]
LIMITS = {"negative": "rank(x) == 3"}
def negative(x): return -x
def take(x, indices, axis): return np.take(x, indices, axis)
def matmul(a, b):
    y = np.asarray(a @ b)
    y[..., 8:] = 0 if WRONG else y[..., 8:]
    return y
"""
LAYERS = """
    e = Gather(table, ids)
    a = Neg(e)
    b = Neg(a)
    c = MatMul(b, w)
    size = Size(c)
    first = Constant<value_ints=[0]>()
    shape = Unsqueeze(size, first)
    flat = Reshape(c, shape)
    [noise] r = RandomNormalLike(flat)
    y = Neg(r)
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def project(body=LAYERS, wrong=False, declared=""):
        head = '<ir_version: 9, opset_import: ["": 17, "own": 1, "com.microsoft": 1]>'
        proto = parse_model(f"{head} g (int64[batch,seq] ids) => (float[] y) {declared} {{ {body} }}")
        for name, shape in {"table": (50, 4), "w": (4, 10)}.items():
            proto.graph.initializer.append(onnx.numpy_helper.from_array(np.ones(shape, np.float32), name))
        onnx.save(proto, tmp_path / "net.onnx")
        (tmp_path / "mine.py").write_text(f"{KERNELS}WRONG = {wrong}\n")
        return tmp_path / "net.onnx"

    return project


def test_its_distinct_calls_are_taken(project, library):
    workload = read_workloads([project()], library)
    assert [(call.op, call.shapes, call.attrs, call.dtype) for call in workload.calls] == [
        ("take", ((50, 4), (1, 32)), {}, "float32"),
        ("negative", ((1, 32, 4),), {}, "float32"),
        ("matmul", ((1, 32, 4), (4, 10)), {}, "float32"),
        ("expand_dims", ((),), {}, "int64"),
        ("reshape", ((1, 32, 10),), {"shape": (320,)}, "float32"),
        ("negative", ((320,),), {}, "float32"),
    ]
    assert workload.notes == [
        "net.onnx makes 6 distinct calls for ids int64[1,32].",
        "A node of net.onnx was not run, since there is no spec for RandomNormalLike: 'noise'.",
    ]


@pytest.mark.parametrize(("declared", "ops"), [("", ["take"]), ("<float[seq,3] t>", ["take", "negative"])])
def test_after_an_unknown_op_it_goes_on_where_the_file_gives_shapes(project, library, declared, ops):
    workload = read_workloads(
        [project("e = Gather(w, ids) t = own.Op(e) y = Neg(t)", declared=declared)], library
    )
    assert [call.op for call in workload.calls] == ops
    assert "there is no spec for own.Op: 't'" in workload.notes[1]
    assert ("shapes depend on nodes that were not run: 'y'" in workload.notes[-1]) == (not declared)


def test_it_goes_on_after_a_quantised_lstm(project, library):
    body = "e = Gather(table, ids) t = com.microsoft.DynamicQuantizeLSTM<hidden_size=3>(e, w, w) y = Neg(t)"
    assert read_workloads([project(body)], library).calls[-1].shapes == ((1, 1, 32, 3),)


def test_a_call_that_is_too_large_is_named_and_not_computed(project, library):
    body = "s = Constant<value_ints=[100000, 100000]>() t = ConstantOfShape(s) n = NonZero(t) y = Neg(w)"
    workload = read_workloads([project(body)], library)
    assert [call.op for call in workload.calls] == ["negative"]
    assert "past the limit" in workload.notes[1]


def test_a_model_with_no_call_is_refused(project, library):
    with pytest.raises(opconform.UsageError, match=r"makes no call that can be run.*own\.Op"):
        read_workloads([project("y = own.Op(ids)")], library)


def test_what_the_backend_lacks_is_a_note(project):
    results = opconform.run("mine.py", workload=project())
    assert not results.errors and not results.findings and results.judged == 60
    assert "No backend has these ops of the model: expand_dims, reshape." in results.notes
    assert any("rank(x) == 3" in note and "1 of the 2 of negative" in note for note in results.notes)


def test_a_call_that_a_yaml_file_lists_too_must_be_judged(project, tmp_path):
    (tmp_path / "calls.yaml").write_text("calls: [{op: negative, shapes: {x: [320]}, dtype: float32}]")
    with pytest.raises(opconform.UsageError, match=r"calls\.yaml:1: no backend judged"):
        opconform.run("mine.py", workload=[project(), "calls.yaml"], ops="negative")


def test_the_settings_name_it_and_a_fault_is_found(project, tmp_path):
    project(wrong=True)
    (tmp_path / "opconform.toml").write_text('backend = "mine.py"\njobs = 1\nworkload = "net.onnx"\n')
    done = subprocess.run([sys.executable, "-m", "opconform", "run"], capture_output=True, text=True)
    assert done.returncode == 1 and "NEW mine matmul forward" in done.stdout, done.stdout + done.stderr


def test_pytest_runs_it_and_lists_what_it_left_out(project):
    flags = ["--opconform-backend=mine.py", f"--opconform-workload={project()}"]
    done = subprocess.run([sys.executable, "-m", "pytest", *flags], capture_output=True, text=True)
    assert done.returncode == 0 and "3 passed" in done.stdout, done.stdout
    assert "no spec for RandomNormalLike" in done.stdout
    assert "node 'flat': no backend judged this call of reshape" in done.stdout
