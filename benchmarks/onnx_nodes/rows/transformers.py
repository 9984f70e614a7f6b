"""The rows for attention and the other layers of transformers."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from benchmarks.onnx_nodes.calls import OurCall, Row, call, outside_if
from opconform.spec.dtypes import Array


def _by_head(heads: int | None, x: Array) -> Array:
    """ONNX also takes (batch, length, heads * size)."""
    return x if x.ndim == 4 else x.reshape(*x.shape[:2], heads or 1, -1).swapaxes(1, 2)


def _masks(mask: Array | None, keys: int) -> dict[str, Array]:
    """ONNX has one input for both kinds, which hides the keys past its end."""
    if mask is None:
        return {}
    name, hidden = ("mask", False) if mask.dtype == bool else ("bias", -np.inf)
    whole = np.full((*mask.shape[:-1], keys), hidden, mask.dtype)
    whole[..., : mask.shape[-1]] = mask
    return {name: whole}


def _attention(
    q: Array,
    k: Array,
    v: Array,
    mask: Array | None = None,
    past_key: Array | None = None,
    past_value: Array | None = None,
    key_lengths: Array | None = None,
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
) -> OurCall:
    """The last two attributes choose a further output, and how exactly the same result is computed."""
    q, k, v = _by_head(q_num_heads, q), _by_head(kv_num_heads, k), _by_head(kv_num_heads, v)
    end = q.shape[2]
    if past_key is not None and past_value is not None:
        k, v = np.concatenate([past_key, k], 2), np.concatenate([past_value, v], 2)
        end += past_key.shape[2]
    left, right = (None if size == -1 else size for size in (left_window_size, right_window_size))
    # ONNX's queries follow its past, and ours end with the keys. A causal query sees none after them.
    if key_lengths is None and end != k.shape[2] and (is_causal or (left, right) != (None, None)):
        outside_if(end > k.shape[2] or not is_causal, "queries that do not end with the keys")
        key_lengths = np.full(len(q), end)
    options = {
        "key_lengths": key_lengths,
        "scale": scale,
        "softcap": softcap or None,
        **_masks(mask, k.shape[2]),
    }
    window = {"left_window_size": left, "right_window_size": right}
    ours = call("attention", q, k, v, causal=bool(is_causal), **options, **window)
    return replace(ours, layout=partial(_by_head, q_num_heads))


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
    return replace(ours, layout=partial(_by_head, num_heads))


def _tensor_scatter(
    cache: Array, update: Array, indices: Array | None = None, *, axis: int, mode: str
) -> OurCall:
    return call("kv_cache_update", cache, update, write_indices=indices, axis=axis, mode=mode)


ROWS: dict[str, Row] = {
    "Attention": _attention,
    "FlexAttention": lambda q, k, v, *, scale: call("attention", q, k, v, scale=scale),
    "GeGLU": lambda a, b, *, approximate: call("geglu", a, b, approximate=approximate),
    "RMSNormalization": lambda x, scale, *, axis, epsilon: call(
        "rms_norm", x, scale, axis=axis, epsilon=epsilon
    ),
    "RotaryEmbedding": _rotary_embedding,
    "SwiGLU": lambda a, b, *, alpha: call("swiglu", a, b, alpha=alpha),
    "TensorScatter": _tensor_scatter,
}
