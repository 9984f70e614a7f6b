"""Dims of an output whose size depends on the data, such as the number of elements that are not zero.

A spec writes one as `up_to(n)`. Its size is whatever the reference gives, and n is all that types can say.
"""

from typing import Any

from opconform.spec.closures import no_tensor_arithmetic
from opconform.spec.dtypes import Shape, TensorType
from opconform.spec.errors import UnspecifiedError

UP_TO = "up_to"
# The assumption that every op with an open dim has.
SIZE_IS_CERTAIN = "size_is_certain"
# In a shape that inference is held to, a dim that it may answer as it likes. Reproducers restate this.
ANY_SIZE = -1


class UpTo(int):
    """An open dim. As a number it is the most that the dim can be."""

    def __repr__(self) -> str:
        return f"<={int(self)}"


class UncertainSizeError(UnspecifiedError):
    """Input on which correct kernels may give outputs of different sizes."""

    def __init__(self, op: str, problem: str) -> None:
        super().__init__(op, SIZE_IS_CERTAIN, f"the size of the result has no right answer: {problem}")


def up_to(_: object, most: int) -> UpTo:
    if type(most) is not int or most < 0:
        raise TypeError(f"{UP_TO}() takes the largest size that the dim can have, not {most!r}")
    return UpTo(most)


def call_in_shape(name: str, args: list[Any], keywords: dict[str, Any]) -> Any:
    """Runs the one function that only an output's shape has."""
    if name == UP_TO:
        return up_to(None, *args, **keywords)
    return no_tensor_arithmetic(name, args, keywords)


def without_open_sizes(declared: TensorType) -> TensorType:
    shape = tuple(ANY_SIZE if isinstance(size, UpTo) else size for size in declared.shape)
    return TensorType(declared.dtype, shape)


def largest(declared: TensorType) -> TensorType:
    return TensorType(declared.dtype, tuple(map(int, declared.shape)))


def shape_fits(shape: Shape, declared: Shape) -> bool:
    return len(shape) == len(declared) and all(
        size <= wanted if isinstance(wanted, UpTo) else wanted in (size, ANY_SIZE)
        for size, wanted in zip(shape, declared, strict=True)
    )


def is_uncertain_size(error: BaseException) -> bool:
    """A formula reports what its steps raise under its own file and line."""
    cause = error.__cause__
    return isinstance(error, UncertainSizeError) or (cause is not None and is_uncertain_size(cause))
