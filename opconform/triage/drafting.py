"""A new fault as the rule that would make it known."""

from dataclasses import replace

from opconform.backends.names import is_file
from opconform.backends.registry import declared
from opconform.known import FaultRule
from opconform.plan import Plan
from opconform.results.instruction_sets import FAMILIES
from opconform.results.model import UNVERSIONED
from opconform.runner import Fault
from opconform.spec.condition import ALWAYS
from opconform.triage.conditions.grouping import with_all_guises

# A wrong answer that never repeats alone is taken for a fault once it has been seen this often.
SIGHTINGS_IN_LIEU = 3


def is_established(fault: Fault) -> bool:
    """A rule for a stray or half-studied crash has no condition, and would keep its whole op from running."""
    if fault.cut_short and fault.rule.when == ALWAYS and with_all_guises(fault.rule, ()).deadly:
        return False
    return fault.repeated or (not fault.rule.deadly and fault.sighting.count >= SIGHTINGS_IN_LIEU)


def draft(plan: Plan, fault: Fault, reason: str = "") -> FaultRule:
    backend, outcome = plan.backends[fault.rule.backend].identity, fault.shown.outcome
    chooses_by_cpu = (declared(backend.source).known_isa or plan.cpu.emulated) and plan.cpu.isa in FAMILIES
    return replace(
        with_all_guises(fault.rule, plan.library[fault.rule.op].dtypes),
        # A file's version changes with each edit, and its faults do not.
        versions=() if is_file(backend.source) or backend.version == UNVERSIONED else (backend.version,),
        # On the other family of CPUs, such a rule would hide a fault of other code.
        isa=(FAMILIES[plan.cpu.isa],) if chooses_by_cpu else (),
        reason=reason or " ".join(outcome.message.split()) or outcome.verdict,
    )
