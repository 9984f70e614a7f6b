"""The check that runs a spec's `define` step by step on a backend."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from opconform.backends.description import AnyRoute, BackendInfo
from opconform.backends.protocol import NOT_BOUND
from opconform.cases.case import Case
from opconform.cases.generator import CaseId
from opconform.checks.check import Check, Judged
from opconform.checks.kernels import Kernels
from opconform.checks.offers import Offer
from opconform.checks.trial import Trial
from opconform.checks.valid import FORWARD
from opconform.judge.answers import Assessment, judge_values
from opconform.judge.expectation import Expectation, Variant, summing_in, variants
from opconform.reference.formulas import formula_names, run_define, step_arguments, step_result, working_dtype
from opconform.reference.literals import LITERALS
from opconform.reference.value import Value
from opconform.results.verdicts import FAILURES, GOOD, Verdict
from opconform.spec.combinations import is_offered, mentioned
from opconform.spec.dtypes import ACCUMULATORS, DTYPES, NUMPY_DTYPES, Array, dtype_name
from opconform.spec.inference import infer_named
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec, flatten
from opconform.spec.steps import called_in_define

# The one helper that a backend need not run: either of its two formulas will do.
EITHER = "either"
# The name of its only route. Each step goes to the first forward route that takes it.
STEPS_ROUTE = "steps"


class _StepFailedError(Exception):
    def __init__(self, judgement: Assessment, step: Trial | None = None) -> None:
        self.judgement = judgement
        self.step = step


class Decomposed(Check):
    name = "decomposed"
    cost = 4

    def applies(self, library: SpecLibrary, spec: Spec, backend: BackendInfo | None = None) -> bool:
        return bool(spec.define) and all(
            op in library or op in (EITHER, *LITERALS) for op in called_in_define(spec)
        )

    def steps(self, library: SpecLibrary, spec: Spec) -> Sequence[str]:
        return [op for op in called_in_define(spec) if op in library]

    def routes(self, routes: Sequence[AnyRoute], series: str | None = None) -> dict[str, AnyRoute]:
        return {}

    def route_names(self, backend: BackendInfo, spec: Spec, case: Case | None = None) -> list[str]:
        return [STEPS_ROUTE]

    def dtypes(self, library: SpecLibrary, spec: Spec, backend: BackendInfo, series: str) -> list[str]:
        return self._runnable(library, spec, backend)[0]

    def alike_dtypes(self, library: SpecLibrary, spec: Spec, backend: BackendInfo) -> set[str]:
        """What is peculiar to a dtype is left to the steps' own checks, if the library shares its kernels."""
        steps = (library[op] for op in self.steps(library, spec))
        is_shared = any(FORWARD.alike_dtypes(library, step, backend) for step in steps)
        return set(spec.dtypes) if is_shared else set()

    def why_unsupported(self, library: SpecLibrary, spec: Spec, backend: BackendInfo) -> str:
        return f"the backend cannot run the step {self._runnable(library, spec, backend)[1]}"

    def expectation(self, library: SpecLibrary, case: Case) -> Expectation:
        expectation = super().expectation(library, case)
        expectation.by_steps = True
        return expectation

    def offers(self, kernels: Kernels, which: CaseId, case: Case) -> list[Offer]:
        return [(STEPS_ROUTE, None)]

    def skip_reason(self, kernels: Kernels, name: str, case: Case) -> Assessment | None:
        return None

    def variants(self, kernels: Kernels, op: str, name: str) -> Sequence[Variant]:
        return variants(kernels.library.conventions(op, gradient=False), {})[:1]

    def run(self, kernels: Kernels, name: str, expectation: Expectation) -> Judged:
        judgement, step = _step_by_step(kernels, expectation)
        return Judged({None: judgement}, step=step)

    def _runnable(self, library: SpecLibrary, spec: Spec, backend: BackendInfo) -> tuple[list[str], str]:
        """The dtypes in which every step may run; and if there is none, the step that leaves none."""
        backend = backend.for_steps
        dtypes, others = list(spec.dtypes), _fixed_dtypes(spec)
        if len(spec.types) > 1:
            declared = mentioned(dtype for route in backend.routes for dtype in route.dtypes)
            dtypes = [dtype for dtype in dtypes if is_offered(dtype, declared)]
        for op in self.steps(library, spec):
            others |= _fixed_dtypes(library[op])
        for op in self.steps(library, spec):
            step = library[op]
            taken = mentioned(FORWARD.dtypes(library, step, backend, FORWARD.name))
            # Which dtype a step gets is known only when it runs, unless the formula has no other to give.
            if not taken & (others - {"bool"}) and taken != {"bool"}:
                dtypes = [dtype for dtype in dtypes if is_offered(dtype, taken)]
            if not dtypes:
                return [], op
        return dtypes, ""


def _fixed_dtypes(spec: Spec) -> set[str]:
    """Those that the op can bring into a formula, whatever the dtype of the case."""
    if any(attribute.type == "dtype" for attribute in spec.attrs.values()) or len(spec.types) > 1:
        return set(DTYPES)
    declared = [*(x.dtype for x in spec.all_inputs.values()), *(y.dtype for y in spec.outputs.values())]
    return set(declared) - set(spec.types)


def _step_by_step(kernels: Kernels, expectation: Expectation) -> tuple[Assessment, Trial | None]:
    """Each step is judged on the inputs that it really got, so a failure belongs to the first wrong one."""
    library, spec, case = kernels.library, expectation.spec, expectation.case
    inputs = [_held(array) for array in case.inputs]
    dtype, verdicts, accumulators = working_dtype(spec, inputs), set(), {"float32"}

    def call(op: str, args: list[Any], keywords: dict[str, Any]) -> Any:
        if op == EITHER:
            return args[0] if args else keywords["first"]
        if op not in library:
            return LITERALS[op](dtype, *args, **keywords)
        called, operands, attrs = step_arguments(library[op], args, keywords, dtype)
        declared = infer_named(called, operands, attrs)
        arrays, types = tuple(map(_array, operands)), flatten(declared.values())
        step = Case(op, arrays, attrs, types, accumulator=case.accumulator, given=called.given)
        judgement, answer, accumulator = _run_step(kernels, step)
        accumulators.add(accumulator)
        verdicts.add(judgement.verdict)
        results = (_held(np.array(array)) for array in answer)
        return step_result(
            {
                name: tuple(next(results) for _ in types) if isinstance(types, tuple) else next(results)
                for name, types in declared.items()
            }
        )

    options = variants(library.conventions(spec.op, gradient=False), {})
    names = formula_names(spec, inputs, case.attrs, dict(options[0]))
    try:
        run_define(spec, names, call)
    except _StepFailedError as failure:
        return failure.judgement, failure.step
    outputs = [_array(value) for value in flatten([names[name] for name in spec.outputs])]
    narrowest = max(accumulators, key=ACCUMULATORS.index)
    whole = _best(judge_values(expectation, summing_in(narrowest, variant), outputs) for variant in options)
    if whole.verdict == Verdict.PASS and Verdict.APPROXIMATE in verdicts:
        return Assessment(Verdict.APPROXIMATE), None
    return whole, None


def _run_step(kernels: Kernels, step: Case) -> tuple[Assessment, Sequence[Any], str]:
    """The verdict, the answer, and the accumulator of the route that gave it."""
    reason = NOT_BOUND
    for route in FORWARD.routes_in(kernels, step.op).values():
        if route.one_in == 1:
            if not (skip := FORWARD.skip_reason(kernels, route.name, step)):
                break
            reason = skip.message
    else:
        raise _StepFailedError(Assessment(Verdict.UNSUPPORTED, f"step {step.op}: {reason}"))
    trial, expectation = Trial(step, FORWARD.name, route.name), Expectation(kernels.library, step)
    if skip := kernels.before_step(trial):
        raise _StepFailedError(skip, trial)
    FORWARD.prepare(kernels, route.name, expectation)
    judged = FORWARD.run(kernels, route.name, expectation)
    judgement, answer = _best(judged.judgements.values()), judged.answer
    if judgement.verdict in FAILURES:
        raise _StepFailedError(judgement, trial)
    if len(answer) < len(step.outputs):
        raise _StepFailedError(judgement)
    return judgement, answer, route.accumulator


def _best(judgements: Iterable[Assessment]) -> Assessment:
    others = []
    for judgement in judgements:
        if judgement.verdict == Verdict.PASS:
            return judgement
        others.append(judgement)
    return min(others, key=lambda each: each.verdict not in GOOD)


def _held(array: Array) -> Value:
    """Only to pass it from step to step, so it needs no interval and stays in its dtype."""
    return Value(dtype_name(array), array)


def _array(value: Value) -> Array:
    return value.data.astype(NUMPY_DTYPES[value.dtype], copy=False)
