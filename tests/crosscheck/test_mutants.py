from dataclasses import replace

import numpy as np
import pytest

from benchmarks.mutants import trial as trial_module
from benchmarks.mutants.equivalent import identity
from benchmarks.mutants.kernels import NUMPY_KERNELS, Correct, correct_kernel
from benchmarks.mutants.operators import IGNORED, LAST_WRONG, SCALED, SWAPPED, UNSUMMED, mutants
from benchmarks.mutants.score import Score
from benchmarks.mutants.trial import run_trial
from benchmarks.mutants.triggered import NARROW, PAIR, TRIGGERED_KINDS
from opconform.cases.given import given_case
from opconform.checks import drawn


def summed_to(dy, x):
    added = dy.sum(tuple(range(dy.ndim - x.ndim)))
    return np.asarray(added.sum(tuple(np.flatnonzero(np.equal(x.shape, 1))), keepdims=True))


def subtract(case):
    a, b = case.inputs
    return [summed_to(case.dy[0], a), summed_to(-case.dy[0], b)] if case.dy else [np.asarray(a - b)]


def reduce_sum(case):
    return [np.asarray(case.inputs[0].sum(case.attrs["axes"], keepdims=case.attrs["keepdims"]))]


def leaky_relu(case):
    (x,) = case.inputs
    return [np.where(x > 0, x, np.float32(case.attrs["alpha"]) * x)]


def less(case):
    return [np.less(*case.inputs)]


@pytest.fixture(autouse=True)
def few_cases(monkeypatch):
    monkeypatch.setattr(trial_module, "DEFAULT_CASES", 40)


def trial_of(library, kernel, check="forward", op=None):
    return run_trial(library, op or kernel.__name__, check, "float32", Correct(kernel))


@pytest.fixture
def plain_only(monkeypatch):
    monkeypatch.setattr(trial_module.Triggers, "mutants", lambda self: [])


@pytest.mark.parametrize(
    ("kernel", "inputs", "attrs", "dy", "kind", "target", "expected"),
    [
        (subtract, [[3000, 0], [1000]], {}, [], SCALED, "y", [[2002, -1001]]),
        (subtract, [[300, 0], [100]], {}, [], LAST_WRONG, "y", [[200, -101]]),
        (subtract, [[3, 1], [1]], {}, [], LAST_WRONG, "y", [[2, 0.01]]),
        (less, [[0, 0], [1]], {}, [], LAST_WRONG, "y", [[True, False]]),
        (subtract, [[3, 0], [1]], {}, [], SWAPPED, "a, b", [[-2, 1]]),
        (subtract, [[3, 0], [1]], {}, [[1, 2]], SWAPPED, "a, b", [[-1, -2], [3]]),
        (subtract, [[3, 0], [1]], {}, [[1, 999]], SCALED, "db", [[1, 999], [-1001]]),
        (subtract, [[3, 0], [1]], {}, [[1, 2]], UNSUMMED, "db", [[1, 2], [-1]]),
        (leaky_relu, [[-100, 1]], {"alpha": 0.5}, [], IGNORED, "alpha", [[-1, 1]]),
        (reduce_sum, [[[1, 2], [3, 4]]], {"axes": (1,)}, [], IGNORED, "axes", [[4, 6]]),
    ],
)
def test_each_mutant_makes_its_fault(library, kernel, inputs, attrs, dy, kind, target, expected):
    spec = library[kernel.__name__]
    case = given_case(spec, [np.float32(x) for x in inputs], attrs, [np.float32(x) for x in dy])
    (mutant,) = (
        m for m in mutants(spec, "gradient" if dy else "forward") if (m.kind, m.target) == (kind, target)
    )
    right = kernel(case)
    for got, wanted, original in zip(mutant.run(kernel, case, right), expected, right, strict=True):
        np.testing.assert_allclose(got, np.array(wanted, original.dtype), rtol=1e-6, strict=True)
    assert all(np.array_equal(y, again) for y, again in zip(right, kernel(case), strict=True))


def test_every_op_has_mutants_that_change_behaviour(library):
    for spec in library.values():
        for check in ["forward", "gradient"] if spec.differentiable else ["forward"]:
            assert any(not identity(mutant) for mutant in mutants(spec, check)), (spec.op, check)


@pytest.mark.parametrize("op", ["add", "where", "prelu", "broadcast_to", "matmul", "bias_add", "layer_norm"])
def test_ops_that_broadcast_have_an_unsummed_gradient(library, op):
    assert UNSUMMED in {mutant.kind for mutant in mutants(library[op], "gradient")}


@pytest.mark.parametrize("check", ["forward", "gradient"])
def test_a_correct_kernel_passes_and_its_mutants_are_caught(library, check, monkeypatch):
    monkeypatch.undo()
    score = Score([trial_of(library, subtract, check)])
    assert {fate.kind for fate in score.fates(TRIGGERED_KINDS)} == set(TRIGGERED_KINDS) - {PAIR, NARROW}
    assert (score.false_alarms, score.survivors, score.meets_target) == ([], [], True)


@pytest.mark.slow
@pytest.mark.parametrize(("op", "check"), NUMPY_KERNELS)
def test_the_numpy_kernels_pass(library, plain_only, op, check):
    trial = run_trial(library, op, check, library[op].main_dtype, correct_kernel(library[op], check, []))
    assert trial.good > 30
    assert trial.failures == []


def test_a_kernel_that_is_wrong_already_earns_no_catch(library, plain_only):
    trial = trial_of(library, lambda case: [subtract(case)[0][None]], op="subtract")
    score = Score([trial])
    assert len(score.false_alarms) == 40
    assert len(score.survivors) == len(trial.fates)
    assert not score.meets_target


def test_an_attribute_that_is_never_drawn_leaves_a_survivor(library, plain_only, monkeypatch):
    def never_varied(library, which):
        return replace(drawn(library, which), attrs={"alpha": 0.01})

    monkeypatch.setattr(trial_module, "drawn", never_varied)
    score = Score([trial_of(library, leaky_relu)])
    assert score.survivors == ["float32 leaky_relu forward: attribute ignored (alpha)"]
    assert not score.meets_target
    assert "2 of 3 (66.7%)" in score.report()


def test_a_mutant_wrongly_listed_as_equivalent_fails_the_run(library, plain_only, monkeypatch):
    monkeypatch.setattr(trial_module, "identity", lambda mutant: "symmetric" * (mutant.kind == SWAPPED))
    (alarm,) = Score([trial_of(library, subtract)]).false_alarms
    assert "operands swapped" in alarm


def test_a_trigger_that_no_case_meets_leaves_a_survivor(library):
    """With 40 cases there are no further ones, and so no second call."""
    score = Score([trial_of(library, subtract)])
    assert any("a cached value" in survivor for survivor in score.survivors)
    assert not score.meets_target
