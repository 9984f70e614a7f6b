import json
from dataclasses import asdict

import numpy as np
import pytest

from opconform.cases.library import open_library
from opconform.cases.records import tensor_data
from opconform.triage.curves import POINTS, curve_case, error_curve


@pytest.mark.parametrize(
    "op", ["softmax", "cumulative_sum", "flip", "tril", "sort", "reduce_l2", "cast", "less", "softmax_grad"]
)
def test_an_op_that_is_not_elementwise_and_floating_has_no_curve(library, op):
    assert curve_case(library, op) is None


@pytest.mark.parametrize(
    ("op", "low", "high"),
    [
        ("tanh", -1e17, 1e17),
        ("log", 1e-17, 1e17),
        ("asin", -0.99, 0.99),
        ("exp", -86.6, 88.7),
        ("pow", 1e-17, 1e17),
    ],
)
def test_the_inputs_span_the_domain(library, op, low, high):
    curve = error_curve(library, curve_case(library, op), {})
    assert len(curve.inputs) == POINTS
    assert curve.inputs == sorted(set(curve.inputs))
    assert curve.inputs[0] <= low
    assert curve.inputs[-1] >= high
    assert all(0 < strict <= loose for strict, loose in zip(curve.strict, curve.approximate, strict=True))


def test_errors_are_counted_in_last_places(library):
    case = curve_case(library, "divide")
    right = case.inputs[0] / case.inputs[1]
    off = (right.view(np.int32) + 3).view(np.float32)
    answers = {
        "right": right,
        "off": off,
        "nan": right * np.nan,
        "short": right[1:],
        "wide": np.float64(right),
    }
    given = {"mine": {route: [tensor_data("y", y)] for route, y in answers.items()}, "silent": {"route": []}}
    curve = error_curve(library, case, given)
    errors = curve.errors["mine"]
    assert (curve.along, list(curve.errors), list(errors)) == (
        "a, with b = 1.7",
        ["mine"],
        ["right", "off", "nan"],
    )
    assert max(errors["right"]) <= 0.5
    assert all(2.5 <= error <= 3.5 for error in errors["off"])
    assert set(errors["nan"]) == {"inf"}
    assert all(2.5 <= bound <= 5 for bound in curve.strict)
    json.dumps(asdict(curve), allow_nan=False)


def test_required_attributes_leave_a_slope(library):
    attrs = curve_case(library, "clip").attrs
    assert attrs["min"] < attrs["max"]


def test_an_own_op_is_swept_where_it_is_drawn(tmp_path):
    (tmp_path / "cube.yaml").write_text(
        """
        op: cube
        inputs: {x: {dtype: float32}}
        outputs: {y: {dtype: float32, shape: shape(x)}}
        define: {y: x * x * x}
        draw:
          x: tensor(any_shape(), low=2, high=9)
        """
    )
    (x,) = curve_case(open_library([tmp_path]), "cube").inputs
    assert 2 <= x[0] < 2.1
    assert 8.9 < x[-1] <= 9
