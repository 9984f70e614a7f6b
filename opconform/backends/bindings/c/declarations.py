"""C prototypes, structures and type names, as a header spells them."""

import ctypes
import re
from collections import ChainMap
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, Literal, NamedTuple, cast

from opconform.backends.bindings.outline import code_of, not_whole
from opconform.spec.errors import suggestion
from opconform.spec.yaml_nodes import YamlNode

VOID = "void"
# Each C type as a dtype, on the 64-bit systems that opconform runs on.
BUILT_IN = {
    VOID: VOID, "bool": "bool", "_Bool": "bool", "float": "float32", "double": "float64",
    "float32_t": "float32", "float64_t": "float64", "_Float16": "float16", "__fp16": "float16",
    "float16_t": "float16", "__bf16": "bfloat16", "bfloat16_t": "bfloat16",
    "char": "int8", "short": "int16", "int": "int32", "long": "int64", "long long": "int64",
    "unsigned char": "uint8", "unsigned short": "uint16", "unsigned": "uint32", "unsigned long": "uint64",
    "unsigned long long": "uint64", "size_t": "uint64", "uintptr_t": "uint64", "ssize_t": "int64",
    "ptrdiff_t": "int64", "intptr_t": "int64",
    **{f"{sign}int{bits}_t": f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)},
}  # fmt: skip
# Each vector type's element, its size in bytes, and the instructions that pass it. x86 has one type for all
# integers.
VECTORS = {
    **{
        f"__m{bits}{suffix}": (element, bits // 8, instructions)
        for bits, instructions in ((128, "sse2"), (256, "avx"), (512, "avx512f"))
        for suffix, element in (("", "float32"), ("d", "float64"), ("h", "float16"), ("i", VOID))
    },
    **{
        f"{kind}{bits}x{size * 8 // bits}_t": (f"{kind}{bits}", size, "neon")
        for kind, widths in (
            ("float", (16, 32, 64)),
            ("bfloat", (16,)),
            ("int", (8, 16, 32, 64)),
            ("uint", (8, 16, 32, 64)),
        )
        for bits in widths
        for size in (8, 16)
    },
}
# The name in ctypes of each dtype that can be passed by value.
CTYPES = {
    "bool": "c_bool",
    "float32": "c_float",
    "float64": "c_double",
    **{dtype: f"c_{dtype}" for dtype in BUILT_IN.values() if "int" in dtype},
}
INTEGER_WORDS = {"signed", "unsigned", "char", "short", "int", "long"}
QUALIFIERS = {"const", "volatile", "restrict", "__restrict", "__restrict__", "register", "struct"}
MAX_STRUCT_BYTES = 1 << 20
MAX_STRUCT_DEPTH = 16
_TOKEN = re.compile(r"\w+|\[[^\]]*\]|\S", re.ASCII)
# A library's macro for a qualifier, such as OPENBLAS_CONST.
_QUALIFIER_MACRO = re.compile(r"([A-Z0-9]+_+)*(CONST|RESTRICT)(_[A-Z0-9_]*)?")
_NAME = re.compile(r"[A-Za-z_]\w*", re.ASCII)


class Vector(NamedTuple):
    """A SIMD type."""

    size: int
    # What a CPU must have to hold it in a register. Empty if every CPU has that.
    instructions: str


@dataclass(frozen=True, eq=False)
class Struct:
    name: str
    fields: "Mapping[str, Declarator]"
    depth: int = 1
    is_union: bool = False

    @cached_property
    def has_union(self) -> bool:
        inner = [each.element for each in self.fields.values() if not each.stars]
        return self.is_union or any(isinstance(each, Struct) and each.has_union for each in inner)

    @cached_property
    def vector(self) -> "Vector | None":
        """If it is made of vectors."""
        return next(iter(self.fields.values())).passed_vector

    @cached_property
    def ctype(self) -> Any:
        fields = [(name, field.ctype) for name, field in self.fields.items()]
        return type(self.name, (ctypes.Union if self.is_union else ctypes.Structure,), {"_fields_": fields})


@dataclass(frozen=True)
class Declarator:
    """A type and a name, such as `const float *x`."""

    name: str
    # The type's name, as it was written.
    base: str
    # A dtype, "void", or a structure.
    element: str | Struct
    stars: int = 0
    # For an array within a structure.
    length: int | None = None
    # Set if `element` is that of a vector.
    vector: Vector | None = None
    # For an enum, the names of its values.
    enumerators: tuple[tuple[int, str], ...] = ()

    @property
    def passed_vector(self) -> Vector | None:
        """If it is a vector or a structure of them, and no pointer."""
        if self.stars:
            return None
        return self.element.vector if isinstance(self.element, Struct) else self.vector

    @property
    def is_number(self) -> bool:
        """Or a vector of them."""
        return not self.stars and isinstance(self.element, str) and bool(self.element != VOID or self.vector)

    @property
    def ctype(self) -> Any:
        if self.length is not None:
            return replace(self, length=None).ctype * self.length
        if self.stars:
            return ctypes.c_void_p
        if isinstance(self.element, Struct):
            return self.element.ctype
        if self.vector:
            return ctypes.c_uint8 * self.vector.size
        return None if self.element == VOID else getattr(ctypes, CTYPES[self.element])

    @cached_property
    def item(self) -> "Declarator":
        """One element of the array, or what it points to."""
        return replace(self, length=None) if self.length is not None else replace(self, stars=self.stars - 1)


Types = Mapping[str, Declarator]


@dataclass(frozen=True, eq=False)
class CFunction:
    result: Declarator
    parameters: tuple[Declarator, ...]

    @property
    def symbol(self) -> str:
        return self.result.name

    @property
    def parameter_names(self) -> tuple[str, ...]:
        return tuple(parameter.name for parameter in self.parameters)

    @property
    def returns(self) -> Literal["void", "integer", "bool", "other"]:
        element = self.result.element
        if self.result.stars or self.result.vector or isinstance(element, Struct) or "float" in element:
            return "other"
        return "void" if element == VOID else "bool" if element == "bool" else "integer"

    @property
    def returns_number(self) -> bool:
        return self.result.is_number

    @property
    def takes_numbers(self) -> bool:
        return bool(self.parameters) and all(each.is_number for each in self.parameters)

    @cached_property
    def vectors(self) -> tuple[Vector, ...]:
        """Those that it takes or returns by value."""
        return tuple(filter(None, (each.passed_vector for each in (self.result, *self.parameters))))

    def returned(self, field: str) -> Declarator:
        """Its result, or a field of that."""
        struct = self.result.element
        return struct.fields[field] if field and isinstance(struct, Struct) else self.result


class DeclarationError(ValueError):
    """Text that is not C, or is C that cannot be called."""


@cache
def bind(library: ctypes.CDLL, function: CFunction) -> Callable[..., Any]:
    """The function as a Python callable that takes numbers and addresses."""
    signature = ctypes.CFUNCTYPE(function.result.ctype, *(each.ctype for each in function.parameters))
    return signature((function.symbol, library))


def prototype(text: str, types: Types | None = None) -> CFunction:
    """For example `int relu(const float *x, float *y, int n);`."""
    head, opened, rest = text.removesuffix(";").rstrip().partition("(")
    if not opened or not rest.endswith(")"):
        raise DeclarationError("expected a prototype such as 'int relu(const float *x, float *y, int n)'")
    if "(" in rest or "..." in rest:
        raise DeclarationError(
            "a function with '...' or a callback cannot be bound: declare a callback as void *, "
            "or name the library's header under 'headers'"
        )
    types = types or {}
    # Words such as `extern`, or a macro that exports the function, come before its type.
    known = {*BUILT_IN, *VECTORS, *INTEGER_WORDS, *QUALIFIERS, *types, "enum"}
    words = _TOKEN.findall(head)
    first = next((place for place, word in enumerate(words) if word in known), 0)
    if len(words) < 2:
        raise DeclarationError(
            f"the prototype has no return type: write 'void {head}(...)' or 'int {head}(...)'"
        )
    result = _declarator(" ".join(words[first:]), types)
    listed = [] if rest[:-1].strip() in ("", VOID) else rest[:-1].split(",")
    parameters = [_declarator(each, types, unnamed=unnamed(place)) for place, each in enumerate(listed)]
    return function_of(result, parameters)


def unnamed(place: int) -> str:
    """What a binding calls a parameter that has no name."""
    return f"arg{place + 1}"


def function_of(result: Declarator, parameters: list[Declarator]) -> CFunction:
    if len({each.name for each in parameters}) < len(parameters):
        raise DeclarationError("two parameters have the same name")
    for each in (result, *parameters):
        # ctypes may put one in the wrong registers.
        if not each.stars and isinstance(each.element, Struct) and each.element.has_union:
            raise DeclarationError(f"{each.base} has a union, and can only be passed by pointer")
    return CFunction(_by_value(result, void=True), tuple(map(_by_value, parameters)))


def _by_value(declared: Declarator, void: bool = False) -> Declarator:
    passable = (
        declared.stars
        or declared.vector
        or isinstance(declared.element, Struct)
        or declared.element in CTYPES
    )
    if not passable and not (void and declared.element == VOID):
        raise DeclarationError(f"'{declared.name}' is a {declared.base}, which can only be passed by pointer")
    return declared


def _declarator(text: str, types: Types, in_struct: bool = False, unnamed: str = "") -> Declarator:
    """`unnamed` is its name if the text has only a type."""
    tokens = [token for token in _TOKEN.findall(text) if token not in QUALIFIERS]
    sizes = [token[1:-1].strip() for token in tokens if token[0] == "[" and len(token) > 1]
    words = [token for token in tokens if token != "*" and not (token[0] == "[" and len(token) > 1)]
    if stray := next((word for word in words if not _NAME.fullmatch(word)), None):
        raise DeclarationError(f"unexpected '{stray}' in '{text.strip()}'")
    words = [word for word in words[:-1] if word in types or not _QUALIFIER_MACRO.fullmatch(word)] + words[
        -1:
    ]
    is_type = len(words) < 2 or words[-1] in BUILT_IN or words[-1] in INTEGER_WORDS
    if is_type and words and unnamed:
        words.append(unnamed)
    elif is_type:
        raise DeclarationError(f"expected a type and a name, such as 'const float *x', not '{text.strip()}'")
    if len(sizes) > 1:
        raise DeclarationError(f"write '{words[-1]}' as an array of one dimension")
    declared = named_type(words[:-1], types)
    stars, length = declared.stars + tokens.count("*"), None
    if sizes and not in_struct:
        stars += 1
    elif sizes:
        if not re.fullmatch(r"[1-9][0-9]{0,5}", sizes[0]):
            raise DeclarationError(f"the length of '{words[-1]}' must be a number, not '{sizes[0]}'")
        length = int(sizes[0])
    return replace(declared, name=words[-1], stars=stars, length=length)


def named_type(words: list[str], types: Types) -> Declarator:
    base = " ".join(words)
    if INTEGER_WORDS.issuperset(words):
        kept = sorted((word for word in words if word not in ("signed", "int")), key="unsigned".__ne__)
        base = " ".join(kept) or "int"
    if words[-1] in types and words[:-1] in ([], ["enum"]):
        return replace(types[words[-1]], base=words[-1])
    if base in VECTORS:
        element, size, instructions = VECTORS[base]
        return Declarator("", base, element, vector=Vector(size, instructions))
    if words[0] == "enum" or base in BUILT_IN:
        return Declarator("", base, BUILT_IN.get(base, "int32"))
    hint = suggestion(base, [*BUILT_IN, *VECTORS, *types])
    if "did you mean" not in hint:
        hint = ""
    hint += f"{' Or' if hint else ';'} name its header under 'headers', or declare it under 'types'"
    raise DeclarationError(f"unknown C type '{base}'{hint}")


def _struct(name: str, text: str, types: Types) -> Struct:
    body = text.partition("{")[2].rpartition("}")[0] if "{" in text else text
    members: list[Declarator] = []
    for member in filter(str.strip, body.split(";")):
        first, *others = member.split(",")
        declared = [_declarator(first, types, in_struct=True)]
        declared += [_declarator(f"{declared[0].base} {other}", types, in_struct=True) for other in others]
        members += declared
    return struct_of(name, members)


def struct_of(name: str, members: list[Declarator], is_union: bool = False) -> Struct:
    fields: dict[str, Declarator] = {}
    for field in members:
        if field.name in fields:
            raise DeclarationError(f"two fields are named '{field.name}'")
        fields[field.name] = _by_value(field)
    # ctypes cannot align a vector, which matters only beside something else.
    if len({field.passed_vector for field in members}) > 1:
        raise DeclarationError("a structure that has a vector can hold only vectors of that size")
    inner = [field.element.depth for field in fields.values() if isinstance(field.element, Struct)]
    struct = Struct(name, fields, 1 + max(inner, default=0), is_union)
    if struct.depth > MAX_STRUCT_DEPTH or not 0 < ctypes.sizeof(struct.ctype) <= MAX_STRUCT_BYTES:
        raise DeclarationError(
            f"a structure has from 1 to {MAX_STRUCT_BYTES} bytes, and at most {MAX_STRUCT_DEPTH} levels"
        )
    return struct


def read_types(node: YamlNode | None, outer: Types | None = None) -> Types:
    """Each entry is another name for a type, or a structure's fields with a ';' after each.

    Entries may use the `outer` types.
    """
    own: dict[str, Declarator] = {}
    types = own if outer is None else ChainMap(own, cast("dict[str, Declarator]", outer))
    for name, entry in node.entries().items() if node else ():
        if not _NAME.fullmatch(name):
            raise entry.key_error(f"'{name}' is not the name of a C type")
        try:
            text = code_of(entry)
            if ";" in text:
                types[name] = Declarator(name, name, _struct(name, text, types))
            elif re.fullmatch(r"[A-Za-z_][\w ]*[ *]*", text, re.ASCII):
                types[name] = _declarator(f"{text} {name}_", types)
            else:
                raise DeclarationError(f"expected a type, or fields with a ';' after each, not '{text}'")
        except DeclarationError as error:
            raise entry.error(f"{name}: {error}") from None
    return own


def read_prototype(types: Types, node: YamlNode) -> CFunction:
    if "(" not in (code := code_of(node)):
        raise not_whole(node, ", unless 'headers' names the header that declares it")
    try:
        return prototype(code, types)
    except DeclarationError as error:
        raise node.error(str(error)) from None
