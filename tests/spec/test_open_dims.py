"""Outputs whose size depends on the data, in a user's own specs."""

import json
import textwrap

import numpy as np
import pytest

from opconform.backends.protocol import Inferred
from opconform.cases.aimed.calls import call_case
from opconform.cases.generator import CaseId, valid_case
from opconform.cases.given import given_case
from opconform.cases.library import open_library
from opconform.judge.answers import judge_inferred, judge_values
from opconform.judge.expectation import Expectation
from opconform.lint.specs import lint
from opconform.modes.devices.manifest import entry_of
from opconform.plan import read_workloads
from opconform.results.verdicts import Verdict
from opconform.spec.dtypes import TensorType
from opconform.spec.errors import SpecError
from opconform.spec.open_dims import UncertainSizeError
from opconform.spec.type_inference import infer_from_types
from opconform.triage.shrink.shrinking import shrink

HEAD = """
op: above
types: {T: [float32]}
inputs: {x: {dtype: T}}
requires: {is_vector: rank(x) == 1}
outputs: {y: {dtype: T, shape: "[up_to(size(x))]"}}
draw: {x: "tensor_with_zeros(any_shape(1, 1))"}
"""
BY_FORMULA = 'define: {y: "compress(x, x > 1)"}\n'
BY_FUNCTION = "reference: {function: above, error: 0}\n"


def _library(folder, body, head=HEAD):
    (folder / "above.yaml").write_text(textwrap.dedent(head) + body)
    (folder / "above.py").write_text("def above(x):\n    return x[x > 1]\n")
    return open_library([folder / "above.yaml"], [str(folder / "above.py")])


@pytest.fixture(params=[BY_FORMULA, BY_FUNCTION], ids=["define", "reference"])
def own(tmp_path, request):
    return _library(tmp_path, request.param)


def _case(library, *numbers):
    return given_case(library["above"], [np.float32(numbers)], {})


def test_the_size_is_the_one_that_the_reference_gives(own):
    expectation = Expectation(own, _case(own, 3, 0, 2))
    assert expectation.case.outputs == (TensorType("float32", (2,)),)
    assert judge_values(expectation, (), [np.float32([3, 2])]).verdict == Verdict.PASS
    assert judge_values(expectation, (), [np.float32([3, 2, 0])]).verdict == Verdict.WRONG_SHAPE


def test_such_a_spec_passes_lint(tmp_path):
    assert lint(_library(tmp_path, BY_FORMULA), "above") == []


def test_types_alone_give_the_largest_size(own):
    assert str(infer_from_types(own["above"], [TensorType("float32", (7,))], {}).outputs[0]) == "float32[<=7]"


@pytest.mark.parametrize(
    ("shape", "verdict"),
    [
        ((2, -1), Verdict.PASS),
        ((2, 6), Verdict.PASS),
        ((3, 2), Verdict.WRONG_SHAPE),
        ((2,), Verdict.WRONG_SHAPE),
    ],
)
def test_inference_is_not_asked_for_an_open_dim(shape, verdict):
    library = open_library()
    case = given_case(library["nonzero"], [np.eye(2, 3, dtype=np.float32)], {})
    assert judge_inferred(Expectation(library, case), [Inferred("int64", shape)]).verdict == verdict


def test_a_size_that_rounding_could_change_is_unspecified(tmp_path):
    library = _library(tmp_path, 'define: {y: "compress(x, x * 0.1 > 1)"}\n')
    assert _case(library, 11, 9).outputs[0].shape == (1,)
    with pytest.raises(UncertainSizeError):
        _case(library, 10)


def test_a_size_that_a_convention_changes_is_unspecified(tmp_path):
    library = _library(tmp_path, 'define: {y: "compress(x, round(x) > 2)"}\n')
    assert _case(library, 3.5).outputs[0].shape == (1,)
    with pytest.raises(UncertainSizeError, match="rounding"):
        _case(library, 2.5)


def test_a_result_past_its_bound_is_an_error_of_the_spec(tmp_path):
    library = _library(tmp_path, BY_FORMULA, HEAD.replace("size(x))", "1)"))
    with pytest.raises(SpecError, match=r"comes out as float32\[2\], but 'outputs' says float32\[<=1\]"):
        _case(library, 2, 3)


def test_shrinking_follows_the_size(own):
    shrunk = shrink(own["above"], _case(own, 0, 5, 0, 7, 9, 0), lambda case: case.outputs[0].shape[0] >= 2)
    assert (shrunk.inputs[0].shape, shrunk.outputs[0].shape) == ((2,), (2,))


def test_a_workload_of_such_an_op_is_filled(own, tmp_path):
    (tmp_path / "calls.yml").write_text("calls:\n  - {op: above, shapes: {x: [200000]}}\n")
    (call,) = read_workloads([tmp_path / "calls.yml"], own).calls
    case = call_case(own, CaseId(0, "above", "forward", "float32", 0), call, gradient=False)
    assert case.seeds
    assert case.outputs[0].shape == (np.count_nonzero(case.inputs[0] > 1),)


def test_an_export_gives_the_room_and_not_the_answer():
    library, which = open_library(), CaseId(0, "nonzero", "forward", "float32", 3)
    case = valid_case(library, which)
    (y,) = json.loads(json.dumps(entry_of(library["nonzero"], which, case)))["outputs"]
    assert (y["shape"], y["max_shape"]) == (
        [case.inputs[0].ndim, None],
        [case.inputs[0].ndim, case.inputs[0].size],
    )
