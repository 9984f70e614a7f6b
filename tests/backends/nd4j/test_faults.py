"""Faults of ND4J 1.0.0-M2.1, on tiny inputs and as generated cases find them; and no false alarm."""

from contextlib import closing
from threading import Event

import numpy as np
import pytest

from opconform.cases.generator import CaseId, valid_case
from opconform.checks import Trial
from opconform.plan import Request
from opconform.results.verdicts import GOOD
from opconform.workers import Launch, Supervisor

ONES = [[1, 1], [1, 1]]
LAYOUTS = ("", "/f", "/view", "/prefilled")


@pytest.fixture(scope="module")
def verdicts(describe, library):
    """Each verdict of a route on those of a default run's float32 cases that pass a filter.

    A whole run would also try the cases that kill the JVM, and each of those costs a restart.
    """
    describe("nd4j")

    def verdicts(op, check, route, wanted):
        for index in range(Request.cases):
            case = valid_case(library, CaseId(0, op, check, "float32", index))
            if all(x.size for x in case.inputs) and wanted(*case.inputs, **case.attrs):
                (record,) = supervisor.replay(Launch("nd4j"), [Trial(case, check, route)], fresh=False)
                yield from (outcome.verdict for outcome in record.outcomes.values())

    with closing(Supervisor(Request.timeout, Event())) as supervisor:
        yield verdicts


def got(outcome, position=0):
    return outcome.evidence[0][position].values


@pytest.mark.parametrize("route", ["divide_bp", "SameDiff.DivOp"])
def test_gradient_of_a_one_element_divisor_is_wrong(try_case, verdicts, route):
    assert got(try_case("nd4j", "divide", "gradient", route, [1, 2, 3], 2, dy=[1, 1, 1]), 1) == [-4.5]
    assert "wrong_value" in verdicts("divide", "gradient", route, lambda a, b: b.size == 1)


@pytest.mark.parametrize("route", ["maximum_bp", "SameDiff.Max"])
def test_gradient_of_maximum_is_wrong_under_broadcasting(try_case, verdicts, route):
    assert got(try_case("nd4j", "maximum", "gradient", route, [[1, 5], [4, 2]], [3, 3], dy=ONES), 1) == [2, 2]
    assert "wrong_value" in verdicts("maximum", "gradient", route, lambda a, b: 1 < b.size < a.size)


def test_a_vector_plus_a_one_by_one_matrix_loses_an_axis(try_case):
    assert try_case("nd4j", "add", "forward", "add", [1, 2], [[3]]).verdict == "wrong_shape"
    assert try_case("nd4j", "add", "forward", "add", [1, 2], [[[3]]]).verdict == "pass"


def test_a_float16_sum_of_ones_stops_at_2048(try_case):
    outcome = try_case(
        "nd4j", "reduce_sum", "forward", "reduce_sum", np.ones((2, 4096), np.float16), axes=(1,)
    )
    assert (outcome.verdict, got(outcome)) == ("wrong_value", [2048, 2048])


def test_roll_misplaces_the_tail(try_case, verdicts):
    outcome = try_case("nd4j", "roll", "forward", "roll", [1, 2, 3, 4, 5], shift=(3,), axis=(0,))
    assert got(outcome) == [3, 4, 5, 2, 1]
    assert "wrong_value" in verdicts("roll", "forward", "roll", lambda x, **_: x.ndim == 1)


def test_samediff_sum_is_wrong_on_a_kept_negative_axis_while_the_custom_op_is_right(try_case, verdicts):
    def reduce_by(route):
        return try_case(
            "nd4j", "reduce_sum", "forward", route, [[1, 2, 3], [4, 5, 6]], axes=(-2,), keepdims=True
        )

    def is_kept_and_negative(x, axes, keepdims):
        return x.size < 100 and keepdims and min(axes, default=0) < 0

    assert got(reduce_by("SameDiff.Sum")) == [21, 0, 0]
    assert reduce_by("reduce_sum").verdict == "pass"
    assert "wrong_value" in verdicts("reduce_sum", "forward", "SameDiff.Sum", is_kept_and_negative)


@pytest.mark.parametrize(("reduction", "dy"), [("none", [[3, -2]]), ("sum", 3), ("mean", 3)])
@pytest.mark.parametrize(
    ("op", "name"),
    [
        ("mse_loss", "MeanSquaredErrorLoss"),
        ("binary_cross_entropy", "LogLoss"),
        ("bce_with_logits", "SigmoidCrossEntropyLoss"),
    ],
)
def test_gradient_of_a_loss_is_scaled_by_dy(try_case, op, name, reduction, dy):
    outcome = try_case(
        "nd4j", op, "gradient", f"SameDiff.{name}", [[0.4, 0.7]], [[0.1, 0.8]], dy=dy, reduction=reduction
    )
    assert outcome.verdict == "pass"


@pytest.mark.parametrize(
    ("check", "route"),
    [
        *(("forward", f"softmax{layout}") for layout in LAYOUTS),
        *(("gradient", f"softmax_bp{layout}") for layout in LAYOUTS),
        ("forward", "SameDiff.SoftMax"),
        ("gradient", "SameDiff.SoftMax"),
    ],
)
def test_softmax_is_right_on_ordinary_input(verdicts, check, route):
    found = set(verdicts("softmax", check, route, lambda x, axis: np.all(np.abs(x) < 1e30)))
    assert "pass" in found
    assert found <= {*GOOD, "skipped"}


def test_an_overrun_is_charged_to_its_own_case_and_spares_the_next(try_case):
    overrun = try_case("nd4j", "remainder", "gradient", "floormod_bp", [7], [2, 3, 4], dy=[1, 1, 1])
    assert (overrun.verdict, overrun.message) == ("corrupted", "ND4J wrote outside an array")
    assert try_case("nd4j", "add", "forward", "add", [1], [2]).verdict == "pass"


def test_a_write_before_a_supplied_output_is_seen(try_case):
    assert (
        try_case("nd4j", "squeeze", "forward", "squeeze/prefilled", [[1, 2]], axis=(0,)).verdict
        == "corrupted"
    )
