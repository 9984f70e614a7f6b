"""Normalisations."""

from collections.abc import Sequence

import numpy as np

from opconform.backends.ncnn.binding import ALONG_CHANNELS, FOUR_DIMS, NcnnBinding
from opconform.backends.ncnn.network import Run, raw
from opconform.spec.dtypes import Array

WITH_BATCH = {"a Mat has at most 4 dims and a batch": "rank(x) <= 5"}
WITHIN_ROWS = {
    **FOUR_DIMS,
    "the first of several dims is never normalised": "rank(x) == 1 or axis % rank(x) > 0",
}


def batch_norm(
    run: Run, x: Array, scale: Array, bias: Array, mean: Array, variance: Array, epsilon: float
) -> list[Array]:
    weights = raw(scale, mean, variance, bias)
    return run("BatchNorm", {0: scale.size, 1: float(epsilon)}, [x], weights, batched=True)


def group_norm(run: Run, x: Array, scale: Array, bias: Array, num_groups: int, epsilon: float) -> list[Array]:
    params = {0: num_groups, 1: scale.size, 2: float(epsilon)}
    return run("GroupNorm", params, [x], raw(scale, bias), batched=True)


def instance_norm(run: Run, x: Array, scale: Array, bias: Array, epsilon: float) -> list[Array]:
    return run("InstanceNorm", {0: scale.size, 1: float(epsilon)}, [x], raw(scale, bias), batched=True)


def layer_norm(run: Run, x: Array, scale: Array, bias: Array, axis: int, epsilon: float) -> list[Array]:
    """The layer finds the axes from the size of the scale."""
    return run("LayerNorm", {0: scale.size, 1: float(epsilon)}, [x], raw(scale, bias))


def rms_norm(run: Run, x: Array, scale: Array, axis: int, epsilon: float) -> list[Array]:
    return run("RMSNorm", {0: scale.size, 1: float(epsilon)}, [x], raw(scale))


def local_response_norm(run: Run, x: Array, size: int, alpha: float, beta: float, bias: float) -> list[Array]:
    return run("LRN", {1: size, 2: float(alpha), 3: float(beta), 4: float(bias)}, [x], batched=True)


def mean_variance_norm(run: Run, x: Array, axes: Sequence[int], epsilon: float) -> list[Array]:
    kept = x.ndim - len(axes)
    return run("MVN", {0: 1, 1: kept == 0, 2: float(epsilon)}, [x], batched=kept == 2)


def l2_normalize(run: Run, x: Array, axis: int, epsilon: float) -> list[Array]:
    """Across the channels, with one scale of 1. In `eps_mode` 2, epsilon is a floor under the sum."""
    params = {0: 0, 1: 1, 2: float(epsilon), 3: 1, 4: 1, 9: 2}
    return run("Normalize", params, [x], raw(np.ones(1)), batched=axis % x.ndim == 1)


BINDINGS = (
    NcnnBinding("batch_norm", "BatchNorm", batch_norm, WITH_BATCH),
    NcnnBinding("group_norm", "GroupNorm", group_norm, WITH_BATCH),
    NcnnBinding(
        "instance_norm",
        "InstanceNorm",
        instance_norm,
        {"InstanceNorm takes a batch of Mats of 3 or 4 dims": "4 <= rank(x) <= 5"},
    ),
    NcnnBinding("layer_norm", "LayerNorm", layer_norm, WITHIN_ROWS),
    NcnnBinding("rms_norm", "RMSNorm", rms_norm, WITHIN_ROWS),
    NcnnBinding(
        "local_response_norm",
        "LRN",
        local_response_norm,
        {
            "LRN takes images": "rank(x) == 4",
            "an even window reaches further back than forward, as in PyTorch": "size % 2 == 1",
        },
    ),
    NcnnBinding(
        "mean_variance_norm",
        "MVN",
        mean_variance_norm,
        {
            "MVN takes the last axes": "min(wrap_axes(axes, rank(x))) == rank(x) - len(axes)",
            "MVN normalises a Mat of 3 or 4 dims, or each of its channels": "[rank(x), len(axes)] in "
            "[[3, 3], [4, 4], [3, 2], [4, 3], [4, 2], [5, 3]]",
        },
    ),
    NcnnBinding("l2_normalize", "Normalize", l2_normalize, ALONG_CHANNELS),
)
