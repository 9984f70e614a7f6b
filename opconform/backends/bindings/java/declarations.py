"""Read the declaration of a Java method or constructor, as it is pasted from its source."""

import re
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from opconform.backends.bindings.java.java_types import OBJECT, PRIMITIVES, JavaType
from opconform.backends.bindings.outline import not_whole
from opconform.spec.yaml_nodes import YamlNode

MAX_LENGTH = 2000
MAX_NESTING = 8
CONSTRUCTOR = "<init>"
# The argument that says which result a returned array is. No parameter can have this name.
RETURNED = "return"
MODIFIERS = frozenset(
    "public protected private static final native synchronized strictfp abstract default".split()  # noqa: SIM905
)
NAME = re.compile(r"(?!\d)[\w$]+(\.(?!\d)[\w$]+)*")
_COMMENT_OR_ANNOTATION = re.compile(r"/\*.*?\*/|//[^\n]*|@[\w$.]+(\([^()]*\))?", re.DOTALL)
_TOKEN = re.compile(rf"{NAME.pattern}|\.\.\.|\S")


class Parameter(NamedTuple):
    name: str
    type: JavaType


@dataclass(frozen=True, eq=False)
class Method:
    declaration: YamlNode
    # The name of its class, and the place that gives it. Empty until `class` has filled it in.
    owner: str
    owner_node: YamlNode
    name: str
    parameters: tuple[Parameter, ...]
    result: JavaType
    # The earlier call that returns the object to call it on. `owner` is then the name of that object.
    receiver: "Method | None" = None
    # The class whose instance methods are called on what it returns.
    instance_of: str = ""
    # Whether it returns results in arrays or buffers.
    returns_tensors: bool = False

    @property
    def parameter_names(self) -> tuple[str, ...]:
        """Its parameters, then its receiver, then where its returned tensors belong."""
        more = [self.owner] * bool(self.receiver) + [RETURNED] * self.returns_tensors
        return (*(each.name for each in self.parameters), *more)

    @property
    def returns(self) -> Literal["void", "integer", "bool", "other"]:
        if self.result.name == "void":
            return "void"
        if self.result.scalar in (None, "float", "double"):
            return "other"
        return "bool" if self.result.scalar == "boolean" else "integer"

    @property
    def returns_number(self) -> bool:
        return self.result.scalar is not None

    @property
    def takes_numbers(self) -> bool:
        is_plain = self.name != CONSTRUCTOR and not self.receiver and not self.returns_tensors
        return is_plain and bool(self.parameters) and all(each.type.scalar for each in self.parameters)

    @property
    def symbol(self) -> str:
        return self.result.simple_name if self.name == CONSTRUCTOR else self.name

    def __str__(self) -> str:
        return signature(self.name, self.result, [each.type for each in self.parameters])


def signature(name: str, result: JavaType, parameters: "list[JavaType] | tuple[JavaType, ...]") -> str:
    start = f"new {result}" if name == CONSTRUCTOR else f"{result} {name}"
    return f"{start}({', '.join(map(str, parameters))})"


def read_declaration(node: YamlNode) -> Method:
    if len(node.text()) > MAX_LENGTH:
        raise node.error(f"the declaration is longer than the limit of {MAX_LENGTH} characters")
    if NAME.fullmatch(node.text()):
        raise not_whole(node)
    try:
        return _Tokens(node.text()).method(node)
    except ValueError as error:
        raise node.error(f"{error}, in: {' '.join(node.text().split())}") from None


def read_type(text: str) -> JavaType:
    """A type as reflection names it. One that is too intricate to read matches no declaration."""
    try:
        return _Tokens(text).type()
    except ValueError:
        return JavaType(text)


class _Tokens:
    def __init__(self, text: str) -> None:
        self.rest = [match[0] for match in _TOKEN.finditer(_COMMENT_OR_ANNOTATION.sub(" ", text))][::-1]

    def take(self, *tokens: str) -> bool:
        found = bool(self.rest) and self.rest[-1] in tokens
        if found:
            self.rest.pop()
        return found

    def expected(self, what: str) -> ValueError:
        if self.rest and self.rest[-1] == "*":
            return ValueError("Java has no pointers: write float[] x, or FloatBuffer x")
        return ValueError(f"expected {what} " + (f"before '{self.rest[-1]}'" if self.rest else "at the end"))

    def need(self, token: str, what: str = "") -> None:
        if not self.take(token):
            raise self.expected(what or f"'{token}'")

    def name(self, what: str) -> str:
        if not self.rest or not NAME.fullmatch(self.rest[-1]) or self.rest[-1] == RETURNED:
            raise self.expected(what)
        return self.rest.pop()

    def method(self, node: YamlNode) -> Method:
        while self.take(*MODIFIERS):
            pass
        bounds = self.type_variables()
        is_new, result = self.take("new"), self.type().bounded(bounds)
        # A constructor is pasted without `new`, but so is a method whose result type was forgotten.
        if is_new or self.rest[-1:] == ["("]:
            if not (is_new or result.simple_name[:1].isupper()):
                raise ValueError(
                    f"expected the result's type before '{result.name}', such as void or float[]"
                )
            owner, name = result.name, CONSTRUCTOR
        else:
            owner, _, name = self.name("the method's name").rpartition(".")
        parameters = tuple(Parameter(name, kind.bounded(bounds)) for name, kind in self.parameters())
        while self.take("throws", ","):
            self.name("an exception")
        self.take(";", "{")
        if self.rest:
            raise self.expected("the end of the declaration")
        return Method(node, owner, node, name, parameters, result)

    def type_variables(self) -> dict[str, JavaType]:
        """Those of a generic method, each with its first bound."""
        bounds: dict[str, JavaType] = {}
        if self.take("<"):
            while not bounds or self.take(","):
                name = self.name("a type variable")
                bounds[name] = self.type() if self.take("extends") else JavaType(OBJECT)
                while self.take("&"):
                    self.type()
            self.need(">")
        return bounds

    def parameters(self) -> tuple[Parameter, ...]:
        self.need("(")
        parameters: dict[str, JavaType] = {}
        while not self.take(")"):
            if parameters:
                self.need(",", "',' or ')'")
            self.take("final")
            kind = self.type()
            name = self.name(f"a name for the parameter of type {kind}")
            if name in parameters:
                raise ValueError(f"two parameters are named '{name}'")
            parameters[name] = self.brackets(kind)
        return tuple(Parameter(*each) for each in parameters.items())

    def type(self, depth: int = 0) -> JavaType:
        if depth > MAX_NESTING:
            raise ValueError(f"a type is nested deeper than the limit of {MAX_NESTING} levels")
        if self.take("?") and not self.take("extends", "super"):
            return JavaType(OBJECT)
        name, arguments = self.name("a type"), []
        if name not in PRIMITIVES and self.take("<"):
            arguments.append(self.type(depth + 1))
            while self.take(","):
                arguments.append(self.type(depth + 1))
            self.need(">")
        return self.brackets(JavaType(name, 0, tuple(arguments)))

    def brackets(self, kind: JavaType) -> JavaType:
        dimensions = kind.dimensions
        while self.take("["):
            self.need("]")
            dimensions += 1
        dimensions += self.take("...")
        if dimensions > MAX_NESTING:
            raise ValueError(f"an array has more than the limit of {MAX_NESTING} dimensions")
        return replace(kind, dimensions=dimensions)
