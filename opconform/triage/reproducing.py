"""Which of a run's trials are learnt from. A failure must first fail again in another worker."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress

from opconform.cases.generator import CaseId
from opconform.cases.series.registry import is_large
from opconform.results.verdicts import DAMAGE, DEATHS, GOOD, Verdict
from opconform.runner import Evidence, Failure
from opconform.triage.conditions.grouping import causes_of
from opconform.triage.investigation import Investigation
from opconform.triage.pollution import Pollution, differ, find_polluter
from opconform.triage.probe import Probe
from opconform.triage.stand_ins import is_of_large_call, with_stand_ins
from opconform.workers import WorkerError

# Conditions are learnt from a sample of the cases, and then held against every failure.
SAMPLED_CASES = 400
FEW_LARGE_CASES = 8
FAILURES_OF_A_KIND = 16
# Where repeating is slow: how many failures of a kind must repeat for the rest to be believed.
REPEATS = {Verdict.TIMEOUT: 1, Verdict.CRASH: 6, Verdict.CORRUPTED: 6, Verdict.ACCEPTED: 6}


def admit_sample(investigation: Investigation, probe: Probe, evidence: Evidence) -> None:
    passes = evidence.passed_on(investigation.place.op)
    drawn = [(f.trial.case, f) for f in evidence.failures if isinstance(f.trial.case, CaseId)]
    every = sorted(
        {*passes, *(which for which, _ in drawn)},
        key=lambda which: (which.series, which.dtype, which.index, repr(which.aim)),
    )
    every = [which for which in every if not is_of_large_call(which)]
    random.Random(0).shuffle(every)
    # Large cases are dear to draw again. They are all learnt from where only they fail, and else hardly any.
    large, every = (
        [which for which in every if is_large(which)],
        [which for which in every if not is_large(which)],
    )
    kinds_of_small = {_kind(failure) for which, failure in drawn if not is_large(which)}
    if all(_kind(failure) in kinds_of_small for _, failure in drawn):
        large = large[:FEW_LARGE_CASES]
    # Of an op with one type variable, only the main dtype runs on every route.
    main = [which for which in every if which.dtype == investigation.spec.main_dtype][: SAMPLED_CASES // 2]
    sample = list(dict.fromkeys([*main, *every]))[:SAMPLED_CASES] + large[: SAMPLED_CASES // 2]
    for which in sample:
        for route in passes[which]:
            investigation.seen.add(investigation.case(which), route, Verdict.PASS)
    chosen = set(sample)
    admit(
        investigation,
        probe,
        [
            *some_of_each_kind(evidence.failures),
            *(f for which, f in drawn if which in chosen or is_of_large_call(which)),
        ],
    )


def some_of_each_kind(failures: Iterable[Failure]) -> list[Failure]:
    """Spread over their sizes, from the smallest."""
    by_kind = defaultdict(list)
    for failure in sorted(failures, key=lambda failure: failure.elements):
        by_kind[_kind(failure)].append(failure)
    return [f for alike in by_kind.values() for f in alike[:: max(len(alike) // FAILURES_OF_A_KIND, 1)]]


def admit(investigation: Investigation, probe: Probe, failures: Sequence[Failure]) -> None:
    """Those that are victims of an earlier case are cleared instead."""
    unrepeated, repeats, doubtful = list[Failure](), Counter[object](), set[object]()
    distinct = {id(failure): failure for failure in with_stand_ins(investigation, probe, failures)}.values()
    for failure in sorted(distinct, key=lambda f: (f.outcome.verdict in DAMAGE, f.elements)):
        case, route = investigation.case(failure.trial.case), failure.trial.route
        outcome, kind = failure.outcome, _kind(failure)
        believed = kind not in doubtful and repeats[kind] >= REPEATS.get(outcome.verdict, SAMPLED_CASES)
        if believed or investigation.explaining(investigation.rules, failure) is not None:
            investigation.enter(failure, varied=False)
        elif (repeats[kind] or kind in doubtful) and probe.spent():
            # It is taken to be like those of its kind that there was time to repeat.
            row = investigation.enter(failure, varied=kind in doubtful)
            if not repeats[kind]:
                investigation.unrepeated.add(row)
        elif (
            again := probe.outcome(case, route, outcome.verdict in DAMAGE, patient=True)
        ) and again.verdict not in GOOD:
            repeats[kind] += 1
            investigation.unrepeated.discard(investigation.enter(failure, varied=differ(outcome, again)))
        else:
            unrepeated.append(failure)
            doubtful.add(kind)
            investigation.seen.add(case, route, Verdict.PASS)
    if unrepeated:
        _account_for(investigation, probe, unrepeated)


def _account_for(investigation: Investigation, probe: Probe, unrepeated: Sequence[Failure]) -> None:
    """An earlier case may have damaged their worker. If none did, they stand, as unstable."""
    rules = [cause.rule for cause in causes_of(investigation.place.backend, investigation.seen)]
    # Where the op is seen to stray in memory, a slow search would only name one of those cases.
    strays = any(rule.unstable or {Verdict.CORRUPTED, Verdict.ACCEPTED} & {*rule.verdicts} for rule in rules)
    unexplained, pollutions = [f for f in unrepeated if investigation.explaining(rules, f) is None], []
    for died in (True, False):
        victims = [failure for failure in unexplained if (failure.outcome.verdict in DEATHS) == died]
        # These trials have run once without an error of ours, so one now comes from damage.
        with suppress(WorkerError):
            if victims and strays and died:
                pollutions.append(Pollution(victims))
            elif victims and (
                found := find_polluter(
                    probe.supervisor,
                    probe.launch,
                    victims,
                    investigation.variants.get(victims[0].source.route),
                    probe.spent,
                )
            ):
                pollutions.append(found)
            elif died and len(victims) == 1 and _is_known_to_stray(investigation, victims[0].trial.route):
                pollutions.append(Pollution(victims))
    cleared = [victim for found in pollutions for victim in found.victims]
    investigation.clear(cleared)
    standing = (failure for failure in unrepeated if all(failure is not victim for victim in cleared))
    investigation.unrepeated |= {investigation.enter(failure, varied=True) for failure in standing}
    investigation.pollutions += pollutions


def _is_known_to_stray(investigation: Investigation, route: str) -> bool:
    """The search replays only batches, and so misses damage that came of checking a rule.

    Only a shipped rule counts. A kernel that is being worked on may have gained a rare crash of its own.
    """
    book = investigation.plan.book
    return any(
        rule.place == investigation.place and rule.strays and route in rule.routes
        for rule in book.shipped.intersection(book.rules) - book.revoked
    )


def _kind(failure: Failure) -> object:
    return failure.trial.route, failure.outcome.verdict, failure.outcome.part
