"""The findings of one backend, op and check in two runs, sorted by what became of their causes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from opconform.gate.diff_causes import may_meet, routes_of, same_cause
from opconform.gate.diff_cells import ANY, CellPair, Part
from opconform.known import ERROR_MARGIN
from opconform.results.checks import CHECK_TRAITS
from opconform.results.model import Finding, Place
from opconform.results.scores import JUDGED
from opconform.results.verdicts import DEATHS, FAILURES, total

# A shorter run clears a fault only if it would have drawn this many of its cases.
EXPECTED_HITS = 5


@dataclass(frozen=True)
class Sorted:
    """As in `Comparison`. `spread` holds findings that match an old one, but reach further."""

    appeared: list[Finding] = field(default_factory=list)
    spread: list[Finding] = field(default_factory=list)
    remaining: list[Finding] = field(default_factory=list)
    fixed: list[Finding] = field(default_factory=list)
    not_rerun: list[Finding] = field(default_factory=list)
    chance_in_new: list[Finding] = field(default_factory=list)
    chance_in_old: list[Finding] = field(default_factory=list)


@dataclass(frozen=True)
class CellEvidence:
    pair: CellPair
    # The cells of another op and check of the same backend.
    elsewhere: Callable[[Place], CellPair | None]
    same_build: bool
    # Whether the new run found that a known fault of this place no longer shows.
    rule_lapsed: bool = False

    def places(self, finding: Finding, in_old: bool) -> list[tuple[CellPair, list[Part]]]:
        """Where its failures are counted, each pair turned so that the finding's run is its `new`."""
        own = self.pair.reversed() if in_old else self.pair
        parts = [part for part in own.parts_on(routes_of(finding), finding.dtypes) if own.parts[part][1]]
        if not finding.shown_in or any(total(own.parts[part][1], FAILURES) for part in parts):
            return [(own, parts)]
        pairs = [pair for place in finding.shown_in if (pair := self.elsewhere(place))]
        users = [pair.reversed() if in_old else pair for pair in pairs]
        return [(user, user.parts_on(user.new.routes, finding.dtypes)) for user in users]


def sort_findings(
    into: Sorted, old: Sequence[Finding], new: Sequence[Finding], evidence: CellEvidence
) -> None:
    any_route = evidence.pair.any_route
    matches = [[was for was in old if same_cause(was, now, any_route)] for now in new]
    matches = [
        [] if _is_successor(now, some, evidence) else some for now, some in zip(new, matches, strict=True)
    ]
    explained: set[str] = set()
    for finding in (finding for finding, matched in zip(new, matches, strict=True) if not matched):
        if _is_luck(finding, evidence, in_old=False):
            into.chance_in_new.append(finding)
        else:
            into.appeared.append(finding)
            explained |= routes_of(finding)
    for finding, matched in zip(new, matches, strict=True):
        if matched:
            spread = _has_spread(finding, matched, evidence, routes_of(finding) - explained)
            (into.spread if spread else into.remaining).append(finding)

    for finding in (was for was in old if not any(was is each for matched in matches for each in matched)):
        if not _was_rerun(finding, new, evidence):
            into.not_rerun.append(finding)
        elif _is_luck(finding, evidence, in_old=True):
            into.chance_in_old.append(finding)
        else:
            into.fixed.append(finding)


def _is_successor(finding: Finding, matched: Sequence[Finding], evidence: CellEvidence) -> bool:
    """Whether the accepted bug was fixed, and this one took some of its cases."""
    if finding.known or evidence.same_build or not evidence.rule_lapsed:
        return False
    return not any(may_meet(was, finding.condition) for was in matched)


def _is_luck(finding: Finding, evidence: CellEvidence, in_old: bool) -> bool:
    """A build's hash can miss a change, as in a module that it imports, so the counts must agree too."""
    parts = [(pair, part) for pair, some in evidence.places(finding, in_old) for part in some]
    if not (evidence.same_build and any(pair.parts[part][0] for pair, part in parts)):
        return False
    if finding.unstable:
        return True
    if evidence.pair.same_cases:
        return False
    return not any(pair.fails_more(part, exactly=False) for pair, part in parts)


def _has_spread(
    finding: Finding, matched: Sequence[Finding], evidence: CellEvidence, routes: set[str]
) -> bool:
    """A new bug can hide in an old one's condition or size, or on a further route, dtype or output."""
    errors = [was.error for was in matched if was.error]
    if finding.error and errors and finding.error > ERROR_MARGIN * max(errors) and not evidence.same_build:
        return True
    if not routes or any(each.unstable for each in (finding, *matched)):
        return False
    pair = evidence.pair
    if pair.same_cases and not evidence.same_build and all(_other_part(was, finding) for was in matched):
        return True
    old_routes = {route for was in matched for route in routes_of(was)}
    old_dtypes = {dtype for was in matched for dtype in was.dtypes}
    outside = not any(may_meet(finding, was.condition) for was in matched)
    return any(
        pair.fails_more((route, dtype), outside or route not in (ANY, *old_routes) or dtype not in old_dtypes)
        for route, dtype in pair.parts_on(routes, finding.dtypes)
        if dtype != ANY
    )


def _other_part(was: Finding, now: Finding) -> bool:
    """A known fault keeps a case of its own, which may show another of the gradients that it spoils."""
    before, after = (finding.part.partition("[")[0] for finding in (was, now))
    comparable = (
        was.check == now.check and CHECK_TRAITS[now.check].of_gradient and not (was.known or now.known)
    )
    return comparable and bool(before and after) and before != after


def _was_rerun(finding: Finding, new: Sequence[Finding], evidence: CellEvidence) -> bool:
    """Whether the new run judged cases like those of an old finding."""
    crashes = [now for now in new if now.verdict in DEATHS and now.condition]
    if any(routes_of(finding) <= routes_of(now) and may_meet(finding, now.condition) for now in crashes):
        return False
    counts = [pair.parts[part] for pair, parts in evidence.places(finding, in_old=True) for part in parts]
    failing = [(now, was) for now, was in counts if total(was, FAILURES)] or counts
    after, before = ([total(each[side], JUDGED) for each in failing] for side in (0, 1))
    if not (after and all(after)):
        return False
    share = sum(after) / max(sum(before), 1)
    return evidence.pair.same_number or share >= 1 or finding.count * share >= EXPECTED_HITS
