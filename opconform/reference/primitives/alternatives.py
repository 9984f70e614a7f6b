"""Quantities that correct kernels compute in more than one way."""

from opconform.reference.bounds import hull
from opconform.reference.registry import elementwise, helper
from opconform.reference.value import Mode, Value


@elementwise
@helper
def either(mode: Mode, first: Value, second: Value) -> Value:
    """Two formulas for one quantity: the value of the first, with room for the error of each."""
    if not (isinstance(first, Value) and isinstance(second, Value) and first.dtype == second.dtype):
        raise TypeError("either() needs two tensors of one dtype")
    return hull(first.data, first, second)
