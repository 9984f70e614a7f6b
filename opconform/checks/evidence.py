"""What a kernel gave and what was expected, as the data that a finding shows."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.checks.check import Check, Judged
from opconform.checks.kernels import Kernels
from opconform.judge.answers import Assessment, evidence, strictest, wrong_elements
from opconform.judge.expectation import Expectation, Variant
from opconform.judge.outcome import Outcome
from opconform.results.model import TensorData
from opconform.results.verdicts import Verdict

MOST_WRONG = 8


def with_evidence(
    check: Check, kernels: Kernels, route: str, expectation: Expectation, judged: Judged
) -> dict[Variant | None, Outcome]:
    """The outcomes of a trial, each with what a finding would show."""
    outcomes = check.outcomes(expectation, judged)
    for variant, judgement in judged.judgements.items():
        followed = variant or check.variants(kernels, expectation.case.op, route)[0]
        shown = _evidence(expectation, followed, judgement, judged.answer, check.traits.of_values)
        outcomes[variant] = outcomes[variant]._replace(evidence=shown)
    return outcomes


def _evidence(
    expectation: Expectation, variant: Variant, judgement: Assessment, answer: Sequence[Any], computes: bool
) -> tuple[list[TensorData], list[TensorData]]:
    """For any verdict on a route's answer, with the wrong elements marked."""
    if expectation.case.broken or not answer:
        return evidence(judgement.got), evidence(judgement.expected)
    labels = expectation.labels
    if judgement.verdict in (Verdict.WRONG_VALUE, Verdict.SPECIAL):
        expectation, _ = strictest(expectation, variant, answer)
    expected = expectation.values(variant) if computes else expectation.case.outputs
    got = evidence(list(zip(labels, answer, strict=False)))
    if judgement.verdict in (Verdict.WRONG_VALUE, Verdict.SPECIAL):
        for shown, each in enumerate(got):
            position = labels.index(each.name)
            wrong = wrong_elements(expectation, variant, position, np.asarray(answer[position]))
            # Without the values, a few positions are enough for a reproducer.
            wrong = wrong if each.values is not None else sorted({*wrong[:MOST_WRONG], *wrong[-MOST_WRONG:]})
            got[shown] = replace(each, wrong=wrong)
    return got, evidence(list(zip(labels, expected, strict=True)))
