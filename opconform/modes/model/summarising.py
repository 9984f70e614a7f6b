"""What was found out about a model, as `Results`."""

import base64
from collections import Counter, defaultdict
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

from opconform.backends.onnx.importing import op_of
from opconform.modes.model.comparing import LIMIT, finite
from opconform.modes.model.examining import Examination
from opconform.modes.model.explaining import explained, rule_for
from opconform.modes.model.findings import WHOLE, finding_of, message_of, reproducer_of, shrunk, small_model
from opconform.modes.model.pieces import Step
from opconform.modes.model.placing import Fault
from opconform.plan import Plan, machine_of
from opconform.reference.op_data import op_data
from opconform.results.model import Cell, Finding, Results
from opconform.results.model_data import ModelData, ModelFault, NodeData, TensorError
from opconform.results.verdicts import FAILURES, Verdict
from opconform.spec.dtypes import TensorType, dtype_name
from opconform.triage import with_ids


def results_of(found: Examination, plan: Plan, file: Path, command: str) -> Results:
    """Their `seconds` are still to be filled in."""
    ((name, backend),), search = plan.backends.items(), found.search
    faults, findings = _faults(plan, name, found)
    nodes = [_node(found, step) for step in search.whole.steps]
    verdict, message = found.verdict, found.message
    if all(node.unchecked for node in nodes) and verdict not in FAILURES:
        verdict, message = Verdict.SKIPPED, "None of its nodes could be checked"
    judged = {} if verdict != found.verdict else found.deployed.tensors
    outputs = [each.error for label, each in judged.items() if label in search.whole.outputs]
    pieces = [each.error for each in found.in_pieces.tensors.values()] if found.in_pieces else []
    if verdict == Verdict.APPROXIMATE:
        outputs, pieces = _within_allowances(outputs), _within_allowances(pieces)
    data = ModelData(
        file=str(file),
        backend=name,
        route=search.runtime.name,
        verdict=verdict,
        message=message,
        inputs={label: str(TensorType(dtype_name(x), x.shape)) for label, x in search.whole.feeds.items()},
        outputs=outputs,
        nodes=nodes,
        limit=LIMIT,
        faults=faults,
        pieces=pieces,
        divided=found.divided,
    )
    cells = _cells(name, found, nodes)
    cells += [Cell(name, WHOLE, each.check, {each.verdict: 1}) for each in findings if each.op == WHOLE]
    return Results(
        opconform=version("opconform"),
        seed=plan.request.seed,
        cases=1,
        machine=machine_of(plan.cpu),
        seconds=0,
        backends=[backend.identity],
        unavailable={},
        cells=cells,
        findings=findings,
        errors=[f"no part of the model was judged. {message}".strip()] * (verdict == Verdict.SKIPPED),
        notes=[*plan.library.notes, *_notes(found)],
        command=command,
        cpu=backend.cpu,
        ops={cell.op: op_data(plan.library, cell.op) for cell in cells if cell.op in plan.library},
        model=data,
    )


def _within_allowances(errors: list[TensorError]) -> list[TensorError]:
    return [
        replace(each, verdict=Verdict.APPROXIMATE) if each.verdict in FAILURES else each for each in errors
    ]


def _faults(plan: Plan, backend: str, found: Examination) -> tuple[list[ModelFault], list[Finding]]:
    search, effects = found.search, {id(fault): effect for fault, effect in found.blamed}
    if found.verdict in FAILURES and not found.blamed:
        (finding,) = with_ids([finding_of(search, backend, search.whole, found.deciding, 1)])
        # A node with no spec is in no piece, but may be what the runtime cannot run.
        places = [] if found.deciding.answer else [[step.position] for step in search.survey.unrunnable]
        whole = ModelFault(
            places, found.verdict, finding.message, finite(found.deciding.ratio), True, None, finding.id
        )
        return [whole, *map(_listed, search.faults)], [finding]
    ordered = sorted(search.faults, key=lambda fault: min(place[0].position for place in fault.places))
    blamed = [(fault, *shrunk(search, fault)) for fault in ordered if id(fault) in effects]
    findings = with_ids(
        [
            explained(
                finding_of(search, backend, piece, judgement, len(fault.places)),
                plan.backends[backend],
                search.runtime,
                piece,
            )
            for fault, piece, judgement in blamed
        ]
    )
    shown = {}
    for index, ((fault, piece, judgement), finding) in enumerate(zip(blamed, findings, strict=True)):
        onnx = small_model(search, piece)
        findings[index] = replace(finding, reproducer=reproducer_of(search, piece, judgement, finding, onnx))
        shown[id(fault)] = replace(
            _listed(fault),
            reaches_outputs=True,
            effect=effects[id(fault)],
            finding=finding.id,
            onnx=base64.b64encode(onnx).decode(),
        )
    for fault in ordered:
        if id(fault) not in shown:
            rule = rule_for(plan.backends[backend], search.runtime, fault.piece, fault.judgement.verdict)
            listed = _listed(fault)
            shown[id(fault)] = replace(listed, reason=rule.reason, source=rule.source) if rule else listed
    return [shown[id(fault)] for fault in ordered], findings


def _listed(fault: Fault) -> ModelFault:
    places = sorted([step.position for step in place] for place in fault.places)
    judgement = fault.judgement
    return ModelFault(places, judgement.verdict, message_of(judgement), finite(judgement.ratio), False)


def _node(found: Examination, step: Step) -> NodeData:
    search = found.search
    unchecked = search.survey.unchecked.get(step.position) or search.runtime.left_out.get(step.position, "")
    verdict, ratio = (None, None) if unchecked else search.nodes.get(step.position, (None, None))
    work = search.survey.work.get(step.position, 0)
    return NodeData(step.name, op_of(step.proto), work, unchecked, verdict, finite(ratio))


def _cells(backend: str, found: Examination, nodes: list[NodeData]) -> list[Cell]:
    """A node that could not be seen alone counts as the model does, if that is good."""
    counts = defaultdict[str, Counter[Verdict]](Counter)
    unseen = Verdict.SKIPPED if found.verdict in FAILURES else found.verdict
    for position, node in enumerate(nodes):
        if position in found.search.elsewhere:
            continue
        for op in found.search.survey.ops.get(position, ())[-1:]:
            counts[op][Verdict.UNSUPPORTED if node.unchecked else node.verdict or unseen] += 1
    return [Cell(backend, op, "forward", dict(counts[op])) for op in sorted(counts)]


def _notes(found: Examination) -> list[str]:
    if found.in_pieces and not found.in_pieces.answer:
        return [
            "The runtime could not show the model's tensors at its quantisers, so it was judged only end to "
            f"end, where small faults hide: {message_of(found.in_pieces)}"
        ]
    return []
