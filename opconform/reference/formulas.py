"""Running a spec's `define` and `gradient`, on whatever carries out their steps."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from opconform.reference.literals import Literal, typed
from opconform.reference.value import Value, constant
from opconform.spec.closures import Caller
from opconform.spec.dtypes import FLOAT_FORMATS, FLOATS, HALF_FLOATS, INTEGER_RANGES, TensorType
from opconform.spec.errors import SpecError
from opconform.spec.expression import Expression
from opconform.spec.inference import complete_attrs, holds
from opconform.spec.model import Spec, flatten
from opconform.spec.open_dims import shape_fits
from opconform.spec.steps import TENSOR_ATTRIBUTES
from opconform.spec.tensor import Tensor


def working_dtype(spec: Spec, inputs: Sequence[Tensor]) -> str:
    """The dtype of a formula's constants: that of the first type variable."""
    position = _typical_input(spec)
    if position and spec.variadic_input:
        return flatten(list(spec.group_inputs(inputs).values())[position:])[0].dtype
    return inputs[position].dtype


@lru_cache(maxsize=1024)
def _typical_input(spec: Spec) -> int:
    variable = next(iter(spec.types), None)
    return next((i for i, declared in enumerate(spec.inputs.values()) if declared.dtype == variable), 0)


def scalars_fit(spec: Spec, attrs: Mapping[str, Any], dtype: str) -> bool:
    """An attribute of type `scalar` is a number of the dtype that the op works in."""
    low, high = INTEGER_RANGES.get(dtype, (0, 1))
    scalars = (
        value for name, value in attrs.items() if spec.attrs[name].type == "scalar" and value is not None
    )
    return dtype in FLOAT_FORMATS or all(isinstance(value, int) and low <= value <= high for value in scalars)


def formula_names(
    spec: Spec,
    inputs: Sequence[Value],
    attrs: Mapping[str, Any],
    conventions: Mapping[str, str],
    by_steps: bool = False,
) -> dict[str, Any]:
    """`by_steps`, as in `Mode`, makes every attribute a tensor of the working dtype."""
    names = spec.named(inputs, attrs)
    dtype = working_dtype(spec, inputs)
    for name, attribute in spec.attrs.items():
        is_tensor = attribute.type in TENSOR_ATTRIBUTES and (attribute.type == "scalar" or dtype in FLOATS)
        if is_tensor and names[name] is not None:
            names[name] = constant(names[name], dtype)
            if dtype in HALF_FLOATS and not by_steps and _is_lost_in(dtype, spec, inputs, attrs, name):
                wide = constant(attrs[name], "float32")
                names[name] = Value(dtype, wide.data, wide.low, wide.high)
    for name in spec.left_out:
        # The spec without an option has no such attribute, but its formulas still read the default.
        if type(names[name]) is float and dtype in FLOATS:
            names[name] = constant(names[name], dtype)
    for name in spec.conventions:
        if name in conventions:
            names[name] = conventions[name]
    return names


def _is_lost_in(dtype: str, spec: Spec, inputs: Sequence[Value], attrs: Mapping[str, Any], name: str) -> bool:
    """Whether it rounds to a 1 that the spec rules out, as Adam's beta2 of 0.999 does in bfloat16."""
    value = attrs.get(name)
    if type(value) is not float or not 1 - FLOAT_FORMATS[dtype].roundoff / 2 <= value < 1:
        return False
    rules, names = (*spec.requires.values(), *spec.assumes.values()), spec.named(inputs, {**attrs, name: 1.0})
    return any(name in rule.names and not holds(rule, names) for rule in rules)


def run_define(spec: Spec, names: dict[str, Any], call: Caller) -> None:
    for name, step in spec.define.items():
        names[name] = step.evaluate(names, call)


def checked_outputs(spec: Spec, results: Mapping[str, Any], declared: Mapping[str, Any]) -> dict[str, Any]:
    """The outputs among a formula's results, which must be what the spec declares."""
    outputs = {}
    for name, wanted in declared.items():
        result = outputs[name] = results[name]
        single = isinstance(result, Value) and type(wanted) is TensorType
        if single and result.shape == wanted.shape and result.dtype == wanted.dtype:
            continue
        got = tuple(map(_type_of, result)) if isinstance(result, tuple) else _type_of(result)
        if not _as_declared(got, wanted):
            step: Expression = spec.define.get(name) or spec.outputs[name].shape
            problem = f"'{name}' comes out as {_listed(got)}, but 'outputs' says {_listed(wanted)}"
            raise SpecError(step.where, f"{problem}; correct one of them, or add a rule to 'requires'")
    return outputs


def _as_declared(got: Any, wanted: Any) -> bool:
    if isinstance(got, tuple) and isinstance(wanted, tuple):
        return len(got) == len(wanted) and all(map(_as_declared, got, wanted))
    both = isinstance(got, TensorType) and isinstance(wanted, TensorType)
    return both and got.dtype == wanted.dtype and shape_fits(got.shape, wanted.shape)


def _type_of(result: Any) -> TensorType | str:
    return result.type if isinstance(result, Tensor) else repr(result)


def _listed(types: Any) -> str:
    return f"[{', '.join(map(str, types))}]" if isinstance(types, tuple) else str(types)


def step_arguments(
    spec: Spec, args: Sequence[Any], keywords: Mapping[str, Any], dtype: str
) -> tuple[Spec, tuple[Value, ...], dict[str, Any]]:
    """Of a call in a formula: the op taking its optional inputs, the inputs, and the attributes.

    A number takes the dtype of the tensors beside it. An option at its default is left out.
    """
    if not (keywords or spec.attrs or spec.variadic_input) and len(args) == len(spec.inputs):
        # As in most steps, there is nothing to name or fill in.
        for item in args:
            if type(item) is not Value:
                return spec, _as_tensors(spec, [each.dtype for each in spec.inputs.values()], args, dtype), {}
        return spec, tuple(args), {}
    bound = spec.bind_arguments(args, keywords)
    if spec.options:
        spec = spec.taking([name for name in spec.optional_inputs if bound.get(name) is not None])
        bound = {
            name: value
            for name, value in bound.items()
            if name in spec.inputs or name not in spec.left_out or _as_attribute(value) != spec.left_out[name]
        }
    variables, items = [], []
    for name, declared in spec.inputs.items():
        given = bound.pop(name)
        for item in flatten([given]) if declared.variadic else [given]:
            variables.append(declared.dtype)
            items.append(item)
    inputs = _as_tensors(spec, variables, items, dtype)
    return spec, inputs, complete_attrs(spec, {name: _as_attribute(value) for name, value in bound.items()})


def _as_tensors(spec: Spec, variables: Sequence[str], items: Sequence[Any], dtype: str) -> tuple[Value, ...]:
    seen, inputs = {}, list(items)
    for position, item in enumerate(items):
        if isinstance(item, Tensor) and not isinstance(item, Literal):
            seen[variables[position]] = item.dtype
    for position, item in enumerate(items):
        variable = variables[position]
        if isinstance(item, Literal):
            allowed = spec.types.get(variable, (variable,))
            alone = next((each for each in (item.dtype, "int64") if each in allowed), allowed[0])
            inputs[position] = typed(item.numbers, seen.get(variable, alone))
        elif type(item) is not Value:
            inputs[position] = constant(
                item, seen.get(variable) or (dtype if variable in spec.types else variable)
            )
    return tuple(inputs)


def _as_attribute(value: Any) -> Any:
    return value.data.item() if isinstance(value, Tensor) and value.shape == () else value


def step_result(outputs: Mapping[str, Any]) -> Any:
    """What a call in a formula gives: the op's only output, or a list of them."""
    results = tuple(outputs.values())
    return results[0] if len(results) == 1 else results
