"""Quantisation, with the parameters that MNN's converter gives ONNX's ops.

On x86 an int8 tensor holds each level plus 128. So levels go in and out as floats, through a scale of 1.
"""

import numpy as np

from opconform.backends.mnn.model_ops import load_op, model
from opconform.backends.mnn.variables import F, Var, constant, elements
from opconform.backends.protocol import Call, Limit


def _one() -> Var:
    return constant(np.ones(1, np.float32))


def _quantize(x: Var, scale: Var, zero_point: Var, axis: int = 1) -> Var:
    # The op multiplies by its scale.
    factors = [1 / each for each in elements(scale)]
    levels = load_op("FloatToInt8", [x], tensorScale=factors, floatzeros=elements(zero_point))
    return F.cast(F.dequant(levels[0], _one(), 0), F.int)


def _dequantize(x: Var, scale: Var, zero_point: Var, axis: int = 1) -> list[Var]:
    levels = F.quant(F.cast(x, F.float), _one())
    return load_op("Int8ToFloat", [levels], tensorScale=elements(scale), floatzeros=elements(zero_point))


def _is_not_per_channel(call: Call) -> bool:
    return "axis" in call.attrs and call.attrs["axis"] % call.inputs[0].ndim != 1


_LIMITS = (Limit("the scales lie along axis 1", _is_not_per_channel),)

BINDINGS = (
    model(
        "quantize_linear",
        "FloatToInt8",
        _quantize,
        dtypes=("float32+int8",),
        layouts=("NCHW", "NC4HW4"),
        operands=1,
        represents={0: "int8"},
        limits=_LIMITS,
        conventions={"rounding": "half_away", "zero_point_added": "before_rounding"},
    ),
    model(
        "dequantize_linear",
        "Int8ToFloat",
        _dequantize,
        dtypes=("int8+float32",),
        layouts=("NCHW", "NC4HW4"),
        operands=1,
        limits=_LIMITS,
    ),
)
