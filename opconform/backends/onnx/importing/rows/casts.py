"""Conversions between dtypes."""

from onnx.helper import tensor_dtype_to_np_dtype

from opconform.backends.onnx.importing.calls import (
    OurCall,
    Row,
    call,
    outside_if,
)
from opconform.spec.dtypes import ALL_DTYPES, Array, dtype_name


def _converted(x: Array, dtype: str, saturate: int) -> OurCall:
    """`saturate` bears only on the 8-bit floats."""
    outside_if(dtype not in ALL_DTYPES, "a dtype that no spec has")
    return call("cast", x, dtype=dtype, saturate=bool(saturate) if dtype.startswith("float8") else None)


ROWS: dict[str, Row] = {
    "Cast": lambda x, *, to, saturate: _converted(x, tensor_dtype_to_np_dtype(to).name, saturate),
    "CastLike": lambda x, like, *, saturate: _converted(x, dtype_name(like), saturate),
}
