"""The checks that call one route on valid input."""

from collections.abc import Sequence
from typing import Any

from opconform.checks.check import Check
from opconform.checks.kernels import Judgements
from opconform.judge.answers import judge_inferred
from opconform.judge.expectation import Expectation, Variant
from opconform.spec.dtypes import FLOATS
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

    def applies(self, library: SpecLibrary, spec: Spec) -> bool:
        return bool(spec.differentiable)

    def dtypes_of(self, spec: Spec) -> Sequence[str]:
        return [dtype for dtype in spec.dtypes if dtype in FLOATS]


class Infer(Check):
    name = "infer"
    kind = "infer"

    def _judge(
        self, expectation: Expectation, options: Sequence[Variant], answer: Sequence[Any]
    ) -> Judgements:
        return {None: judge_inferred(expectation, answer)}


FORWARD = Forward()
