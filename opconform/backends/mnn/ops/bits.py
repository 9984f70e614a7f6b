"""Shifts, and the binary functions that only MNN.numpy has."""

import MNN

from opconform.backends.mnn.binding import INT, MnnBinding
from opconform.backends.mnn.model_ops import load_op, model

_LEFTSHIFT, _RIGHTSHIFT = 27, 28

BINDINGS = (
    model(
        "bitwise_left_shift",
        "BinaryOp",
        lambda a, b: load_op("BinaryOp", [a, b], opType=_LEFTSHIFT),
        dtypes=INT,
    ),
    model(
        "bitwise_right_shift",
        "BinaryOp",
        lambda a, b: load_op("BinaryOp", [a, b], opType=_RIGHTSHIFT),
        dtypes=INT,
    ),
    *(
        MnnBinding(op, f"numpy.{op}", getattr(MNN.numpy, op), layouts=("NCHW",))
        for op in ("hypot", "logaddexp", "copysign")
    ),
)
