"""Calling a backend's routes."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from copy import deepcopy
from dataclasses import dataclass, field
from operator import methodcaller
from typing import Any

from opconform.backends.protocol import CONVERSION, Call, CorruptedError, GraphRoute, RefusedError, Route
from opconform.cases.case import Case, earlier_cotangents, input_labels
from opconform.checks.calls import shared
from opconform.checks.offers import Recipients
from opconform.checks.trial import Trial
from opconform.judge.answers import Assessment
from opconform.judge.expectation import Variant, variants
from opconform.results.checks import FUSED
from opconform.results.home import without_home
from opconform.spec.dtypes import Array
from opconform.spec.errors import UsageError
from opconform.spec.library import SpecLibrary

MAX_MESSAGE = 400
COMPARED_AT_ONCE = 1 << 16
_COPY = methodcaller("copy")

# Marks the time spent in the library. It is told what a death there would be charged to.
Guard = Callable[[str], AbstractContextManager[None]]
Assessments = dict[Variant | None, Assessment]


class NotConvertedError(RefusedError):
    """The refusal was the converter's, so no kernel ran."""


@dataclass
class Kernels:
    """A started backend, as the checks call it."""

    library: SpecLibrary
    # By op.
    routes: Mapping[str, Sequence[Route]]
    guard: Guard = lambda part: nullcontext()
    # Told of each step of a decomposition before it runs. It may give a reason not to run it.
    before_step: Callable[[Trial], Assessment | None] = lambda step: None
    graph_routes: Sequence[GraphRoute] = ()
    # What checks have worked out from `routes`, by the question. Each case of a series asks the same.
    selections: dict[Hashable, Mapping[str, Route]] = field(default_factory=dict)
    recipients: dict[Hashable, Recipients] = field(default_factory=dict)
    variants_by_name: dict[tuple[str, str, str], list[Variant]] = field(default_factory=dict)

    def routes_of(self, op: str) -> Sequence[Route]:
        return self.routes.get(op, ())

    def graph_route(self, name: str) -> GraphRoute:
        for route in self.graph_routes:
            if route.name == name:
                return route
        raise UsageError(f"the backend has no {FUSED} route '{name}'")

    def variants(self, route: Route) -> list[Variant]:
        conventions = self.library.conventions(route.op, gradient=route.kind == "gradient")
        for name, variant in route.conventions.items():
            if variant not in conventions.get(name, (variant,)):
                raise ValueError(f"{route.op} has no variant '{variant}' of the convention {name}")
        return variants(conventions, route.conventions, route.accumulator)

    def call(self, route: Route, case: Case) -> Sequence[Any]:
        """Raises RefusedError or CorruptedError."""
        inputs, dy = tuple(map(_COPY, case.inputs)), tuple(map(_COPY, case.dy)) if case.dy else ()
        if case.same_tensor:
            inputs = shared(inputs)
        if case.earlier:
            self._call_earlier(route, case, inputs, dy)
        attrs = _copy_of(case.attrs) if case.attrs else {}
        call = Call(inputs, attrs, case.outputs, dy, case.omitted, case.broken, case.given)
        prepared = None
        if route.prepare:
            with self._converting(case):
                prepared = route.prepare(call)
        with self.guard(case.broken or ""):
            answer = prepared() if prepared else route.run(call)
        if not all(map(_is_unchanged, inputs + dy, case.inputs + case.dy)):
            labels = [*input_labels(self.library[case.op], case), *["dy"] * len(dy)]
            position = [*map(_is_unchanged, inputs + dy, case.inputs + case.dy)].index(False)
            raise CorruptedError(f"the input {labels[position]} was changed")
        return answer

    def call_graph(self, route: GraphRoute, case: Case) -> Sequence[Array]:
        """As `call`, for a case that has a graph."""
        assert case.graph
        feeds = {name: x.copy() for name, x in zip(case.graph.inputs, case.inputs, strict=True)}
        with self._converting(case):
            prepared = route.prepare(case.graph)
        with self.guard(""):
            answer = prepared(feeds)
        for (name, after), before in zip(feeds.items(), case.inputs, strict=True):
            if not _is_unchanged(after, before):
                raise CorruptedError(f"the input {name} was changed")
        return answer

    @contextmanager
    def _converting(self, case: Case) -> Iterator[None]:
        try:
            with self.guard(case.broken or CONVERSION):
                yield
        except RefusedError as error:
            raise NotConvertedError(str(error)) from error

    def _call_earlier(
        self, route: Route, case: Case, inputs: tuple[Array, ...], dy: tuple[Array, ...]
    ) -> None:
        """In the buffers of the call that is judged, since a cache may go by their addresses."""
        buffers = (*inputs, *dy)
        for buffer, values in zip(buffers, (*case.earlier, *earlier_cotangents(case.dy)), strict=True):
            buffer[...] = values
        call = Call(inputs, deepcopy(case.attrs), case.outputs, dy, case.omitted, given=case.given)
        # A limit may read the values, and only the judged call has been held to it.
        if not any(limit.applies(call) for limit in route.limits):
            with suppress(RefusedError), self.guard(""):
                route.run(call)
        for buffer, values in zip(buffers, (*case.inputs, *case.dy), strict=True):
            # A kernel that reshaped its input is found out by the next call.
            buffer.flat[:] = values.ravel()


def _copy_of(attrs: Mapping[str, Any]) -> Mapping[str, Any]:
    """Only records can be changed in place."""
    for value in attrs.values():
        if type(value) is tuple and value and isinstance(value[0], dict):
            return deepcopy(attrs)
    return dict(attrs)


def _is_unchanged(first: Array, second: Array) -> bool:
    """Piece by piece, since two more copies of a layer's weights would double a worker's memory."""
    if first.shape != second.shape:
        return False
    if second.size <= COMPARED_AT_ONCE:
        return first.tobytes() == second.tobytes()
    first, second = first.reshape(-1), second.reshape(-1)
    pieces = (slice(start, start + COMPARED_AT_ONCE) for start in range(0, second.size, COMPARED_AT_ONCE))
    return all(first[piece].tobytes() == second[piece].tobytes() for piece in pieces)


def short_message(error: Exception) -> str:
    text = " ".join(without_home(str(error)).split())
    return text if len(text) <= MAX_MESSAGE else f"{text[:MAX_MESSAGE]}..."
