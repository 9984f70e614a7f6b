"""The kernels of a language model's layer, in NumPy. One has a deliberate bug: see README.md.

They store float16 and compute in float32.
"""

import numpy as np

DTYPES = ["float16"]
LIMITS = {
    "rms_norm": ["axis == -1"],
    "matmul_nbits": ["shape(a)[-1] % block_size == 0"],
}

KEY_TILE = 128
# A longer cache is split, so that its parts could go to several cores.
KEYS_PER_SPLIT = 512


def rms_norm(x, scale, axis, epsilon):
    wide = x.astype(np.float32)
    return (wide / np.sqrt(np.square(wide).mean(axis, keepdims=True) + epsilon) * scale).astype(x.dtype)


def rotary_embedding(x, cos_cache, sin_cache, position_ids=None):
    if position_ids is not None:
        cos_cache, sin_cache = cos_cache[position_ids], sin_cache[position_ids]
    cos, sin = cos_cache[:, None], sin_cache[:, None]
    first, second = np.split(x.astype(np.float32), 2, axis=-1)
    return np.concatenate([first * cos - second * sin, first * sin + second * cos], -1).astype(x.dtype)


def attention(q, k, v, causal):
    (_, heads, queries, size), (_, key_heads, keys, _) = q.shape, k.shape
    scaled = q.astype(np.float32) * size**-0.5
    k, v = (x.astype(np.float32).repeat(heads // key_heads, 1) for x in (k, v))
    visible = np.tri(queries, keys, keys - queries if causal else keys, bool)
    splits = [slice(start, start + KEYS_PER_SPLIT) for start in range(0, keys, KEYS_PER_SPLIT)]
    parts = [_flash(scaled, k[:, :, split], v[:, :, split], visible[:, split]) for split in splits]
    peaks, totals, sums = map(np.stack, zip(*parts, strict=True))
    # A total is at least 1, unless the query sees no key of that split.
    means = sums / np.maximum(totals, 1)
    shares = np.exp(peaks - peaks.max(0))
    return ((means * shares).sum(0) / shares.sum(0)).astype(q.dtype)


def _flash(q, k, v, visible):
    """An online softmax: the highest score, the sum of the weights, and the weighted sum of the values."""
    peak, total, weighted = np.finfo(np.float32).min, 0, 0
    for start in range(0, k.shape[2], KEY_TILE):
        tile = slice(start, start + KEY_TILE)
        scores = np.where(visible[:, tile], q @ k[:, :, tile].swapaxes(2, 3), -np.inf)
        new_peak = np.maximum(peak, scores.max(3, keepdims=True))
        weights, fading = np.exp(scores - new_peak), np.exp(peak - new_peak)
        total = total * fading + weights.sum(3, keepdims=True)
        weighted = weighted * fading + weights @ v[:, :, tile]
        peak = new_peak
    return peak, total, weighted


def matmul_nbits(a, b, scales, block_size):
    levels = np.stack([b & 15, b >> 4], -1).reshape(*scales.shape, block_size)
    weights = (levels.astype(np.float32) - 8) * scales[..., None]
    return (a.astype(np.float32) @ weights.reshape(len(b), -1).T).astype(a.dtype)
