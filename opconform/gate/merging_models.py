"""The shards of a model's check, as the results of the whole check.

Each shard judges the model's outputs. If they pass, the shards divide its nodes, and are joined here. If they
do not, blame needs every node's fault at once, so the shard has done the whole check and stands for it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from opconform.results.model import Cell, Place, Results
from opconform.results.model_data import ModelData, ModelFault, NodeData
from opconform.results.verdicts import FAILURES, Verdict


def with_model(merged: Results, runs: Sequence[Results]) -> Results:
    """`merged` has what the shards of any run share. This gives it its model, cells and findings."""
    shards = [(run, run.model) for run in runs if run.model]
    if whole := [(run, model) for run, model in shards if not model.divided]:
        # A runtime may answer differently each time, and a model that was wrong once is wrong.
        run, model = min(whole, key=lambda shard: shard[1].verdict not in FAILURES)
        notes = [*merged.notes, *_disagreement([model for _, model in shards])]
        return replace(merged, model=model, cells=run.cells, findings=run.findings, notes=notes)
    models = [model for _, model in shards]
    nodes = [_seen(alike) for alike in zip(*(model.nodes for model in models), strict=True)]
    faults = _joined_faults((fault for model in models for fault in model.faults), nodes)
    return replace(
        merged,
        model=replace(models[0], nodes=nodes, faults=faults, divided=False),
        cells=_summed(merged.cells),
    )


def _disagreement(models: Sequence[ModelData]) -> list[str]:
    if len({model.verdict for model in models}) == 1:
        return []
    verdicts = ", ".join(model.verdict for model in models)
    return [f"The runtime's answer varies. The shards' verdicts were, in their order: {verdicts}."]


def _seen(alike: Sequence[NodeData]) -> NodeData:
    """One shard at most has judged a node."""
    return next((node for node in alike if node.verdict), alike[0])


def _joined_faults(faults: Iterable[ModelFault], nodes: Sequence[NodeData]) -> list[ModelFault]:
    """Those of the same ops and verdict are one, which is described at its first place."""
    joined: dict[tuple[Verdict, tuple[str, ...]], ModelFault] = {}
    for fault in sorted(faults, key=lambda fault: fault.places):
        ops = sorted(nodes[position].op_type for place in fault.places[:1] for position in place)
        key = fault.verdict, tuple(ops)
        if first := joined.get(key):
            joined[key] = replace(first, places=sorted([*first.places, *fault.places]))
        else:
            joined[key] = fault
    return list(joined.values())


def _summed(cells: Iterable[Cell]) -> list[Cell]:
    counts = defaultdict[Place, Counter[Verdict]](Counter)
    for cell in cells:
        counts[cell.place].update(cell.counts)
    return [Cell(*place, dict(counts[place])) for place in sorted(counts)]
