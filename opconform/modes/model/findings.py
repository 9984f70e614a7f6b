"""A model's fault as a finding, with the smallest ONNX file that shows it and a reproducer."""

import re
from dataclasses import replace

import numpy as np

from opconform.backends.protocol import CONVERSION, WHILE_CONVERTING, Expected, GraphDemonstration
from opconform.backends.reproducers.seeds import abridged
from opconform.cases.records import graph_data, tensor_data
from opconform.modes.model.comparing import Comparison
from opconform.modes.model.judging import Judgement, graded
from opconform.modes.model.pieces import Piece, as_onnx
from opconform.modes.model.placing import Fault, Search
from opconform.modes.model.runtime import graph_of
from opconform.modes.model.shrinking import smallest_sizes
from opconform.modes.model.tracing import trace
from opconform.results.checks import FUSED
from opconform.results.model import CaseData, Finding, Reproducer
from opconform.results.verdicts import Verdict
from opconform.spec.dtypes import FLOAT_FORMATS, Array, dtype_name
from opconform.triage import Showing, verify_on_worker

# In place of an op, for a fault that could not be placed.
WHOLE = "model"
# Shrinking keeps an error this many times its noise, so that a reader can see it.
PLAIN_RATIO = 100
ONLY_ON_AVERAGE = (
    "No single element is outside its bound here. The error shows only in the RMS of all of them."
)


def shrunk(search: Search, fault: Fault) -> tuple[Piece, Judgement]:
    """Its first place, at the smallest sizes that show it. A hang is too slow to try again and again."""
    if fault.judgement.verdict == Verdict.TIMEOUT:
        return fault.piece, fault.judgement
    if fault.judgement.verdict != Verdict.WRONG_VALUE:
        return _failing_alike(search, fault)
    reference, last = search.runtime.reference, fault.judgement
    least_ratio = min((fault.judgement.ratio or 0) / 2, PLAIN_RATIO)

    def fails(piece: Piece) -> bool:
        nonlocal last
        if len(_expected(search, piece)) < len(piece.outputs):
            return False
        judgement = graded(reference, piece, search.tried(piece, in_pieces=False))
        is_plain = (judgement.ratio or 0) >= least_ratio and any(_outside(judgement).values())
        if judgement.verdict == Verdict.WRONG_VALUE and is_plain:
            last = judgement
        return last is judgement

    piece = fault.piece
    if (cuts := [name for name in fault.judgement.answer if name not in piece.outputs]) and not fails(piece):
        piece = replace(piece, outputs=(*piece.outputs, *cuts))
    return smallest_sizes(piece, fails), last


def _failing_alike(search: Search, fault: Fault) -> tuple[Piece, Judgement]:
    """A runtime may rightly refuse sizes that we chose, so it must say the same, but for the numbers."""
    last = fault.judgement

    def symptom(judgement: Judgement) -> tuple[Verdict, str, str]:
        return judgement.verdict, judgement.part, re.sub(r"\d+", "", judgement.message)

    def fails(piece: Piece) -> bool:
        nonlocal last
        expected = _expected(search, piece)
        # An empty result is an edge of its own, which many runtimes fail on.
        if len(expected) < len(piece.outputs) or not all(y.size for y in expected.values()):
            return False
        judgement = search.tried(piece, in_pieces=False)
        if symptom(judgement) == symptom(last):
            last = judgement
        return last is judgement

    return smallest_sizes(fault.piece, fails), last


def small_model(search: Search, piece: Piece) -> bytes:
    proto = as_onnx(search.runtime.reference.model, piece, piece.outputs, _expected(search, piece))
    return bytes(proto.SerializeToString())


def finding_of(search: Search, backend: str, piece: Piece, judgement: Judgement, count: int) -> Finding:
    """It has no id yet."""
    by_step = (search.survey.ops.get(step.position, ()) for step in piece.steps)
    ops = [] if piece.whole else list(dict.fromkeys(op for each in by_step for op in each))
    wrong, names = _outside(judgement), [name for name in piece.outputs if name in judgement.tensors]
    got = [tensor_data(name, judgement.answer[name]) for name in names]
    return Finding(
        backend=backend,
        op=_heaviest_op(search, piece) if ops else WHOLE,
        check="forward" if len(piece.steps) == 1 else FUSED,
        route=search.runtime.name,
        verdict=judgement.verdict,
        part=judgement.part,
        message=message_of(judgement),
        count=count,
        dtypes=list(dict.fromkeys(map(dtype_name, piece.feeds.values())))[:1],
        case=_case(search, piece),
        got=[replace(each, wrong=wrong.get(each.name, []) if each.values else []) for each in got],
        expected=[tensor_data(name, judgement.tensors[name].expected) for name in names],
        routes=[search.runtime.name],
        verdicts=[judgement.verdict],
        ops=ops,
    )


def message_of(judgement: Judgement) -> str:
    return WHILE_CONVERTING + judgement.message if judgement.part == CONVERSION else judgement.message


def reproducer_of(
    search: Search, piece: Piece, judgement: Judgement, finding: Finding, onnx: bytes
) -> Reproducer | None:
    runtime, wrong, file = search.runtime, _outside(judgement), f"{finding.id}.onnx"
    expected = [
        _demand(name, judgement.tensors[name]) if name in judgement.tensors else None
        for name in piece.outputs
    ]
    caveat = ONLY_ON_AVERAGE if judgement.verdict == Verdict.WRONG_VALUE and not any(wrong.values()) else ""
    graph = file if runtime.reads_onnx else graph_of(runtime.reference, piece, piece.outputs, {})[0]
    listed = abridged(expected, wrong, seeded=False)
    program = runtime.reproducer(
        GraphDemonstration(graph, piece.feeds, listed, finding.id, finding.message, caveat=caveat)
    )
    if program is None:
        return None
    showing = verify_on_worker(runtime.supervisor, runtime.launch, program, {file: onnx}).showing
    return replace(program, verified=showing == Showing.FAULT)


def _case(search: Search, piece: Piece) -> CaseData:
    if piece.whole:
        return CaseData([tensor_data(name, x) for name, x in piece.feeds.items()], {}, [], [], None)
    reference = search.runtime.reference
    graph, _ = graph_of(reference, piece, piece.outputs, {})
    return graph_data(reference.library, graph, [piece.feeds[name] for name in graph.inputs])


def _heaviest_op(search: Search, piece: Piece) -> str:
    steps = (step for step in piece.steps if search.survey.ops.get(step.position))
    return search.survey.ops[max(steps, key=lambda step: search.survey.work[step.position]).position][-1]


def _expected(search: Search, piece: Piece) -> dict[str, Array]:
    traced = trace(search.runtime.reference, piece, {})
    return {name: y.array for each in traced for name, y in each.outputs.items() if name in piece.outputs}


def _demand(name: str, comparison: Comparison) -> Expected:
    value, dtype = comparison.expected, dtype_name(comparison.expected)
    if dtype in FLOAT_FORMATS:
        value = value.astype(np.float64)
        bounds = comparison.bounds
        # An infinity that is expected is its own bound.
        low, high, judged = value - bounds, value + bounds, ~np.isnan(value)
        return Expected(
            name, dtype, value.shape, value, np.asarray(low), np.asarray(high), np.asarray(judged)
        )
    low = high = value
    if comparison.bound and dtype != "bool":
        limits = np.iinfo(value.dtype)
        low, high = (
            np.asarray(np.clip(value + side * comparison.bound, limits.min, limits.max), value.dtype)
            for side in (-1, 1)
        )
    return Expected(
        name,
        dtype,
        value.shape,
        value,
        low,
        high,
        np.full(value.shape, dtype != "bool" or not comparison.bound),
    )


def _outside(judgement: Judgement) -> dict[str, list[int]]:
    """For each tensor with wrong values, the elements that are beyond its bound."""
    found = {}
    for name, comparison in judgement.tensors.items():
        if comparison.verdict == Verdict.WRONG_VALUE:
            demand, got = _demand(name, comparison), judgement.answer[name]
            assert demand.judged is not None
            inside = (got >= demand.low) & (got <= demand.high)
            found[name] = np.flatnonzero(demand.judged & ~inside).tolist()
    return found
