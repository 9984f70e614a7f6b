"""The rows for normalisation."""

from opconform.backends.onnx.importing.calls import (
    Operand,
    OurCall,
    Row,
    call,
    in_shape,
    outside_if,
    zeros,
)
from opconform.spec.dtypes import Array


def _spread_over(x: Array, axis: int, parameter: Array) -> Operand:
    """A scale or a bias with one value for each normalised element, which ONNX lets broadcast."""
    shape = x.shape[axis:]
    if parameter.ndim > len(shape):
        outside_if(max(parameter.shape[: -len(shape)]) > 1, "a scale or a bias that differs between samples")
        return call("broadcast_to", in_shape(parameter, parameter.shape[-len(shape) :]), shape=shape)
    return parameter if parameter.shape == shape else call("broadcast_to", parameter, shape=shape)


def _layer_norm(x: Array, scale: Array, bias: Array | None = None, *, axis: int, epsilon: float) -> OurCall:
    shift = zeros(x.shape[axis:], scale.dtype) if bias is None else _spread_over(x, axis, bias)
    return call("layer_norm", x, _spread_over(x, axis, scale), shift, axis=axis, epsilon=epsilon)


def _rms_norm(x: Array, scale: Array, *, axis: int = -1, epsilon: float = 1e-5, stash_type: int) -> OurCall:
    """`stash_type` says only how exactly the same result is computed."""
    return call("rms_norm", x, _spread_over(x, axis, scale), axis=axis, epsilon=epsilon)


def _lp_normalization(x: Array, *, axis: int, p: int) -> OurCall:
    outside_if(p not in (1, 2), "`p` other than 1 or 2")
    return call(f"l{p}_normalize", x, axis=axis)


ROWS: dict[str, Row] = {
    "LayerNormalization": _layer_norm,
    "LpNormalization": _lp_normalization,
    "RMSNormalization": _rms_norm,
    # ONNX Runtime's name for it, which it puts in ONNX's own domain.
    "SimplifiedLayerNormalization": _rms_norm,
}
