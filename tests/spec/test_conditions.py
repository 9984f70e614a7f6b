import math
from pathlib import Path

import numpy as np
import pytest

from opconform.spec.condition import compile_condition, hollow_tensor
from opconform.spec.dtypes import NUMPY_DTYPES, TensorType
from opconform.spec.errors import Location, SpecError
from opconform.spec.tensor import Tensor

NAN, INF = math.nan, math.inf


def holds(source, dtype="float32", **given):
    names = {name: Tensor.of(np.array(values, NUMPY_DTYPES[dtype])) for name, values in given.items()}
    condition = compile_condition(source, Location(Path("known.yaml"), 1), names, typed=["y"])
    return condition.holds(names | {"y": hollow_tensor(TensorType(dtype, (3,)))})


@pytest.mark.parametrize(
    ("source", "meets", "misses"),
    [
        ("some(row_max(x, -1) < -87)", [[-90, -99], [0, 0]], [[-90, 0], [-99, 0]]),
        ("some(row_max(x, 0) < -87)", [[-90, 0], [NAN, 0]], [[NAN, 0], [NAN, -99]]),
        ("some(row_min(x, [0, 1]) > 1)", [[2, 3], [4, 5]], [[2, 3], [4, 0]]),
        ("some(row_sum(x == row_max(x, 1), 1) > 1)", [[2, 2], [1, 0]], [[2, 1], [2, 0]]),
        ("some(row_max(x, 1) < 0)", [[-1]], [[]]),
        ("some(window_max(x, [2], [2], [0, 0]) < 0)", [1, 1, -1, -1], [1, -1, -1, 1]),
        ("some(window_max(x, [2], [2], [1, 0]) < 0)", [-1, 1, 1, 1], [1, 1, -1, -1]),
        ("some(window_max(x, [2], [1], [0, 0], [2]) < 0)", [-1, 1, -1], [-1, -1, 1]),
        ("some(window_sum(isnan(x), [1], [2], [0, 0]) > 0)", [0, 0, NAN], [0, NAN, 0]),
        ("some(pivots(x) == -2)", [[1, 2], [3, 4]], [[3, 4], [1, 2]]),
        ("some(~isfinite(pivots(x)))", [[[1, 0], [0, 1]], [[0, 1], [1, 0]]], [[1, 1], [1, 1]]),
        ("some(pivots(x, 'float16') != pivots(x))", [[3, 1], [1, 1]], [[2, 1], [1, 1]]),
        ("some(row_prod(pivots(x), -1) == -2)", [[1, 2], [3, 4]], [[3, 4], [1, 2]]),
        ("some(abs(singular_values(x) - 5) < 1e-9)", [[3, 4], [0, 0]], [[3, 0], [0, 4]]),
        ("count(isnan(singular_values(x))) == 1", [[[INF]], [[1]]], [[[2]], [[1]]]),
        ("every(isfinite(x) | (x > 0))", [1, INF], [1, -INF]),
        ("count(~isinf(x)) == size(y)", [1, 2, INF, 3], [1, 2, INF]),
        ("highest(where(isinf(x), 0, -x)) > 5", [-6, 0], [-INF, 6]),
        ("some(x * x > 1e60)", [2e30], [1e29]),
        ("some(rounded(x, 'float16') != x)", [2049], [2048]),
    ],
)
@pytest.mark.filterwarnings("error")
def test_a_condition_on_rows_and_windows(source, meets, misses):
    assert holds(source, x=meets)
    assert not holds(source, x=misses)


def test_windows_are_those_of_a_plain_loop():
    x = np.random.default_rng(0).integers(-9, 9, (2, 5, 7)).astype(np.float32)
    plain = [
        [[each[max(i - 1, 0) : i + 2, j : j + 2].min() for j in (0, 3, 6)] for i in (0, 2)] for each in x
    ]
    assert holds("every(window_min(x, [3, 2], [2, 3], [1, 0, 0, 1]) == plain)", x=x, plain=plain)


@pytest.mark.filterwarnings("error")
def test_operands_are_paired_by_broadcasting():
    opposite = "some((a < 0) != (b < 0))"
    assert not holds(opposite, a=[1, -1], b=[1, -1])
    assert holds(opposite, a=[[1], [-1]], b=[1, -1])
    assert holds("some(abs(a / b) > 2**23)", "bfloat16", a=[1, 0], b=[0, 0])


def test_integers_are_exact_and_do_not_wrap():
    assert holds("some(a % b == 1) and some(a != 2**60)", "int64", a=[2**60 + 1], b=[2])
    assert holds("some(a == 2**64 - 1) and every(a > -1) and every(a < 2**70)", "uint64", a=[2**64 - 1])
    assert holds("some(a * a == 2**14) and some(abs(a) == 128) and some(a // -1 == 128)", "int8", a=[-128])


@pytest.mark.parametrize(
    "source",
    [
        "some(row_max(x, 5) < 9)",
        "some(window_max(x, [0], [1], [0, 0]) < 9)",
        "some(window_max(x, [4], [1], [0, 0]) < 9)",
        "some(window_max(x, [1], [1], [-1, 0]) < 9)",
        "some(window_max(x, [1, 1], [1, 1], [0, 0, 0, 0]) < 9)",
        "some(x < other)",
    ],
)
def test_what_invalid_input_leaves_without_a_value_is_false(source):
    assert not holds(source, x=[1, 2], other=[5, 5, 5])


def test_rows_are_whole_beside_a_sample_of_values():
    x = np.zeros((60_000, 2))
    x[1] = -1
    assert holds("all(v <= 0 for v in values(x)) and count(row_max(x, 1) < 0) == 1", x=x)


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        ("some(y > 0)", "not its elements"),
        ("some(x)", "expected comparisons"),
        ("some(x > 0 & x)", "in brackets"),
        ("row_max(x, 0) > 0", "must be true or false"),
        ("some(x @ x > 0)", "no matmul"),
        ("some(rounded(x, 'int8') > 0)", "expected one of"),
        ("some(x > column)", "past the limit"),
        ("some(window_max(x, [1], [1], [0, 2**40]) > 0)", "past the limit"),
        ("some(window_sum(x, [10**6], [1], [10**6, 0]) > 0)", "past the limit"),
        ("any(some(x + 1 > i) for i in range(50000))", "limit"),
    ],
)
def test_mistakes_and_costs_are_refused(source, problem):
    with pytest.raises(SpecError, match=problem):
        holds(source, x=np.zeros(9000), column=np.zeros((9000, 1)))
