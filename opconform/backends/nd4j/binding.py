"""The rows of the op table: how one of our ops maps onto ND4J's entry points."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar

from opconform.backends.nd4j.arrays import Arena
from opconform.backends.nd4j.jvm import Java
from opconform.backends.nd4j.representation import Representation
from opconform.backends.protocol import Call, Limit
from opconform.spec.dtypes import FLOATS, INTEGERS, Array

Result = TypeVar("Result")

NUMBERS = FLOATS + INTEGERS


@dataclass(frozen=True)
class Args:
    """A custom op's arguments, in ND4J's slots: integers, doubles, booleans and dtypes.

    ND4J ignores an argument in the wrong slot. A None is left out.
    """

    inputs: Sequence[Array]
    i: Sequence[int | None] = ()
    t: Sequence[float | None] = ()
    b: Sequence[bool | None] = ()
    d: Sequence[str] = ()


def inputs_only(*inputs: Array, **_: Any) -> tuple[Array, ...]:
    return inputs


@dataclass(frozen=True)
class Custom:
    """A native op that is called by name."""

    name: str
    # From our inputs and attributes. A parameter defaults to None where ND4J's default is the spec's.
    args: Callable[..., Args] = lambda *inputs, **_: Args(inputs)
    # The op that takes the same arguments and then dy, and returns a gradient for each input.
    backward: str | None = None
    # Which of the native op's outputs are ours, if not all.
    outputs: slice = field(default_factory=lambda: slice(None))


@dataclass(frozen=True)
class Legacy:
    """An op that is reached through a Java class, built from the inputs, the output and then `args`."""

    path: str
    args: Callable[..., Sequence[Any]] = lambda **_: ()
    # False where calculateOutputShape works only on a node of a graph.
    infers_shape: bool = True


@dataclass(frozen=True)
class Direct:
    """A forward route that is a short function of an arena, our inputs and our attributes."""

    name: str
    run: Callable[..., Sequence[Java]]


@dataclass(frozen=True)
class Graph:
    """A Java class as a node of a SameDiff graph."""

    path: str
    # The constructor's arguments after the graph. An array becomes a variable, and a list an array of them.
    args: Callable[..., Sequence[Any]] = inputs_only
    # How many inputs our op has, or None for any number.
    arity: int | None = 1
    differentiable: bool = True


@dataclass(frozen=True)
class Binding:
    op: str
    dtypes: tuple[str, ...]
    entries: tuple[Custom | Legacy | Direct | Graph, ...]
    limits: tuple[Limit, ...] = ()
    conventions: Mapping[str, str] = field(default_factory=dict)
    held: Representation = field(default_factory=Representation)
    # The positions of the inputs whose gradient ND4J supplies, if not every floating one.
    gradients: tuple[int, ...] | None = None
    gradient_dtypes: tuple[str, ...] = FLOATS

    def supplies(self, position: int, value: Array) -> bool:
        is_floating = value.dtype.kind not in "iub"
        return is_floating and (self.gradients is None or position in self.gradients)


def bind(
    op: str, dtypes: tuple[str, ...], *entries: Custom | Legacy | Direct | Graph, **more: Any
) -> Binding:
    return Binding(op, dtypes, entries, **more)


def with_bp(name: str, args: Callable[..., Args] = Custom.args) -> Custom:
    return Custom(name, args, backward=f"{name}_bp")


def apply(function: Callable[..., Result], inputs: Sequence[Array | Arena], call: Call) -> Result:
    """Call a row's function, leaving out the attributes that both the case and ND4J leave to a default."""
    left_out = call.omitted & _optional_parameters(function)
    return function(*inputs, **{name: value for name, value in call.attrs.items() if name not in left_out})


@cache
def _optional_parameters(function: Callable[..., Any]) -> frozenset[str]:
    parameters = inspect.signature(function).parameters
    return frozenset(name for name, parameter in parameters.items() if parameter.default is None)
