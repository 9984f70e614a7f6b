"""The routes that only libnnacl's aarch64 build has."""

from contextlib import closing
from threading import Event

import numpy as np
import pytest

from opconform.cases.given import given_case
from opconform.checks import Trial
from opconform.plan import Request
from opconform.results.verdicts import GOOD
from opconform.workers import Launch, Supervisor


@pytest.fixture(scope="module")
def verdict(on_arm, library):
    def verdict(op, route, *inputs, **attrs):
        spec = library[op].taking(("c",) if op == "gemm" and len(inputs) == 3 else ())
        case = given_case(spec, [np.array(x, np.float32) for x in inputs], attrs)
        record = supervisor.replay_one(Launch("nnacl", on_arm), Trial(case, "forward", route), forked=False)
        return record.outcome(None).verdict

    with closing(Supervisor(Request.timeout, Event())) as supervisor:
        yield verdict


@pytest.mark.parametrize(
    ("op", "route", "shapes", "attrs"),
    [
        ("matmul", "MatMulOpt", [(2, 13, 7), (2, 7, 9)], {}),
        ("matmul", "MatMulOpt/transposed", [(2, 13, 7), (7, 9)], {}),
        ("gemm", "MatMulOpt", [(13, 513), (9, 513), (9,)], {"transB": True}),
        ("gemm", "MatVecMulFp32Neon64", [(2, 7), (7, 13), (13,)], {}),
        ("gemm", "GemmIsNotPackByRow", [(14, 7), (7, 1), (1,)], {}),
        ("lstm", "Lstm/unpacked r", [(3, 1, 2), (2, 36, 2), (2, 36, 9)], {"direction": "bidirectional"}),
    ],
)
def test_operands_that_fill_no_whole_tile_are_packed_rightly(verdict, op, route, shapes, attrs):
    random = np.random.default_rng(0)
    assert verdict(op, route, *(random.uniform(-0.3, 0.3, shape) for shape in shapes), **attrs) in GOOD


@pytest.mark.parametrize(("rows", "expected"), [(2, "special"), (8, "pass")])
def test_only_the_assembly_for_four_rows_clears_its_weights(verdict, rows, expected):
    weights = [[np.inf], [1], [1], [1], [1]]
    assert verdict("gemm", "GemmIsNotPackByRow", np.ones((rows, 5)), weights) == expected
