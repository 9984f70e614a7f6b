"""What may matter about a case, as expressions derived from its op's spec."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations
from typing import Any, Literal

import numpy as np

from opconform.cases.names import INPUTS, SAME_TENSOR, SECOND_CALL, condition_on
from opconform.results.checks import CHECK_TRAITS, CheckTraits
from opconform.spec.choices import OMITTED
from opconform.spec.condition import summarise
from opconform.spec.dtypes import ALL_DTYPES, Array
from opconform.spec.errors import SpecError
from opconform.spec.expression import Expression
from opconform.spec.model import Attribute, Spec

VECTOR_WIDTHS = (4, 8, 16)


@dataclass(frozen=True)
class Feature:
    source: str
    # A count is compared with the numbers seen, and a magnitude with round ones.
    kind: Literal["truth", "count", "magnitude", "choice"]
    # In bits: how much more evidence it takes than the plainest feature would.
    oddness: float = 0
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Features:
    listed: tuple[Feature, ...]
    _expressions: tuple[Expression, ...]

    @cached_property
    def positions(self) -> dict[str, int]:
        return {feature.source: position for position, feature in enumerate(self.listed)}

    def measure(self, names: dict[str, Any]) -> Array:
        return np.array([self._value(position, names) for position in range(len(self.listed))], np.float64)

    def value(self, source: str, names: dict[str, Any]) -> float:
        return self._value(self.positions[source], names)

    def names_read(self, source: str) -> frozenset[str]:
        return self._expressions[self.positions[source]].names

    def _value(self, position: int, names: dict[str, Any]) -> float:
        """NaN where it has none."""
        try:
            value = self._expressions[position].evaluate(names, summarise)
        except SpecError:
            return math.nan
        choices = self.listed[position].choices
        return choices.index(value) if choices else float(value)


def dtype_feature(features: Sequence[Feature]) -> Feature | None:
    """That of the first input whose dtype can vary."""
    return next((each for each in reversed(features) if each.source.startswith("dtype(")), None)


@cache
def features_of(spec: Spec, check: str) -> Features:
    listed = tuple(dict.fromkeys(_features(spec, CHECK_TRAITS[check])))
    compiled = (condition_on(spec, check, feature.source, spec.where).alternatives[0] for feature in listed)
    return Features(listed, tuple(compiled))


def _features(spec: Spec, check: CheckTraits) -> Iterator[Feature]:
    tensors = [f"{name}[0]" if declared.variadic else name for name, declared in spec.inputs.items()]
    outputs = (
        [] if check.of_invalid_input else [name for name, y in spec.outputs.items() if not y.variadic][:1]
    )
    for name, attribute in spec.attrs.items():
        if attribute.default is not None or not attribute.optional:
            yield from attribute_features(name, attribute, tensors[0])
        if not (attribute.required or attribute.optional or OMITTED in {*spec.inputs, *spec.attrs}):
            yield Feature(f"'{name}' in {OMITTED}", "truth", 1)
    yield from (
        Feature(f"given({name})", "truth") for name, absent in spec.left_out.items() if absent is None
    )
    yield from (
        Feature(f"({each.source})", "truth")
        for name, each in spec.extensions.items()
        if name in spec.left_out
    )
    typed = {
        declared.dtype: x for x, declared in reversed([*zip(tensors, spec.inputs.values(), strict=True)])
    }
    for x in tensors if check.of_invalid_input else [x for dtype, x in typed.items() if dtype in spec.types]:
        yield Feature(f"dtype({x})", "choice", choices=ALL_DTYPES)
    yield from _of_shapes(spec, tensors, outputs)
    if check.of_invalid_input:
        yield Feature(f"len({INPUTS})", "count", 1)
        for name in (name for name, declared in spec.inputs.items() if declared.dtype not in spec.types):
            yield from (Feature(f"{end}({name})", "count", 1) for end in ("lowest", "highest"))
    elif check.of_values:
        yield from _of_values(spec, check)
        own = {*spec.inputs, *spec.attrs, *spec.outputs}
        yield from (Feature(name, "truth", -1) for name in (SECOND_CALL, SAME_TENSOR) if name not in own)


def _of_shapes(spec: Spec, tensors: list[str], outputs: list[str]) -> Iterator[Feature]:
    for x in tensors if _broadcasts(spec) else ():
        yield from (Feature(f"shape({x}) != shape({y})", "truth") for y in outputs)
        yield from (Feature(f"size({x}) < size({y})", "truth", 0.5) for y in outputs)
    for first, second in combinations(tensors[:3], 2):
        yield Feature(f"shape({first}) != shape({second})", "truth", 0.2)
        yield Feature(f"rank({first}) - rank({second})", "count", 1)
        yield Feature(f"size({first}) != size({second})", "truth", 1.5)
    if len(tensors) > 1 or spec.variadic_input:
        yield Feature(f"min([size(each) for each in {INPUTS}])", "count", 0.8)
    if spec.variadic_input:
        yield Feature(f"len({spec.variadic_input})", "count")
    for position, x in enumerate([*tensors[:3], *outputs]):
        later = 0.1 * position
        yield from _of_length(f"size({x})", later)
        yield Feature(f"rank({x})", "count", later)
        yield from _of_length(f"shape({x})[-1]", 1 + later)
        yield from (Feature(f"shape({x})[{axis}]", "count", 2.5 + later) for axis in (0, 1, -2))
        yield from (Feature(f"shape({x})[{axis}]", "count", 4 + later) for axis in (2, -3))
        yield Feature(f"len([n for n in shape({x}) if n > 1])", "count", 2 + later)


def _of_length(length: str, oddness: float) -> Iterator[Feature]:
    yield Feature(length, "count", oddness)
    yield from (Feature(f"{length} % {width} != 0", "truth", oddness + 1.5) for width in VECTOR_WIDTHS)


def _of_values(spec: Spec, check: CheckTraits) -> Iterator[Feature]:
    data = [name for name, declared in spec.inputs.items() if declared.dtype in spec.types]
    groups = [(name, 0.1 * position) for position, name in enumerate(spec.inputs)][:3]
    groups += [(", ".join(data), 0.4)] if len(data) > 1 else []
    for x, oddness in groups:
        for name in ("any_nan", "any_infinite", "any_nonfinite"):
            yield Feature(f"{name}({x})", "truth", oddness)
        for name in ("any_zero", "any_fraction", "any_half", "any_repeated"):
            yield Feature(f"{name}({x})", "truth", oddness + 2)
        for name in ("highest", "lowest", "largest_magnitude", "smallest_magnitude", "smallest_nonzero"):
            yield Feature(f"{name}({x})", "magnitude", oddness + 1)
    yield from (Feature(f"highest({x}) - lowest({x})", "magnitude", 2.5) for x in data[:1])
    single = [name for name in data if not spec.inputs[name].variadic]
    for x in single[:1]:
        yield from (feature for axes in _row_axes(spec, x) for feature in _of_rows(x, axes))
        if {"kernel_shape", "strides", "pads"} <= spec.attrs.keys():
            yield from _of_windows(x)
    if _broadcasts(spec) and len(single) > 1:
        yield from _of_pairs(*single[:2])
    if check.of_gradient and "dy" in spec.cotangents:
        yield Feature("any_fraction(dy)", "truth", 6)


def _broadcasts(spec: Spec) -> bool:
    return any("broadcast_shapes" in y.shape.source for y in spec.outputs.values())


def _names_axes(name: str) -> bool:
    return "axis" in name or "axes" in name or name in ("dim", "dims")


def _row_axes(spec: Spec, x: str) -> list[str]:
    """The axes along which the op may combine elements."""
    formula = " ".join(step.source for step in spec.define.values())
    for name, attribute in spec.attrs.items():
        if _names_axes(name) and attribute.type in ("int", "ints"):
            # As in layer_norm, where the attribute is the first of several.
            onwards = attribute.type == "int" and "range(" in formula
            return [name, *[f"range({name} % rank({x}), rank({x}))"] * onwards]
    return ["-1"] if "reduce_" in formula or "softmax" in formula else []


def _of_rows(x: str, axes: str) -> Iterator[Feature]:
    most, least = f"row_max({x}, {axes})", f"row_min({x}, {axes})"
    yield Feature(f"lowest({most})", "magnitude", 2.5)
    yield Feature(f"highest({least})", "magnitude", 2.5)
    yield Feature(f"highest({most} - {least})", "magnitude", 3.5)
    yield Feature(f"lowest(row_max(abs({x}), {axes}))", "magnitude", 3.5)
    yield Feature(f"largest_magnitude(row_sum({x}, {axes}))", "magnitude", 4)
    yield from (Feature(f"some(row_sum({x} == {end}, {axes}) > 1)", "truth", 3) for end in (most, least))
    yield Feature(f"some({most} == -inf)", "truth", 3)


def _of_windows(x: str) -> Iterator[Feature]:
    window = "kernel_shape, strides, pads"
    yield Feature(f"lowest(window_max({x}, {window}))", "magnitude", 2.5)
    yield Feature(f"highest(window_min({x}, {window}))", "magnitude", 2.5)
    yield Feature(f"some(window_max(isnan({x}), {window}) > 0)", "truth", 3)


def _of_pairs(a: str, b: str) -> Iterator[Feature]:
    for operator in "/*":
        yield Feature(f"largest_magnitude({a} {operator} {b})", "magnitude", 2.5)
        yield Feature(f"smallest_nonzero({a} {operator} {b})", "magnitude", 3)
    unlike = f"({a} < 0) != ({b} < 0)"
    yield Feature(f"some({unlike})", "truth", 2.5)
    yield Feature(f"some(({unlike}) & ({a} % {b} != 0))", "truth", 3.5)
    yield Feature(f"some({a} == {b})", "truth", 2.5)


def attribute_features(name: str, attribute: Attribute, x: str, alias: str = "") -> Iterator[Feature]:
    """`x` is the tensor whose axes it may name, and `alias` what a condition calls it, if not `name`."""
    names_axes, name = _names_axes(name), alias or name
    if attribute.choices:
        yield Feature(name, "choice", choices=attribute.choices)
    elif attribute.type == "bool":
        yield Feature(name, "truth")
    elif attribute.type in ("float", "scalar"):
        yield Feature(name, "magnitude")
    elif attribute.type == "int":
        yield Feature(name, "count")
        yield from _of_axis(name, x) if names_axes else [Feature(f"abs({name})", "count", 1)]
    else:
        yield Feature(f"len({name})", "count", 0.5)
        if attribute.type == "ints":
            yield from (Feature(f"{end}({name})", "count", 0.2) for end in ("min", "max"))
            yield from (Feature(f"{name}[{end}]", "count", 2) for end in (0, -1))
            yield Feature(f"distinct({name})", "truth", 2)
            yield from _of_axes(name, x) if names_axes else ()


def _of_axis(axis: str, x: str) -> Iterator[Feature]:
    yield Feature(f"{axis} % rank({x}) == rank({x}) - 1", "truth", 0.5)
    yield Feature(f"{axis} % rank({x}) == 0", "truth", 0.5)
    yield Feature(f"{axis} + rank({x})", "count", 2)
    yield Feature(f"{axis} - rank({x})", "count", 2)
    yield from _of_length(f"shape({x})[{axis}]", 0.5)
    yield Feature(f"prod(shape({x})[{axis} % rank({x}) + 1:])", "count", 1.5)
    yield Feature(f"prod(shape({x})[:{axis}])", "count", 1.5)


def _of_axes(axes: str, x: str) -> Iterator[Feature]:
    wrapped = f"wrap_axes({axes}, rank({x}))"
    yield Feature(f"len({axes}) == rank({x})", "truth", 0.5)
    yield Feature(f"{axes} != sorted({axes})", "truth", 1)
    yield Feature(f"{axes} != sorted({wrapped})", "truth", 1)
    yield Feature(f"rank({x}) - 1 in {wrapped}", "truth", 1)
    yield Feature(f"0 in {wrapped}", "truth", 1)
    yield from _of_length(f"prod([shape({x})[n] for n in {axes}])", 1)
