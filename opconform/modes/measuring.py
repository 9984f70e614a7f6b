"""Measuring how bad each fault is, for `accept` to record in its rule."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from opconform.cases.chooser import WALK
from opconform.known import Extent, FaultRule, known_files
from opconform.pipeline import Pipeline
from opconform.results.model import Place

# Well away from the seeds that people type, and from those that the conditions were learnt on.
MEASURING_SEED = 2_000_003
MOST_ROUNDS = 6
# More rounds are drawn for a rule that has explained fewer failures.
ENOUGH_FAILURES = 60


class Measured(NamedTuple):
    rule: FaultRule
    extent: Extent

    def __str__(self) -> str:
        rule, extent = self
        return (
            f"{' '.join(rule.place)}: {', '.join(rule.verdicts)} when {rule.when}\n"
            f"    it covers {extent.passed:,} passing cases, among {extent.tried:,} that were tried"
        )


def measure(pipeline: Pipeline, rules: Sequence[FaultRule], own_errors: Sequence[float]) -> list[Measured]:
    """On the batches of a long run, and so in a run's mix of routes and dtypes."""
    plan = pipeline.plan
    if not plan.calls:
        plan = replace(plan, request=replace(plan.request, cases=2 * WALK))
    drafts = [to_measure(rule) for rule in rules]
    extents = {draft: Extent() for draft in drafts}
    for number in range(1 if plan.calls else MOST_ROUNDS):
        wanted = {draft.place for draft, extent in extents.items() if extent.failed.total() < ENOUGH_FAILURES}
        round_ = pipeline.begin_round(drafts)
        pipeline.execute(round_, plan.batches(sorted(wanted), MEASURING_SEED + number), "measuring")
        for draft, extent in extents.items():
            extent.join(round_.extents[draft])
    return [
        Measured(extents[draft].recorded_in(rule, error), extents[draft])
        for rule, draft, error in zip(rules, drafts, own_errors, strict=True)
    ]


def measure_known(pipeline: Pipeline, places: Collection[Place]) -> list[FaultRule]:
    """The user's rules that explained something there and record no extent, each with its extent."""
    book, own = pipeline.plan.book, pipeline.plan.request.known
    files = {file.resolve() for file in known_files(own)}
    rules = [
        rule
        for rule in pipeline.totals.known
        if rule.place in places and not rule.is_measured and rule not in book.revoked
        if rule.where.path.resolve() in files
    ]
    errors = [pipeline.totals.known[rule].sighting.error for rule in rules]
    # Their copies take their place while they are measured.
    book.revoked.update(rules)
    measured = measure(pipeline, rules, errors)
    book.revoked.difference_update(rules)
    return [rule for rule, _ in measured if rule.is_measured]


def to_measure(rule: FaultRule) -> FaultRule:
    """With a share below 1, every case that it covers is run and counted."""
    return replace(rule, share=0.5, error=None)
