"""The verdict on what a runtime gave for a piece."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from opconform.modes.model.comparing import LIMIT, Comparison, compare
from opconform.modes.model.evaluating import Reference
from opconform.modes.model.pieces import Piece, Step
from opconform.modes.model.tracing import Allowances, trace
from opconform.results.verdicts import FAILURES, Verdict
from opconform.spec.dtypes import FLOAT_FORMATS, Array, dtype_name

RUNS = 2
# A few runs may happen to spread little, so a ratio that is not far above the limit is measured again.
MORE_RUNS = 12
# How far above. In a small tensor the spread of a few runs is much less certain.
DOUBTFUL = 2
DOUBTFUL_IF_SMALL = 1000
SMALL = 256


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    message: str = ""
    # CONVERSION, for a failure in that phase.
    part: str = ""
    answer: Mapping[str, Array] = field(default_factory=dict)
    # In the order in which the tensors are made.
    tensors: Mapping[str, Comparison] = field(default_factory=dict)

    @property
    def failed(self) -> bool:
        return self.verdict in FAILURES

    @property
    def ratio(self) -> float | None:
        return max((each.ratio for each in self.tensors.values()), default=None)


def judge(
    reference: Reference,
    piece: Piece,
    answer: Mapping[str, Array],
    cuts: Collection[str] = (),
    allowances: Allowances | None = None,
    progress: Callable[[Step], None] = lambda step: None,
) -> Judgement:
    """Every tensor of the answer is compared. After each of `cuts`, the reference goes on from the answer."""

    def compared(runs: int) -> dict[str, Comparison]:
        tensors = {}
        for _, _, outputs, graph in trace(reference, piece, answer, runs, allowances, progress):
            for name in [name for name in outputs if name in answer and not isinstance(graph, Exception)]:
                tensors[name] = compare(name, answer[name], outputs[name])
                if name in cuts and tensors[name].verdict not in (Verdict.WRONG_SHAPE, Verdict.WRONG_DTYPE):
                    outputs[name] = outputs[name].replaced_by(answer[name])
        return tensors

    tensors = compared(RUNS)
    wrong = [each for each in tensors.values() if each.verdict in FAILURES]
    if wrong and all(_is_doubtful(each, answer[each.error.name]) for each in wrong):
        tensors = compared(MORE_RUNS)
    verdict = _worst(each.verdict for each in tensors.values())
    first = next((each for each in tensors.values() if each.verdict == verdict), None)
    return Judgement(verdict, _described(first) if first else "", answer=answer, tensors=tensors)


def graded(reference: Reference, piece: Piece, strict: Judgement, cuts: Collection[str] = ()) -> Judgement:
    """Wrong values are `approximate`, if its ops' allowances for approximations account for them."""
    if strict.verdict != Verdict.WRONG_VALUE or any(each.rescales for each in strict.tensors.values()):
        return strict
    allowances = dict.fromkeys(step.position for step in piece.steps)
    loose = judge(reference, piece, strict.answer, cuts, allowances)
    return strict if loose.failed else replace(strict, verdict=Verdict.APPROXIMATE)


def _is_doubtful(comparison: Comparison, got: Array) -> bool:
    if comparison.verdict != Verdict.WRONG_VALUE or comparison.error.message:
        return False
    if dtype_name(comparison.expected) not in FLOAT_FORMATS:
        return int(np.count_nonzero(got != comparison.expected)) < SMALL
    return comparison.ratio < LIMIT * (DOUBTFUL if comparison.expected.size >= SMALL else DOUBTFUL_IF_SMALL)


def _worst(verdicts: Iterable[Verdict]) -> Verdict:
    present = set(verdicts)
    return next((each for each in (*FAILURES, Verdict.PASS) if each in present), Verdict.SKIPPED)


def _described(comparison: Comparison) -> str:
    error = comparison.error
    if error.message or error.verdict == Verdict.PASS:
        return error.message and f"{error.name}: {error.message}"
    beside_noise = "where rounding changes nothing"
    if error.ratio is not None:
        beside_noise = f"{error.ratio:{',.0f' if error.ratio < 1e6 else '.0e'}} times its rounding noise"
    return f"{error.name} is off by up to {error.largest:.2g}, {beside_noise}"
