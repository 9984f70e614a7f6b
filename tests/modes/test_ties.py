"""Drawn cases hold exact ties, even where a scale must lie in a narrow range."""

import pytest

SPEC = """
op: requantise
doc: Scales integers, and rounds halves to even.
inputs: {x: {dtype: int32}, scale: {dtype: float32}}
requires: {one_scale: rank(scale) == 0}
assumes: {in_range: "all_within(scale, 0.0001, 1)"}
outputs: {y: {dtype: int32, shape: shape(x)}}
define:
  y: cast(round(cast(x, 'float32') * scale), 'int32')
draw:
  x: integers([any_length(1, 64)], -1000, 1000)
  scale: tensor([], 0.001, 0.1)
"""
KERNEL = """
DTYPES = ["int32"]
def requantise(x, scale):
    real = x.astype(np.float32) * scale
    return {rounded}.astype(np.int32)
"""


@pytest.mark.parametrize(
    ("rounded", "verdicts"), [("np.rint(real)", set()), ("np.floor(real + 0.5)", {"wrong_value"})]
)
def test_rounding_halves_up_is_caught(check_kernels, tmp_path, rounded, verdicts):
    (tmp_path / "requantise.yaml").write_text(SPEC)
    results = check_kernels(
        KERNEL.format(rounded=rounded), ops=["requantise"], specs=[tmp_path / "requantise.yaml"], cases=160
    )
    assert {finding.verdict for finding in results.findings} == verdicts
    assert results.counts()["pass"] > 100
