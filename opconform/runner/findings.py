"""A fault as the finding that reports show. Nothing here needs a worker."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from opconform.cases.case import Case
from opconform.cases.case_text import case_file_text
from opconform.cases.records import case_data
from opconform.causes.phrases import in_words
from opconform.judge.expectation import Variant
from opconform.known.rule import Rule
from opconform.results.model import AbsentFault, Finding
from opconform.results.verdicts import FAILURES, Verdict
from opconform.runner.tally import Evidence, Failure, Place, Sighting
from opconform.spec.dtypes import DTYPES
from opconform.spec.model import Spec

LONGEST_ID = 120


@dataclass
class Fault:
    """A cause or a known fault, with its failures and the one that shows it."""

    rule: Rule
    sighting: Sighting
    shown: Failure
    variant: Variant | None
    known: bool = False
    # Whether it has failed away from the worker that first met it.
    repeated: bool = True
    # If not, its rule's condition says nothing.
    studied: bool = True


def unstudied(place: Place, evidence: Evidence) -> list[Fault]:
    """One for each verdict and part, shown by its smallest failure."""
    sightings, surplus = dict[tuple[Verdict, str], Sighting](), Counter(evidence.surplus)
    # Of equally small failures, the first to happen was sent with its answer.
    for failure in sorted(evidence.failures, key=lambda failure: not failure.outcome.evidence):
        sighting = sightings.setdefault((failure.outcome.verdict, failure.outcome.part), Sighting(failure))
        sighting.add(failure)
        sighting.count += surplus.pop((failure.trial.route, failure.outcome.verdict), 0)
    return [
        Fault(
            Rule(*place, (verdict,)),
            sighting,
            sighting.smallest,
            evidence.variants.get(sighting.smallest.trial.route),
            studied=False,
        )
        for (verdict, _), sighting in sightings.items()
    ]


def finding_of(
    spec: Spec, fault: Fault, case: Case, all_routes: Collection[str], ran_itself: bool = True
) -> Finding:
    """A fault of a step whose own check was not run is filed under the first decomposition that it broke."""
    rule, sighting, route, outcome = fault.rule, fault.sighting, fault.shown.trial.route, fault.shown.outcome
    got, expected = outcome.evidence or ([], [])
    only = rule.routes if set(all_routes) - set(rule.routes) else ()
    when = in_words(rule.when, spec.outputs, only, rule.breaks) if fault.studied else ""
    what = ", ".join(filter(None, (outcome.verdict, when)))
    comment = f"{rule.backend} {spec.op}, {rule.check} check: {what}.\n{outcome.message}"
    finding = Finding(
        backend=rule.backend,
        op=spec.op,
        check=rule.check,
        route=route,
        verdict=outcome.verdict,
        part=outcome.part,
        message=outcome.message,
        count=sighting.count,
        dtypes=sorted(sighting.dtypes, key=DTYPES.index),
        case=case_data(spec, case),
        got=got,
        expected=expected,
        unstable=rule.unstable,
        known=fault.known,
        routes=sorted({route, *rule.routes, *sighting.routes}),
        verdicts=sorted({outcome.verdict, *sighting.verdicts}, key=FAILURES.index),
        condition=rule.when if fault.studied else "",
        when=when,
        step_of=sorted(sighting.step_of),
        reason=rule.reason,
        link=rule.link,
        case_file=case_file_text(spec, case, rule.check, route, dict(fault.variant or ()), comment),
    )
    if ran_itself or not finding.step_of:
        return finding
    return replace(
        finding,
        op=finding.step_of[0],
        check="decomposed",
        part=spec.op,
        message=f"step {spec.op} (route {route}): {outcome.message}",
        case=replace(finding.case, op=spec.op),
    )


def with_ids(findings: Sequence[Finding]) -> list[Finding]:
    """Ids name files, so they differ even where letter case is ignored."""
    taken, named = set[str](), []
    for finding in findings:
        words = f"{finding.backend}-{finding.op}-{finding.check}-{finding.verdict}"
        stem = name = re.sub(r"[^A-Za-z0-9_-]", "_", words).lstrip("-")[:LONGEST_ID]
        number = 1
        while name.lower() in taken:
            name = f"{stem}-{(number := number + 1)}"
        taken.add(name.lower())
        named.append(replace(finding, id=name))
    return named


def absent_fault(rule: Rule) -> AbsentFault:
    return AbsentFault(rule.backend, rule.op, rule.check, rule.reason, str(rule.where), rule.unstable)
