"""A C kernel that is told strides, and whose limits steer its cases."""

import pytest

from opconform.modes.run import run
from opconform.plan import Request
from opconform.spec.errors import UsageError

SOURCE = """
void negate(const float *x, const int *steps, float *y, int rows, int columns) {
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++) y[i * columns + j] = -x[i * steps[0] + j * steps[1]];
}
void negate_rows(const float *x, const int *steps, float *y, int rows, int columns) {
    negate(x, (int[]){steps[0], 1}, y, rows, columns);
}
"""
BINDING = """\
library: libkernels.so
layouts: [c, f, view]
ops:
  negative:
    call: void {symbol}(const float *x, const int *steps, float *y, int rows, int columns)
    let:
      width: shape(x)[-1]
    args:
      steps: {steps}
      rows: shape(x)[0]
      columns: width
    limits:
      - only_if: rank(x) == 2 and width % 4 == 0 and not empty
"""


@pytest.fixture
def check(build, tmp_path):
    (tmp_path / "kernels.c").write_text(SOURCE)
    build(tmp_path / "kernels.c", tmp_path / "libkernels.so")

    def check(symbol, steps="strides(x)"):
        (tmp_path / "kernels.yaml").write_text(BINDING.format(symbol=symbol, steps=steps))
        return run(Request([str(tmp_path / "kernels.yaml")], ["negative"], ["forward"], cases=20))

    return check


def test_every_case_reaches_a_correct_kernel_in_every_layout(check):
    results = check("negate")
    assert (results.errors, results.counts()) == ([], {"pass": 7 * 20})


def test_a_kernel_that_ignores_a_stride_fails_only_where_that_is_not_one(check, run_reproducer):
    findings = check("negate_rows").findings
    routes = {route for finding in findings for route in finding.routes}
    assert "negate_rows/view-sliced" in routes and routes.isdisjoint(
        ["negate_rows", "negate_rows/view-cropped"]
    )
    assert run_reproducer(findings[0].reproducer).returncode != 0


def test_a_route_that_is_told_no_strides_cannot_have_layouts(check):
    with pytest.raises(UsageError, match=r"kernels\.yaml:2: negate of negative is told no strides"):
        check("negate", steps="[width, 1]")
