"""Reading a workload, and the cases of its calls."""

import re
from pathlib import Path

import numpy as np
import pytest

from opconform.cases.aimed.aims import Form, WorkloadCall
from opconform.cases.aimed.calls import CALL_CLASSES, call_case
from opconform.cases.aimed.contents import POOL
from opconform.cases.aimed.workloads import MAX_CALLS
from opconform.cases.generator import CaseId, valid_case
from opconform.plan import read_workloads
from opconform.spec.errors import UsageError

RELU = "- {op: relu, shapes: {x: [2]}}\n"


@pytest.fixture
def read(tmp_path, library):
    def read(text, name="layers.yaml"):
        (tmp_path / name).write_text(text, encoding="utf-8", newline="")
        return read_workloads([tmp_path / name], library).calls

    return read


def test_the_example_in_the_docs_is_read(read):
    page = (Path(__file__).parents[3] / "docs/guides/workloads.md").read_text()
    calls = read(re.search(r"```yaml\n(.*?)```", page, re.DOTALL)[1])
    assert [call.op for call in calls] == ["matmul", "conv2d", "softmax", "concat"]
    assert (calls[0].shapes, calls[1].attrs, calls[2].dtype) == (
        ((1, 4096), (4096, 11008)),
        {"strides": (2, 2)},
        "bfloat16",
    )


def test_a_file_saved_on_windows_with_a_call_twice_is_the_same(read):
    assert read(f"\ufeffcalls:\n\n{RELU}{RELU}".replace("\n", "\r\n")) == read(f"calls:\n{RELU}")


@pytest.mark.parametrize(
    ("call", "problem"),
    [
        ("{op: rellu, shapes: {x: [2]}}", "did you mean 'relu'"),
        ("{op: relu, shape: {x: [2]}}", "did you mean 'shapes'"),
        ("{op: relu, shapes: [2]}", "under its name, as in {x: [2, 3]}"),
        ("{op: add, shapes: {a: [2]}}", "missing key 'b'"),
        ("{op: relu, shapes: {x: [-1]}}", "none of them negative"),
        ("{op: relu, shapes: {x: [1, 4,096]}}", "with no comma"),
        ("{op: relu, shapes: {x: [batch]}}", "batch"),
        ("{op: matmul, shapes: {a: [2, 3], b: [4, 5]}}", "inner_sizes_match"),
        ("{op: exp, shapes: {x: [2]}, dtype: int32}", "not int32"),
        ("{op: softmax, shapes: {x: [2]}, attrs: {axes: 0}}", "did you mean 'axis'"),
        ("{op: reduce_sum, shapes: {x: [2]}}", "needs 'attrs' with axes"),
        ("{op: relu, shapes: {x: [100000, 100000]}}", "past the limit"),
        ("{op: matmul, shapes: {a: [100000, 1], b: [1, 100000]}}", "past the limit"),
    ],
)
def test_a_mistake_names_its_line(read, call, problem):
    with pytest.raises(UsageError, match=rf"layers\.yaml:3: .*{re.escape(problem)}"):
        read(f"calls:\n{RELU}- {call}\n")


@pytest.mark.parametrize(
    ("text", "name", "problem"),
    [
        (f"format: 2\ncalls:\n{RELU}", "layers.yaml", "reads workloads of format 1"),
        (RELU, "layers.yaml", "starts with 'calls:'"),
        ("calls: []", "layers.yaml", "'calls' is empty"),
        ("calls:\n" + RELU * (MAX_CALLS + 1), "layers.yaml", "more calls than the limit"),
        ("\x08\x07", "model.ONNX", "is not an ONNX model"),
    ],
    ids=["format", "list", "empty", "long", "onnx"],
)
def test_a_file_that_is_no_workload_is_refused(read, text, name, problem):
    with pytest.raises(UsageError, match=problem):
        read(text, name)


def test_every_op_can_be_called_with_the_shapes_of_a_drawn_case(library):
    for op in library:
        dtype = library[op].main_dtype
        for index in range(3):
            which = CaseId(0, op, "forward", dtype, index)
            form = Form.of(valid_case(library, which))
            shapes = tuple(x.shape for x in form.inputs)
            call = WorkloadCall(op, shapes, form.attrs, None, library[op].where, form.given)
            case = call_case(library, which, call, gradient=False)
            assert (tuple(x.shape for x in case.inputs), case.attrs) == (call.shapes, form.attrs)


def test_a_tensor_larger_than_the_pool_has_its_class_throughout(library, read):
    (call,) = read(f"calls:\n- {{op: negative, shapes: {{x: [2, {POOL}]}}}}")
    which = CaseId(0, "negative", "forward", "float32", CALL_CLASSES.index("positive"))
    (x,) = call_case(library, which, call, gradient=False).inputs
    assert x.min() > 0 and np.mean(x[0] == x[1]) < 0.01
