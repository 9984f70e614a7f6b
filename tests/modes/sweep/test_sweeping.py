import platform
from collections import Counter

import numpy as np
import pytest

from opconform.judge.answers import judge_values
from opconform.judge.expectation import Expectation
from opconform.modes.replay import replay_files
from opconform.modes.sweep.choosing import Wanted, selection_of
from opconform.modes.sweep.sweeping import SweepHooks
from opconform.plan import Request
from opconform.spec.errors import UsageError

RIGHT = "def exp(x): return true(np.exp, x)"
# Some 420,000 values, which make two calls.
ENDS = (1.0, 1.05)
ODD = float(np.float32(1.0412345))
NOISY = """
def noisy(function, x):
    with np.errstate(all="ignore"):
        y, bits = function(x.astype(np.float64)), x.view(f"u{x.itemsize}")
        y = np.where(bits % 7 == 0, y * 1.0001, y)
        return np.where(bits % 31 == 0, np.inf, np.where(bits % 13 == 0, y * 1.2, y)).astype(x.dtype)
"""


def ranges(result):
    return [(each.verdict, each.low, each.high, each.count) for each in result.routes[0].ranges]


def replayed(result, name, folder):
    (folder / name).write_text(result.cases[name])
    return replay_files([folder / name], Request([str(folder / "mine.py")])).verdicts


def test_a_correctly_rounded_kernel_passes_on_every_half_with_half_an_ulp(swept):
    (route,) = swept(RIGHT, dtype="float16").routes
    assert (route.counts, route.ranges) == ({"pass": 65536}, [])
    assert 0.499 < route.worst["ulp"].size <= 0.5
    assert route.worst["strict"].size < 1


def test_a_bug_at_one_value_is_found_measured_and_replayable(swept, tmp_path):
    result = swept(f"def exp(x): return true(np.exp, x) + (x == {ODD}) * np.float32(2**-8)", ends=ENDS)
    (route,) = result.routes
    assert ranges(result) == [("wrong_value", 1.0412345, 1.0412345, 1)]
    assert (route.worst["ulp"].input, route.worst["ulp"].size) == (1.0412345, pytest.approx(2**14, abs=0.5))
    assert route.worst["strict"].size == pytest.approx(2**-8 / ((3 + 2 * ODD) * 2**-23 * np.exp(ODD)), 1e-3)
    assert 1 < route.worst["approximate"].size < route.worst["strict"].size
    assert route.worst["ulp_good"].size <= 0.5
    (failing,) = route.failing_bins
    assert result.bins.low[failing] <= ODD <= result.bins.high[failing]
    assert replayed(result, route.ranges[0].case, tmp_path) == ["wrong_value"]


@pytest.mark.parametrize(
    ("op", "dtype", "ends"),
    [
        ("exp", "float32", (88.720, 88.725)),
        ("log", "float16", (-1e-5, 7e-5)),
        ("tanh", "bfloat16", (1e37, np.nan)),
    ],
)
def test_each_value_gets_the_verdict_that_the_judge_gives_it_alone(swept, library, op, dtype, ends):
    result = swept(f"{NOISY}def {op}(x): return noisy(np.{op}, x)", op, dtype=dtype, ends=ends)
    selection, names, verdicts = selection_of(library, Wanted(op, dtype, ends=ends)), {"np": np}, Counter()
    exec(NOISY, names)
    for x in selection.line.values_at(selection.span).reshape(-1, 1):
        expectation = Expectation(library, selection.case(library, x))
        verdicts[judge_values(expectation, (), [names["noisy"](getattr(np, op), x)]).verdict] += 1
    assert result.routes[0].counts == verdicts
    assert len(verdicts) > 2


def test_the_case_of_a_fault_in_the_vector_body_is_long_enough_to_show_it(swept, tmp_path):
    source = f"def exp(x): return true(np.exp, x) + ((x == {ODD}) & (np.arange(x.size) < x.size // 8 * 8))"
    result = swept(source, ends=(ODD, ODD))
    (found,) = result.routes[0].ranges
    assert result.cases[found.case].count("1.0412345") == 8
    assert replayed(result, found.case, tmp_path) == ["wrong_value"]


def test_no_case_is_handed_out_for_a_fault_that_only_long_calls_show(swept):
    result = swept("def exp(x): return true(np.exp, x) + np.float32(x.size > 1000)", ends=(1, 1.001))
    assert ([each.case for each in result.routes[0].ranges], result.cases) == ([""], {})


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc fills new memory")
def test_every_call_finds_junk_in_new_memory(swept):
    source = """
    def exp(x):
        assert (np.empty(50_000, np.uint8) == 0x3F).all()
        return true(np.exp, x)
    """
    assert list(swept(source, dtype="bfloat16", ends=(1, 8)).routes[0].counts) == ["pass"]


def test_a_scalar_tail_is_reached_by_short_calls_alone(swept):
    source, ends = "def exp(x): return true(np.exp, x) + np.float32(x.size % 4 > 0)", (1, 1.00001)
    assert swept(source, ends=ends).routes[0].counts == {"pass": 85}
    assert swept(source, ends=ends, length=3).routes[0].counts == {"wrong_value": 85}


@pytest.mark.parametrize(
    ("fault", "verdict"),
    [
        ("os.kill(os.getpid(), signal.SIGSEGV)", "crash"),
        ("raise ValueError('no')", "rejected"),
        ("return x[1:]", "wrong_shape"),
        ("return x.astype(np.float64)", "wrong_dtype"),
        ("x += 1", "corrupted"),
    ],
)
def test_a_call_that_fails_is_narrowed_to_its_value_and_the_rest_is_judged(swept, tmp_path, fault, verdict):
    source = f"def exp(x):\n    if (x == 1.5).any(): {fault}\n    return true(np.exp, x)"
    result = swept(source, dtype="bfloat16", ends=(1.45, 2.5))
    assert ranges(result) == [(verdict, 1.5, 1.5, 1)]
    assert result.routes[0].counts == {"pass": result.size - 1, verdict: 1}
    assert replayed(result, result.routes[0].ranges[0].case, tmp_path) == [verdict]


def test_a_hang_is_contained(swept):
    source = "def exp(x):\n    if (x == 2).any(): signal.pause()\n    return true(np.exp, x)"
    result = swept(source, dtype="bfloat16", ends=(1, 2), timeout=0.5)
    assert ranges(result) == [("timeout", 2.0, 2.0, 1)]


def test_a_crash_that_needs_a_long_call_is_not_lost_in_narrowing(swept):
    source = "def exp(x):\n    if x.size > 64: os.abort()\n    return true(np.exp, x)"
    (route,) = swept(source, dtype="bfloat16", ends=(1, 2)).routes
    assert (route.counts, route.ranges[0].case) == ({"crash": 128, "pass": 1}, "")


def test_values_left_out_after_crashes_are_not_counted_as_clean(swept):
    source = "def exp(x):\n    if (x < 2).any(): os.abort()\n    return true(np.exp, x)"
    result = swept(source, dtype="bfloat16", ends=(1, 3), length=32)
    assert ranges(result) == [("crash", 1.0, 1.2421875, 32), ("skipped", 1.25, 1.9921875, 96)]
    assert result.routes[0].counts["pass"] == 65


def test_a_rule_covers_just_the_values_that_meet_its_condition(swept):
    fault = "verdicts: [wrong_value], when: highest(x) > 1.04, reason: Old."
    rule = f"{{backend: mine, op: exp, check: forward, {fault}}}"
    result = swept("def exp(x): return true(np.exp, x) + (x > 1.035)", known=rule, ends=ENDS)
    new, known = result.routes[0].ranges
    assert (new.low, new.high, new.known) == (1.0350001, 1.04, False)
    assert (known.low, known.high, known.known, known.reason) == (1.0400001, 1.05, True, "Old.")


@pytest.mark.parametrize(
    ("declared", "followed", "failures"),
    [("{}", {"rounding": "half_even"}, 0), ("{'rounding': 'half_away'}", {}, 2)],
)
def test_a_route_is_held_to_its_convention_or_else_to_the_one_that_fits(swept, declared, followed, failures):
    source = f"CONVENTIONS = {declared}\ndef round(x): return np.round(x)"
    (route,) = swept(source, "round", dtype="float16", ends=(0.25, 4)).routes
    assert (route.conventions, route.counts.get("wrong_value", 0)) == (followed, failures)


def test_a_convention_that_makes_no_difference_is_not_named(swept):
    (route,) = swept("def round(x): return np.round(x)", "round", dtype="float16", ends=(0.6, 1.4)).routes
    assert route.conventions == {}


def test_one_convention_must_fit_the_whole_sweep(swept):
    source = "def round(x): return np.where(x < 2, np.round(x), np.floor(x + 0.5))"
    assert swept(source, "round", dtype="float16", ends=(0.25, 4)).routes[0].counts["wrong_value"] == 1


def test_an_op_with_a_boolean_result_has_verdicts_and_no_errors(swept):
    result = swept("def isinf(x): return x == np.inf", "isinf", dtype="float16")
    assert ranges(result) == [("special", "-inf", "-inf", 1)]
    assert result.routes[0].worst == {}


def test_a_users_spec_is_swept_with_its_attributes_and_where_it_is_defined(swept, tmp_path):
    (spec := tmp_path / "scaled.yaml").write_text(
        "op: scaled\ndoc: A multiple.\ntypes: {T: [floating]}\ninputs: {x: {dtype: T}}\n"
        "attrs: {by: {type: float, default: 2}}\nassumes: {small: 'all(v < 2 for v in values(x))'}\n"
        "outputs: {y: {dtype: T, shape: shape(x)}}\ndefine: {y: x * by}"
    )
    source = "def scaled(x, by): return x * x.dtype.type(3)"
    result = swept(source, "scaled", specs=[spec], attrs={"by": 3}, dtype="bfloat16", ends=(1, 3))
    assert (result.attrs, result.routes[0].counts) == ({"by": 3.0}, {"pass": 128, "skipped": 65})


@pytest.mark.parametrize(
    ("op", "wanted", "problem"),
    [
        ("add", {}, "one input and one output"),
        *((op, {}, "its own input alone") for op in ("softmax", "sort")),
        ("cumulative_sum", {"attrs": {"axis": 0}}, "its own input alone"),
        ("logical_not", {}, "must be bool"),
        ("exp", {"ends": (2, 1)}, "lower end first"),
        ("exp", {"length": 1}, "narrower --range"),
    ],
)
def test_what_cannot_be_swept_is_refused(library, op, wanted, problem):
    with pytest.raises(UsageError, match=problem):
        selection_of(library, Wanted(op, **wanted))


def test_a_route_or_an_op_that_the_backend_lacks_is_refused(swept):
    with pytest.raises(UsageError, match="did you mean 'exp'"):
        swept(RIGHT, routes=["epx"])
    with pytest.raises(UsageError, match="no function tanh"):
        swept(RIGHT, "tanh")


def test_saved_progress_is_refused_after_a_change_to_an_imported_module_or_a_spec(swept, tmp_path):
    saved, spec = tmp_path / "progress.json", tmp_path / "twice.yaml"
    text = "op: twice\ndoc: Double.\ntypes: {T: [floating]}\ninputs: {x: {dtype: T}}\n"
    spec.write_text(text + "outputs: {y: {dtype: T, shape: shape(x)}}\ndefine: {y: x + x}")
    (tmp_path / "beside.py").write_text("def twice(x): return x + x")
    options = {"specs": [spec], "ends": (1, 1), "hooks": SweepHooks(saved, saved.write_text)}
    swept("from beside import twice", "twice", **options)
    (tmp_path / "beside.py").write_text("def twice(x): return x")
    spec.write_text(spec.read_text().replace("x + x", "x * 2"))
    with pytest.raises(UsageError, match=r"differs in the specs.*; the build of mine"):
        swept("from beside import twice", "twice", **options)


def test_saved_progress_is_refused_for_any_other_sweep(swept, tmp_path):
    saved = tmp_path / "progress.json"
    options = {"dtype": "bfloat16", "ends": (1, 2), "hooks": SweepHooks(saved, saved.write_text)}
    swept(RIGHT, **options)
    with pytest.raises(UsageError, match="differs in the build of mine"):
        swept(f"{RIGHT} + 0", **options)
    with pytest.raises(UsageError, match="differs in the range"):
        swept(RIGHT, **options | {"ends": (1, 3)})
    saved.write_text(saved.read_text().replace('"the CPU": "', '"the CPU": "0'))
    with pytest.raises(UsageError, match="differs in the CPU"):
        swept(RIGHT, **options)
    saved.write_text(saved.read_text()[:100])
    with pytest.raises(UsageError, match="cannot read"):
        swept(RIGHT, **options)
