"""Move tensors into and out of MNN's variables, and differentiate them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, TypeAlias

import MNN
import numpy as np

from opconform.backends.protocol import CorruptedError, RefusedError
from opconform.spec.dtypes import Array, Shape, dtype_name

Var: TypeAlias = Any
Ints = Sequence[int]

# The raw binding. The public wrappers insert a Cast, which has no gradient.
F = MNN.expr._F

DTYPES = {"float32": F.float, "int32": F.int, "uint8": F.uint8}
# Only a converted model gives int8.
_DTYPE_NAMES = {F.int8: "int8", **{mnn_dtype: name for name, mnn_dtype in DTYPES.items()}}
_HELD_AS = {"bool": np.int32, "int8": np.int32, "int64": np.int32, "float16": np.float32}


def native(array: Array) -> Array:
    return array.astype(held) if (held := _HELD_AS.get(dtype_name(array))) else array


def constant(array: Array, layout: Any = F.NCHW) -> Var:
    """The array's memory, labelled with an unpacked layout."""
    array = native(array)
    return F.const(array, array.shape, layout, DTYPES[dtype_name(array)])


def integers(values: Any) -> Var:
    return constant(np.array(values, np.int32))


def converted(array: Array, layout: Any) -> Var:
    """An NCHW array, which MNN itself rearranges into the layout."""
    variable = F.convert(constant(array), layout)
    # Otherwise the conversion is fused with the op under test.
    variable.fix_as_const()
    return variable


def placeholder(array: Array, layout: Any) -> Var:
    return F.placeholder(array.shape, layout, DTYPES[dtype_name(native(array))])


def type_of(variable: Var) -> tuple[str, Shape]:
    if not variable.valid:
        raise RefusedError("shape inference failed")
    return _DTYPE_NAMES[variable.dtype], tuple(variable.shape)


def read(variable: Var) -> Array:
    """Compute a variable and copy it out, unpacked."""
    dtype, shape = type_of(variable)
    if variable.data_format == F.NC4HW4:
        variable = F.convert(variable, F.NCHW)
    # `read` runs the op and gives a view that owns nothing. It raises on failure, and for an empty result.
    with suppress(SystemError):
        return variable.read().copy()
    if min(shape, default=1) != 0:
        raise RefusedError("the op could not be computed")
    return np.empty(shape, dtype)


def elements(variable: Var) -> list[Any]:
    """For an input that MNN stores among an op's parameters."""
    return read(variable).ravel().tolist()


def check_unchanged(variable: Var, array: Array) -> None:
    if read(variable).tobytes() != native(array).tobytes():
        raise CorruptedError("an input was changed")


def differentiate(outputs: Sequence[Var], cotangents: Sequence[Var], parameter: Var) -> Var:
    # One parameter at a time, because MNN silently leaves out those that it cannot differentiate.
    _, gradients = MNN.optim.Grad().grad(list(outputs), list(cotangents), [parameter])
    if not gradients:
        raise RefusedError("autodiff gave no gradient")
    return gradients[0]
