"""A binding's routes as the file gives them. Reading them needs no spec, and compiles nothing."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Literal

from opconform.backends.layouts import LAYOUTS, ROW_MAJOR, arrangements, route_name
from opconform.spec.attributes import read_offered_dtypes
from opconform.spec.dtypes import ACCUMULATORS
from opconform.spec.errors import SpecError, suggestion
from opconform.spec.yaml_nodes import YamlNode

BINDING_FORMAT = 1
# A setting holds for all that is below it: the file, an op, a route, a call.
CALL_SETTINGS = ("args", "success", "errors")
FILE_SETTINGS = (
    *CALL_SETTINGS, "dtypes", "conventions", "limits", "layouts", "accumulator", "let", "refuses", "cpu",
)  # fmt: skip
SETTINGS = (*FILE_SETTINGS, "options")
CALL_KEYS = ("returns", "for_each")
ROUTE_KEYS = ("call", "calls", "cleanup", "name", *CALL_KEYS)
MAX_DECLARATION = 20_000
# Comments, and what a header may put around a prototype.
NOISE = re.compile(
    r'/\*.*?(?:\*/|\Z)|//[^\n]*|extern\s*"C"|__attribute__\s*\(\((?:[^()]|\([^()]*\))*\)\)', re.DOTALL
)
SYMBOL = re.compile(r"(?<![\w$])([\w$]+)\s*\(")

Kind = Literal["forward", "gradient"]


@dataclass(frozen=True)
class Restriction:
    only_if: YamlNode
    reason: str


@dataclass(frozen=True)
class RouteSettings:
    dtypes: tuple[str, ...] = ("float32",)
    conventions: Mapping[str, YamlNode] = field(default_factory=dict)
    limits: tuple[Restriction, ...] = ()
    let: Mapping[str, YamlNode] = field(default_factory=dict)
    args: Mapping[str, YamlNode] = field(default_factory=dict)
    success: YamlNode | None = None
    errors: YamlNode | None = None
    layouts: YamlNode | None = None
    accumulator: str = "float32"
    # Those that it lists. It also takes the ones that its arguments read.
    options: tuple[YamlNode, ...] = ()
    # The spec's rules that the kernel checks, and the instructions that it needs.
    refuses: YamlNode | None = None
    cpu: YamlNode | None = None

    def under(self, fields: Mapping[str, YamlNode]) -> "RouteSettings":
        if fields.keys().isdisjoint(SETTINGS):
            return self

        def merged(key: str, outer: Mapping[str, YamlNode]) -> Mapping[str, YamlNode]:
            return {**outer, **fields[key].entries()} if key in fields else outer

        return RouteSettings(
            read_offered_dtypes(fields["dtypes"]) if "dtypes" in fields else self.dtypes,
            merged("conventions", self.conventions),
            (*self.limits, *map(_restriction, one_or_more(fields["limits"]) if "limits" in fields else ())),
            merged("let", self.let),
            merged("args", self.args),
            fields.get("success", self.success),
            fields.get("errors", self.errors),
            fields.get("layouts", self.layouts),
            fields["accumulator"].choice("accumulator", ACCUMULATORS)
            if "accumulator" in fields
            else self.accumulator,
            (*self.options, *(one_or_more(fields["options"]) if "options" in fields else ())),
            fields.get("refuses", self.refuses),
            fields.get("cpu", self.cpu),
        )


@dataclass(frozen=True)
class CallOutline:
    # The function's declaration, in the binding's language.
    declaration: YamlNode
    symbol: str
    settings: RouteSettings
    returns: YamlNode | None
    for_each: Mapping[str, YamlNode]
    # If it returns a structure, the field that `returns` is about.
    field: str = ""
    # Whether it frees what earlier calls made. Such calls come last, and are made even after a refusal.
    cleans_up: bool = False


@dataclass(frozen=True, eq=False)
class RouteOutline:
    op: str
    kind: Kind
    name: str
    settings: RouteSettings
    calls: tuple[CallOutline, ...]
    # How its inputs lie in memory.
    arrangement: str = ROW_MAJOR

    @property
    def last(self) -> CallOutline:
        """The call that completes the result."""
        return next(call for call in reversed(self.calls) if not call.cleans_up)


@dataclass(frozen=True)
class Outline:
    # The file's top-level entries, those of its language included.
    fields: Mapping[str, YamlNode]
    settings: RouteSettings
    routes: tuple[RouteOutline, ...]
    # By op, its entries under the keys that are the language's own.
    extras: Mapping[str, Mapping[str, YamlNode]]


def language_key(root: YamlNode, keys: Collection[str]) -> str:
    """Which of the keys the file names its code with."""
    entries = root.entries()
    if (version := entries.get("format")) and version.text() != str(BINDING_FORMAT):
        raise version.error(f"this release reads binding format {BINDING_FORMAT}, not '{version.text()}'")
    if found := [key for key in keys if key in entries]:
        return found[0]
    for key, node in entries.items():
        if get_close_matches(key.lower(), keys, n=1):
            raise node.key_error(f"unknown key '{key}'{suggestion(key, keys)}")
    if "op" in entries:
        raise root.error("this is a spec, not a binding: give it to --specs")
    raise root.error(f"missing key {' or '.join(map(repr, keys))}, which says where the kernels are")


def read_outline(
    root: YamlNode,
    ops: Collection[str] | None,
    required: Collection[str],
    optional: Collection[str] = (),
    op_extras: Collection[str] = (),
) -> Outline:
    """`required` and `optional` are the language's top-level keys, and `op_extras` its keys under an op."""
    fields = root.fields([*required, "ops"], ["format", "version", "shared", *FILE_SETTINGS, *optional])
    settings = RouteSettings().under(fields)
    routes: list[RouteOutline] = []
    extras: dict[str, dict[str, YamlNode]] = {}
    for op, node in fields["ops"].entries().items():
        if ops is not None and op not in ops:
            hint = suggestion(op, ops) or "; `opconform list` shows the ops, and --specs adds your own"
            raise node.key_error(f"unknown op '{op}'{hint}")
        entry = _op_entry(node, op_extras)
        own = [each for route in _op_routes(op, node, entry, settings) for each in _in_arrangements(route)]
        if given := {key: entry[key] for key in op_extras if key in entry}:
            extras[op] = given
        elif not own:
            raise node.key_error(f"'{op}' has no route: give the declaration of a function to call")
        _check_names_differ(own)
        routes += own
    if not routes and not extras:
        raise fields["ops"].key_error("'ops' is empty: give an op's name and the function that computes it")
    return Outline(fields, settings, tuple(routes), extras)


def one_or_more(node: YamlNode) -> list[YamlNode]:
    return node.items() if isinstance(node.content, list) or node.content == "" else [node]


def code_of(declaration: YamlNode) -> str:
    """A declaration without its comments."""
    text = declaration.text()
    if len(text) > MAX_DECLARATION:
        raise declaration.error(f"the declaration is longer than the limit of {MAX_DECLARATION} characters")
    # YAML joins lines unless told not to, and the comment would then swallow the fields after it.
    if any(found[0].startswith("//") and ";" in found[0] for found in NOISE.finditer(text)):
        raise declaration.error("a // comment holds a ';': keep the lines apart with |, or use /* */")
    # Splitting also takes the no-break spaces of text copied from a web page.
    return " ".join(NOISE.sub(" ", text).split())


def _op_entry(node: YamlNode, op_extras: Collection[str]) -> dict[str, YamlNode]:
    if isinstance(node.content, dict):
        return node.fields([], ["forward", "gradient", *ROUTE_KEYS, *SETTINGS, *op_extras])
    return {"forward": node}


def _op_routes(
    op: str, node: YamlNode, entry: dict[str, YamlNode], outer: RouteSettings
) -> Iterator[RouteOutline]:
    settings = outer.under(entry)
    if not entry.keys().isdisjoint(ROUTE_KEYS):
        yield _route(op, "forward", node, entry, settings)
    kinds: tuple[Kind, ...] = ("forward", "gradient")
    for kind in kinds:
        for item in one_or_more(entry[kind]) if kind in entry else ():
            fields = _long_form(item, [], [*ROUTE_KEYS, *SETTINGS])
            yield _route(op, kind, item, fields, settings.under(fields))


def _in_arrangements(route: RouteOutline) -> list[RouteOutline]:
    if route.settings.layouts is None:
        return [route]
    listed = [replace(node, content=node.text().lower()) for node in one_or_more(route.settings.layouts)]
    if not listed:
        raise route.settings.layouts.key_error(f"'layouts' is empty: list any of {', '.join(LAYOUTS)}")
    asked = arrangements(node.choice("layout", LAYOUTS) for node in listed)
    return [replace(route, name=route_name(route.name, each), arrangement=each) for each in asked]


def _long_form(node: YamlNode, required: Collection[str], optional: Collection[str]) -> dict[str, YamlNode]:
    return {"call": node} if isinstance(node.content, str) else node.fields(required, optional)


def _route(
    op: str, kind: Kind, node: YamlNode, fields: dict[str, YamlNode], settings: RouteSettings
) -> RouteOutline:
    if "calls" in fields:
        for key in ("call", *CALL_KEYS):
            if key in fields:
                raise fields[key].key_error(f"'{key}' belongs to one of the entries under 'calls'")
        calls = [listed_call(item, settings) for item in fields["calls"].items()]
    else:
        calls = [_call(fields, settings)] if "call" in fields else []
    if not calls:
        raise node.error("missing key 'call', the declaration of the function")
    name = fields["name"].text() if "name" in fields else ""
    cleanup = one_or_more(fields["cleanup"]) if "cleanup" in fields else []
    freeing = [replace(listed_call(item, settings), cleans_up=True) for item in cleanup]
    return RouteOutline(op, kind, " ".join(name.split()) or calls[-1].symbol, settings, (*calls, *freeing))


def listed_call(node: YamlNode, outer: RouteSettings) -> CallOutline:
    """A declaration, or a mapping with `call` and the call's own keys."""
    fields = _long_form(node, ["call"], [*CALL_KEYS, *CALL_SETTINGS])
    return _call(fields, outer.under(fields))


def not_whole(declaration: YamlNode, advice: str = "") -> SpecError:
    return declaration.error(
        f"expected a function's whole declaration, with its parameters, not '{declaration.text()}'{advice}"
    )


def _call(fields: dict[str, YamlNode], settings: RouteSettings) -> CallOutline:
    declaration = fields["call"]
    if isinstance(declaration.content, list):
        raise declaration.error("'call' takes one function; list several under 'calls'")
    # A name alone is enough where a header has the rest.
    symbol = SYMBOL.search(code := code_of(declaration)) or re.fullmatch(r"([A-Za-z_]\w*)", code, re.ASCII)
    if symbol is None:
        raise not_whole(declaration)
    for_each = fields["for_each"].entries() if "for_each" in fields else {}
    returns, part = fields.get("returns"), ""
    if returns and isinstance(returns.content, dict):
        if len(returns.content) != 1:
            raise returns.error("give one field of the returned structure, as in {FIELD: RESULT}")
        ((part, returns),) = returns.content.items()
    return CallOutline(declaration, symbol[1], settings, returns, for_each, part)


def _restriction(node: YamlNode) -> Restriction:
    if isinstance(node.content, str):
        raise node.error("a limit is written 'only_if: CONDITION', with a 'reason' below it")
    fields = node.fields(["only_if"], ["reason"])
    reason = fields["reason"].text() if "reason" in fields else ""
    return Restriction(fields["only_if"], reason or f"the kernel needs {fields['only_if'].text()}")


def _check_names_differ(routes: list[RouteOutline]) -> None:
    seen = set()
    for route in routes:
        if (route.kind, route.name) in seen:
            raise route.last.declaration.error(
                f"{route.op} already has a {route.kind} route named '{route.name}': give this one a 'name'"
            )
        seen.add((route.kind, route.name))
