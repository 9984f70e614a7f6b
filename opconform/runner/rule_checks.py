"""Whether the known faults that a batch met still hold. A rule explains one bug, and no other.

It holds while its own case still fails as it says, and while the failures that it explains are not far worse
than it records. The cases that a crash rule kept from the worker are tried here, so it hides only crashes.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from opconform.cases.case import Case
from opconform.cases.chooser import WALK
from opconform.cases.generator import CaseId
from opconform.cases.series.registry import is_of_classes
from opconform.checks import CHECK_BY_NAME, Record, Trial, matcher_for
from opconform.known import Extent, FaultRule, matcher_on
from opconform.plan import Plan
from opconform.results.checks import CHECK_TRAITS
from opconform.results.verdicts import DAMAGE, DEATHS, FAILURES, NOT_JUDGED, Verdict
from opconform.workers import LEAST_PATIENCE_SECONDS, Launch, Supervisor, short_limit, timeouts_for

# How many of the cases that a crash rule covers must all die for the rest to be skipped.
SAMPLE = 8
# Cases that survive share a fork, up to this many.
CASES_PER_FORK = 32
# Each hang costs a time limit. Those of a known hang get the least limit.
MOST_HANGS = {True: 24, False: 2}
HANGS_IN_SAMPLE = 4
# However large its case, a known hang is waited for no more than this many times that limit.
MOST_BRIEF_TIMEOUTS = 2
# Each costs a fork. It holds for a rule that explains wrong values too, where survivors show little.
MOST_DEATHS = 24
# For the cases on several threads, of a crash that one thread has too.
MOST_RESTARTS = 2
# A rule's case is tried this often before it counts as passing, since a memory fault can hide once.
OWN_CASE_TRIES = 3


@dataclass
class RuleChecks:
    """For the rules of one batch."""

    plan: Plan
    supervisor: Supervisor
    launch: Launch
    rules: Sequence[FaultRule]
    # By route, a trial of the batch that passed.
    passed: dict[str, Trial] = field(default_factory=dict)
    # The `_progress` at which the worker was last known to have run no held-back case.
    _undamaged: tuple[object, int] | None = field(default=None, init=False)

    def own_case(self, rule: FaultRule) -> Record | None:
        """The record of the rule's case, if that fails in any way. A damaged worker revokes no rule."""
        if rule.case is None:
            return None
        was_fresh, record = self.supervisor.is_fresh(self.launch), self._tried(rule, rule.case)
        if was_fresh or rule.unstable or not self._may_be_damaged or shows(self.plan, rule, record):
            return record
        self.supervisor.close()
        return self._tried(rule, rule.case)

    @property
    def _may_be_damaged(self) -> bool:
        """The worker itself runs a crash rule's case if no fork can, and a stray write need not show."""
        return any(rule.deadly or rule.damaging for rule in self.rules)

    def _tried(self, rule: FaultRule, case: Case) -> Record | None:
        """A shipped hang has had the full limit on this very build. Any other may be only slow by now."""
        limit = self.plan.request.timeout
        if rule in self.plan.book.shipped and rule.only_hangs:
            limit = short_limit(limit)
        with self.supervisor.time_limit(limit):
            return self._first_failure(rule, case)

    def _first_failure(self, rule: FaultRule, case: Case) -> Record | None:
        offered = self.plan.route_names(rule.place, case)
        routes = [route for route in rule.routes if route in offered][:1] if rule.routes else offered
        only_infer = all(map(CHECK_BY_NAME[rule.check].only_infers, routes))
        forked = bool((case.broken and not only_infer) or set(rule.verdicts) & set(DAMAGE))
        for route in routes * (OWN_CASE_TRIES if forked and not rule.unstable else 1):
            trial = Trial(case, rule.check, route)
            record = self.supervisor.replay_one(self.launch, trial, forked, strays=rule.strays)
            record = self._matched(record, rule)
            if forked and any(outcome.is_new_failure for outcome in record.outcomes.values()):
                record = self._matched(self.supervisor.replay_confirmed(self.launch, record.trial), rule)
            elif not forked and record.outcome(None).verdict == Verdict.CRASH:
                # An earlier case may have damaged that worker. The next one is new.
                record = self._matched(self.supervisor.replay_one(self.launch, record.trial, False), rule)
            if any(outcome.verdict in FAILURES for outcome in record.outcomes.values()):
                return record
        return None

    def try_held_back(self, rule: FaultRule, held: Sequence[Record], shown: bool) -> list[Record]:
        """Their records, after a sample has run in forks, and all of them if any is known to survive."""
        if _explains_any_failure(rule):
            return list(held)
        routes = self.plan.backends[rule.backend].routes_of(rule.op)
        threaded = {route.name for route in routes if route.threads > 1}
        plain = [record for record in held if record.trial.route not in threaded]
        twins = [record for record in held if record.trial.route in threaded]
        self._undamaged = self._progress()
        done = self._sample_then_all(rule, plain or twins, shown)
        if plain:
            done += self._run_twins(rule, twins) if _any_survived(done) else twins
        # The worker itself has run those that no fork could, and a stray write need not have shown.
        if rule.strays and self._may_have_run_one():
            self.supervisor.close()
        return done

    def _progress(self) -> tuple[object, int]:
        """The worker, and how many jobs it has done itself."""
        worker = self.supervisor.worker(self.launch)
        return worker, worker.jobs_done

    def _may_have_run_one(self) -> bool:
        return not self.supervisor.is_fresh(self.launch) and self._progress() != self._undamaged

    def _sample_then_all(self, rule: FaultRule, held: Sequence[Record], shown: bool) -> list[Record]:
        waiting = sorted(held, key=lambda record: record.elements)
        step = -(-len(waiting) // SAMPLE)
        # The sample comes first, and each further stretch is spread over the sizes as well.
        ordered = [record for start in range(step) for record in waiting[start::step]]
        sample = len(waiting[::step])
        known_hang = Verdict.TIMEOUT in rule.verdicts
        # Unless its own case has shown the hang, only the full limit can. An unstable one need not show.
        brief = known_hang and (shown or rule.unstable)
        done = self._run_forked(
            rule, ordered[:sample], brief, HANGS_IN_SAMPLE if brief else MOST_HANGS[False]
        )
        if not _any_survived(done) and (rule.share is None or rule.share == 1):
            return [*done, *ordered[sample:]]
        return [*done, *self._run_forked(rule, ordered[sample:], known_hang, MOST_HANGS[known_hang])]

    def _run_twins(self, rule: FaultRule, held: Sequence[Record]) -> list[Record]:
        """A fork cannot run a route on several threads, so each case that does damage costs a restart."""
        done, restarts = list[Record](), 0
        while len(done) < len(held) and restarts < MOST_RESTARTS:
            done += self._run_forked(rule, [held[len(done)]], Verdict.TIMEOUT in rule.verdicts, 1)
            restarts += done[-1].outcome(None).verdict in (*DAMAGE, Verdict.SKIPPED)
        return [*done, *held[len(done) :]]

    def _run_forked(
        self, rule: FaultRule, held: Sequence[Record], brief: bool, most_hangs: int
    ) -> list[Record]:
        hangs, deaths, done = 0, 0, list[Record]()
        most_deaths = (
            MOST_DEATHS if Verdict.WRONG_VALUE in rule.verdicts and not rule.is_measured else len(held)
        )
        while len(done) < len(held) and hangs < most_hangs and deaths < most_deaths:
            for record in self._run_in_one_fork(rule, held[len(done) :][:CASES_PER_FORK], brief):
                record = self._matched(record, rule)
                if record.outcome(None).verdict == Verdict.TIMEOUT:
                    hangs += 1
                    # It may be only slow.
                    record = held[len(done)] if brief else record
                elif record.outcome(None).is_new_failure:
                    # An earlier case in its fork may have done the damage.
                    record = self._matched(self.supervisor.replay_confirmed(self.launch, record.trial), rule)
                    if self._fails_after_stray_step(record, held[len(done)], rule):
                        record = held[len(done)]
                deaths += record.outcome(None).verdict == Verdict.CRASH
                done.append(record)
        return [*done, *held[len(done) :]]

    def _fails_after_stray_step(self, record: Record, held: Record, rule: FaultRule) -> bool:
        """A step that writes astray may pass, and a later step of its decomposition fail for it."""
        if not (held.step and rule.strays and record.outcome(None).is_new_failure):
            return False
        failed = record.step or record.trial
        return not matcher_for(self.plan.library, failed).covers(rule, failed.route)

    def _run_in_one_fork(self, rule: FaultRule, held: Sequence[Record], brief: bool) -> list[Record]:
        """The records of the first of these, and of as many more as the fork gets through."""
        self._warm_up(held[0].trial.route)
        limit, times = self.plan.request.timeout, timeouts_for(held[0].elements)
        if brief:
            limit = min(limit, LEAST_PATIENCE_SECONDS) * min(MOST_BRIEF_TIMEOUTS / times, 1)
            held = list(takewhile(lambda record: timeouts_for(record.elements) == times, held))
        trials, shipped = [record.trial for record in held], rule in self.plan.book.shipped
        with self.supervisor.time_limit(limit):
            return self.supervisor.replay_leading(self.launch, trials, brief, shipped)

    def _warm_up(self, route: str) -> None:
        """A fork of a JVM that has yet to run the op may stall, and a first call may pass for a hang."""
        if route in self.passed and self.supervisor.is_fresh(self.launch):
            self.supervisor.replay_one(self.launch, self.passed[route], forked=False, evidence=False)
            self._undamaged = self._progress()

    def _matched(self, record: Record, rule: FaultRule) -> Record:
        """A failure that several rules explain goes to this one."""
        passed = all(outcome.verdict not in FAILURES for outcome in record.outcomes.values())
        # There is then nothing to ask about its case, which would have to be drawn again.
        if passed and all(each.share is None for each in self.rules):
            return record
        failed = record.step or record.trial
        matcher, outcomes = matcher_for(self.plan.library, failed), {}
        for variant, outcome in record.outcomes.items():
            outcome = outcome.about(lambda each: rule.lists(each.verdict, each.part))
            outcomes[variant] = matcher.match(outcome, self.rules, failed.route, self.rules.index(rule))
        return record._replace(outcomes=outcomes)


def _explains_any_failure(rule: FaultRule) -> bool:
    """Invalid input can fail in few ways. If a rule lists them all, no case can show anything new."""
    lists_all = {*DAMAGE, Verdict.ACCEPTED} <= set(rule.verdicts)
    return CHECK_TRAITS[rule.check].of_invalid_input and lists_all and not rule.is_measured


def _any_survived(records: Iterable[Record]) -> bool:
    return any(record.outcome(None).verdict not in (*DEATHS, Verdict.SKIPPED) for record in records)


def shows(plan: Plan, rule: FaultRule, record: Record | None) -> bool:
    """Whether the rule explains it, under some choice of conventions."""
    if record is None:
        return False
    matcher = matcher_on(plan.library, rule.check, plan.case(record.trial.case))
    return any(matcher.match(each, [rule], record.trial.route).explained for each in record.outcomes.values())


def check_own_case(plan: Plan, rule: FaultRule, record: Record | None, used: bool) -> None:
    """Revokes the rule unless that record shows it. `used` tells whether it has explained anything."""
    if rule.case and not rule.unstable and not shows(plan, rule, record):
        plan.book.revoke(rule, "its own case no longer fails as it says", used)


def check_extents(plan: Plan, extents: Mapping[FaultRule, Extent]) -> None:
    """Revokes the known faults that are far exceeded. A draft has yet to be measured."""
    for rule, extent in extents.items():
        # A workload may lie wholly where a bug strikes.
        if rule in plan.book.rules and not plan.calls and (excess := extent.excess(rule)):
            plan.book.revoke(rule, excess, True)


def extents_of(rules: Sequence[FaultRule], records: Iterable[Record]) -> dict[FaultRule, Extent]:
    """Of the rules that record their extent, or are to."""
    extents = {position: Extent() for position, rule in enumerate(rules) if rule.is_measured}
    if not extents:
        return {}
    for record in records:
        (which, _, route), outcome = record.trial, record.outcome(None)
        # The steps that pass leave no record, so those that fail would be no fair share.
        if isinstance(which, CaseId) and not record.step and outcome.verdict not in NOT_JUDGED:
            group = None if is_of_classes(which) else (which.series, which.index < WALK)
            for position, extent in extents.items():
                # Other ops' graphs hold a pattern in other mixes, of which its rule records nothing.
                if which.op == rules[position].op:
                    extent.add(position, outcome, route, group)
    return {rules[position]: extent for position, extent in extents.items()}
