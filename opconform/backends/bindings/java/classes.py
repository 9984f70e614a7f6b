"""Give each call of a binding its class, its instance and its overload, in terms that any language has."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from opconform.backends.bindings.java.declarations import (
    CONSTRUCTOR,
    NAME,
    RETURNED,
    Method,
    Parameter,
    read_declaration,
)
from opconform.backends.bindings.java.java_types import BUFFERS, JavaType, primitive_for
from opconform.backends.bindings.names import gradient_names
from opconform.backends.bindings.outline import CallOutline, RouteOutline
from opconform.backends.bindings.recipe import IGNORED, STATUS
from opconform.spec.combinations import is_offered, parts
from opconform.spec.model import Spec
from opconform.spec.yaml_nodes import YamlNode

# In a declaration, they stand for the primitive and the buffer of the case's dtype.
ANY_PRIMITIVE, ANY_BUFFER = "T", "TBuffer"


@dataclass(frozen=True)
class Home:
    """The class that an op's methods are in, and how to make an instance of it."""

    name: YamlNode | None = None
    instance: YamlNode | None = None

    def under(self, fields: Mapping[str, YamlNode]) -> "Home":
        name, instance = fields.get("class"), fields.get("instance")
        if name is not None and not NAME.fullmatch(name.text()):
            hint = "; write dots between its parts" if "/" in name.text() else ""
            raise name.error(f"'{name.text()}' is not the name of a class{hint}")
        if name is not None and name.text().endswith((".java", ".class")):
            raise name.error(f"name the class, not its file: {name.text().rpartition('.')[0]}")
        if instance is not None:
            made = read_declaration(instance).result
            if made.element or made.scalar or made.name == "void":
                raise instance.error("'instance' takes a constructor, or a static method that returns one")
            if name is None and not (self.name and made.spells(JavaType(self.name.text()))):
                name = YamlNode(made.name, instance.where)
        if name is None:
            return Home(self.name, instance or self.instance)
        return Home(name, instance)

    def declare(self, node: YamlNode) -> Method:
        """Read a declaration, and fill in its class."""
        method = read_declaration(node)
        if self.name and (not method.owner or JavaType(method.owner).spells(JavaType(self.name.text()))):
            return replace(method, owner=self.name.text(), owner_node=self.name)
        if not method.owner:
            raise node.error(f"say which class has {method.name}: add 'class: NAME' to the op or the file")
        return method

    def maker(self) -> Method | None:
        if self.instance is None or self.name is None:
            return None
        return replace(self.declare(self.instance), instance_of=self.name.text())


@dataclass
class Methods:
    """The method behind each declaration of the routes that `rewritten` gives."""

    _by_node: dict[int, Method] = field(default_factory=dict)

    def __call__(self, declaration: YamlNode) -> Method:
        return self._by_node[id(declaration)]

    def rewritten(self, route: RouteOutline, spec: Spec, home: Home) -> Iterator[RouteOutline]:
        """The route; or, if it has a `T`, one for each primitive that its dtypes need."""
        declared = [read_declaration(call.declaration) for call in route.calls]
        types = [kind for each in declared for kind in (each.result, *(p.type for p in each.parameters))]
        if all(_with_primitive(kind, "float") == kind for kind in types):
            yield self._route(route, spec, home, "float")
            return
        by_primitive: dict[str, list[str]] = {}
        possible = spec.dtypes if route.kind == "forward" else spec.gradient_dtypes
        for dtype in dict.fromkeys([*route.settings.dtypes, *possible]):
            if dtype in possible and is_offered(dtype, route.settings.dtypes):
                # `T` stands for the first type variable.
                by_primitive.setdefault(primitive_for(parts(dtype)[0]), []).append(dtype)
        # With no dtype in common, the route is left to be refused for that.
        for primitive, dtypes in (by_primitive or {"float": list(route.settings.dtypes)}).items():
            settings = replace(route.settings, dtypes=tuple(dtypes))
            overload = replace(route, name=f"{route.name}/{primitive}", settings=settings)
            yield self._route(overload, spec, home, primitive)

    def _route(self, route: RouteOutline, spec: Spec, home: Home, primitive: str) -> RouteOutline:
        results = gradient_names(spec) if route.kind == "gradient" else tuple(spec.outputs)
        calls: list[CallOutline] = []
        kept: dict[str, Method] = {}
        if maker := home.maker():
            first = CallOutline(maker.declaration, maker.symbol, route.settings, None, {})
            calls.append(self._register(_returning(first, IGNORED), _overload(maker, primitive)))
        for call in route.calls:
            if call.field and call.returns:
                raise call.returns.error(
                    "'returns' takes a name: call a method of the object to get its field"
                )
            method = read_declaration(call.declaration)
            if method.owner in kept and method.name != CONSTRUCTOR:
                method = replace(method, receiver=kept[method.owner])
            else:
                method = home.declare(call.declaration)
            last = call is route.last
            calls.append(self._register(*_with_result(call, _overload(method, primitive), results, last)))
            if returns := calls[-1].returns:
                kept[returns.text()] = self(calls[-1].declaration)
        return replace(route, calls=tuple(calls))

    def _register(self, call: CallOutline, method: Method) -> CallOutline:
        # A copy, since one line of the file may stand for several methods.
        declaration = replace(call.declaration)
        self._by_node[id(declaration)] = replace(method, declaration=declaration)
        return replace(call, declaration=declaration, symbol=method.symbol)


def _with_result(
    call: CallOutline, method: Method, results: tuple[str, ...], last: bool
) -> tuple[CallOutline, Method]:
    """Settle what the returned value is."""
    returns, result = call.returns, method.result
    has_tensors = bool(result.element or (result.item and result.item.element))
    if returns is None and method.name == CONSTRUCTOR:
        return _returning(call, IGNORED), replace(method, instance_of=method.owner)
    if (
        returns is None
        and last
        and len(results) == 1
        and (has_tensors or result.scalar in ("float", "double"))
    ):
        call = _returning(call, results[0])
        returns = call.returns
    if returns is None or not has_tensors or returns.content in (IGNORED, STATUS):
        return call, method
    names_a_value = isinstance(returns.content, str) and returns.text().isidentifier()
    if names_a_value and not last and returns.text() not in (*results, "results", *call.settings.let):
        return call, method
    if call.for_each:
        raise returns.error(f"a method in a loop cannot return a whole result: pass {method.name} a buffer")
    settings = replace(call.settings, args={**call.settings.args, RETURNED: returns})
    return replace(_returning(call, IGNORED), settings=settings), replace(method, returns_tensors=True)


def _returning(call: CallOutline, meaning: str) -> CallOutline:
    return replace(call, returns=YamlNode(meaning, call.declaration.where))


def _overload(method: Method, primitive: str) -> Method:
    parameters = tuple(Parameter(name, _with_primitive(kind, primitive)) for name, kind in method.parameters)
    return replace(method, parameters=parameters, result=_with_primitive(method.result, primitive))


def _with_primitive(kind: JavaType, primitive: str) -> JavaType:
    buffer = next((name for name, element in BUFFERS.items() if element == primitive), "ByteBuffer")
    name = {ANY_PRIMITIVE: primitive, ANY_BUFFER: buffer}.get(kind.name, kind.name)
    return replace(
        kind, name=name, arguments=tuple(_with_primitive(each, primitive) for each in kind.arguments)
    )
