"""Running one batch into a round. If a known fault turns out not to hold, the batch runs again without it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from opconform.backends.protocol import UnavailableError
from opconform.cases.case import Case
from opconform.cases.generator import CaseId
from opconform.cases.traits import Traits, traits
from opconform.checks import Record, Trial
from opconform.known import FaultRule
from opconform.plan import Batch, Plan
from opconform.results.checks import FUSED
from opconform.results.verdicts import Verdict
from opconform.runner.deputies.assignment import Assignment
from opconform.runner.isolating import Isolator
from opconform.runner.rounds import Harvest, Round
from opconform.runner.rule_checks import RuleChecks, check_extents, check_own_case, extents_of, shows
from opconform.runner.session import Session
from opconform.workers import GROWTH_BYTES, CircuitBreaker, History, Launch, Supervisor, WorkerError


def run_batch(round_: Round, session: Session, supervisor: Supervisor, batch: Batch) -> None:
    while True:
        harvest = round_.new_harvest(batch.place)
        own_cases = {rule: round_.own_cases[rule] for rule in harvest.rules if rule in round_.own_cases}
        attempt = _Attempt(batch, session.launches[batch.place.backend], harvest, own_cases)
        try:
            attempt = session.assign(supervisor, attempt)
        except BaseException:
            attempt.report_to(round_)
            round_.join(attempt.harvest)
            raise
        attempt.report_to(round_)
        if attempt.used.isdisjoint(round_.plan.book.revoked):
            return round_.join(attempt.harvest)


@dataclass
class _Attempt(Assignment["_Attempt"]):
    """One run of a batch. It is filled in as it goes, so that an interruption loses nothing."""

    batch: Batch
    launch: Launch
    harvest: Harvest
    # As in `Round`.
    own_cases: dict[FaultRule, Record | None]
    # The rules that a record has named.
    used: set[FaultRule] = field(default_factory=set)
    errors: list[str] = field(default_factory=list)
    notes: set[str] = field(default_factory=set)

    @property
    def rules(self) -> Sequence[FaultRule]:
        return self.harvest.rules

    def do(self, plan: Plan, supervisor: Supervisor, overdue: Callable[[], bool]) -> "_Attempt":
        run = _BatchRun(self, RuleChecks(plan, supervisor, self.launch, self.rules))
        try:
            run.run()
        except (WorkerError, UnavailableError) as error:
            self.errors.append(f"{' '.join(self.batch.place)}: {error}")
        finally:
            run.add_up()
        return self

    def report_to(self, round_: Round) -> None:
        """What holds even if the batch must run again."""
        place = self.batch.place
        round_.notes.update(self.notes)
        for error in self.errors:
            round_.errors[place].append(error)
        for rule, record in self.own_cases.items():
            # A case that now fails in another way is a new failure like any other.
            if round_.note_own_case(rule, record) and record and _fails_anew(record):
                round_.add(place, [record], self.rules)


class _BatchRun:
    def __init__(self, attempt: _Attempt, checks: RuleChecks) -> None:
        self._attempt, self._checks, self._batch = attempt, checks, attempt.batch
        self._plan, self._place, self._rules = checks.plan, attempt.batch.place, checks.rules
        # Each with what its worker had run before.
        self._records: list[tuple[Sequence[Record], History]] = []
        # By crash rule, the cases that the worker skipped for it.
        self._held = defaultdict[FaultRule, list[Record]](list)
        self._used = attempt.used

    def run(self) -> None:
        checks, breaker = self._checks, CircuitBreaker(self._traits_of)
        if checks.supervisor.run_batch(checks.launch, self._batch, breaker, self._take, self._rules):
            self._attempt.notes.add(
                f"{self._place.backend} may leak memory: a worker had grown by {GROWTH_BYTES / 2**30:.2g} "
                f"GiB while it ran {self._place.op} {self._place.check}, and was replaced."
            )
        if self._held:
            checks.passed = self._first_passes()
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
        extents = extents_of(self._rules, (record for some, _ in self._records for record in some))
        self._attempt.harvest.extents = extents
        check_extents(self._plan, extents)

    def add_up(self) -> None:
        harvest = self._attempt.harvest
        for records, history in self._records:
            harvest.add(self._plan, records, history)
        for rule, held in self._held.items():
            harvest.add(self._plan, held)
            harvest.held_back[rule] = held

    def _first_passes(self) -> dict[str, Trial]:
        """By route. An empty or invalid case may not have reached the kernel, and so does not count."""
        passes = dict[str, Trial]()
        for record in (record for some, _ in self._records for record in some):
            if record.trial.route not in passes and _is_ordinary_pass(record):
                passes[record.trial.route] = record.trial
        return passes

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
        own_cases = self._attempt.own_cases
        if rule not in own_cases:
            own_cases[rule] = self._checks.own_case(rule)
        return own_cases[rule]


def _is_ordinary_pass(record: Record) -> bool:
    return all(each.verdict == Verdict.PASS and each.ordinary for each in record.outcomes.values())


def _fails_anew(record: Record) -> bool:
    return all(outcome.is_new_failure for outcome in record.outcomes.values())
