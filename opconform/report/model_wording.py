"""Text on a model's check that every kind of report shows alike. Each report escapes the names in it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from opconform.report.wording import one_line, plural
from opconform.results.listing import some_of
from opconform.results.model import Finding, Results
from opconform.results.model_data import ModelData, ModelFault, NodeData, TensorError
from opconform.results.names import PLAIN_FILENAME, PLAIN_ID
from opconform.results.scores import percent
from opconform.results.verdicts import FAILURES, GOOD, Verdict

MAX_NAME = 120
WORST_PIECES = 5
ERROR_HEADERS = ("verdict", "largest error", "relative RMS", "cosine", "times the noise")
OP_HEADERS = (
    "op",
    "nodes",
    "share of work",
    "in a fault",
    "approximate",
    "not checked",
    "worst, times the noise",
)
_FAILURES = {
    Verdict.REJECTED: "{backend} refuses {model}",
    Verdict.CRASH: "{backend} crashes on {model}",
    Verdict.TIMEOUT: "{backend} gives no answer in time for {model}",
    Verdict.CORRUPTED: "{backend} damages memory on {model}",
    Verdict.WRONG_SHAPE: "{model} gives a result of the wrong shape on {backend}",
    Verdict.WRONG_DTYPE: "{model} gives a result of the wrong dtype on {backend}",
}


@dataclass(frozen=True)
class Standing:
    word: str
    # How it is coloured: `pass`, `minor` or `serious`.
    tone: str
    sentence: str

    def __str__(self) -> str:
        return f"{self.word}: {self.sentence}"


def standing(model: ModelData) -> Standing:
    """With a node that nothing checked, it is never a plain pass."""
    name, backend, unchecked = PurePath(model.file).name, model.backend, len(model.unchecked)
    if model.verdict in FAILURES:
        sentence = _FAILURES.get(model.verdict, "{model} is wrong on {backend}")
        return Standing("FAIL", "serious", sentence.format(model=name, backend=backend))
    if model.verdict not in GOOD:
        return Standing("NOT JUDGED", "serious", f"nothing shows whether {name} is right on {backend}")
    is_exact = model.verdict == Verdict.PASS
    within = "within rounding" if is_exact else "within the bounds for deliberate approximations"
    if unchecked:
        verb = "was" if unchecked == 1 else "were"
        rest = f"{unchecked:,} of {plural(len(model.nodes), 'node')} {verb} not checked"
        return Standing(
            "PARTLY CHECKED", "minor", f"{rest}; the rest of {name} is right on {backend}, {within}"
        )
    if is_exact:
        return Standing("PASS", "pass", f"{name} is right on {backend}, {within}")
    return Standing("APPROXIMATE", "minor", f"{name} is right on {backend} only {within}")


def number(value: float | None) -> str:
    if value is None:
        return "-"
    return f"{value:,.0f}" if 100 <= abs(value) < 1e7 else f"{value:.2g}"


def inputs_text(model: ModelData) -> str:
    return some_of([f"{_name(name)} {of}" for name, of in model.inputs.items()]) or "none"


def setting_text(results: Results, model: ModelData) -> str:
    versions = ", ".join(f"{backend.name} {backend.version}" for backend in results.backends)
    return f"{versions}, route {model.route}, seed {results.seed}"


def noise_text(model: ModelData) -> str:
    return (
        "The noise is how far rounding alone moves a tensor. "
        f"An error of more than {model.limit:g} times the noise is not rounding."
    )


def error_rows(errors: Sequence[TensorError]) -> list[list[str]]:
    """Each starts with the tensor's name."""
    return [
        [
            _name(each.name),
            each.verdict,
            number(each.largest),
            number(each.relative),
            "-" if each.cosine is None else f"{each.cosine:.6f}",
            number(each.ratio),
        ]
        for each in errors
    ]


def error_remarks(errors: Sequence[TensorError]) -> list[str]:
    return [f"{_name(each.name)}: {each.message}" for each in errors if each.message]


def worst_first(errors: Sequence[TensorError]) -> list[TensorError]:
    return sorted(errors, key=lambda each: (each.verdict not in FAILURES, -(each.ratio or 0)))


def pieces_text(model: ModelData) -> str:
    if not model.pieces:
        return ""
    wrong = sum(each.verdict in FAILURES for each in model.pieces)
    worst = max((each.ratio for each in model.pieces if each.ratio is not None), default=None)
    return (
        f"The model is quantised, so it was also judged in pieces: {wrong:,} of {len(model.pieces):,} wrong"
        + ("." if worst is None else f", the worst at {number(worst)} times its noise.")
    )


def coverage_text(model: ModelData) -> str:
    nodes, unchecked = len(model.nodes), model.unchecked
    # However little work the unchecked nodes do, the share is not all of it.
    work = min(model.share_of_work, 0.999) if unchecked else 1
    return (
        f"{nodes - len(unchecked):,} of {plural(nodes, 'node')} ({percent(model.share_of_nodes)}), "
        f"and {percent(work)} of the work"
    )


def unchecked_groups(model: ModelData) -> dict[str, list[str]]:
    """By the reason, the nodes that nothing checked."""
    groups = defaultdict(list)
    for node in model.unchecked:
        groups[node.unchecked].append(node_text(node))
    return dict(groups)


def approximate_text(model: ModelData) -> str:
    counts = Counter(node.op_type for node in model.nodes if node.verdict == Verdict.APPROXIMATE)
    return some_of([f"{count:,} {_name(op)}" for op, count in counts.most_common()])


def node_text(node: NodeData) -> str:
    return f"{_name(node.name)} ({_name(node.op_type)})"


def place_start(model: ModelData, place: Sequence[int]) -> str:
    """A place of a fault, by its first node."""
    first = node_text(model.nodes[place[0]])
    return first if len(place) == 1 else f"{first} and {len(place) - 1:,} more"


def op_rows(model: ModelData) -> list[list[Any]]:
    """Those with the most work come first."""
    in_faults = {position for fault in model.faults for place in fault.places for position in place}
    by_op = defaultdict(list)
    for position, node in enumerate(model.nodes):
        by_op[node.op_type].append((position, node))
    work = {op: sum(node.work for _, node in nodes) for op, nodes in by_op.items()}
    whole = max(sum(work.values()), 1)
    return [
        [
            _name(op),
            len(by_op[op]),
            "<0.1%" if 0 < work[op] < whole / 1000 else percent(work[op] / whole),
            sum(position in in_faults for position, _ in by_op[op]),
            sum(node.verdict == Verdict.APPROXIMATE for _, node in by_op[op]),
            sum(bool(node.unchecked) for _, node in by_op[op]),
            number(max((node.ratio for _, node in by_op[op] if node.ratio is not None), default=None)),
        ]
        for op in sorted(by_op, key=lambda op: -work[op])
    ]


@dataclass(frozen=True)
class FaultText:
    number: int
    fault: ModelFault
    finding: Finding | None
    title: str
    # The nodes of each place, the first included.
    places: list[str]
    # By label.
    facts: dict[str, str]
    # By what each is, its name in the folder of findings.
    files: dict[str, str]


def fault_texts(results: Results, model: ModelData) -> list[FaultText]:
    """Those that make the model wrong come first."""
    findings = {finding.id: finding for finding in results.findings}
    ordered = sorted(model.faults, key=lambda fault: not fault.reaches_outputs)
    return [
        _fault_text(model, count, each, findings.get(each.finding)) for count, each in enumerate(ordered, 1)
    ]


def _fault_text(model: ModelData, count: int, fault: ModelFault, finding: Finding | None) -> FaultText:
    nodes = [[model.nodes[position] for position in place] for place in fault.places]
    places = [some_of(list(map(node_text, place))) for place in nodes]
    if not nodes:
        where = "the whole model, and in no smaller part of it"
    elif len(nodes[0]) == 1:
        where = _name(nodes[0][0].op_type)
    else:
        where = f"the group {some_of([_name(node.op_type) for node in nodes[0]])}"
    facts = {
        "first at": places[0] if places else "",
        "also at": plural(len(places) - 1, "later place") if len(places) > 1 else "",
        "error": fault.message,
        "effect": _effect_text(model, fault),
        "known cause": (finding or fault).reason,
        "source": (finding or fault).source,
    }
    facts = {label: text for label, text in facts.items() if text}
    return FaultText(
        count, fault, finding, f"{fault.verdict} in {where}", places, facts, _files(fault, finding)
    )


def _effect_text(model: ModelData, fault: ModelFault) -> str:
    if not (model.outputs or fault.reaches_outputs):
        return "it is not known, since the model gave no outputs"
    if not fault.reaches_outputs:
        return "it does not make the outputs wrong on these inputs"
    if fault.effect is None:
        return ""
    return f"it puts the outputs off by {number(fault.effect)} of their RMS"


def _files(fault: ModelFault, finding: Finding | None) -> dict[str, str]:
    if finding is None or not PLAIN_ID.fullmatch(finding.id):
        return {}
    files = {"small model": f"{finding.id}.onnx"} if fault.onnx else {}
    if finding.reproducer and PLAIN_FILENAME.fullmatch(finding.reproducer.filename):
        files |= {"reproducer": finding.reproducer.filename, "bug report": f"{finding.id}.md"}
    return files


def tally_text(model: ModelData) -> str:
    serious = sum(fault.reaches_outputs for fault in model.faults)
    harmless, unchecked = len(model.faults) - serious, len(model.unchecked)
    parts = [
        plural(serious, "fault"),
        f"{harmless:,} with no effect on the outputs" if harmless else "",
        f"{plural(unchecked, 'node')} not checked" if unchecked else "",
    ]
    among = " among this shard's nodes" * model.divided
    return f"{standing(model).word}: {', '.join(filter(None, parts))}{among}"


def _name(text: str) -> str:
    return one_line(text, MAX_NAME)
