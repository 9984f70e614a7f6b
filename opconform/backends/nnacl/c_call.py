"""Plain C functions, declared by prototype and called by parameter name, in any library."""

import ctypes
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np

from opconform.backends.nnacl.guarded import Buffer, Buffers
from opconform.backends.protocol import RefusedError
from opconform.spec.dtypes import NUMPY_DTYPES

SCALAR_TYPES: dict[str, Any] = {
    "bool": ctypes.c_bool,
    "float": ctypes.c_float,
    "int": ctypes.c_int,
    "int64_t": ctypes.c_int64,
    "size_t": ctypes.c_size_t,
    "uint16_t": ctypes.c_uint16,
}
ELEMENT_DTYPES = {"bool": "bool", "float": "float32", "int": "int32", "int64_t": "int64"}
_DECLARATOR = re.compile(r"\s*(?:const\s+)?(\w+)(?:\s*(\*+)\s*|\s+)(\w+)\s*")


@dataclass(frozen=True)
class Declarator:
    """A type and a name, such as `const float *x`."""

    base: str
    stars: str
    name: str

    @classmethod
    def parse(cls, text: str) -> "Declarator":
        match = _DECLARATOR.fullmatch(text)
        if match is None:
            raise ValueError(f"not a C type and name: {text!r}")
        return cls(*match.groups(""))

    @property
    def ctype(self) -> Any:
        if self.stars:
            return ctypes.c_void_p
        return None if self.base == "void" else SCALAR_TYPES[self.base]

    @property
    def dtype(self) -> str:
        """The dtype of the array that it points to."""
        return ELEMENT_DTYPES[self.base]


@dataclass(frozen=True)
class CFunction:
    """For example `int Relu(const float *x, int n, float *out)`."""

    prototype: str

    @cached_property
    def result(self) -> Declarator:
        return Declarator.parse(self.prototype.partition("(")[0])

    @cached_property
    def parameters(self) -> tuple[Declarator, ...]:
        listed = self.prototype.partition("(")[2].removesuffix(")")
        return tuple(Declarator.parse(text) for text in listed.split(",") if text)

    @property
    def symbol(self) -> str:
        return self.result.name

    def parameter(self, name: str) -> Declarator:
        return next(parameter for parameter in self.parameters if parameter.name == name)


@cache
def bind(library: ctypes.CDLL, function: CFunction) -> Callable[..., Any]:
    """The function as a Python callable that takes numbers and addresses."""
    signature = ctypes.CFUNCTYPE(function.result.ctype, *(each.ctype for each in function.parameters))
    return signature((function.symbol, library))


def check_status(source: str, status: int | None) -> None:
    if status:
        raise RefusedError(f"{source} returned status {status}")


@dataclass(frozen=True)
class Native:
    """A loaded library, and the guarded buffers of one case."""

    library: ctypes.CDLL
    buffers: Buffers

    def value(self, function: CFunction, /, **arguments: Any) -> Any:
        """Call the function with the arguments that its prototype names, and return its result.

        A pointer takes an array (as a guarded input), a Buffer, a ctypes object or an address.
        """
        values = [self._convert(each, arguments[each.name]) for each in function.parameters]
        return bind(self.library, function)(*values)

    def call(self, function: CFunction, /, **arguments: Any) -> None:
        """Like `value`, for a function that returns nothing or a status that is 0 for success."""
        check_status(function.symbol, self.value(function, **arguments))

    def _convert(self, parameter: Declarator, argument: Any) -> Any:
        if isinstance(argument, np.ndarray):
            argument = self.buffers.input(parameter.name, argument)
        if isinstance(argument, Buffer):
            if parameter.base != "void" and argument.dtype != NUMPY_DTYPES[parameter.dtype]:
                raise TypeError(f"{parameter.name} points to {parameter.base}, not to {argument.dtype}")
            return argument.address
        if isinstance(argument, ctypes.Structure | ctypes.Array):
            return ctypes.addressof(argument)
        return argument
