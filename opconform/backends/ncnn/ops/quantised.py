"""The int8 layers. They have no zero points, and their scales are levels per unit: the reciprocals of ours.

`extract` gives an int8 result as float32. A sum of products comes only as float32, times scales of 1.
"""

from collections.abc import Sequence

import numpy as np

from opconform.backends.ncnn.binding import FOUR_DIMS, NcnnBinding
from opconform.backends.ncnn.network import Run, raw, tagged
from opconform.backends.ncnn.ops.convolutions import FOR_WINOGRAD, window, with_groups
from opconform.backends.ncnn.switches import PLAIN, SGEMM, WINOGRAD
from opconform.spec.dtypes import Array

Ints = Sequence[int]
# There is no int8 F(6, 3), and sgemm is chosen for any shape.
ALGORITHMS = (SGEMM, WINOGRAD[23].where(FOR_WINOGRAD), WINOGRAD[43].where(FOR_WINOGRAD))
EXACT_SUMS = "float32 holds the sums of up to 1,024 products exactly"
BLOCK_CODES = {32: 0, 64: 1, 128: 2}


def per_channel(scale: str) -> dict[str, str]:
    condition = f"size({scale}) == 1 or (axis in [0, -rank(x)] and rank(x) > 1)"
    return {**FOUR_DIMS, "there is one scale, or one for each index of the first of several axes": condition}


def quantize(run: Run, x: Array, y_scale: Array, y_zero_point: Array, axis: int = 0) -> list[Array]:
    (y,) = run("Quantize", {0: y_scale.size}, [x], raw(1 / y_scale))
    return [y.astype(np.int8)]


def dequantize(run: Run, x: Array, x_scale: Array, x_zero_point: Array, axis: int = 0) -> list[Array]:
    """This layer multiplies by its scale."""
    return run("Dequantize", {0: x_scale.size}, [x], raw(x_scale))


def matmul_integer(run: Run, a: Array, b: Array) -> list[Array]:
    weights = tagged(b.T) + raw(np.ones(b.shape[1] + 1))
    (y,) = run("InnerProduct", {0: b.shape[1], 2: b.size, 8: 1}, [a], weights, batched=a.ndim == 3)
    return [y.astype(np.int32)]


def conv_integer(
    run: Run, x: Array, w: Array, strides: Ints, pads: Ints, dilations: Ints, groups: int
) -> list[Array]:
    """The weights have a scale for each filter, or with groups for each group. That of x follows."""
    params = {0: len(w), **window(w.shape[2:], strides, pads, dilations), 6: w.size, 7: groups, 8: 1}
    weights = tagged(w) + raw(np.ones((groups if groups > 1 else len(w)) + 1))
    (y,) = run(with_groups("Convolution", groups), params, [x], weights, batched=True)
    return [y.astype(np.int32)]


def matmul_nbits(
    run: Run, a: Array, b: Array, scales: Array, block_size: int, bias: Array | None = None
) -> list[Array]:
    """Levels are signed, and a row has no unused ones. With 8 bits, the layer would quantise `a` too."""
    inner = a.shape[-1]
    levels = (b.reshape(len(b), -1)[:, : (inner + 1) // 2] ^ 0x88).tobytes()
    params = {3: 1, 5: 1, 8: len(b), 9: inner, 18: 400 + BLOCK_CODES[block_size]}
    weights = levels + bytes(-len(levels) % 4) + raw(1 / scales)
    if bias is None:
        return run("Gemm", params, [a], weights, batched=a.ndim == 3)
    return run("Gemm", params, [a, bias[None] if a.ndim == 3 else bias], weights, batched=a.ndim == 3)


BINDINGS = (
    NcnnBinding(
        "quantize_linear",
        "Quantize",
        quantize,
        {**per_channel("y_scale"), "the zero point is 0": "all_within(y_zero_point, 0, 0)"},
        dtypes=("float32+int8",),
        conventions={"rounding": "half_away"},
    ),
    NcnnBinding(
        "dequantize_linear", "Dequantize", dequantize, per_channel("x_scale"), dtypes=("int32+float32",)
    ),
    NcnnBinding(
        "matmul_integer",
        "InnerProduct",
        matmul_integer,
        {
            "InnerProduct has one matrix of weights": "rank(a) <= 3 and rank(b) == 2",
            EXACT_SUMS: "shape(b)[0] <= 1024",
        },
        dtypes=("int8+int8",),
    ),
    NcnnBinding(
        "conv_integer",
        "Convolution",
        conv_integer,
        {EXACT_SUMS: "prod(shape(w)[1:]) <= 1024"},
        dtypes=("int8+int8",),
        further=ALGORITHMS,
    ),
    NcnnBinding(
        "matmul_nbits",
        "Gemm",
        matmul_nbits,
        {
            "Gemm takes a batch of matrices": "2 <= rank(a) <= 3",
            "a block has 32, 64 or 128 levels": "block_size in [32, 64, 128]",
        },
        # With 4 bits, the layer withdraws its support for packing and bfloat16 as it loads.
        only=(PLAIN,),
    ),
)
