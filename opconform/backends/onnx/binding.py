"""One row of the op tables, and the node that it makes of a call."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from opconform.backends.onnx import protos, schemas
from opconform.backends.onnx.protos import Operand
from opconform.backends.options import named_by
from opconform.backends.protocol import Call, Limit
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
    # The version of the op set that the model asks for, if not the newest.
    opset: int | None = None
    limits: tuple[Limit, ...] = ()
    conventions: Mapping[str, str] = field(default_factory=dict)
    # The optional choices and the extensions that it takes. The fields above name its other options.
    options: tuple[str, ...] = ()
    # The node's attributes that come from our required inputs, such as their sizes.
    from_inputs: Callable[..., Mapping[str, Any]] = lambda *_: {}

    @cached_property
    def all_options(self) -> tuple[str, ...]:
        return (*self.renamed.values(), *named_by(self.attrs, self.inputs), *self.options)

    @cached_property
    def name(self) -> str:
        return f"{self.op_type}/opset{self.opset}" if self.opset else self.op_type

    @cached_property
    def renamed(self) -> dict[str, str]:
        """Our name for each of the `passed` attributes, by ONNX's."""
        return {word.partition("=")[0]: word.rpartition("=")[2] for word in self.passed.split()}


class OnnxNode(NamedTuple):
    op_type: str
    opset: int
    # An empty name stands for an input that is left out.
    names: tuple[str, ...]
    outputs: int
    attrs: Mapping[str, Any]
    feeds: Mapping[str, Operand]
    # Of each feed, as the model declares it. None is a size, or a whole shape, that is left open.
    shapes: Mapping[str, tuple[int | None, ...] | None]
    constants: Mapping[str, Array]

    def proto(self) -> Any:
        return protos.make_node(self.op_type, self.names, self.outputs, self.attrs)

    def declarations(self) -> list[Any]:
        return [protos.declare(name, value, self.shapes[name]) for name, value in self.feeds.items()]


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


def node_for(binding: OnnxBinding, newest: int, call: Call, fed: Sequence[Array] | None = None) -> OnnxNode:
    """The node for a runtime whose newest op set is `newest`.

    The arrays in `fed` get fixed shapes, and all else is a constant of the model.
    With None, all is fed and our inputs' sizes are left open, so that one session serves many cases.
    """
    given = set(map(id, call.inputs if fed is None else fed))
    names: list[str] = []
    feeds: dict[str, Any] = {}
    constants: dict[str, Any] = {}
    shapes: dict[str, tuple[int | None, ...] | None] = {}
    positional, keywords = call.arguments(call.inputs, call.attrs)
    for position, value in enumerate(binding.inputs(*positional, **keywords)):
        names.append(name := "" if value is None else f"x{position}")
        if value is None:
            continue
        if fed is not None and id(value) not in given:
            constants[name] = value
            continue
        feeds[name] = value
        if isinstance(value, list):
            shapes[name] = None
        else:
            shapes[name] = (None,) * value.ndim if fed is None and id(value) in given else value.shape
    is_default = partial(schemas.is_default, binding.op_type, newest)
    attrs = {
        theirs: call.attrs[ours]
        for theirs, ours in binding.renamed.items()
        if ours in call.attrs and not (ours in call.omitted and is_default(theirs, call.attrs[ours]))
    }
    attrs.update(binding.attrs(**call.attrs), **binding.from_inputs(*positional))
    opset = binding.opset or newest
    outputs = binding.outputs(**call.attrs)
    return OnnxNode(binding.op_type, opset, tuple(names), outputs, attrs, feeds, shapes, constants)
