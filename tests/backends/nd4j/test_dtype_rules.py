import numpy as np
import pytest

from opconform.backends.nd4j.dtype_rules import waivers
from opconform.cases.given import given_case

RULE = "SoftmaxBp.calculateOutputDataTypes"


def arrays(*dtypes):
    return [np.ones(2, dtype) for dtype in dtypes]


@pytest.mark.parametrize(
    ("rule", "dtypes"),
    [
        ("dtype_allowed", ("int32", "int32")),
        ("dtype_allowed", ("float32", "int32")),
        ("dtypes_match", ("float32", "float64")),
        ("input_count", ("float32", "float32", "float32")),
        ("input_count", ("float32",)),
    ],
)
def test_softmax_bp_refuses_what_the_spec_refuses(try_case, library, rule, dtypes):
    assert given_case(library["softmax_grad"], arrays(*dtypes), {}).broken == rule
    assert try_case("nd4j", "softmax_grad", "invalid", f"infer: {RULE}", *arrays(*dtypes)).verdict == "pass"


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
def test_softmax_bp_infers_the_dtype_of_the_spec(try_case, dtype):
    assert try_case("nd4j", "softmax_grad", "infer", RULE, *arrays(dtype, dtype)).verdict == "pass"


def test_softmax_bp_is_excused_from_no_rule():
    assert waivers("softmax_grad") == []


def test_softmax_bp_refuses_every_generated_wrong_dtype_and_count(survey):
    (cell,) = survey("nd4j", "softmax_grad", checks=("invalid",), cases=12).cells
    assert [list(counts) for counts in cell.routes[f"infer: {RULE}"].values()] == [["pass"]]


def test_a_rule_is_not_given_more_dtypes_than_its_op_can_have_inputs(try_case):
    route = "infer: Negative.calculateOutputDataTypes"
    assert try_case("nd4j", "negative", "invalid", route, [1], [1]).verdict == "unsupported"


def test_a_rule_that_lets_through_what_the_op_refuses_is_caught(try_case):
    route, image = "infer: Conv2D.calculateOutputDataTypes", np.ones((1, 1, 1, 1), np.int32)
    assert try_case("nd4j", "conv2d", "invalid", route, image, image).verdict == "accepted"
