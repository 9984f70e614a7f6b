"""An op applied to Values: a primitive is called, and a composite's steps are applied in turn."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import opconform.reference.primitives  # noqa: F401
from opconform.reference.formulas import (
    checked_outputs,
    formula_names,
    run_define,
    step_arguments,
    step_result,
    working_dtype,
)
from opconform.reference.limits import MAX_COMPUTED_ELEMENTS, TooLargeResultError
from opconform.reference.registry import HELPERS
from opconform.reference.value import Mode, Value
from opconform.spec.dtypes import Shape
from opconform.spec.expression import Caller
from opconform.spec.functions import broadcasts_to
from opconform.spec.inference import bind_dtypes, infer_named
from opconform.spec.library import Library
from opconform.spec.model import Spec, flatten


def caller(library: Library, mode: Mode, dtype: str) -> Caller:
    """What carries out the calls in a formula, whose constants have this dtype."""

    def call(name: str, args: list[Any], keywords: dict[str, Any]) -> Any:
        if name in HELPERS:
            return HELPERS[name](mode, *args, **keywords)
        spec = library[name]
        inputs, attrs = step_arguments(spec, args, keywords, dtype)
        result = elementwise(library, spec, inputs, mode)
        if result is not None:
            return result
        return step_result(applied(library, spec, inputs, attrs, mode, infer_named(spec, inputs, attrs)))

    return call


def applied(
    library: Library,
    spec: Spec,
    inputs: Sequence[Value],
    attrs: Mapping[str, Any],
    mode: Mode,
    declared: Mapping[str, Any],
) -> dict[str, Any]:
    """The outputs by name. `declared` holds their inferred types."""
    if spec.define:
        results = formula_names(spec, inputs, attrs, mode.conventions)
        run_define(spec, results, caller(library, mode, working_dtype(spec, inputs)))
        return checked_outputs(spec, results, declared)
    for output in flatten(list(declared.values())) if spec.variadic_output else declared.values():
        if math.prod(output.shape) > MAX_COMPUTED_ELEMENTS:
            problem = f"{output} is past the limit of {MAX_COMPUTED_ELEMENTS} elements"
            raise TooLargeResultError(spec.op, "size", problem)
    operands = spec.group_inputs(inputs).values() if spec.variadic_input else inputs
    result = library.primitive(spec)(mode, *operands, **attrs)
    results = dict(zip(spec.outputs, result if len(spec.outputs) > 1 else (result,), strict=True))
    return checked_outputs(spec, results, declared)


def elementwise(library: Library, spec: Spec, inputs: Sequence[Value], mode: Mode) -> Value | None:
    """The result of an elementwise primitive, given an operand to whose shape the others broadcast.

    Most steps are such, and evaluating their rules would take longer than their arithmetic. For the rest this
    gives None, and they need `applied`.
    """
    dtype = _elementwise_dtype(spec, *[x.dtype for x in inputs])
    if dtype is None:
        return None
    shape: Shape = ()
    for x in inputs:
        if x.shape and x.shape != shape:
            if not shape or broadcasts_to(shape, x.shape):
                shape = x.shape
            elif not broadcasts_to(x.shape, shape):
                return None
    if math.prod(shape) > MAX_COMPUTED_ELEMENTS:
        return None
    result = library.primitive(spec)(mode, *inputs)
    return result if type(result) is Value and result.dtype == dtype and result.shape == shape else None


@lru_cache(maxsize=1024)
def _elementwise_dtype(spec: Spec, *dtypes: str) -> str | None:
    """That of the output, for a built-in primitive whose only rule is that its inputs broadcast."""
    if spec.define or spec.reference or spec.attrs or spec.assumes or spec.variadic_input:
        return None
    shapes = ", ".join(f"shape({name})" for name in spec.inputs)
    rules = [rule.source for rule in spec.requires.values()]
    outputs = [output.shape.source for output in spec.outputs.values()]
    if (rules, outputs) not in (
        ([], [shapes]),
        ([f"broadcastable({shapes})"], [f"broadcast_shapes({shapes})"]),
    ):
        return None
    (output,) = spec.outputs.values()
    return bind_dtypes(spec, dtypes).get(output.dtype, output.dtype)
