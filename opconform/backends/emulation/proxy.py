"""A backend whose functions all run in a guest."""

import weakref
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, cast

from opconform.backends.emulation.guest import GRAPH_FUNCTIONS
from opconform.backends.emulation.link import Link
from opconform.backends.emulation.machines import AARCH64
from opconform.backends.emulation.wire import Handle, packed, packed_call
from opconform.backends.protocol import Backend, Call, Demonstration, GraphRoute, Limit, Route
from opconform.backends.reproducers.home import shell_words
from opconform.results.model import Reproducer
from opconform.spec.dtypes import Array

ON_ARM = f"The fault was seen on {AARCH64}, under emulation. Run this on such a machine"


class Proxy:
    def __init__(self, link: Link, python: Path) -> None:
        self._link, self._python = link, python
        self._positions = {_key(route): position for position, route in enumerate(link.outline.routes)}
        # The routes with limits that get the same cases. One question about a call answers for them all.
        self._limited = defaultdict[object, list[int]](list)
        self._asked: tuple[Call | None, Sequence[int]] = (None, ())
        self._exceeded: Mapping[int, int | Exception] = {}
        self._last: Sequence[Array] = ()

    def backend(self) -> Backend:
        outline = self._link.outline
        routes = {_key(route): self._route(position, route) for position, route in enumerate(outline.routes)}
        return replace(
            outline,
            routes=tuple(
                replace(route, twin=routes.get((route.op, route.kind, str(route.twin))))
                if route.twin
                else route
                for route in routes.values()
            ),
            graph_routes=tuple(map(self._graph_route, outline.graph_routes)),
            unbound=partial(self._apply, outline.unbound),
            reproducer=outline.reproducer and self._reproducer,
        )

    def _route(self, position: int, route: Route) -> Route:
        alike = self._limited[route.op, route.kind, route.dtypes, route.one_in]
        if route.limits:
            alike.append(position)
        limits = tuple(
            Limit(reason, partial(self._exceeds, alike, position, limit))
            for limit, reason in enumerate(cast(Sequence[str], route.limits))
        )
        prepare = partial(self._prepare, position) if route.prepare else None
        return replace(route, run=partial(self._call, "run", position), limits=limits, prepare=prepare)

    def _graph_route(self, route: GraphRoute) -> GraphRoute:
        handles = {name: getattr(route, name) for name in GRAPH_FUNCTIONS}
        functions: dict[str, Any] = {
            name: handle and partial(self._apply, handle) for name, handle in handles.items()
        }
        return replace(route, **functions)

    def _exceeds(self, alike: Sequence[int], route: int, limit: int, call: Call) -> bool:
        if self._asked[0] is not call or self._asked[1] is not alike:
            self._exceeded = self._link.ask("exceeded", alike, packed_call(call))
            self._asked = call, alike
        if isinstance(first := self._exceeded.get(route), Exception):
            raise first
        return first == limit

    def _call(self, method: str, route: int, call: Call) -> Any:
        """A second call in the same arrays is so in the guest too, since a cache may go by addresses."""
        arrays = (*call.inputs, *call.dy)
        same_buffers = list(map(id, arrays)) == list(map(id, self._last))
        self._last = arrays
        return self._link.ask(method, route, packed_call(call), same_buffers, arrays=arrays)

    def _prepare(self, route: int, call: Call) -> Callable[[], Sequence[Array]]:
        handle = self._call("prepare", route, call)
        return self._owning(handle, partial(self._link.ask, "run_prepared", handle, arrays=self._last))

    def _apply(self, function: object, *arguments: object) -> Any:
        answer = self._link.ask("apply", function, *arguments)
        if isinstance(answer, Handle):
            return self._owning(answer, partial(self._feed, answer))
        return self._on_arm(answer) if isinstance(answer, Reproducer) else answer

    def _feed(self, prepared: Handle, feeds: Mapping[str, Array]) -> Sequence[Array]:
        arrays = list(feeds.values())
        return self._link.ask("feed", prepared, list(feeds), packed(arrays), arrays=arrays)

    def _owning(self, handle: Handle, function: Callable[..., Any]) -> Callable[..., Any]:
        weakref.finalize(function, self._link.released.append, handle.number)
        return function

    def _reproducer(self, shown: Demonstration) -> Reproducer:
        route = self._positions[_key(shown.route)]
        bare = replace(shown, route=self._link.outline.routes[route])
        return self._on_arm(self._link.ask("demonstrate", self._link.outline.reproducer, route, bare))

    def _on_arm(self, reproducer: Reproducer) -> Reproducer:
        """A Python program gets the emulated Python. Any other needs a compiler or a JVM of that machine."""
        if reproducer.language != "python":
            return replace(reproducer, source=f"// {ON_ARM}.\n{reproducer.source}")
        command = shell_words([str(self._python)]) + reproducer.command.removeprefix("python")
        first, second, rest = reproducer.source.split("\n", 2)
        source = "\n".join([first, second, f"# {ON_ARM}, or as:", f"#   {command}", rest])
        return replace(reproducer, source=source, command=command)


def _key(route: Route) -> tuple[str, str, str]:
    return route.op, route.kind, route.name
