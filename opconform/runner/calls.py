"""Which calls of a workload have been judged."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from opconform.cases.aimed.aims import WorkloadCall
from opconform.cases.generator import CaseId
from opconform.checks import Record
from opconform.plan import Plan
from opconform.results.checks import DIRECT_CHECKS
from opconform.results.model import Place
from opconform.results.verdicts import NOT_JUDGED


@dataclass
class CallLog:
    judged: set[WorkloadCall] = field(default_factory=set)
    # By call and place, why some case of it was not judged.
    reasons: dict[tuple[WorkloadCall, Place], str] = field(default_factory=dict)

    def add(self, plan: Plan, place: Place, records: Iterable[Record]) -> None:
        if not _speaks_for_op(plan, place):
            return
        for record in records:
            which = record.trial.case
            if isinstance(which, CaseId) and isinstance(which.aim, WorkloadCall):
                outcome = record.outcome(None)
                # A case that is held back for a known crash has its verdict already.
                if outcome.verdict not in NOT_JUDGED or outcome.rule is not None:
                    self.judged.add(which.aim)
                else:
                    self.reasons.setdefault((which.aim, place), outcome.message)

    def join(self, other: "CallLog") -> None:
        self.judged |= other.judged
        self.reasons |= other.reasons

    def unjudged(self, plan: Plan, places: Collection[Place]) -> dict[WorkloadCall, str]:
        """Of the calls of these places' ops, each with a message."""
        messages = {}
        for call in plan.calls:
            whys = {
                place.backend: self._why(plan, call, place)
                for place in reversed(plan.places)
                if place.op == call.op and place in places
            }
            if whys and call not in self.judged:
                listed = "; ".join(f"{backend}: {why}" for backend, why in sorted(whys.items()))
                messages[call] = f"{call.where}: no backend judged this call of {call.op} ({listed})"
        return messages

    def _why(self, plan: Plan, call: WorkloadCall, place: Place) -> str:
        reason = self.reasons.get((call, place)) or plan.why_unsupported(place)
        return reason or f"it has no route for {call.dtype or 'a dtype that suits the call'}"


def _speaks_for_op(plan: Plan, place: Place) -> bool:
    """A decomposition or an inferred shape cannot stand in for a kernel that the run was to call."""
    direct = (place._replace(check=check) for check in DIRECT_CHECKS if check in plan.request.checks)
    return place.check in DIRECT_CHECKS or not any(map(plan.route_names, direct))
