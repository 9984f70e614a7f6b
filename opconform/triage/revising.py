"""Revising an investigation's causes with new evidence, until each has a shrunk case."""

import random
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from opconform.cases.case import Case, case_dtype
from opconform.cases.chooser import WALK
from opconform.cases.generator import CaseId
from opconform.cases.series.registry import is_of_state
from opconform.checks import FORWARD, case_of
from opconform.known import FaultRule
from opconform.results.verdicts import DAMAGE, GOOD, Verdict
from opconform.runner import Evidence, Failure
from opconform.triage.conditions.grouping import Cause
from opconform.triage.investigation import Investigation
from opconform.triage.minimising import MOST_HANGS, Minimiser
from opconform.triage.probe import Probe
from opconform.triage.reproducing import admit, admit_sample, some_of_each_kind
from opconform.triage.thresholds import search_thresholds

# With fewer cases than this to learn from, more are drawn.
LEAST_CASES = 80
# How many cases to try in forks, where they may crash.
RISKY_CASES = 50
MOST_ROUNDS = 4
# What experiments teach can redraw the causes, and so call for more experiments.
EXPLORING_ROUNDS = 2
# A search for a threshold can show that another feature fits better.
SEARCHING_ROUNDS = 2
DONORS = 40
STATE_TRIES = 2


def revise(investigation: Investigation, probe: Probe, evidence: Evidence, relearn: bool) -> None:
    """Once the probe's time is spent it tries no more cases, and the causes stand as far as they got."""
    if relearn:
        _try_deadly_conditions(investigation, probe)
    if _depends_on_earlier_calls(investigation, probe, evidence):
        probe.wary = True
    admit_sample(investigation, probe, evidence)
    like = next(iter(investigation.origins.values()), None)
    if like and len(investigation.seen.sizes) < LEAST_CASES and like.outcome.verdict != Verdict.TIMEOUT:
        _draw(investigation, probe, like, range(RISKY_CASES if investigation.victim else WALK))
    for number in range(MOST_ROUNDS):
        investigation.learn()
        exploring, uncovered = number < EXPLORING_ROUNDS, investigation.uncovered()
        if uncovered:
            admit(investigation, probe, some_of_each_kind(uncovered) if exploring else uncovered)
        causes = investigation.unshrunk() if exploring else []
        explored = [cause for cause in causes if _explore(investigation, probe, cause)]
        if not uncovered and not explored:
            break
    else:
        investigation.learn()
    for _ in range(SEARCHING_ROUNDS):
        if not search_thresholds(investigation, probe):
            break
        investigation.learn()
    for cause in investigation.unshrunk():
        _explore(investigation, probe, cause, final=True)
    investigation.cut_short |= probe.spent()


def _depends_on_earlier_calls(investigation: Investigation, probe: Probe, evidence: Evidence) -> bool:
    """Then one experiment could decide the next, unless each has a fork of its own."""
    for failure in islice((each for each in evidence.failures if is_of_state(each.trial.case)), STATE_TRIES):
        case = investigation.case(failure.trial.case)
        alone = case.earlier and probe.outcome(replace(case, earlier=()), failure.trial.route, risky=True)
        if alone and alone.verdict in GOOD:
            return True
    return False


def learn_from_records(investigation: Investigation, evidence: Evidence) -> None:
    """Where no case can be run again, every record is believed."""
    for which, routes in evidence.passed_on(investigation.place.op).items():
        for route in routes:
            investigation.seen.add(investigation.case(which), route, Verdict.PASS)
    for failure in evidence.failures:
        investigation.enter(failure, varied=False)
    investigation.learn()


def _try_deadly_conditions(investigation: Investigation, probe: Probe) -> None:
    """Batches skip what a crash's condition covers, so only this can show that it covers too much."""
    origins = investigation.origins
    for cause in investigation.causes:
        if cause.rule.deadly:
            like = next(origins[row] for row in cause.rows if row in origins)
            _draw(investigation, probe, like, range(2 * WALK), cause.rule, RISKY_CASES)


def _draw(
    investigation: Investigation,
    probe: Probe,
    like: Failure,
    indices: range,
    within: FaultRule | None = None,
    most: int = WALK,
) -> None:
    """Tries more cases of a failure's series and dtype, on its route."""
    spec, route, model = investigation.spec, like.trial.route, investigation.case(like.trial.case)
    series, dtype = probe.check.series_of(spec, model), case_dtype(spec, model)
    dtype = dtype if dtype in spec.dtypes else spec.main_dtype
    library, needs = investigation.plan.library, investigation.plan.needs_of(investigation.place, route)
    cases = (case_of(library, CaseId(0, spec.op, series, dtype, i, needs)) for i in indices)
    wanted = (case for case in cases if case and (not within or probe.matcher(case).covers(within, route)))
    hangs = 0
    for case in islice(wanted, most):
        if outcome := probe.outcome(case, route, like.outcome.verdict in DAMAGE):
            investigation.observe(case, route, outcome)
            hangs += outcome.verdict == Verdict.TIMEOUT
            if hangs >= MOST_HANGS:
                return


def _explore(investigation: Investigation, probe: Probe, cause: Cause, final: bool = False) -> bool:
    """Shrinks one of its cases, and tries that case's neighbours. False if there was none to start from."""
    others = [other.rule for other in investigation.causes if other is not cause]
    rows = [row for row in cause.rows if row in investigation.origins and row not in investigation.unrepeated]
    if not rows:
        return False
    row = min(rows, key=lambda row: _unsuitability(investigation, investigation.origins[row], others))
    # A case that once shrank out of its cause is now held within it.
    origin, confined = investigation.origins[row], final or row in investigation.explored
    investigation.explored.add(row)
    start, minimiser = (
        investigation.case(origin.trial.case),
        Minimiser(probe, investigation, cause, others, origin),
    )
    case, outcome = minimiser.shrunk(start, confined)
    shrunk = investigation.observe(case, origin.trial.route, outcome)
    investigation.shrunk[shrunk] = origin._replace(
        trial=origin.trial._replace(case=case), outcome=outcome, elements=case.elements
    )
    if confined:
        cause.rows.append(shrunk)
    else:
        minimiser.on_other_routes(case)
        minimiser.wander(case if case.seeds else start, partial(_donor, investigation))
    return True


def _donor(investigation: Investigation, chance: random.Random) -> Case:
    spec = investigation.spec
    return investigation.case(CaseId(0, spec.op, FORWARD.name, spec.main_dtype, chance.randrange(DONORS)))


def _unsuitability(
    investigation: Investigation, failure: Failure, others: Sequence[FaultRule]
) -> tuple[bool, ...]:
    """A hang is slow to shrink, and a case that two bugs share may shrink to the other one."""
    verdict, shared = failure.outcome.verdict, investigation.explaining(others, failure) is not None
    return verdict == Verdict.TIMEOUT, not failure.outcome.ordinary, shared, verdict == Verdict.SPECIAL
