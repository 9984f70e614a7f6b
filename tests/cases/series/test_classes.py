"""Every class of values comes in each of some shapes."""

from collections import defaultdict

import numpy as np
import pytest

from opconform.cases.generator import CaseId
from opconform.cases.given import given_case
from opconform.cases.library import open_library
from opconform.cases.values import FLOAT_CLASSES
from opconform.checks import CHECK_BY_NAME, FORWARD, drawn
from opconform.judge.answers import judge_values
from opconform.results.verdicts import FAILURES

LIBRARY = open_library()
SERIES = "forward_classes"
OWN = """
op: own
inputs: {x: {dtype: float32}}
outputs: {y: {dtype: float32, shape: shape(x)}}
define: {y: -x}
"""


def cases_of(op, dtype="float32", seed=0, library=LIBRARY, stop=200):
    further = FORWARD.further(library, library[op], list(dict.fromkeys(["float32", dtype])), 200)
    indices = [i for f in further if (f.series, f.dtype) == (SERIES, dtype) for i in f.indices(range(stop))]
    return [drawn(library, CaseId(seed, op, SERIES, dtype, index)) for index in indices]


@pytest.mark.parametrize(("dtype", "count"), [("float32", 48), ("float16", 16)])
def test_each_class_has_the_same_shapes(dtype, count):
    shapes = defaultdict(list)
    for case in cases_of("add", dtype):
        shapes[case.values].append([x.shape for x in case.inputs])
    assert set(shapes) == set(FLOAT_CLASSES)
    assert len(shapes["normal"]) == count
    assert all(each == shapes["normal"] for each in shapes.values())


@pytest.mark.parametrize("op", ["prelu", "adam_step", "where", "cast", "clip", "swiglu", "pow"])
def test_the_cases_keep_the_rules_of_the_op(op):
    for case in cases_of(op)[::7]:
        given = given_case(LIBRARY[op].taking(case.given), case.inputs, case.attrs)
        assert (given.broken, given.outputs) == (None, case.outputs)


def test_they_keep_to_the_domain_that_the_spec_draws():
    ordinary = [case for case in cases_of("acos") if case.values in ("normal", "huge", "far_below")]
    assert max(np.abs(case.inputs[0]).max() for case in ordinary) <= 1


def test_the_seed_changes_the_values_alone():
    first, second = (cases_of("leaky_relu", seed=seed)[100] for seed in (0, 1))
    assert (first.attrs, first.outputs, first.values) == (second.attrs, second.outputs, second.values)
    assert not np.array_equal(first.inputs[0], second.inputs[0])


def test_a_longer_run_has_no_more_of_them():
    assert len(cases_of("abs", stop=5000)) == len(cases_of("abs"))


def test_only_the_forward_check_of_an_elementwise_op_has_them():
    assert not cases_of("softmax")
    gradient = CHECK_BY_NAME["gradient"].further(LIBRARY, LIBRARY["add"], ["float32"], 200)
    assert not any("classes" in each.series for each in gradient)


@pytest.mark.parametrize(
    "entry",
    [
        "draw: {x: 'tensor([2, 3])'}",
        "draw: {x: 'tensor(any_shape(2, 2))'}",
        "draw: {s: any_shape(), x: 'tensor([prod(s)])'}",
        "attrs: {n: {type: int}}\ndraw: {x: tensor(any_shape()), n: size(x)}",
        "requires: {matrix: rank(x) == 2}",
        "assumes: {few: 'len(values(x)) < 9'}",
    ],
)
def test_an_op_that_takes_only_some_shapes_or_values_has_none(tmp_path, entry):
    (tmp_path / "own.yaml").write_text(f"{OWN}{entry}\n")
    assert not cases_of("own", library=open_library([tmp_path]))


@pytest.mark.parametrize(
    "draw",
    [
        "{x: 'tensor(any_shape())', z: 'tensor(shape(x))'}",
        "{s: any_broadcast(), x: 'tensor(s[0])', z: 'tensor(s[0])'}",
    ],
)
def test_inputs_that_are_drawn_in_one_shape_are_not_broadcast(tmp_path, draw):
    spec = OWN.replace("{x: {dtype: float32}}", "{x: {dtype: float32}, z: {dtype: float32}}")
    (tmp_path / "own.yaml").write_text(f"{spec}draw: {draw}\n")
    pairs = [case.inputs for case in cases_of("own", library=open_library([tmp_path]))]
    assert {x.shape == z.shape for x, z in pairs} == {True}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("width", [4, 8, 16])
def test_a_nan_that_is_lost_only_in_the_tail_of_a_broadcast_is_met(seed, width):
    def maximum(a, b):
        y = np.maximum(a, b)
        if b.size == 1 and y.size > width and y.size % width:
            y.reshape(-1)[-(y.size % width) :] = np.fmax(a, b).ravel()[-(y.size % width) :]
        return [y]

    expectations = FORWARD.expectations(LIBRARY, cases_of("maximum", seed=seed))
    assert any(
        judge_values(each, (), maximum(*each.case.inputs)).verdict in FAILURES for each in expectations
    )
