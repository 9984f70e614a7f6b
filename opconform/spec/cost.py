"""The limits on what one evaluation of an expression may build and do."""

import math
from typing import Any

from opconform.spec.tensor import Tensor

MAX_LIST = 100_000
# Counting the items of the lists in it, which may all be one list and so have cost nothing to make.
MAX_NESTED_ITEMS = 400_000
MAX_INTEGER_BITS = 256
# Of a tensor that a condition computes, unless an operand has more.
MAX_ELEMENTS = 2**26
MAX_ITERATIONS = 200_000
# What the body of a loop may do, counted in list items that it reads.
MAX_WORK = 10_000_000
WORK_PER_NODE = 2
WORK_PER_TENSOR = 500
ELEMENTS_PER_WORK = 32

NUMBERS = frozenset((int, bool, float))
_CONTAINERS = frozenset((tuple, dict, str))


def limited(result: Any) -> Any:
    if isinstance(result, int) and result.bit_length() > MAX_INTEGER_BITS:
        raise OverflowError(f"an integer is past the limit of {MAX_INTEGER_BITS} bits")
    return result


def check_length(length: int) -> None:
    if length > MAX_LIST:
        raise OverflowError(f"a list is past the limit of {MAX_LIST} items")


def check_elements(elements: int, of_operand: int) -> None:
    if elements > max(MAX_ELEMENTS, of_operand):
        raise OverflowError(f"a tensor is past the limit of {MAX_ELEMENTS} elements")


def nested_items(value: Any) -> int:
    if type(value) is dict:
        value = (*value, *value.values())
    if type(value) is not tuple:
        return len(value) if type(value) is str else 0
    count = len(value)
    if _CONTAINERS.isdisjoint(map(type, value)):
        return count
    for item in value:
        count += nested_items(item)
        if count > MAX_NESTED_ITEMS:
            raise OverflowError(f"nested lists are past the limit of {MAX_NESTED_ITEMS} items")
    return count


def sized(result: Any) -> Any:
    """The result, unless its nested lists are past the limit."""
    nested_items(result)
    return result


def work_of(operand: Any) -> int:
    if isinstance(operand, Tensor):
        return WORK_PER_TENSOR + math.prod(operand.shape) // ELEMENTS_PER_WORK
    return nested_items(operand)
