"""Raw kernels for networks and their training: matrix products, resize gradients, losses and optimisers."""

from functools import partial

import numpy as np

from opconform.backends.nnacl.binding import NO_EMPTY_TENSOR, Binding, channels_first, channels_last
from opconform.backends.nnacl.c_call import CFunction, Native
from opconform.backends.nnacl.structs import FORMATS, REDUCTIONS, ResizeGradParameter
from opconform.backends.protocol import Call, Limit
from opconform.spec.dtypes import Array

GEMM = CFunction(
    "void GemmMatmul(int a_transposed, int b_transposed, int m, int n, int k, float alpha, const float *a, "
    "int a_stride, const float *b, int b_stride, float beta, float *c, int c_stride, float *workspace)"
)
GEMM_WORKSPACE = CFunction("int MatSizeTotal(int m, int n, int k, int stride)")
CROSS_ENTROPY = CFunction(
    "void BinaryCrossEntropy(int n, int reduction, const float *probability, const float *target, "
    "const float *weight, float *loss, float *terms, bool weighted)"
)
LOGIT_LOSS = CFunction(
    "void BCEWithLogitLoss(const float *logits, const float *target, const float *weight, "
    "const float *positive_weight, int n, bool summed, float *terms, float *total)"
)
ADAM = CFunction(
    "int DoAdam(float *m, float *v, const float *grad, float *param, float beta1, float beta2, "
    "float *beta1_power, float *beta2_power, float epsilon, float lr, bool nesterov, int start, int end)"
)
RMSPROP = CFunction(
    "int RMSPropUnuseCenterFp32(float *param, float *mean_square, float *moment, float *grad, "
    "float momentum, float lr, float decay, float epsilon, size_t start, size_t end)"
)
# The operands that each route stores transposed: the three forms that MindSpore's convolutions use.
GEMM_LAYOUTS = {"GemmMatmul": "", "GemmMatmul/transposed a": "a", "GemmMatmul/transposed b": "b"}

MATRICES = Limit("the kernel multiplies two matrices", lambda call: any(x.ndim != 2 for x in call.inputs))
NO_MEAN = Limit("the kernel leaves the mean to its caller", lambda call: call.attrs["reduction"] == "mean")
NEAREST_MODES = Limit(
    "the kernel is for asymmetric coordinates with floor, or align_corners with round_prefer_ceil",
    lambda call: (
        (call.attrs["coordinate_transformation_mode"], call.attrs["nearest_mode"])
        not in (("asymmetric", "floor"), ("align_corners", "round_prefer_ceil"))
    ),
)
BILINEAR_MODES = Limit(
    "the kernel has no half_pixel mode",
    lambda call: call.attrs["coordinate_transformation_mode"] == "half_pixel",
)


def matmul(transposed: str, native: Native, call: Call) -> list[Array]:
    a, b = call.inputs
    sizes = {"m": a.shape[0], "k": a.shape[1], "n": b.shape[1]}
    a, b = a.T if transposed == "a" else a, b.T if transposed == "b" else b
    c = native.buffers.output("c", "float32", call.outputs[0].shape)
    room = native.value(GEMM_WORKSPACE, stride=0, **sizes)
    native.call(
        GEMM,
        **{"a": a, "a_transposed": transposed == "a", "a_stride": a.shape[1]},
        **{"b": b, "b_transposed": transposed == "b", "b_stride": b.shape[1]},
        **{"c": c, "c_stride": sizes["n"], "alpha": 1, "beta": 0},
        workspace=native.buffers.output("workspace", "float32", (room,)),
        **sizes,
    )
    return [c.read()]


def resize_gradient(function: CFunction, layout: str, native: Native, call: Call) -> list[Array]:
    """To the kernel, `in` is dy and `out` is dx. It adds to dx, and takes the scales from its caller."""
    (x,), (dy,) = call.inputs, call.dy
    aligned = call.attrs["coordinate_transformation_mode"] == "align_corners"
    height_scale, width_scale = (
        (old - 1) / (new - 1) if aligned and new > 1 else old / new
        for old, new in zip(x.shape[2:], dy.shape[2:], strict=True)
    )
    parameter = ResizeGradParameter(
        align_corners_=aligned,
        in_height_=dy.shape[2],
        in_width_=dy.shape[3],
        out_height_=x.shape[2],
        out_width_=x.shape[3],
        height_scale_=height_scale,
        width_scale_=width_scale,
    )
    sizes = {"batches": x.shape[0], "channels": x.shape[1], "layout": FORMATS[layout]}
    if layout == "NHWC":
        x, dy = channels_last(x), channels_last(dy)
    dx = native.buffers.updated("dx", np.zeros(x.shape, x.dtype))
    native.call(function, dy=dy, dx=dx, parameter=parameter, **sizes)
    return [channels_first(dx.read()) if layout == "NHWC" else dx.read()]


def binary_cross_entropy(native: Native, call: Call) -> list[Array]:
    probability, target = call.inputs
    loss = native.buffers.output("loss", "float32", call.outputs[0].shape)
    native.call(
        CROSS_ENTROPY,
        n=target.size,
        reduction=REDUCTIONS[call.attrs["reduction"]],
        probability=probability,
        target=target,
        weight=None,
        weighted=False,
        loss=loss,
        terms=native.buffers.output("terms", "float32", target.shape),
    )
    return [loss.read()]


def bce_with_logits(native: Native, call: Call) -> list[Array]:
    logits, target = call.inputs
    summed = call.attrs["reduction"] == "sum"
    terms = native.buffers.output("terms", "float32", target.shape)
    total = native.buffers.output("total", "float32", ())
    weights = dict.fromkeys(("weight", "positive_weight"), np.ones_like(target))
    native.call(
        LOGIT_LOSS,
        logits=logits,
        target=target,
        n=target.size,
        summed=summed,
        terms=terms,
        total=total,
        **weights,
    )
    return [(total if summed else terms).read()]


def adam_step(native: Native, call: Call) -> list[Array]:
    """The step count is held as the powers of the two betas."""
    param, grad, m, v = call.inputs
    state = {name: native.buffers.updated(name, x) for name, x in (("param", param), ("m", m), ("v", v))}
    powers = {
        f"{beta}_power": np.array(float(np.float32(call.attrs[beta])) ** call.attrs["step"], np.float32)
        for beta in ("beta1", "beta2")
    }
    native.call(ADAM, grad=grad, nesterov=False, start=0, end=grad.size, **state, **powers, **call.attrs)
    return [buffer.read() for buffer in state.values()]


def rmsprop_step(native: Native, call: Call) -> list[Array]:
    param, grad, mean_square = call.inputs
    state = {
        name: native.buffers.updated(name, x) for name, x in (("param", param), ("mean_square", mean_square))
    }
    moment = native.buffers.updated("moment", np.zeros_like(param))
    native.call(RMSPROP, grad=grad, moment=moment, momentum=0, start=0, end=grad.size, **state, **call.attrs)
    return [buffer.read() for buffer in state.values()]


def _resize_binding(op: str, symbol: str, modes: Limit, layout: str) -> Binding:
    function = CFunction(
        f"int {symbol}(const float *dy, float *dx, int batches, int channels, int layout, "
        "const ResizeGradParameter *parameter)"
    )
    run, limits = partial(resize_gradient, function, layout), (NO_EMPTY_TENSOR, modes)
    return Binding(
        op, "gradient", run, (function,), limits=limits, name=f"{symbol}/{layout}", needs_current_abi=True
    )


BINDINGS = (
    *(
        Binding(
            "matmul",
            "forward",
            partial(matmul, transposed),
            (GEMM, GEMM_WORKSPACE),
            limits=(NO_EMPTY_TENSOR, MATRICES),
            name=name,
        )
        for name, transposed in GEMM_LAYOUTS.items()
    ),
    *(
        _resize_binding("resize_nearest", "ResizeNearestNeighborGrad", NEAREST_MODES, each)
        for each in FORMATS
    ),
    *(_resize_binding("resize_bilinear", "ResizeBiLinearGrad", BILINEAR_MODES, each) for each in FORMATS),
    Binding(
        "binary_cross_entropy", "forward", binary_cross_entropy, (CROSS_ENTROPY,), limits=(NO_EMPTY_TENSOR,)
    ),
    Binding("bce_with_logits", "forward", bce_with_logits, (LOGIT_LOSS,), limits=(NO_MEAN,)),
    Binding("adam_step", "forward", adam_step, (ADAM,), conventions={"adam_epsilon": "uncorrected"}),
    Binding(
        "rmsprop_step", "forward", rmsprop_step, (RMSPROP,), conventions={"rmsprop_epsilon": "inside_root"}
    ),
)
