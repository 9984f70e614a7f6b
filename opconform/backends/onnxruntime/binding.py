"""One row of the op tables, and the routes that it stands for."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
from onnxruntime.capi import _pybind_state

from opconform.backends.onnxruntime import kernels, sessions
from opconform.backends.onnxruntime.sessions import Operand
from opconform.backends.protocol import Call, Inferred, Limit, RefusedError, Route
from opconform.spec.dtypes import Array, dtype_name

STATIC_SUFFIX = "/static"
# The runtime's exceptions have no common base of their own.
REFUSALS = ("Fail", "InvalidArgument", "InvalidGraph", "NotImplemented", "RuntimeException")
_REFUSAL_TYPES = (RuntimeError, *(getattr(_pybind_state, name) for name in REFUSALS))
_MOST_SESSIONS = 256


@dataclass(frozen=True)
class Binding:
    """An op of ONNX. It gives a forward route and one for `infer`."""

    op: str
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

    @cached_property
    def name(self) -> str:
        return f"{self.op_type}/opset{self.opset}" if self.opset else self.op_type

    @cached_property
    def renamed(self) -> dict[str, str]:
        """Our name for each of the `passed` attributes, by ONNX's."""
        return {word.partition("=")[0]: word.rpartition("=")[2] for word in self.passed.split()}


class Node(NamedTuple):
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
        return sessions.make_node(self.op_type, self.names, self.outputs, self.attrs)

    def declarations(self) -> list[Any]:
        return [sessions.declare(name, value, self.shapes[name]) for name, value in self.feeds.items()]


def fixed(**attrs: Any) -> Callable[..., Mapping[str, Any]]:
    return lambda **_: attrs


def int64(values: Any) -> Array:
    return np.array(values, np.int64)


def single_precision(attr: str) -> Limit:
    return Limit(
        "an attribute is a float32, which is too coarse for float64 input",
        lambda call: (
            call.inputs[0].dtype == np.float64 and float(np.float32(call.attrs[attr])) != call.attrs[attr]
        ),
    )


def routes(binding: Binding) -> Iterator[Route]:
    dtypes = kernels.dtypes(binding.op_type, binding.variable, binding.given, binding.body)
    if binding.sequence:
        # The Python API has no way to put one in a sequence.
        dtypes = tuple(dtype for dtype in dtypes if dtype != "bfloat16")
    if not dtypes:
        return
    route = Route(
        binding.op,
        "forward",
        binding.name,
        partial(_dynamic, binding),
        dtypes,
        binding.limits,
        binding.conventions,
    )
    yield replace(route, checks_rules=True)
    if binding.static:
        yield replace(route, name=route.name + STATIC_SUFFIX, run=partial(_static, binding))
    if not binding.sequence:
        yield replace(route, kind="infer", run=partial(_infer, binding))


def node_for(binding: Binding, call: Call, fed: Sequence[Array] | None = None) -> Node:
    """The arrays in `fed` get fixed shapes, and all else is a constant of the model.

    With None, all is fed and our inputs' sizes are left open, so that one session serves many cases.
    """
    given = set(map(id, call.inputs if fed is None else fed))
    names: list[str] = []
    feeds: dict[str, Any] = {}
    constants: dict[str, Any] = {}
    shapes: dict[str, tuple[int | None, ...] | None] = {}
    for position, value in enumerate(binding.inputs(*call.inputs, **call.attrs)):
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
    attrs = {
        theirs: call.attrs[ours]
        for theirs, ours in binding.renamed.items()
        if not (ours in call.omitted and kernels.is_default(binding.op_type, theirs, call.attrs[ours]))
    }
    attrs.update(binding.attrs(**call.attrs))
    opset = binding.opset or kernels.OPSET
    outputs = binding.outputs(**call.attrs)
    return Node(binding.op_type, opset, tuple(names), outputs, attrs, feeds, shapes, constants)


def computing(call: Call) -> Callable[..., list[Array]]:
    dtypes = [*map(dtype_name, call.inputs), *[y.dtype for y in call.outputs]]
    return sessions.compute_bfloat16 if "bfloat16" in dtypes else sessions.compute


_open: dict[object, Any] = {}


def _dynamic(binding: Binding, call: Call) -> list[Array]:
    node = node_for(binding, call)
    dtypes = [(each[0] if isinstance(each, list) else each).dtype for each in node.feeds.values()]
    # By repr, to which 0.0 and -0.0 differ.
    key = (binding.name, node.names, node.outputs, repr(node.attrs), *dtypes, *node.shapes.values())
    try:
        session = _open.pop(key, None) or _session(node, [node.proto()], optimise=False)
        # Put back last, so that the session used least recently is the one to go.
        _open[key] = session
        if len(_open) > _MOST_SESSIONS:
            del _open[next(iter(_open))]
        return computing(call)(session, node.feeds)
    except _REFUSAL_TYPES as error:
        raise RefusedError(str(error)) from None


def _static(binding: Binding, call: Call) -> list[Array]:
    node = node_for(binding, call, call.inputs[:1])
    try:
        return computing(call)(_session(node, [node.proto()], optimise=True), node.feeds)
    except _REFUSAL_TYPES as error:
        raise RefusedError(str(error)) from None


def _infer(binding: Binding, call: Call) -> list[Inferred]:
    node = node_for(binding, call, call.inputs)
    try:
        session = _session(node, sessions.with_shapes(node.proto()), optimise=False)
    except _REFUSAL_TYPES as error:
        raise RefusedError(str(error)) from None
    return [Inferred(*each) for each in sessions.inferred(session)]


def _session(node: Node, protos: Sequence[Any], optimise: bool) -> Any:
    return sessions.open_session(protos, node.declarations(), node.constants, node.opset, optimise)
