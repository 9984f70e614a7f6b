"""Conversions between dtypes."""

from onnx.helper import tensor_dtype_to_np_dtype

from benchmarks.onnx_nodes.calls import OurCall, Row, call, outside_if
from opconform.spec.dtypes import ALL_DTYPES, Array, dtype_name


def _cast(x: Array, *, to: int, saturate: int) -> OurCall:
    dtype = tensor_dtype_to_np_dtype(to).name
    outside_if(dtype not in ALL_DTYPES, "a dtype that no spec has")
    return call("cast", x, dtype=dtype, saturate=bool(saturate))


def _cast_like(x: Array, like: Array, *, saturate: int) -> OurCall:
    return call("cast", x, dtype=dtype_name(like), saturate=bool(saturate))


ROWS: dict[str, Row] = {"Cast": _cast, "CastLike": _cast_like}
