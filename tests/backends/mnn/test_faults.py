"""Faults of MNN 3.6.1: each is shown on a tiny input, and is found by generated cases alone."""

import platform

import numpy as np
import pytest

from opconform.results.verdicts import FAILURES

needs_x86 = pytest.mark.skipif(platform.machine() != "x86_64", reason="the fault is in an SSE kernel")


def found(survey, op, check, route, verdict):
    findings = survey("mnn", op, checks=(check,)).findings
    return [f for f in findings if route in f.routes and verdict in f.verdicts]


def got(outcome):
    return outcome.evidence[0][0]


def test_broadcast_gradient_has_the_wrong_shape_when_dims_are_added_and_stretched(try_case, survey):
    route, shape = "expr.broadcast_to/NCHW", (7, 2, 3, 3)
    x, dy = np.ones((2, 3, 1), np.float32), np.ones(shape, np.float32)
    assert got(try_case("mnn", "broadcast_to", "gradient", route, x, dy=dy, shape=shape)).shape == [
        7,
        2,
        1,
        3,
    ]
    assert found(survey, "broadcast_to", "gradient", route, "wrong_shape")


def test_fused_softmax_is_wrong_for_large_logits_on_a_short_inner_axis(try_case, survey):
    # Rows longer than the widest vector take the faulty path on every CPU.
    outcome = try_case("mnn", "softmax", "forward", "expr.softmax/NCHW", [[88] * 17, [89] * 17], axis=0)
    assert got(outcome).values == pytest.approx([0.5] * 34, abs=1e-3)
    assert found(survey, "softmax", "forward", "expr.softmax/NCHW", "wrong_value")
    assert not found(survey, "softmax", "forward", "lowered/NCHW", "wrong_value")


@needs_x86
def test_less_orders_negative_floats_backwards(try_case, survey):
    outcome = try_case("mnn", "less", "forward", "expr.less/NCHW", [-1, -2], [-2, -1])
    assert got(outcome).values == [True, False]
    assert found(survey, "less", "forward", "expr.less/NCHW", "wrong_value")


def test_a_packed_operand_is_misread_beside_one_element_of_higher_rank(try_case):
    a, b = [[[10]]], [[1, 2], [3, 4]]
    assert got(try_case("mnn", "add", "forward", "expr.add/NC4HW4", a, b)).values == [11, 13, 12, 14]
    assert try_case("mnn", "add", "forward", "expr.add/NCHW", a, b).verdict == "pass"


def test_nearest_rounding_goes_wrong_only_at_real_sizes(try_case):
    def verdict(width):
        route, x = "model.Interp/NC4HW4", [[[[0, 1, 0]]]]
        return try_case("mnn", "resize_nearest", "forward", route, x, sizes=(1, width)).verdict

    assert (verdict(499), verdict(517)) == ("pass", "wrong_value")


def test_reduce_max_shares_its_gradient_between_rows(try_case, survey):
    route = "expr.reduce_max/NCHW"
    outcome = try_case("mnn", "reduce_max", "gradient", route, [[1, 2], [4, 3]], dy=[1, 1], axes=(1,))
    assert got(outcome).values == [0, 0.5, 0.5, 0]
    assert found(survey, "reduce_max", "gradient", route, "wrong_value")


def test_matmul_of_two_vectors_kills_the_process(try_case, survey):
    assert try_case("mnn", "matmul", "forward", "expr.matmul/NCHW", [1, 2], [1, 2]).verdict == "crash"
    crashes = found(survey, "matmul", "forward", "expr.matmul/NCHW", "crash")
    assert any(all(len(tensor.shape) == 1 for tensor in crash.case.inputs) for crash in crashes)


def test_float_add_raises_no_false_alarm(survey):
    results = survey("mnn", "add", checks=("forward",))
    (cell,) = results.cells
    for route, by_dtype in cell.routes.items():
        assert by_dtype["float32"]["pass"] > 0
        assert route == "expr.add/NC4HW4" or not set(by_dtype["float32"]) & set(FAILURES)
    # The packed route has one real fault, beside a single element of higher rank.
    (finding,) = results.findings
    assert sorted(tensor.shape for tensor in finding.case.inputs) == [[1, 1, 1], [1, 2]]
