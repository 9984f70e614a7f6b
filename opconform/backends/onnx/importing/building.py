"""From the calls that a row gives to a graph, with a name and a type for every tensor."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import zip_longest
from typing import Any

import numpy as np

from opconform.backends.onnx.importing.calls import (
    Constant,
    InvalidNodeError,
    Operand,
    OurCall,
    Output,
    OutsideError,
    call,
    outside_if,
)
from opconform.graphs.graph import Graph, Node
from opconform.spec.dtypes import NUMPY_DTYPES, Array, TensorType, dtype_name
from opconform.spec.errors import InvalidInputError, UnspecifiedError
from opconform.spec.inference import ATTRIBUTES, DTYPE_ALLOWED, DTYPES_MATCH, complete_attrs, output_types
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec
from opconform.spec.tensor import Tensor

# A rule that reads elements, such as that indices are in range, is checked on tensors of up to this many.
MOST_READ = 1 << 12


def hollow(of: TensorType) -> Array:
    """Stands for a tensor whose values are not known, and takes no memory."""
    return np.broadcast_to(np.zeros((), NUMPY_DTYPES[of.dtype]), of.shape)


def built(
    library: SpecLibrary,
    result: OurCall | tuple[Operand | None, ...],
    inputs: Mapping[str, Array],
    outputs: Sequence[str],
    used: Collection[str],
    unknown: Collection[str],
) -> Graph:
    """The graph in which a row's result has the names of `outputs`."""
    outside_if(not any(outputs), "a node with no output")
    builder = _Builder(library, inputs, unknown, prefix=next(filter(None, outputs)))
    if isinstance(result, OurCall):
        operands: Sequence[Operand | None] = [
            Output(result, i) for i in range(len(builder.outputs_of(result)))
        ]
    else:
        operands = result
    names: dict[str, str] = {}
    for position, (name, operand) in enumerate(zip_longest(outputs, operands)):
        outside_if(operand is None and name in used, f"its output number {position + 1}")
        # An output that nothing uses is worth no call of its own.
        if name and operand is not None and (name in used or position == 0 or isinstance(result, OurCall)):
            if builder.name_of(operand) in (*inputs, *names):
                operand = call("identity", operand)
            names[builder.name_of(operand)] = name
    return builder.graph(names)


class _Builder:
    def __init__(
        self, library: SpecLibrary, inputs: Mapping[str, Array], unknown: Collection[str], prefix: str
    ) -> None:
        self.library, self.inputs, self.prefix = library, inputs, prefix
        self.input_names = {id(array): name for name, array in inputs.items()}
        self.nodes: dict[OurCall, Node] = {}
        self.constants: dict[Constant, str] = {}
        self.types: dict[str, TensorType] = {}
        self.known = {name: array for name, array in inputs.items() if name not in unknown}

    def name_of(self, operand: Operand) -> str:
        if isinstance(operand, OurCall):
            return self.outputs_of(operand)[0]
        if isinstance(operand, Output):
            return self.outputs_of(operand.call)[operand.position]
        if isinstance(operand, Constant):
            if operand not in self.constants:
                self.constants[operand] = name = self._new_name(_type_of(operand.array))
                self.known[name] = operand.array
            return self.constants[operand]
        # Any other array would be something that a row computed.
        name = self.input_names[id(operand)]
        self.types[name] = _type_of(operand)
        return name

    def _new_name(self, of: TensorType) -> str:
        name = f"{self.prefix}::{len(self.types)}"
        self.types[name] = of
        return name

    def outputs_of(self, ours: OurCall) -> tuple[str, ...]:
        if ours not in self.nodes:
            if any(operand is None for operand in ours.inputs):
                raise InvalidNodeError("a required input that is left out")
            outside_if(ours.op not in self.library, f"the op {ours.op}")
            attrs = {name: value for name, value in ours.attrs.items() if value is not None}
            spec = self.library.shipped(ours.op).taking(attrs)
            inputs = tuple(self.name_of(each) for each in (*ours.inputs, *map(attrs.pop, spec.given)))
            attrs, types = self._inferred(spec, inputs, attrs)
            outputs = tuple(map(self._new_name, types))
            self.nodes[ours] = Node(spec.op, inputs, outputs, attrs, spec.given, ours.conventions)
        return self.nodes[ours].outputs

    def _inferred(
        self, spec: Spec, inputs: Sequence[str], attrs: Mapping[str, Any]
    ) -> tuple[dict[str, Any], tuple[TensorType, ...]]:
        """All the attributes, and the types of the outputs."""
        arrays = [self.known[name] if name in self.known else hollow(self.types[name]) for name in inputs]
        unread = frozenset(
            role
            for role, name, array in zip(spec.input_names(len(inputs)), inputs, arrays, strict=False)
            if name not in self.known or array.size > MOST_READ
        )
        # An option at its default is left out, so that the kernels which lack the option can take the call.
        options = {name: each.default for name, each in spec.attrs.items() if each.optional}
        attrs = {name: value for name, value in attrs.items() if value != options.get(name)}
        try:
            attrs = complete_attrs(spec, attrs)
            return attrs, output_types(_not_reading(spec, unread), list(map(Tensor.of, arrays)), attrs)
        except InvalidInputError as error:
            raise _explained(error, spec, arrays) from None

    def graph(self, outputs: Mapping[str, str]) -> Graph:
        """`outputs` has the ONNX node's name for each tensor that it returns."""

        def renamed(names: Sequence[str]) -> tuple[str, ...]:
            return tuple(outputs.get(name, name) for name in names)

        return Graph(
            tuple(
                replace(n, inputs=renamed(n.inputs), outputs=renamed(n.outputs)) for n in self.nodes.values()
            ),
            tuple(name for name in self.inputs if name in self.types),
            tuple(outputs.values()),
            {outputs.get(name, name): of for name, of in self.types.items()},
            {outputs.get(name, name): each.array for each, name in self.constants.items()},
        )


def _type_of(array: Array) -> TensorType:
    return TensorType(dtype_name(array), array.shape)


@lru_cache(maxsize=1024)
def _not_reading(spec: Spec, inputs: frozenset[str]) -> Spec:
    """The op without the rules that read the elements of these inputs."""
    if spec.has_open_dims or all(rule.contents_read.isdisjoint(inputs) for rule in spec.content_rules):
        return spec
    requires, assumes = (
        {name: rule for name, rule in rules.items() if rule.contents_read.isdisjoint(inputs)}
        for rules in (spec.requires, spec.assumes)
    )
    return replace(spec, requires=requires, assumes=assumes)


def _explained(error: InvalidInputError, spec: Spec, arrays: Sequence[Array]) -> OutsideError:
    if isinstance(error, UnspecifiedError):
        return OutsideError(f"input outside the assumption `{error.rule}`")
    if error.rule == DTYPES_MATCH:
        return OutsideError("inputs of mixed dtypes")
    if error.rule == DTYPE_ALLOWED:
        return OutsideError(f"{spec.op} in {', '.join(dict.fromkeys(map(dtype_name, arrays)))}")
    if error.rule == ATTRIBUTES:
        return OutsideError(f"an attribute that {spec.op} does not take: {error.problem}")
    return InvalidNodeError(f"input that breaks the rule `{error.rule}` of {spec.op}: {error.problem}")
