"""Triage on a kernel that is a Python predicate, with no worker."""

from collections import Counter

import pytest

from opconform.backends.description import BackendInfo, RouteInfo
from opconform.cases.generator import CaseId
from opconform.checks import CHECK_BY_NAME, Record, Trial
from opconform.judge.outcome import Outcome
from opconform.known import Matcher
from opconform.plan import Plan, Request
from opconform.results.model import BackendData, Place
from opconform.results.verdicts import Verdict
from opconform.runner import Tally
from opconform.triage import Investigation, Triage, is_established
from opconform.triage.revising import revise

PLACE = Place("lib", "negative", "forward")


@pytest.fixture
def plan(library):
    backend = BackendInfo(BackendData("lib", "1"), (RouteInfo("negative", "forward", "r", ("float32",)),))
    return Plan(Request(), library, ["negative"], {"lib": backend})


class PredicateProbe:
    supervisor = launch = None
    check = CHECK_BY_NAME["forward"]

    def __init__(self, plan, verdict_of):
        self.plan, self.place = plan, PLACE
        self.spec, self.verdict_of = plan.library["negative"], verdict_of

    def outcome(self, case, route, risky, patient=False):
        return Outcome(self.verdict_of(case.inputs[0]))

    def matcher(self, case):
        return Matcher(self.spec, "forward", case)

    def routes(self, case):
        return ["r"]

    def overdue(self):
        return False

    def spent(self):
        return False


def tally_of(plan, verdict_of, seed=0):
    tally = Tally()
    for index in range(200):
        case = plan.case(which := CaseId(seed, "negative", "forward", "float32", index))
        record = Record(
            Trial(which, "forward", "r"), {None: Outcome(verdict_of(case.inputs[0]))}, case.elements
        )
        tally.add("lib", record, "float32", [])
    tally.close()
    return tally


def investigated(plan, verdict_of, *tallies):
    investigation = Investigation(plan, PLACE)
    for tally in tallies or [tally_of(plan, verdict_of)]:
        investigation.add(tally.evidence[PLACE])
        revise(investigation, PredicateProbe(plan, verdict_of), tally.evidence[PLACE], relearn=False)
    investigation.conclude()
    return investigation.faults


def wrong_when(condition):
    return lambda x: Verdict.WRONG_VALUE if condition(x) else Verdict.PASS


def test_a_bug_gets_its_condition_and_its_smallest_case(plan):
    (fault,) = investigated(plan, wrong_when(lambda x: x.ndim == 3))
    assert (fault.rule.when, fault.rule.case.inputs[0].ndim) == ("rank(x) == 3", 3)
    assert fault.rule.case.elements <= 1
    assert is_established(fault)


def test_two_bugs_are_two_faults_and_each_failure_counts_once(plan):
    def verdict_of(x):
        return Verdict.WRONG_SHAPE if x.ndim == 5 else wrong_when(lambda x: x.ndim == 1)(x)

    tally = tally_of(plan, verdict_of)
    faults = investigated(plan, verdict_of, tally)
    counted = {fault.rule.verdicts[0]: fault.sighting.count for fault in faults}
    assert {**counted, "pass": 200 - sum(counted.values())} == tally.cell(PLACE).counts


def test_failures_beyond_those_kept_are_counted_in_every_round(plan):
    verdict_of = wrong_when(lambda x: x.ndim == 3)
    tallies = [tally_of(plan, verdict_of, seed) for seed in (0, 1)]
    for tally in tallies:
        tally.evidence[PLACE].surplus = Counter({("r", Verdict.WRONG_VALUE): 1000})
    (fault,) = investigated(plan, verdict_of, *tallies)
    assert fault.sighting.count == 2000 + sum(tally.cell(PLACE).counts["wrong_value"] for tally in tallies)


def test_without_workers_the_records_alone_give_the_condition(plan):
    triage = Triage(plan, None)
    assert triage.find_causes(tally_of(plan, wrong_when(lambda x: x.ndim == 3))) == {PLACE}
    assert [fault.rule.when for fault in triage.faults()] == ["rank(x) == 3"]
    assert triage.find_causes(tally_of(plan, wrong_when(lambda x: x.ndim == 3), seed=1)) == set()


def test_failures_that_were_not_investigated_are_grouped_by_kind(plan):
    triage = Triage(plan, None)
    triage.take_in(tally_of(plan, wrong_when(lambda x: x.ndim in (1, 5))))
    assert [(fault.investigated, fault.rule.when) for fault in triage.faults()] == [(False, "true")]
