"""The shards of a run, as the results of the whole run."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from opconform.gate.merge_checks import ShardFile, checked_parts, runs_same_kernels
from opconform.gate.merging_models import with_model
from opconform.results.likeness import processor_text
from opconform.results.model import BackendData, ErrorCurve, Processor, Results
from opconform.results.ranking import by_place


def merge(named: Sequence[tuple[str, Results]], mixed_cpus: bool = False) -> Results:
    """Each comes with what to call it in a refusal."""
    parts = checked_parts(named, mixed_cpus)
    runs, first = [part.results for part in parts], parts[0].results
    names = [backend.name for backend in first.backends]
    stopped = [
        f"shard {p.shard.number}/{p.shard.of}: {p.results.incomplete}" for p in parts if p.results.incomplete
    ]
    incomplete = "; ".join(stopped)
    errors = {error for run in runs for error in run.errors if error != run.incomplete}
    ops = {op: data for run in runs for op, data in run.ops.items()}
    merged = replace(
        first,
        shard=None,
        command=parts[0].shard.command,
        seconds=round(sum(run.seconds for run in runs), 1),
        machine=_either(run.machine for run in runs),
        cpu=_common_cpu([run.cpu for run in runs]),
        backends=[_common_build(builds) for builds in zip(*(run.backends for run in runs), strict=True)],
        cells=by_place([cell for run in runs for cell in run.cells], names),
        findings=by_place([finding for run in runs for finding in run.findings], names),
        absent=by_place([fault for run in runs for fault in run.absent], names),
        lost=by_place([loss for run in runs for loss in run.lost], names),
        offered=_offers(runs),
        unavailable={name: why for run in runs for name, why in run.unavailable.items()},
        errors=sorted({*errors, *filter(None, [incomplete])}),
        notes=[*_cpu_notes(parts), *sorted({note for run in runs for note in run.notes})],
        ops={op: ops[op] for op in sorted(ops)},
        curves=_curves(runs, names),
        incomplete=incomplete,
    )
    return with_model(merged, runs) if first.model else merged


def _curves(runs: Sequence[Results], names: Sequence[str]) -> dict[str, ErrorCurve]:
    by_op = defaultdict(list)
    for run in runs:
        for op, curve in run.curves.items():
            by_op[op].append(curve)
    merged = {}
    for op, curves in sorted(by_op.items()):
        # On another CPU, NumPy may round so that the edge of a curve moves.
        errors = {
            name: each.errors[name]
            for name in names
            for each in curves
            if name in each.errors and each.inputs == curves[0].inputs
        }
        merged[op] = replace(curves[0], errors=errors)
    return merged


def _offers(runs: Sequence[Results]) -> dict[str, dict[str, list[str]]]:
    merged: dict[str, dict[str, list[str]]] = {}
    for run in runs:
        for backend, offers in run.offered.items():
            by_op = merged.setdefault(backend, {})
            for op, dtypes in offers.items():
                by_op[op] = sorted({*by_op.get(op, ()), *dtypes})
    return {backend: dict(sorted(merged[backend].items())) for backend in sorted(merged)}


def _either(texts: Iterable[str]) -> str:
    return " / ".join(dict.fromkeys(texts))


def _common_cpu(cpus: Sequence[Processor]) -> Processor:
    features = [feature for feature in cpus[0].features if all(feature in cpu.features for cpu in cpus)]
    model, isa = _either(cpu.model for cpu in cpus), _either(cpu.isa for cpu in cpus)
    return Processor(model, isa, features, cpus[0].emulated)


def _common_build(builds: Sequence[BackendData]) -> BackendData:
    details = {key: _either(each.details.get(key, "") for each in builds) for key in builds[0].details}
    return replace(builds[0], details=details)


def _cpu_notes(parts: Sequence[ShardFile]) -> list[str]:
    common, shards = _common_cpu([part.results.cpu for part in parts]), defaultdict(list)
    for part in parts:
        shards[f"{part.results.machine}, {processor_text(part.results.cpu, common)}"].append(
            part.shard.number
        )
    if len(shards) == 1:
        return []
    alike = all(runs_same_kernels(parts[0].results, part.results) for part in parts)
    opening = (
        "The shards ran on different models of CPU, with the same vector features"
        if alike
        else "These results mix CPUs, for which a library may choose different kernels"
    )
    where = (f"shard {', '.join(map(str, numbers))} on {cpu}" for cpu, numbers in shards.items())
    return [f"{opening}: {'; '.join(where)}."]
