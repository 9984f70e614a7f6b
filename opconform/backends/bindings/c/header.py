"""The functions, types and constants that a library's headers declare."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pycparser import c_ast

from opconform.backends.bindings.c.declarations import (
    BUILT_IN,
    VECTORS,
    VOID,
    CFunction,
    DeclarationError,
    Declarator,
    Types,
    Vector,
    function_of,
    named_type,
    struct_of,
    unnamed,
)
from opconform.backends.bindings.c.header_constants import Number, constant
from opconform.backends.bindings.c.header_index import Declaration, HeaderIndex
from opconform.backends.bindings.c.preprocessing import Preprocessed
from opconform.backends.bindings.outline import code_of
from opconform.spec.errors import suggestion
from opconform.spec.yaml_nodes import YamlNode

# Attributes that give a type a size or a layout other than the one that its words say.
_OWN_LAYOUT = re.compile(r"packed|aligned|\b_*mode_*\b|vector")


class Header(Mapping[str, Declarator]):
    """As a mapping, its typedefs. Each is resolved when it is first used.

    A type that cannot be described, such as a structure with bit fields or with no body, can still be
    pointed to. The pointer is then a `void *`.
    """

    def __init__(self, preprocessed: Preprocessed) -> None:
        self.expanded = preprocessed.expanded
        self.index = HeaderIndex(preprocessed.code)
        # The binding's own, which hide the header's.
        self.own_types: Types = {}
        self._resolved: dict[str, Declarator] = {}
        self._values: dict[str, int] = {}
        self._enums_read: set[Declaration] = set()

    def __getitem__(self, name: str) -> Declarator:
        if name not in self:
            raise KeyError(name)
        return self._named(name)

    def __contains__(self, name: object) -> bool:
        return name in self.index.typedefs and name not in BUILT_IN and name not in VECTORS

    def __iter__(self) -> Iterator[str]:
        return (name for name in self.index.typedefs if name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def function(self, node: YamlNode) -> CFunction:
        """From a prototype, or from a function's name."""
        try:
            text = code_of(node)
            if text not in self.expanded:
                raise DeclarationError(f"expected a prototype or a function's name, not '{text}'")
            text = self.expanded[text]
            return self._function(Declaration.of(text) if "(" in text else self._declaration_of(text))
        except DeclarationError as error:
            raise node.error(str(error)) from None
        except RecursionError:
            raise node.error("its types are nested too deeply") from None

    def lacks(self, text: str) -> bool:
        """Whether this is a name, and of no function here."""
        expanded = self.expanded.get(text, "")
        return expanded.isidentifier() and expanded not in self.index.functions

    def constant(self, name: str) -> Number | None:
        """The value of a macro or an enumerator. None if the name is neither."""
        text = self.expanded.get(name, name)
        if text == name and name not in self.index.enumerators:
            return None
        (declared, *_) = self.index.parse(Declaration.of(f"int value = {text}"))
        return self._number(declared.init)

    def _declaration_of(self, name: str) -> Declaration:
        if name in self.index.inline:
            raise DeclarationError(f"{name} is an inline function of the header, so it is not in the library")
        if name not in self.index.functions:
            hint = suggestion(name, self.index.functions)
            advice = "is under an #if, add 'cflags'; if it is for another CPU, add 'cpu'"
            hint += f"{' If it' if hint.endswith('?') else '; if it'} {advice}"
            raise DeclarationError(f"the headers declare no function '{name}'{hint}")
        return self.index.functions[name]

    def _function(self, declaration: Declaration) -> CFunction:
        try:
            declared = self.index.parse(declaration, self.own_types)
        except DeclarationError:
            self._check_type_names(declaration.code)
            raise
        if len(declared) != 1 or not isinstance(getattr(declared[0], "type", None), c_ast.FuncDecl):
            raise DeclarationError("expected one prototype, such as 'int relu(const float *x, float *y)'")
        kind = declared[0].type
        parameters = []
        for place, each in enumerate(kind.args.params if kind.args else ()):
            if isinstance(each, c_ast.EllipsisParam):
                raise DeclarationError("a function with '...' cannot be bound")
            if isinstance(each, c_ast.ID):
                raise self._unknown(each.name)
            # The system's headers write `__x`, to keep clear of users' macros.
            name = (each.name or "").removeprefix("__") or unnamed(place)
            parameters.append(replace(self._parameter(each.type, declaration), name=name))
        if len(parameters) == 1 and parameters[0].base == VOID and not parameters[0].stars:
            parameters = []
        # `__asm__("name")` gives a function another symbol.
        label = re.search(r'asm\w*\s*\([\s"]*(\w+)"', declaration.attributes)
        result = self._type(kind.type, declaration)
        return function_of(replace(result, name=label[1] if label else declared[0].name), parameters)

    def _check_type_names(self, code: str) -> None:
        """The parser's own message does not say that a word is no type."""
        for word in re.findall(r"(?:^|[(,])\s*(?:const\s+)?([A-Za-z_]\w*)[\s*]+[A-Za-z_]", code):
            if word not in ("const", "enum", "struct", "union", "extern", "static", "inline", "volatile"):
                self._basic([word])

    def _unknown(self, name: str) -> DeclarationError:
        hint = suggestion(name, [*BUILT_IN, *VECTORS, *self.own_types, *self])
        return DeclarationError(f"unknown C type '{name}'{hint}")

    def _parameter(self, node: Any, within: Declaration) -> Declarator:
        """An array or a function is passed as a pointer."""
        if isinstance(node, c_ast.FuncDecl | c_ast.ArrayDecl):
            return self._pointer_to(node if isinstance(node, c_ast.FuncDecl) else node.type, within)
        declared = self._type(node, within)
        return (
            declared if declared.length is None else replace(declared, length=None, stars=declared.stars + 1)
        )

    def _pointer_to(self, node: Any, within: Declaration) -> Declarator:
        with suppress(DeclarationError):
            pointee = self._type(node, within)
            return replace(pointee, stars=pointee.stars + 1, length=None)
        return Declarator("", VOID, VOID, 1)

    def _type(self, node: Any, within: Declaration) -> Declarator:
        match node:
            case c_ast.TypeDecl():
                return self._type(node.type, within)
            case c_ast.PtrDecl():
                return self._pointer_to(node.type, within)
            case c_ast.ArrayDecl() if node.dim:
                item = self._type(node.type, within)
                length = int(self._number(node.dim)) * (item.length or 1)
                if not 0 < length < 1_000_000:
                    raise DeclarationError(f"an array has {length} elements")
                return replace(item, length=length)
            case c_ast.IdentifierType():
                return self._basic(node.names)
            case c_ast.Enum():
                return self._enum(node)
            case c_ast.Struct() | c_ast.Union():
                return self._struct(node, within)
        raise DeclarationError("a function, or an array of no length, can only be passed by pointer")

    def _basic(self, words: list[str]) -> Declarator:
        name = words[-1]
        if name in self.own_types:
            return replace(self.own_types[name], base=name)
        if name in self:
            return self._named(name)
        try:
            return named_type(words, {})
        except DeclarationError:
            raise self._unknown(" ".join(words)) from None

    def _named(self, name: str) -> Declarator:
        if name not in self._resolved:
            declaration = self.index.typedefs[name]
            nodes = [each for each in self.index.parse(declaration) if getattr(each, "name", "") == name]
            if not nodes:
                raise DeclarationError(f"cannot read the typedef of {name}")
            declared = self._type(nodes[0].type, declaration)
            if size := re.search(r"vector_size_*\s*\(\s*(\d+)", declaration.attributes):
                declared = _as_vector(declared, int(size[1]))
            elif not declared.stars and _OWN_LAYOUT.search(declaration.attributes):
                raise DeclarationError(f"{name} has a layout of its own, and can only be passed by pointer")
            self._resolved[name] = replace(declared, base=name)
        return self._resolved[name]

    def _definition(self, tag: str, kind: Any) -> tuple[Any, Declaration]:
        declaration = self.index.tags[tag]
        for node in _walk(self.index.parse(declaration)):
            if isinstance(node, kind) and tag.split()[1] == node.name and list(node):
                return node, declaration
        raise DeclarationError(f"cannot read {tag}")

    def _struct(self, node: Any, within: Declaration) -> Declarator:
        is_union = isinstance(node, c_ast.Union)
        tag = f"{'union' if is_union else 'struct'} {node.name}"
        if node.name in self.own_types:
            return self.own_types[node.name]
        if node.name and tag in self._resolved:
            if self._resolved[tag].element == VOID:
                raise DeclarationError(f"{tag} can only be passed by pointer")
            return self._resolved[tag]
        if node.decls is None:
            if tag not in self.index.tags:
                raise DeclarationError(f"the headers do not say what is in {tag}")
            node, within = self._definition(tag, type(node))
        # Until it is known, a field that points to it is opaque.
        self._resolved[tag] = Declarator("", tag, VOID)
        has_plain_fields = all(
            isinstance(each, c_ast.Decl) and not each.bitsize and not each.align for each in node.decls
        )
        if not has_plain_fields or within.under_pragma_pack or _OWN_LAYOUT.search(within.attributes):
            raise DeclarationError(
                "a structure with bit fields or its own layout can only be passed by pointer"
            )
        fields = [
            replace(self._type(each.type, within), name=each.name or f"unnamed{place}")
            for place, each in enumerate(node.decls)
        ]
        name = node.name or re.findall(r"\w+", within.code)[-1]
        declared = self._resolved[tag] = Declarator("", name, struct_of(name, fields, is_union))
        return declared

    def _enum(self, node: Any) -> Declarator:
        tag = f"enum {node.name}"
        if node.values is None and tag in self.index.tags:
            node, _ = self._definition(tag, c_ast.Enum)
        values: list[tuple[int, str]] = []
        with suppress(DeclarationError):
            names = [each.name for each in node.values.enumerators] if node.values else []
            values = [(self._enumerator(name), name) for name in names]
        is_large = any(value >= 2**31 for value, _ in values)
        return Declarator("", tag, "uint32" if is_large else "int32", enumerators=tuple(values))

    def _enumerator(self, name: str) -> int:
        declaration = self.index.enumerators.get(name)
        if name not in self._values and declaration and declaration not in self._enums_read:
            self._enums_read.add(declaration)
            for node in _walk(self.index.parse(declaration)):
                value = -1
                for each in node.enumerators if isinstance(node, c_ast.EnumeratorList) else ():
                    value = self._values[each.name] = (
                        int(self._number(each.value)) if each.value else value + 1
                    )
        if name not in self._values:
            raise DeclarationError(f"'{name}' is not a constant")
        return self._values[name]

    def _number(self, node: Any) -> Number:
        return constant(node, self._enumerator, lambda kind: self._type(kind, Declaration("", "")))


def _as_vector(element: Declarator, size: int) -> Declarator:
    instructions = {32: "avx", 64: "avx512f"}.get(size, "")
    if not element.is_number or size not in (16, 32, 64):
        raise DeclarationError(f"a vector of {size} bytes can only be passed by pointer")
    return replace(element, vector=Vector(size, instructions))


def _walk(nodes: Any) -> Iterator[Any]:
    for node in nodes:
        yield node
        yield from _walk(node)
