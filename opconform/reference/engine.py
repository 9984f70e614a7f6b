"""What an op and its gradient should give."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

import opconform.reference.primitives  # noqa: F401
from opconform.reference.bounds import LARGEST
from opconform.reference.formulas import (
    checked_outputs,
    formula_names,
    run_define,
    step_arguments,
    step_result,
    working_dtype,
)
from opconform.reference.primitives.derivatives import sum_to
from opconform.reference.primitives.movement import broadcast_to
from opconform.reference.registry import HELPERS
from opconform.reference.value import (
    INFINITE_INPUT,
    NAN_INPUT,
    UNJUDGED,
    Flags,
    Mode,
    Value,
    add_flag,
    constant,
    from_array,
    replaced,
)
from opconform.spec.dtypes import FLOAT_FORMATS, Array
from opconform.spec.errors import InvalidInputError, SpecError
from opconform.spec.expression import Caller, Expression
from opconform.spec.functions import broadcasts_to
from opconform.spec.inference import infer_named
from opconform.spec.library import Library
from opconform.spec.model import Spec, flatten

MAX_COMPUTED_ELEMENTS = 1 << 25


def forward(
    library: Library, spec: Spec, inputs: Sequence[Array], attrs: Mapping[str, Any], mode: Mode
) -> tuple[Value, ...]:
    """One Value for each output. `attrs` is complete."""
    with np.errstate(all="ignore"):
        values = [from_array(array) for array in inputs]
        outputs = _apply(library, spec, values, attrs, mode if spec.define else replace(mode, outermost=True))
        return tuple(_finished(y, bool(spec.define), gradient=False) for y in flatten(list(outputs.values())))


def gradient(
    library: Library,
    spec: Spec,
    inputs: Sequence[Array],
    attrs: Mapping[str, Any],
    dy: Sequence[Array],
    mode: Mode,
) -> tuple[Value | None, ...]:
    """One Value for each input, or None where the spec gives no gradient."""
    mode = replace(mode, gradient=True)
    with np.errstate(all="ignore"):
        values = [from_array(array) for array in inputs]
        names = formula_names(spec, values, attrs, mode.conventions)
        call = _caller(library, mode, working_dtype(spec, values))
        needed = {name for step in spec.gradient.values() for name in step.names}
        if not needed.isdisjoint(spec.define):
            run_define(spec, names, call)
        elif not needed.isdisjoint(spec.outputs):
            names.update(_apply(library, spec, values, attrs, mode))
        names.update(_cotangents(spec, infer_named(spec, values, attrs), dy))
        results: dict[str, Any] = {}
        for name, step in spec.gradient.items():
            # A result is named after its input, which later formulas must still see.
            (results if name in spec.inputs else names)[name] = step.evaluate(names, call)
        gradients: list[Value | None] = []
        for name in spec.inputs:
            group = flatten([names[name]])
            if name not in results:
                gradients += [None] * len(group)
                continue
            step, parts = spec.gradient[name], flatten([results[name]])
            if len(parts) != len(group):
                raise SpecError(step.where, f"{len(parts)} gradients for {len(group)} tensors in '{name}'")
            fitted = [_fitted(mode, part, x, step) for part, x in zip(parts, group, strict=True)]
            gradients += [_finished(part, composite=True, gradient=True) for part in fitted]
        return tuple(gradients)


def _caller(library: Library, mode: Mode, dtype: str) -> Caller:
    def call(name: str, args: list[Any], keywords: dict[str, Any]) -> Any:
        if name in HELPERS:
            return HELPERS[name](mode, *args, **keywords)
        spec = library[name]
        return step_result(_apply(library, spec, *step_arguments(spec, args, keywords, dtype), mode))

    return call


def _apply(
    library: Library, spec: Spec, inputs: Sequence[Value], attrs: Mapping[str, Any], mode: Mode
) -> dict[str, Any]:
    declared = infer_named(spec, inputs, attrs)
    if spec.define:
        results = formula_names(spec, inputs, attrs, mode.conventions)
        run_define(spec, results, _caller(library, mode, working_dtype(spec, inputs)))
    else:
        for output in flatten(list(declared.values())):
            if math.prod(output.shape) > MAX_COMPUTED_ELEMENTS:
                problem = f"{output} is past the limit of {MAX_COMPUTED_ELEMENTS} elements"
                raise InvalidInputError(spec.op, "size", problem)
        result = library.primitive(spec)(mode, *spec.group_inputs(inputs).values(), **attrs)
        results = dict(zip(spec.outputs, result if len(spec.outputs) > 1 else (result,), strict=True))
    return checked_outputs(spec, results, declared)


def _cotangents(spec: Spec, outputs: Mapping[str, Any], dy: Sequence[Array]) -> dict[str, Any]:
    remaining = map(from_array, dy)
    by_output = {}
    for name, declared in outputs.items():
        group = tuple(next(remaining) for output in flatten([declared]) if output.dtype in FLOAT_FORMATS)
        by_output[name] = group if isinstance(declared, tuple) or not group else group[0]
    return {name: by_output[output] for name, output in spec.cotangents.items()}


def _fitted(mode: Mode, result: Any, x: Value, step: Expression) -> Value:
    """A gradient in its input's shape: summed over the axes that the input is broadcast along."""
    if isinstance(result, int | float):
        result = constant(result, x.dtype)
    if isinstance(result, Value) and result.dtype == x.dtype:
        if broadcasts_to(x.shape, result.shape):
            return sum_to(mode, result, x.shape)
        if broadcasts_to(result.shape, x.shape):
            return broadcast_to(mode, result, x.shape)
    raise SpecError(step.where, f"the gradient comes out as {result!r}, but its input is {x!r}")


def _finished(y: Value, composite: bool, gradient: bool) -> Value:
    if y.flags is None or not y.floating:
        return y
    flags: Flags = y.flags
    low, high = y.low, y.high
    if (gradient or composite) and np.count_nonzero(nan := np.isnan(y.data)):
        made_nan = nan & ~y.flagged(NAN_INPUT)
        # A formula that meets inf - inf or 0 * inf says nothing of the op's limit there.
        flags = add_flag(flags, UNJUDGED, made_nan if gradient else made_nan & y.flagged(INFINITE_INPUT))
    if gradient:
        # Where a derivative is not a finite number, there is none.
        flags = add_flag(flags, UNJUDGED, np.abs(y.data) > FLOAT_FORMATS[y.dtype].largest)
    if np.count_nonzero(np.isinf(y.data)):
        # Overflow of the reference itself was kept finite for later steps; saturating there is still wrong.
        low = replaced(low, (y.data == np.inf) & (low == LARGEST), np.inf)
        high = replaced(high, (y.data == -np.inf) & (high == -LARGEST), -np.inf)
    return Value(y.dtype, y.data, low, high, flags)
