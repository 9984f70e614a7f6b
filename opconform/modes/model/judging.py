"""The verdict on what a runtime gave for a piece."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from opconform.modes.model.comparing import LIMIT, Comparison, compare
from opconform.modes.model.evaluating import Reference
from opconform.modes.model.pieces import Piece, Step
from opconform.modes.model.tracing import Allowances, trace
from opconform.reference.noise import Bias
from opconform.results.verdicts import FAILURES, Verdict
from opconform.spec.dtypes import FLOAT_FORMATS, Array, dtype_name


class Runs(NamedTuple):
    """The disturbed runs that measure the noise, each given by its bias."""

    first: Sequence[Bias]
    # If the ratio is not far above the limit, it is measured again with each of these until one passes.
    further: Sequence[Sequence[Bias]]


# A few runs may happen to spread little.
INDEPENDENT = Runs([Bias.NONE] * 2, [[Bias.NONE] * 12])
# A biased error is on average a quarter of its step's bound. So `LIMIT` times the noise of one bias is what
# comes of functions that are always off by their whole bound, to that side.
BIASED = Runs([Bias.OUTWARD, Bias.UPWARD], [[Bias.OUTWARD] * 2, [Bias.UPWARD] * 2])
# How far above the limit a ratio is still in doubt. In a small tensor the spread is much less certain.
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
    runs: Runs = INDEPENDENT,
) -> Judgement:
    """Every tensor of the answer is compared. After each of `cuts`, the reference goes on from the answer."""

    def compared(biases: Sequence[Bias]) -> dict[str, Comparison]:
        tensors = {}
        for _, _, outputs, graph in trace(reference, piece, answer, biases, allowances, progress):
            for name in [name for name in outputs if name in answer and not isinstance(graph, Exception)]:
                tensors[name] = compare(name, answer[name], outputs[name])
                if name in cuts and tensors[name].verdict not in (Verdict.WRONG_SHAPE, Verdict.WRONG_DTYPE):
                    outputs[name] = outputs[name].replaced_by(answer[name])
        return tensors

    tensors = compared(runs.first)
    wrong = [each for each in tensors.values() if each.verdict in FAILURES]
    if wrong and all(_is_doubtful(each, answer[each.error.name]) for each in wrong):
        for biases in runs.further:
            tensors = compared(biases)
            if all(each.verdict not in FAILURES for each in tensors.values()):
                break
    verdict = _worst(each.verdict for each in tensors.values())
    first = next((each for each in tensors.values() if each.verdict == verdict), None)
    return Judgement(verdict, _described(first) if first else "", answer=answer, tensors=tensors)


def allowing_bias(
    reference: Reference,
    piece: Piece,
    strict: Judgement,
    cuts: Collection[str] = (),
    allowances: Allowances | None = None,
) -> Judgement:
    """Wrong values pass, if errors that each step is allowed account for them by adding up.

    This is a second opinion, since a small fault can look the same. So it is never asked about a whole model
    in place of a search for faults.
    """
    if strict.verdict != Verdict.WRONG_VALUE:
        return strict
    biased = judge(reference, piece, strict.answer, cuts, allowances, runs=BIASED)
    wrong = (name for name, each in strict.tensors.items() if each.verdict in FAILURES)
    # A tensor that such errors would swamp is no evidence that they are the cause.
    is_explained = not biased.failed and all(biased.tensors[name].verdict == Verdict.PASS for name in wrong)
    return biased if is_explained else strict


def graded(reference: Reference, piece: Piece, strict: Judgement, cuts: Collection[str] = ()) -> Judgement:
    """Wrong values are `approximate`, if its ops' allowances for approximations account for them."""
    strict = allowing_bias(reference, piece, strict, cuts)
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
