"""The Java statements of one ND4J reproducer: its arrays, and the arguments of its calls."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from opconform.backends.jvm.dtypes import JAVA_NAMES
from opconform.backends.jvm.reproducer.listing import Listing
from opconform.backends.jvm.reproducer.members import java_file
from opconform.backends.jvm.reproducer.text import number, numbers, string
from opconform.backends.nd4j.arguments import Boxed, Built, Constant, Scalar, TypeCode, Vector
from opconform.backends.nd4j.arrays import Layout
from opconform.backends.nd4j.jvm import class_name
from opconform.spec.dtypes import Array, Shape, dtype_name


@dataclass
class OpWriter:
    """What `Arena` and `to_java` do, written out."""

    layout: Layout
    # The call's inputs and cotangents, as ND4J holds them.
    inputs: Sequence[Array]
    dy: Sequence[Array]
    labels: Sequence[str]
    listing: Listing = field(default_factory=lambda: Listing(java_file(__file__, "Tensors.java")))
    setup: list[str] = field(default_factory=list)
    call: list[str] = field(default_factory=list)

    def input(self, value: Array, *, in_place: bool = False) -> str:
        """The name of a new variable that holds `value`."""
        name, dtype = self.listing.name(self.label(value)), dtype_name(value)
        is_view = self.layout == "view" and value.size
        blank = (
            f"strided({type_and_shape(dtype, value.shape)})" if is_view else self._zeros(dtype, value.shape)
        )
        words = self.listing.words(value, name, nan_bits=True)
        self.setup.append(f"INDArray {name} = {'fill' if in_place else 'input'}({blank}, {words});")
        return name

    def output(self, dtype: str, shape: Shape) -> str:
        name, is_prefilled = self.listing.name("output"), self.layout == "prefilled" and 0 not in shape
        blank = f"prefilled({type_and_shape(dtype, shape)})" if is_prefilled else self._zeros(dtype, shape)
        self.setup.append(f"INDArray {name} = {blank};")
        return name

    def label(self, value: Array) -> str:
        labelled = [*zip(self.labels, self.inputs, strict=False), *(("dy", dy) for dy in self.dy)]
        return next((label for label, each in labelled if each is value), "constant")

    def new(self, path: str, arguments: Sequence[str]) -> None:
        """Construct an op's class as `op`."""
        self.call.append(f"var op = new {self.listing.imported(class_name(path))}({', '.join(arguments)});")

    def argument(self, argument: Any) -> str:
        match argument:
            case None:
                return "null"
            case str():
                return string(argument)
            case Vector():
                cast = "(float) " if argument.type == "float" else ""
                return f"new {argument.type}[] {{{', '.join(cast + number(v) for v in argument.values)}}}"
            case Scalar():
                return f"({argument.type}) {number(argument.value)}"
            case Boxed():
                return f"Integer.valueOf({argument.value})"
            case Constant():
                return f"{self.listing.imported(argument.enum)}.{argument.name}"
            case TypeCode():
                return f"{JAVA_NAMES[argument.dtype]}.toInt()"
            case Built():
                fields = "".join(
                    f".{name}({self.argument(value)})" for name, value in argument.fields.items()
                )
                return f"{self.listing.imported(argument.owner)}.builder(){fields}.build()"
            case np.ndarray():
                return self.input(argument, in_place=True)
        return number(argument)

    def _zeros(self, dtype: str, shape: Shape) -> str:
        return f"zeros({type_and_shape(dtype, shape)}, '{'f' if self.layout == 'f' else 'c'}')"


def type_and_shape(dtype: str, shape: Shape) -> str:
    return f"{JAVA_NAMES[dtype]}, shape({numbers(shape)})"
