"""Arguments of Java constructors, as data: a route passes them, and a reproducer writes them out."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from opconform.backends.jvm.dtypes import JAVA_NAMES
from opconform.backends.jvm.objects import JPYPE_PRIMITIVES, Java, array_class, java
from opconform.backends.nd4j.arrays import DATA_TYPE

Primitive = Literal["boolean", "int", "long", "float", "double"]


@dataclass(frozen=True)
class Scalar:
    """A number of one exact type, where a plain one would choose another overload."""

    type: Primitive
    value: float


@dataclass(frozen=True)
class Vector:
    type: Primitive
    values: tuple[float, ...]


@dataclass(frozen=True)
class Boxed:
    """A java.lang.Integer."""

    value: int


@dataclass(frozen=True)
class Constant:
    """A constant of the enum with this binary name."""

    enum: str
    name: str


@dataclass(frozen=True)
class Built:
    """What `builder()` of the class with this binary name builds, once it is given these fields."""

    owner: str
    fields: Mapping[str, Any]


@dataclass(frozen=True)
class TypeCode:
    """The integer by which native code knows a dtype."""

    dtype: str


def ints(values: Iterable[int]) -> Vector:
    return Vector("int", tuple(values))


def longs(values: Iterable[int]) -> Vector:
    return Vector("long", tuple(values))


def data_type(dtype: str) -> Constant:
    return Constant(DATA_TYPE, JAVA_NAMES[dtype])


def to_java(argument: Any) -> Java:
    match argument:
        case Vector():
            return array_class(JPYPE_PRIMITIVES[argument.type])(argument.values)
        case Scalar():
            return JPYPE_PRIMITIVES[argument.type](argument.value)
        case Boxed():
            return java("java.lang.Integer")(argument.value)
        case Constant():
            return java(argument.enum).valueOf(argument.name)
        case TypeCode():
            return to_java(data_type(argument.dtype)).toInt()
        case Built():
            builder = java(argument.owner).builder()
            for name, value in argument.fields.items():
                getattr(builder, name)(to_java(value))
            return builder.build()
    return argument
