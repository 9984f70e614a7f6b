"""The baseline: what was judged when the user last accepted. Later runs are held to it."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from opconform.backends.names import BUILT_IN
from opconform.results.classes import without_classes
from opconform.results.instruction_sets import FAMILIES
from opconform.results.model import Asked, BackendData, Cell, Counts, Place, Processor, Results, Supply, Terms
from opconform.results.verdicts import FAILURES, Verdict, total

# A route and a dtype.
Lane = tuple[str, str]


@dataclass(frozen=True)
class DrawnCases:
    """The trials of one route in one dtype. Those of the series of classes are counted apart."""

    passed: int = 0
    approximate: int = 0
    failed: int = 0
    unsupported: int = 0
    skipped: int = 0
    # Those skipped in a cell with crashes. How many they are varies from run to run.
    held_back: int = 0
    gradients: Mapping[str, Supply] = field(default_factory=dict)
    classes: "DrawnCases | None" = None

    @property
    def judged(self) -> int:
        return self.passed + self.approximate + self.failed

    @property
    def size(self) -> int:
        return self.judged + self.unsupported + self.skipped + self.held_back


@dataclass(frozen=True)
class CellBaseline:
    samples: Mapping[Lane, DrawnCases]
    # As in a cell: a run with the same hash must give the same counts.
    drawn: str = ""
    terms: Mapping[str, Terms] = field(default_factory=dict)


Baseline = dict[Place, CellBaseline]


def name_on(backend: BackendData, cpu: Processor) -> str:
    """ARM has a record of its own, where it has other builds and routes than x86."""
    is_apart = FAMILIES.get(cpu.isa) == "arm" and (cpu.emulated or backend.source in BUILT_IN)
    return f"{backend.name} (arm)" if is_apart else backend.name


def recorded_name(backend: str, workloads: Collection[str | PurePath]) -> str:
    """The key of a backend's record. Each choice of workloads has its own, apart from the drawn cases'."""
    files = sorted({PurePath(path).name for path in workloads})
    return f"{backend} on {', '.join(files)}" if files else backend


def as_recorded(place: Place, results: Results) -> Place:
    backend = next(
        (each for each in results.backends if each.name == place.backend), BackendData(place.backend, "")
    )
    return place._replace(backend=recorded_name(name_on(backend, results.cpu), results.workloads))


def samples_of(cell: Cell) -> dict[Lane, DrawnCases]:
    def sample(counts: Counts, gradients: Mapping[str, Supply]) -> DrawnCases:
        skipped = counts.get(Verdict.SKIPPED, 0)
        return DrawnCases(
            passed=counts.get(Verdict.PASS, 0),
            approximate=counts.get(Verdict.APPROXIMATE, 0),
            failed=total(counts, FAILURES),
            unsupported=counts.get(Verdict.UNSUPPORTED, 0),
            skipped=0 if cell.skips_crashes else skipped,
            held_back=skipped if cell.skips_crashes else 0,
            gradients=gradients,
        )

    samples = {}
    for route, by_dtype in without_classes(cell).routes.items():
        for dtype, counts in by_dtype.items():
            others = sample(counts, cell.gradients.get(route, {}).get(dtype, {}))
            classes = sample(cell.classes.get(route, {}).get(dtype, {}), {})
            samples[route, dtype] = replace(others, classes=classes) if classes.size else others
    return samples


def baseline_of(results: Results) -> Baseline:
    """A cell with missing routes is there even if it judged nothing, which accepts that they are missing."""
    baseline, known = {}, Counter(finding.places[0] for finding in results.findings if finding.known)
    for cell in results.cells:
        # So few failures may be known faults' own cases, in a dtype that no drawn case has.
        samples = {
            lane: sample
            for lane, sample in samples_of(cell).items()
            if sample.judged and not (sample.size == sample.failed <= known[cell.place])
        }
        if samples or cell.missing:
            baseline[as_recorded(cell.place, results)] = CellBaseline(samples, cell.drawn, cell.terms)
    return baseline


def outside(baseline: Baseline, results: Results) -> Baseline:
    """The part of which these results say nothing."""
    backends = [
        recorded_name(name_on(backend, results.cpu), results.workloads) for backend in results.backends
    ]
    places = {cell.place for cell in results.cells} | {loss.place for loss in results.lost}
    told = {as_recorded(place, results) for place in places}
    asked = None if results.shard else results.asked
    kept = {}
    for place, accepted in baseline.items():
        if not (place in told or (asked and is_asked(place, backends, asked))):
            kept[place] = accepted
        elif asked and (samples := _of_other_dtypes(accepted, asked, place)):
            kept[place] = replace(accepted, samples=samples)
    return kept


def is_asked(place: Place, backends: Collection[str], asked: Asked) -> bool:
    return place.backend in backends and asked.covers(place.op, place.check)


def joined(older: Baseline, newer: Baseline) -> Baseline:
    both = older | newer
    for place in older.keys() & newer.keys():
        old, new = older[place], newer[place]
        drawn = new.drawn if new.drawn == old.drawn else ""
        both[place] = CellBaseline({**old.samples, **new.samples}, drawn, new.terms)
    return both


def _of_other_dtypes(accepted: CellBaseline, asked: Asked, place: Place) -> dict[Lane, DrawnCases]:
    return {lane: each for lane, each in accepted.samples.items() if not asked.has_dtype(place.op, lane[1])}
