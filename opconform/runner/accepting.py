"""Rules for the new findings of some runs, each tried on fresh cases until it holds."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from opconform.backends.names import is_file
from opconform.cases.chooser import WALK
from opconform.causes.grouping import with_all_guises
from opconform.known.rule import Rule
from opconform.results.verdicts import FAILURES, GOOD, total
from opconform.runner.findings import Fault
from opconform.runner.inquiry import Inquiry
from opconform.runner.messages import Batch
from opconform.runner.session import Session
from opconform.runner.tally import Place, Tally, Tasks, place_of

# Fresh seeds start here, well away from those that people type.
FRESH_SEED = 1_000_003
MOST_FRESH_ROUNDS = 6
MOST_RERUNS = 4
# Of a fresh round, in all dtypes but the main one together. The main one gets the walk and as many again.
OTHER_DTYPE_CASES = 320
# A wrong answer that never repeats alone is taken for a fault once it has been seen this often.
SIGHTINGS_IN_LIEU = 3


@dataclass(frozen=True)
class Acceptance:
    rules: list[Rule]
    judged: int
    # Where the last fresh cases still failed outside the rules, which were then widened untried.
    unsettled: list[Place]
    # Where something failed, in this run or the one being accepted, and could not be made to fail again.
    elusive: list[Place]


def accept(session: Session, seeds: Mapping[int, Collection[Place]], reason: str = "") -> Acceptance:
    """Each seed is run in the places given for it, or with none, everywhere."""
    inquiry, judged = Inquiry(session), 0
    for seed, only in seeds.items():
        tasks = [task for task in session.planned(seed)[0] if not only or place_of(task) in only]
        for _ in range(MOST_RERUNS):
            tally, surprised = _round(inquiry, f"seed {seed}", tasks)
            judged += sum(total(cell.counts, (*GOOD, *FAILURES)) for cell in tally.cells)
            # Cases that were skipped after crashes will run once the crashes are known.
            crashed = {
                (c.backend, c.op, c.check) for c in tally.cells if any("crash" in why for why in c.reasons)
            }
            again = crashed & inquiry.where_seen(surprised)
            tasks = [task for task in tasks if place_of(task) in again]
    doubted = {study.place for study in inquiry.studies if study.book.causes}
    for number in range(MOST_FRESH_ROUNDS):
        places, planned = inquiry.where_seen(doubted), session.planned(FRESH_SEED + number)[0]
        fresh = [
            (task[0], batch) for task in planned if place_of(task) in places for batch in _fresh(task[1])
        ]
        doubted = _round(inquiry, "fresh cases", fresh, relearn=number == 0)[1]
    faults = inquiry.new_faults()
    rules = [_finished(session, fault, reason) for fault in faults if is_established(fault)]
    ruled = inquiry.where_seen({rule.place for rule in rules})
    fleeting = {f.rule.place for f in faults if not is_established(f)}
    asked = {place for only in seeds.values() for place in only}
    return Acceptance(rules, judged, sorted(doubted), sorted(fleeting | asked - ruled))


def _round(inquiry: Inquiry, name: str, tasks: Tasks, relearn: bool = False) -> tuple[Tally, set[Place]]:
    session = inquiry.session
    faults = (fault for study in inquiry.studies for fault in study.book.faults())
    drafts = [draft(session, fault) for fault in faults if is_established(fault)]
    # The other drafts are left out, so that their failures come back as evidence.
    tally = session.run_batches(name, tasks, [rule for rule in drafts if rule.deadly]).tally
    return tally, inquiry.find_causes(tally, relearn)


def is_established(fault: Fault) -> bool:
    """A rule for one stray crash would have no condition, and so would keep its whole op from being run."""
    return fault.repeated or (not fault.rule.deadly and fault.sighting.count >= SIGHTINGS_IN_LIEU)


def _fresh(batch: Batch) -> list[Batch]:
    if batch.indices.start:
        return []
    main, others = batch.dtypes[:1], batch.dtypes[1:]
    beyond_walk = range(WALK, WALK + OTHER_DTYPE_CASES // max(len(others), 1))
    return [
        replace(batch, dtypes=main, indices=range(2 * WALK)),
        *([replace(batch, dtypes=others, indices=beyond_walk)] if others else []),
    ]


def draft(session: Session, fault: Fault) -> Rule:
    return with_all_guises(fault.rule, session.library[fault.rule.op].dtypes)


def _finished(session: Session, fault: Fault, reason: str) -> Rule:
    backend, outcome = session.started[fault.rule.backend].info.identity, fault.shown.outcome
    return replace(
        draft(session, fault),
        # A file's version changes with each edit, and its faults do not.
        versions=() if is_file(backend.source) else (backend.version,),
        reason=reason or " ".join(outcome.message.split()) or outcome.verdict,
    )
