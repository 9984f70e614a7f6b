"""A Java binding as a backend."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from opconform.backends.bindings.java import reproducer, running
from opconform.backends.bindings.java.binding import JavaBinding, read_binding
from opconform.backends.bindings.java.declarations import Method
from opconform.backends.bindings.java.inference import InferMethod, check_loaded, implied_rule, read_rule
from opconform.backends.bindings.java.java_types import JavaType
from opconform.backends.bindings.java.lowering import NO_CONSTANT, OTHER_RANK, InexpressibleError, lower
from opconform.backends.bindings.java.members import Members
from opconform.backends.bindings.java.rehearsal import rehearse
from opconform.backends.bindings.java.running import Loaded
from opconform.backends.bindings.java.starting import digest_of, start_java
from opconform.backends.bindings.program import Invocation, Program
from opconform.backends.bindings.routes import lacks
from opconform.backends.jvm.objects import java
from opconform.backends.protocol import Backend, Call, Demonstration, Limit, Route
from opconform.cases.case import earlier_cotangents
from opconform.results.model import Reproducer
from opconform.spec.library import SpecLibrary
from opconform.spec.yaml_nodes import YamlNode

Programmer = Callable[[Call], Program]


def check(root: YamlNode, library: SpecLibrary) -> None:
    binding = read_binding(root, library)

    def as_declared(invocation: Invocation) -> object:
        method: Method = invocation.step.function
        return lower(
            invocation, [*(each.type for each in method.parameters), method.result], binding.dtype_names
        )

    for route, outline in zip(binding.recipes.routes(lambda _: []), binding.outline.routes, strict=True):
        programmer = partial(binding.recipes.program, outline)
        rehearse(route, library[route.op], partial(_lower_all, as_declared, programmer))


def start(root: YamlNode, library: SpecLibrary) -> Backend:
    binding = read_binding(root, library)
    started = start_java(binding)
    loaded = Loaded(Members([*started.own, *started.borrowed]), binding.dtype_names, binding.direct_buffers)
    plain = list(_plain_routes(binding, loaded, library))
    routes = [route for route, _ in plain]
    if entries := [entry for bound in binding.ops.values() for entry in bound.nd4j]:
        from opconform.backends.bindings.nd4j.reproducer import of_nd4j_op
        from opconform.backends.bindings.nd4j.routes import entry_routes

        routes += [route for entry in entries for route in entry_routes(entry, loaded)]
    _check_names_differ(routes, binding)
    programmers = {(route.op, route.kind, route.name): programmer for route, programmer in plain}

    def reproduce(demonstration: Demonstration) -> Reproducer:
        route = demonstration.route
        if programmer := programmers.get((route.op, route.kind, route.name)):
            program = programmer(demonstration.call)
            dy = earlier_cotangents(demonstration.call.dy)
            first = replace(demonstration.call, inputs=demonstration.earlier, dy=dy)
            earlier = programmer(first) if demonstration.earlier else None
            return reproducer.of_program(
                started, binding.jvm_options, loaded, program, demonstration, earlier
            )
        return of_nd4j_op(started, binding.jvm_options, demonstration)

    fields, digest = binding.outline.fields, digest_of(started.own)
    bound_kinds = {(route.op, route.kind) for route in routes}
    return Backend(
        root.where.path.stem,
        fields["version"].text() if "version" in fields else digest[:12],
        tuple(routes),
        {"java": java("java.lang.System").getProperty("java.runtime.version"), "sha256": digest},
        {key: why for key, why in lacks(binding.outline, library).items() if key not in bound_kinds},
        reproducer=reproduce,
    )


def _plain_routes(
    binding: JavaBinding, loaded: Loaded, library: SpecLibrary
) -> Iterator[tuple[Route, Programmer]]:
    recipes, members = binding.recipes, loaded.members
    for outline in recipes.outlines:
        members.resolve(step.function for step in recipes[outline].steps)
    routes = recipes.routes(partial(running.run, loaded), lower=loaded.lower)
    programmed: list[tuple[Route, Programmer]] = [
        (route, partial(recipes.program, each)) for route, each in zip(routes, recipes.outlines, strict=True)
    ]
    methods: dict[str, list[Method]] = {op: [] for op in binding.ops}
    for outline in recipes.outlines:
        methods[outline.op] += [step.function for step in recipes[outline].steps]
    for rule in _rules(binding, members, library):
        members.resolve(step.function for step in rule.steps)
        check_loaded(rule, members)
        methods[rule.op] += [step.function for step in rule.steps]
        programmed.append((rule.route(loaded), rule.program))
    for route, programmer in programmed:
        express = partial(_lower_all, loaded.lower, programmer)
        rehearse(route, library[route.op], express)
        types = [kind for method in methods[route.op] for kind in members.found[method].types]
        limits = [Limit(reason, partial(_is_inexpressible, express, reason)) for reason in _reasons(types)]
        yield replace(route, limits=(*route.limits, *limits)), programmer


def _rules(binding: JavaBinding, members: Members, library: SpecLibrary) -> Iterator[InferMethod]:
    served = Counter(bound.home.name.text() for bound in binding.ops.values() if bound.home.name)
    for op, bound in binding.ops.items():
        yield from bound.rules or ()
        # A class of several ops has one such method, which cannot be the rule of them all.
        alone = bound.home.name and served[bound.home.name.text()] == 1
        if bound.rules is None and alone and not bound.nd4j and (node := implied_rule(members, bound.home)):
            dtypes = [
                dtype for route in binding.outline.routes if route.op == op for dtype in route.settings.dtypes
            ]
            settings = replace(bound.settings, dtypes=tuple(dict.fromkeys(dtypes)))
            yield read_rule(node, library[op], settings, bound.home)


def _reasons(types: Sequence[JavaType]) -> list[str]:
    """Why methods with these types may be unable to take a case. Finding out costs each case some time."""
    types = [*types, *(argument for kind in types for argument in kind.arguments)]
    nested = any(kind.element and kind.dimensions > 1 for kind in types)
    return [OTHER_RANK] * nested + [NO_CONSTANT] * any(kind.constants is not None for kind in types)


def _lower_all(lower_one: Callable[[Invocation], object], programmer: Programmer, call: Call) -> None:
    for invocation in programmer(call).invocations:
        lower_one(invocation)


def _is_inexpressible(express: Callable[[Call], None], reason: str, call: Call) -> bool:
    try:
        express(call)
    except InexpressibleError as error:
        return error.reason == reason
    return False


def _check_names_differ(routes: Sequence[Route], binding: JavaBinding) -> None:
    for (op, kind, name), count in Counter((each.op, each.kind, each.name) for each in routes).items():
        if count > 1:
            node = binding.outline.fields["ops"].entries()[op]
            raise node.key_error(f"{op} has two {kind} routes named '{name}': give one of them a 'name'")
