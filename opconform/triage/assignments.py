"""The revising of investigations, as work that a deputy can do."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from opconform.plan import Plan
from opconform.results.model import Place
from opconform.runner import Assignment, Evidence, Isolator
from opconform.triage.budget import Budget
from opconform.triage.graphs.investigation import GraphInvestigation
from opconform.triage.graphs.probe import GraphProbe
from opconform.triage.investigation import Investigation
from opconform.triage.probe import Probe
from opconform.triage.revising import learn_from_records, revise
from opconform.workers import Launch, Supervisor


@dataclass
class OpRevision(Assignment["OpRevision"]):
    """Of the investigations of one backend and op. They share a worker."""

    investigations: list[Investigation]
    # For each, its new evidence.
    evidence: list[Evidence]
    relearn: bool
    budget: Budget
    launch: Launch | None
    # The places that had failures beyond their causes.
    surprised: set[Place] = field(default_factory=set)

    def do(self, plan: Plan, supervisor: Supervisor | None, overdue: Callable[[], bool]) -> "OpRevision":
        """With no supervisor, it learns from the evidence alone."""
        evidence = dict(zip(self.investigations, self.evidence, strict=True))
        for each in self.investigations:
            each.add(evidence[each])
        beyond = [each for each in self.investigations if each.uncovered()]
        self.surprised = {each.place for each in beyond}
        if beyond and supervisor:
            supervisor.close()
        for each in self.investigations if self.relearn else beyond:
            if supervisor:
                revise(each, self._probe(supervisor, each, overdue), evidence[each], self.relearn)
            else:
                learn_from_records(each, evidence[each])
        for each in self.investigations:
            each.conclude()
        self.evidence = []
        return self

    def _probe(self, supervisor: Supervisor, about: Investigation, overdue: Callable[[], bool]) -> Probe:
        assert self.launch
        spent = self.budget.start(about.place.backend)
        return Probe(
            supervisor,
            self.launch,
            about.plan,
            about.place,
            about.variants,
            about.victim,
            lambda: overdue() or spent(),
            spent,
        )


@dataclass
class GraphRevision(Assignment["GraphRevision"]):
    investigation: GraphInvestigation
    # By anchor.
    evidence: Mapping[str, Evidence]
    budget: Budget
    launch: Launch
    surprised: bool = False

    def do(self, plan: Plan, supervisor: Supervisor, overdue: Callable[[], bool]) -> "GraphRevision":
        backend, book = self.investigation.place.backend, plan.book
        rules = [rule for rule in book.rules if rule.backend == backend and rule not in book.revoked]
        # It does the work of one investigation for each anchor.
        spent = self.budget.start(backend, sum(bool(each.failures) for each in self.evidence.values()))
        isolator = Isolator(plan, supervisor, self.launch, backend, rules)
        supervisor.close()
        probe = GraphProbe(isolator, lambda: overdue() or spent(), spent)
        self.surprised, self.evidence = self.investigation.revise(probe, self.evidence), {}
        return self
