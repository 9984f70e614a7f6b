"""Whether a graph fails only because a part of it does, which is then not reported a second time."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from opconform.cases.case import Case
from opconform.cases.graph_cases import case_of_nodes, cut_out, graph_of, node_as_case
from opconform.checks import FORWARD, Record, Trial, matcher_for
from opconform.graphs.graph import Node
from opconform.known import FaultRule, GraphMatcher, matcher_on
from opconform.plan import Plan
from opconform.results.checks import FUSED
from opconform.results.verdicts import DAMAGE, FAILURES, Verdict
from opconform.workers import Launch, Supervisor, WorkerError, short_limit


@dataclass
class Isolator:
    plan: Plan
    supervisor: Supervisor
    launch: Launch
    backend: str
    # Outcomes name a rule by its position here.
    rules: Sequence[FaultRule]

    def isolated(self, record: Record) -> Record:
        """The record of a graph's new failure, with the part that fails alone as its step, if one does.

        That part is the pattern of a known fault, or else a node. Where the node fails on one of its op's
        forward routes too, the step is that trial.
        """
        outcome = record.outcome(None)
        if not outcome.is_new_failure or not (case := self.plan.case(record.trial.case)).graph:
            return record
        # An adapter need not cope with a part that no generator would draw.
        with suppress(WorkerError), self.supervisor.time_limit(short_limit(self.plan.request.timeout)):
            if part := next(
                self._failing_parts(record.trial._replace(case=case), case, outcome.verdict), None
            ):
                own = part.outcome(None)
                # A part may be ordinary input where the graph is not, but the trial is counted as the graph.
                own = own._replace(ordinary=own.ordinary and outcome.ordinary)
                return record._replace(outcomes={None: own}, step=part.trial)
        return record

    def replay(self, trial: Trial, risky: bool) -> Record:
        """If `risky`, in a fork. Each fork of a fresh worker would load the library's converter anew."""
        supervisor, launch = self.supervisor, self.launch
        if risky and trial.check == FUSED and supervisor.is_fresh(launch):
            node, feeds = Node("abs", ("x",), ("y",)), {"x": np.ones(1, np.float32)}
            if node.op not in self.plan.library.replaced:
                plain = case_of_nodes(self.plan.library, node.op, [node], feeds, (), node.outputs)
                supervisor.replay_one(launch, trial._replace(case=plain), False, evidence=False)
        return supervisor.replay_one(launch, trial, risky, evidence=False)

    def _failing_parts(self, trial: Trial, case: Case, verdict: Verdict) -> Iterator[Record]:
        matcher, nodes = GraphMatcher(self.plan.library, case), graph_of(case).nodes

        def alone(positions: Sequence[int], op: str = case.op) -> Record:
            part = replace(cut_out(case, matcher.tensors, positions), op=op)
            return self._run(trial._replace(case=part), verdict in DAMAGE)

        # A known fault's wrong shape may leave a larger graph as a refusal, and its small error as large.
        for rule in self.rules:
            if matcher.covers(rule, trial.route) and (match := matcher.found(rule)):
                pattern = alone(match.nodes, rule.op)
                if pattern.outcome(None).rule is not None:
                    yield pattern
        calls = [node_as_case(case, matcher.tensors, node) for node in nodes]
        # Most such failures are known ones, so the nodes that a rule is about come first.
        for position in sorted(range(len(nodes)), key=lambda at: not self._covering(calls[at], trial.route)):
            record = alone([position]) if len(nodes) > 1 else None
            if (seen := record.outcome(None).verdict if record else verdict) in FAILURES:
                yield from self._forward(calls[position], trial.route, seen)
                yield from filter(None, [record])

    def _covering(self, call: Case, route: str) -> list[FaultRule]:
        matcher = matcher_on(self.plan.library, FORWARD.name, call)
        return [rule for rule in self.rules if matcher.covers(rule, route)]

    def _forward(self, call: Case, converter: str, seen: Verdict) -> list[Record]:
        """Its failures of that kind on the op's routes; and only the first known one, if there is any.

        Where the op has a route through the same converter, another is tried only for a known fault.
        """
        routes = FORWARD.routes(self.plan.backends[self.backend].routes_of(call.op))
        failures = []
        for name in sorted(
            (name for name in routes if not routes[name].least_elements), key=converter.__ne__
        ):
            known = self._covering(call, name)
            if name != converter:
                expected = any(seen in rule.verdicts for rule in known)
                if not expected and (converter in routes or any(rule.deadly for rule in known)):
                    continue
            risky = seen in DAMAGE or any(rule.deadly or rule.damaging for rule in known)
            record = self._run(Trial(call, FORWARD.name, name), risky)
            if record.outcome(None).verdict == seen:
                if record.outcome(None).rule is not None:
                    return [record]
                failures.append(record)
        return failures

    def _run(self, trial: Trial, risky: bool) -> Record:
        record = self.replay(trial, risky)
        outcome = record.outcome(None)
        if outcome.verdict in FAILURES:
            outcome = matcher_for(self.plan.library, trial).match(outcome, self.rules, trial.route)
        return record._replace(outcomes={None: outcome._replace(covered=())})
