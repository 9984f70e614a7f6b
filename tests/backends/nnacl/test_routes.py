"""A route that is wired wrongly gets nothing right, so each one must answer some generated case correctly."""

import math
import subprocess
import sys
from collections import defaultdict
from contextlib import closing
from threading import Event

import pytest

from opconform.checks import CHECK_BY_NAME, drawn
from opconform.plan import Batch, Request
from opconform.results.model import Place
from opconform.results.verdicts import GOOD
from opconform.workers import CircuitBreaker, Launch, Supervisor

# They are wrong on every ordinary number, as their shipped rules say.
ALWAYS_WRONG = {"Float32ToShort", "QuantizeRoundParameterWithSinglePrecision"}
# Fewer could be right with the arguments in the wrong order.
ENOUGH_ELEMENTS = 4
STEP = 5


def is_telling(library, record):
    if not any(outcome.verdict in GOOD for outcome in record.outcomes.values()):
        return False
    case = drawn(library, record.trial.case)
    from_scalars = case.op in ("arange", "full")
    elements = math.prod(case.outputs[0].shape) if from_scalars else record.elements
    return all(x.size for x in case.inputs) and elements >= ENOUGH_ELEMENTS


def never_right(supervisor, library, op, kind, aim, routes):
    spec = library[op]
    waiting = {route.name for route in routes} - ALWAYS_WRONG

    def take(records, _):
        waiting.difference_update(record.trial.route for record in records if is_telling(library, record))

    for start in range(0, Request.cases, STEP):
        dtypes = {dtype for route in routes if route.name in waiting for dtype in route.dtypes} & set(
            spec.dtypes
        )
        if dtypes:
            indices = range(start, start + STEP)
            batch = Batch(Place("nnacl", op, kind), 0, kind, tuple(sorted(dtypes)), indices, aim=aim)
            # Some routes crash on some cases, which `run_batch` survives.
            supervisor.run_batch(Launch("nnacl"), batch, CircuitBreaker(lambda _: frozenset()), take)
    return waiting


@pytest.mark.slow
def test_every_route_answers_some_case_correctly(describe, library):
    groups = defaultdict(list)
    for route in describe("nnacl").routes:
        groups[route.op, route.kind, CHECK_BY_NAME[route.kind].aim_for(library[route.op], route)].append(
            route
        )
    with closing(Supervisor(Request.timeout, Event())) as supervisor:
        wrong = {key: never_right(supervisor, library, *key, routes) for key, routes in groups.items()}
    assert {key: names for key, names in wrong.items() if names} == {}


def test_an_inference_route_is_named_after_the_function_that_the_library_registers(describe):
    describe("nnacl")
    script = """
from opconform.backends.nnacl import adapter, op_types, structs
names = adapter.inference_names(adapter.load(adapter.nnacl_library(adapter.Setup())))
print([row.op for row in op_types.OP_TYPES if names[structs.PRIM_TYPES[row.prim_type]] != row.inference])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"
