"""The rows for attention and the other layers of transformers."""

from typing import Any

import numpy as np

from opconform.backends.onnx.importing.calls import (
    Operand,
    OurCall,
    Row,
    call,
    constant,
    in_shape,
    outside_if,
)
from opconform.spec.dtypes import Array, Shape


def _head_shape(heads: int | None, x: Array) -> Shape:
    """As (batch, heads, length, size). ONNX also takes (batch, length, heads * size)."""
    if x.ndim == 4:
        return x.shape
    batch, length, features = x.shape
    return batch, heads or 1, length, features // (heads or 1)


def _by_head(heads: int | None, x: Array) -> Operand:
    if x.ndim == 4:
        return x
    batch, heads, length, size = _head_shape(heads, x)
    return call("permute_dims", in_shape(x, (batch, length, heads, size)), axes=(0, 2, 1, 3))


def _laid_out_as(x: Array, y: OurCall) -> OurCall:
    """With its heads merged again, if those of x were."""
    if x.ndim == 4:
        return y
    return call("reshape", call("permute_dims", y, axes=(0, 2, 1, 3)), shape=(*x.shape[:2], -1))


def _masks(mask: Array | None, keys: int) -> dict[str, Operand]:
    """ONNX has one input for both kinds, which hides the keys past its end."""
    if mask is None:
        return {}
    name, hidden = ("mask", 0) if mask.dtype == bool else ("bias", -np.inf)
    if mask.shape[-1] == keys:
        return {name: mask}
    pads = (0,) * (2 * mask.ndim - 1) + (keys - mask.shape[-1],)
    return {name: call("pad", mask, pads=pads, constant_value=hidden)}


def _attention(
    q: Array,
    k: Array,
    v: Array,
    mask: Array | None = None,
    past_key: Array | None = None,
    past_value: Array | None = None,
    key_lengths: Operand | None = None,
    *,
    is_causal: int,
    scale: float | None,
    softcap: float,
    q_num_heads: int | None,
    kv_num_heads: int | None,
    left_window_size: int | None,
    right_window_size: int | None,
    qk_matmul_output_mode: int,
    softmax_precision: int | None,
) -> tuple[Operand, ...]:
    """The last two attributes choose a further output, and how exactly the same result is computed."""
    keys, values = _by_head(kv_num_heads, k), _by_head(kv_num_heads, v)
    end, length = _head_shape(q_num_heads, q)[2], _head_shape(kv_num_heads, k)[2]
    if past_key is not None and past_value is not None:
        keys, values = call("concat", past_key, keys, axis=2), call("concat", past_value, values, axis=2)
        end, length = end + past_key.shape[2], length + past_key.shape[2]
    left, right = (None if size == -1 else size for size in (left_window_size, right_window_size))
    # ONNX's queries follow its past, and ours end with the keys. A causal query sees none after them.
    if key_lengths is None and end != length and (is_causal or (left, right) != (None, None)):
        outside_if(end > length or not is_causal, "queries that do not end with the keys")
        key_lengths = constant([end] * len(q), np.int64)
    options = {
        "key_lengths": key_lengths,
        "scale": scale,
        "softcap": softcap or None,
        **_masks(mask, length),
    }
    window = {"left_window_size": left, "right_window_size": right}
    ours = call(
        "attention", _by_head(q_num_heads, q), keys, values, causal=bool(is_causal), **options, **window
    )
    return _laid_out_as(q, ours), keys, values


def _rotary_embedding(
    x: Array,
    cos: Array,
    sin: Array,
    position_ids: Array | None = None,
    *,
    interleaved: int,
    rotary_embedding_dim: int,
    num_heads: int | None,
) -> OurCall:
    options: dict[str, Any] = {"interleaved": bool(interleaved), "rotary_embedding_dim": rotary_embedding_dim}
    ours = call("rotary_embedding", _by_head(num_heads, x), cos, sin, position_ids=position_ids, **options)
    return _laid_out_as(x, ours)


def _tensor_scatter(
    cache: Array, update: Array, indices: Array | None = None, *, axis: int, mode: str
) -> OurCall:
    return call("kv_cache_update", cache, update, write_indices=indices, axis=axis, mode=mode)


ROWS: dict[str, Row] = {
    "Attention": _attention,
    "FlexAttention": lambda q, k, v, *, scale: call("attention", q, k, v, scale=scale),
    "GeGLU": lambda a, b, *, approximate: call("geglu", a, b, approximate=approximate),
    "RotaryEmbedding": _rotary_embedding,
    "SwiGLU": lambda a, b, *, alpha: call("swiglu", a, b, alpha=alpha),
    "TensorScatter": _tensor_scatter,
}
