"""A fault as the finding that reports show. Nothing here needs a worker."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from opconform.cases.case_text import can_be_written, case_file_text, comment_lines, graph_file_text
from opconform.cases.records import case_data, graph_data
from opconform.judge.expectation import conventions_of
from opconform.judge.wording import without_narrow_hint
from opconform.known import FaultRule
from opconform.plan import Plan, command_for
from opconform.results.checks import CHECKS
from opconform.results.model import Finding, Place
from opconform.results.names import plain_name
from opconform.results.severity import severity_of
from opconform.results.verdicts import FAILURES, Verdict
from opconform.runner import Evidence, Fault, Sighting
from opconform.spec.combinations import in_table_order
from opconform.triage.cause_names import cause_name
from opconform.triage.conditions.phrases import in_words


def faults_by_kind(place: Place, evidence: Evidence) -> list[Fault]:
    """One for each verdict and part, shown by its smallest failure."""
    sightings, surplus = dict[tuple[Verdict, str], Sighting](), Counter(evidence.surplus)
    # Of equally small failures, the first to happen was sent with its answer.
    for failure in sorted(evidence.failures, key=lambda failure: not failure.outcome.evidence):
        sighting = sightings.setdefault((failure.outcome.verdict, failure.outcome.part), Sighting(failure))
        sighting.add(failure)
        sighting.count += surplus.pop((failure.trial.route, failure.outcome.verdict), 0)
    return [
        Fault(
            FaultRule(*place, (verdict,)),
            sighting,
            sighting.smallest,
            evidence.variants.get(sighting.smallest.trial.route),
            investigated=False,
        )
        for (verdict, _), sighting in sightings.items()
    ]


def in_report_order(plan: Plan, faults: Iterable[Fault]) -> list[Fault]:
    def key(fault: Fault) -> tuple[object, ...]:
        rule, verdict = fault.rule, FAILURES.index(fault.shown.outcome.verdict)
        place = list(plan.backends).index(rule.backend), rule.op, CHECKS.index(rule.check)
        return *place, verdict, rule.breaks, rule.routes, rule.when

    return sorted(faults, key=key)


def findings_of(plan: Plan, faults: Iterable[Fault], places: Collection[Place]) -> list[Finding]:
    """One for each fault. `places` are those that are run."""
    return with_ids([_finding(plan, fault, fault.rule.place in places) for fault in faults])


def _finding(plan: Plan, fault: Fault, ran_itself: bool) -> Finding:
    """A fault of a step whose own check was not run is filed under the first place that it broke."""
    spec, case = plan.library[fault.rule.op], plan.case(fault.shown.trial.case)
    rule, sighting, route, outcome = fault.rule, fault.sighting, fault.shown.trial.route, fault.shown.outcome
    if sighting.beyond_narrow:
        # Shrinking can bring any error within a narrow accumulator's bound.
        outcome = outcome._replace(message=without_narrow_hint(outcome.message))
    got, expected = outcome.evidence or ([], [])
    only = rule.routes if set(plan.route_names(rule.place, case)) - set(rule.routes) else ()
    when = (
        in_words(rule.when, case.graph.outputs if case.graph else spec.outputs, only, rule.breaks)
        if fault.investigated
        else ""
    )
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
        dtypes=sorted(sighting.dtypes, key=in_table_order),
        case=graph_data(plan.library, case.graph, case.inputs) if case.graph else case_data(spec, case),
        got=got,
        expected=expected,
        unstable=rule.unstable,
        known=fault.known,
        routes=sorted({route, *rule.routes, *sighting.routes}),
        verdicts=sorted({outcome.verdict, *sighting.verdicts}, key=FAILURES.index),
        condition=rule.when if fault.investigated else "",
        when=when,
        step_of=sorted(sighting.step_of),
        reason=rule.reason,
        link=rule.link,
        severity=rule.severity or severity_of(rule.check, outcome.ordinary or sighting.ordinary),
        cause=cause_name(rule, case, plan.library.family(spec.op)) if fault.investigated else "",
        source=rule.source,
        ops=case.graph.ops if case.graph else [spec.op],
        anchors=sorted(sighting.anchors),
        error=max(sighting.error, outcome.error) or None,
    )
    if case.graph and can_be_written(case):
        finding = replace(
            finding, case_file=graph_file_text(plan.library, replace(case, op=spec.op), route, comment)
        )
    elif can_be_written(case):
        conventions = dict(conventions_of(fault.variant or ()))
        text = case_file_text(spec, case, rule.check, route, conventions, comment)
        finding = replace(finding, case_file=text)
    if fault.origin and finding.case_file:
        also = comment_lines(f"Also found by: {command_for(fault.origin)}")
        finding = replace(finding, seed=fault.origin.seed, case_file="\n".join([*also, finding.case_file]))
    if ran_itself or len(finding.places) == 1:
        return finding
    if case.graph:
        return replace(finding, op=finding.places[1].op)
    return replace(
        finding,
        op=finding.places[1].op,
        check=finding.places[1].check,
        part=spec.op,
        message=f"step {spec.op} (route {route}): {outcome.message}",
        case=replace(finding.case, op=spec.op),
    )


def with_ids(findings: Sequence[Finding]) -> list[Finding]:
    """Ids name files, so they differ even where letter case is ignored."""
    taken, named = set[str](), []
    for finding in findings:
        stem = name = plain_name(f"{finding.backend}-{finding.op}-{finding.check}-{finding.verdict}")
        number = 1
        while name.lower() in taken:
            name = f"{stem}-{(number := number + 1)}"
        taken.add(name.lower())
        named.append(replace(finding, id=name, cause=finding.cause or name))
    return named
