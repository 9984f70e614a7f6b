"""Softmax and its gradient. The kernels take a non-negative axis; the gradient's take the output."""

from collections.abc import Callable, Iterator
from functools import partial

from opconform.backends.nnacl.binding import NO_EMPTY_TENSOR, Binding, around, int32
from opconform.backends.nnacl.c_call import CFunction, Native
from opconform.backends.protocol import Call, Limit
from opconform.spec.dtypes import Array

SOFTMAX = CFunction(
    "void Softmax(const float *x, float *y, float *sums, int axis, int rank, const int *shape)"
)
LAST_AXIS = CFunction("int SoftmaxLastAxis(const float *x, float *y, int rows, int length)")
GRAD = CFunction(
    "void SoftmaxGrad(const float *y, const float *dy, float *dx, float *sums, float *ones, "
    "const int *shape, int rank, int size, int axis)"
)
GRAD_ROW = CFunction("void SoftmaxGradFusionOpt(const float *y, const float *dy, float *dx, int64_t length)")

CONTIGUOUS_AXIS = Limit(
    "the kernel works along the innermost axis",
    lambda call: around(call.inputs[0].shape, call.attrs["axis"])[2] != 1,
)

Backward = Callable[[Native, Array, Array, int], Array]


def softmax(native: Native, call: Call) -> list[Array]:
    x, axis = call.inputs[0], call.attrs["axis"]
    outer, _, inner = around(x.shape, axis)
    y = native.buffers.output("y", "float32", x.shape)
    sums = native.buffers.output("sums", "float32", (outer * inner,))
    native.call(SOFTMAX, x=x, y=y, sums=sums, axis=axis % x.ndim, rank=x.ndim, shape=int32(x.shape))
    return [y.read()]


def softmax_last_axis(native: Native, call: Call) -> list[Array]:
    (x,) = call.inputs
    rows, length, _ = around(x.shape, call.attrs["axis"])
    y = native.buffers.output("y", "float32", x.shape)
    native.call(LAST_AXIS, x=x, y=y, rows=rows, length=length)
    return [y.read()]


def backward(native: Native, y: Array, dy: Array, axis: int) -> Array:
    _, length, inner = around(y.shape, axis)
    dx = native.buffers.output("dx", "float32", y.shape)
    sums = native.buffers.output("sums", "float32", (inner,))
    ones = native.buffers.output("ones", "float32", (inner * length,))
    layout = {"shape": int32(y.shape), "rank": y.ndim, "size": y.size, "axis": axis % y.ndim}
    native.call(GRAD, y=y, dy=dy, dx=dx, sums=sums, ones=ones, **layout)
    return dx.read()


def backward_by_rows(native: Native, y: Array, dy: Array, axis: int) -> Array:
    dx = native.buffers.output("dx", "float32", y.shape)
    whole = {"y": native.buffers.input("y", y), "dy": native.buffers.input("dy", dy), "dx": dx}
    for offset in range(0, y.nbytes, y.shape[axis] * y.itemsize):
        row = {name: buffer.address + offset for name, buffer in whole.items()}
        native.call(GRAD_ROW, length=y.shape[axis], **row)
    return dx.read()


def softmax_gradient(kernel: Backward, native: Native, call: Call) -> list[Array]:
    """Serves softmax's gradient, and softmax_grad, whose second input is dy."""
    _, dy = (*call.inputs, *call.dy)
    return [kernel(native, softmax(native, call)[0], dy, call.attrs["axis"])]


def _gradient_bindings(function: CFunction, kernel: Backward, *limits: Limit) -> Iterator[Binding]:
    run, functions, limits = (
        partial(softmax_gradient, kernel),
        (function, SOFTMAX),
        (NO_EMPTY_TENSOR, *limits),
    )
    yield Binding("softmax", "gradient", run, functions, limits=limits, needs_current_abi=True)
    yield Binding("softmax_grad", "forward", run, functions, limits=limits, needs_current_abi=True)


BINDINGS = (
    Binding("softmax", "forward", softmax, (SOFTMAX,), limits=(NO_EMPTY_TENSOR,), needs_current_abi=True),
    Binding("softmax", "forward", softmax_last_axis, (LAST_AXIS,), limits=(NO_EMPTY_TENSOR, CONTIGUOUS_AXIS)),
    *_gradient_bindings(GRAD, backward),
    *_gradient_bindings(GRAD_ROW, backward_by_rows, CONTIGUOUS_AXIS),
)
