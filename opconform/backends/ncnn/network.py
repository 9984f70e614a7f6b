"""One layer as a model in memory. Reproducers hold a copy of these functions."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import ncnn
import numpy as np

from opconform.backends.protocol import RefusedError
from opconform.spec.dtypes import Array

# A layer's parameters, by their ids. A value is a number, or a sequence of integers.
Params = Mapping[int, Any]
# `run_layer` with its options bound.
Run = Callable[..., list[Array]]


def run_layer(
    options: Mapping[str, Any],
    layer: str,
    params: Params,
    inputs: Sequence[Array],
    weights: bytes = b"",
    batched: bool = False,
    outputs: int = 1,
) -> list[Array]:
    """With `batched`, axis 0 of each input and output is the batch, which is no dim of a Mat."""
    # Without a batch index, a Mat borrows the array, and its clone reads past the array's end.
    mats = [ncnn.Mat(x if batched else np.atleast_1d(x)[None], batch_index=0) for x in inputs]
    text = param_text(layer, params, mats, outputs)
    with ncnn.Net() as net:
        for name, value in options.items():
            setattr(net.opt, name, value)
        if status := net.load_param_mem(text):
            raise RefusedError(f"load_param returned {status}")
        net.load_model_mem(weights)
        with net.create_extractor() as extractor:
            for i, mat in enumerate(mats):
                extractor.input(f"in{i}", mat)
            arrays = []
            for i in range(outputs):
                status, mat = extractor.extract(f"y{i}")
                if status or mat.empty():
                    raise RefusedError(f"extract returned {status}" + " and an empty Mat" * mat.empty())
                arrays.append(mat.numpy(batch_index=0))
    return arrays if batched else [y[0] for y in arrays]


def param_text(layer: str, params: Params, mats: Sequence[Any], outputs: int) -> str:
    """Each input passes a Noop, which packs it as an earlier layer would. Some layers never do that."""
    lines = ["7767517", f"{2 * len(mats) + 1} {2 * len(mats) + outputs}"]
    for i, mat in enumerate(mats):
        # Without this hint of the shape, a convolution has no Winograd F(6, 3) beyond 32 channels.
        hint = param(30, [3, mat.w, mat.h, mat.c]) if mat.dims == 3 else ""
        lines += [f"Input input{i} 0 1 in{i}", f"Noop noop{i} 1 1 in{i} x{i} {hint}"]
    blobs = [f"x{i}" for i in range(len(mats))] + [f"y{i}" for i in range(outputs)]
    settings = [param(key, value) for key, value in params.items()]
    return "\n".join([*lines, " ".join([f"{layer} layer {len(mats)} {outputs}", *blobs, *settings]), ""])


def param(key: int, value: Any) -> str:
    """The parser tells a float from an integer by its point or exponent."""
    if isinstance(value, list | tuple):
        return f"{-23300 - key}={','.join(str(each) for each in [len(value), *value])}"
    return f"{key}={value:.9e}" if isinstance(value, float) else f"{key}={int(value)}"


def raw(*arrays: Array | None) -> bytes:
    """Weights that are always float32. Those that are None are left out."""
    return b"".join(np.asarray(x, np.float32).tobytes() for x in arrays if x is not None)


def tagged(x: Array) -> bytes:
    """Weights that come after a tag of their dtype, which is int8 or float32."""
    if x.dtype == np.int8:
        return (0x000D4B38).to_bytes(4, "little") + x.tobytes() + bytes(-x.size % 4)
    return bytes(4) + raw(x)


def per_axis(ids: Sequence[int], values: Sequence[int]) -> dict[int, int]:
    """`ids` are those of the width, the height and the depth. `values` end with the width."""
    return dict(zip(ids, reversed(values), strict=False))
