"""What a loaded spec holds."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from opconform.spec.combinations import combined, is_combined, parts
from opconform.spec.dtypes import FLOATS, TensorType
from opconform.spec.errors import Location, suggestion
from opconform.spec.expression import Expression
from opconform.spec.open_dims import UP_TO
from opconform.spec.tensor import Tensor

SPEC_FORMAT = 1
REFERENCE_KINDS = ("general", "elementwise", "monotonic")
# What the built-in transcendentals are allowed.
DEFAULT_ERROR = 5
# Before the name of a shipped op that one of the user's has replaced. No spec can give an op such a name.
SHIPPED_PREFIX = "shipped."


@dataclass(frozen=True)
class Input:
    # A type variable or a dtype.
    dtype: str
    variadic: bool = False
    optional: bool = False


@dataclass(frozen=True)
class Attribute:
    type: str
    where: Location
    # Without one, the attribute is required or optional.
    default: Any = None
    choices: tuple[str, ...] = ()
    # For `records`: the type of each field.
    fields: tuple[tuple[str, str], ...] = ()
    optional: bool = False
    # The last of `choices`. Only a kernel that lists one of these gets it.
    optional_choices: tuple[str, ...] = ()

    @property
    def required(self) -> bool:
        return self.default is None and not self.optional


@dataclass(frozen=True)
class Output:
    # A type variable, a dtype, or the name of a dtype attribute.
    dtype: str
    # For a variadic output, a list of shapes.
    shape: Expression
    variadic: bool = False
    # False for state such as a running mean. Gradients ignore its cotangent.
    differentiable: bool = True


@dataclass(frozen=True)
class PythonReference:
    """The names of functions, which are looked up only in modules that the user gives."""

    function: str
    where: Location
    # In machine epsilons, times the result of `magnitude` or else the size of the result.
    error: float = DEFAULT_ERROR
    magnitude: str | None = None
    approximate: bool = False
    kind: str = "general"


@dataclass(frozen=True)
class Example:
    """Tensors are nested lists of Decimal or bool, so that the digits written are known."""

    where: Location
    dtype: str
    inputs: Mapping[str, Any]
    attrs: Mapping[str, Any]
    cotangents: Mapping[str, Any]
    conventions: Mapping[str, str]
    expect: Mapping[str, Any]
    gradient: Mapping[str, Any]
    breaks: str | None


@dataclass(frozen=True, eq=False)
class Spec:
    op: str
    doc: str
    where: Location
    types: Mapping[str, tuple[str, ...]]
    # The required ones, and after `taking`, the optional ones that a call gives.
    inputs: Mapping[str, Input]
    attrs: Mapping[str, Attribute]
    requires: Mapping[str, Expression]
    assumes: Mapping[str, Expression]
    outputs: Mapping[str, Output]
    # The variants of each convention, with what they mean.
    conventions: Mapping[str, Mapping[str, str]]
    define: Mapping[str, Expression]
    gradient: Mapping[str, Expression]
    draw: Mapping[str, Expression]
    examples: tuple[Example, ...] = ()
    reference: PythonReference | None = None
    # With open dims: gives the output types from the spec, its inputs and attributes. Its library sets it.
    measure: Callable[..., tuple[TensorType, ...]] | None = None
    optional_inputs: Mapping[str, Input] = field(default_factory=dict)
    # Valid input that only some kernels take, as conditions by name. An optional choice is "mode=edge".
    extensions: Mapping[str, Expression] = field(default_factory=dict)
    # What each option's name stands for in an expression, when a call leaves it out.
    left_out: Mapping[str, Any] = field(default_factory=dict)
    # The steps of `define` that have the accumulator's range.
    accumulated: tuple[str, ...] = ()
    # By name, the entries that replace those of `draw` in some further cases.
    corners: Mapping[str, Mapping[str, Expression]] = field(default_factory=dict)

    @cached_property
    def options(self) -> tuple[str, ...]:
        attrs = (name for name, attribute in self.attrs.items() if attribute.optional)
        return (*self.optional_inputs, *attrs, *self.extensions)

    @cached_property
    def all_inputs(self) -> dict[str, Input]:
        return {**self.taking(()).inputs, **self.optional_inputs}

    @cached_property
    def given(self) -> tuple[str, ...]:
        """The optional ones among `inputs`."""
        return tuple(name for name, declared in self.inputs.items() if declared.optional)

    def reads_undrawn(self, name: str) -> bool:
        """Whether `draw` reads this name, and has no entry for it."""
        return name not in self.draw and any(name in entry.names for entry in self.draw.values())

    def taking(self, given: Collection[str]) -> "Spec":
        """The op with just these of its optional inputs. They follow the required ones in `inputs`."""
        if not (given or self.given):
            return self
        chosen = tuple(name for name in self.optional_inputs if name in given)
        if chosen not in self._by_given:
            required = {name: declared for name, declared in self.inputs.items() if not declared.optional}
            inputs = required | {name: self.optional_inputs[name] for name in chosen}
            self._by_given[chosen] = taking = replace(self, inputs=inputs)
            vars(taking)["_by_given"] = self._by_given
        return self._by_given[chosen]

    @cached_property
    def _by_given(self) -> dict[tuple[str, ...], "Spec"]:
        """Shared among them, since many caches go by a spec's identity."""
        return {self.given: self}

    def named(self, inputs: Sequence[Any], attrs: Mapping[str, Any]) -> dict[str, Any]:
        """What an expression sees of a call."""
        return {**self.left_out, **self.group_inputs(inputs), **attrs}

    def omitted_from(self, attrs: Collection[str]) -> frozenset[str]:
        """The attributes that take their default in a call which gives these. An option is then absent."""
        return frozenset(name for name, each in self.attrs.items() if not (each.optional or name in attrs))

    @cached_property
    def primitive(self) -> str:
        """The built-in primitive that computes it, if it has neither `define` nor `reference`."""
        return self.op.removeprefix(SHIPPED_PREFIX)

    @cached_property
    def forward_conventions(self) -> tuple[str, ...]:
        """All but those that only `gradient` reads."""
        in_gradient = {name for step in self.gradient.values() for name in step.names}
        in_define = {name for step in self.define.values() for name in step.names}
        return tuple(name for name in self.conventions if name in in_define or name not in in_gradient)

    @cached_property
    def dtypes(self) -> tuple[str, ...]:
        """What cases come in: each dtype of its type variable, or each combination that its rules allow."""
        if len(self.types) > 1:
            return tuple(filter(self._rules_allow, combined(*self.types.values())))
        return next(iter(self.types.values()), None) or (next(iter(self.inputs.values())).dtype,)

    @cached_property
    def main_dtype(self) -> str:
        """The first with the most float32 in it."""
        return max(self.dtypes, key=lambda dtype: parts(dtype).count("float32"))

    @cached_property
    def gradient_dtypes(self) -> tuple[str, ...]:
        """Those of `dtypes` in which a gradient flows from a floating output to a floating input."""
        if len(self.types) <= 1:
            return tuple(dtype for dtype in self.dtypes if dtype in FLOATS)
        return tuple(filter(self._has_gradient_in, self.dtypes))

    def bound(self, combination: str) -> dict[str, str]:
        """The dtype of each type variable."""
        return dict(zip(self.types, parts(combination), strict=False))

    def input_dtype(self, name: str, combination: str) -> str:
        declared = self.all_inputs[name].dtype
        return self.bound(combination).get(declared, declared)

    def combinations_with(self, bound: Mapping[str, str]) -> list[str]:
        """Those of `dtypes` that give some type variables these dtypes."""
        return [each for each in self.dtypes if bound.items() <= self.bound(each).items()]

    def completed(self, dtype: str) -> str:
        """The combination that a dtype of the first variable stands for: the others share it if they may."""
        if dtype in self.dtypes or is_combined(dtype) or len(self.types) <= 1:
            return dtype
        options = self.combinations_with(self.bound(dtype))
        return max(
            options, key=lambda each: [parts(each).count(d) for d in (dtype, "float32")], default=dtype
        )

    def _rules_allow(self, combination: str) -> bool:
        """Of the rules and assumptions, it asks those that are about the inputs' dtypes alone."""
        rules = [
            rule
            for rule in (*self.requires.values(), *self.assumes.values())
            if rule.reads_only_dtypes and rule.names <= self.all_inputs.keys() - {self.variadic_input}
        ]
        names = {name: Tensor(self.input_dtype(name, combination), np.empty(0)) for name in self.all_inputs}
        return all(rule.evaluate(names) for rule in rules)

    def _has_gradient_in(self, combination: str) -> bool:
        bound = self.bound(combination)
        return any(self.input_dtype(name, combination) in FLOATS for name in self.differentiable) and any(
            self.may_be_floating(bound.get(y.dtype, y.dtype)) for y in self.outputs.values()
        )

    @cached_property
    def content_rules(self) -> tuple[Expression, ...]:
        """The rules and assumptions that read elements."""
        return tuple(r for r in (*self.requires.values(), *self.assumes.values()) if r.reads_contents)

    @cached_property
    def shaped_by_contents(self) -> bool:
        """Whether the expression for an output's shape reads elements, so that types give no shape at all."""
        return any(output.shape.reads_contents for output in self.outputs.values())

    @cached_property
    def inferred_from_types(self) -> bool:
        """Whether calls with the same types and attributes are alike to its rules and its outputs' shapes."""
        has_records = any(attribute.fields for attribute in self.attrs.values())
        return not (self.content_rules or self.shaped_by_contents or has_records)

    @cached_property
    def has_open_dims(self) -> bool:
        return any(name == UP_TO for output in self.outputs.values() for name, _ in output.shape.calls)

    @cached_property
    def variadic_input(self) -> str | None:
        return next((name for name, declared in self.inputs.items() if declared.variadic), None)

    @cached_property
    def variadic_output(self) -> str | None:
        return next((name for name, declared in self.outputs.items() if declared.variadic), None)

    @cached_property
    def differentiable(self) -> tuple[str, ...]:
        return tuple(name for name in self.inputs if name in self.gradient)

    @cached_property
    def cotangents(self) -> dict[str, str]:
        """By each name that `gradient` may use for a cotangent, the output that it belongs to."""
        outputs = [name for name, output in self.outputs.items() if self.may_be_floating(output.dtype)]
        names = {f"d{output}": output for output in outputs}
        if len(outputs) == 1:
            names["dy"] = outputs[0]
        taken = {*self.all_inputs, *self.attrs, *self.define, *self.outputs}
        return {name: output for name, output in names.items() if name not in taken}

    def may_be_floating(self, dtype: str) -> bool:
        options = self.attrs[dtype].choices if dtype in self.attrs else self.types.get(dtype, (dtype,))
        return any(option in FLOATS for option in options)

    def bind_arguments(self, positional: Sequence[Any], keywords: Mapping[str, Any]) -> dict[str, Any]:
        """Name the arguments of a call in a formula: required inputs first, then attributes."""
        names = [*self.inputs, *self.attrs]
        if len(positional) > len(names):
            raise TypeError(f"takes at most {len(names)} arguments ({', '.join(names)})")
        bound = dict(zip(names, positional, strict=False))
        for name, value in keywords.items():
            if name in bound:
                raise TypeError(f"'{name}' is given twice")
            if name not in names and name not in self.optional_inputs:
                hint = suggestion(name, [*names, *self.optional_inputs])
                raise TypeError(f"unknown argument '{name}'{hint}")
            bound[name] = value
        for name in names:
            if name not in bound and (name in self.inputs or self.attrs[name].required):
                raise TypeError(f"'{name}' is missing")
        return bound

    def group_inputs(self, flat: Sequence[Any]) -> dict[str, Any]:
        """Name a flat list of inputs; the variadic one takes the surplus, as a tuple."""
        return _grouped(self.inputs, self.variadic_input, flat)

    def group_outputs(self, flat: Sequence[Any]) -> dict[str, Any]:
        return _grouped(self.outputs, self.variadic_output, flat)

    def input_labels(self, count: int) -> list[str]:
        return _labels(list(self.inputs), self.variadic_input, count)

    def input_names(self, count: int) -> list[str]:
        """For each of a flat list of inputs, its name in the spec."""
        return [label.partition("[")[0] for label in self.input_labels(count)]

    def output_labels(self, count: int) -> list[str]:
        return _labels(list(self.outputs), self.variadic_output, count)


def _grouped(names: Collection[str], variadic: str | None, flat: Sequence[Any]) -> dict[str, Any]:
    if variadic is None:
        return dict(zip(names, flat, strict=True))
    start = list(names).index(variadic)
    stop = start + len(flat) - len(names) + 1
    return dict(zip(names, (*flat[:start], tuple(flat[start:stop]), *flat[stop:]), strict=True))


def _labels(names: list[str], variadic: str | None, count: int) -> list[str]:
    if variadic is None:
        return [names[i] if i < len(names) else f"extra{i - len(names)}" for i in range(count)]
    start = names.index(variadic)
    return [*names[:start], *(f"{variadic}[{i}]" for i in range(count - len(names) + 1)), *names[start + 1 :]]


def flatten(grouped: Iterable[Any]) -> tuple[Any, ...]:
    """Spread out the variadic ones among some inputs or outputs."""
    flat: list[Any] = []
    for group in grouped:
        if isinstance(group, tuple):
            flat += group
        else:
            flat.append(group)
    return tuple(flat)
