"""What an adapter gives the runner, and what it gets from it. Importing it loads no NumPy."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from opconform.backends.declaration import EMULATE, Option
from opconform.backends.emulation.machines import needs_emulator

if TYPE_CHECKING:
    from opconform.cases.aimed.aims import Needs
    from opconform.cases.seeded import Seeded
    from opconform.graphs.graph import Graph
    from opconform.results.model import Reproducer
    from opconform.spec.dtypes import Array, Shape, TensorType

RouteKind = Literal["forward", "gradient", "infer"]
# The reason for an op that a backend has no route for, unless it gives a better one.
NOT_BOUND = "not bound"
# The phase in which a library converts and optimises a graph, as the part that a failure there is charged to.
CONVERSION = "conversion"
WHILE_CONVERTING = "while converting, "
# What a call of an accelerated backend gets beyond the time limit.
COMPILE_SECONDS = 180.0


class RefusedError(Exception):
    """The library declined the input. Any exception not defined here is a bug in the adapter."""


class CorruptedError(Exception):
    """The library changed an input, or wrote outside its output."""


class UnavailableError(Exception):
    """The backend cannot start. The message says why, and how to get it."""


@dataclass(frozen=True)
class Setup:
    """Whether backends may download, and the values of their options."""

    offline: bool = False
    # Pairs of an option's key and its value, as a mapping could not be hashed.
    options: tuple[tuple[str, str | Path], ...] = ()

    @classmethod
    def of(cls, options: Mapping[str, str | Path], offline: bool = False) -> Setup:
        return cls(offline, tuple(sorted(options.items())))

    def get(self, option: Option) -> Any:
        """A Path or text, as the option declares. None if it was not given."""
        return dict(self.options).get(option.key)

    @property
    def emulated(self) -> bool:
        """Whether this machine runs the backends under emulation."""
        return needs_emulator(self.get(EMULATE))


@dataclass(slots=True)
class Call:
    """One request to a library. Like a case, it is never changed."""

    # Fresh, writable and C-contiguous, in the spec's order; a variadic input is spread out.
    # One array may be several of them. The optional ones that are given come last.
    inputs: tuple[Array, ...]
    # Every attribute, defaults included, but an optional one only if it is given.
    # Lists are tuples, and records are dicts.
    attrs: Mapping[str, Any] = field(default_factory=dict)
    # What the spec says that the op returns, for kernels whose caller allocates. Empty for invalid input.
    outputs: tuple[TensorType, ...] = ()
    # For a gradient: one cotangent for each floating output.
    dy: tuple[Array, ...] = ()
    # Attributes that the case leaves to their default: leave them out where the library's is the same.
    omitted: frozenset[str] = frozenset()
    # For invalid input: the name of the rule that it breaks.
    broken: str | None = None
    # The names of the optional ones among `inputs`.
    given: tuple[str, ...] = ()

    def arguments(self, inputs: Sequence[Any], attrs: Mapping[str, Any]) -> tuple[list[Any], dict[str, Any]]:
        """Positional and keyword arguments, from what stands for `inputs` and `attrs` in some library."""
        if not self.given:
            return list(inputs), dict(attrs)
        required = len(inputs) - len(self.given)
        return [*inputs[:required]], {**attrs, **dict(zip(self.given, inputs[required:], strict=True))}


@dataclass(frozen=True)
class Inferred:
    """A library's prediction for one output. None is a part that the route does not predict."""

    dtype: str | None
    shape: Shape | None


@dataclass(frozen=True)
class Limit:
    """Input that a route cannot express or that its library documents as out of scope; never a fault."""

    reason: str
    applies: Callable[[Call], bool]
    # Whether it comes of how opconform makes the call, and so says nothing of the library.
    internal: bool = False


@dataclass(frozen=True)
class Route:
    """One way to reach one op in a library.

    `run` returns an array for each output (forward), an array or None for each input (gradient; None is a
    gradient that the route never supplies), or an `Inferred` for each output (infer).
    """

    op: str
    kind: RouteKind
    name: str
    run: Callable[[Call], Sequence[Array | Inferred | None]]
    # What the op's type variables and dtype attributes may be. Inputs of a fixed dtype always arrive.
    # It takes every combination of the plain dtypes here, and those that are listed, such as "uint8+int8".
    dtypes: tuple[str, ...]
    limits: tuple[Limit, ...] = ()
    # The variant that the route follows, by the name of the convention.
    conventions: Mapping[str, str] = field(default_factory=dict)
    # Whether it is expected to refuse input that breaks a named rule. Raw kernels are not.
    checks_rules: bool = False
    # Whether it is the library's own dtype rule, and so expected to refuse wrong dtypes and input counts.
    checks_dtypes: bool = False
    # What it holds sums in, or computes in: one of `spec.dtypes.ACCUMULATORS`.
    accumulator: str = "float32"
    # With this, it gets cases that are drawn to suit it. `limits` still decide which of them it takes.
    needs: Needs | None = None
    # If above 0, it gets only the drawn cases that have so many elements in their inputs and outputs.
    least_elements: int = 0
    # If above 1, it is too costly for all cases: it gets one in so many, and no step of a decomposition.
    one_in: int = 1
    # The dtypes in which it runs the same code as in another. All but the op's main one get fewer cases.
    alike_dtypes: tuple[str, ...] = ()
    # Two dtypes whose arithmetic differs, but not their code for sizes. They take turns at real sizes.
    paired_dtypes: tuple[str, ...] = ()
    # Whether it ends in the kernel of another of the op's routes. Such routes take turns at large cases.
    shares_kernel: bool = False
    # How many threads it runs the library on; and if several, the route that does the same on one.
    threads: int = 1
    twin: Route | None = None
    # The op's options that it takes. Other names here are ignored.
    options: tuple[str, ...] = ()
    # For a route through a converter, `run` in two phases: this converts, and what it returns runs.
    prepare: Callable[[Call], Callable[[], Sequence[Array]]] | None = None


# A graph that is ready to run. It takes the inputs by name, and returns the outputs in order.
Prepared = Callable[[Mapping[str, "Array"]], Sequence["Array"]]


@dataclass(frozen=True)
class GraphRoute:
    """One way to run a whole graph, through the library's converter and optimiser.

    Preparing and running are separate calls, so that a failure is charged to the right one. Each may raise
    RefusedError.
    """

    name: str
    prepare: Callable[[Graph], Prepared]
    # The ops that it can express at all.
    ops: tuple[str, ...]
    # Why it cannot express some graph of those ops, or None. As with a `Limit`, this is never a fault.
    why_unsupported: Callable[[Graph], str | None] = lambda graph: None
    # The variants that it follows, by op and then by the name of the convention.
    conventions: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # The options that it takes, by op. An op that is not here may come with any.
    options: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # For a library that reads ONNX: prepares a model as it stands, from its file or its bytes.
    load: Callable[[Path | bytes], Prepared] | None = None
    # Whether this is how the library runs a model unless it is told otherwise. One route of a backend is.
    deployed: bool = True
    # Writes a program without running the graph.
    reproducer: Callable[[GraphDemonstration], Reproducer] | None = None


@dataclass(frozen=True)
class Expected:
    """What a reproducer holds one result to. The arrays have its shape, and are None for inference."""

    name: str
    dtype: str
    # For inference, -1 is a dim that depends on the data, and so may be anything.
    shape: Shape
    # In float64 for a floating dtype, and otherwise in the dtype itself.
    value: Array | None = None
    # A judged element is right if low <= got <= high, or if both it and `value` are NaN.
    low: Array | None = None
    high: Array | None = None
    judged: Array | None = None
    # Of a large result, the few elements that the reproducer lists and checks. None is all.
    listed: Array | None = None
    # Whether it has no right answer somewhere, so that the input may be refused.
    refusable: bool = False


@dataclass(frozen=True)
class Demonstration:
    """All that a reproducer is written from."""

    route: Route
    call: Call
    # The spec's name for each of `call.inputs`, such as "x" or "xs[0]".
    labels: tuple[str, ...]
    # One for each result of the route; None is not checked. Empty for invalid input, which must be refused.
    expected: tuple[Expected | None, ...]
    # The file's name without its suffix: ASCII letters, digits, "_" and "-".
    stem: str
    # What is wrong, for the opening comment. It may hold any character.
    summary: str
    # What the large inputs may have been made from.
    seeds: tuple[Seeded, ...] = ()
    # The inputs of a call to make first, whose result does not matter.
    earlier: tuple[Array, ...] = ()
    # Whether its result may depend on what unwritten memory holds.
    unstable: bool = False
    # Why an OK from the program proves nothing. It prints this with its OK.
    caveat: str = ""

    @property
    def may_be_refused(self) -> bool:
        return bool(self.call.broken) or any(y and y.refusable for y in self.expected)


@dataclass(frozen=True)
class GraphDemonstration:
    """All that the reproducer of a graph's fault is written from."""

    # For a route that has `load`, it may be the name of an ONNX file beside the program.
    graph: Graph | str
    feeds: Mapping[str, Array]
    # One for each output. None is not checked.
    expected: tuple[Expected | None, ...]
    # These four are as in `Demonstration`.
    stem: str
    summary: str
    unstable: bool = False
    caveat: str = ""

    def as_one_call(self, what: str, route: str) -> Demonstration:
        """For the frame of a program, to which the graph is one call on its feeds. `what` names the graph."""
        return Demonstration(
            Route(what, "forward", route, lambda call: (), ()),
            Call(tuple(self.feeds.values())),
            tuple(self.feeds),
            self.expected,
            self.stem,
            self.summary,
            unstable=self.unstable,
            caveat=self.caveat,
        )


@dataclass(frozen=True)
class Backend:
    """A started library. The first forward route of an op that takes a call runs it in `decomposed`."""

    name: str
    version: str
    routes: tuple[Route, ...]
    # Facts that identify the build, such as a file's hash or the JVM's version.
    details: Mapping[str, str] = field(default_factory=dict)
    # Why there is no route, by op and kind, where there is more to say than NOT_BOUND. A route overrides it.
    lacks: Mapping[tuple[str, RouteKind], str] = field(default_factory=dict)
    # The library's own names for the ops that it has and that no route reaches.
    unbound: Callable[[], Sequence[str]] = tuple
    # Whether this is a build that the shipped known faults describe.
    pinned: bool = False
    # Writes a program without running the op, since the case may be one that crashes.
    reproducer: Callable[[Demonstration], Reproducer] | None = None
    # By op and kind, the routes that the library's release has and this build lacks, with the reason.
    missing: Mapping[tuple[str, RouteKind], Mapping[str, str]] = field(default_factory=dict)
    graph_routes: tuple[GraphRoute, ...] = ()
    # Whether it runs through a GPU's driver or a compiler. Its worker is then never forked, has no cap on its
    # memory, and gives each call time to compile.
    accelerated: bool = False
    # Address space that it may reserve without using it, in bytes. Its worker's cap is that much higher.
    reserved_bytes: int = 0
    # What every run should tell the user, such as that some routes cannot run on this machine.
    notes: tuple[str, ...] = ()
