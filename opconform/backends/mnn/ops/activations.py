"""Activations, softmax among them."""

from math import prod

from opconform.backends.mnn.binding import EVERY_INPUT, FIRST_INPUT, PACKED, MnnBinding, express
from opconform.backends.mnn.model_ops import load_op, model
from opconform.backends.mnn.variables import F, Var, differentiate, elements
from opconform.backends.protocol import Call, Limit

# From the schema's UnaryOpOperation.
_UNARY_OPS = {"BNLL": 17, "HARDSWISH": 31, "GELU_STANDARD": 33, "SILU": 34}


def _unary_op(op: str, name: str, gradients: slice | None = None) -> MnnBinding:
    return model(op, name, lambda x: load_op("UnaryOp", [x], opType=_UNARY_OPS[name]), gradients=gradients)


def _lowered_softmax(x: Var, axis: int) -> Var:
    """Softmax in the terms of MNN's geometry pass, where every reshape and broadcast is a raster."""
    shape = x.shape
    axis %= len(shape)
    outside, channel, inside = folded = [prod(shape[:axis]), shape[axis], prod(shape[axis + 1 :])]
    dense = [channel * inside, inside, 1]

    def raster(source: Var, strides: list[int], result_shape: list[int]) -> Var:
        return F.raster([source], [0, *strides, 0, *dense, outside, channel, inside], result_shape)

    def spread(reduced: Var) -> Var:
        return raster(reduced, [inside, 0, 1], folded)

    logits = raster(x, dense, folded)
    powers = F.exp(F.subtract(logits, spread(F.reduce_max(logits, [1], True))))
    return raster(F.divide(powers, spread(F.reduce_sum(powers, [1], True))), dense, shape)


def _slope_is_not_per_channel(call: Call) -> bool:
    x, slope = call.inputs
    aligned = (1,) * (x.ndim - slope.ndim) + slope.shape
    return len(aligned) != x.ndim or any(length != 1 for length in aligned[:1] + aligned[2:])


BINDINGS = (
    *(express(op, op, gradients=EVERY_INPUT) for op in ("relu", "relu6", "sigmoid", "softplus", "softsign")),
    express("leaky_relu", "relu", "alpha", gradients=EVERY_INPUT),
    MnnBinding(
        "prelu",
        "expr.prelu",
        lambda x, slope: F.prelu(x, elements(slope)),
        layouts=PACKED,
        operands=1,
        gradients=FIRST_INPUT,
        limits=(Limit("PReLU has one slope, or one for each channel", _slope_is_not_per_channel),),
    ),
    express("elu", "elu", "alpha", defaults=frozenset({"alpha"})),
    express("selu", "selu", "gamma", "alpha", gradients=EVERY_INPUT),
    express("gelu_tanh", "gelu", gradients=EVERY_INPUT),
    _unary_op("gelu", "GELU_STANDARD", EVERY_INPUT),
    _unary_op("hard_swish", "HARDSWISH", EVERY_INPUT),
    _unary_op("silu", "SILU"),
    _unary_op("softplus", "BNLL"),
    express("softmax", "softmax", "axis", defaults=frozenset({"axis"}), gradients=EVERY_INPUT),
    MnnBinding("softmax", "lowered", _lowered_softmax, layouts=("NCHW",), checks_rules=False),
    # Autodiff is the only way to this op, and it takes its caller's word for dy.
    MnnBinding(
        "softmax_grad",
        "Grad(expr.softmax)",
        lambda x, dy, axis: differentiate([F.softmax(x, axis)], [dy], x),
        checks_rules=False,
    ),
)
