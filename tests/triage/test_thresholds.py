"""Conditions that are as narrow as a planted bug."""

import pytest

from opconform.triage.conditions.edges import threshold_between, threshold_beyond

POOL = """
    def max_pool2d(x, kernel_shape, strides, pads):
        padded = np.pad(x, [(0, 0), (0, 0), pads[::2], pads[1::2]], constant_values=-np.inf)
        windows = np.lib.stride_tricks.sliding_window_view(padded, kernel_shape, (2, 3))
        return windows[:, :, :: strides[0], :: strides[1]].max((4, 5), initial=-(2**24))
    """
SOFTMAX = """
    def softmax(x, axis):
        most = x.max(axis, keepdims=True)
        e = np.exp(x - most)
        return np.where(most < -87, 0, e / e.sum(axis, keepdims=True))
    """
BUGS = {
    "huge": (
        "DTYPES = ['float64']\ndef abs(x): return np.where(np.abs(x) >= 1e155, np.nan, np.abs(x))",
        "x holds a magnitude of at least 1e+155",
    ),
    "tiny": (
        "DTYPES = ['float64']\ndef negative(x): return np.where(np.abs(x) <= 3e-200, 0, -x)",
        "x holds a nonzero magnitude of at most 3e-200",
    ),
    "by dtype": (
        "DTYPES = ['float32', 'float64']\ndef abs(x): return np.where(np.isinf(x * x), np.nan, np.abs(x))",
        "x holds a magnitude above 1.84e+19 (1.34e+154 in float64)",
    ),
    "integers": (
        "DTYPES = ['int32']\ndef negative(x): return np.where(x > 2**24, 0, -x)",
        "x holds a value above 16777216",
    ),
    "row": (SOFTMAX, "a row of x holds only values below -87"),
    "window": (POOL, "a window of x holds only values below -16777216"),
    "signs": (
        "DTYPES = ['int32']\ndef remainder(a, b): return np.fmod(a, b)",
        "some pair of a and b differs in sign and leaves a remainder",
    ),
    "quotient": (
        "def divide(a, b): return np.where(np.abs(a.astype(float) / b) > 2**23, 0, a / b)",
        "some a / b has a magnitude above 8388608",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize(("source", "words"), BUGS.values(), ids=BUGS)
def test_the_condition_is_the_bugs_own(check_kernels, source, words):
    (finding,) = check_kernels(source, cases=159).findings
    assert finding.when.replace("of at least 8388608", "above 8388608") == f"only when {words}"


def test_a_boundary_that_differs_by_case_gets_a_margin(check_kernels):
    source = """
        DTYPES = ["float64"]
        def negative(x): return np.where(np.abs(x) * x.size > 1e155, 0, -x)
        """
    (finding,) = check_kernels(source, cases=159).findings
    feature, _, number = finding.condition.split()
    # The largest drawn cases have some 4,000 elements.
    assert feature == "largest_magnitude(x)"
    assert 1e145 < float(number) < 1e155 / 4000


@pytest.mark.parametrize(
    ("passing", "failing", "threshold"),
    [
        (55, 55.25, (">", 55)),
        (99.99999, 100, (">=", 100)),
        (88.72283, 88.72284, (">", 88.7)),
        (-88.72283, -88.72284, ("<", -88.7)),
        (1.2346e-9, 1.2345e-9, ("<", 1.24e-9)),
        (-1.2346e-9, -1.2345e-9, (">", -1.24e-9)),
        (2**24, 2**24 + 2, (">", 2**24)),
    ],
)
def test_a_threshold_is_short_and_errs_outward(passing, failing, threshold):
    assert threshold_between(passing, failing) == threshold


def test_a_margin_grows_with_the_number():
    assert threshold_beyond(-88.1, -88.2) == ("<", -40)
    assert threshold_beyond(1.1e-155, 1.09e-155) == ("<", 2e-153)
