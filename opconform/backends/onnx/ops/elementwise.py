"""Unary and binary ops, and activations."""

import numpy as np
from onnx.helper import np_dtype_to_tensor_dtype

from opconform.backends.onnx.binding import OnnxBinding, fixed, single_precision
from opconform.backends.protocol import Limit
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


_SATURATE_WITHOUT_FLOAT8 = Limit(
    "saturate applies only to float8",
    lambda call: "saturate" in call.attrs and "float8" not in call.attrs["dtype"],
)


def _cast_attributes(dtype: str, saturate: bool | None = None) -> dict[str, int]:
    to = {"to": int(np_dtype_to_tensor_dtype(NUMPY_DTYPES[dtype]))}
    return to if saturate is None else {**to, "saturate": int(saturate)}


BINDINGS = (
    *(OnnxBinding(name.lower(), name) for name in _LOWER_CASED.split()),
    *(OnnxBinding(op, name) for op, name in _RENAMED.items()),
    OnnxBinding("isinf", "IsInf", variable="T1"),
    OnnxBinding("isnan", "IsNaN", variable="T1"),
    OnnxBinding("round", "Round", conventions={"rounding": "half_even"}),
    OnnxBinding("divide", "Div", conventions={"integer_division": "truncate"}),
    OnnxBinding("remainder", "Mod"),
    OnnxBinding("fmod", "Mod", attrs=fixed(fmod=1)),
    OnnxBinding(
        "cast",
        "Cast",
        attrs=_cast_attributes,
        limits=(_SATURATE_WITHOUT_FLOAT8,),
        variable="T1",
    ),
    OnnxBinding("clip", "Clip", inputs=_between),
    OnnxBinding("relu6", "Clip", inputs=lambda x: _between(x, 0, 6)),
    OnnxBinding("leaky_relu", "LeakyRelu", "alpha", limits=(single_precision("alpha"),)),
    OnnxBinding("thresholded_relu", "ThresholdedRelu", "alpha", limits=(single_precision("alpha"),)),
    OnnxBinding("elu", "Elu", "alpha", limits=(single_precision("alpha"),)),
    OnnxBinding("celu", "Celu", "alpha", limits=(single_precision("alpha"),)),
    OnnxBinding("selu", "Selu", "alpha gamma", limits=(single_precision("alpha"), single_precision("gamma"))),
    OnnxBinding(
        "hard_sigmoid",
        "HardSigmoid",
        "alpha beta",
        limits=(single_precision("alpha"), single_precision("beta")),
    ),
    OnnxBinding("gelu_tanh", "Gelu", attrs=fixed(approximate="tanh")),
    OnnxBinding("hard_shrink", "Shrink", "lambd", limits=(single_precision("lambd"),)),
    OnnxBinding("soft_shrink", "Shrink", "lambd bias=lambd", limits=(single_precision("lambd"),)),
    OnnxBinding("hard_swish", "HardSwish", body=("HardSigmoid", "Mul")),
    OnnxBinding("mish", "Mish", body=("Softplus", "Tanh", "Mul")),
    # The runtime finds the body of Swish only in the version that introduced it.
    OnnxBinding("silu", "Swish", body=("Sigmoid", "Mul"), opset=24),
    OnnxBinding("silu", "Swish", body=("Sigmoid", "Mul")),
)
