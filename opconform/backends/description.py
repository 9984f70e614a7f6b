"""A started backend as plain data, which its worker sends to the parent."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from opconform.backends.protocol import Backend, Route, RouteKind
from opconform.cases.aimed.aims import Needs
from opconform.results.model import BackendData, Processor
from opconform.spec.combinations import mentioned
from opconform.spec.dtypes import LOW_BIT_DTYPES
from opconform.spec.model import Spec


@dataclass(frozen=True)
class RouteInfo:
    op: str
    kind: RouteKind
    name: str
    dtypes: tuple[str, ...]
    checks_rules: bool = False
    checks_dtypes: bool = False
    conventions: Mapping[str, str] = field(default_factory=dict)
    accumulator: str = "float32"
    needs: Needs | None = None
    least_elements: int = 0
    threads: int = 1
    options: tuple[str, ...] = ()
    one_in: int = 1
    # The reason of each that is the library's own.
    limits: tuple[str, ...] = ()
    alike_dtypes: tuple[str, ...] = ()
    paired_dtypes: tuple[str, ...] = ()


@dataclass(frozen=True)
class GraphRouteInfo:
    name: str
    ops: tuple[str, ...]
    reads_onnx: bool
    deployed: bool
    conventions: Mapping[str, Mapping[str, str]] = field(default_factory=dict)


AnyRoute = TypeVar("AnyRoute", Route, RouteInfo)


@dataclass(frozen=True)
class BackendInfo:
    identity: BackendData
    routes: tuple[RouteInfo, ...] = ()
    lacks: Mapping[tuple[str, RouteKind], str] = field(default_factory=dict)
    unbound: tuple[str, ...] = ()
    # Of the machine that the worker is on.
    cpu: Processor = field(default_factory=Processor)
    missing: Mapping[tuple[str, RouteKind], Mapping[str, str]] = field(default_factory=dict)
    graph_routes: tuple[GraphRouteInfo, ...] = ()
    notes: tuple[str, ...] = ()
    accelerated: bool = False

    def routes_of(self, op: str) -> Sequence[RouteInfo]:
        return self._by_op.get(op, ())

    @cached_property
    def for_steps(self) -> "BackendInfo":
        """With only the routes that a decomposition may use."""
        return replace(self, routes=tuple(route for route in self.routes if route.one_in == 1))

    @cached_property
    def _by_op(self) -> dict[str, list[RouteInfo]]:
        return by_op(self.routes)


def needs_of(spec: Spec, route: Route | RouteInfo, steered: bool = True) -> Needs | None:
    """What its cases are aimed at, if anything. Without `steered`, only at the options that it has."""
    needs = route.needs if steered else None
    without = tuple(option for option in spec.options if not takes_option(spec, route, option))
    return replace(needs or Needs(), without=without) if without else needs


def takes_option(spec: Spec, route: Route | RouteInfo, option: str) -> bool:
    """Whether it names the option. To list a low-bit dtype is to name a choice such as "dtype=int4"."""
    name, _, choice = option.partition("=")
    is_dtype = choice in LOW_BIT_DTYPES and spec.attrs[name].type == "dtype"
    return option in route.options or (is_dtype and choice in mentioned(route.dtypes))


def by_op(routes: Iterable[AnyRoute]) -> dict[str, list[AnyRoute]]:
    grouped: dict[str, list[AnyRoute]] = {}
    for route in routes:
        grouped.setdefault(route.op, []).append(route)
    return grouped


def described(backend: Backend, cpu: Processor, list_unbound: bool) -> BackendInfo:
    routes = (
        RouteInfo(
            r.op,
            r.kind,
            r.name,
            r.dtypes,
            r.checks_rules,
            r.checks_dtypes,
            dict(r.conventions),
            r.accumulator,
            r.needs,
            r.least_elements,
            r.threads,
            r.options,
            r.one_in,
            tuple(limit.reason for limit in r.limits if not limit.internal),
            r.alike_dtypes,
            r.paired_dtypes,
        )
        for r in backend.routes
    )
    identity = BackendData(backend.name, backend.version, dict(backend.details), pinned=backend.pinned)
    unbound = tuple(backend.unbound()) if list_unbound else ()
    graph_routes = tuple(
        GraphRouteInfo(r.name, r.ops, bool(r.load), r.deployed, dict(r.conventions))
        for r in backend.graph_routes
    )
    return BackendInfo(
        identity,
        tuple(routes),
        dict(backend.lacks),
        unbound,
        cpu,
        dict(backend.missing),
        graph_routes,
        backend.notes,
        backend.accelerated,
    )
