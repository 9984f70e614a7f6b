"""The results for an export whose outputs a device has written."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from opconform.backends.conventions import check_declared, followed_by
from opconform.cases.case import Case
from opconform.cases.generator import CaseId
from opconform.cases.values import UNNAMED_CLASS
from opconform.checks import CHECK_BY_NAME, Record, Trial
from opconform.judge.expectation import Variant, variants
from opconform.judge.outcome import Outcome
from opconform.known import FaultRule, Matcher
from opconform.modes.devices.answers import (
    ROUTE,
    IncompleteError,
    device_backend,
    device_outcomes,
    exported_case,
)
from opconform.modes.devices.log import Status, read_log
from opconform.modes.devices.manifest import DEVICE_CHECKS, LOG, MANIFEST, Entry, inside, read_manifest
from opconform.pipeline import Pipeline
from opconform.plan import Plan, Request
from opconform.results.checks import CHECK_TRAITS
from opconform.results.model import UNVERSIONED, Place, Results
from opconform.results.verdicts import NOT_JUDGED, Verdict
from opconform.runner import Fault, Progress, no_progress
from opconform.spec.errors import UsageError
from opconform.spec.library import SpecLibrary
from opconform.triage import draft

NOT_LOGGED = "the device's log does not list the case"
NOT_SHRUNK = (
    "These answers were read from files, so a finding shows the smallest exported case that failed, and its "
    "condition rests on the exported cases alone. `opconform judge --accept` records it as known."
)


@dataclass(frozen=True)
class Device:
    folder: Path
    name: str = "device"
    build: str = UNVERSIONED
    # A variant, by the name of a convention or by "op.name".
    conventions: Mapping[str, str] = field(default_factory=dict)
    accumulator: str = "float32"


@dataclass(frozen=True)
class DeviceResults:
    results: Results
    # What would make its new findings known.
    new_rules: list[FaultRule]


def judge_device(
    device: Device, library: SpecLibrary, known: Sequence[Path] = (), progress: Progress = no_progress
) -> DeviceResults:
    manifest = read_manifest(device.folder)
    by_place: defaultdict[Place, list[Entry]] = defaultdict(list)
    for entry in manifest.entries:
        by_place[Place(device.name, entry["op"], entry["check"])].append(entry)
    ops = sorted({place.op for place in by_place})
    if unknown := [op for op in ops if op not in library]:
        raise UsageError(
            f"{device.folder / MANIFEST}: there is no op '{unknown[0]}'; give its spec with --specs"
        )
    check_declared(device.conventions, library, ops)
    request = Request(checks=DEVICE_CHECKS, cases=manifest.cases_each, seed=manifest.seed, known=known)
    plan = Plan(request, library, ops, {device.name: device_backend(ops, device.name, device.build)})
    statuses = read_log(inside(device.folder, LOG), {entry["id"] for entry in manifest.entries})
    judging, done = _Judging(device, Pipeline(plan), statuses), 0
    for place, entries in by_place.items():
        judging.judge(place, entries)
        progress("judging", done := done + len(entries), len(manifest.entries))
    return judging.finish(list(by_place), done)


class _Judging:
    """It gives the pipeline a round for each op and check, read from the files."""

    def __init__(self, device: Device, pipeline: Pipeline, statuses: Mapping[str, Status]) -> None:
        self._device, self._pipeline, self._plan, self._statuses = device, pipeline, pipeline.plan, statuses
        # The rules that cover a judged case, and so had the chance to show.
        self._tried: set[FaultRule] = set()
        # By reason, the details of the cases that could not be judged.
        self._incomplete: defaultdict[str, list[str]] = defaultdict(list)

    def judge(self, place: Place, entries: Sequence[Entry]) -> None:
        pipeline, stored, seed = self._pipeline, self._plan.stored, self._plan.request.seed
        round_ = pipeline.begin_round()
        rules, records, whole = round_.rules_for(place), [], True
        by_id = {CaseId(seed, place.op, place.check, e["dtype"], e["index"]): e for e in entries}
        for which, entry in by_id.items():
            try:
                records.append(self._record(which, entry, rules))
            except IncompleteError as error:
                self._incomplete[error.reason].append(error.detail)
                whole = False
                records.append(
                    Record(Trial(which, place.check, ROUTE), {None: Outcome(Verdict.SKIPPED, error.reason)})
                )
        if not whole:
            self._tried -= set(rules)
        round_.add(place, records)
        pipeline.end_round(round_)
        for fault in (*pipeline.totals.known.values(), *pipeline.triage.faults()):
            if isinstance(shown := fault.shown.trial.case, CaseId):
                self._add_evidence(fault, stored[shown], by_id[shown])
        stored.clear()

    def finish(self, places: Sequence[Place], cases: int) -> DeviceResults:
        results = self._pipeline.results(places, self._tried.__contains__)
        rules = [replace(draft(self._plan, fault), routes=()) for fault in self._pipeline.triage.faults()]
        errors = [
            f"{len(details):,} of {cases:,} cases not judged, since {reason}. The first: {details[0]}"
            for reason, details in self._incomplete.items()
        ]
        notes = [NOT_SHRUNK, *results.notes] if rules else results.notes
        return DeviceResults(replace(results, machine="a device", errors=errors, notes=notes), rules)

    def _record(self, which: CaseId, entry: Entry, rules: Sequence[FaultRule]) -> Record:
        if entry["id"] not in self._statuses:
            raise IncompleteError(NOT_LOGGED, entry["id"])
        spec, check = self._plan.library[which.op], entry["check"]
        case = exported_case(self._device.folder, spec, which, entry)
        case = self._plan.stored[which] = replace(
            case, values=UNNAMED_CLASS, accumulator=self._device.accumulator
        )
        matcher, outcomes = Matcher(spec, check, case), self._outcomes(case, entry)
        if any(outcome.verdict not in NOT_JUDGED for outcome in outcomes.values()):
            self._tried.update(rule for rule in rules if matcher.covers(rule, ROUTE))
        matched = {variant: matcher.match(outcome, rules, ROUTE) for variant, outcome in outcomes.items()}
        return Record(Trial(which, check, ROUTE), matched, case.elements)

    def _outcomes(self, case: Case, entry: Entry, evidence: bool = False) -> dict[Variant | None, Outcome]:
        device, expectation = (
            self._device,
            CHECK_BY_NAME[entry["check"]].expectation(self._plan.library, case),
        )
        followed = followed_by(case.op, device.conventions)
        return device_outcomes(
            device.folder, expectation, entry, self._statuses[entry["id"]], followed, evidence
        )

    def _add_evidence(self, fault: Fault, case: Case, entry: Entry) -> None:
        """It then holds its case, with what the device gave for it, and the variants that it was held to."""
        outcomes = self._outcomes(case, entry, evidence=True)
        shown = fault.shown.outcome._replace(
            evidence=(outcomes.get(fault.variant) or outcomes[None]).evidence
        )
        fault.shown = fault.shown._replace(trial=fault.shown.trial._replace(case=case), outcome=shown)
        conventions = self._plan.library.conventions(case.op, CHECK_TRAITS[entry["check"]].of_gradient)
        followed = followed_by(case.op, self._device.conventions)
        if not fault.variant and conventions.keys() & followed.keys():
            fault.variant = variants(conventions, followed)[0]
