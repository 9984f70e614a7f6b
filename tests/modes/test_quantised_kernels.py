"""The usual mistakes of quantised kernels are caught on the default cases, and right kernels are not."""

from functools import cache, partial

import numpy as np
import pytest

from benchmarks.mutants.families import quantised as right
from opconform.cases.drawings.quantised import TIE_CLASSES
from opconform.cases.generator import CaseId, valid_case
from opconform.judge.answers import judge_values
from opconform.judge.expectation import Expectation, variants

CASES = 40
ONNX = {"rounding": "half_even", "zero_point_added": "after_rounding"}


@pytest.fixture(scope="module")
def drawn(library):
    @cache
    def drawn(op, dtype):
        cases = (valid_case(library, CaseId(0, op, "forward", dtype, index)) for index in range(CASES))
        return [Expectation(library, case) for case in cases]

    return drawn


@pytest.fixture(scope="module")
def verdicts(library, drawn):
    def verdicts(op, dtype, kernel, **conventions):
        variant = variants(library.conventions(op, False), {**ONNX, **conventions})[0]
        with np.errstate(all="ignore"):
            answers = [(each, right.called(kernel, each.case)) for each in drawn(op, dtype)]
            return {judge_values(each, variant, answer).verdict for each, answer in answers} - {"skipped"}

    return verdicts


def saturating_pairs(a, b, **zero_points):
    """As x86's PMADDUBSW."""
    exact = right.matmul_integer(a, b, **zero_points)
    if min(a.ndim, b.ndim) < 2:
        return exact
    even = a.shape[-1] // 2 * 2
    products = a[..., :even, None].astype(np.int32) * b[..., None, :even, :]
    pairs = products[..., 0::2, :] + products[..., 1::2, :]
    return exact + (np.clip(pairs, -32768, 32767) - pairs).sum(-2, np.int32)


def read_as_signed(a, b, **zero_points):
    return right.matmul_integer(a.view(np.int8), b, **zero_points)


def no_zero_point(a, b, a_zero_point=None, b_zero_point=None):
    return right.matmul_integer(a, b, b_zero_point=b_zero_point)


def first_zero_point(a, b, a_zero_point=None, b_zero_point=None):
    first = (
        b_zero_point if b_zero_point is None or not b_zero_point.size else np.asarray(b_zero_point.flat[0])
    )
    return right.matmul_integer(a, b, a_zero_point, first)


def half_away(x, scale, zero_point, **granularity):
    return right.quantize_linear(np.nextafter(x, 2 * x), scale, zero_point, **granularity)


def narrow_range(function, *inputs, **attrs):
    return np.maximum(function(*inputs, **attrs), np.int8(-127))


def always_saturating(*inputs, saturate=True, **granularity):
    return right.quantize_linear(*inputs, **granularity)


def truncating(a, a_scale, a_zero_point, b, b_scale, b_zero_point, y_scale, y_zero_point):
    real = right.dequantize_linear(a, a_scale, a_zero_point) + right.dequantize_linear(
        b, b_scale, b_zero_point
    )
    return right.quantize_linear(np.trunc(real / y_scale), np.ones((), np.float32), y_zero_point)


def one_step_up_in_long_sums(a, *inputs):
    y = right.qlinear_matmul(a, *inputs)
    return np.asarray(y + (y < 127)).astype(np.int8) if a.shape[-1] >= 16 else y


def swapped_nibbles(a, b, scales, **options):
    return right.matmul_nbits(a, b << 4 | b >> 4 if options.get("bits", 4) == 4 else b, scales, **options)


def scale_off(function, position, *inputs, **attrs):
    off = np.asarray(inputs[position].astype(np.float32) * np.float32(1.01))
    return function(*inputs[:position], off, *inputs[position + 1 :], **attrs)


def stored(function, x, *inputs, **options):
    widened = [each.astype(np.float32) if each.dtype == x.dtype else each for each in (x, *inputs)]
    return function(*widened, **options).astype(x.dtype)


@pytest.mark.parametrize(
    ("op", "dtype", "kernel"),
    [
        ("matmul_integer", "uint8+int8", saturating_pairs),
        ("matmul_integer", "uint8+int8", read_as_signed),
        ("matmul_integer", "uint8+int8", no_zero_point),
        ("matmul_integer", "uint8+int8", first_zero_point),
        ("quantize_linear", "float32+int8", half_away),
        ("quantize_linear", "float32+int8", partial(narrow_range, right.quantize_linear)),
        ("qlinear_matmul", "int8+int8+float32", partial(narrow_range, right.qlinear_matmul)),
        ("qlinear_matmul", "int8+int8+float32", partial(scale_off, right.qlinear_matmul, 1)),
        ("qlinear_add", "uint8", truncating),
        ("dequantize_linear", "int4+float32", partial(scale_off, right.dequantize_linear, 1)),
        ("matmul_nbits", "float16", partial(stored, swapped_nibbles)),
        ("matmul_nbits", "float16", partial(stored, partial(scale_off, right.matmul_nbits, 2))),
    ],
)
def test_a_wrong_kernel_is_caught(verdicts, op, dtype, kernel):
    assert "wrong_value" in verdicts(op, dtype, kernel)


def test_saturating_unasked_is_caught(verdicts):
    assert "special" in verdicts("quantize_linear", "float32+float8_e4m3fn", always_saturating)


def in_fixed_point(a, a_scale, a_zero_point, b, b_scale, b_zero_point, y_scale, y_zero_point):
    scale = np.asarray(a_scale.astype(np.float64) * b_scale / y_scale)
    sums = right.matmul_integer(a, b, a_zero_point, b_zero_point)
    if sums.ndim < scale.ndim:
        scale = scale.reshape(sums.shape[-1:] if scale.size > 1 else ())
    levels = right.fixed_point_multiply(sums, *right.quantize_multiplier(scale)) + y_zero_point
    return np.asarray(np.clip(levels, -128, 127)).astype(np.int8)


def rounding_weights(a, b, scales, block_size, zero_points=None, bias=None, bits=4):
    """As GPUs do: a weight is level * scale - zero * scale, with each step rounded to the dtype."""
    zeros = 2 ** (bits - 1) if zero_points is None else right.unpack(zero_points, bits)[:, : b.shape[1], None]
    levels, scales = right.unpack(b, bits).reshape(*scales.shape, -1).astype(a.dtype), scales[..., None]
    weights = (levels * scales - np.asarray(zeros).astype(a.dtype) * scales).reshape(len(b), -1)
    y = a.astype(np.float32) @ weights[:, : a.shape[-1]].T.astype(np.float32)
    return np.asarray(y if bias is None else y + bias).astype(a.dtype)


def summing_levels(a, b, scales, block_size, zero_points=None, bias=None, bits=4):
    """For each block, the scale times (the sum of a * level, less the zero point times the sum of a)."""
    zeros = 2 ** (bits - 1) if zero_points is None else right.unpack(zero_points, bits)[:, : b.shape[1]]
    padded = np.pad(a, [*[(0, 0)] * (a.ndim - 1), (0, -a.shape[-1] % block_size)])
    blocks = padded.reshape(*a.shape[:-1], 1, b.shape[1], block_size)
    sums = (blocks * right.unpack(b, bits).reshape(*scales.shape, -1)).sum(-1) - zeros * blocks.sum(-1)
    y = (sums * scales).sum(-1)
    return y if bias is None else y + bias


@pytest.mark.parametrize(
    ("op", "dtype", "kernel"),
    [
        ("matmul_integer", "uint8+int8", right.matmul_integer),
        ("quantize_linear", "float32+int8", right.quantize_linear),
        ("qlinear_matmul", "int8+int8+float32", right.qlinear_matmul),
        ("quantize_linear", "float32+float8_e4m3fn", right.quantize_linear),
        ("quantize_linear", "float32+float4_e2m1fn", right.quantize_linear),
        ("quantize_linear", "bfloat16+int4", right.quantize_linear),
        ("matmul_nbits", "bfloat16", rounding_weights),
        ("matmul_nbits", "float16", rounding_weights),
        ("matmul_nbits", "float32", summing_levels),
    ],
)
def test_a_right_kernel_passes(verdicts, op, dtype, kernel):
    assert verdicts(op, dtype, kernel) == {"pass"}


def test_requantising_in_fixed_point_is_approximate(verdicts):
    found = verdicts("qlinear_matmul", "int8+int8+float32", in_fixed_point, rounding="half_away")
    assert found == {"pass", "approximate"}


def test_being_one_step_off_is_caught_without_a_tie(library, drawn):
    variant = variants(library.conventions("qlinear_matmul", False), ONNX)[0]
    found = {
        judge_values(each, variant, right.called(one_step_up_in_long_sums, each.case)).verdict
        for each in drawn("qlinear_matmul", "int8+int8+float32")
        if each.case.values not in TIE_CLASSES
    }
    assert "wrong_value" in found


@pytest.mark.parametrize(
    ("op", "dtype"),
    [("qlinear_matmul", "int8+int8+float32"), ("qlinear_add", "uint8"), ("quantize_linear", "float32+int8")],
)
@np.errstate(all="ignore")
def test_some_results_saturate_but_most_do_not(drawn, op, dtype):
    results = [right.called(right.FUNCTIONS[op], each.case)[0] for each in drawn(op, dtype)]
    shares = [np.isin(y, (np.iinfo(y.dtype).min, np.iinfo(y.dtype).max)).mean() for y in results if y.size]
    assert 0.02 < np.mean(shares) < 0.33
