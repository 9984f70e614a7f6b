"""The rows of the op table: how one of our ops maps onto ND4J's entry points."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar

from opconform.backends.nd4j.arguments import TypeCode
from opconform.backends.nd4j.representation import Representation
from opconform.backends.protocol import Call, Limit
from opconform.spec.dtypes import FLOATS, INTEGERS, Array

RowResult = TypeVar("RowResult")

NUMBERS = FLOATS + INTEGERS


@dataclass(frozen=True)
class Args:
    """A custom op's arguments, in ND4J's slots: integers, doubles, booleans and dtypes.

    ND4J ignores an argument in the wrong slot. A None is left out.
    """

    inputs: Sequence[Array]
    i: Sequence[int | TypeCode | None] = ()
    t: Sequence[float | None] = ()
    b: Sequence[bool | None] = ()
    d: Sequence[str] = ()

    def position_of(self, value: Array) -> int:
        return [each is value for each in self.inputs].index(True)

    def given(self) -> tuple[list[int | TypeCode], list[float], list[bool]]:
        """The integers, doubles and booleans that are not left out."""
        return (
            [value for value in self.i if value is not None],
            [float(value) for value in self.t if value is not None],
            [value for value in self.b if value is not None],
        )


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
    # Whether a recurrent op returns only the states of all steps. Our second output is then their last step,
    # and for a gradient ND4J's `addi` adds its dy to that step's.
    lacks_last_state: bool = False


@dataclass(frozen=True)
class Legacy:
    """An op that is reached through a Java class, built from the inputs, the output and then `args`."""

    path: str
    args: Callable[..., Sequence[Any]] = lambda **_: ()
    # False where calculateOutputShape works only on a node of a graph.
    infers_shape: bool = True


@dataclass(frozen=True)
class Direct:
    """A static method of the class Nd4j, which may change its arrays and returns the result."""

    method: str
    args: Callable[..., Sequence[Any]]


@dataclass(frozen=True)
class Updater:
    """A native op that takes a gradient and some state, and returns an update and the new state.

    Our op takes the parameter, the gradient and the state. As in ND4J's training loop, `subi` ends the step.
    """

    name: str
    args: Callable[..., Args]


@dataclass(frozen=True)
class Graph:
    """A Java class as a node of a SameDiff graph."""

    path: str
    # The constructor's arguments after the graph. An array becomes a variable, and a list an array of them.
    # The others are plain numbers, or come from `arguments`.
    args: Callable[..., Sequence[Any]] = inputs_only
    # How many required inputs our op has, or None for any number.
    arity: int | None = 1
    differentiable: bool = True
    # SameDiff differentiates a copy that it makes by op name, so it never runs a user's own doDiff.
    calls_do_diff: bool = False
    # A loss ends its graph, so its doDiff takes no dy. For a gradient, `args` gets dy as `weights` instead.
    weighted_loss: bool = False


@dataclass(frozen=True)
class Constructed:
    """A subclass of DynamicCustomOp that is built from arrays. Its arguments are as a Graph's."""

    path: str
    args: Callable[..., Sequence[Any]] = inputs_only


EntryPoint = Custom | Legacy | Direct | Updater | Graph | Constructed


@dataclass(frozen=True)
class Nd4jBinding:
    op: str
    dtypes: tuple[str, ...]
    entries: tuple[EntryPoint, ...]
    limits: tuple[Limit, ...] = ()
    conventions: Mapping[str, str] = field(default_factory=dict)
    held: Representation = field(default_factory=Representation)
    # In place of `held`, for ops whose tensors are held in a way that depends on the call.
    held_by_call: Callable[[Call], Representation] | None = None
    # The positions of the inputs whose gradient ND4J supplies, if not every floating one.
    gradients: tuple[int, ...] | None = None
    gradient_dtypes: tuple[str, ...] = FLOATS
    # The optional choices and the extensions that it takes. Each entry's `args` names its other options.
    options: tuple[str, ...] = ()

    def holding(self, call: Call) -> Representation:
        return self.held_by_call(call) if self.held_by_call else self.held

    def supplies(self, position: int, value: Array) -> bool:
        is_floating = value.dtype.kind not in "iub"
        return is_floating and (self.gradients is None or position in self.gradients)


def bind(op: str, dtypes: tuple[str, ...], *entries: EntryPoint, **more: Any) -> Nd4jBinding:
    return Nd4jBinding(op, dtypes, entries, **more)


def with_bp(name: str, args: Callable[..., Args] = Custom.args) -> Custom:
    return Custom(name, args, backward=f"{name}_bp")


def apply(function: Callable[..., RowResult], inputs: Sequence[Array], call: Call) -> RowResult:
    """Call a row's function, leaving out the attributes that both the case and ND4J leave to a default."""
    left_out = call.omitted & _optional_parameters(function)
    attrs = {name: value for name, value in call.attrs.items() if name not in left_out}
    positional, keywords = call.arguments(inputs, attrs)
    return function(*positional, **keywords)


@cache
def _optional_parameters(function: Callable[..., Any]) -> frozenset[str]:
    parameters = inspect.signature(function).parameters
    return frozenset(name for name, parameter in parameters.items() if parameter.default is None)
