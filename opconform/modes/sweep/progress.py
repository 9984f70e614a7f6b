"""How far a sweep has got, in a form that is saved after each chunk and can be taken up again."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

import msgspec

from opconform.modes.sweep.chunk import Target
from opconform.modes.sweep.selection import Selection
from opconform.modes.sweep.tally import ValueTally, merged
from opconform.spec.errors import UsageError
from opconform.workers import Started, anchored, fingerprints_of, named_files

PROGRESS_FORMAT = 1
MAX_BYTES = 64 << 20
START_AGAIN = "Give --restart to drop it, or another --out"

# By route, a tally for each of its variants.
Tallies = dict[str, list[ValueTally]]


@dataclass
class SweepProgress:
    # By what each stands for, hashes of all that the result depends on.
    identity: dict[str, str]
    # By backend: how many of the first chunks are done, and their sum.
    done: dict[str, int]
    tallies: dict[str, Tallies]
    seconds: float = 0.0
    format: int = PROGRESS_FORMAT

    def to_json(self) -> str:
        return json.dumps(asdict(self)) + "\n"


@dataclass
class Ledger:
    """Adds chunks in their order, whichever ends first, so that the sum is always the same."""

    progress: SweepProgress
    _early: dict[tuple[str, int], Tallies] = field(default_factory=dict)

    def add(self, backend: str, number: int, tallies: Tallies) -> None:
        self._early[backend, number] = tallies
        done, sums = self.progress.done, self.progress.tallies[backend]
        while following := self._early.pop((backend, done[backend]), None):
            for route, each in following.items():
                sums[route] = [*map(merged, zip(sums[route], each, strict=True))]
            done[backend] += 1


def starting_point(
    file: Path | None, identity: dict[str, str], targets: Mapping[str, Target], chunks: int
) -> SweepProgress:
    """What `file` holds, if it is there. It must be of this very sweep."""
    empty = {
        name: {route: [ValueTally()] * len(variants) for route, variants in target.variants.items()}
        for name, target in targets.items()
    }
    fresh = SweepProgress(identity, dict.fromkeys(targets, 0), empty)
    if file is None or not file.exists():
        return fresh
    saved = _read(file)
    if changed := [
        what for what in {**identity, **saved.identity} if identity.get(what) != saved.identity.get(what)
    ]:
        raise UsageError(
            f"{file} holds an unfinished sweep that differs in {'; '.join(changed)}. {START_AGAIN}"
        )
    if _outline(saved) != _outline(fresh) or not all(0 <= done <= chunks for done in saved.done.values()):
        raise UsageError(f"{file}: its tallies do not fit the sweep. {START_AGAIN}")
    return saved


def _outline(progress: SweepProgress) -> object:
    routes = {
        (name, route): len(each)
        for name in progress.tallies
        for route, each in progress.tallies[name].items()
    }
    return routes, set(progress.done)


def _read(file: Path) -> SweepProgress:
    try:
        if file.stat().st_size > MAX_BYTES:
            raise ValueError(f"it is larger than the limit of {MAX_BYTES >> 20} MiB")
        data = json.loads(file.read_bytes())
        if not isinstance(data, dict) or data.get("format") != PROGRESS_FORMAT:
            raise ValueError(f"it is not in format {PROGRESS_FORMAT}")
        return msgspec.convert(data, SweepProgress, str_keys=True)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise UsageError(f"{file}: cannot read this as a sweep's progress: {error}. {START_AGAIN}") from None


def identity_of(
    selection: Selection, started: Mapping[str, Started], targets: Mapping[str, Target]
) -> dict[str, str]:
    """It leaves out paths, so that a sweep can go on in another checkout."""
    launches = {name: anchored(target.launch) for name, target in targets.items()}
    own_specs = named_files(replace(next(iter(launches.values())), source=""))
    facts: dict[str, object] = {
        "the specs, or the installation of opconform": [*fingerprints_of(*own_specs).values()],
        "the range": (selection.op, selection.dtype, selection.span),
        "the attributes": sorted(selection.attrs.items()),
        "the length of a call": selection.length,
        "the backends or routes": sorted((name, sorted(t.variants.items())) for name, t in targets.items()),
        "the CPU": sorted({repr(started[name].info.cpu) for name in targets}),
    }
    for name, target in targets.items():
        files, _ = named_files(replace(launches[name], specs=(), references=()))
        hashes = fingerprints_of(files, []) if files else {}
        build, rules = replace(started[name].info.identity, source=""), target.attribution.rules
        facts[f"the build of {name}"] = (build, [hashes[file] for file in files])
        facts[f"the known faults of {name}"] = [(r.verdicts, r.when, r.routes, r.parts) for r in rules]
    return {what: hashlib.sha256(repr(fact).encode()).hexdigest()[:16] for what, fact in facts.items()}
