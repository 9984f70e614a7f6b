"""An op applied to Values: a primitive is called, and a composite's steps are applied in turn."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import opconform.reference.primitives  # noqa: F401
from opconform.reference.accumulated import has_wider_range, run_accumulating
from opconform.reference.disturbing import collapsed
from opconform.reference.formulas import (
    checked_outputs,
    formula_names,
    run_define,
    step_arguments,
    step_result,
    working_dtype,
)
from opconform.reference.limits import MAX_COMPUTED_ELEMENTS, TooLargeResultError
from opconform.reference.literals import LITERALS
from opconform.reference.registry import HELPERS
from opconform.reference.value import Mode, Value
from opconform.spec.closures import Caller
from opconform.spec.inference import infer_named
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec, flatten


def caller(library: SpecLibrary, mode: Mode, dtype: str) -> Caller:
    """What carries out the calls in a formula, whose constants have this dtype."""

    def call(name: str, args: list[Any], keywords: dict[str, Any]) -> Any:
        if name in LITERALS and name not in library:
            return LITERALS[name](dtype, *args, **keywords)
        if name in HELPERS and name not in library:
            result = HELPERS[name](mode, *args, **keywords)
            return collapsed(mode, result) if mode.noise else result
        spec, inputs, attrs = step_arguments(library[name], args, keywords, dtype)
        return step_result(applied(library, spec, inputs, attrs, mode, infer_named(spec, inputs, attrs)))

    return call


def applied(
    library: SpecLibrary,
    spec: Spec,
    inputs: Sequence[Value],
    attrs: Mapping[str, Any],
    mode: Mode,
    declared: Mapping[str, Any],
) -> dict[str, Any]:
    """The outputs by name. `declared` holds their inferred types."""
    if spec.define:
        if spec.primitive == "reduce_mean":
            mode = mode._replace(averaging=True)
        results = formula_names(spec, inputs, attrs, mode.conventions, mode.by_steps)
        dtype = working_dtype(spec, inputs)
        if spec.accumulated and has_wider_range(mode, dtype):
            run_accumulating(spec, results, mode, partial(caller, library))
        else:
            run_define(spec, results, caller(library, mode, dtype))
        return checked_outputs(spec, results, declared)
    for output in flatten(declared.values()):
        if math.prod(output.shape) > MAX_COMPUTED_ELEMENTS:
            problem = f"{output} is past the limit of {MAX_COMPUTED_ELEMENTS} elements"
            raise TooLargeResultError(spec.op, "size", problem)
    operands = spec.group_inputs(inputs).values() if spec.variadic_input else inputs
    if spec.given:
        operands = inputs[: -len(spec.given)]
        attrs = {**attrs, **dict(zip(spec.given, inputs[len(operands) :], strict=True))}
    result = library.primitive(spec)(mode, *operands, **attrs)
    if mode.noise:
        result = collapsed(mode, result)
    results = dict(zip(spec.outputs, result if len(spec.outputs) > 1 else (result,), strict=True))
    return checked_outputs(spec, results, declared)
