"""The check that input which breaks a rule is refused."""

from collections.abc import Sequence
from typing import Any

from opconform.backends.description import AnyRoute, BackendInfo
from opconform.backends.protocol import RefusedError
from opconform.cases.case import Case
from opconform.cases.generator import CaseId
from opconform.cases.invalid import dtype_breaker, rule_breaker
from opconform.checks.check import Check
from opconform.checks.kernels import Assessments
from opconform.checks.offers import Offer, Recipients
from opconform.judge.answers import PASSED, Assessment
from opconform.judge.expectation import Expectation, Variant
from opconform.results.verdicts import Verdict
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec

# Its two series: cases that break a rule of the spec's `requires`, and cases with wrong dtypes or too few
# inputs. The second goes only to a library's own dtype rule.
RULE_SERIES = "invalid"
DTYPE_SERIES = "invalid_dtypes"
# It tells an inference route from a forward one of the same name.
INFER_PREFIX = "infer: "
BLIND_TO_DATA = Assessment(Verdict.UNSUPPORTED, "inference does not look at a tensor's contents")


class Invalid(Check):
    name = "invalid"
    series = (RULE_SERIES, DTYPE_SERIES)
    # Raw kernels are not expected to check their input.
    lists_unsupported = False

    def routes(self, routes: Sequence[AnyRoute], series: str | None = None) -> dict[str, AnyRoute]:
        return {
            route.name if route.kind == "forward" else INFER_PREFIX + route.name: route
            for route in routes
            if (route.checks_rules and series != DTYPE_SERIES)
            or (route.checks_dtypes and series != RULE_SERIES)
        }

    def dtypes(self, library: SpecLibrary, spec: Spec, backend: BackendInfo, series: str) -> list[str]:
        dtypes = super().dtypes(library, spec, backend, series)
        if series == RULE_SERIES:
            return dtypes if spec.requires else []
        # The dtypes are then replaced, so one to start from is enough.
        return [spec.main_dtype] if spec.main_dtype in dtypes else dtypes[:1]

    def alike_dtypes(self, library: SpecLibrary, spec: Spec, backend: BackendInfo) -> set[str]:
        """A library that shares a kernel between some dtypes checks its input once for all."""
        return set(spec.dtypes) if super().alike_dtypes(library, spec, backend) else set()

    def why_unsupported(self, library: SpecLibrary, spec: Spec, backend: BackendInfo) -> str:
        if not backend.routes_of(spec.op):
            return super().why_unsupported(library, spec, backend)
        if spec.requires:
            return "the backend has no route that is meant to refuse such input"
        return "the op has no rule to break, and the backend has no dtype rule for it"

    def draw(self, library: SpecLibrary, which: CaseId) -> Case | None:
        return (rule_breaker if which.series == RULE_SERIES else dtype_breaker)(library, which)

    def series_of(self, spec: Spec, case: Case) -> str:
        return RULE_SERIES if not case.broken or case.broken in spec.requires else DTYPE_SERIES

    def only_infers(self, route: str) -> bool:
        return route.startswith(INFER_PREFIX)

    def _offers(self, recipients: Recipients, case: Case, which: CaseId | None = None) -> list[Offer]:
        return [
            (name, BLIND_TO_DATA if case.broken_by_data and self.only_infers(name) else reason)
            for name, reason in super()._offers(recipients, case, which)
        ]

    def _turn(self, spec: Spec, which: CaseId) -> int:
        """The cases take the rules in turn, and each rule is to reach every route."""
        return which.index // len(spec.requires) if which.series == RULE_SERIES else which.index

    def _judge_refusal(self, expectation: Expectation, variant: Variant, error: RefusedError) -> Assessment:
        return PASSED

    def _judge(
        self, expectation: Expectation, options: Sequence[Variant], answer: Sequence[Any]
    ) -> Assessments:
        broken = expectation.case.broken or ""
        got = list(zip(expectation.spec.output_labels(len(answer)), answer, strict=False))
        message = f"input that breaks the rule '{broken}' was not refused"
        return {None: Assessment(Verdict.ACCEPTED, message, broken, got)}
