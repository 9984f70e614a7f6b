from dataclasses import fields, replace

import pytest

from opconform.gate.diff import compare
from opconform.gate.diff_causes import may_meet
from opconform.spec.errors import UsageError
from tests.results.samples import case, cell, finding, results, tensor

CLEAN = [cell(passed=200)]
NEGATIVE = finding(condition="axis < 0")
LONG = finding(condition="size(x) >= 3", case=case(tensor("x", [1.0] * 3), axis=0), id="long")


def changes(old, new):
    """How many there are of each kind."""
    comparison = compare(old, new)
    lists = {each.name: getattr(comparison, each.name) for each in fields(comparison)[3:-1]}
    found = {name: len(items) for name, items in lists.items() if items}
    worse = {"appeared", "cases_regressed", "accuracy_dropped", "coverage_lost"}
    assert comparison.regressed == bool(found.keys() & worse)
    return found


def later(cells=None, findings=(), **others):
    return results(cells, findings, version="2.0", **others)


def test_a_cause_appears_and_is_fixed():
    assert changes(results(CLEAN), later(findings=[NEGATIVE])) == {"appeared": 1}
    assert changes(results(findings=[NEGATIVE]), later(CLEAN)) == {"fixed": 1}


@pytest.mark.parametrize(
    "now",
    [
        replace(NEGATIVE, id="other", condition="axis == -1", known=True),
        replace(NEGATIVE, condition="rank(x) == 1 and axis < 1", case=case(axis=0)),
        replace(NEGATIVE, condition="", case=case(axis=0)),
        finding("crash", verdicts=["crash", "wrong_value"], route="other", routes=["other", "plain"]),
    ],
)
def test_findings_match_by_cause(now):
    assert changes(results(findings=[NEGATIVE]), later(findings=[now])) == {"remaining": 1}


@pytest.mark.parametrize(
    "now",
    [
        LONG,
        finding("wrong_shape", condition="axis < 0"),
        finding(route="other", condition="axis < 0"),
        replace(NEGATIVE, case=case(axis=-1, breaks="another_rule")),
    ],
)
def test_another_cause_in_the_same_op_is_new(now):
    assert changes(results(findings=[NEGATIVE]), later(findings=[now])) == {"appeared": 1, "fixed": 1}


def test_a_new_bug_cannot_hide_in_a_wider_condition():
    always = finding(condition="true", case=case(axis=0), count=43)
    old = results(findings=[NEGATIVE])
    assert changes(old, later([cell(passed=157, wrong_value=43)], [always])) == {"appeared": 1}
    assert changes(old, later([cell(passed=157, wrong_value=43)], [always], seed=1)) == {"remaining": 1}
    assert changes(old, later([cell(wrong_value=200)], [always], seed=1)) == {"appeared": 1}


def test_an_old_bug_that_reaches_another_route_is_new():
    def on_two_routes(second):
        return [replace(cell(), routes=cell(passed=160, wrong_value=40).routes | second.routes)]

    old = results(on_two_routes(cell(route="fast", passed=200)), [NEGATIVE])
    wider = replace(NEGATIVE, routes=["plain", "fast"])
    assert changes(old, later(on_two_routes(cell(route="fast", passed=197, wrong_value=3)), [wider])) == {
        "appeared": 1
    }


@pytest.mark.parametrize(
    ("condition", "meets"),
    [
        ("any_nan(xs) and len(xs) == 2 and len(inputs) == 3", True),
        ("highest(i) > 2**40 and dtype(xs[1]) == 'bfloat16'", True),
        ("pads[0] == 1 and limit == inf and lowest(dy) == 5", True),
        ("shape(xs[0])[4] == 1", False),
        ("any_nan(i) or limit < 0", False),
        ("no_such_name > 0", True),
        ("__import__('os')", True),
    ],
)
def test_conditions_are_evaluated_without_the_spec(condition, meets):
    inputs = [
        tensor("xs[0]", ["nan"]),
        tensor("xs[1]", [1.5], dtype="bfloat16"),
        tensor("i", [2**60], dtype="int64"),
    ]
    found = finding(case=case(*inputs, dy=[tensor("dout", [5.0])], pads=[1, 2], limit="inf"))
    assert may_meet(found, condition) == meets


@pytest.mark.parametrize("word", ["inf", "-inf", "nan"])
@pytest.mark.parametrize(
    ("condition", "meets"),
    [
        ("norm == {!r}", True),
        ("{!r} != norm", False),
        ("norm in ['l1', {!r}]", True),
        ("index_of(['l1', {!r}], norm) == 0", False),
        ("norm == {!r} and limit > 3 and dtype(x) == 'float32'", True),
        ("norm == {!r} and limit < 3", False),
    ],
)
def test_a_choice_that_looks_like_a_number_stays_text(word, condition, meets):
    assert may_meet(finding(case=case(norm=word, limit="inf")), condition.format(word)) == meets


def test_a_fault_of_the_choice_inf_is_not_taken_for_that_of_the_others():
    old = finding(case=case(norm="l1"), condition="norm != 'inf'")
    new = finding(case=case(norm="inf"), condition="norm == 'inf'")
    assert changes(results(findings=[old]), later([cell(passed=160, wrong_value=40)], [new])) == {
        "appeared": 1,
        "fixed": 1,
    }


def test_luck_is_no_regression():
    rare = results([cell(passed=196, approximate=2, wrong_value=2)], [replace(NEGATIVE, count=2)], seed=1)
    assert changes(results(CLEAN), rare) == {"chance_in_new": 1}
    assert changes(rare, results(CLEAN)) == {"chance_in_old": 1}
    assert changes(results(CLEAN), results(findings=[finding(unstable=True)])) == {"chance_in_new": 1}


def test_luck_excuses_neither_another_build_nor_a_common_failure():
    rare = [cell(passed=198, wrong_value=2)]
    assert changes(results(CLEAN), later(rare, [NEGATIVE], seed=1)) == {"appeared": 1}
    assert changes(results(CLEAN), results(rare, [NEGATIVE])) == {"appeared": 1}
    assert changes(results(CLEAN), results(findings=[NEGATIVE], seed=1)) == {"appeared": 1}


@pytest.mark.parametrize(
    "cells",
    [[cell("exp", passed=200)], [cell(unsupported=200)], [cell(skipped=200, reasons={"no answer": 200})]],
)
def test_what_was_not_judged_is_not_fixed(cells):
    found = changes(results(findings=[NEGATIVE]), later(cells))
    assert (found["not_rerun"], found["coverage_lost"], "fixed" in found) == (1, 1, False)


def test_a_short_run_clears_no_rare_fault():
    old = results([cell(passed=197, wrong_value=3)], [replace(NEGATIVE, count=3)])
    assert changes(old, later([cell(passed=20)], cases=20)) == {"not_rerun": 1}


def test_a_crash_that_covers_a_fault_does_not_fix_it():
    new = later([cell(crash=2, skipped=198)], [finding("crash", condition="true")])
    assert changes(results(findings=[NEGATIVE]), new) == {"appeared": 1, "not_rerun": 1}


def test_a_step_is_fixed_once_its_decomposition_passes():
    old = results([cell(check="decomposed", wrong_value=200)], [finding(op="exp", step_of=["softmax"])])
    assert changes(old, later([cell(check="decomposed", passed=200)])) == {"fixed": 1}


def test_a_step_matches_wherever_it_was_filed():
    step = finding(op="exp", step_of=["softmax"])
    filed = replace(step, op="softmax", check="decomposed", case=replace(step.case, op="exp"))
    cells = [cell(check="decomposed", route="steps", wrong_value=200)]
    new = later([*cells, cell("exp", wrong_value=200)], [step])
    assert changes(results(cells, [filed]), new) == {"remaining": 1, "coverage_gained": 1}
    assert changes(results(cells, [filed]), later([cell(check="decomposed", route="steps", passed=200)])) == {
        "fixed": 1
    }


def test_another_gradient_that_goes_wrong_is_new():
    cells = [cell(check="gradient", wrong_value=200)]
    old, new = (finding(check="gradient", part=part, condition="true") for part in ("db", "da"))
    assert changes(results(cells, [old]), later(cells, [new])) == {"appeared": 1}


def test_cases_skipped_for_a_known_crash_are_not_lost():
    crash = finding("crash", condition="axis < 0")
    old = results([cell(passed=100, crash=100)], [crash])
    new = later([cell(passed=100, crash=1, skipped=99)], [replace(crash, known=True)])
    assert changes(old, new) == changes(new, old) == {"remaining": 1}


def test_accuracy():
    loose = [cell(passed=198, approximate=2)]
    assert changes(results(CLEAN), later(loose)) == {"accuracy_dropped": 1}
    assert changes(results(loose), later(CLEAN)) == {"accuracy_gained": 1}
    assert changes(results(CLEAN), later(loose, seed=1)) == {}
    assert changes(results(CLEAN), later([cell(passed=99, approximate=101)], seed=1)) == {
        "accuracy_dropped": 1
    }
    assert changes(results(findings=[NEGATIVE]), later([cell(passed=160, approximate=40)])) == {"fixed": 1}


def test_lost_coverage_says_why():
    new = later([cell(passed=190, unsupported=10, reasons={"no rank above 4": 10})])
    (change,) = compare(results(CLEAN), new).coverage_lost
    assert (change.routes, change.text) == (["plain"], "judged cases went from 200 to 190: no rank above 4")
    assert changes(new, results(CLEAN)) == {"coverage_gained": 1}


def test_a_dropped_dtype_or_backend_is_lost_coverage():
    both = cell(passed=200)
    both.routes["plain"]["int32"] = {"pass": 200}
    assert compare(results([both]), later(CLEAN, seed=1)).coverage_lost[0].dtypes == ["int32"]
    assert changes(results([*CLEAN, cell(backend="b", passed=200)]), later(CLEAN)) == {"coverage_lost": 1}


def test_lone_backends_are_compared_whatever_their_names():
    cells = [cell(backend="b", route="own", passed=160, wrong_value=40)]
    new = later(cells, [replace(NEGATIVE, backend="b", route="own", routes=["own"])])
    assert changes(results(findings=[NEGATIVE]), new) == {"remaining": 1}
    with pytest.raises(UsageError, match="no backend in common"):
        compare(results([*CLEAN, cell(backend="c", passed=1)]), new)


def test_the_words_of_a_limit_do_not_excuse_lost_cases():
    def run(passed, skipped):
        counts = {"pass": passed, "unsupported": 10, "skipped": skipped}
        reasons = {"it would crash": 10, "the route gave none of the gradients": skipped}
        return replace(CLEAN[0], counts=counts, routes={"plain": {"float32": counts}}, reasons=reasons)

    assert changes(results([run(190, 0)]), later([run(10, 180)])) == {"coverage_lost": 1}
