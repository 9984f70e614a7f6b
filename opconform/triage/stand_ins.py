"""Smaller cases that stand in for the failures of a workload's large calls.

Triage measures, compares and copies each case that it learns from, which would take minutes on an LLM's
layer. So such a failure is first cut down, in a few bold steps. The original still counts, and the conditions
that are learnt must still cover it: if they do not, it is learnt from after all.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from opconform.cases.aimed.aims import WorkloadCall
from opconform.cases.case import Case
from opconform.cases.generator import CaseId
from opconform.results.verdicts import DAMAGE, Verdict
from opconform.runner import Failure
from opconform.triage.investigation import Investigation
from opconform.triage.probe import Probe
from opconform.triage.shrink import reshaping
from opconform.triage.shrink.rebuilding import room
from opconform.triage.shrink.shrinking import realised

# A case of up to this many elements is left to ordinary shrinking.
SMALL_ENOUGH = 20_000
# Every dim is tried at one of these before any is tried at the next. Most limits allow one of them.
LADDER = (1, 8, 32, 128, 1024)
MOST_TRIES = 60
MOST_HANGS = 3
# At one admission, of the failures of one route, verdict and part.
MOST_OF_A_KIND = 2


def is_of_large_call(which: CaseId | Case) -> bool:
    aim = which.aim if isinstance(which, CaseId) else None
    return isinstance(aim, WorkloadCall) and room(aim.shapes) > SMALL_ENOUGH


def with_stand_ins(investigation: Investigation, probe: Probe, failures: Sequence[Failure]) -> list[Failure]:
    """Of the large failures only a few are left, each replaced by a smaller one the first time."""
    large = {id(each): each for each in failures if is_of_large_call(each.trial.case)}
    kept, kinds = [each for each in failures if id(each) not in large], Counter[object]()
    # A failure that a seed stands for goes first, since it can be written down at any size.
    for failure in sorted(large.values(), key=lambda each: (_index(each) > 0, each.elements, _index(each))):
        kind = (failure.trial.route, failure.outcome.verdict, failure.outcome.part)
        # Another class of values has most likely met the same fault. If not, it comes back uncovered.
        if kinds[kind] >= MOST_OF_A_KIND or (kinds[kind] and _index(failure)):
            continue
        kinds[kind] += 1
        first_time = id(failure) not in investigation.stood_in_for
        investigation.stood_in_for.add(id(failure))
        kept.append(_cut_down(investigation, probe, failure) if first_time else failure)
    return kept


def _index(failure: Failure) -> int:
    assert isinstance(failure.trial.case, CaseId)
    return failure.trial.case.index


def _cut_down(investigation: Investigation, probe: Probe, failure: Failure) -> Failure:
    case, route = investigation.case(failure.trial.case), failure.trial.route
    verdict, tries, hangs = failure.outcome.verdict, 0, 0
    for length in (*LADDER, None):
        while case.elements > SMALL_ENOUGH:
            for candidate in _shorter(probe, case, length):
                if tries >= MOST_TRIES or hangs >= MOST_HANGS:
                    return failure
                outcome = probe.outcome(candidate, route, verdict in DAMAGE)
                tries += 1
                hangs += bool(outcome and outcome.verdict == Verdict.TIMEOUT)
                if outcome and outcome.verdict == verdict:
                    case, trial = candidate, failure.trial._replace(case=candidate)
                    failure = failure._replace(trial=trial, outcome=outcome, elements=candidate.elements)
                    break
            else:
                break
    return failure


def _shorter(probe: Probe, case: Case, length: int | None) -> Iterator[Case]:
    """With some dims cut to this length, or with none, to half of theirs. The longest go first."""
    # Telling whether the elements are still independent would sort them all, and a slice of them always is.
    plain = replace(case, values="")
    sets = reshaping.linked_dims(case, of_one_size=True)
    sized = [(case.inputs[dims[0][0]].shape[dims[0][1]], dims) for dims in sets]
    for size, dims in sorted(sized, key=lambda each: -each[0]):
        new = length or size // 2
        if 0 < new <= size // 2:
            proposal = reshaping.with_length(plain, dims, new)
            if shorter := next(realised(probe.spec, plain, [proposal])):
                yield replace(shorter, values=case.values)
