"""One kernel and its mutants, on the cases and before the judge of a default run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from benchmarks.mutants.equivalent import identity
from benchmarks.mutants.operators import Answer, Kernel, Mutant, mutants
from opconform.backends.protocol import RefusedError
from opconform.cases.case import Case
from opconform.cases.chooser import DEFAULT_CASES
from opconform.cases.generator import CaseId, valid_case
from opconform.judge.answers import Assessment, judge_refusal, judge_values
from opconform.judge.expectation import Expectation, Variant, variants
from opconform.results.verdicts import FAILURES, GOOD, Verdict
from opconform.spec.library import SpecLibrary

# A mutant has to be caught on ordinary numbers, not by how it happens to treat NaN or overflow.
CATCHES = set(FAILURES) - {Verdict.SPECIAL}


@dataclass(frozen=True)
class Answered:
    """The unmutated kernel on one case."""

    index: int
    expectation: Expectation
    answer: Answer
    judgement: Assessment

    @property
    def case(self) -> Case:
        return self.expectation.case


@dataclass(frozen=True)
class Fate:
    mutant: Mutant
    # The index of the case that caught it.
    caught_at: int | None
    # Why it is equivalent, if it is.
    identity: str | None


@dataclass(frozen=True)
class Trial:
    op: str
    check: str
    good: int
    failures: Sequence[Answered]
    fates: Sequence[Fate]


def run_trial(
    library: SpecLibrary, op: str, check: str, kernel: Kernel, conventions: Mapping[str, str], seed: int = 0
) -> Trial:
    spec, gradient = library[op], check == "gradient"
    allowed = variants(library.conventions(op, gradient), conventions)
    with np.errstate(all="ignore"):
        by_variant = []
        for index in range(DEFAULT_CASES):
            case = valid_case(library, CaseId(seed, op, check, spec.main_dtype, index))
            by_variant.append(_answered(index, Expectation(library, case, gradient), kernel, allowed))
        # As in a run, the kernel is held to the one variant that fits it best.
        answers = min(zip(*by_variant, strict=True), key=lambda each: len(_failures(each)))
        good = [each for each in answers if each.judgement.verdict in GOOD]
        fates = [
            Fate(mutant, _first_catch(mutant, kernel, good, allowed), identity(mutant))
            for mutant in mutants(spec, check)
        ]
    return Trial(op, check, len(good), _failures(answers), fates)


def _answered(
    index: int, expectation: Expectation, kernel: Kernel, allowed: Sequence[Variant]
) -> list[Answered]:
    try:
        answer = kernel(expectation.case)
    except RefusedError as error:
        refusal = judge_refusal(expectation, allowed[0], str(error), computes=True)
        return [Answered(index, expectation, (), refusal)] * len(allowed)
    return [Answered(index, expectation, answer, judge_values(expectation, v, answer)) for v in allowed]


def _failures(answers: Sequence[Answered]) -> list[Answered]:
    return [each for each in answers if each.judgement.verdict in FAILURES]


def _first_catch(
    mutant: Mutant, kernel: Kernel, good: Sequence[Answered], allowed: Sequence[Variant]
) -> int | None:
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
            return original.index
    return None


def _same(first: Answer, second: Answer) -> bool:
    def contents(answer: Answer) -> list[object]:
        return [None if y is None else (y.dtype, y.shape, y.tobytes()) for y in answer]

    return contents(first) == contents(second)
