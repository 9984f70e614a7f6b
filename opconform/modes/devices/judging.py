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
from opconform.modes.devices.manifest import LOG, MANIFEST, Entry, Manifest, id_of, inside, read_manifest
from opconform.modes.measuring import Measured, to_measure
from opconform.pipeline import Pipeline
from opconform.plan import Plan, Request
from opconform.results.checks import CHECK_TRAITS
from opconform.results.model import UNVERSIONED, Asked, Place, Results
from opconform.results.verdicts import NOT_JUDGED, Verdict
from opconform.runner import Fault, Progress, check_extents, check_own_case, extents_of, no_progress
from opconform.spec.errors import UsageError
from opconform.spec.library import SpecLibrary
from opconform.triage import draft, fingerprint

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
    new_rules: list[Measured]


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
    asked = _asked(manifest, library)
    request = Request(
        ops=asked.ops, checks=asked.checks, cases=manifest.cases_each, seed=manifest.seed, known=known
    )
    backends = {device.name: device_backend(ops, device.name, device.build, device.accumulator)}
    plan = Plan(request, library, ops, backends, only_dtypes=asked.dtypes)
    statuses = read_log(inside(device.folder, LOG), {entry["id"] for entry in manifest.entries})
    judging, done = _Judging(device, Pipeline(plan), statuses), 0
    for place, entries in by_place.items():
        judging.judge(place, entries)
        progress("judging", done := done + len(entries), len(manifest.entries))
    return judging.finish(list(by_place), done, asked)


def _asked(manifest: Manifest, library: SpecLibrary) -> Asked:
    """Where the manifest does not say, just what it holds."""
    held = defaultdict[str, set[str]](set)
    for entry in manifest.entries:
        held[entry["op"]].add(entry["dtype"])
    dtypes = {op: sorted(each) for op, each in held.items()}
    if not (selection := manifest.selection):
        return Asked(sorted(held), sorted({entry["check"] for entry in manifest.entries}), dtypes=dtypes)
    asked = Asked.of(selection.ops, selection.checks)
    # The export says nothing of an op that it left out, as for want of its dtypes.
    left_out = (op for op in library if op not in held and any(asked.covers(op, c) for c in asked.checks))
    return replace(asked, dtypes={op: [] for op in left_out} | dtypes)


class _Judging:
    """It gives the pipeline a round for each op and check, read from the files."""

    def __init__(self, device: Device, pipeline: Pipeline, statuses: Mapping[str, Status]) -> None:
        self._device, self._pipeline, self._plan, self._statuses = device, pipeline, pipeline.plan, statuses
        # The rules that cover a judged case, and so had the chance to show.
        self._tried: set[FaultRule] = set()
        self._new_rules: list[Measured] = []
        # By reason, the details of the cases that could not be judged.
        self._incomplete: defaultdict[str, list[str]] = defaultdict(list)

    def judge(self, place: Place, entries: Sequence[Entry]) -> None:
        pipeline, stored, seed = self._pipeline, self._plan.stored, self._plan.request.seed
        round_ = pipeline.begin_round()
        by_id = {id_of(entry, seed): entry for entry in entries}
        records = [self._record(which, entry) for which, entry in by_id.items()]
        judged = [record for record in records if record.outcome(None).verdict not in NOT_JUDGED]
        rules = round_.rules_for(place)
        if not any(record.outcome(None).message in self._incomplete for record in records):
            self._tried.update(
                r for r in rules if any(self._matcher(each).covers(r, ROUTE) for each in judged)
            )
        self._check_rules(rules, judged)
        rules = round_.rules_for(place)
        round_.add(place, self._matched(records, rules), rules)
        pipeline.end_round(round_)
        self._measure(
            [fault for fault in pipeline.triage.faults() if fault.rule.place == place], rules, judged
        )
        for fault in (*pipeline.totals.known.values(), *pipeline.triage.faults()):
            if isinstance(shown := fault.shown.trial.case, CaseId):
                self._add_evidence(fault, stored[shown], by_id[shown])
        stored.clear()

    def finish(self, places: Sequence[Place], cases: int, asked: Asked) -> DeviceResults:
        results = self._pipeline.results(places, self._tried.__contains__)
        errors = [
            f"{len(details):,} of {cases:,} cases not judged, since {reason}. The first: {details[0]}"
            for reason, details in self._incomplete.items()
        ]
        notes = [NOT_SHRUNK, *results.notes] if self._new_rules else results.notes
        # A case that is missing is an error already, and says nothing of what the device can do.
        lost = [] if errors else results.lost
        results = replace(results, machine="a device", errors=errors, notes=notes, asked=asked, lost=lost)
        return DeviceResults(results, self._new_rules)

    def _record(self, which: CaseId, entry: Entry) -> Record:
        trial = Trial(which, entry["check"], ROUTE)
        try:
            if entry["id"] not in self._statuses:
                raise IncompleteError(NOT_LOGGED, entry["id"])
            case = exported_case(self._device.folder, self._plan.library[which.op], which, entry)
            case = replace(case, values=UNNAMED_CLASS, accumulator=self._device.accumulator)
            self._plan.stored[which] = case
            return Record(trial, self._outcomes(case, entry), case.elements)
        except IncompleteError as error:
            self._incomplete[error.reason].append(error.detail)
            return Record(trial, {None: Outcome(Verdict.SKIPPED, error.reason)})

    def _matcher(self, record: Record) -> Matcher:
        which, check, _ = record.trial
        return Matcher(self._plan.library[which.op], check, self._plan.case(which))

    def _matched(self, records: Sequence[Record], rules: Sequence[FaultRule]) -> list[Record]:
        matched = []
        for record in records:
            if rules and record.trial.case in self._plan.stored:
                matcher = self._matcher(record)
                outcomes = {v: matcher.match(each, rules, ROUTE) for v, each in record.outcomes.items()}
                record = record._replace(outcomes=outcomes)
            matched.append(record)
        return matched

    def _check_rules(self, rules: Sequence[FaultRule], judged: Sequence[Record]) -> None:
        """A rule's own case can be tried only if the export holds it, as one with the same seed does."""
        by_case = {fingerprint(self._plan.case(record.trial.case)): record for record in judged if rules}
        for rule in rules:
            if rule.case and (record := by_case.get(fingerprint(rule.case))):
                check_own_case(self._plan, rule, record, used=True)
        check_extents(self._plan, extents_of(rules, self._matched(judged, rules)))

    def _measure(self, faults: Sequence[Fault], known: Sequence[FaultRule], judged: Sequence[Record]) -> None:
        drafts = [to_measure(replace(draft(self._plan, fault), routes=())) for fault in faults]
        if drafts:
            extents = extents_of([*known, *drafts], self._matched(judged, [*known, *drafts]))
            self._new_rules += [Measured(extents[rule].recorded_in(rule), extents[rule]) for rule in drafts]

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
