"""Whether some results are all the shards of one run."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from opconform.backends.registry import declared
from opconform.results.likeness import build_text, processor_text
from opconform.results.model import BackendData, Results, Shard
from opconform.results.verdicts import FAILURES, total
from opconform.spec.errors import UsageError

MISSING_SHOWN = 10


class ShardFile(NamedTuple):
    # What to call it in a message.
    name: str
    shard: Shard
    results: Results


def checked_parts(named: Sequence[tuple[str, Results]], mixed_cpus: bool) -> list[ShardFile]:
    """In the order of their numbers. The most telling difference is the one reported."""
    parts = []
    for name, results in named:
        if not (results.shard and 1 <= results.shard.number <= results.shard.of):
            raise UsageError(f"{name} is not a shard: only `run` and `model` with --shard I/N write one")
        _refuse_lost_findings(name, results)
        parts.append(ShardFile(name, results.shard, results))
    parts.sort(key=lambda part: part.shard.number)
    for other in parts[1:]:
        _compare(parts[0], other, mixed_cpus)
    _refuse_repeats(parts, lambda part: [f"shard {part.shard.number}/{part.shard.of}"])
    _refuse_gaps(parts)
    # The shards of a model all count nodes of the same ops.
    if parts[0].results.model:
        return parts
    _refuse_repeats(parts, lambda part: (f"{c.backend} {c.op} {c.check}" for c in part.results.cells))
    # Ids name files. They can clash only where backends' names differ in no ASCII letter or digit.
    _refuse_repeats(parts, lambda part: (f"a finding called {f.id.lower()}" for f in part.results.findings))
    return parts


def runs_same_kernels(first: Results, second: Results) -> bool:
    """Libraries choose their kernels by a CPU's features, so its model's name does not count."""
    return (first.machine, replace(first.cpu, model="")) == (second.machine, replace(second.cpu, model=""))


def _compare(first: ShardFile, other: ShardFile, mixed_cpus: bool) -> None:
    def refusal(what: str, ours: object, theirs: object, advice: str = "") -> UsageError:
        lines = [f"the shards differ in {what}:", f"  {first.name}: {ours}", f"  {other.name}: {theirs}"]
        return UsageError("\n".join(filter(None, [*lines, advice])))

    a, b = first.results, other.results
    facts = {
        "what they check": tuple(_subject(run) for run in (a, b)),
        "their version of opconform": (a.opconform, b.opconform),
        "the N of --shard I/N": (first.shard.of, other.shard.of),
        "--seed": (a.seed, b.seed),
        "--cases": (a.cases, b.cases),
        "their backends": tuple(", ".join(each.name for each in run.backends) for run in (a, b)),
    }
    for what, (ours, theirs) in facts.items():
        if ours != theirs:
            raise refusal(what, ours, theirs)
    if not (runs_same_kernels(a, b) or mixed_cpus):
        raise refusal(
            "their CPUs",
            f"{a.machine}, {processor_text(a.cpu, b.cpu)}",
            f"{b.machine}, {processor_text(b.cpu, a.cpu)}",
            "Libraries choose their kernels by CPU. --mixed-cpus merges them anyway, and the results say so.",
        )
    for one, another in zip(a.backends, b.backends, strict=True):
        if _build(one, mixed_cpus) != _build(another, mixed_cpus):
            raise refusal(f"their build of {one.name}", build_text(one), build_text(another))
    if first.shard.plan != other.shard.plan:
        asked = "model, inputs, time limit" if a.model else "ops, checks, time limit, known faults"
        raise refusal(f"their {asked} or files", a.command, b.command)


def _subject(results: Results) -> str:
    return f"a model of {len(results.model.nodes):,} nodes" if results.model else "ops"


def _build(backend: BackendData, mixed_cpus: bool) -> BackendData:
    """A file may have another path on each machine. The shard's plan covers what the files hold."""
    ignored = declared(backend.source).cpu_details if mixed_cpus else ()
    details = {name: value for name, value in backend.details.items() if name not in ignored}
    return replace(backend, source="", files="", details=details)


def _refuse_lost_findings(name: str, results: Results) -> None:
    """The gate reads only the findings. A shard with errors may lack some, and cannot pass anyway."""
    if results.errors:
        return
    # A model's wrong node needs no finding, unless it makes the model wrong.
    if model := results.model:
        if model.verdict in FAILURES and (model.divided or not results.findings):
            raise UsageError(f"{name} has lost its findings: merge the file as `opconform model` wrote it")
        return
    explained = {place for finding in results.findings for place in finding.places}
    for cell in results.cells:
        if total(cell.counts, FAILURES) and cell.place not in explained:
            raise UsageError(
                f"{name} counts failures of {cell.backend} {cell.op} {cell.check} but has no finding for "
                "them: merge the file as `opconform run` wrote it"
            )


def _refuse_repeats(parts: Sequence[ShardFile], holdings: Callable[[ShardFile], Iterable[str]]) -> None:
    holders: dict[str, ShardFile] = {}
    for part in parts:
        for held in holdings(part):
            if holders.setdefault(held, part) is not part:
                raise UsageError(f"{holders[held].name} and {part.name} both hold {held}")


def _refuse_gaps(parts: Sequence[ShardFile]) -> None:
    of, given = parts[0].shard.of, {part.shard.number for part in parts}
    if len(given) < of:
        nearest = range(1, min(of, len(given) + MISSING_SHOWN) + 1)
        missing = [f"{number}/{of}" for number in nearest if number not in given][:MISSING_SHOWN]
        more = of - len(given) - len(missing)
        raise UsageError(f"missing shards: {', '.join(missing)}" + (f" and {more} more" if more else ""))
