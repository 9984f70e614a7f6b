"""Attention and the other layers of transformers."""

from typing import Any

import numpy as np

from opconform.backends.onnx.binding import OnnxBinding, single_precision
from opconform.backends.protocol import Limit
from opconform.spec.dtypes import Array


def _attention_inputs(
    q: Array,
    k: Array,
    v: Array,
    causal: bool,
    mask: Array | None = None,
    bias: Array | None = None,
    key_lengths: Array | None = None,
    **_: Any,
) -> list[Array | None]:
    # ONNX's queries start with the keys, unless it is told how many of those there are.
    if key_lengths is None and causal and k.ndim == 4 and q.shape[2:3] != k.shape[2:3]:
        key_lengths = np.full(len(k), k.shape[2])
    return [q, k, v, bias if mask is None else mask, None, None, key_lengths]


BINDINGS = (
    OnnxBinding(
        "rms_norm", "RMSNormalization", "axis epsilon", static=True, limits=(single_precision("epsilon"),)
    ),
    OnnxBinding(
        "attention",
        "Attention",
        "is_causal=causal scale softcap",
        inputs=_attention_inputs,
        variable="T1",
        options=("value_size",),
        limits=(
            Limit("one input holds either kind of mask", lambda call: {"mask", "bias"} <= {*call.given}),
        ),
    ),
    OnnxBinding(
        "rotary_embedding",
        "RotaryEmbedding",
        "interleaved rotary_embedding_dim",
        inputs=lambda x, cos, sin, position_ids=None, **_: [x, cos, sin, position_ids],
    ),
    OnnxBinding(
        "kv_cache_update",
        "TensorScatter",
        "axis mode",
        inputs=lambda cache, update, write_indices=None, **_: [cache, update, write_indices],
    ),
    OnnxBinding("quick_gelu", "com.microsoft.QuickGelu", "alpha", variables=("T",)),
)
