"""Running one batch into a round, and checking that the known faults which it meets still show."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from opconform.backends.protocol import UnavailableError
from opconform.cases.case import Case
from opconform.cases.generator import CaseId
from opconform.cases.traits import Traits, traits
from opconform.checks import Record, Trial, matcher_for
from opconform.known import FaultRule
from opconform.plan import Batch
from opconform.results.verdicts import DAMAGE, FAILURES, Verdict
from opconform.runner.rounds import Round
from opconform.workers import GROWTH_BYTES, CircuitBreaker, History, Launch, Supervisor, WorkerError


def run_batch(round_: Round, supervisor: Supervisor, launch: Launch, batch: Batch) -> None:
    try:
        _BatchRun(round_, supervisor, launch, batch).run()
    except (WorkerError, UnavailableError) as error:
        round_.errors[batch.place].append(f"{' '.join(batch.place)}: {error}")


class _BatchRun:
    def __init__(self, round_: Round, supervisor: Supervisor, launch: Launch, batch: Batch) -> None:
        self._round, self._supervisor, self._launch, self._batch = round_, supervisor, launch, batch
        self._plan, self._place = round_.plan, batch.place
        self._rules = round_.rules_for(batch.place)
        # The place's own rules, and those of its steps that a record has named.
        self._met = {rule for rule in self._rules if rule.place == batch.place}
        self._held = defaultdict[FaultRule, list[Record]](list)

    def run(self) -> None:
        breaker = CircuitBreaker(self._traits_of)
        if self._supervisor.run_batch(self._launch, self._batch, breaker, self._take, self._rules):
            self._round.notes.add(
                f"{self._place.backend} may leak memory: a worker had grown by {GROWTH_BYTES / 2**30:.2g} "
                f"GiB while it ran {self._place.op} {self._place.check}, and was replaced."
            )
        # After the batch, because a fork of a worker that has yet to run the op may be of no use.
        for rule in self._rules:
            if rule in self._met:
                self._check(rule)

    def _traits_of(self, which: CaseId | Case) -> Traits:
        return traits(self._plan.library[which.op], self._plan.case(which))

    def _take(self, records: Sequence[Record], history: History) -> None:
        counted = []
        for record in records:
            named = [(o, self._rules[o.rule]) for o in record.outcomes.values() if o.rule is not None]
            self._met.update(rule for _, rule in named)
            if named and named[0][0].verdict == Verdict.SKIPPED:
                self._held[named[0][1]].append(record)
            else:
                counted.append(record)
        self._round.add(self._place, counted, history)

    def _check(self, rule: FaultRule) -> None:
        """A rule shows by its own case, or else by the cases that were held back for it."""
        own_cases, held = self._round.own_cases, self._held[rule]
        if rule not in own_cases:
            record = self._own_case(rule)
            first = own_cases.setdefault(rule, record) is record
            # A case that now fails in another way is a new failure like any other.
            if first and record and all(outcome.is_new_failure for outcome in record.outcomes.values()):
                self._round.add(self._place, [record])
        own = own_cases[rule]
        if not (own and self._shows(rule, own)):
            held = list(self._until_shown(rule, held))
        self._round.add(self._place, held)
        self._round.held_back[rule] += [
            each for each in held if each.outcome(None).verdict == Verdict.SKIPPED
        ]

    def _own_case(self, rule: FaultRule) -> Record | None:
        """The record of the rule's case, if that fails in any way."""
        if rule.case is None:
            return None
        routes = self._plan.route_names(rule.place, rule.case)
        harmless = not rule.case.broken and not set(rule.verdicts) & set(DAMAGE)
        for route in rule.routes[:1] or routes:
            if route in routes:
                record = self._replay(Trial(rule.case, rule.check, route), harmless, rule)
                if any(outcome.verdict in FAILURES for outcome in record.outcomes.values()):
                    return record
        return None

    def _until_shown(self, rule: FaultRule, held: Sequence[Record]) -> Iterator[Record]:
        """Runs them in forks until the fault shows. The rest stay skipped."""
        shown = False
        for record in sorted(held, key=lambda record: record.elements):
            if not shown:
                record = self._replay(record.trial, False, rule)
                shown = self._shows(rule, record)
            yield record

    def _shows(self, rule: FaultRule, record: Record) -> bool:
        """Under every choice of conventions."""
        library, failed = self._plan.library, record.step or record.trial
        matcher = matcher_for(library, failed)
        return all(
            outcome.rule is not None
            and matcher.explaining([rule], failed.route, outcome.verdict, outcome.part) is not None
            for outcome in record.outcomes.values()
        )

    def _replay(self, trial: Trial, harmless: bool, rule: FaultRule) -> Record:
        """A failure that several rules explain goes to this one."""
        record = self._supervisor.replay_one(self._launch, trial, forked=not harmless)
        failed = record.step or trial
        matcher, outcomes = matcher_for(self._plan.library, failed), {}
        for variant, outcome in record.outcomes.items():
            outcome = outcome.about(lambda each: rule.lists(each.verdict, each.part))
            outcome = matcher.match(outcome, self._rules, failed.route)
            own = matcher.explaining([rule], failed.route, outcome.verdict, outcome.part) is not None
            if own and outcome.rule is not None:
                outcome = outcome._replace(rule=self._rules.index(rule))
            outcomes[variant] = outcome
        # A fork lacks the worker's other threads, so a new failure counts only if the worker has it too.
        if not harmless and any(outcome.is_new_failure for outcome in outcomes.values()):
            return self._replay(trial, True, rule)
        return record._replace(outcomes=outcomes)
