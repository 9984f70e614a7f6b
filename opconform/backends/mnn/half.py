"""MNN in float16. With `precision` low, on an ARM CPU that has float16 arithmetic, it has other kernels.

Its tensors are then float16 inside, while its API still shows float32. So these routes take float16 cases,
and widen and narrow the arrays, which changes no value.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import numpy as np

from opconform.backends.mnn.binding import PACKED, THREADS, MnnBinding, forward_route
from opconform.backends.mnn.variables import F, constant, read
from opconform.backends.protocol import Call, Limit, Route
from opconform.spec.dtypes import Array

SUFFIX = "/fp16"
CPU, PRECISION_LOW = 0, 2
# MNN gives these to its float32 kernels, always or for some attributes: OpCommonUtils::opCompabilityForLowp
# leaves out their op type or their fused loop, and Arm82Backend::onCreate any op with an integer result.
IN_FLOAT32 = {
    *("reduce_sum", "reduce_mean", "reduce_prod", "reduce_max", "reduce_min", "reduce_variance"),
    *("equal", "not_equal", "less", "less_equal", "greater", "greater_equal", "argmax", "argmin"),
    *("sort", "argsort", "top_k", "unique", "nms", "scatter_nd", "scatter_elements", "col2im"),
    *("cast", "one_hot", "tril", "triu", "shape_of", "arange", "det", "crop_and_resize", "rotary_embedding"),
}
# Low precision is for inference, so these have no float16 route, and nor has any gradient.
OF_TRAINING = {"batch_norm_training", "softmax_grad"}
# Their kernels hold sums in float16 too. Those of softmax and LayerNorm hold them in float32.
SUMS_IN_FLOAT16 = {
    *("matmul", "gemm", "conv2d", "conv2d_transpose", "conv3d", "conv3d_transpose", "rnn", "lstm", "gru"),
    *("avg_pool1d", "avg_pool2d", "avg_pool3d", "global_avg_pool", "cumulative_sum", "cumulative_prod"),
    *("attention", "grid_sample", "roi_align", "local_response_norm"),
}
# Several threads select other float16 kernels for these.
THREADED = {"matmul", "conv2d", "conv2d_transpose"}
_NO_INFINITY = Limit(
    "MNN clamps what it is fed to the largest float16",
    lambda call: any(x.dtype == np.float16 and _has_infinity(x) for x in call.inputs),
)


def _has_infinity(x: Array) -> bool:
    """By its bits, since NumPy's own arithmetic on float16 is slow."""
    return bool((x.view(np.uint16) & 0x7FFF == 0x7C00).any())


@contextmanager
def _low_precision(threads: int) -> Iterator[None]:
    F.set_global_executor_config(CPU, PRECISION_LOW, threads)
    try:
        yield
    finally:
        # It resets the precision too.
        F.set_thread_number(1)


def has_float16() -> bool:
    """On any other CPU, MNN ignores the precision without a word."""
    third = np.array([1 / 3], np.float32)
    with _low_precision(1):
        return read(F.abs(constant(third)))[0] == third.astype(np.float16)[0]


def as_float16(array: Array) -> Array:
    """A result that no float16 tensor could have held stays as it is, and the judge must see it."""
    if array.dtype != np.float32:
        return array
    result = array.astype(np.float16)
    return result if ((result == array) | (array != array)).all() else array


def _forward(plain: Route, threads: int, call: Call) -> list[Array]:
    with _low_precision(threads):
        return [as_float16(np.asarray(result)) for result in plain.run(call)]


def routes(binding: MnnBinding) -> Iterator[Route]:
    """NHWC is left out where it is only another label."""
    if "float32" not in binding.dtypes or binding.op in IN_FLOAT32 | OF_TRAINING:
        return
    layouts = [each for each in binding.layouts if each == binding.layouts[0] or each in PACKED]
    for layout in layouts:
        plain = forward_route(binding, layout)
        route = replace(
            plain,
            name=plain.name + SUFFIX,
            run=partial(_forward, plain, 1),
            dtypes=("float16",),
            limits=(*plain.limits, _NO_INFINITY),
            accumulator="input" if binding.op in SUMS_IN_FLOAT16 else "float32",
        )
        yield route
        if binding.op in THREADED and layout == layouts[-1]:
            threaded = replace(route, run=partial(_forward, plain, THREADS.count))
            yield replace(THREADS.twin_of(threaded), twin=route)
