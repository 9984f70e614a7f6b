"""Unary and binary ops, and activations."""

import math

import torch
from torch import Tensor
from torch.nn import functional

from opconform.backends.protocol import Limit
from opconform.backends.torch.binding import COMMON, NUMBERS, TORCH_DTYPES, TorchBinding
from opconform.spec.dtypes import DTYPES, FLOATS, INTEGERS

SAME_NAME = {
    FLOATS: "exp sqrt rsqrt reciprocal log log2 log10 log1p expm1 sin cos tan asin acos atan sinh cosh tanh "
    "asinh acosh atanh erf erfc atan2 sigmoid hypot logaddexp",
    NUMBERS: "abs negative sign square add subtract pow remainder fmod",
    COMMON: "less less_equal greater greater_equal logical_not logical_and logical_or logical_xor",
    DTYPES: "floor ceil trunc multiply isnan isinf isfinite not_equal where",
    (*INTEGERS, "bool"): "bitwise_and bitwise_or bitwise_xor",
}
SAME_NAME_IN_FUNCTIONAL = {FLOATS: "elu celu gelu silu mish softsign", NUMBERS: "relu relu6"}

OTHER_SLOPE = Limit(
    "hardsigmoid is fixed at alpha=1/6 and beta=0.5",
    lambda call: not (math.isclose(call.attrs["alpha"], 1 / 6, rel_tol=1e-15) and call.attrs["beta"] == 0.5),
)


def _divide(a: Tensor, b: Tensor) -> Tensor:
    # Without a rounding mode, integers are promoted to float.
    return torch.div(a, b, rounding_mode=None if a.is_floating_point() else "trunc")


BINDINGS = [
    *(
        TorchBinding(op, op, getattr(space, op), dtypes)
        for space, table in ((torch, SAME_NAME), (functional, SAME_NAME_IN_FUNCTIONAL))
        for dtypes, ops in table.items()
        for op in ops.split()
    ),
    # torch.equal compares whole tensors.
    TorchBinding("equal", "eq", torch.eq, DTYPES),
    TorchBinding("round", "round", torch.round, DTYPES, conventions={"rounding": "half_even"}),
    TorchBinding("cast", "to", lambda x, dtype: x.to(getattr(torch, dtype)), tuple(TORCH_DTYPES)),
    TorchBinding("clip", "clamp", torch.clamp, DTYPES),
    TorchBinding("divide", "div", _divide, NUMBERS, conventions={"integer_division": "truncate"}),
    # torch.floor_divide is the same kernel, without a derivative.
    TorchBinding("floor_divide", "div", lambda a, b: torch.div(a, b, rounding_mode="floor"), NUMBERS),
    TorchBinding("maximum", "maximum", torch.maximum, DTYPES, conventions={"tie_gradient": "split"}),
    TorchBinding("minimum", "minimum", torch.minimum, DTYPES, conventions={"tie_gradient": "split"}),
    TorchBinding("squared_difference", "sub, square", lambda a, b: (a - b).square(), NUMBERS),
    TorchBinding("div_neg_square", "div", lambda a, b: -a / b / b, checks_rules=False),
    TorchBinding("mul_div_neg_square", "mul, div", lambda a, b, c: -a * (b / c / c), checks_rules=False),
    TorchBinding("leaky_relu", "leaky_relu", lambda x, alpha: functional.leaky_relu(x, alpha)),
    # The public prelu takes one slope for each channel; its kernel broadcasts, both ways.
    TorchBinding("prelu", "_prelu_kernel", torch.ops.aten._prelu_kernel, checks_rules=False),
    # The public selu is this op with fixed constants.
    TorchBinding("selu", "elu", lambda x, alpha, gamma: torch.ops.aten.elu(x, alpha, gamma)),
    # Above its threshold it is documented to return x. The default of 20 is too early for float64.
    TorchBinding(
        "softplus",
        "softplus",
        lambda x: functional.softplus(x, threshold=40 if x.dtype == torch.float64 else 20),
    ),
    TorchBinding("gelu_tanh", "gelu", lambda x: functional.gelu(x, approximate="tanh")),
    TorchBinding(
        "hard_sigmoid", "hardsigmoid", lambda x, **_: functional.hardsigmoid(x), limits=(OTHER_SLOPE,)
    ),
    TorchBinding("hard_sigmoid", "mul, add, clamp", lambda x, alpha, beta: (alpha * x + beta).clamp(0, 1)),
    TorchBinding("log_sigmoid", "logsigmoid", functional.logsigmoid),
    TorchBinding("thresholded_relu", "threshold", lambda x, alpha: functional.threshold(x, alpha, 0)),
    TorchBinding("hard_swish", "hardswish", functional.hardswish),
    TorchBinding("hard_shrink", "hardshrink", functional.hardshrink),
    TorchBinding("soft_shrink", "softshrink", functional.softshrink),
]
