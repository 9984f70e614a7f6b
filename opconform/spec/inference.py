"""A spec's dtype rules, named rules and output types, applied to some inputs."""

from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from opconform.spec.attributes import fits
from opconform.spec.closures import Caller, no_tensor_arithmetic
from opconform.spec.dtypes import FLOATS, Shape, TensorType
from opconform.spec.errors import InvalidInputError, SpecError, UndefinedError, UnspecifiedError, suggestion
from opconform.spec.expression import Expression, describe_names
from opconform.spec.functions import is_shape
from opconform.spec.model import Spec, flatten
from opconform.spec.open_dims import UpTo, call_in_shape
from opconform.spec.tensor import Tensor

# The rules that every op has.
INPUT_COUNT = "input_count"
DTYPE_ALLOWED = "dtype_allowed"
DTYPES_MATCH = "dtypes_match"
ATTRIBUTES = "attributes"

# The steps of a formula, and the drawing and judging of a case, ask about the same types again and again.
INFERENCES_KEPT = 4096
_inferences: dict[Hashable, dict[str, Any]] = {}


def bind_dtypes(spec: Spec, dtypes: Sequence[str]) -> dict[str, str]:
    """The dtype of each type variable, given those of the inputs."""
    return dict(_bound_dtypes(spec, tuple(dtypes)))


@lru_cache(maxsize=1024)
def _bound_dtypes(spec: Spec, dtypes: tuple[str, ...]) -> Mapping[str, str]:
    wanted = len(spec.inputs)
    if len(dtypes) < wanted or (len(dtypes) > wanted and spec.variadic_input is None):
        count = f"{'at least' if spec.variadic_input else 'exactly'} {wanted} input{'s' * (wanted > 1)}"
        problem = f"takes {count} ({', '.join(spec.inputs)}), but got {len(dtypes)}"
        raise InvalidInputError(spec.op, INPUT_COUNT, problem)
    named = [(name, dtype) for name, group in spec.group_inputs(dtypes).items() for dtype in flatten([group])]
    for name, dtype in named:
        allowed = spec.types.get(spec.inputs[name].dtype) or (spec.inputs[name].dtype,)
        if dtype not in allowed:
            problem = f"{name} is {dtype}, but must be {_one_of(allowed)}"
            raise InvalidInputError(spec.op, DTYPE_ALLOWED, problem)
    first: dict[str, tuple[str, str]] = {}
    for name, dtype in named:
        other, bound = first.setdefault(spec.inputs[name].dtype, (name, dtype))
        if bound != dtype:
            problem = f"{other} is {bound} and {name} is {dtype}, but they must have the same dtype"
            raise InvalidInputError(spec.op, DTYPES_MATCH, problem)
    return {variable: dtype for variable, (_, dtype) in first.items()}


def _one_of(allowed: Sequence[str]) -> str:
    listed = ", ".join(allowed)
    if tuple(allowed) == FLOATS:
        return f"floating ({listed})"
    return listed if len(allowed) == 1 else f"one of {listed}"


def complete_attrs(spec: Spec, attrs: Mapping[str, Any]) -> dict[str, Any]:
    """Every attribute, checked, with defaults filled in. An optional one is there only if it is given."""
    for name in attrs:
        if name not in spec.attrs:
            raise InvalidInputError(
                spec.op, ATTRIBUTES, f"there is no attribute '{name}'{suggestion(name, spec.attrs)}"
            )
    complete = {}
    for name, attribute in spec.attrs.items():
        if attribute.optional and attrs.get(name) is None:
            continue
        value = attrs.get(name, attribute.default)
        if not fits(value, attribute):
            wanted = _one_of(attribute.choices) if attribute.choices else f"of type {attribute.type}"
            given = f"not {attrs[name]!r}" if name in attrs else "and has no default"
            raise InvalidInputError(spec.op, ATTRIBUTES, f"{name} must be {wanted}, {given}")
        complete[name] = float(value) if attribute.type == "float" else value
    return complete


def holds(rule: Expression, names: dict[str, Any], call: Caller = no_tensor_arithmetic) -> bool:
    try:
        result = rule.evaluate(names, call)
    except UndefinedError:
        return False
    if not isinstance(result, bool):
        raise SpecError(rule.where, f"a rule must be true or false, but this is {result!r}: {rule.source}")
    return result


def check_rules(spec: Spec, names: dict[str, Any]) -> None:
    for rules, error in ((spec.requires, InvalidInputError), (spec.assumes, UnspecifiedError)):
        for name, rule in rules.items():
            if not holds(rule, names):
                raise error(spec.op, name, f"needs {rule.source}, but {describe_names(names, rule.names)}")


def infer(spec: Spec, inputs: Sequence[Tensor], attrs: Mapping[str, Any]) -> tuple[TensorType, ...]:
    """The output types, or an InvalidInputError that names the first broken rule."""
    return output_types(spec, inputs, complete_attrs(spec, attrs))


def output_types(spec: Spec, inputs: Sequence[Tensor], attrs: Mapping[str, Any]) -> tuple[TensorType, ...]:
    """As `infer`, for attributes that are already complete."""
    if spec.measure is not None:
        return spec.measure(spec, inputs, attrs)
    return flatten(infer_named(spec, inputs, attrs).values())


def declared_types(spec: Spec, inputs: Sequence[Tensor], attrs: Mapping[str, Any]) -> tuple[TensorType, ...]:
    """As `infer`, but an open dim stays an `UpTo`."""
    return flatten(infer_named(spec, inputs, complete_attrs(spec, attrs)).values())


def infer_named(spec: Spec, inputs: Sequence[Tensor], attrs: Mapping[str, Any]) -> dict[str, Any]:
    """As `declared_types`, for attributes that are already complete. A variadic output is a tuple."""
    if not spec.inferred_from_types:
        return _inferred(spec, inputs, attrs)
    key: tuple[Hashable, ...] = (spec, *[(x.dtype, x.shape) for x in inputs])
    if attrs:
        # 1 and 1.0 are equal, but are not the same to a rule.
        key += (*attrs.items(), *map(type, attrs.values()))
    if (outputs := _inferences.get(key)) is None:
        if len(_inferences) >= INFERENCES_KEPT:
            _inferences.clear()
        outputs = _inferences[key] = _inferred(spec, inputs, attrs)
    return outputs.copy()


def _inferred(spec: Spec, inputs: Sequence[Tensor], attrs: Mapping[str, Any]) -> dict[str, Any]:
    bound = _bound_dtypes(spec, tuple([tensor.dtype for tensor in inputs]))
    names = spec.named(inputs, attrs)
    check_rules(spec, names)
    outputs: dict[str, Any] = {}
    for name, output in spec.outputs.items():
        dtype = output_dtype(spec, output.dtype, bound, names, inputs)
        shape = output.shape.evaluate(names, call_in_shape)
        if output.variadic and isinstance(shape, tuple):
            outputs[name] = tuple(TensorType(dtype, _shape(each, output.shape)) for each in shape)
        else:
            outputs[name] = TensorType(dtype, _shape(shape, output.shape))
    return outputs


def output_dtype(
    spec: Spec, declared: str, bound: Mapping[str, str], names: Mapping[str, Any], inputs: Sequence[Tensor]
) -> str:
    """`declared` is a dtype, a type variable or an attribute."""
    if declared in spec.attrs or declared in spec.left_out:
        return names[declared] or inputs[0].dtype
    # A variable that only an absent input has stands for the first of its dtypes.
    return bound.get(declared) or spec.types.get(declared, (declared,))[0]


def _shape(shape: Any, expression: Expression) -> Shape:
    if is_shape(shape):
        return shape
    if type(shape) is tuple and is_shape(tuple(size for size in shape if not isinstance(size, UpTo))):
        return shape
    raise SpecError(expression.where, f"{shape!r} is not a shape, in: {expression.source}")
