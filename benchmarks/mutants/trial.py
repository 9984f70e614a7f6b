"""One kernel and its mutants in one dtype, on the cases and before the judge of a default run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from benchmarks.mutants.equivalent import identity
from benchmarks.mutants.kernels import NUMPY_KERNELS, Correct
from benchmarks.mutants.operators import Answer, Kernel, Mutant, mutants
from benchmarks.mutants.triggered import Triggers
from opconform.backends.protocol import RefusedError
from opconform.cases.case import Case
from opconform.cases.chooser import DEFAULT_CASES
from opconform.cases.generator import CaseId
from opconform.checks import CHECK_BY_NAME, drawn
from opconform.judge.answers import Assessment, judge_refusal, judge_values
from opconform.judge.expectation import Expectation, Variant, variants
from opconform.reference.limits import is_about_size
from opconform.results.verdicts import FAILURES, GOOD, Verdict
from opconform.spec.errors import UsageError
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec
from tests.backends.torch.known_faults import matching_fault

# A mutant has to be caught on ordinary numbers, not by how it happens to treat NaN or overflow.
CATCHES = set(FAILURES) - {Verdict.SPECIAL}


@dataclass(frozen=True)
class Answered:
    """The unmutated kernel on one case."""

    which: CaseId
    expectation: Expectation
    answer: Answer
    judgement: Assessment

    @property
    def case(self) -> Case:
        return self.expectation.case


@dataclass(frozen=True)
class Failure:
    """Of the unmutated kernel."""

    which: CaseId
    message: str
    # The fault of PyTorch that explains it, if one does.
    fault: str | None


@dataclass(frozen=True)
class Fate:
    kind: str
    name: str
    caught_by: CaseId | None
    # Why it is equivalent, if it is.
    identity: str | None


@dataclass(frozen=True)
class Trial:
    op: str
    check: str
    dtype: str
    good: int
    failures: Sequence[Failure]
    fates: Sequence[Fate]
    # The kinds of the mutants that were left out for want of a witness.
    unwitnessed: Sequence[str]


def run_trial(
    library: SpecLibrary, op: str, check: str, dtype: str, correct: Correct, seed: int = 0
) -> Trial:
    spec, gradient, kernel = library[op], check == "gradient", correct.kernel
    allowed = variants(library.conventions(op, gradient), correct.conventions, correct.accumulator)
    with np.errstate(all="ignore"):
        by_variant = [
            _answered(library, which, gradient, kernel, allowed)
            for which in _ids(library, spec, check, dtype, seed)
        ]
        # As in a run, the kernel is held to the one variant that fits it best.
        answers = min(zip(*filter(None, by_variant), strict=True), key=lambda each: len(_failed(each)))
        good = [each for each in answers if each.judgement.verdict in GOOD]

        def fate(mutant: Mutant, cases: Sequence[Answered]) -> Fate:
            caught_by = _first_catch(mutant, kernel, cases, allowed)
            return Fate(mutant.kind, f"{dtype} {mutant}", caught_by, identity(mutant))

        triggered = list(Triggers(spec, check, dtype, kernel, seed).mutants())
        fates = [fate(mutant, good) for mutant, _ in triggered if mutant]
        if dtype == spec.main_dtype:
            first_series = [each for each in good if each.which.series == check]
            fates += [fate(mutant, first_series) for mutant in mutants(spec, check)]
    failures = [_failure(check, each) for each in _failed(answers)]
    return Trial(
        op, check, dtype, len(good), failures, fates, [kind for mutant, kind in triggered if not mutant]
    )


def _ids(library: SpecLibrary, spec: Spec, check: str, dtype: str, seed: int) -> Iterator[CaseId]:
    """Those of a backend that has the main dtype too, which gives the other dtypes fewer."""
    indices = range(DEFAULT_CASES)
    yield from (CaseId(seed, spec.op, check, dtype, index) for index in indices)
    for further in CHECK_BY_NAME[check].further(
        library, spec, list(dict.fromkeys([spec.main_dtype, dtype])), DEFAULT_CASES
    ):
        if further.dtype == dtype:
            yield from (CaseId(seed, spec.op, further.series, dtype, i) for i in further.indices(indices))


def _answered(
    library: SpecLibrary, which: CaseId, gradient: bool, kernel: Kernel, allowed: Sequence[Variant]
) -> list[Answered]:
    """One for each variant. There are none for a case that a run skips as too large."""
    case = drawn(library, which)
    expectation = Expectation(library, case, gradient)
    try:
        references = [id(expectation.values(variant)) for variant in allowed]
    except UsageError as error:
        if is_about_size(error):
            return []
        raise
    try:
        answer = kernel(case)
    except RefusedError as error:
        refusal = judge_refusal(expectation, allowed[0], str(error), computes=True)
        return [Answered(which, expectation, (), refusal)] * len(allowed)
    distinct = dict(zip(references, allowed, strict=True))
    judgements = {key: judge_values(expectation, variant, answer) for key, variant in distinct.items()}
    return [Answered(which, expectation, answer, judgements[key]) for key in references]


def _failed(answers: Sequence[Answered]) -> list[Answered]:
    return [each for each in answers if each.judgement.verdict in FAILURES]


def _failure(check: str, failed: Answered) -> Failure:
    verdict, is_torch = failed.judgement.verdict, (failed.case.op, check) not in NUMPY_KERNELS
    fault = matching_fault(failed.case, check, verdict) if is_torch else None
    return Failure(failed.which, f"{verdict}: {failed.judgement.message}", fault)


def _first_catch(
    mutant: Mutant, kernel: Kernel, good: Sequence[Answered], allowed: Sequence[Variant]
) -> CaseId | None:
    """A mutant is caught once no variant that its kernel may follow explains all of its answers."""
    for original in good:
        try:
            answer = mutant.run(kernel, original.case, original.answer)
        except RefusedError:
            continue
        if answer is None or _same(answer, original.answer):
            continue
        allowed = [v for v in allowed if judge_values(original.expectation, v, answer).verdict not in CATCHES]
        if not allowed:
            return original.which
    return None


def _same(first: Answer, second: Answer) -> bool:
    def contents(answer: Answer) -> list[object]:
        return [None if y is None else (y.dtype, y.shape, y.tobytes()) for y in answer]

    return contents(first) == contents(second)
