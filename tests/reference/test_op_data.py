import numpy as np
import pytest

from opconform.cases.generator import CaseId, valid_case
from opconform.judge.expectation import Expectation, variants
from opconform.reference.allowances import ALLOWANCES, EXACT
from opconform.reference.op_data import op_data
from opconform.reference.registry import PRIMITIVES


def test_an_op_is_described_from_its_spec(library):
    data = op_data(library, "softmax")
    assert (data.family, data.signature) == ("activations", "softmax(x: T; axis: int = -1) -> y: T")
    assert data.requires == {"axis_in_range": "-rank(x) <= axis < rank(x)"}
    assert data.shapes == {"y": "shape(x)"}
    assert "exp" in data.accuracy
    assert "reduce_max" not in data.accuracy


@pytest.mark.parametrize(
    ("op", "signature"),
    [
        ("concat", "concat(xs...: T; axis: int = 0) -> y: T"),
        ("cast", "cast(x: T; dtype: dtype, saturate?: bool) -> y: dtype"),
    ],
)
def test_signatures(library, op, signature):
    assert op_data(library, op).signature == signature


def test_every_primitive_has_its_allowance_in_words():
    assert ALLOWANCES.keys() == PRIMITIVES.keys()


def test_an_op_that_is_called_exact_has_no_room(library):
    exact = [op for op in library if op_data(library, op).accuracy == EXACT]
    assert {"relu", "stack", "reduce_max"} <= set(exact)
    for op in exact:
        case = valid_case(library, CaseId(0, op, "forward", library[op].main_dtype, 0), plain=True)
        variant = variants(library.conventions(op, gradient=False), {})[0]
        for y in Expectation(library, case).values(variant):
            assert np.array_equal(y.low, y.high, equal_nan=True), op
