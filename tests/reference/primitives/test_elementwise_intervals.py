"""An elementwise primitive's interval holds its value at every point of its operands' intervals."""

import numpy as np
import pytest

from opconform.judge.elements import outside
from opconform.reference.registry import PRIMITIVES
from opconform.reference.value import UNJUDGED, Mode, Value, from_array

UNARY = [
    *("exp", "expm1", "log", "log2", "log10", "log1p", "softplus", "erf", "erfc", "square", "sqrt", "rsqrt"),
    *("sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "asinh", "acosh", "atanh"),
    *("floor", "ceil", "trunc", "round", "sign"),
]
BINARY = ["pow", "atan2", "floor_divide", "remainder", "fmod"]
COUNT = 4000


def apply(name, *operands, rounding="half_away", **attrs):
    with np.errstate(all="ignore"):
        return PRIMITIVES[name](Mode({"rounding": rounding}), *operands, **attrs)


def exact(numbers, dtype="float32"):
    return from_array(np.array(numbers, dtype))


def intervals(rng):
    """Narrow and wide ones, and single points; many sit on or end at a whole number."""
    data = np.where(rng.random(COUNT) < 0.4, rng.integers(-3, 4, COUNT), rng.normal(0, 3, COUNT))
    below, above = 10 ** rng.uniform(-4, 1, (2, COUNT)) * (rng.random((2, COUNT)) < 0.6)
    return Value("float32", data, data - below, data + above)


@pytest.mark.parametrize("name", UNARY + BINARY)
def test_the_interval_holds_every_result(name):
    rng = np.random.default_rng(0)
    operands = [intervals(rng) for _ in range(1 + (name in BINARY))]
    y = apply(name, *operands)
    judged = ~y.flagged(UNJUDGED)
    assert judged.mean() > 0.4
    for _ in range(30):
        points = [np.clip(rng.uniform(x.low - 1e-4, x.high + 1e-4), x.low, x.high) for x in operands]
        result = apply(name, *[Value("float32", point) for point in points]).data
        assert not (outside(result, y) & judged).any()


@pytest.mark.parametrize("name", ["sqrt", "rsqrt", "log"])
def test_a_negative_subnormal_may_flush_into_the_domain(name):
    assert apply(name, exact([-1e-40, -1, 1e-40])).flagged(UNJUDGED).tolist() == [True, False, False]


def test_a_square_is_never_negative():
    assert apply("square", Value("float32", 0.5, -1.0, 2.0)).low == 0


def test_an_overflow_stays_judged_in_half_precision():
    assert apply("exp", exact(700, "float16")).low > 65504


def test_floor_divide_is_exact_unless_rounding_decides():
    y = apply("floor_divide", exact([6, -6, 1]), exact([3, 3, 0.1]))
    assert (y.low.tolist(), y.high.tolist()) == ([2, -2, 9], [2, -2, 10])


@pytest.mark.parametrize(
    ("name", "dtype", "a", "b"),
    [
        ("pow", "int32", [2, 2, 2], [30, 31, -1]),
        ("pow", "uint8", [2, 2, 255], [7, 8, 255]),
        ("floor_divide", "int8", [-128, -128, 1], [1, -1, 0]),
        ("remainder", "int8", [-128, 0, 1], [-1, 0, 0]),
    ],
)
def test_integer_results_without_a_right_answer(name, dtype, a, b):
    assert apply(name, exact(a, dtype), exact(b, dtype)).flagged(UNJUDGED).tolist() == [False, True, True]


@pytest.mark.parametrize(
    ("source", "target", "fitting", "others"),
    [
        ("float32", "uint8", [-0.9, 255.9], [-1, 256, np.nan]),
        ("float32", "int64", [-(2.0**63)], [2.0**63, np.inf]),
        ("uint64", "int64", [2**63 - 1], [2**63]),
        ("int8", "uint64", [127], [-1]),
    ],
)
def test_a_cast_out_of_range_is_unjudged(source, target, fitting, others):
    y = apply("cast", exact(fitting + others, source), dtype=target)
    assert y.flagged(UNJUDGED).tolist() == [False] * len(fitting) + [True] * len(others)
    assert y.data[: len(fitting)].tolist() == [int(number) for number in fitting]


def test_a_cast_may_round_twice_but_not_truncate():
    y = apply("cast", exact([2049 + 1e-9, 2049, 2049.5], "float64"), dtype="float16")
    assert (y.low.tolist(), y.high.tolist()) == ([2048, 2048, 2050], [2050, 2048, 2050])
