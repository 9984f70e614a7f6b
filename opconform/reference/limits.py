"""How much the reference may compute. A case with small inputs and outputs can have a huge step."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from opconform.spec.errors import InvalidInputError, UsageError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# In the result of an op.
MAX_COMPUTED_ELEMENTS = 1 << 25
# In an array inside a primitive, such as its windows. A bilinear resize has nine for each output.
MAX_HELD_ELEMENTS = 1 << 26
# In all the pieces of a step that is computed in pieces, and in one of them where it can be that small.
MAX_READ_ELEMENTS = 1 << 28
PIECE_ELEMENTS = 1 << 23


class TooLargeError(UsageError):
    """A valid case whose reference would take too much memory or time."""


class TooLargeResultError(InvalidInputError):
    """An op, or a step of one, whose result is past the limit."""


def is_about_size(error: BaseException) -> bool:
    """A formula reports what its steps raise under its own file and line."""
    kinds = (TooLargeError, TooLargeResultError, MemoryError)
    return isinstance(error, kinds) or (error.__cause__ is not None and is_about_size(error.__cause__))


def check_elements(what: str, count: int, limit: int = MAX_HELD_ELEMENTS) -> None:
    if count > limit:
        raise TooLargeError(f"{what} would have {count:,} elements, past the limit of {limit:,}")


def within_memory(compute: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """For a machine that has less memory than the limits allow for."""

    @wraps(compute)
    def guarded(*args: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        try:
            return compute(*args, **keywords)
        except MemoryError as error:
            raise TooLargeError(f"there is not enough memory for the reference. {error}".strip()) from None

    return guarded
