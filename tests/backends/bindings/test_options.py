"""A C kernel of an op that has an optional input."""

import pytest

import opconform

SPEC = """\
op: shifted
types: {T: [float32]}
inputs:
  x: {dtype: T}
  bias: {dtype: T, optional: true}
requires:
  bias_fits: not given(bias) or shape(bias) == shape(x)
outputs:
  y: {dtype: T, shape: shape(x)}
define:
  y: x + bias if given(bias) else x * 1
gradient: {x: dy, bias: dy}
draw:
  x: tensor(any_shape(1, 1))
  bias: tensor(shape(x))
"""
SOURCE = """
void right(const float *x, const float *bias, float *y, int n) {
    for (int i = 0; i < n; i++) y[i] = bias ? x[i] + bias[i] : x[i];
}
void deaf(const float *x, const float *bias, float *y, int n) {
    for (int i = 0; i < n; i++) y[i] = x[i];
}
void back(const float *dy, float *dx, float *dbias, int n) {
    for (int i = 0; i < n; i++) { dx[i] = dy[i]; if (dbias) dbias[i] = dy[i]; }
}
"""


@pytest.mark.parametrize(
    ("symbol", "setting", "taken", "conditions"),
    [
        ("right", "gradient: void back(const float *dy, float *dx, float *dbias, int n)", ["bias"], []),
        ("deaf", "name: deaf", ["bias"], ["given(bias)"]),
        # As they were written before the op had the option.
        ("deaf", "args: {bias: null}", [], []),
        ("deaf", "let: {bias: null}", [], []),
    ],
)
def test_a_route_takes_the_options_that_its_arguments_read(
    build, tmp_path, symbol, setting, taken, conditions
):
    (tmp_path / "shifted.yaml").write_text(SPEC)
    (tmp_path / "kernels.c").write_text(SOURCE)
    build(tmp_path / "kernels.c", tmp_path / "libkernels.so")
    (tmp_path / "binding.yaml").write_text(
        "library: libkernels.so\nargs: {n: size(x)}\nops:\n  shifted:\n"
        f"    call: void {symbol}(const float *x, const float *bias, float *y, int n)\n    {setting}\n"
    )
    results = opconform.run(
        [tmp_path / "binding.yaml"],
        specs=[tmp_path / "shifted.yaml"],
        checks=["forward", "gradient"],
        ops=["shifted"],
        jobs=1,
    )
    assert not results.errors
    assert [finding.condition for finding in results.findings] == conditions
    for cell in (cell for cell in results.cells if cell.routes):
        assert [option for terms in cell.terms.values() for option in terms.options] == taken
