"""Call a method by reflection, and turn what it throws into a refusal."""

from typing import Any

import numpy as np

from opconform.backends.bindings.java import carriers
from opconform.backends.bindings.java.declarations import CONSTRUCTOR
from opconform.backends.bindings.java.java_types import JavaType
from opconform.backends.bindings.java.lowering import JavaNumber, Word
from opconform.backends.bindings.java.members import Member, load_problem
from opconform.backends.jvm.objects import JPYPE_PRIMITIVES, Java, java, objects
from opconform.backends.protocol import RefusedError
from opconform.spec.yaml_nodes import YamlNode


def java_value(lowered: Any) -> Any:
    """A number, a word or null."""
    match lowered:
        case JavaNumber(primitive, value):
            return JPYPE_PRIMITIVES[primitive](np.float32(value) if primitive == "float" else value)
        case Word(kind, text):
            if kind.constants is None:
                return text
            return java(kind.name).class_.getEnumConstants()[kind.constants.index(text)]
    return lowered


def java_items(kind: JavaType, values: list[Any]) -> Java:
    if kind.dimensions:
        return carriers.java_class(kind)(values)
    return java("java.util.ArrayList")(java("java.util.Arrays").asList(objects("java.lang.Object", values)))


def call(member: Member, node: YamlNode, receiver: Java, arguments: list[Any]) -> Java:
    try:
        if member.name == CONSTRUCTOR:
            return member.handle.newInstance(objects("java.lang.Object", arguments))
        return member.handle.invoke(receiver, objects("java.lang.Object", arguments))
    except java("java.lang.reflect.InvocationTargetException") as error:
        thrown = error.getCause()
    except java("java.lang.IllegalArgumentException"):
        raise node.error(f"what an earlier call returned does not fit a parameter of {member}") from None
    # No verdict on the kernel: it could not be run at all.
    if isinstance(thrown, java("java.lang.LinkageError")):
        raise node.error(f"{member} cannot run: {load_problem(thrown)}") from None
    raise RefusedError(described(thrown)) from None


def described(thrown: Java) -> str:
    """Its class, its message, and the line of the user's code that it came from."""
    message = thrown.getLocalizedMessage()
    text = thrown.getClass().getSimpleName() + (f": {message}" if message else "")
    for frame in thrown.getStackTrace():
        if not (frame.getModuleName() or "").startswith(("java.", "jdk.")) and frame.getFileName():
            return f"{text} (at {frame.getFileName()}:{frame.getLineNumber()})"
    return text


def not_null(answer: Java, source: str) -> Java:
    if answer is None:
        raise RefusedError(f"{source} returned null")
    return answer
