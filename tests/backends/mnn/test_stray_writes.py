from contextlib import closing
from threading import Event

import numpy as np
import pytest

from opconform.cases.given import given_case
from opconform.checks import Record, Trial
from opconform.known import FaultRule
from opconform.plan import Plan, Request
from opconform.results.verdicts import Verdict
from opconform.runner.rule_checks import RuleChecks
from opconform.workers import Launch, Supervisor


@pytest.mark.parametrize(
    ("route", "verdicts", "replaced"),
    [
        ("expr.exp/NCHW/4 threads", (Verdict.CRASH, Verdict.CORRUPTED), True),
        ("expr.exp/NCHW/4 threads", (Verdict.CRASH,), False),
        ("expr.exp/NCHW", (Verdict.CRASH, Verdict.CORRUPTED), False),
    ],
)
def test_a_worker_is_replaced_after_a_threaded_case_that_may_have_written_astray(
    describe, library, route, verdicts, replaced
):
    plan, launch = Plan(Request(), library, ["exp"], {"mnn": describe("mnn")}), Launch("mnn")
    rule = FaultRule(backend="mnn", op="exp", check="forward", verdicts=verdicts, reason="r")
    case = given_case(library["exp"], [np.zeros(5000, np.float32)], {})
    held = [Record(Trial(case, "forward", route), {}, case.elements)]
    with closing(Supervisor(Request.timeout, Event())) as supervisor:
        worker = supervisor.worker(launch)
        # As in a batch, so that the threads are the worker's and no fork can have them.
        supervisor.replay_one(launch, held[0].trial, forked=False)
        (record,) = RuleChecks(plan, supervisor, launch, [rule]).try_held_back(rule, held, False)
        assert record.outcome(None).verdict == Verdict.PASS
        assert (supervisor.worker(launch) is not worker) == replaced
