"""What an op and its gradient should give."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from opconform.reference.bounds import LARGEST
from opconform.reference.evaluation import applied, caller
from opconform.reference.formulas import formula_names, working_dtype
from opconform.reference.limits import within_memory
from opconform.reference.precision import as_stored
from opconform.reference.primitives.derivatives import sum_to
from opconform.reference.primitives.movement import broadcast_to
from opconform.reference.samples import Sample
from opconform.reference.summation import SHORT_SUM
from opconform.reference.value import (
    INFINITE_INPUT,
    INFINITE_LITERAL,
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
from opconform.spec.dtypes import FLOAT_FORMATS, FLOATS, Array
from opconform.spec.errors import SpecError
from opconform.spec.expression import Expression
from opconform.spec.functions import broadcasts_to
from opconform.spec.inference import infer_named
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec, flatten
from opconform.spec.options import live_steps

# They round to whole numbers, so the least error before them would hide every tie.
ROUNDING_PRIMITIVES = ("round", "floor", "ceil", "trunc", "cast", "quantize_linear")


@within_memory
@np.errstate(all="ignore")
def forward(
    library: SpecLibrary, spec: Spec, inputs: Sequence[Array], attrs: Mapping[str, Any], mode: Mode
) -> tuple[Value, ...]:
    """One Value for each output. `attrs` is complete."""
    values = [_given(mode, array) for array in inputs]
    composite = bool(spec.define)
    if not composite:
        mode = mode._replace(outermost=True)
    elif not library.primitives_of(spec).isdisjoint(ROUNDING_PRIMITIVES):
        mode = mode._replace(exact_steps=True)
    outputs = applied(library, spec, values, attrs, mode, infer_named(spec, values, attrs))
    return tuple([finished(y, composite, gradient=False) for y in flatten(list(outputs.values()))])


@within_memory
@np.errstate(all="ignore")
def gradient(
    library: SpecLibrary,
    spec: Spec,
    inputs: Sequence[Array],
    attrs: Mapping[str, Any],
    dy: Sequence[Array],
    mode: Mode,
) -> tuple[Value | None, ...]:
    """One Value for each input, or None where the spec gives no gradient."""
    mode = mode._replace(gradient=True)
    values = [_given(mode, array) for array in inputs]
    names = formula_names(spec, values, attrs, mode.conventions)
    call = caller(library, mode, working_dtype(spec, values))
    declared = infer_named(spec, values, attrs)
    formulas, steps, reads_outputs = _needed_by_gradient(spec)
    for name in steps:
        names[name] = spec.define[name].evaluate(names, call)
    if reads_outputs and not spec.define:
        names.update(applied(library, spec, values, attrs, mode, declared))
    names.update(_cotangents(spec, declared, [_given(mode, array) for array in dy]))
    results: dict[str, Any] = {}
    for name, step in formulas.items():
        # In a combination of dtypes, only some of the inputs may be floating.
        if name in spec.inputs and flatten([names[name]])[0].dtype not in FLOATS:
            continue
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
        gradients += [finished(part, composite=True, gradient=True) for part in fitted]
    return tuple(gradients)


def _given(mode: Mode, array: Array) -> Value:
    x = from_array(array)
    if mode.drawn and array.size > SHORT_SUM:
        x.sample = Sample(x.data)
    return as_stored(mode, x)


@lru_cache(maxsize=1024)
def _needed_by_gradient(spec: Spec) -> tuple[Mapping[str, Expression], tuple[str, ...], bool]:
    """The entries that these inputs need, the steps of `define` under them, and if they read an output."""
    formulas = live_steps(spec, spec.gradient, spec.inputs)
    needed = {name for step in formulas.values() for name in step.names}
    for name, step in reversed([*spec.define.items()]):
        if name in needed:
            needed |= step.names
    return (
        formulas,
        tuple(name for name in spec.define if name in needed),
        not needed.isdisjoint(spec.outputs),
    )


def _cotangents(spec: Spec, outputs: Mapping[str, Any], dy: Sequence[Value]) -> dict[str, Any]:
    remaining = iter(dy)
    by_output = {}
    for name, declared in outputs.items():
        group = tuple([next(remaining) for output in flatten([declared]) if output.dtype in FLOATS])
        by_output[name] = group if isinstance(declared, tuple) or not group else group[0]
    return {name: by_output[output] for name, output in spec.cotangents.items()}


def _fitted(mode: Mode, result: Any, x: Value, step: Expression) -> Value:
    """A gradient in its input's shape: summed over the axes that the input is broadcast along."""
    if isinstance(result, int | float):
        result = constant(result, x.dtype)
    if isinstance(result, Value) and result.dtype == x.dtype:
        if result.shape == x.shape:
            return result
        if broadcasts_to(x.shape, result.shape):
            return sum_to(mode, result, x.shape)
        if broadcasts_to(result.shape, x.shape):
            return broadcast_to(mode, result, x.shape)
    raise SpecError(step.where, f"the gradient comes out as {result!r}, but its input is {x!r}")


def finished(y: Value, composite: bool, gradient: bool) -> Value:
    if y.flags is None or not y.floating:
        return y
    flags: Flags = y.flags
    low, high = y.low, y.high
    if (gradient or composite) and np.count_nonzero(nan := np.isnan(y.data)):
        made_nan = nan & ~y.flagged(NAN_INPUT)
        # A formula that meets inf - inf or 0 * inf says nothing of the op's limit there.
        flags = add_flag(
            flags, UNJUDGED, made_nan if gradient else made_nan & y.flagged(INFINITE_INPUT | INFINITE_LITERAL)
        )
    if gradient:
        # Where a derivative is not a finite number, there is none.
        flags = add_flag(flags, UNJUDGED, np.abs(y.data) > FLOAT_FORMATS[y.dtype].largest)
    if np.count_nonzero(np.isinf(y.data)):
        # Overflow of the reference itself was kept finite for later steps; saturating there is still wrong.
        low = replaced(low, (y.data == np.inf) & (low == LARGEST), np.inf)
        high = replaced(high, (y.data == -np.inf) & (high == -LARGEST), -np.inf)
    finished = Value(y.dtype, y.data, low, high, flags)
    finished.numbers_in_scan = y.numbers_in_scan
    return finished
