"""Functions of one tensor, and activations."""

from functools import partial

import ml_dtypes

from opconform.backends.ncnn.binding import FOUR_DIMS, NcnnBinding
from opconform.backends.ncnn.network import Params, Run, raw
from opconform.backends.protocol import Limit
from opconform.spec.dtypes import Array

# By UnaryOp's `op_type`.
UNARY_OPS = (
    *("abs", "negative", "floor", "ceil", "square", "sqrt", "rsqrt", "exp", "log", "sin", "cos", "tan"),
    *("asin", "acos", "atan", "reciprocal", "tanh", "log10", "round", "trunc", "sign", "expm1", "sinh"),
    *("asinh", "cosh", "acosh", "atanh", "log1p"),
)
CAST_TYPES = {"float32": 1, "float16": 2, "int8": 3, "bfloat16": 4}
FIVE_DIMS = Limit("a Mat has at most 4 dims and a batch", lambda call: call.inputs[0].ndim > 5)


def mapped(
    layer: str, params: Params, ids: dict[str, int], run: Run, x: Array, **attrs: float
) -> list[Array]:
    given = {ids[name]: float(value) for name, value in attrs.items()}
    return run(layer, {**params, **given}, [x], batched=x.ndim == 5)


def row(op: str, layer: str, params: Params | None = None, **ids: int) -> NcnnBinding:
    """`ids` give the parameter that each attribute is."""
    return NcnnBinding(op, layer, partial(mapped, layer, params or {}, ids), limits=(FIVE_DIMS,))


def soft_shrink(run: Run, x: Array, lambd: float) -> list[Array]:
    return run("Shrink", {0: float(lambd), 1: float(lambd)}, [x], batched=x.ndim == 5)


def prelu(run: Run, x: Array, slope: Array) -> list[Array]:
    return run("PReLU", {0: slope.size}, [x], raw(slope), batched=slope.size > 1 and slope.ndim < x.ndim)


def softmax(run: Run, x: Array, axis: int) -> list[Array]:
    # Without 1=1, the layer takes the model for an old one, and refuses any axis but 0.
    return run("Softmax", {0: axis, 1: 1}, [x])


def cast(run: Run, x: Array, dtype: str) -> list[Array]:
    """A Mat knows only the size of its elements, and shows those of two bytes as float16."""
    params = {0: CAST_TYPES[x.dtype.name], 1: CAST_TYPES[dtype]}
    (y,) = run("Cast", params, [x.view(f"i{x.itemsize}")])
    return [y.view(ml_dtypes.bfloat16) if dtype == "bfloat16" else y]


BINDINGS = (
    *(row(op, "UnaryOp", {0: number}) for number, op in enumerate(UNARY_OPS)),
    row("abs", "AbsVal"),
    row("exp", "Exp"),
    row("log", "Log"),
    row("log2", "Log", {0: 2.0}),
    row("tanh", "TanH"),
    row("erf", "Erf"),
    row("identity", "DeepCopy"),
    row("clip", "Clip", min=0, max=1),
    row("relu6", "Clip", {0: 0.0, 1: 6.0}),
    row("relu", "ReLU"),
    row("leaky_relu", "ReLU", alpha=0),
    row("elu", "ELU", alpha=0),
    row("celu", "CELU", alpha=0),
    row("selu", "SELU", alpha=0, gamma=1),
    row("gelu", "GELU"),
    row("gelu_tanh", "GELU", {0: 1}),
    row("sigmoid", "Sigmoid"),
    row("silu", "Swish"),
    row("mish", "Mish"),
    row("softplus", "Softplus"),
    row("softplus", "BNLL"),
    row("hard_sigmoid", "HardSigmoid", alpha=0, beta=1),
    row("hard_swish", "HardSwish", {0: 1 / 6, 1: 0.5}),
    row("hard_shrink", "Shrink", lambd=1),
    NcnnBinding("soft_shrink", "Shrink", soft_shrink, limits=(FIVE_DIMS,)),
    NcnnBinding(
        "prelu",
        "PReLU",
        prelu,
        {
            **FOUR_DIMS,
            "there is one slope, or one for each channel": "size(slope) == 1 or "
            "(rank(slope) >= rank(x) - 1 and size(slope) == shape(slope)[0])",
        },
    ),
    NcnnBinding("softmax", "Softmax", softmax, FOUR_DIMS),
    NcnnBinding(
        "cast",
        "Cast",
        cast,
        {
            **FOUR_DIMS,
            "Cast converts to float32, and from it to 16 bits": "dtype == 'float32' "
            "or (dtype(x) == 'float32' and dtype in ['float16', 'bfloat16'])",
        },
        dtypes=tuple(CAST_TYPES),
    ),
)
