import numpy as np
import pytest

from opconform.cases.generator import CaseId, valid_case
from opconform.cases.names import condition_on, names_of
from opconform.known import FaultRule, Matcher
from opconform.results.verdicts import Verdict
from opconform.triage.conditions.atoms import atoms_of
from opconform.triage.conditions.features import features_of
from opconform.triage.conditions.grouping import causes_of, with_all_guises
from opconform.triage.conditions.observations import Observations
from opconform.triage.conditions.phrases import in_words


def cases_of(library, op, check="forward", dtype="float32", seed=0, count=200):
    return [valid_case(library, CaseId(seed, op, check, dtype, index)) for index in range(count)]


def rules_for(library, op, verdict_of, routes=("plain",), dtypes=("float32",)):
    seen = Observations(library[op], "forward")
    for case in (case for dtype in dtypes for case in cases_of(library, op, dtype=dtype)):
        for route in routes:
            seen.add(case, route, Verdict(verdict_of(case, route) or "pass"), "y")
    return [cause.rule for cause in causes_of("mine", seen)]


@pytest.mark.parametrize(
    ("op", "fails", "words"),
    [
        ("softmax", lambda c: c.attrs["axis"] < 0, "only when axis < 0"),
        ("add", lambda c: c.inputs[0].shape != c.outputs[0].shape, "only when a is broadcast"),
        ("negative", lambda c: c.inputs[0].size >= 16, "only when x has 16 elements or more"),
        ("negative", lambda c: c.inputs[0].size % 8, "only when size(x) is not a multiple of 8"),
        ("reduce_sum", lambda c: c.attrs["keepdims"], "only when keepdims"),
        ("maximum", lambda c: np.isnan(c.inputs[1]).any(), "only when b holds NaN"),
        ("exp", lambda c: (c.inputs[0] > 55).any(), "only when x holds a value above 50"),
        ("exp", lambda c: True, "on any kind of input"),
    ],
)
def test_one_bug_is_one_cause_and_is_put_in_words(library, op, fails, words):
    (rule,) = rules_for(library, op, lambda case, route: "wrong_value" if fails(case) else None)
    assert in_words(rule.when, library[op].outputs) == words
    fresh = cases_of(library, op, seed=9)
    assert all(Matcher(library[op], "forward", case).covers(rule, "plain") for case in fresh if fails(case))


def test_luck_does_not_split_a_bug(library):
    luck = np.random.default_rng(0)
    rules = rules_for(
        library, "softmax", lambda c, _: c.attrs["axis"] < 0 and luck.random() < 0.7 and "wrong_value"
    )
    assert [rule.when for rule in rules] == ["axis < 0"]


def test_a_bug_on_most_values_is_one_cause(library):
    def verdict_of(case, route):
        x = case.inputs[0]
        return ((abs(x) > 1e-3) & (abs(x) < 20) | (x == 0)).any() and "wrong_value"

    assert len(rules_for(library, "exp", verdict_of)) == 1


def test_two_bugs_with_one_verdict_are_two_causes(library):
    def verdict_of(case, route):
        return (case.attrs["axis"] < 0 or case.inputs[0].ndim == 5) and "wrong_value"

    assert {rule.when for rule in rules_for(library, "softmax", verdict_of)} == {"axis < 0", "rank(x) == 5"}


def test_a_bug_of_one_route_stays_apart_from_a_bug_of_all(library):
    def verdict_of(case, route):
        return (case.inputs[0].ndim == 0 or (route == "packed" and case.inputs[0].ndim > 3)) and "wrong_value"

    rules = rules_for(library, "abs", verdict_of, routes=("packed", "plain"))
    assert {(rule.when, rule.routes) for rule in rules} == {
        ("rank(x) == 0", ("packed", "plain")),
        ("rank(x) >= 4", ("packed",)),
    }


def test_a_dtype_can_be_the_condition(library):
    def verdict_of(case, route):
        return case.inputs[0].dtype.kind == "i" and "rejected"

    (rule,) = rules_for(library, "abs", verdict_of, dtypes=("float32", "int8", "int32"))
    assert in_words(rule.when, ()) == "only when x is not floating"


def test_nan_near_a_wrong_number_is_the_same_bug_and_dropped_nan_is_another(library):
    def verdict_of(case, route):
        if case.attrs["keepdims"]:
            return "wrong_value" if np.isfinite(case.inputs[0]).all() else "special"
        return np.isnan(case.inputs[0]).any() and "special"

    rules = rules_for(library, "reduce_max", verdict_of)
    assert [(rule.verdicts[0], rule.when.split(" and ")[0]) for rule in rules] == [
        ("wrong_value", "keepdims"),
        ("special", "any_nan(x)"),
    ]


@pytest.mark.parametrize(
    ("op", "check"), [("reduce_sum", "gradient"), ("concat", "forward"), ("cast", "forward")]
)
def test_every_atom_means_as_an_expression_what_it_meant_when_learnt(library, op, check):
    spec, features = library[op], features_of(library[op], check)
    cases = [
        case for dtype in ("float32", "float16") for case in cases_of(library, op, check, dtype, count=12)
    ]
    names = [names_of(spec, case) for case in cases]
    atoms, truth = atoms_of(features.listed, np.array([features.measure(each) for each in names]))
    for atom, row in zip(atoms, truth, strict=True):
        condition = condition_on(spec, check, atom.source, spec.where)
        assert [condition.holds(each) for each in names] == row.tolist(), atom.source
        assert in_words(atom.source, spec.outputs).startswith("only when ")


def test_words_name_routes_rules_and_alternatives():
    words = in_words("axis < 0 or size(x) == 0 and keepdims", (), ["a", "b"], "in_range")
    assert (
        words
        == "only on a and b, when the rule in_range is broken and axis < 0, or when x is empty and keepdims"
    )


@pytest.mark.parametrize(
    ("seen", "unstable", "listed"),
    [
        (["crash"], False, {"crash"}),
        (["corrupted"], False, {"corrupted"}),
        (["wrong_value"], False, {"wrong_value", "special"}),
        (["special"], True, {"wrong_value", "special"}),
        (["wrong_value", "crash"], False, {"wrong_value", "special", "crash", "timeout", "corrupted"}),
    ],
)
def test_a_memory_fault_lists_all_that_it_can_show_as(seen, unstable, listed):
    rule = FaultRule("mine", "abs", "forward", tuple(map(Verdict, seen)), unstable=unstable)
    assert set(with_all_guises(rule, ["float32"]).verdicts) == listed
