"""Let a binding's expressions and statuses use the constants of its headers."""

import platform
import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from opconform.backends.bindings.c.declarations import DeclarationError
from opconform.backends.bindings.c.preprocessing import preprocess
from opconform.backends.bindings.formulas import CALLABLE, SPELLINGS, source_of
from opconform.backends.bindings.names import GENERIC_NAMES, gradient_names
from opconform.backends.bindings.outline import CallOutline, RouteOutline, code_of
from opconform.spec.compiler import CONSTANTS
from opconform.spec.errors import SpecError
from opconform.spec.model import Spec
from opconform.spec.yaml_nodes import YamlNode

if TYPE_CHECKING:
    from opconform.backends.bindings.c.header import Header

WIDE_VECTORS = ("-mavx512f", "-mavx2", "-mfma", "-mfma4")
# A name that is not called, or quoted text.
_NAME = re.compile(r"""'[^']*'|"[^"]*"|(?<![\w.])([A-Za-z_]\w*)\b(?!\s*\()""", re.ASCII)
# The language's own, which a header's `true` or `NULL` does not hide.
_RESERVED = {*CONSTANTS, *SPELLINGS, *GENERIC_NAMES, *CALLABLE}


def read_header(headers: YamlNode, flags: YamlNode | None, calls: Collection[CallOutline]) -> "Header":
    """With the macros in these calls expanded."""
    # Imported late: only a binding with headers needs the parser.
    from opconform.backends.bindings.c.header import Header

    declarations = [code_of(call.declaration) for call in calls]
    names = [name for call in calls for node in _nodes(call) for name in _names(node)]
    texts = [*filter(_is_one_line_of_c, declarations), *names]
    header = Header(preprocess(headers, flags, texts))
    # A header may declare its functions of wide vectors only for a compiler that has been told of those.
    if platform.machine() == "x86_64" and any(map(header.lacks, declarations)):
        return Header(preprocess(headers, flags, texts, WIDE_VECTORS))
    return header


def route_with_constants(route: RouteOutline, spec: Spec, header: "Header") -> RouteOutline:
    """Each constant that the route reads becomes an entry of its `let`. The op's own names hide them."""
    taken = {*spec.all_inputs, *spec.attrs, *spec.outputs, *spec.cotangents, *gradient_names(spec)}
    taken |= {call.returns.text() for call in route.calls if call.returns}
    taken |= {name for call in route.calls for name in call.for_each}
    calls = tuple(with_statuses(call, header) for call in route.calls)
    let = constants_of(route.calls, header, {*taken, *route.settings.let})
    return replace(route, settings=replace(route.settings, let={**let, **route.settings.let}), calls=calls)


def constants_of(
    calls: Collection[CallOutline], header: "Header", taken: Collection[str]
) -> dict[str, YamlNode]:
    constants: dict[str, YamlNode] = {}
    for node in (node for call in calls for node in _nodes(call)):
        for name in _names(node):
            if name not in taken and name not in constants and (value := _value(header, name, node)):
                constants[name] = YamlNode(value, node.where)
    return constants


def with_statuses(call: CallOutline, header: "Header") -> CallOutline:
    """Statuses may go by name, and an enum's names are the words for its refusals."""

    def numbered(node: YamlNode) -> YamlNode:
        if isinstance(node.content, list):
            return replace(node, content=list(map(numbered, node.content)))
        return replace(node, content=number(node.text(), node))

    def number(text: str, node: YamlNode) -> str:
        return (text not in _RESERVED and _value(header, text, node)) or text

    where, settings = call.declaration.where, call.settings
    named = header.function(call.declaration).result.enumerators
    errors = {str(value): YamlNode(name, where) for value, name in reversed(named)}
    if settings.errors:
        errors |= {number(code, node): node for code, node in settings.errors.entries().items()}
    success = settings.success and numbered(settings.success)
    return replace(call, settings=replace(settings, success=success, errors=YamlNode(errors, where)))


def _value(header: "Header", name: str, node: YamlNode) -> str | None:
    try:
        value = header.constant(name)
    except DeclarationError as error:
        raise SpecError(node.where, f"cannot use {name} of the headers: {error}") from None
    return None if value is None else repr(value + 0)


def _nodes(call: CallOutline) -> Iterator[YamlNode]:
    settings = call.settings
    yield from (*settings.args.values(), *settings.let.values(), *call.for_each.values())
    yield from (limit.only_if for limit in settings.limits)
    if settings.success:
        yield settings.success
    if settings.errors:
        yield from (YamlNode(code, node.where) for code, node in settings.errors.entries().items())


def _names(node: YamlNode) -> list[str]:
    return [name for name in _NAME.findall(source_of(node)) if name and name not in _RESERVED]


def _is_one_line_of_c(text: str) -> bool:
    """Otherwise the preprocessor would join it to the next."""
    return text.count("(") == text.count(")") and not re.search(r"[\\\0]", text)
