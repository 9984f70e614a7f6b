"""Pools over one, two and three axes."""

from collections.abc import Sequence
from functools import partial

from opconform.backends.ncnn.binding import NcnnBinding
from opconform.backends.ncnn.network import Run, per_axis
from opconform.spec.dtypes import Array

Ints = Sequence[int]
# By the number of spatial axes.
LAYERS = {1: "Pooling1D", 2: "Pooling", 3: "Pooling3D"}
MAX, AVERAGE = 0, 1
THREE_AXES = {"a pool has at most 3 spatial axes": "rank(x) <= 5"}


def pool(
    kind: int,
    run: Run,
    x: Array,
    kernel_shape: Ints,
    strides: Ints,
    pads: Ints,
    count_include_pad: bool = False,
    ceil_mode: bool = False,
) -> list[Array]:
    """ncnn's converter gives `ceil_mode` as the pad mode "full", which is 0."""
    axes = len(kernel_shape)
    params = {0: kind, 5: not ceil_mode, 6: count_include_pad}
    params |= per_axis((1, 11, 21), kernel_shape) | per_axis((2, 12, 22), strides)
    params |= per_axis((3, 13, 23), pads[:axes]) | per_axis((14, 15, 16), pads[axes:])
    return run(LAYERS[axes], params, [x], batched=True)


def global_pool(kind: int, run: Run, x: Array) -> list[Array]:
    """The layer drops the spatial axes."""
    (y,) = run(LAYERS[x.ndim - 2], {0: kind, 4: 1}, [x], batched=True)
    return [y.reshape(y.shape + (1,) * (x.ndim - 2))]


def adaptive_avg_pool2d(run: Run, x: Array, output_size: Ints) -> list[Array]:
    return run("Pooling", {0: AVERAGE, 7: 1, **per_axis((8, 18), output_size)}, [x], batched=True)


BINDINGS = (
    *(NcnnBinding(f"max_pool{n}d", layer, partial(pool, MAX)) for n, layer in LAYERS.items()),
    *(
        NcnnBinding(
            f"avg_pool{n}d", layer, partial(pool, AVERAGE), conventions={"ceil_mode_divisor": "whole"}
        )
        for n, layer in LAYERS.items()
    ),
    NcnnBinding("global_max_pool", "Pooling", partial(global_pool, MAX), THREE_AXES),
    NcnnBinding("global_avg_pool", "Pooling", partial(global_pool, AVERAGE), THREE_AXES),
    NcnnBinding("adaptive_avg_pool2d", "Pooling", adaptive_avg_pool2d),
)
