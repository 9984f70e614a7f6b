"""Unary and binary ops, and activations."""

import numpy as np
from onnx.helper import np_dtype_to_tensor_dtype

from opconform.backends.onnx.binding import Binding, fixed, single_precision
from opconform.spec.dtypes import NUMPY_DTYPES, Array

_LOWER_CASED = (
    "Abs Acos Acosh Add Asin Asinh Atan Atanh Ceil Cos Cosh Equal Erf Exp Expm1 Floor Gelu Greater Less Log "
    "Log1p PRelu Reciprocal Relu Sigmoid Sign Sin Sinh Softplus Softsign Sqrt Tan Tanh Where"
)
_RENAMED = {
    "bitwise_and": "BitwiseAnd",
    "bitwise_or": "BitwiseOr",
    "bitwise_xor": "BitwiseXor",
    "greater_equal": "GreaterOrEqual",
    "less_equal": "LessOrEqual",
    "logical_and": "And",
    "logical_not": "Not",
    "logical_or": "Or",
    "logical_xor": "Xor",
    "maximum": "Max",
    "minimum": "Min",
    "multiply": "Mul",
    "negative": "Neg",
    "pow": "Pow",
    "subtract": "Sub",
}


def _between(x: Array, min: float, max: float) -> list[Array]:
    return [x, np.array(min, x.dtype), np.array(max, x.dtype)]


BINDINGS = (
    *(Binding(name.lower(), name) for name in _LOWER_CASED.split()),
    *(Binding(op, name) for op, name in _RENAMED.items()),
    Binding("isinf", "IsInf", variable="T1"),
    Binding("isnan", "IsNaN", variable="T1"),
    Binding("round", "Round", conventions={"rounding": "half_even"}),
    Binding("divide", "Div", conventions={"integer_division": "truncate"}),
    Binding("remainder", "Mod"),
    Binding("fmod", "Mod", attrs=fixed(fmod=1)),
    Binding(
        "cast",
        "Cast",
        attrs=lambda dtype: {"to": np_dtype_to_tensor_dtype(NUMPY_DTYPES[dtype])},
        variable="T1",
    ),
    Binding("clip", "Clip", inputs=_between),
    Binding("relu6", "Clip", inputs=lambda x: _between(x, 0, 6)),
    Binding("leaky_relu", "LeakyRelu", "alpha", limits=(single_precision("alpha"),)),
    Binding("elu", "Elu", "alpha", limits=(single_precision("alpha"),)),
    Binding("celu", "Celu", "alpha", limits=(single_precision("alpha"),)),
    Binding("selu", "Selu", "alpha gamma", limits=(single_precision("alpha"), single_precision("gamma"))),
    Binding(
        "hard_sigmoid",
        "HardSigmoid",
        "alpha beta",
        limits=(single_precision("alpha"), single_precision("beta")),
    ),
    Binding("gelu_tanh", "Gelu", attrs=fixed(approximate="tanh")),
    Binding("hard_shrink", "Shrink", "lambd", limits=(single_precision("lambd"),)),
    Binding("soft_shrink", "Shrink", "lambd bias=lambd", limits=(single_precision("lambd"),)),
    Binding("hard_swish", "HardSwish", body=("HardSigmoid", "Mul")),
    Binding("mish", "Mish", body=("Softplus", "Tanh", "Mul")),
    # The runtime finds the body of Swish only in the version that introduced it.
    Binding("silu", "Swish", body=("Sigmoid", "Mul"), opset=24),
    Binding("silu", "Swish", body=("Sigmoid", "Mul")),
)
