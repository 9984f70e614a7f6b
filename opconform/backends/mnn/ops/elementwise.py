"""Unary and binary ops."""

import MNN

from opconform.backends.mnn.binding import (
    BOOL,
    EVERY_INPUT,
    INT,
    NUMBERS,
    UNPACKED,
    MnnBinding,
    express,
)
from opconform.backends.mnn.model_ops import load_op, model
from opconform.backends.mnn.variables import DTYPES, F
from opconform.backends.protocol import Limit

_SMOOTH = (
    *("exp", "expm1", "log", "log1p", "sqrt", "rsqrt", "reciprocal", "erf", "erfc"),
    *("sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "asinh", "acosh", "atanh"),
)
_COMPARISONS = ("equal", "not_equal", "less", "less_equal", "greater", "greater_equal")
_LOGICALXOR = 26

_EQUAL_SHAPES = Limit("Eltwise does not broadcast", lambda call: call.inputs[0].shape != call.inputs[1].shape)


def _eltwise(op: str, name: str, **conventions: str) -> MnnBinding:
    function = getattr(F, name)
    return MnnBinding(
        op,
        f"expr.{name}",
        lambda a, b: function(a, b, []),
        gradients=EVERY_INPUT,
        limits=(_EQUAL_SHAPES,),
        conventions=conventions,
    )


BINDINGS = (
    *(express(op, op, gradients=EVERY_INPUT) for op in _SMOOTH),
    *(express(op, op, dtypes=NUMBERS, gradients=EVERY_INPUT) for op in ("abs", "negative", "square")),
    express("sign", "sign", dtypes=NUMBERS),
    express("floor", "floor"),
    express("ceil", "ceil"),
    express("round", "round", conventions={"rounding": "half_away"}),
    *(
        MnnBinding(op, f"numpy.{op}", getattr(MNN.numpy, op), layouts=("NCHW",))
        for op in ("log2", "log10", "trunc")
    ),
    MnnBinding("cast", "expr.cast", lambda x, dtype: F.cast(x, DTYPES[dtype]), tuple(DTYPES)),
    express("clip", "relu6", "min", "max", gradients=EVERY_INPUT),
    MnnBinding("clip", "numpy.clip", lambda x, min, max: MNN.numpy.clip(x, min, max), NUMBERS, ("NCHW",)),
    *(
        express(op, op, dtypes=NUMBERS, gradients=EVERY_INPUT)
        for op in ("add", "subtract", "multiply", "pow", "squared_difference")
    ),
    express(
        "divide",
        "divide",
        dtypes=NUMBERS,
        gradients=EVERY_INPUT,
        conventions={"integer_division": "truncate"},
    ),
    *(
        express(op, op, dtypes=NUMBERS, gradients=EVERY_INPUT, conventions={"tie_gradient": "split"})
        for op in ("maximum", "minimum")
    ),
    _eltwise("add", "eltwise_sum"),
    _eltwise("subtract", "eltwise_sub"),
    _eltwise("multiply", "eltwise_prod"),
    _eltwise("maximum", "eltwise_max", tie_gradient="both"),
    express("atan2", "atan2", gradients=EVERY_INPUT),
    express("floor_divide", "floordiv", dtypes=NUMBERS),
    express("remainder", "floormod", dtypes=NUMBERS),
    MnnBinding("remainder", "numpy.remainder", MNN.numpy.remainder, NUMBERS, ("NCHW",)),
    express("fmod", "mod", dtypes=NUMBERS),
    *(express(op, op, dtypes=NUMBERS, represents={0: "bool"}) for op in _COMPARISONS),
    express("logical_or", "logical_or", dtypes=BOOL, represents={0: "bool"}),
    model(
        "logical_xor",
        "BinaryOp",
        lambda a, b: load_op("BinaryOp", [a, b], opType=_LOGICALXOR),
        dtypes=BOOL,
        represents={0: "bool"},
    ),
    *(express(op, op, dtypes=INT) for op in ("bitwise_and", "bitwise_or", "bitwise_xor")),
    express("where", "select", dtypes=NUMBERS, layouts=UNPACKED, gradients=slice(1, 3)),
)
