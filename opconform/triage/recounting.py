"""Correcting a tally once some of its failures turn out to be the work of an earlier case."""

from collections.abc import Sequence

from opconform.cases.generator import CaseId
from opconform.checks import Trial, matcher_for
from opconform.judge.outcome import Outcome
from opconform.plan import Plan
from opconform.results.model import Place
from opconform.results.verdicts import FAILURES, CrashSkip, Verdict
from opconform.runner import Failure, Tally, count


def clear_victims(tally: Tally, backend: str, victims: Sequence[Failure]) -> None:
    for victim in victims:
        cell = tally.cell(Place(backend, victim.source.case.op, victim.source.check))
        route, ordinary = victim.source.route, victim.outcome.ordinary
        count(cell, route, victim.dtype, victim.outcome.verdict, -1, ordinary)
        count(cell, route, victim.dtype, Verdict.SKIPPED, 1, ordinary)
        _note(tally, cell.place, victim.source, Verdict.SKIPPED)
        cell.reasons[CrashSkip.POLLUTED.value] = cell.reasons.get(CrashSkip.POLLUTED, 0) + 1


def charge(plan: Plan, backend: str, polluter: Trial, own: Outcome, victim: Failure) -> Failure | None:
    """The polluter as a new failure, unless a known fault explains the damage."""
    case, rules = plan.case(polluter.case), [rule for rule in plan.book.rules if rule.backend == backend]
    matcher = matcher_for(plan.library, polluter._replace(case=case))
    # What follows the acceptance of invalid input is the same fault. A known wrong number is no excuse.
    verdicts = [Verdict.CORRUPTED, *([own.verdict] if own.verdict == Verdict.ACCEPTED else [])]
    if any(matcher.explaining(rules, polluter.route, verdict, "") is not None for verdict in verdicts):
        return None
    message = (
        f"this case damages the process: after it, a case of {victim.source.case.op} that passes alone "
        f"gives {victim.outcome.verdict} ({victim.outcome.message})"
    )
    assert isinstance(polluter.case, CaseId)
    outcome = Outcome(Verdict.CORRUPTED, message, ordinary=own.ordinary)
    return Failure(polluter, outcome, polluter, polluter.case.dtype, case.elements)


def recount(tally: Tally, place: Place, polluter: Failure, counted_as: Verdict) -> None:
    """A polluter that failed in its own right stays counted with that finding."""
    cell, route = tally.cell(place), polluter.trial.route
    # It may have run before this tally began.
    if counted_as not in FAILURES and cell.routes.get(route, {}).get(polluter.dtype, {}).get(counted_as):
        count(cell, route, polluter.dtype, counted_as, -1, polluter.outcome.ordinary)
        count(cell, route, polluter.dtype, Verdict.CORRUPTED, 1, polluter.outcome.ordinary)
        _note(tally, place, polluter.trial, Verdict.CORRUPTED)


def _note(tally: Tally, place: Place, trial: Trial, verdict: Verdict) -> None:
    if isinstance(which := trial.case, CaseId):
        tally.trials[place, which.seed].note(trial.route, which.series, which.dtype, which.index, verdict)
