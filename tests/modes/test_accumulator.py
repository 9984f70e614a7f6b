"""A narrow accumulator, from its declaration to the verdict."""

import numpy as np
import pytest
from ml_dtypes import bfloat16

from opconform import load_specs
from opconform.backends.bindings.outline import read_outline
from opconform.modes.replay import replay_files
from opconform.plan import Request
from opconform.spec.yaml_nodes import read_yaml

NARROW_SUM = """
DTYPES = ["float16"]
def cumulative_sum(x, axis, exclusive, reverse):
    lanes = np.moveaxis(x, axis, 0)[:: -1 if reverse else 1]
    if exclusive:
        lanes = np.concatenate([np.zeros_like(lanes[:1]), lanes[:-1]])
    return np.moveaxis(np.add.accumulate(lanes)[:: -1 if reverse else 1], 0, axis)
"""
# Within the worst case of float32 at this length, and far outside the likely error.
SLOPPY_SUM = """
def reduce_sum(x, axes, keepdims):
    y = x.astype(float).sum(axes, keepdims=keepdims)
    terms = (x % 1 != 0).sum(axes, keepdims=keepdims)
    excess = terms * 2.0**-26 * abs(np.nan_to_num(x).astype(float)).sum(axes, keepdims=keepdims)
    return np.asarray(y + excess).astype(x.dtype)
"""
# A narrow accumulator would account for its error in short sums, but not in long ones.
SMALL_EXCESS = """
DTYPES = ["float16"]
def reduce_sum(x, axes, keepdims):
    y = x.astype(float).sum(axes, keepdims=keepdims)
    terms = (x % 1 > 0).sum(axes, keepdims=keepdims)
    return np.asarray(np.where(terms >= 8, y * (1 + terms**2 / 2**14), y)).astype(x.dtype)
"""


def replayed(tmp_path, text):
    (tmp_path / "case.yaml").write_text(text)
    return replay_files([tmp_path / "case.yaml"], Request([str(tmp_path / "kernels.py")])).verdicts


def test_a_narrow_accumulator_fails_until_it_is_declared(check_kernels, tmp_path):
    (finding,) = check_kernels(NARROW_SUM, ops=["cumulative_sum"]).findings
    assert "narrow accumulator" in finding.message
    assert replayed(tmp_path, finding.case_file) == ["wrong_value"]
    assert replayed(tmp_path, f"{finding.case_file}accumulator: input\n") == ["pass"]
    assert not check_kernels(f"{NARROW_SUM}ACCUMULATOR = 'input'", ops=["cumulative_sum"]).findings
    assert replayed(tmp_path, finding.case_file) == ["pass"]


def test_no_hint_is_given_if_another_failure_is_beyond_a_narrow_accumulator(check_kernels, tmp_path):
    finding, *_ = check_kernels(SMALL_EXCESS, ops=["reduce_sum"]).findings
    assert "narrow accumulator" not in finding.message + finding.case_file
    assert replayed(tmp_path, f"{finding.case_file}accumulator: input\n") == ["pass"]


def test_a_failure_of_the_sharper_bound_still_fails_once_shrunk(check_kernels, tmp_path):
    finding, *_ = check_kernels(SLOPPY_SUM, ops=["reduce_sum"], cases=200).findings
    assert replayed(tmp_path, finding.case_file) == ["wrong_value"]
    assert replayed(tmp_path, finding.case_file.replace("drawn: true", "")) == ["approximate"]


def test_an_unknown_accumulator_is_refused(check_kernels):
    with pytest.raises(Exception, match="ACCUMULATOR is 'half', but must be one of"):
        check_kernels(f"{NARROW_SUM}ACCUMULATOR = 'half'", ops=["cumulative_sum"])


def test_the_api_takes_an_accumulator():
    op, x = load_specs()["reduce_sum"], np.full(3000, 1, np.float16)
    assert op.judge(np.float16(2048), x, axes=[0]).verdict == "wrong_value"
    assert op.accumulating("input").judge(np.float16(2048), x, axes=[0])


def test_a_bindings_accumulator_holds_for_all_below_it(tmp_path):
    ops = "{exp: 'void f(int n)', matmul: {call: 'void g(int n)', accumulator: tf32}}"
    (tmp_path / "binding.yaml").write_text(f"accumulator: input\nops: {ops}\n")
    outline = read_outline(read_yaml(tmp_path / "binding.yaml"), None, [])
    assert [route.settings.accumulator for route in outline.routes] == ["input", "tf32"]


@pytest.mark.parametrize(("worse", "is_new"), [("", False), (" * np.float16(1.2)", True)])
def test_a_rule_for_narrow_sums_explains_no_larger_error(check_kernels, tmp_path, worse, is_new):
    (tmp_path / "known.yaml").write_text(
        "format: 2\nfaults:\n  - {backend: kernels, op: cumulative_sum, check: forward, narrow_sums: true,"
        " verdicts: [wrong_value, special], reason: It sums in float16.}\n"
    )
    source = NARROW_SUM.replace("0, axis)\n", f"0, axis){worse}\n")
    results = check_kernels(source, ops=["cumulative_sum"], known=[tmp_path / "known.yaml"])
    assert any(not finding.known for finding in results.findings) == is_new


@pytest.mark.parametrize(
    ("dtype", "beta2", "verdict"),
    [(bfloat16, 0.999, "wrong_value"), (np.float16, 0.9999, "wrong_value"), (bfloat16, 0.99, "pass")],
)
def test_a_decay_rate_may_be_rounded_to_the_dtype_but_not_to_one(dtype, beta2, verdict):
    op, zero, one = load_specs()["adam_step"], np.zeros(1, dtype), np.ones(1, dtype)

    def judged(held):
        new_m, new_v = 0.5, 1 - held
        answer = [np.full(1, each, dtype) for each in (0, new_m, new_v)]
        return op.judge(answer, zero, one, zero, zero, lr=1e-40, beta1=0.5, beta2=beta2).verdict

    assert (judged(float(np.float32(beta2))), judged(float(dtype(beta2)))) == ("pass", verdict)


def test_a_rule_for_larger_errors_leaves_a_narrow_sum_to_its_own_rule_and_hides_no_new_one(
    check_kernels, tmp_path
):
    rule = "  - {backend: kernels, op: cumulative_sum, check: forward, verdicts: [wrong_value, special]"
    (tmp_path / "known.yaml").write_text(
        f"format: 2\nfaults:\n{rule}, when: rank(x) == 2, reason: Far off.}}\n"
        f"{rule}, when: rank(x) != 2, narrow_sums: true, reason: It sums in float16.}}\n"
    )

    def new_findings(far_off):
        source = NARROW_SUM.replace("0, axis)\n", f"0, axis) * np.float16(1.2 if {far_off} else 1)\n")
        results = check_kernels(source, ops=["cumulative_sum"], known=[tmp_path / "known.yaml"])
        return [finding for finding in results.findings if not finding.known]

    assert not new_findings("x.ndim == 2")
    assert new_findings("x.ndim in (2, 3)")


DECAY = """
op: decay
inputs: {x: {dtype: bfloat16}}
attrs: {rate: {type: float}, other: {type: float, default: 1, optional: true}}
assumes: {in_range: '%s'}
outputs: {y: {dtype: bfloat16, shape: shape(x)}}
define: {y: (1 - rate) * x}
"""


@pytest.mark.parametrize(
    ("rule", "is_wrong"),
    [("rate < 1 and other > 0", True), ("rate < 1 and rank(x) > 0", True), ("rate <= 1", False)],
)
def test_any_rule_that_forbids_one_keeps_an_attribute_from_rounding_to_it(tmp_path, rule, is_wrong):
    (tmp_path / "decay.yaml").write_text(DECAY % rule)
    judged = load_specs(tmp_path)["decay"].judge(np.zeros(1, bfloat16), np.ones(1, bfloat16), rate=0.999)
    assert (judged.verdict == "wrong_value") == is_wrong
