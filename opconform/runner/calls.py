"""Which calls of a workload have been judged."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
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
        """Of the calls of these places' ops, each with the backends' reasons."""
        by_op = defaultdict(list)
        for place in reversed(plan.places):
            if place in places:
                by_op[place.op].append(place)
        reasons = {}
        for call in plan.calls:
            if call.op in by_op and call not in self.judged:
                whys = {place.backend: self._why(plan, call, place) for place in by_op[call.op]}
                reasons[call] = "; ".join(f"{backend}: {why}" for backend, why in sorted(whys.items()))
        return reasons

    def _why(self, plan: Plan, call: WorkloadCall, place: Place) -> str:
        reason = self.reasons.get((call, place)) or plan.why_unsupported(place)
        return reason or f"it has no route for {call.dtype or 'a dtype that suits the call'}"


def unjudged_message(call: WorkloadCall, reasons: str) -> str:
    return f"{call.where}: no backend judged this call of {call.op} ({reasons})"


def unjudged_notes(plan: Plan, unjudged: Mapping[WorkloadCall, str]) -> list[str]:
    """On the calls of models: one note for the ops that no backend has, and one for each other reason."""
    lacked: set[str] = set()
    by_reason = defaultdict(list)
    for call, reasons in unjudged.items():
        if not call.of_model:
            continue
        if any(backend.routes_of(call.op) for backend in plan.backends.values()):
            by_reason[reasons].append(call.op)
        else:
            lacked.add(call.op)
    totals = Counter(call.op for call in plan.calls)
    notes = [f"No backend has these ops of the model: {', '.join(sorted(lacked))}."] if lacked else []
    for reasons, ops in by_reason.items():
        counts = ", ".join(
            f"{count} of the {totals[op]} of {op}" for op, count in sorted(Counter(ops).items())
        )
        notes.append(f"No backend judged some of the model's calls ({reasons}): {counts}.")
    return notes


def _speaks_for_op(plan: Plan, place: Place) -> bool:
    """A decomposition or an inferred shape cannot stand in for a kernel that the run was to call."""
    direct = (place._replace(check=check) for check in DIRECT_CHECKS if check in plan.request.checks)
    return place.check in DIRECT_CHECKS or not any(map(plan.route_names, direct))
