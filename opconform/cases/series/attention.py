"""Attention at real sizes. Each layer has few heads, since its work grows with the square of its length."""

from collections.abc import Sequence
from typing import Any

from opconform.cases.drawings.attention import attention_layer

# Whether it is causal, and the layer.
Attention = tuple[bool, dict[str, Any]]

SHORT = attention_layer(1, (2, 1), 2, 3, 4)
# A lead of 1 shows a causal mask that lets one key too many through, and a lead of 0 one key too few.
LAYERS: Sequence[Attention] = (
    # Prefill past 512 and 1,024 tokens, from the start and after a cache.
    (True, attention_layer(1, (2, 1), 547, 547, 128, lead=1)),
    (True, attention_layer(1, (1, 1), 530, 640, 128, lead=0)),
    (True, attention_layer(1, (1, 1), 1045, 1045, 16, lead=0)),
    (True, attention_layer(1, (1, 1), 1030, 1061, 16, lead=1)),
    # A short chunk after a long cache, and one token.
    (True, attention_layer(1, (4, 2), 70, 600, 128, lead=1)),
    (True, attention_layer(1, (8, 2), 1, 1037, 128, lead=0)),
    (False, attention_layer(2, (4, 2), 1, 531, 128, lead=0)),
    # Around one tile of queries.
    (True, attention_layer(2, (2, 2), 129, 129, 64, lead=0)),
    (True, attention_layer(1, (4, 2), 128, 128, 64, lead=1)),
    # An encoder, and attention to its output.
    (False, attention_layer(1, (2, 2), 256, 256, 64)),
    (False, attention_layer(1, (2, 1), 77, 520, 128, lead=0)),
    # The heads of Llama 3, and the head sizes of Phi and Gemma.
    (True, attention_layer(1, (32, 8), 4, 40, 128)),
    (True, attention_layer(1, (2, 2), 35, 70, 80)),
    (True, attention_layer(1, (2, 1), 35, 70, 256)),
)


def long_layers(n: int) -> Sequence[Attention]:
    return (
        (True, attention_layer(1, (4, 2), 1, n, 8, lead=0)),
        (False, attention_layer(1, (2, 1), n, 5, 8)),
        (False, attention_layer(1, (2, 2), 3, n, 8)),
        (True, attention_layer(1, (2, 1), 2, 3, n)),
        (True, attention_layer(1, (n, n), 2, 3, 2)),
        (False, attention_layer(n, (2, 1), 2, 3, 2)),
        (True, attention_layer(1, (n, 1), 2, 3, 2)),
    )


def wide_layers(n: int, m: int) -> Sequence[Attention]:
    """The queries, or else the keys, have n times m elements."""
    return (False, attention_layer(1, (1, 1), n, 3, m)), (
        True,
        attention_layer(1, (1, 1), 2, max(n, 2), m, lead=0),
    )
