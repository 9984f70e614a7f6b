"""Rules for the new findings of some runs, each tried on fresh cases until it holds."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from opconform.cases.aimed.aims import WorkloadCall
from opconform.cases.chooser import WALK
from opconform.known import FaultRule
from opconform.modes.measuring import Measured, measure, measure_known
from opconform.pipeline import Pipeline
from opconform.plan import Batch
from opconform.results.checks import FUSED
from opconform.results.model import Place
from opconform.results.scores import JUDGED
from opconform.results.verdicts import total
from opconform.runner import Round
from opconform.spec.combinations import is_combined
from opconform.triage import draft, is_established

# Fresh seeds start here, well away from those that people type.
FRESH_SEED = 1_000_003
MOST_FRESH_ROUNDS = 6
MOST_RERUNS = 4
# Of a fresh round, in all dtypes but the main one together. The main one gets the walk and as many again.
OTHER_DTYPE_CASES = 320


@dataclass(frozen=True)
class Acceptance:
    rules: list[Measured]
    # Known faults that recorded no error or share, with those.
    completed: list[FaultRule]
    judged: int
    # Where the last fresh cases still failed outside the rules, which were then widened untried.
    unsettled: list[Place]
    # Where something failed, in this run or the one being accepted, and could not be made to fail again.
    elusive: list[Place]


def accept(pipeline: Pipeline, seeds: Mapping[int, Collection[Place]], reason: str = "") -> Acceptance:
    """Each seed is run in the places given for it, or with none, everywhere."""
    plan, triage = pipeline.plan, pipeline.triage
    for seed, only in seeds.items():
        places = [place for place in plan.places if not only or place in only]
        for _ in range(MOST_RERUNS):
            round_, surprised = _round(pipeline, f"seed {seed}", plan.batches(places, seed))
            # Cases that were skipped after crashes will run once the crashes are known.
            again = {cell.place for cell in round_.tally.cells if cell.skips_crashes} & triage.where_seen(
                surprised
            )
            places = [place for place in places if place in again]
    judged = sum(total(cell.counts, JUDGED) for cell in pipeline.totals.tally.cells)
    doubted = {investigation.place for investigation in triage.investigations if investigation.causes}
    for number in range(MOST_FRESH_ROUNDS):
        seen = triage.where_seen(doubted)
        planned = plan.batches([place for place in plan.places if place in seen], FRESH_SEED + number)
        fresh = [each for batch in planned for each in _fresh(batch)]
        _, doubted = _round(pipeline, "fresh cases", fresh, relearn=number == 0)
    triage.confirm()
    faults = list(filter(is_established, triage.faults()))
    drafts = [draft(plan, fault, reason) for fault in faults]
    rules = measure(pipeline, drafts, [fault.shown.outcome.error for fault in faults])
    ruled = triage.where_seen({rule.place for rule in drafts})
    fleeting = {fault.rule.place for fault in triage.faults() if not is_established(fault)}
    asked = {place for only in seeds.values() for place in only}
    return Acceptance(
        rules,
        measure_known(pipeline, plan.places),
        judged,
        sorted(doubted),
        sorted((fleeting | asked - ruled) - triage.cut_short),
    )


def _round(
    pipeline: Pipeline, stage: str, batches: Sequence[Batch], relearn: bool = False
) -> tuple[Round, set[Place]]:
    drafts = [draft(pipeline.plan, fault) for fault in pipeline.triage.faults() if is_established(fault)]
    # The other drafts are left out, so that their failures come back as evidence.
    round_ = pipeline.begin_round([rule for rule in drafts if rule.deadly])
    pipeline.execute(round_, batches, stage)
    return round_, pipeline.end_round(round_, relearn)


def _fresh(batch: Batch) -> list[Batch]:
    if isinstance(batch.aim, WorkloadCall) or batch.place.check == FUSED:
        return [batch]
    if batch.indices.start:
        return []
    if is_combined(batch.dtypes[0]):
        return [replace(batch, indices=range(2 * WALK))]
    main, others = batch.dtypes[:1], batch.dtypes[1:]
    beyond_walk = range(WALK, WALK + OTHER_DTYPE_CASES // max(len(others), 1))
    return [
        replace(batch, dtypes=main, indices=range(2 * WALK)),
        *([replace(batch, dtypes=others, indices=beyond_walk)] if others else []),
    ]
