"""A binding's routes as the runner sees them."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from opconform.backends.bindings.limits import needs_of
from opconform.backends.bindings.outline import Outline, RouteOutline
from opconform.backends.bindings.program import Invocation, Program, program_of, takes
from opconform.backends.bindings.recipe import Parser, Recipe, link
from opconform.backends.bindings.refusing import NOT_EXPRESSIBLE, check_refusals, refused_rules, with_room
from opconform.backends.protocol import Call, Limit, Route, RouteKind
from opconform.spec.combinations import mentioned, parts
from opconform.spec.dtypes import Array, dtype_name
from opconform.spec.errors import SpecError, suggestion
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec
from opconform.spec.yaml_nodes import YamlNode

TOO_LARGE = "the case is too large for the binding's expressions"
LARGE_INPUT = 30_000
NOT_REFUSED = "the binding does not list this rule under 'refuses'"
NO_FORWARD = "the gradient kernel takes the op's output, and no forward route takes this case"

Runner = Callable[[Program], Sequence[Array | None]]
# Converts the arguments of a call, and raises a SpecError for one that does not fit.
Lowerer = Callable[[Invocation], object]


@dataclass
class Recipes:
    """Links each route when it is first used, since loading every spec would slow each worker's start."""

    outlines: Sequence[RouteOutline]
    spec_of: Callable[[str], Spec]
    parse: Parser
    _linked: dict[RouteOutline, Recipe] = field(default_factory=dict)

    def __getitem__(self, route: RouteOutline) -> Recipe:
        if route not in self._linked:
            self._linked[route] = link(route, self.spec_of(route.op), self.parse)
        return self._linked[route]

    def find(self, route: Route) -> RouteOutline:
        key = (route.op, route.kind, route.name)
        return next(each for each in self.outlines if (each.op, each.kind, each.name) == key)

    def program(self, route: RouteOutline, call: Call) -> Program:
        recipe = self[route]
        call = with_room(recipe.spec, call)
        return program_of(recipe, call, self._forward(route, call) if recipe.needs_forward else None)

    def routes(self, run: Runner, steered: bool = True, lower: Lowerer = id) -> list[Route]:
        """Unless `steered`, their limits only filter the cases, and they take only their listed options.

        None is then linked until it is used. `lower` tells whether invalid input can be passed at all.
        """
        return [self._route(route, run, steered, lower) for route in self.outlines]

    def _route(self, route: RouteOutline, run: Runner, steered: bool, lower: Lowerer) -> Route:
        limits = [
            Limit(limit.reason, partial(self._exceeds, route, place))
            for place, limit in enumerate(route.settings.limits)
        ]
        if route.kind == "gradient":
            limits.append(Limit(NO_FORWARD, partial(self._lacks_forward, route), internal=True))
        rules = refused_rules(self[route]) if route.settings.refuses else ()
        if rules:
            unlisted = Limit(
                NOT_REFUSED, lambda call: bool(call.broken) and call.broken not in rules, internal=True
            )
            limits.insert(0, unlisted)
            limits.append(Limit(NOT_EXPRESSIBLE, partial(self._cannot_express, route, lower), internal=True))
        limits.insert(0, Limit(TOO_LARGE, partial(self._overflows, route, tuple(limits)), internal=True))
        return Route(
            route.op,
            route.kind,
            route.name,
            lambda call: run(self.program(route, call)),
            route.settings.dtypes,
            tuple(limits),
            {name: node.text() for name, node in route.settings.conventions.items()},
            checks_rules=bool(rules),
            needs=needs_of(route.settings, route.arrangement) if steered else None,
            accumulator=route.settings.accumulator,
            options=self[route].options if steered else tuple(each.text() for each in route.settings.options),
        )

    def _overflows(self, route: RouteOutline, limits: Sequence[Limit], call: Call) -> bool:
        """Whether a large case takes an expression past its limits, as with a loop over every element."""
        if call.broken or max((x.size for x in call.inputs), default=0) < LARGE_INPUT:
            return False
        try:
            if not any(limit.applies(call) for limit in limits):
                self.program(route, call)
        except SpecError as error:
            if isinstance(error.__cause__, OverflowError):
                return True
            raise
        return False

    def _exceeds(self, route: RouteOutline, limit: int, call: Call) -> bool:
        return not takes(self[route].limits[limit], with_room(self[route].spec, call))

    def _cannot_express(self, route: RouteOutline, lower: Lowerer, call: Call) -> bool:
        """As when a negative stride is for an unsigned parameter, or an argument reads a missing dim."""
        if not call.broken:
            return False
        if not with_room(self[route].spec, call).outputs:
            return True
        try:
            for invocation in self.program(route, call).invocations:
                lower(invocation)
        except SpecError:
            return True
        return False

    def _lacks_forward(self, route: RouteOutline, call: Call) -> bool:
        return self[route].needs_forward and self._forward(route, call) is None

    def _forward(self, gradient: RouteOutline, call: Call) -> Recipe | None:
        """The op's first forward route that takes the case."""
        dtype = dtype_name(call.dy[0]) if call.dy else gradient.settings.dtypes[0]
        forward = [route for route in self.outlines if route.op == gradient.op and route.kind == "forward"]
        used = {*call.given, *call.attrs}.intersection(self[gradient].spec.options)
        for route in (each for each in forward if used <= {*self[each].options}):
            has_dtype = set(parts(dtype)) <= mentioned(route.settings.dtypes)
            if has_dtype and all(takes(gate, call) for gate in self[route].limits):
                return self[route]
        return None


def checked_recipes(
    outline: Outline, library: SpecLibrary, parse: Parser, written: Sequence[RouteOutline] = ()
) -> Recipes:
    """Link every route now, so that a mistake shows before any case runs.

    `written` are all the file's routes, if the outline lacks some that cannot run here.
    """
    written = written or outline.routes
    recipes = Recipes(outline.routes, library.__getitem__, parse)
    # The `args` of an op may be for such a route.
    partial_ops = Counter(route.op for route in written) - Counter(route.op for route in outline.routes)
    whole = tuple(route for route in outline.routes if route.op not in partial_ops)
    _check_args_are_used(replace(outline, routes=whole), parse)
    for route in outline.routes:
        forward = any(each.op == route.op and each.kind == "forward" for each in written)
        if recipes[route].needs_forward and not forward:
            raise route.last.declaration.error(
                f"this gradient takes the output of {route.op}, so the op needs a forward route too"
            )
    check_conventions(outline, library)
    check_refusals(written, library, outline.settings.refuses)
    return recipes


def lacks(outline: Outline, library: SpecLibrary) -> dict[tuple[str, RouteKind], str]:
    bound = {(route.op, route.kind) for route in outline.routes}
    reasons: dict[RouteKind, str] = {
        "forward": "the binding names no kernel for it",
        "gradient": "the binding names no gradient kernel for it",
        "infer": "the binding has no shape inference for it",
    }
    return {(op, kind): why for op in library for kind, why in reasons.items() if (op, kind) not in bound}


def _check_args_are_used(outline: Outline, parse: Parser) -> None:
    """A misspelt key would leave its parameter to an attribute of that name, as if it had been set."""
    offered: dict[tuple[str, int], tuple[YamlNode, set[str]]] = {}
    for call in (call for route in outline.routes for call in route.calls):
        for name, node in call.settings.args.items():
            parameters = offered.setdefault((name, node.key_line), (node, set()))[1]
            parameters.update(parse(call.declaration).parameter_names)
    for (name, _), (node, parameters) in offered.items():
        if name not in parameters and node is not outline.settings.args.get(name):
            if node.content == "" and name.count(")") > name.count("("):
                raise node.key_error("inside { }, quote an expression that contains a comma")
            raise node.key_error(f"no parameter is named '{name}'{suggestion(name, sorted(parameters))}")


def check_conventions(outline: Outline, library: SpecLibrary) -> None:
    for route in outline.routes:
        known = library.conventions(route.op, gradient=bool(library[route.op].gradient))
        for name, node in route.settings.conventions.items():
            if name in known:
                node.choice(f"variant of {name}", known[name])
            elif node is not outline.settings.conventions.get(name):
                raise node.key_error(f"{route.op} has no convention '{name}'{suggestion(name, known)}")
    if outline.settings.conventions:
        _check_shared_conventions(outline.settings.conventions, outline, library)


def _check_shared_conventions(
    declared: Mapping[str, YamlNode], outline: Outline, library: SpecLibrary
) -> None:
    known: set[str] = set()
    # The bound ops come first, which spares loading the other specs.
    for op in (*(route.op for route in outline.routes), *library):
        known |= library[op].conventions.keys()
        if known >= declared.keys():
            return
    name = next(name for name in declared if name not in known)
    raise declared[name].key_error(f"unknown convention '{name}'{suggestion(name, sorted(known))}")
