import numpy as np
import pytest

from opconform.spec.errors import InvalidInputError, UnspecifiedError
from opconform.spec.inference import infer
from opconform.spec.tensor import Tensor


def tensor(dtype, *shape):
    return Tensor.of(np.zeros(shape, dtype))


@pytest.mark.parametrize(
    ("dtypes", "rule", "message"),
    [
        (["int32", "float32"], "dtype_allowed", "x is int32, but must be floating"),
        (
            ["float32", "float64"],
            "dtypes_match",
            "x is float32 and dy is float64, but they must have the same",
        ),
        (["float32"] * 3, "input_count", r"takes exactly 2 inputs \(x, dy\), but got 3"),
    ],
)
def test_softmax_grad_has_a_message_for_each_dtype_mistake(library, dtypes, rule, message):
    with pytest.raises(InvalidInputError, match=message) as refusal:
        infer(library["softmax_grad"], [tensor(dtype, 2, 3) for dtype in dtypes], {})
    assert refusal.value.rule == rule


def test_outputs_follow_the_inputs_and_attributes(library):
    (total,) = infer(library["reduce_sum"], [tensor("int8", 2, 3, 4)], {"axes": (0, -1), "keepdims": True})
    (less,) = infer(library["less"], [tensor("float16", 2, 1), tensor("float16", 0)], {})
    assert (str(total), str(less)) == ("int8[1,3,1]", "bool[2,0]")


def test_a_broken_rule_is_named_with_the_values_that_break_it(library):
    with pytest.raises(InvalidInputError, match=r"softmax: axis_in_range: .* x = float32\[2,3\], axis = 2"):
        infer(library["softmax"], [tensor("float32", 2, 3)], {"axis": 2})


@pytest.mark.parametrize("attrs", [{"axis": 1.0}, {"axis": True}, {"axes": 1}])
def test_attributes_are_checked(library, attrs):
    with pytest.raises(InvalidInputError, match="attributes"):
        infer(library["softmax"], [tensor("float32", 2, 3)], attrs)


def test_the_maximum_of_nothing_is_unspecified(library):
    with pytest.raises(UnspecifiedError):
        infer(library["reduce_max"], [tensor("float32", 0)], {"axes": (0,)})
