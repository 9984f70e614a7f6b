"""The checks that call one route on valid input."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from opconform.backends.description import BackendInfo
from opconform.checks.check import Check
from opconform.checks.kernels import Assessments
from opconform.judge.answers import judge_inferred
from opconform.judge.expectation import Expectation, Variant
from opconform.known import part_name
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec


class Forward(Check):
    name = "forward"
    has_further = True


class Gradient(Check):
    name = "gradient"
    kind = "gradient"
    cost = 3
    has_further = True

    def applies(self, library: SpecLibrary, spec: Spec, backend: BackendInfo | None = None) -> bool:
        return bool(spec.differentiable)

    def dtypes_of(self, spec: Spec) -> Sequence[str]:
        return spec.gradient_dtypes

    def _judge(
        self, expectation: Expectation, options: Sequence[Variant], answer: Sequence[Any]
    ) -> Assessments:
        results = zip(expectation.labels, expectation.values(options[0]), answer, strict=False)
        given: dict[str, bool] = {}
        for label, expected, got in results:
            if expected is not None:
                given[part_name(label)] = given.get(part_name(label), True) and got is not None
        judgements = super()._judge(expectation, options, answer)
        return {
            variant: replace(each, gradients=tuple(given.items())) for variant, each in judgements.items()
        }


class Infer(Check):
    name = "infer"
    kind = "infer"

    def _judge(
        self, expectation: Expectation, options: Sequence[Variant], answer: Sequence[Any]
    ) -> Assessments:
        return {None: judge_inferred(expectation, answer)}


FORWARD = Forward()
