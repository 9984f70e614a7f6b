"""A spec's `define`, run step by step on a backend."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from opconform.backends.protocol import Route
from opconform.cases.case import Case
from opconform.judge.answers import Judgement, judge_values
from opconform.judge.expectation import Expectation, variants
from opconform.reference.formulas import formula_names, run_define, step_arguments, step_result, working_dtype
from opconform.reference.value import Value
from opconform.results.verdicts import FAILURES, GOOD, Verdict
from opconform.runner.kernels import Kernels, why_unsupported
from opconform.runner.messages import Trial
from opconform.spec.dtypes import NUMPY_DTYPES, Array, dtype_name
from opconform.spec.inference import infer_named
from opconform.spec.model import flatten

# The one helper that a backend need not run: either of its two formulas will do.
EITHER = "either"


# Told of each step before it runs. It may give a reason not to run it.
BeforeStep = Callable[[Trial], Judgement | None]


class _StepFailedError(Exception):
    def __init__(self, judgement: Judgement, step: Trial | None = None) -> None:
        self.judgement = judgement
        self.step = step


def decomposed(
    kernels: Kernels, routes: Mapping[str, Sequence[Route]], expectation: Expectation, before: BeforeStep
) -> tuple[Judgement, Trial | None]:
    """Each step is judged on the inputs that it really got, so a failure belongs to the first wrong one."""
    library, spec, case = kernels.library, expectation.spec, expectation.case
    inputs = [_held(array) for array in case.inputs]
    dtype, verdicts = working_dtype(spec, inputs), set()

    def call(op: str, args: list[Any], keywords: dict[str, Any]) -> Any:
        if op == EITHER:
            return args[0] if args else keywords["first"]
        operands, attrs = step_arguments(library[op], args, keywords, dtype)
        declared = infer_named(library[op], operands, attrs)
        step = Case(op, tuple(map(_array, operands)), attrs, flatten(list(declared.values())))
        judgement, answer = _run_step(kernels, routes.get(op, ()), step, before)
        verdicts.add(judgement.verdict)
        results = (_held(np.array(array)) for array in answer)
        return step_result(
            {
                name: tuple(next(results) for _ in types) if isinstance(types, tuple) else next(results)
                for name, types in declared.items()
            }
        )

    options = variants(library.conventions(spec.op, gradient=False), {})
    expectation.values(options[0])
    names = formula_names(spec, inputs, case.attrs, dict(options[0]))
    try:
        run_define(spec, names, call)
    except _StepFailedError as failure:
        return failure.judgement, failure.step
    outputs = [_array(value) for value in flatten([names[name] for name in spec.outputs])]
    whole = _best(judge_values(expectation, variant, outputs) for variant in options)
    if whole.verdict == Verdict.PASS and Verdict.APPROXIMATE in verdicts:
        return Judgement(Verdict.APPROXIMATE), None
    return whole, None


def _run_step(
    kernels: Kernels, routes: Sequence[Route], step: Case, before: BeforeStep
) -> tuple[Judgement, Sequence[Any]]:
    spec = kernels.library[step.op]
    reason: str | None = "the backend has no route"
    for route in (route for route in routes if route.kind == "forward"):
        if (reason := why_unsupported(spec, route, step)) is None:
            break
    else:
        raise _StepFailedError(Judgement(Verdict.UNSUPPORTED, f"step {step.op}: {reason}"))
    trial = Trial(step, "forward", route.name)
    if excuse := before(trial):
        raise _StepFailedError(excuse, trial)
    judgements, answer = kernels.judge(route, Expectation(kernels.library, step))
    judgement = _best(judgements.values())
    if judgement.verdict in FAILURES:
        raise _StepFailedError(judgement, trial)
    if len(answer) < len(step.outputs):
        raise _StepFailedError(judgement)
    return judgement, answer


def _best(judgements: Iterable[Judgement]) -> Judgement:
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
