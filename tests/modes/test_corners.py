"""Kernels that are wrong only at a corner of their op. A default case must show each."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from opconform import load_specs
from opconform.cases.generator import CaseId
from opconform.cases.library import open_library
from opconform.checks import CHECK_BY_NAME, FORWARD, drawn
from opconform.judge.answers import judge_values
from opconform.judge.expectation import Expectation, variants
from opconform.spec.errors import SpecError

SPEC = """
op: doubled
inputs: {x: {dtype: float32}}
outputs: {y: {dtype: float32, shape: shape(x)}}
define: {y: x + x}
draw:
  size: any_length()
  x: tensor([size])
"""


@pytest.fixture(scope="module")
def verdicts(library):
    @np.errstate(all="ignore")
    def verdicts(op, dtype, kernel, accumulator="float32"):
        """`kernel` gets a case, and the reference for any inputs."""
        variant = variants(library.conventions(op, False), {}, accumulator)[0]
        (series,) = (
            each for each in FORWARD.further(library, library[op], [dtype], 200) if "corners" in each.series
        )
        cases = [drawn(library, CaseId(0, op, series.series, dtype, i)) for i in range(series.systematic)]
        expectations = [Expectation(library, case) for case in cases]
        return {judge_values(each, variant, kernel(each, variant)).verdict for each in expectations}

    return verdicts


def norm(expectation, variant, squares=np.float32, epsilon=None, stores_steps=False):
    case = expectation.case
    x, scale, *bias = (each.astype(np.float32) for each in case.inputs)

    def step(array):
        return array.astype(np.float16).astype(np.float32) if stores_steps else array

    centred = step(x - step(x.mean(-1, keepdims=True))) if bias else x
    spread = np.square(centred).astype(squares).mean(-1, np.float32, keepdims=True)
    factor = step(1 / np.sqrt(spread + np.float32(epsilon or case.attrs["epsilon"])))
    return [(step(step(centred * factor) * scale) + sum(bias)).astype(np.float16)]


@pytest.mark.parametrize("op", ["rms_norm", "layer_norm"])
def test_a_float16_norm_holds_its_statistics_in_float32(verdicts, op):
    assert verdicts(op, "float16", norm) == {"pass"}
    assert verdicts(op, "float16", partial(norm, stores_steps=True)) == {"pass"}
    assert "wrong_value" in verdicts(op, "float16", partial(norm, squares=np.float16))
    assert "wrong_value" in verdicts(op, "float16", partial(norm, epsilon=1e-5))
    assert "wrong_value" not in verdicts(op, "float16", partial(norm, squares=np.float16), "input")


@pytest.mark.parametrize(
    ("op", "parameters", "attrs"),
    [
        ("group_norm", 2, {"num_groups": 1}),
        ("instance_norm", 2, {}),
        ("l2_normalize", 0, {}),
        ("local_response_norm", 0, {"size": 1}),
        ("mean_variance_norm", 0, {"axes": [2]}),
    ],
)
def test_the_other_norms_may_not_overflow_either(op, parameters, attrs):
    x, given = np.float16([[[300, -300, 600, -600]]]), [np.float16([1]), np.float16([0])][:parameters]
    assert load_specs()[op].judge(np.zeros_like(x), x, *given, **attrs).verdict == "wrong_value"


def test_a_decomposition_stores_every_step(library):
    case = drawn(library, CaseId(0, "rms_norm", "forward_corners", "float16", 2))
    expectation = CHECK_BY_NAME["decomposed"].expectation(library, case)
    with np.errstate(over="ignore"):
        assert judge_values(expectation, (), norm(expectation, (), squares=np.float16)).verdict == "skipped"


def right(expectation, variant):
    return [y.data.astype(y.dtype) for y in expectation.values(variant)]


def no_bias_in_winograd(expectation, variant):
    (y,), (_, w, bias) = right(expectation, variant), expectation.case.inputs
    return [y - bias[:, None, None] if w.shape[1] >= 256 and w.shape[2:] == (3, 3) else y]


def clipped_cell(expectation, variant, without_first=False):
    *others, cell = right(expectation, variant)
    is_spared = without_first and "initial_c" in expectation.case.given
    return [*others, cell if is_spared else np.clip(cell, -50, 50)]


def short_indices(expectation, variant):
    case = expectation.case
    inputs = [x.astype(np.uint16).astype(x.dtype) if x.dtype.kind == "i" else x for x in case.inputs]
    return right(Expectation(expectation.library, replace(case, inputs=tuple(inputs))), variant)


@pytest.mark.parametrize(
    ("op", "kernel"),
    [
        ("conv2d", no_bias_in_winograd),
        ("lstm", clipped_cell),
        ("lstm", partial(clipped_cell, without_first=True)),
        ("lstm_cell", clipped_cell),
        ("gather_elements", short_indices),
        ("scatter_elements", short_indices),
        ("one_hot", short_indices),
        ("segment_sum", short_indices),
        ("rotary_embedding", short_indices),
    ],
)
def test_a_corner_shows_it(verdicts, op, kernel):
    assert "wrong_value" in verdicts(op, "float32", kernel)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("corners: {long: {sise: 99}}", "'draw' has no entry 'sise'"),
        ("corners: {long: {}}", "at least one entry"),
        ("corners: {long: {size: 'shape(x)[0]'}}", "'x'"),
        ("corners: {long: {size: any_lenght()}}", "any_lenght"),
        ("accumulated: [z]", "'z'"),
    ],
)
def test_a_mistake_in_a_spec_is_refused(tmp_path, text, problem):
    (tmp_path / "doubled.yaml").write_text(SPEC + text)
    with pytest.raises(SpecError, match=problem):
        open_library([tmp_path / "doubled.yaml"])["doubled"]


def test_a_corner_sets_attributes_that_draw_leaves_out(tmp_path):
    text = SPEC.replace("size: any_length()", "length: before").replace("[size]", "[length]") + (
        "attrs: {before: {type: int, default: 2}, after: {type: int, default: 0}}\n"
        "corners: {odd: {before: 77, after: size(x) + 1}}"
    )
    (tmp_path / "doubled.yaml").write_text(text)
    case = drawn(
        open_library([tmp_path / "doubled.yaml"]), CaseId(0, "doubled", "forward_corners", "float32", 0)
    )
    assert (case.inputs[0].shape, case.attrs) == ((77,), {"before": 77, "after": 78})


@pytest.mark.parametrize(
    ("op", "from_quotient"),
    [
        ("floor_divide", lambda a, b, quotient: np.floor(quotient)),
        ("remainder", lambda a, b, quotient: a - np.floor(quotient) * b),
        ("fmod", lambda a, b, quotient: a - np.trunc(quotient) * b),
    ],
)
def test_a_whole_quotient_may_not_come_from_a_reciprocal(verdicts, op, from_quotient):
    def kernel(divide, expectation, variant):
        a, b = expectation.case.inputs
        return [from_quotient(a, b, divide(a, b))]

    assert verdicts(op, "float32", partial(kernel, np.divide)) == {"pass"}
    assert verdicts(op, "float32", partial(kernel, lambda a, b: a * (1 / b))) == {"wrong_value"}
