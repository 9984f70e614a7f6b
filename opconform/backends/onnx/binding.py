"""One row of the op tables."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any

import numpy as np

from opconform.backends.families import families
from opconform.backends.onnx.protos import Operand
from opconform.backends.options import named_by
from opconform.backends.protocol import Limit
from opconform.spec.dtypes import Array


@dataclass(frozen=True)
class OnnxBinding:
    """An op of ONNX. It gives a forward route and one for `infer`."""

    op: str
    # A runtime's own op has its domain before its name, as in "com.microsoft.QLinearAdd", and `variables`.
    op_type: str
    # The attributes that go to the node as they are: "axis", or "group=groups" where ONNX has another name.
    passed: str = ""
    # The node's other attributes, from ours.
    attrs: Callable[..., Mapping[str, Any]] = lambda **_: {}
    # Takes the inputs and every attribute, and gives the node's inputs. None is one that is left out.
    inputs: Callable[..., Sequence[Operand | None]] = lambda *inputs, **_: inputs
    outputs: Callable[..., int] = lambda **_: 1
    # The type variable of the schema that our dtype is, and the types that the row gives the others.
    variable: str = "T"
    given: Mapping[str, str] = field(default_factory=dict)
    # For an op of ours with several type variables: the schema's for each, in the spec's order.
    variables: tuple[str, ...] = ()
    # For an op whose schema has no type variable: the dtypes that it takes.
    dtypes: tuple[str, ...] = ()
    # For an op that ONNX defines as a function: the steps of its body that take our dtype.
    body: tuple[str, ...] = ()
    # Whether it takes or gives a sequence, whose length has no inference.
    sequence: bool = False
    # Adds a route with fixed shapes, constant weights and graph optimisation, which picks other kernels.
    static: bool = False
    # For a runtime that gets single ops in the newest op set: the one that this row asks for instead.
    opset: int | None = None
    limits: tuple[Limit, ...] = ()
    conventions: Mapping[str, str] = field(default_factory=dict)
    # The optional choices and the extensions that it takes. The fields above name its other options.
    options: tuple[str, ...] = ()
    # The node's attributes that come from our required inputs, such as their sizes.
    from_inputs: Callable[..., Mapping[str, Any]] = lambda *_: {}
    # Whether a limit or `from_inputs` reads an input's values. A graph has none yet, and cannot use the row.
    reads_values: bool = False

    @cached_property
    def all_options(self) -> tuple[str, ...]:
        return (*self.renamed.values(), *named_by(self.attrs, self.inputs), *self.options)

    @cached_property
    def name(self) -> str:
        return f"{self.op_type}/opset{self.opset}" if self.opset else self.op_type

    @property
    def is_standard(self) -> bool:
        return "." not in self.op_type

    @cached_property
    def renamed(self) -> dict[str, str]:
        """Our name for each of the `passed` attributes, by ONNX's."""
        return {word.partition("=")[0]: word.rpartition("=")[2] for word in self.passed.split()}


def fixed(**attrs: Any) -> Callable[..., Mapping[str, Any]]:
    return lambda **_: attrs


def int64(values: Any) -> Array:
    return np.array(values, np.int64)


def single_precision(attr: str) -> Limit:
    return Limit(
        "an attribute is a float32, which is too coarse for float64 input",
        lambda call: (
            call.inputs[0].dtype == np.float64
            and attr in call.attrs
            and float(np.float32(call.attrs[attr])) != call.attrs[attr]
        ),
    )


@cache
def all_bindings() -> tuple[OnnxBinding, ...]:
    return tuple(each for family in families(f"{__package__}.ops") for each in family.BINDINGS)


@cache
def binding_by_op() -> dict[str, OnnxBinding]:
    """One row for each op, which asks for no particular op set."""
    return {each.op: replace(each, opset=None) for each in all_bindings()}


def standard_op_types() -> frozenset[str]:
    """ONNX's own ops that the rows use."""
    return frozenset(each.op_type for each in all_bindings() if each.is_standard)
