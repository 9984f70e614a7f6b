"""Two runs compared: what is new, fixed, worse on a case, less accurate, or no longer covered."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from opconform.gate.diff_cases import SharedCases, drew_same_cases, unstable_by_place
from opconform.gate.diff_causes import home_of, routes_of
from opconform.gate.diff_cells import ANY, CellPair
from opconform.gate.diff_findings import CellEvidence, Sorted, sort_findings
from opconform.gate.diff_terms import add_changes_of_terms, limits_alike
from opconform.gate.same_build import files_differ
from opconform.results.classes import without_classes
from opconform.results.comparison import Comparison
from opconform.results.model import Cell, Counts, Finding, Place, Results
from opconform.results.ranking import ranked
from opconform.results.scores import JUDGED
from opconform.results.verdicts import Verdict, total
from opconform.spec.errors import UsageError

# A backend, an op and a check.
CellKey = tuple[str, str, str]


def compare(old: Results, new: Results) -> Comparison:
    backends = _paired(old, new)
    renamed = {old_name: name for name, old_name in backends.items()}
    old_cells, new_cells = _cells(old, renamed), _cells(new, {})
    old_found, new_found = _findings(old, renamed), _findings(new, {})
    same_number = old.cases == new.cases and not (old.fuzzed or new.fuzzed)
    same_cases = same_number and (old.seed, old.opconform) == (new.seed, new.opconform)

    _file_graphs_alike(old_found, new_found)
    unstable = _unstable_routes(old_found, new_found)
    pairs = {}
    for key in {**new_cells, **old_cells, **new_found, **old_found}:
        was, now = old_cells.get(key) or Cell(*key), new_cells.get(key) or Cell(*key)
        alike = same_cases and limits_alike(was, now) and not _one_lacks_classes(was, now)
        if not alike:
            was, now = without_classes(was), without_classes(now)
        pairs[key] = CellPair(was, now, alike, same_number, unstable=unstable[key])
    unchanged = {name for name, old_name in backends.items() if _same_build(old, old_name, new, name)}
    lapsed = {(fault.backend, fault.op, fault.check) for fault in new.absent if not fault.unstable}
    found = Sorted()
    for key, pair in pairs.items():
        evidence = CellEvidence(pair, partial(_elsewhere, pairs, key[0]), key[0] in unchanged, key in lapsed)
        sort_findings(found, old_found.get(key, []), new_found.get(key, []), evidence)

    comparison = Comparison(
        old,
        new,
        backends,
        appeared=ranked([*found.appeared, *found.spread]),
        remaining=ranked(found.remaining),
        fixed=ranked(found.fixed),
        not_rerun=ranked(found.not_rerun),
        chance_in_new=ranked(found.chance_in_new),
        chance_in_old=ranked(found.chance_in_old),
        notes=list(_notes(old, new, backends, found.spread)),
    )
    old_unstable, new_unstable = unstable_by_place(old), unstable_by_place(new)
    for (backend, op, _), pair in pairs.items():
        _add_changes(comparison, pair)
        add_changes_of_terms(comparison, pair)
        if (
            pair.old.trials != pair.new.trials
            and drew_same_cases(old, new, op)
            and limits_alike(pair.old, pair.new)
        ):
            shaky = [*old_unstable[pair.old.place], *new_unstable[pair.new.place]]
            shared = SharedCases(pair.old, pair.new, (old.cases, new.cases), shaky, backend in unchanged)
            comparison.cases_regressed.extend(shared.changes())
    return comparison


def _one_lacks_classes(old: Cell, new: Cell) -> bool:
    return bool(old.routes and new.routes) and bool(old.classes) != bool(new.classes)


def _paired(old: Results, new: Results) -> dict[str, str]:
    old_names, new_names = ([backend.name for backend in run.backends] for run in (old, new))
    if len(old_names) == len(new_names) == 1:
        return {new_names[0]: old_names[0]}
    if not (shared := {name: name for name in new_names if name in old_names}):
        raise UsageError(
            f"the runs have no backend in common: the old one has {', '.join(old_names) or 'none'}, "
            f"and the new one {', '.join(new_names) or 'none'}"
        )
    return shared


def _cells(run: Results, renamed: Mapping[str, str]) -> dict[CellKey, Cell]:
    return {(renamed.get(cell.backend, cell.backend), cell.op, cell.check): cell for cell in run.cells}


def _findings(run: Results, renamed: Mapping[str, str]) -> dict[CellKey, list[Finding]]:
    found = defaultdict(list)
    for finding in run.findings:
        found[renamed.get(finding.backend, finding.backend), *home_of(finding)].append(finding)
    return found


def _unstable_routes(*runs: Mapping[CellKey, list[Finding]]) -> defaultdict[CellKey, set[str]]:
    routes: defaultdict[CellKey, set[str]] = defaultdict(set)
    for key, findings in (item for run in runs for item in run.items()):
        for finding in (finding for finding in findings if finding.unstable):
            routes[key] |= routes_of(finding)
            for place in finding.shown_in:
                routes[key[0], place.op, place.check].add(ANY)
    return routes


def _elsewhere(pairs: Mapping[CellKey, CellPair], backend: str, place: Place) -> CellPair | None:
    return pairs.get((backend, place.op, place.check))


def _file_graphs_alike(*runs: dict[CellKey, list[Finding]]) -> None:
    """Which op a graph's finding is filed under depends on the cases, so those of the same ops get one."""
    homes: dict[object, CellKey] = {}
    for run in runs:
        for key, finding in [(key, each) for key, some in run.items() for each in some if each.case.graph]:
            home = homes.setdefault((key[0], *sorted(finding.ops)), key)
            run[key] = [other for other in run[key] if other is not finding]
            run.setdefault(home, []).append(finding)


def _same_build(old: Results, old_name: str, new: Results, name: str) -> bool:
    was = next(backend for backend in old.backends if backend.name == old_name)
    now = next(backend for backend in new.backends if backend.name == name)
    if old.cpu.isa != new.cpu.isa or files_differ(was, now):
        return False
    return replace(was, name=now.name, source=now.source, files=now.files) == now


def _add_changes(comparison: Comparison, pair: CellPair) -> None:
    back = pair.reversed()
    for changes, parts, describe in (
        (comparison.accuracy_dropped, pair.less_accurate(), _accuracy_text),
        (comparison.accuracy_gained, back.less_accurate(), _accuracy_text),
        (comparison.coverage_lost, pair.less_covered(), partial(_coverage_text, _new_reason(pair))),
        (comparison.coverage_gained, back.less_covered(), partial(_coverage_text, "")),
    ):
        if parts:
            changes.append(pair.change(parts, describe))


def _new_reason(pair: CellPair) -> str:
    if not pair.new.counts:
        return "the new run does not have it"
    rise = {reason: count - pair.old.reasons.get(reason, 0) for reason, count in pair.new.reasons.items()}
    return max((reason for reason in rise if rise[reason] > 0), key=rise.__getitem__, default="")


def _accuracy_text(old: Counts, new: Counts) -> str:
    before, after = (f"{c.get(Verdict.APPROXIMATE, 0):,} of {total(c, JUDGED):,}" for c in (old, new))
    return f"{before} cases were approximate, now {after}"


def _coverage_text(reason: str, old: Counts, new: Counts) -> str:
    return f"judged cases went from {total(old, JUDGED):,} to {total(new, JUDGED):,}{reason and ': '}{reason}"


def _notes(old: Results, new: Results, backends: Mapping[str, str], spread: list[Finding]) -> Iterator[str]:
    for label, run in (("old", old), ("new", new)):
        if run.errors:
            yield f"The {label} run is incomplete: it {'was stopped' if run.incomplete else 'had errors'}."
        if run.shard:
            yield f"The {label} run is only shard {run.shard.number} of {run.shard.of}."
    yield from (f"{name} is compared with {was}." for name, was in backends.items() if name != was)
    for backend in new.backends:
        if backend.name not in backends:
            yield f"The old run does not have {backend.name}, so all its findings are new."
    drawn = {
        "seed": (old.seed, new.seed),
        "cases": (old.cases, new.cases),
        "opconform": (old.opconform, new.opconform),
    }
    if differences := [f"{name} {was} and {now}" for name, (was, now) in drawn.items() if was != now]:
        yield (
            f"The runs drew different cases ({'; '.join(differences)}), so a small change cannot be told "
            "from luck. Give both the same --seed and --cases to see every change."
        )
    if old.cpu.isa and new.cpu.isa and old.cpu.isa != new.cpu.isa:
        yield f"The CPUs differ ({old.cpu.isa} and {new.cpu.isa}), and a library picks its kernels by CPU."
    for finding in spread:
        yield (
            f"{finding.backend} {finding.op} {finding.check}: the old run has a {finding.verdict} finding "
            "like this one, but it now reaches results that were right or is far larger, so it counts as new."
        )
