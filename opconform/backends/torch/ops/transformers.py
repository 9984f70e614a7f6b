"""Attention, rotary embedding, gated units and the other layers of transformers.

PyTorch has kernels for three of them. The others are written as models write them.
"""

import math

import torch
from torch import Tensor
from torch.nn import functional

from opconform.backends.torch.binding import SCALAR_AXIS, TorchBinding
from opconform.spec.dtypes import FLOATS


def _visible(
    q: Tensor,
    k: Tensor,
    causal: bool,
    mask: Tensor | None,
    lengths: Tensor | None,
    window: tuple[int | None, int | None],
) -> Tensor:
    length = k.shape[2] if lengths is None else lengths.reshape(-1, 1, 1, 1)
    keys, (left, right) = torch.arange(k.shape[2]), window
    ahead = keys - (torch.arange(-q.shape[2], 0)[:, None] + length)
    latest = 0 if causal else math.inf if right is None else right
    visible = (keys < length) & (ahead <= latest) & (-ahead <= (math.inf if left is None else left))
    return visible if mask is None else visible & mask


def _fused_attention(
    q: Tensor,
    k: Tensor,
    v: Tensor,
    *,
    causal: bool,
    mask: Tensor | None = None,
    bias: Tensor | None = None,
    scale: float | None = None,
) -> Tensor:
    # `is_causal` counts from the first key, and takes no mask beside it.
    is_causal = causal and mask is None and bias is None and q.shape[-2] == k.shape[-2]
    if causal and not is_causal:
        mask = _visible(q, k, causal, mask, None, (None, None))
    if bias is not None:
        mask = bias if mask is None else bias.where(mask, -math.inf)
    return functional.scaled_dot_product_attention(
        q, k, v, mask, is_causal=is_causal, scale=scale, enable_gqa=True
    )


def _eager_attention(
    q: Tensor,
    k: Tensor,
    v: Tensor,
    *,
    causal: bool,
    mask: Tensor | None = None,
    bias: Tensor | None = None,
    key_lengths: Tensor | None = None,
    scale: float | None = None,
    softcap: float | None = None,
    left_window_size: int | None = None,
    right_window_size: int | None = None,
) -> Tensor:
    keys, values = (x.repeat_interleave(q.shape[1] // k.shape[1], 1) for x in (k, v))
    scores = q @ keys.mT * (scale or q.shape[3] ** -0.5)
    if softcap:
        scores = (scores / softcap).tanh() * softcap
    if bias is not None:
        scores = scores + bias
    visible = _visible(q, k, causal, mask, key_lengths, (left_window_size, right_window_size))
    return scores.where(visible, -math.inf).softmax(-1) @ values


def _rotary_embedding(
    x: Tensor,
    cos: Tensor,
    sin: Tensor,
    *,
    position_ids: Tensor | None = None,
    interleaved: bool = False,
    rotary_embedding_dim: int = 0,
) -> Tensor:
    if position_ids is not None:
        cos, sin = (functional.embedding(position_ids, each) for each in (cos, sin))
    width, cos, sin = rotary_embedding_dim or x.shape[3], cos[:, None], sin[:, None]
    pair_axis = -1 if interleaved else -2
    first, second = (
        x[..., :width].unflatten(3, (width // 2, 2) if interleaved else (2, width // 2)).unbind(pair_axis)
    )
    turned = torch.stack([first * cos - second * sin, first * sin + second * cos], pair_axis)
    return torch.cat([turned.flatten(3), x[..., width:]], 3)


def _kv_cache_update(
    cache: Tensor, update: Tensor, *, axis: int, write_indices: Tensor | None = None, mode: str = "linear"
) -> Tensor:
    cache, update = cache.movedim(axis, -1), update.movedim(axis, -1)
    slots = torch.arange(update.shape[-1])
    if write_indices is not None:
        slots = slots + write_indices.reshape(-1, *(1,) * (cache.ndim - 1))
    if mode == "circular":
        slots = slots % cache.shape[-1]
    return cache.scatter(-1, slots.expand(update.shape), update).movedim(-1, axis)


def _swiglu(a: Tensor, b: Tensor, *, alpha: float | None = None) -> Tensor:
    return (functional.silu(a) if alpha is None else a * (alpha * a).sigmoid()) * b


def _embedding_bag(
    weight: Tensor, indices: Tensor, offsets: Tensor, *, mode: str, per_sample_weights: Tensor | None = None
) -> Tensor:
    return functional.embedding_bag(
        indices, weight, offsets, mode=mode, per_sample_weights=per_sample_weights
    )


BINDINGS = (
    TorchBinding(
        "rms_norm",
        "rms_norm",
        lambda x, scale, axis, epsilon: functional.rms_norm(x, x.shape[axis:], scale, epsilon),
        limits=(SCALAR_AXIS,),
        checks_rules=False,
    ),
    TorchBinding(
        "attention",
        "scaled_dot_product_attention",
        _fused_attention,
        checks_rules=False,
        options=("value_size",),
    ),
    TorchBinding(
        "attention", "matmul, softmax, matmul", _eager_attention, checks_rules=False, options=("value_size",)
    ),
    TorchBinding("rotary_embedding", "mul, stack", _rotary_embedding, checks_rules=False),
    TorchBinding(
        "kv_cache_update", "scatter", _kv_cache_update, (*FLOATS, "int8", "uint8"), checks_rules=False
    ),
    TorchBinding(
        "embedding_bag",
        "embedding_bag",
        _embedding_bag,
        conventions={"tied_rows": "first"},
        options=("mode=max",),
        narrow_sums=("gradient",),
    ),
    TorchBinding("swiglu", "silu, mul", _swiglu),
    TorchBinding(
        "geglu",
        "gelu, mul",
        lambda a, b, *, approximate="none": functional.gelu(a, approximate=approximate) * b,
    ),
    TorchBinding("quick_gelu", "sigmoid, mul", lambda x, *, alpha=1.702: x * (alpha * x).sigmoid()),
)
