"""Kernels that map flat arrays to a flat array. Each prototype's names say what goes where.

`x`, or `a`, `b` and `c`, are the inputs; `y` is the library's own forward result; `n` counts the elements;
and any other name is an attribute of the op or a constant of the row.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from opconform.backends.nnacl.binding import EQUAL_SHAPES, NO_EMPTY_TENSOR, Binding, int32
from opconform.backends.nnacl.c_call import CFunction, Native, bind
from opconform.backends.protocol import Call, Limit
from opconform.spec.dtypes import Array, dtype_name

UNARY = "int {0}(const {1} *x, {1} *out, int n)"
ACTIVATION = "int {0}(const {1} *x, int n, {1} *out{2})"
BINARY = "int {0}(const {1} *a, const {1} *b, {1} *out, int n)"
ACTIVATION_GRAD = "int {0}(const float *dy, const float *{1}, {2} n, float *out{3})"


def unary(symbol: str, element: str = "float") -> CFunction:
    return CFunction(UNARY.format(symbol, element))


def activation(symbol: str, extra: str = "", element: str = "float") -> CFunction:
    return CFunction(ACTIVATION.format(symbol, element, extra))


def binary(symbol: str, element: str = "float") -> CFunction:
    return CFunction(BINARY.format(symbol, element))


def activation_grad(symbol: str, operand: str, length: str, extra: str = "") -> CFunction:
    return CFunction(ACTIVATION_GRAD.format(symbol, operand, length, extra))


GELU = activation("Gelu", ", bool approximate")
DIV = binary("ElementDiv")
MUL_DIV_NEG_SQUARE = CFunction(
    "void ElementMulAndDivNegSquare(const float *a, const float *b, const float *c, float *out, int n)"
)
POWER = CFunction(
    "int Power(const float *a, const float *b, float *out, int n, float scale, float shift, bool broadcast)"
)

FORWARD: dict[str, tuple[CFunction, ...]] = {
    "abs": (unary("ElementAbs"), unary("ElementAbsInt", "int")),
    "negative": (unary("ElementNegative"), unary("ElementNegativeInt", "int")),
    "exp": (CFunction("void ExpFp32(const float *x, float *out, int n)"),),
    "square": (unary("ElementSquare"),),
    "sqrt": (unary("ElementSqrt"),),
    "rsqrt": (unary("ElementRsqrt"),),
    "reciprocal": (unary("ElementReciprocal"),),
    "log": (unary("ElementLog"),),
    "log1p": (unary("ElementLog1p"),),
    "sin": (unary("ElementSin"),),
    "cos": (unary("ElementCos"),),
    "erf": (unary("ElementErf"),),
    "floor": (unary("ElementFloor"),),
    "ceil": (unary("ElementCeil"),),
    # No convention is declared: the SIMD body rounds halves to even, and the scalar tail away from zero.
    "round": (unary("ElementRound"),),
    "isfinite": (CFunction("int ElementIsFinite(const float *x, bool *out, int n)"),),
    "logical_not": (unary("ElementLogicalNotBool", "bool"),),
    "clip": (
        activation("Fp32Clip", ", float min, float max"),
        activation("HardTanh", ", float min, float max"),
        activation("Int32Clip", ", int min, int max", "int"),
    ),
    "tanh": (activation("Tanh"),),
    "relu": (activation("Fp32Relu"), activation("Int32Relu", element="int")),
    "relu6": (activation("Fp32Relu6"),),
    "leaky_relu": (activation("LRelu", ", float alpha"),),
    "elu": (activation("Elu", ", float alpha"),),
    "celu": (CFunction("void Celu(const float *x, int n, float *out, float alpha)"),),
    "gelu": (GELU,),
    "gelu_tanh": (GELU,),
    "sigmoid": (activation("Sigmoid"),),
    "hard_sigmoid": (activation("HSigmoid"),),
    "silu": (activation("Swish"),),
    "hard_swish": (activation("HSwish"),),
    "mish": (unary("ElementMish"),),
    "softplus": (activation("Softplus"),),
    "softsign": (activation("SoftsignFp32Opt"),),
    "hard_shrink": (activation("HardShrink", ", float lambd"),),
    "soft_shrink": (activation("SoftShrink", ", float lambd"),),
    "div_neg_square": (
        CFunction("void ElementDivNegSquare(const float *a, const float *b, float *out, int n)"),
    ),
    "mul_div_neg_square": (MUL_DIV_NEG_SQUARE,),
}
# Broadcasting belongs to the CreateKernel routes of these ops.
SAME_SHAPE: dict[str, tuple[CFunction, ...]] = {
    "add": (binary("ElementAdd"), binary("ElementAddInt", "int")),
    "subtract": (binary("ElementSub"), binary("ElementSubInt", "int")),
    "multiply": (binary("ElementMul"), binary("ElementMulInt", "int")),
    "divide": (DIV,),
    "maximum": (binary("ElementMaximum"), binary("ElementMaximumInt", "int")),
    "minimum": (binary("ElementMinimum"), binary("ElementMinimumInt", "int")),
    "floor_divide": (binary("ElementFloorDiv"), binary("ElementFloorDivInt", "int")),
    "remainder": (binary("ElementFloorMod"), binary("ElementFloorModInt", "int")),
    "fmod": (binary("ElementMod"), binary("ElementModInt", "int")),
    "squared_difference": (binary("ElementSquaredDifference"),),
    "logical_and": (binary("ElementLogicalAndBool", "bool"),),
    "logical_or": (binary("ElementLogicalOrBool", "bool"),),
}
GRADIENTS = {
    "abs": CFunction("int ElementAbsGrad(const float *x, const float *dy, float *out, int n)"),
    "sqrt": CFunction("int ElementSqrtGrad(const float *y, const float *dy, float *out, int n)"),
    "rsqrt": CFunction("int ElementRsqrtGrad(const float *y, const float *dy, float *out, int n)"),
    "relu": activation_grad("ReluGrad", "x", "int"),
    "relu6": activation_grad("Relu6Grad", "x", "size_t"),
    "leaky_relu": activation_grad("LReluGrad", "x", "size_t", ", float alpha"),
    "sigmoid": activation_grad("SigmoidGrad", "y", "size_t"),
    "tanh": activation_grad("TanhGrad", "y", "size_t"),
    "hard_swish": activation_grad("HSwishGrad", "x", "size_t"),
    "hard_sigmoid": activation_grad("HSigmoidGrad", "x", "size_t"),
    "elu": activation_grad("EluGrad", "x", "size_t", ", float alpha"),
    "gelu": activation_grad("GeluGrad", "x", "size_t"),
    "softplus": activation_grad("SoftplusGrad", "x", "int"),
    "hard_shrink": activation_grad("HardShrinkGrad", "x", "int", ", float lambd"),
    "soft_shrink": activation_grad("SoftShrinkGrad", "x", "int", ", float lambd"),
}
CONSTANTS: dict[str, dict[str, Any]] = {"gelu": {"approximate": False}, "gelu_tanh": {"approximate": True}}
LIMITS = {
    "hard_sigmoid": (
        Limit(
            "alpha is fixed at 1/6 and beta at 0.5",
            lambda call: np.float32(call.attrs["alpha"]) != np.float32(1 / 6) or call.attrs["beta"] != 0.5,
        ),
    ),
}


def apply(native: Native, function: CFunction, shape: tuple[int, ...], /, **arguments: Any) -> Array:
    out = native.buffers.output("out", function.parameter("out").dtype, shape)
    native.call(function, out=out, n=int(np.prod(shape)), **arguments)
    return out.read()


def forward(op: str, function: CFunction, native: Native, call: Call) -> list[Array]:
    inputs = dict(zip("x" if len(call.inputs) == 1 else "abc", call.inputs, strict=False))
    return [apply(native, function, call.outputs[0].shape, **inputs, **call.attrs, **CONSTANTS.get(op, {}))]


def gradient(op: str, native: Native, call: Call) -> list[Array]:
    (x,), (dy,) = call.inputs, call.dy
    operand = {"y": forward(op, FORWARD[op][0], native, call)[0]} if needs_output(op) else {"x": x}
    return [apply(native, GRADIENTS[op], x.shape, dy=dy, **operand, **call.attrs)]


def needs_output(op: str) -> bool:
    return any(parameter.name == "y" for parameter in GRADIENTS[op].parameters)


def power(native: Native, call: Call) -> list[Array]:
    a, b = call.inputs
    broadcast = a.shape != b.shape
    return [apply(native, POWER, call.outputs[0].shape, a=a, b=b, scale=1, shift=0, broadcast=broadcast)]


def divide_gradient(native: Native, call: Call) -> list[Array]:
    """The two calls that MindSpore Lite's DivGrad makes when nothing is broadcast."""
    (a, b), (dy,) = call.inputs, call.dy
    return [
        apply(native, DIV, a.shape, a=dy, b=b),
        apply(native, MUL_DIV_NEG_SQUARE, b.shape, a=dy, b=a, c=b),
    ]


def extreme_gradient(function: CFunction, native: Native, call: Call) -> list[Array]:
    (a, b), (dy,) = call.inputs, call.dy
    da, db = (native.buffers.output(name, "float32", x.shape) for name, x in (("da", a), ("db", b)))
    dims = {f"{name}_dims": int32((1,) * (dy.ndim - x.ndim) + x.shape) for name, x in (("a", a), ("b", b))}
    native.call(function, a=a, b=b, dy=dy, dy_dims=int32(dy.shape), da=da, db=db, rank=dy.ndim, **dims)
    return [da.read(), db.read()]


def cast(function: CFunction, native: Native, call: Call) -> list[Array]:
    """These convert one number a call, and hold a float16 as its bits."""
    (x,), convert = call.inputs, bind(native.library, function)
    if x.dtype == np.float32:
        return [np.array(list(map(convert, x.ravel().tolist())), np.uint16).view(np.float16).reshape(x.shape)]
    return [np.array(list(map(convert, x.ravel().view(np.uint16).tolist())), np.float32).reshape(x.shape)]


def _forward_bindings(table: dict[str, tuple[CFunction, ...]], *limits: Limit) -> Iterator[Binding]:
    for op, functions in table.items():
        for function in functions:
            run, dtypes = partial(forward, op, function), (function.parameters[0].dtype,)
            yield Binding(op, "forward", run, (function,), dtypes, (*limits, *LIMITS.get(op, ())))


def _extreme_binding(op: str, symbol: str) -> Binding:
    function = CFunction(
        f"void {symbol}(const float *a, const float *b, const float *dy, const int *a_dims, "
        "const int *b_dims, const int *dy_dims, float *da, float *db, int rank)"
    )
    run = partial(extreme_gradient, function)
    return Binding(
        op, "gradient", run, (function,), limits=(NO_EMPTY_TENSOR,), conventions={"tie_gradient": "second"}
    )


def _cast_binding(source: str, target: str, prototype: str) -> Binding:
    function = CFunction(prototype)
    limit = Limit(
        f"the function converts {source} to {target}",
        lambda call: (dtype_name(call.inputs[0]), call.attrs["dtype"]) != (source, target),
    )
    return Binding("cast", "forward", partial(cast, function), (function,), ("float32", "float16"), (limit,))


POWER_SHAPES = Limit(
    "the exponent has one element, or the shape of the base",
    lambda call: call.inputs[1].size != 1 and call.inputs[0].shape != call.inputs[1].shape,
)

BINDINGS = (
    *_forward_bindings(FORWARD),
    *_forward_bindings(SAME_SHAPE, EQUAL_SHAPES),
    Binding("pow", "forward", power, (POWER,), limits=(POWER_SHAPES,)),
    _cast_binding("float32", "float16", "uint16_t Float32ToShort(float x)"),
    _cast_binding("float16", "float32", "float ShortToFloat32(uint16_t x)"),
    *(
        Binding(
            op,
            "gradient",
            partial(gradient, op),
            (function, FORWARD[op][0]) if needs_output(op) else (function,),
            limits=(NO_EMPTY_TENSOR, *LIMITS.get(op, ())),
        )
        for op, function in GRADIENTS.items()
    ),
    Binding("divide", "gradient", divide_gradient, (MUL_DIV_NEG_SQUARE, DIV), limits=(EQUAL_SHAPES,)),
    _extreme_binding("maximum", "MaximumByAxes"),
    _extreme_binding("minimum", "MinimumByAxes"),
)
