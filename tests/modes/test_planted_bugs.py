from pathlib import Path

import pytest

from opconform.modes.run import run
from opconform.plan import Request

EXAMPLE = Path(__file__).parents[2] / "examples" / "numpy_kernels.py"

BUGS = {
    "wrong axis": (
        "wrong_value",
        """
        def softmax(x, axis):
            e = np.exp(x - x.max(axis, keepdims=True))
            return e / e.sum(-1, keepdims=True)
        """,
    ),
    "dropped tail": (
        "wrong_value",
        """
        def negative(x):
            y = np.array(-x)
            if y.size > 8 and y.size % 8 == 1:
                y.flat[-1] = 0
            return y
        """,
    ),
    "half precision inside": (
        "wrong_value",
        """
        def exp(x):
            return np.where(abs(x) < 4, np.exp(x.astype(np.float16)).astype(x.dtype), np.exp(x))
        """,
    ),
    "no tail": ("wrong_value", "def negative(x): return x if x.size and x.size % 1024 == 0 else -x"),
    "mutated input": ("corrupted", "def negative(x): return np.negative(x, out=x)"),
    "dropped NaN": ("special", "def maximum(a, b): return np.fmax(a, b)"),
    "promotion": ("wrong_dtype", "def negative(x): return -x.astype(np.float64)"),
    "no result": ("wrong_dtype", "def negative(x): pass"),
    "flattening": ("wrong_shape", "def negative(x): return -x.ravel()"),
    "no scalars": ("rejected", "def negative(x): return -x[:]"),
    "exit": ("crash", "def negative(x): return sys.exit(0) if x.ndim == 6 else -x"),
    "segfault": ("crash", "def negative(x): return ctypes.string_at(0) if x.ndim == 6 else -x"),
}


@pytest.mark.parametrize(("verdict", "source"), BUGS.values(), ids=BUGS)
def test_a_planted_bug_gets_its_verdict(check_kernels, default_cases, verdict, source):
    results = check_kernels(source, cases=160)
    assert {finding.verdict for finding in results.findings} - {"special"} == {verdict} - {"special"}
    assert any(finding.verdict == verdict and not finding.unstable for finding in results.findings)
    (cell,) = [cell for cell in results.cells if cell.routes]
    assert sum(cell.counts.values()) == default_cases(cell.op, 160)


def test_an_endless_loop_is_a_timeout_and_the_run_goes_on(check_kernels):
    source = """
        def abs(x):
            while True:
                pass
        def negative(x): return -x
        """
    results = check_kernels(source, ops=["abs", "negative"], timeout=1)
    assert [cell.counts for cell in results.cells] == [{"timeout": 2, "skipped": 38}, {"pass": 40}]


def test_a_gradient_that_is_not_summed_has_the_wrong_shape(check_kernels):
    results = check_kernels("def add_vjp(dy, a, b): return dy, dy", checks=["gradient"])
    assert {finding.verdict for finding in results.findings} == {"wrong_shape"}


def test_a_gradient_that_forgets_to_return_fails(check_kernels):
    results = check_kernels("def exp_vjp(dy, x): dy * np.exp(x)", checks=["gradient"])
    assert results.counts()["wrong_shape"] == 40


def test_a_softmax_gradient_of_zeros_is_caught(check_kernels):
    results = check_kernels("def softmax_vjp(dy, x, axis): return (0 * dy,)", checks=["gradient"])
    assert "wrong_value" in {finding.verdict for finding in results.findings}


def test_unchecked_input_is_accepted(check_kernels):
    source = """
        def reduce_sum(x, axes, keepdims):
            return x.sum(tuple({axis % x.ndim for axis in axes}), keepdims=keepdims)
        """
    results = check_kernels(source, checks=["invalid"])
    assert {(f.verdict, f.part) for f in results.findings} == {
        ("accepted", "axes_in_range"),
        ("accepted", "axes_distinct"),
    }


def test_a_decomposed_failure_belongs_to_its_first_wrong_step(check_kernels):
    source = f"{EXAMPLE.read_text()}\ndef exp(x): return np.exp(x) * 1.01\ndef divide(a, b): return a / b + 1"
    results = check_kernels(source, ops=["softmax"], checks=["forward", "decomposed"])
    worst = results.findings[0]
    assert (worst.check, worst.verdict, worst.part) == ("decomposed", "wrong_value", "exp")
    assert {finding.check for finding in results.findings} == {"decomposed"}


def test_correct_kernels_pass():
    results = run(Request([str(EXAMPLE)], ["softmax*", "divide", "maximum", "exp", "reduce_max"], seed=3))
    assert (results.findings, results.errors) == ([], [])
    assert {cell.check for cell in results.cells if cell.counts.get("pass")} == {
        "forward",
        "gradient",
        "invalid",
        "decomposed",
    }
    # A long sum of positive terms, added one by one, can lie between the two bounds.
    assert {cell.op for cell in results.cells if "approximate" in cell.counts} <= {"softmax"}


TIES = """
    def shrink(g, x):
        g = np.sum(g, tuple(range(g.ndim - x.ndim)))
        return np.sum(g, tuple(i for i, n in enumerate(x.shape) if n == 1), keepdims=True)
    def maximum_vjp(dy, a, b):
        wins = a > b if {second} else a >= b
        return shrink(dy * wins, a), shrink(dy * ~wins, b)
    CONVENTIONS = {declared}
    """


@pytest.mark.parametrize(
    ("second", "declared", "passes"),
    [
        (True, {}, True),
        (True, {"tie_gradient": "first", "maximum.tie_gradient": "second"}, True),
        (True, {"tie_gradient": "first"}, False),
        ("dy.ndim % 2", {}, False),
    ],
)
def test_one_convention_must_fit_every_case(check_kernels, second, declared, passes):
    results = check_kernels(TIES.format(second=second, declared=declared), checks=["gradient"], cases=160)
    assert (results.findings == []) == passes
    if passes and not declared:
        assert [c.conventions for c in results.cells if c.routes] == [
            {"maximum_vjp": {"tie_gradient": "second"}}
        ]
