"""A route that is wired wrongly gets nothing right, so each one must answer some generated case correctly."""

import subprocess
import sys
from collections import defaultdict
from contextlib import closing
from threading import Event

from opconform.checks import drawn
from opconform.plan import Batch, Request
from opconform.results.model import Place
from opconform.results.verdicts import GOOD
from opconform.workers import Launch, Supervisor
from opconform.workers.messages import RunBatch

# They are wrong on every ordinary number: see docs/faults/nnacl.md.
ALWAYS_WRONG = {"Float32ToShort", "QuantizeRoundParameterWithSinglePrecision"}
# Fewer could be right with the arguments in the wrong order.
ENOUGH_ELEMENTS = 4
STEP = 5


def is_telling(library, record):
    good = any(outcome.verdict in GOOD for outcome in record.outcomes.values())
    return (
        good
        and all(x.size for x in drawn(library, record.trial.case).inputs)
        and record.elements >= ENOUGH_ELEMENTS
    )


def never_right(supervisor, library, op, kind, routes):
    spec = library[op]
    waiting = {route.name for route in routes} - ALWAYS_WRONG
    for start in range(0, Request.cases, STEP):
        dtypes = {dtype for route in routes if route.name in waiting for dtype in route.dtypes} & set(
            spec.dtypes
        )
        if dtypes:
            batch = Batch(
                Place("nnacl", op, kind), 0, kind, tuple(sorted(dtypes)), range(start, start + STEP)
            )
            reply = supervisor.worker(Launch("nnacl")).run(RunBatch(batch))
            assert reply.error is None
            waiting -= {record.trial.route for record in reply.records if is_telling(library, record)}
    return waiting


def test_every_route_answers_some_case_correctly(describe, library):
    groups = defaultdict(list)
    for route in describe("nnacl").routes:
        groups[route.op, route.kind].append(route)
    with closing(Supervisor(Request.timeout, Event())) as supervisor:
        wrong = {
            (op, kind): never_right(supervisor, library, op, kind, routes)
            for (op, kind), routes in groups.items()
        }
    assert {key: names for key, names in wrong.items() if names} == {}


def test_an_inference_route_is_named_after_the_function_that_the_library_registers(describe):
    describe("nnacl")
    script = """
from opconform.backends.nnacl import adapter, op_types, structs
names = adapter.inference_names(adapter.load(adapter.nnacl_library(adapter.Setup())))
print([row.op for row in op_types.OP_TYPES if names[structs.PRIM_TYPES[row.prim_type]] != row.inference])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"
