"""Attention's default cases of real sizes, against a flash attention with and without faults."""

from functools import cache

import numpy as np
import pytest

import opconform
from opconform.cases.generator import CaseId
from opconform.cases.series import large
from opconform.cases.series.registry import further_case
from opconform.checks import drawn
from opconform.judge.answers import judge_values
from opconform.judge.expectation import Expectation, variants

DTYPES = ("bfloat16", "float16", "float32", "float64")
TILE = 64


def flash_attention(q, k, v, causal, rounds_weights=True, slip=(0, 0), fault=None):
    """`slip` is a row, and how many keys too many the queries from there on see."""
    stored, wide = q.dtype, np.float64 if q.dtype == np.float64 else np.float32
    (_, heads, queries, size), (_, groups, keys, _) = q.shape, k.shape
    served_by = np.arange(heads) % groups if fault == "heads" else np.arange(heads) // (heads // groups)
    q, k, v = q.astype(wide), k[:, served_by].astype(wide), v[:, served_by].astype(wide)
    rows = np.arange(queries)[:, None]
    last = rows + keys - queries + slip[1] * (rows >= slip[0]) if causal else keys
    peak, total, y = wide(-np.inf), 0, 0
    for start in range(0, keys - keys % TILE if fault == "last tile" and keys > 512 else keys, TILE):
        tile = slice(start, start + TILE)
        scores = q @ k[:, :, tile].swapaxes(2, 3) * wide(size**-0.5 / np.log(2))
        scores = np.where(np.arange(keys)[tile] <= last, scores, -np.inf)
        higher = np.maximum(peak, scores.max(3, keepdims=True))
        weights, fading, peak = np.exp2(scores - higher), np.exp2(peak - higher), higher
        total = total * fading + weights.sum(3, keepdims=True)
        if rounds_weights:
            weights = weights.astype(stored).astype(wide)
        y = y * (1 if fault == "rescale" and start >= 512 else fading) + weights @ v[:, :, tile]
    return (y / total).astype(stored)


def rounded_attention(q, k, v, causal):
    """Every step is stored in the dtype, and both operands are scaled first, as in ONNX's definition."""
    stored, group = q.dtype.type, q.shape[1] // k.shape[1]
    root = stored(q.shape[3] ** -0.25)

    def product(a, b):
        return (a.astype(np.float32) @ b.astype(np.float32)).astype(stored)

    scores = product(q * root, (k * root).repeat(group, 1).swapaxes(2, 3))
    if causal:
        scores[..., ~np.tri(q.shape[2], k.shape[2], k.shape[2] - q.shape[2], bool)] = -np.inf
    weights = np.exp(scores - scores.max(3, keepdims=True))
    return product(weights / weights.sum(3, np.float32, keepdims=True).astype(stored), v.repeat(group, 1))


@pytest.fixture(scope="module")
def verdicts(library):
    """On the cases with head size 128 and more than 512 keys, of a kernel that names no option."""
    plain = library.without("attention", library["attention"].options)
    variant = variants(plain.conventions("attention", gradient=False), {})[0]

    def case(dtype, index):
        return drawn(plain, CaseId(0, "attention", "forward_large", dtype, index))

    shapes = {i: case("float32", i).inputs[1].shape for i in range(large.count(plain["attention"], False))}
    chosen = [index for index, shape in shapes.items() if shape[2] > 512 and shape[3] == 128]
    expectation_of = cache(lambda dtype, index: Expectation(plain, case(dtype, index)))

    def verdicts(dtype, kernel, **settings):
        for index in chosen:
            expectation = expectation_of(dtype, index)
            answer = kernel(*expectation.case.inputs, **expectation.case.attrs, **settings)
            assert expectation.judged(expectation.values(variant)[0]).all()
            yield judge_values(expectation, variant, [answer]).verdict

    return verdicts


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("rounds_weights", [True, False])
@pytest.mark.slow
def test_flash_attention_passes(verdicts, dtype, rounds_weights):
    assert set(verdicts(dtype, flash_attention, rounds_weights=rounds_weights)) == {"pass"}


@pytest.mark.slow
def test_a_kernel_that_rounds_every_step_passes(verdicts):
    assert set(verdicts("bfloat16", rounded_attention)) == {"pass"}


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("slip", [(64, 1), (128, -1), (512, 1), (512, -1)])
@pytest.mark.slow
def test_a_mask_that_is_off_by_one_from_some_row_on_is_wrong(verdicts, dtype, slip):
    assert "wrong_value" in verdicts(dtype, flash_attention, slip=slip)


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("fault", ["heads", "last tile", "rescale"])
@pytest.mark.slow
def test_other_faults_of_flash_attention_are_wrong(verdicts, dtype, fault):
    assert "wrong_value" in verdicts(dtype, flash_attention, fault=fault)


def test_a_hidden_nan_or_a_hidden_row_has_no_right_answer():
    attention = opconform.load_specs()["attention"]
    q, k = np.zeros((2, 1, 1, 2, 1), np.float32)
    v = np.float32([[[[3], [np.nan]]]])

    def verdict(y, v, **options):
        return attention.judge(np.float32(y).reshape(q.shape), q, k, v, **options).verdict

    assert verdict([3, np.nan], v, causal=True) == verdict([np.nan, np.nan], v, causal=True) == "pass"
    assert verdict([3, 3], v, causal=True) == "special"
    v[..., 1, 0] = 5
    mask = np.array([[False, False], [True, False]])
    assert verdict([0, 3], v, mask=mask) == verdict([np.nan, 3], v, mask=mask) == "pass"
    for hidden in (-np.inf, np.finfo(np.float32).min):
        assert verdict([4, 4], v, bias=np.float32([0, hidden])) == "wrong_value"


@pytest.mark.parametrize("dtype", ["float32", "float16", "bfloat16"])
def test_some_mask_hides_a_whole_first_tile_of_keys(library, dtype):
    """An online softmax then meets exp(-inf - -inf)."""
    cases = (further_case(library, CaseId(0, "attention", "forward_large", dtype, i)) for i in range(40))
    masks = (case.inputs[3] for case in cases if "mask" in case.given)
    assert any((~mask[..., :256].any(-1) & mask[..., 256:].any(-1)).any() for mask in masks)
