"""Kernels that are wrong only on long rows, masks or real matrices. A default case must show each."""

import ml_dtypes
import numpy as np
import pytest

from opconform import load_specs
from opconform.cases.generator import CaseId
from opconform.checks import CHECK_BY_NAME, drawn
from opconform.judge.answers import judge_values
from opconform.judge.expectation import variants
from opconform.modes.run import run
from opconform.plan import Request

BFLOAT16 = ml_dtypes.bfloat16


@pytest.fixture(scope="module")
def verdicts(library):
    @np.errstate(all="ignore")
    def verdicts(op, dtype, series, kernel):
        check, spec = CHECK_BY_NAME[series.partition("_")[0]], library.without(op, tuple(library[op].options))
        variant = variants(library.conventions(op, check.traits.of_gradient), {})[0]
        planned = check.further(spec, spec[op], [spec[op].main_dtype, dtype], 200)
        count = next(each.systematic for each in planned if each[:2] == (series, dtype))
        found = set()
        for case in (drawn(spec, CaseId(0, op, series, dtype, index)) for index in range(count)):
            answer = kernel(*case.dy, *case.inputs, **case.attrs)
            arrays = list(map(np.asarray, answer if case.dy else [answer]))
            found.add(judge_values(check.expectation(spec, case), variant, arrays).verdict)
        return found

    return verdicts


def softmax(x, axis, peak=lambda rows: rows.max(-1, keepdims=True)):
    rows = np.moveaxis(x, axis, -1)
    powers = np.exp(rows - peak(rows))
    return np.moveaxis(powers / powers.sum(-1, keepdims=True), -1, axis)


def softmax_of_short_maximum(x, axis):
    return softmax(x, axis, lambda rows: rows[..., :1024].max(-1, keepdims=True))


def softmax_of_maximum_from_zero(x, axis):
    return softmax(x, axis, lambda rows: rows.max(-1, keepdims=True, initial=0))


def online_softmax(x, axis, start=-np.inf):
    peak, total = np.float32(start), np.float32(0)
    for at in range(0, x.shape[-1], 512):
        tile = x[..., at : at + 512]
        before, peak = peak, np.maximum(peak, tile.max(-1, keepdims=True))
        total = total * np.exp(before - peak) + np.exp(tile - peak).sum(-1, keepdims=True)
    return np.exp(x - peak) / total


def guarded_online_softmax(x, axis):
    return online_softmax(x, axis, np.finfo(np.float32).min)


def layer_norm(x, scale, bias, axis, epsilon, one_pass=False):
    axes = tuple(range(axis % x.ndim, x.ndim))
    mean = x.mean(axes, keepdims=True)
    variance = (x * x).mean(axes, keepdims=True) - mean * mean if one_pass else x.var(axes, keepdims=True)
    return (x - mean) / np.sqrt(variance + np.float32(epsilon)) * scale + bias


def one_pass_layer_norm(*inputs, **attrs):
    return layer_norm(*inputs, **attrs, one_pass=True)


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def sigmoid_that_overflows_when_large(x):
    return np.exp(x) / (1 + np.exp(x)) if x.size >= 1 << 15 else sigmoid(x)


def attention(q, k, v, causal, shifted=True):
    scores = q @ k.swapaxes(2, 3) / np.float32(q.shape[3] ** 0.5)
    visible = np.tri(q.shape[2], k.shape[2], k.shape[2] - q.shape[2], bool) | (not causal)
    peak = (lambda rows: rows.max(-1, keepdims=True)) if shifted else (lambda rows: 0)
    return softmax(np.where(visible, scores, -np.inf), -1, peak) @ v


def unshifted_attention(*inputs, causal):
    return attention(*inputs, causal, shifted=False)


def sort(x, axis, descending):
    y = np.sort(x, axis)
    return np.flip(y, axis) if descending else y


def sort_padded_with_the_largest(x, axis, descending):
    return sort(np.minimum(x, np.finfo(x.dtype).max), axis, descending)


def pad(x, pads, mode, constant_value):
    fill = {"constant_values": constant_value} if mode == "constant" else {}
    return np.pad(x, list(zip(pads[: x.ndim], pads[x.ndim :], strict=True)), mode, **fill)


def pad_with_a_finite_value(x, pads, mode, constant_value):
    return pad(x, pads, mode, max(constant_value, np.finfo(x.dtype).min))


def matmul_vjp(dy, a, b, summed=lambda db: db.sum(0)):
    db = a.swapaxes(-1, -2) @ dy
    return dy @ b.swapaxes(-1, -2), summed(db) if db.ndim > b.ndim else db


def matmul_vjp_of_last_batch(dy, a, b):
    return matmul_vjp(dy, a, b, lambda db: db[-1])


def matmul_of_first_batch(a, b):
    y = a @ b
    return np.broadcast_to(y[:1], y.shape) if y.ndim > 2 and min(y.shape[-2:]) >= 16 else y


def mean(x, axes, keepdims):
    return x.mean(axes, np.float32, keepdims=keepdims).astype(x.dtype)


def mean_of_stored_sum(x, axes, keepdims):
    total = x.sum(axes, np.float32, keepdims=keepdims).astype(x.dtype)
    return (total.astype(np.float32) * total.size / x.size).astype(x.dtype)


def integer_sum(x, axes, keepdims, held=np.int32):
    return x.sum(axes, held, keepdims=keepdims).astype(x.dtype)


def sum_in_16_bits(x, axes, keepdims):
    return integer_sum(x, axes, keepdims, np.int16)


def add_without_tail(a, b):
    y = a + b
    y.flat[max(y.size // 64 * 64, 8192) :] = 0
    return y


def multiply_vjp(dy, a, b, held=np.float32):
    def summed(terms, x):
        if x.shape != terms.shape:
            terms = np.add.accumulate(terms.astype(held), -1, held)[..., -1:]
        return terms.astype(x.dtype)

    wide = dy.astype(np.float32)
    return summed(wide * b.astype(np.float32), a), summed(wide * a.astype(np.float32), b)


def narrow_multiply_vjp(dy, a, b):
    return multiply_vjp(dy, a, b, BFLOAT16)


@pytest.mark.parametrize(
    ("op", "dtype", "series", "right", "wrong"),
    [
        ("softmax", "float32", "forward_extreme", softmax, softmax_of_short_maximum),
        ("softmax", "float32", "forward_extreme", softmax, softmax_of_maximum_from_zero),
        ("softmax", "float32", "forward_corners", guarded_online_softmax, online_softmax),
        ("layer_norm", "float32", "forward_extreme", layer_norm, one_pass_layer_norm),
        ("sigmoid", "float32", "forward_extreme", sigmoid, sigmoid_that_overflows_when_large),
        ("attention", "float32", "forward_corners", attention, unshifted_attention),
        ("matmul", "float32", "forward_corners", np.matmul, matmul_of_first_batch),
        ("matmul", "float32", "gradient_corners", matmul_vjp, matmul_vjp_of_last_batch),
        ("sort", "float32", "forward_extreme", sort, sort_padded_with_the_largest),
        ("pad", "float32", "forward_corners", pad, pad_with_a_finite_value),
        ("reduce_mean", "float16", "forward_extreme", mean, mean_of_stored_sum),
        ("reduce_sum", "int32", "forward_integers", integer_sum, sum_in_16_bits),
        ("add", "int8", "forward_integers", np.add, add_without_tail),
        ("multiply", "bfloat16", "gradient_extreme", multiply_vjp, narrow_multiply_vjp),
    ],
)
def test_the_right_kernel_passes_and_the_wrong_one_fails(verdicts, op, dtype, series, right, wrong):
    assert verdicts(op, dtype, series, right) - {"skipped"} == {"pass"}
    assert verdicts(op, dtype, series, wrong) & {"wrong_value", "special"}


@pytest.mark.parametrize(
    ("op", "attrs"),
    [
        ("reduce_mean", {"axes": [2, 3], "keepdims": True}),
        ("global_avg_pool", {}),
        ("avg_pool2d", {"kernel_shape": [1, 2]}),
        ("adaptive_avg_pool2d", {"output_size": [1, 1]}),
    ],
)
def test_the_sum_of_a_float16_mean_may_not_overflow(op, attrs):
    spec, x = load_specs()[op], np.float16([[[[40_000, 40_000]]]])
    assert spec.judge(x[..., :1], x, **attrs).verdict == "pass"
    assert spec.judge(np.full((1, 1, 1, 1), np.inf, np.float16), x, **attrs).verdict == "wrong_value"


def test_a_kernel_with_limits_gets_the_extreme_values_too(check_kernels):
    source = """
        LIMITS = {"softmax": ["axis == -1 and rank(x) == 2", "shape(x)[-1] % 24 == 0"]}
        def softmax(x, axis):
            powers = np.exp(x - (0 if x.shape[-1] > 500 else x.max(-1, keepdims=True)))
            return powers / powers.sum(-1, keepdims=True)
        """
    assert "wrong_value" in {each.verdict for each in check_kernels(source, cases=160).findings}


def test_a_limit_that_is_too_costly_on_a_large_case_is_blamed_on_its_own_line(tmp_path):
    (path := tmp_path / "mine.py").write_text(
        "def abs(x): return x.__abs__()\nLIMITS = {'abs': ['all(v != 7.25 for v in values(x))']}"
    )
    (error,) = run(Request([str(path)], checks=["forward"])).errors
    assert "mine.py:2: a list is past the limit" in error


def test_a_cast_to_bfloat16_meets_ties(check_kernels):
    source = """
        DTYPES = ["float32", "bfloat16"]
        def cast(x, dtype):
            if dtype == "bfloat16" and x.dtype == np.float32:
                bits = (x.view(np.uint32) + np.uint32(0x8000)) & np.uint32(0xFFFF0000)
                x = np.where(np.isnan(x), x, np.asarray(bits).view(np.float32))
            return x.astype(dtype)
        """
    (finding,) = check_kernels(source, cases=160).findings
    assert (finding.verdict, finding.case.attrs["dtype"]) == ("wrong_value", "bfloat16")


def test_the_gradient_of_cross_entropy_may_round_its_logsumexp():
    spec, labels = load_specs()["softmax_cross_entropy"], np.int64([0])

    def verdict(logits, error):
        total = logits.max() + np.log(np.exp(logits - logits.max()).sum())
        dlogits = np.exp(logits - total) * np.float32(1 + error) - np.float32([[1, 0]])
        return spec.judge_vjp((dlogits, None), np.float32(1), logits, labels).verdict

    far, near = np.float32([[-9999.125, -9999.537]]), np.float32([[-0.125, -0.537]])
    assert (verdict(far, 0), verdict(near, 0)) == ("pass", "pass")
    assert (verdict(far, 0.02), verdict(near, 0.001)) == ("wrong_value", "wrong_value")
