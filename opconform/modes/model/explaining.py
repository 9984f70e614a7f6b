"""What the shipped known faults say of a model's fault. They explain it, and never excuse it."""

from dataclasses import replace

from opconform.backends.description import BackendInfo
from opconform.known import FaultRule, shipped_rule_for
from opconform.modes.model.pieces import Piece
from opconform.modes.model.runtime import Runtime, graph_of
from opconform.reference.limits import TooLargeError
from opconform.results.model import Finding
from opconform.results.verdicts import Verdict
from opconform.triage import stated_cause


def rule_for(backend: BackendInfo, runtime: Runtime, piece: Piece, verdict: Verdict) -> FaultRule | None:
    graph, _ = graph_of(runtime.reference, piece, piece.outputs, {})
    if not graph.nodes:
        return None
    feeds, library = {name: piece.feeds[name] for name in graph.inputs}, runtime.reference.library
    # Our attributes mostly have ONNX's names. A converter's default may differ from ONNX's.
    written = {attribute.name for step in piece.steps for attribute in step.proto.attribute}
    left_out = {name for node in graph.nodes for name in node.attrs} - written
    try:
        return shipped_rule_for(
            library, backend.identity, backend.cpu, runtime.name, graph, feeds, (verdict,), left_out
        )
    except TooLargeError:
        return None


def explained(finding: Finding, backend: BackendInfo, runtime: Runtime, piece: Piece) -> Finding:
    rule = rule_for(backend, runtime, piece, finding.verdict)
    if rule is None:
        return finding
    return replace(
        finding,
        reason=rule.reason,
        cause=stated_cause(rule),
        source=rule.source,
        link=rule.link,
        severity=rule.severity or finding.severity,
    )
