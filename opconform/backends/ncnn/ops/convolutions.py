"""Convolutions, their transposes, and the windows that they are made of."""

from collections.abc import Sequence
from functools import partial

from opconform.backends.ncnn.binding import NcnnBinding
from opconform.backends.ncnn.network import Run, per_axis, raw, tagged
from opconform.backends.ncnn.switches import BFLOAT16, SGEMM, WINOGRAD
from opconform.spec.dtypes import Array

Ints = Sequence[int]

# Convolution_x86::create_pipeline ignores the switches elsewhere. A 1x1 kernel is always a matrix product.
FOR_WINOGRAD = {
    "Winograd is for 3x3 kernels without strides or dilations": "shape(w)[2:] == [3, 3] "
    "and strides == [1, 1] and dilations == [1, 1]",
    "Winograd is for more than 8 channels, in one group": "groups == 1 and max(shape(w)[:2]) > 8",
}
FOR_SGEMM = {
    "sgemm is a choice for more than 16 channels and several taps": "prod(shape(w)[2:]) > 1 "
    "and max(shape(w)[0] // groups, shape(w)[1]) > 16"
}
ALGORITHMS = (SGEMM.where(FOR_SGEMM), *(each.where(FOR_WINOGRAD) for each in WINOGRAD.values()))


def window(kernel: Ints, strides: Ints, pads: Ints, dilations: Ints) -> dict[int, int]:
    return {
        **per_axis((1, 11, 21), kernel),
        **per_axis((2, 12, 22), dilations),
        **per_axis((3, 13, 23), strides),
        **per_axis((4, 14, 24), pads[: len(kernel)]),
        **per_axis((15, 16, 17), pads[len(kernel) :]),
    }


def with_groups(layer: str, groups: int) -> str:
    """Any number of groups above 1 needs the DepthWise layer."""
    return layer.replace("onvolution", "onvolutionDepthWise") if groups > 1 else layer


def convolution(
    layer: str,
    run: Run,
    x: Array,
    w: Array,
    strides: Ints,
    pads: Ints,
    dilations: Ints,
    groups: int,
    bias: Array | None = None,
) -> list[Array]:
    params = {0: len(w), **window(w.shape[2:], strides, pads, dilations)}
    params |= {5: bias is not None, 6: w.size, 7: groups}
    return run(with_groups(layer, groups), params, [x], tagged(w) + raw(bias), batched=True)


def deconvolution(
    layer: str,
    run: Run,
    x: Array,
    w: Array,
    strides: Ints,
    pads: Ints,
    dilations: Ints,
    groups: int,
    output_padding: Ints,
    bias: Array | None = None,
) -> list[Array]:
    """Within each group, the layer's weights have the outputs first."""
    params = {0: w.shape[1] * groups, **window(w.shape[2:], strides, pads, dilations)}
    params |= {5: bias is not None, 6: w.size, 7: groups, **per_axis((18, 19, 20), output_padding)}
    weights = tagged(w.reshape(groups, -1, *w.shape[1:]).swapaxes(1, 2)) + raw(bias)
    return run(with_groups(layer, groups), params, [x], weights, batched=True)


def im2col(run: Run, x: Array, kernel_shape: Ints, strides: Ints, pads: Ints, dilations: Ints) -> list[Array]:
    return run("Unfold", window(kernel_shape, strides, pads, dilations), [x], batched=True)


def col2im(
    run: Run, x: Array, image_shape: Ints, block_shape: Ints, strides: Ints, pads: Ints, dilations: Ints
) -> list[Array]:
    params = window(block_shape, strides, pads, dilations) | per_axis((20, 21), image_shape)
    return run("Fold", params, [x], batched=True)


BINDINGS = (
    NcnnBinding("conv1d", "Convolution1D", partial(convolution, "Convolution1D")),
    NcnnBinding(
        "conv2d",
        "Convolution",
        partial(convolution, "Convolution"),
        further=(*ALGORITHMS, *(BFLOAT16 + each for each in ALGORITHMS)),
    ),
    NcnnBinding("conv3d", "Convolution3D", partial(convolution, "Convolution3D")),
    NcnnBinding("conv1d_transpose", "Deconvolution1D", partial(deconvolution, "Deconvolution1D")),
    NcnnBinding(
        "conv2d_transpose", "Deconvolution", partial(deconvolution, "Deconvolution"), further=(SGEMM,)
    ),
    NcnnBinding("conv3d_transpose", "Deconvolution3D", partial(deconvolution, "Deconvolution3D")),
    NcnnBinding("im2col", "Unfold", im2col),
    NcnnBinding("col2im", "Fold", col2im),
)
