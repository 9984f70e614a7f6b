"""The verdict on a whole model, and which of its faults are to blame."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import onnx

from opconform.backends.onnx.importing import Model
from opconform.checks import short_message
from opconform.modes.model.evaluating import Spread
from opconform.modes.model.judging import Judgement, graded, judge
from opconform.modes.model.pieces import Piece, Step
from opconform.modes.model.placing import Fault, Search
from opconform.modes.model.runtime import Runtime
from opconform.modes.model.survey import survey
from opconform.modes.model.tracing import trace
from opconform.results.verdicts import Verdict
from opconform.spec.dtypes import FLOAT_FORMATS, dtype_name
from opconform.spec.errors import UsageError

BY_NODES = "No output can be judged on these inputs, so its nodes and groups decide"
BY_BIAS = "Errors that each node is allowed add up over its depth, so the noise here allows for that"


@dataclass
class Examination:
    search: Search
    # Of the model as it is deployed; and for a quantised one, as cut at its quantisers.
    deployed: Judgement
    in_pieces: Judgement | None
    verdict: Verdict = Verdict.PASS
    message: str = ""
    # The faults that make it wrong, each with the relative error that it causes at the outputs, if known.
    blamed: list[tuple[Fault, float | None]] = field(default_factory=list)
    # Whether it judged only a shard's share of the nodes.
    divided: bool = False

    @property
    def deciding(self) -> Judgement:
        """Pieces show much smaller faults, so they speak first."""
        if self.in_pieces and (self.in_pieces.failed or self.deployed.verdict == Verdict.SKIPPED):
            # A runtime that cannot show an inner tensor may still run the model.
            return self.in_pieces if self.in_pieces.answer else self.deployed
        return self.deployed

    @property
    def is_cut(self) -> bool:
        return self.deciding is self.in_pieces


def examine(
    runtime: Runtime,
    whole: Piece,
    progress: Callable[[str, Step], None],
    shard: tuple[int, int] | None = None,
) -> Examination:
    """Shards divide the nodes of a model whose outputs pass. For any other, each does all the work.

    Whether such a model is wrong or only approximate, and which faults are to blame, is found by following
    the errors of all its nodes to the outputs. That needs the model and its tensors, which `merge` lacks.
    """
    with ThreadPoolExecutor(1) as beside:
        # A runtime that reads the file needs nothing of the survey, and so runs the model meanwhile.
        early = beside.submit(lambda: runtime.run(whole) if runtime.reads_onnx else None)
        surveyed = survey(runtime.reference, whole, runtime.stand_in, partial(progress, "reading the model"))
    search = Search(runtime, whole, surveyed, progress)
    cuts, answer = search.cuts(whole, in_pieces=False), early.result()
    answer = runtime.run(whole, cuts) if cuts or answer is None else answer
    deployed = search.judged(whole, answer, cuts, "judging the outputs")
    if deployed.verdict == Verdict.REJECTED:
        _refuse_if_invalid(runtime.reference.model)
    is_quantised = deployed.answer and surveyed.at_quantisers(whole)
    found = Examination(
        search, deployed, search.tried(whole, stage="judging the pieces") if is_quantised else None
    )
    deciding = found.deciding
    found.verdict, found.divided = deciding.verdict, bool(shard) and deciding.verdict == Verdict.PASS
    search.judge_nodes(shard if found.divided else None)
    if deciding.verdict == Verdict.SKIPPED:
        _let_nodes_decide(found)
    elif deciding.failed:
        biased = search.allowing_bias(whole, deciding, found.is_cut)
        search.judge_groups(deciding.verdict, found.is_cut, thorough=biased.failed)
        _blame(found, biased)
    return found


def _refuse_if_invalid(model: Model) -> None:
    """Runtimes run many models that ONNX's checker faults, so it is asked only about one that is refused."""
    try:
        onnx.checker.check_model(model.path or model.proto, full_check=True)
    except (onnx.checker.ValidationError, onnx.shape_inference.InferenceError) as error:
        raise UsageError(
            f"{model.path}: the runtime refuses it, and it is not valid ONNX: {short_message(error)}"
        ) from None


def _let_nodes_decide(found: Examination) -> None:
    search = found.search
    search.judge_groups(Verdict.WRONG_VALUE, in_pieces=True, thorough=False)
    found.message, found.blamed = BY_NODES, [(fault, None) for fault in search.faults_of(Verdict.WRONG_VALUE)]
    if found.blamed:
        found.verdict = Verdict.WRONG_VALUE
    elif any(verdict != Verdict.SKIPPED for verdict, _ in search.nodes.values()):
        found.verdict = Verdict.APPROXIMATE if search.allowances else Verdict.PASS


def _blame(found: Examination, biased: Judgement) -> None:
    """A fault that alone makes the model wrong fails it. If none does, bias or approximations may explain it.

    `biased` is the deciding judgement once bias is allowed for, in the errors that the nodes showed.
    """
    search, deciding = found.search, found.deciding
    if deciding.verdict != Verdict.WRONG_VALUE:
        found.message = "" if deciding.answer else deciding.message
        found.blamed = [(fault, None) for fault in search.faults_of(deciding.verdict)]
        return
    faults = search.faults_of(Verdict.WRONG_VALUE)
    if len(faults) == 1 and not search.allowances and biased.failed:
        found.blamed = [(faults[0], _worst_output(search.whole, found.deployed))]
        return
    effects = [(fault, _effect(found, fault)) for fault in faults]
    found.blamed = [(fault, error) for fault, (reaches, error) in effects if reaches]
    if found.blamed:
        return
    if not biased.failed:
        _put_down_to_bias(found, biased)
    elif search.allowances or not faults:
        cuts = search.cuts(search.whole, found.is_cut)
        found.verdict = graded(search.runtime.reference, search.whole, deciding, cuts).verdict
    if found.verdict == Verdict.WRONG_VALUE:
        found.blamed = [(fault, error) for fault, (_, error) in effects]


def _put_down_to_bias(found: Examination, biased: Judgement) -> None:
    search = found.search
    if search.allowances:
        found.verdict = Verdict.APPROXIMATE
        return
    if found.is_cut:
        found.in_pieces, biased = biased, search.allowing_bias(search.whole, found.deployed, in_pieces=False)
    found.deployed, found.verdict, found.message = biased, Verdict.PASS, BY_BIAS


def _effect(found: Examination, fault: Fault) -> tuple[bool, float | None]:
    """Whether the fault alone makes the model wrong, and by how much: its errors are added to a clean run."""
    search = found.search
    reference, whole = search.runtime.reference, search.whole
    cuts, answer = search.cuts(whole, found.is_cut), {}
    for _, _, outputs, _ in trace(
        reference, whole, search.survey.stand_ins, progress=partial(search.progress, "following a fault")
    ):
        for name, y in outputs.items():
            if name in fault.wrong and y.array.shape == fault.wrong[name][0].shape:
                got, right = fault.wrong[name]
                with np.errstate(all="ignore"):
                    outputs[name] = Spread(
                        np.asarray(y.array + (got - right)) if dtype_name(got) in FLOAT_FORMATS else got
                    )
            if name in whole.outputs or name in cuts:
                answer[name] = outputs[name].array
    if not answer.keys() >= found.deployed.tensors.keys() & set(whole.outputs):
        # Its errors made the input of a later node invalid.
        return True, None
    to_the_end = judge(reference, whole, answer, search.cuts(whole, False))
    reaches = to_the_end.failed or (found.is_cut and judge(reference, whole, answer, cuts).failed)
    return reaches, _worst_output(whole, to_the_end)


def _worst_output(whole: Piece, judgement: Judgement) -> float | None:
    errors = (judgement.tensors[name].error.relative for name in whole.outputs if name in judgement.tensors)
    return max((each for each in errors if each is not None), default=None)
