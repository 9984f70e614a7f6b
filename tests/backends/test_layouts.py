"""A Python file's kernels on inputs that are not row-major."""

import numpy as np
import pytest

from opconform.backends.layouts import arrangements, laid_out
from opconform.modes.replay import replay_files
from opconform.plan import Request
from opconform.spec.dtypes import NUMPY_DTYPES
from opconform.spec.errors import UsageError

EVERY = 'LAYOUTS = ["c", "f", "view"]\n'


@pytest.mark.parametrize("arrangement", arrangements(["c", "f", "view"]))
@pytest.mark.parametrize("shape", [(), (0, 2), (5,), (1, 3), (2, 3, 4, 5)])
@pytest.mark.parametrize("dtype", ["bool", "bfloat16", "int64"])
def test_a_view_holds_the_same_elements(arrangement, shape, dtype):
    array = np.asarray(np.random.default_rng(0).integers(0, 3, shape)).astype(NUMPY_DTYPES[dtype])
    for position in range(3):
        view = laid_out(array, arrangement, position, 3).view
        assert (view.dtype, view.shape, view.tobytes()) == (array.dtype, shape, array.tobytes())


def test_a_correct_kernel_passes_in_every_layout(check_kernels):
    source = (
        "def add(a, b): return a + b\n"
        "def negative_vjp(dy, x): return (-dy,)\n"
        "def reshape(x, shape): return x.reshape(shape)"
    )
    results = check_kernels(
        EVERY + source, ops=["add", "negative", "reshape"], checks=["forward", "gradient"]
    )
    assert results.findings == []
    assert [len(cell.routes) for cell in results.cells if cell.routes] == [7, 7, 7]


def test_a_kernel_that_ignores_strides_fails_only_in_the_layouts_that_it_declares(check_kernels):
    source = "def negative(x): return -x.ravel('K').reshape(x.shape)"
    assert check_kernels(source, ops=["negative"]).findings == []
    (finding,) = check_kernels(f"LAYOUTS = ['c', 'f']\n{source}", ops=["negative"]).findings
    assert finding.routes == ["negative/f"]


def test_by_default_inputs_are_row_major(check_kernels):
    results = check_kernels(
        "def negative(x):\n    assert x.flags.c_contiguous\n    return -x", ops=["negative"]
    )
    assert (results.findings, list(results.cells[0].routes)) == ([], ["negative"])


@pytest.mark.parametrize(
    ("trigger", "route"),
    [
        (
            "b.ndim > 1 and a.flags.c_contiguous and a.size > 1 and b.strides[0] == 8 < b.strides[-1]",
            "view-mixed",
        ),
        ("any(size > 1 and not step for size, step in zip(b.shape, b.strides))", "view-broadcast"),
    ],
)
def test_a_finding_keeps_its_layout(check_kernels, run_reproducer, tmp_path, trigger, route):
    results = check_kernels(f"{EVERY}def add(a, b): return a + b + np.float32({trigger})", ops=["add"])
    finding = results.findings[0]
    assert finding.route == f"add/{route}" and "add" not in finding.routes
    assert sum(len(x.values) for x in finding.case.inputs) <= 8
    assert "y is wrong" in run_reproducer(finding.reproducer).stderr
    (tmp_path / "case.yaml").write_text(finding.case_file)
    replayed = replay_files([tmp_path / "case.yaml"], Request([str(tmp_path / "kernels.py")]))
    assert replayed.verdicts == ["wrong_value"]


def test_a_write_into_a_gap_is_corruption(check_kernels, run_reproducer):
    source = """
    LAYOUTS = ["view"]
    def negative(x):
        if x.ndim == 1 and x.size > 1 and x.strides[0] > x.itemsize:
            np.lib.stride_tricks.as_strided(x, (2,), (x.itemsize,))[1] = 0
        return -x
    """
    (finding,) = check_kernels(source, ops=["negative"], cases=20).findings
    assert finding.verdict == "corrupted" and "gaps of the view x" in finding.message
    assert "a gap between its elements" in run_reproducer(finding.reproducer).stderr


@pytest.mark.parametrize(
    ("layouts", "problem"),
    [('["veiw"]', "did you mean 'view'"), ('"f"', "must be a list"), ("[]", "must be a list")],
)
def test_a_mistake_names_the_file(check_kernels, layouts, problem):
    with pytest.raises(UsageError, match=rf"kernels\.py: LAYOUTS.*{problem}"):
        check_kernels(f"LAYOUTS = {layouts}\ndef negative(x): return -x")
