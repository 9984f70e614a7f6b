"""Java's classes and arrays, as seen from Python."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import jpype
import numpy as np

# JPype's proxies have no static types.
Java = Any

_PRIMITIVES = ("boolean", "byte", "char", "short", "int", "long", "float", "double")
JPYPE_PRIMITIVES = {name: getattr(jpype, f"J{name.title()}") for name in _PRIMITIVES}


@cache
def java(name: str) -> Java:
    return jpype.JClass(name)


def numbers(array: Java) -> list[int]:
    return np.asarray(array).tolist()


def objects(element: str, values: Iterable[Java]) -> Java:
    return array_class(java(element))(tuple(values))


@cache
def array_class(element: Java) -> Java:
    return jpype.JArray(element)
