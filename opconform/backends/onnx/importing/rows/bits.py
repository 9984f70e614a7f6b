"""Ops on the bits of a number, on its class, and plain copies."""

from onnx.helper import tensor_dtype_to_np_dtype

from opconform.backends.onnx.importing.calls import (
    Operand,
    OurCall,
    Row,
    call,
    constant,
    outside_if,
)
from opconform.spec.dtypes import Array


def _is_inf(x: Array, *, detect_negative: int, detect_positive: int) -> OurCall:
    outside_if(not (detect_negative or detect_positive), "neither sign")
    return call("isposinf" if not detect_negative else "isinf" if detect_positive else "isneginf", x)


def _dropout(
    x: Array, rate: Array | None = None, training: Array | None = None, *, ratio: float, seed: int, opset: int
) -> tuple[Operand, ...]:
    """The ratio was an attribute before it was an input. Neither it nor the seed matters in inference."""
    outside_if(training and (rate is None or rate != 0), "random numbers")
    if opset < 12:
        # What the mask holds in inference was not yet defined.
        return (x,)
    return x, call("full", constant(True, bool), shape=x.shape)


ROWS: dict[str, Row] = {
    "BitCast": lambda x, *, to: call("bitcast", x, dtype=tensor_dtype_to_np_dtype(to).name),
    "BitShift": lambda a, b, *, direction: call(f"bitwise_{direction.lower()}_shift", a, b),
    "BitwiseNot": lambda x: call("bitwise_not", x),
    "Dropout": _dropout,
    "Identity": lambda x: call("identity", x),
    "IsInf": _is_inf,
}
