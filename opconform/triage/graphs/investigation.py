"""The new failures of one backend's graphs. They are studied together: a bug shows under many anchors."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

import numpy as np

from opconform.cases.case import Case
from opconform.cases.graph_cases import cut_out, graph_of, plainly_named, tensors_of
from opconform.checks import Trial
from opconform.graphs.subgraphs import Match, matches
from opconform.judge.outcome import Outcome
from opconform.known import FaultRule, GraphMatcher
from opconform.plan import Plan
from opconform.results.checks import FUSED
from opconform.results.model import ANY_OP, Place
from opconform.results.verdicts import DAMAGE, FAILURES, GOOD, Verdict
from opconform.runner import Evidence, Failure, Fault, Sighting
from opconform.triage.conditions.grouping import WRONG_NUMBERS
from opconform.triage.graphs.changes import Changes
from opconform.triage.graphs.conditions import PatternObservations
from opconform.triage.graphs.neighbours import neighbour, switches, with_random_values
from opconform.triage.graphs.probe import GraphProbe, Kind, kind_of
from opconform.triage.graphs.shrinking import fingerprint, shrink_graph
from opconform.triage.pollution import Pollution
from opconform.triage.shrink.shrinking import GiveUpError

# Of a new cause: how many neighbours are tried, and how many of them need to fail.
MOST_NEIGHBOURS = 100
ENOUGH_FAILURES = 20
# Of each anchor with a new failure, how many passing graphs are drawn again to learn from.
SAMPLED_PASSES = 150
# In one graph, how many places that hold a pattern are tried.
MOST_MATCHES = 4
# Each costs a time limit.
MOST_HANGS = 12


@dataclass(eq=False)
class GraphCause:
    # Its case is the pattern, with plain names.
    shown: Failure
    pattern: Case
    seen: PatternObservations
    failures: list[Failure] = field(default_factory=list)
    # Whether it has failed away from the worker that first met it.
    repeated: bool = True
    hangs: int = 0

    @property
    def kind(self) -> Kind:
        return kind_of(self.shown.outcome)


class GraphInvestigation:
    """To `Triage` it is as an `Investigation`."""

    victim = None

    def __init__(self, plan: Plan, backend: str) -> None:
        self.plan, self.place = plan, Place(backend, ANY_OP, FUSED)
        self.faults: list[Fault] = []
        self.causes: list[GraphCause] = []
        self.failures: list[Failure] = []
        self.pollutions: list[Pollution] = []
        self.cut_short = False

    def explaining(self, rules: Sequence[FaultRule], failure: Failure) -> int | None:
        matcher = GraphMatcher(self.plan.library, self.plan.case(failure.trial.case))
        return matcher.explaining(rules, failure.trial.route, failure.outcome.verdict, failure.outcome.part)

    def revise(self, probe: GraphProbe, evidence: Mapping[str, Evidence]) -> bool:
        """`evidence` is by anchor. It returns whether any failure lay beyond the faults as they stood."""
        rules = [fault.rule for fault in self.faults]
        failures = sorted((each for some in evidence.values() for each in some.failures), key=self._order)
        surprised = any(self.explaining(rules, failure) is None for failure in failures)
        self.failures += failures
        for failure in failures:
            case = self.plan.case(failure.trial.case)
            cause = self._earlier_cause(probe, failure, case) or self._shrunk(probe, failure, case)
            cause.failures.append(failure)
        if failures:
            self._learn_from_passes(evidence)
            self.faults = list(map(self._fault, self.causes))
        self.cut_short |= probe.spent()
        return surprised

    def _order(self, failure: Failure) -> tuple[bool, int, int]:
        """A cause is first met where it is easiest to shrink."""
        nodes = graph_of(self.plan.case(failure.trial.case)).nodes
        return not failure.outcome.ordinary, len(nodes), failure.elements

    def _earlier_cause(self, probe: GraphProbe, failure: Failure, case: Case) -> GraphCause | None:
        """The one whose pattern, cut out of this graph, fails in its way. Hangs are too slow to try."""
        graph, route = graph_of(case), failure.trial.route
        for cause in sorted(
            self.causes,
            key=lambda cause: (len(graph_of(cause.pattern).nodes), cause.kind != kind_of(failure.outcome)),
        ):
            alike = cause.kind == kind_of(failure.outcome)
            is_hang = cause.shown.outcome.verdict == Verdict.TIMEOUT
            for match in islice(
                matches(graph_of(cause.pattern), graph), MOST_MATCHES * (alike or not is_hang)
            ):
                tensors = tensors_of(self.plan.library, case)
                believed = probe.overdue() or not cause.repeated or cause.hangs >= MOST_HANGS
                if believed or len(match.nodes) == len(graph.nodes):
                    fails = alike
                else:
                    outcome = self._try(probe, cause, cut_out(case, tensors, match.nodes), route, as_met=True)
                    fails = outcome is not None and kind_of(outcome) == cause.kind
                if fails:
                    cause.seen.add(graph, match, tensors, passed=False)
                    return cause
        return None

    def _shrunk(self, probe: GraphProbe, failure: Failure, start: Case) -> GraphCause:
        """The cause that it shrinks to, which may be an earlier one after all."""
        library, route, first = self.plan.library, failure.trial.route, failure.outcome
        again = (
            None
            if probe.overdue()
            else probe.outcome(start, route, first.verdict in DAMAGE, patient=True, as_met=True)
        )
        repeated = again is not None and again.verdict in FAILURES
        last, hangs = again if again and repeated else first, 0
        kind = kind_of(last)

        def fails(case: Case) -> bool:
            nonlocal last, hangs
            if hangs >= MOST_HANGS or probe.overdue():
                raise GiveUpError
            outcome = probe.outcome(case, route, first.verdict in DAMAGE)
            hangs += outcome is not None and outcome.verdict == Verdict.TIMEOUT
            # A plain bug must not be shown by a graph that overflows.
            if outcome and kind_of(outcome) == kind and (outcome.ordinary or not first.ordinary):
                last = outcome
            return last is outcome

        unnamed = shrink_graph(library, start, fails) if repeated else start
        small = plainly_named(unnamed)
        if repeated and last.verdict not in DAMAGE:
            # For a message that has the plain names.
            last = next((o for o in [probe.outcome(small, route, False)] if o and kind_of(o) == kind), last)
        shown = failure._replace(trial=Trial(small, FUSED, route), outcome=last, elements=small.elements)
        cause = next(
            (each for each in self.causes if each.kind == kind and _same_wiring(each.pattern, small)), None
        )
        if is_new := cause is None:
            cause = GraphCause(
                shown,
                small,
                PatternObservations(library, graph_of(small), kind.verdict in WRONG_NUMBERS),
                [],
                repeated,
                hangs,
            )
            self.causes.append(cause)
        self._observe(cause, small, passed=False)
        self._observe(cause, start, passed=False, nodes=_nodes_kept(start, unnamed))
        if is_new and repeated:
            self._explore(probe, cause, route)
        return cause

    def _explore(self, probe: GraphProbe, cause: GraphCause, route: str) -> None:
        """Its nearest neighbours. Then a random walk among failing graphs loses what does not matter."""
        library, chance, case = self.plan.library, random.Random(0), cause.pattern
        visited = {fingerprint(case)}

        def fails(step: Case | None) -> bool:
            if not step or not _same_wiring(step, case) or fingerprint(step) in visited:
                return False
            visited.add(fingerprint(step))
            outcome = (
                None if cause.hangs >= MOST_HANGS or probe.overdue() else self._try(probe, cause, step, route)
            )
            failed = outcome is not None and kind_of(outcome) == cause.kind
            if failed or (outcome and outcome.verdict in GOOD):
                self._observe(cause, step, passed=not failed)
            return failed

        with np.errstate(all="ignore"):
            if (varied := with_random_values(Changes(library, case), chance)) and fails(varied):
                case = varied
            for step in switches(Changes(library, case)):
                fails(step)
            enough = cause.seen.failures + ENOUGH_FAILURES
            for _ in range(MOST_NEIGHBOURS):
                if cause.seen.failures >= enough:
                    break
                if (step := neighbour(Changes(library, case), chance)) and fails(step):
                    case = step

    def _try(
        self, probe: GraphProbe, cause: GraphCause, case: Case, route: str, as_met: bool = False
    ) -> Outcome | None:
        outcome = probe.outcome(case, route, cause.shown.outcome.verdict in DAMAGE, as_met=as_met)
        cause.hangs += outcome is not None and outcome.verdict == Verdict.TIMEOUT
        return outcome

    def _observe(self, cause: GraphCause, case: Case, passed: bool, nodes: set[int] | None = None) -> None:
        """Where the graph holds the pattern. A failure is charged to one place, which lies among `nodes`."""
        graph = graph_of(case)
        found: Iterator[Match] = matches(graph_of(cause.pattern), graph)
        found = (match for match in found if nodes is None or nodes.issuperset(match.nodes))
        for match in islice(found, MOST_MATCHES if passed else 1):
            cause.seen.add(graph, match, tensors_of(self.plan.library, case), passed)

    def _learn_from_passes(self, evidence: Mapping[str, Evidence]) -> None:
        for op, some in evidence.items():
            here = [
                cause for cause in self.causes if any(each.source.case.op == op for each in cause.failures)
            ]
            passes = some.passed_on(op) if some.failures else {}
            for which in random.Random(0).sample(list(passes), min(len(passes), SAMPLED_PASSES)):
                case = self.plan.case(which)
                for cause in here:
                    if cause.shown.trial.route in passes[which]:
                        self._observe(cause, case, passed=True)

    def _fault(self, cause: GraphCause) -> Fault:
        """It is filed under the anchor that met it most, of those that are among its ops if there are any."""
        sighting, ops = Sighting(cause.failures[0]), graph_of(cause.pattern).ops
        for failure in cause.failures:
            sighting.add(failure)
        anchors = Counter(failure.source.case.op for failure in cause.failures)
        home = min(anchors, key=lambda op: (op not in ops, -anchors[op], op))
        case, route, outcome = replace(cause.pattern, op=home), cause.shown.trial.route, cause.shown.outcome
        rule = FaultRule(
            self.place.backend,
            home,
            FUSED,
            tuple(verdict for verdict in FAILURES if verdict in (outcome.verdict, *sighting.verdicts)),
            when=cause.seen.condition(),
            routes=(route, *sorted(sighting.routes - {route})),
            parts=cause.kind.parts,
            unstable=not cause.repeated and not self.cut_short,
            case=case,
        )
        shown = cause.shown._replace(trial=Trial(case, FUSED, route))
        return Fault(rule, sighting, shown, None, repeated=cause.repeated, cut_short=self.cut_short)


def _same_wiring(first: Case, second: Case) -> bool:
    ours, theirs = graph_of(first), graph_of(second)
    return len(ours.nodes) == len(theirs.nodes) and next(matches(ours, theirs), None) is not None


def _nodes_kept(start: Case, shrunk: Case) -> set[int]:
    kept = {node.outputs for node in graph_of(shrunk).nodes}
    return {position for position, node in enumerate(graph_of(start).nodes) if node.outputs in kept}
