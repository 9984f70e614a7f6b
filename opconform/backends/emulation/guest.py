"""The emulated side of a backend: it does what the worker's proxy asks, and says what it is like."""

import traceback
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

import numpy as np

from opconform.backends.emulation.wire import Handle, Packed, PackedCall
from opconform.backends.heap import reuse_huge_blocks
from opconform.backends.protocol import Backend, Call, CorruptedError, Demonstration, RefusedError, Route
from opconform.spec.dtypes import NUMPY_DTYPES, Array
from opconform.spec.errors import UsageError

# The fields of a graph route that hold a function.
GRAPH_FUNCTIONS = ("prepare", "why_unsupported", "load", "reproducer")
# An answer, or else an exception; and by position, the arguments that were changed.
Outcome = tuple[Any, Exception | None, dict[int, Array]]


class GuestError(Exception):
    """The adapter raised. It holds the traceback, as text."""


def portable(error: Exception) -> Exception:
    """The worker may be unable to import the class of any other, so only the protocol's are kept."""
    for kind in (RefusedError, CorruptedError, UsageError):
        if isinstance(error, kind):
            return kind(str(error))
    return GuestError("".join(traceback.format_exception(error)))


class Arguments:
    """Arrays on this process's heap, as an adapter gets them from a worker."""

    def __init__(self, packed: Sequence[Packed], buffers: Sequence[Array] = ()) -> None:
        self._packed = packed
        self.arrays: list[Array] = []
        for position, each in enumerate(packed):
            if isinstance(each, int):
                array = self.arrays[each]
            else:
                sent = np.ndarray(each[1], NUMPY_DTYPES[each[0]], each[2])
                if buffers:
                    (array := buffers[position]).flat[:] = sent.ravel()
                else:
                    array = sent.copy()
            self.arrays.append(array)

    def call(self, inputs: int, others: dict[str, Any]) -> Call:
        return Call(inputs=tuple(self.arrays[:inputs]), dy=tuple(self.arrays[inputs:]), **others)

    def outcome_of(self, function: Callable[..., Any], *arguments: object) -> Outcome:
        answer, changed = function(*arguments), {}
        for position, each in enumerate(self._packed):
            array = self.arrays[position]
            if not isinstance(each, int) and (array.shape != each[1] or array.tobytes() != each[2]):
                changed[position] = array
        return answer, None, changed


class Guest:
    """The proxy names a method and its arguments. A route goes by its position."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._functions: dict[int, Callable[..., Any]] = {}
        self._numbers = count()
        self._last: Sequence[Array] = ()

    def outline(self) -> Backend:
        """The backend without its code. A route has the reasons of its limits, and its twin's name."""

        def held(owner: object, *names: str) -> dict[str, Any]:
            return {name: (function := getattr(owner, name)) and self._hold(function) for name in names}

        def bare(route: Route) -> Route:
            code: dict[str, Any] = {
                "run": None,
                "prepare": bool(route.prepare),
                "limits": [limit.reason for limit in route.limits],
                "twin": route.twin and route.twin.name,
            }
            return replace(route, conventions=dict(route.conventions), **code)

        backend = self._backend
        return replace(
            backend,
            routes=tuple(map(bare, backend.routes)),
            graph_routes=tuple(
                replace(each, **held(each, *GRAPH_FUNCTIONS)) for each in backend.graph_routes
            ),
            **held(backend, "unbound", "reproducer"),
        )

    def do(self, method: str, arguments: Sequence[Any], released: Sequence[int]) -> Outcome:
        for number in released:
            del self._functions[number]
        try:
            return getattr(self, method)(*arguments)
        except Exception as error:
            return None, portable(error), {}

    def exceeded(self, routes: Sequence[int], packed: PackedCall) -> Outcome:
        """For each route, the position of the first limit that applies, or the exception of one."""
        call, found = Arguments(packed[0]).call(*packed[1:]), dict[int, int | Exception]()
        for route in routes:
            try:
                for position, limit in enumerate(self._backend.routes[route].limits):
                    if limit.applies(call):
                        found[route] = position
                        break
            except Exception as error:
                found[route] = portable(error)
        return found, None, {}

    def run(self, route: int, packed: PackedCall, same_buffers: bool) -> Outcome:
        arguments = self._arguments(packed, same_buffers)
        return arguments.outcome_of(self._backend.routes[route].run, arguments.call(*packed[1:]))

    def prepare(self, route: int, packed: PackedCall, same_buffers: bool) -> Outcome:
        arguments, prepare = self._arguments(packed, same_buffers), self._backend.routes[route].prepare
        assert prepare
        return self._hold(partial(arguments.outcome_of, prepare(arguments.call(*packed[1:])))), None, {}

    def run_prepared(self, function: Handle) -> Outcome:
        return self._functions[function.number]()

    def feed(self, function: Handle, names: Sequence[str], packed: Sequence[Packed]) -> Outcome:
        arguments = Arguments(packed)
        feeds = dict(zip(names, arguments.arrays, strict=True))
        return arguments.outcome_of(self._functions[function.number], feeds)

    def apply(self, function: Handle, *arguments: object) -> Outcome:
        answer = self._functions[function.number](*arguments)
        return self._hold(answer) if callable(answer) else answer, None, {}

    def demonstrate(self, function: Handle, route: int, shown: Demonstration) -> Outcome:
        return self.apply(function, replace(shown, route=self._backend.routes[route]))

    def expect_huge(self) -> Outcome:
        reuse_huge_blocks()
        return None, None, {}

    def _arguments(self, packed: PackedCall, same_buffers: bool) -> Arguments:
        arguments = Arguments(packed[0], self._last if same_buffers else ())
        self._last = arguments.arrays
        return arguments

    def _hold(self, function: Callable[..., Any]) -> Handle:
        self._functions[number := next(self._numbers)] = function
        return Handle(number)
