"""Expand a row of the op table into its routes.

Each `run` is a `partial` of a function of `eager` or `samediff`. A reproducer is written from its arguments.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from opconform.backends.jvm.dtypes import JAVA_NAMES
from opconform.backends.nd4j import eager, samediff
from opconform.backends.nd4j.arrays import Layout
from opconform.backends.nd4j.binding import (
    Constructed,
    Custom,
    Direct,
    EntryPoint,
    Graph,
    Legacy,
    Nd4jBinding,
    Updater,
)
from opconform.backends.nd4j.dtype_rules import waivers
from opconform.backends.options import named_by
from opconform.backends.protocol import Limit, Route, RouteKind
from opconform.spec.combinations import is_offered

Layouts = dict[Layout, tuple[Limit, ...]]

_EMPTY_INPUT = Limit("an empty input has no layout", lambda call: call.inputs[0].size == 0, internal=True)
_EMPTY_OUTPUT = Limit(
    "an empty output cannot be filled",
    lambda call: all(0 in output.shape for output in call.outputs),
    internal=True,
)
_EMPTY_VARIABLE = Limit(
    "a trainable SameDiff variable cannot be empty", lambda call: any(x.size == 0 for x in call.inputs)
)

_INPUT_LAYOUTS: Layouts = {"c": (), "f": (_EMPTY_INPUT,), "view": (_EMPTY_INPUT,)}
_FORWARD_LAYOUTS: Layouts = {**_INPUT_LAYOUTS, "prefilled": (_EMPTY_OUTPUT,)}
# A gradient has its input's shape.
_GRADIENT_LAYOUTS: Layouts = {**_INPUT_LAYOUTS, "prefilled": (_EMPTY_INPUT,)}


def routes_of(binding: Nd4jBinding) -> Iterator[Route]:
    for entry in binding.entries:
        options = (*named_by(entry.args), *binding.options)
        yield from (replace(route, options=options) for route in _entry_routes(binding, entry))


def _entry_routes(binding: Nd4jBinding, entry: EntryPoint) -> Iterator[Route]:
    match entry:
        case Custom():
            yield from _custom_routes(binding, entry)
        case Legacy():
            name = _class_name(entry)
            yield from _in_layouts(binding, "forward", name, partial(eager.legacy_forward, binding, entry))
            if entry.infers_shape:
                yield _shape_route(binding, name, partial(eager.legacy_shapes, binding, entry))
        case Direct():
            run = partial(eager.direct_forward, binding, entry)
            yield from _in_layouts(binding, "forward", f"Nd4j.{entry.method}", run, _INPUT_LAYOUTS)
        case Updater():
            run = partial(eager.updater_forward, binding, entry)
            yield from _in_layouts(binding, "forward", entry.name, run, _INPUT_LAYOUTS)
        case Graph():
            yield from _graph_routes(binding, entry)
        case Constructed():
            name, run = _class_name(entry), partial(eager.constructed_forward, binding, entry)
            yield from _in_layouts(binding, "forward", name, run)
            yield _shape_route(binding, name, partial(eager.constructed_shapes, binding, entry))


def is_plain_and_eager(route: Route) -> bool:
    """SameDiff and the other layouts end in the same native loops, so only these also run on threads."""
    return isinstance(route.run, partial) and route.kind != "infer" and route.run.args[-1] == "c"


def _custom_routes(binding: Nd4jBinding, entry: Custom) -> Iterator[Route]:
    yield from _in_layouts(binding, "forward", entry.name, partial(eager.custom_forward, binding, entry))
    if entry.backward:
        run = partial(eager.custom_gradient, binding, entry)
        yield from _in_layouts(binding, "gradient", entry.backward, run, _GRADIENT_LAYOUTS)
    yield _shape_route(binding, entry.name, partial(eager.custom_shapes, binding, entry))


def _shape_route(binding: Nd4jBinding, name: str, run: Callable[..., Any]) -> Route:
    return _route(binding, "infer", f"{name}.calculateOutputShape", run, checks_rules=True)


def _graph_routes(binding: Nd4jBinding, entry: Graph) -> Iterator[Route]:
    name = _class_name(entry)
    yield _route(binding, "forward", f"SameDiff.{name}", partial(samediff.graph_forward, binding, entry))
    if entry.differentiable and entry.calls_do_diff:
        yield _route(binding, "gradient", f"{name}.doDiff", partial(samediff.own_gradient, binding, entry))
    elif entry.differentiable:
        run = partial(samediff.graph_gradient, binding, entry)
        yield _route(binding, "gradient", f"SameDiff.{name}", run, _EMPTY_VARIABLE)
    dtypes = partial(samediff.graph_dtypes, binding, entry)
    rule = f"{name}.calculateOutputDataTypes"
    yield _route(binding, "infer", rule, dtypes, *waivers(binding.op), checks_dtypes=True)


def _in_layouts(
    binding: Nd4jBinding,
    kind: RouteKind,
    name: str,
    run: Callable[..., Any],
    layouts: Layouts = _FORWARD_LAYOUTS,
) -> Iterator[Route]:
    for layout, limits in layouts.items():
        # An op validates its input in the same way in every layout, so one route is enough to check that.
        checks_rules = kind == "forward" and layout == "c"
        full_name = name if layout == "c" else f"{name}/{layout}"
        yield _route(binding, kind, full_name, partial(run, layout), *limits, checks_rules=checks_rules)


def _route(
    binding: Nd4jBinding, kind: RouteKind, name: str, run: Callable[..., Any], *limits: Limit, **checks: Any
) -> Route:
    dtypes = binding.gradient_dtypes if kind == "gradient" else binding.dtypes
    dtypes = tuple(dtype for dtype in dtypes if is_offered(dtype, JAVA_NAMES))
    return Route(binding.op, kind, name, run, dtypes, binding.limits + limits, binding.conventions, **checks)


def _class_name(entry: Legacy | Graph | Constructed) -> str:
    return re.split(r"[/.$]", entry.path)[-1]
