"""Attention and rotary embeddings."""

from opconform.backends.ncnn.binding import NcnnBinding
from opconform.backends.ncnn.network import Run
from opconform.spec.dtypes import Array


def attention(
    run: Run, q: Array, k: Array, v: Array, causal: bool, bias: Array | None = None, scale: float = 0
) -> list[Array]:
    """A scale of 0 stands for the default. A mask that all heads share is a matrix."""
    if bias is None:
        return run("SDPA", {6: float(scale)}, [q, k, v], batched=True)
    mask = bias.reshape((1,) * (4 - bias.ndim) + bias.shape)
    return run(
        "SDPA", {5: 1, 6: float(scale)}, [q, k, v, mask[:, 0] if mask.shape[1] == 1 else mask], batched=True
    )


def rotary_embedding(
    run: Run, x: Array, cos_cache: Array, sin_cache: Array, interleaved: bool = False
) -> list[Array]:
    return run("RotaryEmbed", {0: interleaved}, [x, cos_cache, sin_cache], batched=True)


BINDINGS = (
    NcnnBinding(
        "attention",
        "SDPA",
        attention,
        {
            "SDPA is causal only through its mask": "not causal",
            "a mask has a row for each query and a column for each key": "not given(bias) "
            "or shape(bias)[-2:] == [shape(q)[2], shape(k)[2]]",
        },
        options=("value_size",),
    ),
    NcnnBinding("rotary_embedding", "RotaryEmbed", rotary_embedding),
)
