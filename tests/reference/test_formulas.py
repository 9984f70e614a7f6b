"""Own formulas: masks, requantisation and constant tensors."""

import numpy as np
import pytest

from opconform import load_specs
from opconform.cases.library import open_library
from opconform.lint.specs import lint
from opconform.spec.dtypes import NUMPY_DTYPES
from opconform.spec.errors import SpecError


@pytest.fixture
def own_op(tmp_path):
    def own_op(formula, inputs=("x",), takes="floating", gives="T", name="own"):
        declared = ", ".join(f"{each}: {{dtype: T}}" for each in inputs)
        (tmp_path / f"{name}.yaml").write_text(
            f"op: {name}\ntypes: {{T: [{takes}]}}\ninputs: {{{declared}}}\n"
            f"outputs: {{y: {{dtype: {gives}, shape: shape({inputs[0]})}}}}\ndefine:\n  y: {formula}\n"
        )
        return load_specs(tmp_path)[name]

    return own_op


PLACES = "arange(shape(q)[0], dtype='int32')"
CAUSAL = f"softmax(where(expand_dims({PLACES}, 1) >= {PLACES}, q @ permute_dims(k, [1, 0]) / 4, -inf)) @ v"


def flash_attention(q, k, v):
    """Causal, in tiles of 8 keys, with the weights stored in the input's dtype."""
    stored, wide = q.dtype, np.float64 if q.dtype == np.float64 else np.float32
    q, k, v = (x.astype(wide) for x in (q, k, v))
    peak, total, y = np.full((len(q), 1), -np.inf, wide), np.zeros((len(q), 1), wide), np.zeros_like(q)
    for start in range(0, len(k), 8):
        tile = slice(start, start + 8)
        scores = np.where(np.tri(len(q), dtype=bool)[:, tile], q @ k[tile].T / 4, -np.inf)
        higher = np.maximum(peak, scores.max(1, keepdims=True))
        weights, fading, peak = np.exp(scores - higher), np.exp(peak - higher), higher
        total = total * fading + weights.sum(1, keepdims=True)
        y = y * fading + weights.astype(stored).astype(wide) @ v[tile]
    return (y / total).astype(stored)


@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float32", "float64"])
def test_flash_attention_passes_and_its_mask_makes_nothing_special(own_op, dtype):
    attention = own_op(CAUSAL, "qkv")
    q, k, v = np.random.default_rng(0).standard_normal((3, 200, 16)).astype(NUMPY_DTYPES[dtype])
    y = flash_attention(q, k, v)
    assert attention.judge(y, q, k, v).verdict == "pass"
    assert attention.judge(-y, q, k, v).verdict == "wrong_value"
    v[0, 0] = np.nan
    assert attention.judge(y, q, k, v).verdict == "special"


def test_a_sum_may_overflow_before_it_is_normalised(own_op):
    attention, (q, k) = own_op(CAUSAL, "qkv"), np.zeros((2, 2, 1), np.float32)
    v = np.float32([[-1e38], [-3e38]])
    with np.errstate(over="ignore"):
        y = flash_attention(q, k, v)
    assert y[1] == -np.inf and attention.judge(y, q, k, v).verdict == "skipped"
    assert attention.judge(y / np.float32(4), q, k, v / 4).verdict == "wrong_value"

    weighted = own_op("broadcast_to(reduce_sum(softmax(w, 0) * v, [0], true), shape(w))", "wv")
    assert weighted.judge(y[[1, 1]], q, v).verdict == "skipped"
    assert weighted.judge(y[[1, 1]], q, v / 4).verdict == "wrong_value"


@pytest.mark.parametrize(
    ("scale", "x", "verdicts"),
    [
        (0.5, 5, {2: "pass", 3: "wrong_value"}),
        (0.1, 5, {0: "pass", 1: "pass", 99: "wrong_value"}),
        (0.1, 42, {4: "pass", 5: "approximate", 3: "wrong_value", 6: "wrong_value"}),
        (0.1, 40, {4: "pass", 5: "approximate", 3: "approximate", 6: "wrong_value"}),
    ],
)
def test_a_requantised_integer_is_judged_by_its_interval(own_op, scale, x, verdicts):
    op = own_op(f"cast(round(cast(x, 'float32') * {scale}), 'int32') + 10", takes="int32")
    op = op.following(rounding="half_even")
    assert {got: op.judge(np.int32([got + 10]), np.int32([x])).verdict for got in verdicts} == verdicts


def test_quantising_a_float_gets_no_extra_step(own_op):
    op = own_op("cast(round(x * 0.1), 'int32')", gives="int32")
    assert op.judge(np.int32([5]), np.float32([42])).verdict == "wrong_value"


@pytest.mark.parametrize("step", ["reduce_sum({0}, [0], true) + 0 * {0}", "{0} @ constant([[1, 1], [1, 1]])"])
def test_an_integer_sum_passes_intervals_on(own_op, step):
    op = own_op(step.format("cast(round(x * 0.1), 'int32')"), gives="int32")
    verdicts = [op.judge(np.int32([got, got]), np.float32([5, 100])).verdict for got in (9, 10, 11, 12)]
    assert verdicts == ["wrong_value", "pass", "pass", "wrong_value"]


@pytest.mark.parametrize(
    ("formula", "dtype", "expected"),
    [
        ("x * arange(3)", "float16", [0, 2, 4]),
        ("x * arange(5, -1, -2)", "int32", [10, 6, 2]),
        ("x + constant([0.5, 1, 2])", "float32", [2.5, 3, 4]),
        ("x * take(constant([7, 8, 9]), constant([2, 0, 0]), 0)", "float32", [18, 14, 14]),
        ("where(constant([true, false, true]), x, 0)", "float64", [2, 0, 2]),
        ("constant([1, 2, 3])", "float32", [1, 2, 3]),
    ],
)
def test_constant_tensors_take_the_dtype_that_is_due(own_op, formula, dtype, expected):
    (y,) = own_op(formula, takes=dtype).evaluate(np.full(3, 2, dtype))
    assert (y.dtype, y.value.tolist()) == (dtype, expected)


@pytest.mark.parametrize(
    ("formula", "problem"),
    [
        ("x * [1, 2, 3]", "not a list"),
        ("take(x, [0, 1, 2], 0)", "not a list"),
        ("take(x, [0], 0)", "not a list"),
        ("x * constant([[1], [2, 3]])", "equal length"),
        ("x * constant(['a'])", "only numbers"),
        ("x * arange(3, dtype='flaot32')", "unknown dtype"),
    ],
)
def test_a_bad_tensor_is_an_error_at_its_line(own_op, formula, problem):
    with pytest.raises(SpecError, match=f"own.yaml:6: .*{problem}"):
        own_op(formula).evaluate(np.float32([1, 2, 3]))


def test_an_own_op_may_be_named_arange(own_op):
    own_op("x + 1", name="arange")
    assert own_op("arange(x)").evaluate(np.float32([1]))[0].value.tolist() == [2]


def test_lint_finds_a_formula_that_is_swamped_only_in_a_narrow_dtype(own_op, tmp_path):
    own_op("(tanh(x) + 3000) - 3000", takes="float64, bfloat16")
    problems = lint(open_library([tmp_path]), "own")
    assert any("ordinary bfloat16 elements" in problem for problem in problems)


def test_a_formula_with_constant_tensors_runs_step_by_step(own_op, check_kernels, tmp_path):
    own_op("x * constant(2) + reshape(arange(size(x)), shape(x))", takes="float32")
    kernels = "multiply, add = np.multiply, np.add\ndef reshape(x, shape): return x.reshape(shape)"
    options = {"ops": ["own"], "specs": [tmp_path / "own.yaml"], "checks": ["decomposed"], "cases": 10}
    results = check_kernels(kernels, **options)
    assert results.judged
    assert not results.findings
