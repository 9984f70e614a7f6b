"""The shapes, queries and masks of attention."""

import math
from typing import Any

import numpy as np

from opconform.cases.drawing import Draw, drawing
from opconform.cases.drawings.tensors import MAX_ELEMENTS, tensor
from opconform.cases.values import SPECIAL_CLASSES
from opconform.spec.dtypes import FLOAT_FORMATS, NUMPY_DTYPES, Array, Shape
from opconform.spec.tensor import Tensor

HEAD_SIZES = (1, 2, 3, 4, 4, 8, 8, 13, 16, 16, 32, 64, 128)
QUERY_COUNTS = (1, 1, 2, 3, 4, 5, 8, 9, 17, 33)
CACHED_KEYS = (0, 0, 0, 1, 2, 3, 7, 16, 31, 64)
# The heads of q and of k. With 4 and 2 or more, taking the remainder for the quotient gives another head.
HEADS = ((1, 1), (2, 2), (3, 3), (2, 1), (4, 1), (4, 2), (4, 2), (6, 2), (6, 3))
# A mask of up to this many elements is drawn with a pattern, and so is listed in a case file.
MOST_PATTERNED = 20_000
LONGEST_TILE = 256
VISIBLE_SHARE = 0.6
OTHER_SIDE_SHARE = 0.3


def attention_layer(
    batch: int, heads: tuple[int, int], queries: int, keys: int, size: int, lead: int | None = None
) -> dict[str, Any]:
    """As `any_attention` gives it. `heads` are those of q and of k, and `lead` is for `queries_for`."""
    return {"q": (batch, heads[0], queries, size), "k": (batch, heads[1], keys, size), "lead": lead}


@drawing
def any_attention(draw: Draw, causal: bool) -> dict[str, Any]:
    """The shapes `q` and `k`, and a `lead`. There are fewer keys than queries only without `causal`."""
    batch, heads = draw.pick((1, 1, 2, 3)), draw.pick(HEADS)
    queries, size = draw.pick(QUERY_COUNTS), draw.pick(HEAD_SIZES)
    keys = queries + draw.pick(CACHED_KEYS)
    if draw.pick(range(4)) == 0 and not causal:
        keys = draw.random.randint(1, queries)
    if draw.plain:
        return attention_layer(2, draw.pick(((3, 3), (6, 3))), 3, 5, 4)
    if draw.pick(range(8)) == 0:
        # Equal dims hide a wrong axis from a library's own checks.
        queries = keys = size = min(max(size, 2), 16)
        heads = (heads[1], heads[1])
    if keys * size > 512:
        batch = 1
    return attention_layer(batch, heads, queries, keys, size, draw.pick((None, None, 0, 1)))


def even_gain(keys: int, size: int, mean_square: float) -> float:
    """A query that is this multiple of one key gives it about as much weight as all the others together."""
    return (math.log(keys) + 1) / (mean_square * math.sqrt(size))


@drawing
def queries_for(draw: Draw, shape: Shape, k: Tensor, lead: int | None, limit: float) -> Tensor:
    """Queries within ±`limit`. With a `lead` of 0 or 1, they resemble the key that far past their own.

    Among hundreds of random keys none matters much. This way the last key that a causal query sees does, or
    the first that it must not see.
    """
    q = tensor(draw, shape, -limit, limit)
    if lead is None or draw.values in SPECIAL_CLASSES:
        return q
    keys = k.data.shape[2]
    # Some rows aim at the key on the other side of the causal edge, so that one case tries both.
    leads = np.where(draw.filler.rng.random(shape[2]) < OTHER_SIDE_SHARE, 1 - lead, lead)
    rows = np.clip(np.arange(-shape[2], 0) + keys + leads, 0, keys - 1)
    aimed = k.data[:, :, rows].astype(np.float64).repeat(shape[1] // k.shape[1], 1)
    if not 0 < (mean_square := float(np.square(aimed).mean())) < math.inf:
        return q
    # Against keys of one sign the other gain makes every score very negative, where exp underflows.
    gain = -limit if draw.pick(range(6)) == 0 else even_gain(keys, shape[3], mean_square)
    queries = np.clip(gain * aimed + q.data.astype(np.float64) / 4, -limit, limit)
    return Tensor(q.dtype, queries.astype(q.data.dtype))


@drawing
def any_mask_shape(draw: Draw, scores: Shape) -> Shape:
    """A shape that broadcasts to that of the scores."""
    batch, heads, queries, keys = scores
    padding = (batch, 1, 1, keys)
    patterns = ((queries, keys), (1, 1, queries, keys), (batch, 1, queries, keys), (1, heads, queries, keys))
    shape: Shape = draw.pick((padding, padding, *patterns, scores, scores))
    return shape if math.prod(shape) <= MAX_ELEMENTS else padding


@drawing
def key_mask(draw: Draw, shape: Shape, queries: int) -> Tensor:
    """Where so many queries may see keys: at random, or but for padding at one end."""
    return Tensor("bool", _visible_keys(draw, shape, queries))


def _visible_keys(draw: Draw, shape: Shape, queries: int) -> Array:
    *stack, rows, keys = (1, 1, *shape)
    rng, places = draw.filler.rng, np.arange(keys)
    # Padding at the start hides whole tiles before an online softmax has met any score.
    is_long = keys > 2 * LONGEST_TILE
    padding = rng.integers(LONGEST_TILE * is_long, keys * 3 // 4 + 1, (*stack, 1, 1))
    patterns = (rng.random(shape) < VISIBLE_SHARE, places >= padding, places < keys - padding)
    # A query that sees no key has no right answer. So each sees its own, or if they share a row, the
    # first query's.
    own = np.maximum(np.arange(rows) + keys - queries, 0)[:, None]
    visible = patterns[draw.pick((1, 1, 1, 0) if is_long else (0, 0, 1, 2))] | (places == own)
    return np.broadcast_to(visible, (1, 1, *shape)).reshape(shape).copy()


@drawing
def score_bias(draw: Draw, shape: Shape, queries: int) -> Tensor:
    """An additive mask: ordinary values, which in half of the cases hide some keys as models do."""
    bias = tensor(draw, shape, -8, 8)
    hidden = draw.pick((None, None, None, -math.inf, -math.inf, -FLOAT_FORMATS[draw.dtype].largest))
    if hidden is None or math.prod(shape) > MOST_PATTERNED:
        return bias
    values = np.where(_visible_keys(draw, shape, queries), bias.data.astype(np.float64), hidden)
    return Tensor(draw.dtype, values.astype(NUMPY_DTYPES[draw.dtype]))
