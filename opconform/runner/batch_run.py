"""Running one batch into a round. If a known fault turns out not to hold, the batch runs again without it."""

from collections import defaultdict
from collections.abc import Sequence

from opconform.backends.protocol import UnavailableError
from opconform.cases.case import Case
from opconform.cases.generator import CaseId
from opconform.cases.traits import Traits, traits
from opconform.checks import Record
from opconform.known import Extent, FaultRule
from opconform.plan import Batch
from opconform.results.checks import FUSED
from opconform.runner.isolating import Isolator
from opconform.runner.rounds import Round
from opconform.runner.rule_checks import RuleChecks, check_extents, check_own_case, extents_of, shows
from opconform.workers import GROWTH_BYTES, CircuitBreaker, History, Launch, Supervisor, WorkerError


def run_batch(round_: Round, supervisor: Supervisor, launch: Launch, batch: Batch) -> None:
    while True:
        attempt = _BatchRun(
            round_, RuleChecks(round_.plan, supervisor, launch, round_.rules_for(batch.place)), batch
        )
        try:
            attempt.run()
        except (WorkerError, UnavailableError) as error:
            round_.errors[batch.place].append(f"{' '.join(batch.place)}: {error}")
        except BaseException:
            attempt.keep()
            raise
        if not attempt.relied_on_revoked_rule():
            return attempt.keep()


class _BatchRun:
    def __init__(self, round_: Round, checks: RuleChecks, batch: Batch) -> None:
        self._round, self._checks, self._batch = round_, checks, batch
        self._plan, self._place, self._rules = round_.plan, batch.place, checks.rules
        # Each with what its worker had run before.
        self._records: list[tuple[Sequence[Record], History]] = []
        # By crash rule, the cases that the worker skipped for it.
        self._held = defaultdict[FaultRule, list[Record]](list)
        # The rules that a record has named.
        self._used: set[FaultRule] = set()
        self._extents: dict[FaultRule, Extent] = {}

    def run(self) -> None:
        checks, breaker = self._checks, CircuitBreaker(self._traits_of)
        if checks.supervisor.run_batch(checks.launch, self._batch, breaker, self._take, self._rules):
            self._round.notes.add(
                f"{self._place.backend} may leak memory: a worker had grown by {GROWTH_BYTES / 2**30:.2g} "
                f"GiB while it ran {self._place.op} {self._place.check}, and was replaced."
            )
        # After the batch, because a fork of a worker that has yet to run the op may be of no use.
        for rule, held in list(self._held.items()):
            tried = checks.try_held_back(rule, held, shows(self._plan, rule, self._own_case(rule)))
            del self._held[rule]
            self._take(tried, ())
        if self._place.check == FUSED:
            self._isolate()
        for rule in self._rules:
            if rule.place == self._place or rule in self._used:
                check_own_case(self._plan, rule, self._own_case(rule), rule in self._used)
        self._extents = extents_of(self._rules, (record for some, _ in self._records for record in some))
        check_extents(self._plan, self._extents)

    def relied_on_revoked_rule(self) -> bool:
        return not self._used.isdisjoint(self._plan.book.revoked)

    def keep(self) -> None:
        round_ = self._round
        for records, history in self._records:
            round_.add(self._place, records, self._rules, history)
        with round_.lock:
            for rule, extent in self._extents.items():
                round_.extents[rule].join(extent)
        for rule, held in self._held.items():
            round_.add(self._place, held, self._rules)
            round_.held_back[rule] += held

    def _traits_of(self, which: CaseId | Case) -> Traits:
        return traits(self._plan.library[which.op], self._plan.case(which))

    def _take(self, records: Sequence[Record], history: History) -> None:
        counted: list[Record] = []
        for record in records:
            skipped_for = None
            for outcome in record.outcomes.values():
                if outcome.explained:
                    self._used.update(self._rules[position] for position, _ in outcome.explained)
                elif outcome.rule is not None:
                    self._used.add(skipped_for := self._rules[outcome.rule])
            (self._held[skipped_for] if skipped_for else counted).append(record)
        self._records.append((counted, history))

    def _isolate(self) -> None:
        """Each new failure of a graph is charged to the part that fails alone, if one does."""
        checks, taken = self._checks, self._records
        isolator = Isolator(self._plan, checks.supervisor, checks.launch, self._place.backend, self._rules)
        isolated = [(list(map(isolator.isolated, records)), history) for records, history in taken]
        self._records = []
        for records, history in isolated:
            self._take(records, history)

    def _own_case(self, rule: FaultRule) -> Record | None:
        """The case is run once in a round."""
        own_cases = self._round.own_cases
        if rule not in own_cases:
            record = self._checks.own_case(rule)
            first = own_cases.setdefault(rule, record) is record
            # A case that now fails in another way is a new failure like any other.
            if first and record and all(outcome.is_new_failure for outcome in record.outcomes.values()):
                self._round.add(self._place, [record], self._rules)
        return own_cases[rule]
