"""From observations to causes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from opconform.backends.protocol import CONVERSION
from opconform.known import FaultRule, part_names
from opconform.results.checks import CHECK_TRAITS
from opconform.results.verdicts import DAMAGE, FAILURES, GOOD, Verdict
from opconform.spec.combinations import has_floating
from opconform.spec.dtypes import Array
from opconform.triage.conditions.atoms import Atom
from opconform.triage.conditions.observations import Observations, Row
from opconform.triage.conditions.regions import Region, Table, partition, purity, union

WRONG_NUMBERS = (Verdict.WRONG_VALUE, Verdict.SPECIAL)
BLIND_TO_VALUES = (Verdict.WRONG_SHAPE, Verdict.WRONG_DTYPE)
# The share of one region's failures that must lie in another for it to be the same bug.
MOSTLY = 0.9


@dataclass(frozen=True)
class Cause:
    # It lists what was seen, and no more.
    rule: FaultRule
    # The rows of its failures, the smallest cases first.
    rows: list[int]
    atoms: tuple[Atom, ...] = ()


def causes_of(backend: str, seen: Observations) -> list[Cause]:
    whole, order, causes = seen.table(), seen.smallest_first(), []
    broken = np.array([seen.broken[row.case] for row in seen.rows])
    for breaks in sorted(set(broken[~whole.passed])):
        # Refusing to break one rule says nothing about another.
        table = replace(whole, passed=whole.passed & (broken == breaks))
        regions: list[Region] = []
        for failed in _kinds(seen, ~whole.passed & (broken == breaks)):
            earlier, blind = len(regions), seen.rows[failed.argmax()].verdict in BLIND_TO_VALUES
            for region in partition(
                _without_values(table) if blind else table, _left_over(seen, table, regions, failed), order
            ):
                _place(seen, table, regions, region, earlier)
        for region in regions:
            rows = [row for row in order if region.members[row]]
            if any(seen.rows[row].required for row in rows):
                causes.append(Cause(_rule(backend, seen, region, str(breaks)), rows, region.atoms))
    return causes


def _kinds(seen: Observations, failed: Array) -> Iterator[Array]:
    """Failures that look alike, in an order that puts a bug before its other guises."""
    if CHECK_TRAITS[seen.check].of_invalid_input:
        yield failed
        return
    parts = ["", CONVERSION, *part_names(seen.spec, seen.check)]
    kinds = np.array(
        [
            -1 if row.verdict in GOOD else FAILURES.index(row.verdict) * len(parts) + parts.index(row.part)
            for row in seen.rows
        ]
    )
    yield from (kinds == kind for kind in np.unique(kinds[failed]))


def _without_values(table: Table) -> Table:
    kept = [not atom.of_values for atom in table.atoms]
    return replace(table, atoms=list(compress(table.atoms, kept)), truth=table.truth[np.array(kept, bool)])


def _left_over(seen: Observations, table: Table, regions: list[Region], failed: Array) -> Array:
    """A region where most cases fail takes in the failures that are its bug in another guise."""
    for position, old in enumerate(regions):
        inside = old.inside & failed
        if (
            inside.any()
            and _is_guise(seen.rows[inside.argmax()], _members(seen, old))
            and purity(table, old) > 0.5
        ):
            regions[position], failed = replace(old, members=old.members | inside), failed & ~inside
    return failed


def _is_guise(row: Row, of: Sequence[Row]) -> bool:
    """One bug can spoil several parts, and a wrong number is `special` wherever NaN is near."""
    verdicts = {other.verdict for other in of}
    return row.verdict in verdicts or (row.verdict == Verdict.SPECIAL and Verdict.WRONG_VALUE in verdicts)


def _place(seen: Observations, table: Table, regions: list[Region], new: Region, earlier: int) -> None:
    """Add a region, or join it to one of the `earlier` kinds whose bug it is another guise of."""
    ours = _members(seen, new)
    for position, old in enumerate(regions[:earlier]):
        theirs = _members(seen, old)
        within = old.inside[new.members].mean() >= MOSTLY and bool(old.atoms)
        overlap = old.inside[new.members].any() or new.inside[old.members].any()
        wild = _wild(ours) and _wild(theirs) and (within or (overlap and bool(old.atoms) == bool(new.atoms)))
        if wild or (within and _is_guise(ours[0], theirs)):
            cost, both = union(table, old, new)
            if cost <= 0:
                regions[position] = both
                return
    regions.append(new)


def _wild(rows: Sequence[Row]) -> bool:
    """Whether these are the ways of a memory fault."""
    return any(row.varied or row.verdict in DAMAGE for row in rows)


def _members(seen: Observations, region: Region) -> list[Row]:
    return [seen.rows[row] for row in np.flatnonzero(region.members)]


def _rule(backend: str, seen: Observations, region: Region, breaks: str) -> FaultRule:
    rows, parts = _members(seen, region), part_names(seen.spec, seen.check)
    wrong = tuple(part for part in parts if any(part in row.parts for row in rows))
    named = wrong if len(wrong) < len(parts) else ()
    if all(row.part == CONVERSION for row in rows):
        named = (CONVERSION,)
    return FaultRule(
        backend,
        seen.spec.op,
        seen.check,
        tuple(verdict for verdict in FAILURES if any(row.verdict == verdict for row in rows)),
        when=region.source,
        routes=tuple(sorted({row.route for row in rows})),
        parts=named,
        breaks=breaks,
        unstable=any(row.varied for row in rows),
    )


def with_all_guises(rule: FaultRule, dtypes: Sequence[str]) -> FaultRule:
    """With the verdicts that its fault can show as, though it has not yet."""
    verdicts = set(rule.verdicts)
    if verdicts & {*DAMAGE} and (rule.unstable or len(verdicts) > 1):
        verdicts.update(DAMAGE)
        if CHECK_TRAITS[rule.check].of_invalid_input:
            verdicts.add(Verdict.ACCEPTED)
        if CHECK_TRAITS[rule.check].of_values:
            verdicts.update(WRONG_NUMBERS)
    if rule.unstable and Verdict.SPECIAL in verdicts:
        verdicts.add(Verdict.WRONG_VALUE)
    if Verdict.WRONG_VALUE in verdicts and any(map(has_floating, dtypes)):
        verdicts.add(Verdict.SPECIAL)
    return replace(rule, verdicts=tuple(verdict for verdict in FAILURES if verdict in verdicts))
