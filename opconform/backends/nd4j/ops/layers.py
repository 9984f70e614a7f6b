"""Matrix products and normalisation."""

from collections.abc import Sequence

from opconform.backends.nd4j.arguments import ints
from opconform.backends.nd4j.binding import NUMBERS, Args, Graph, bind, with_bp
from opconform.backends.protocol import Call, Limit
from opconform.spec.dtypes import FLOATS, Array

IntPair = Sequence[int]

_PACKAGE = "impl.layers.convolution"


def _broadcasts_batches(call: Call) -> bool:
    return not call.broken and len({x.shape[:-2] for x in call.inputs}) > 1


def _is_last(x: Array, axis: int) -> bool:
    return axis in (-1, x.ndim - 1)


def _has_other_bias_axis(call: Call) -> bool:
    axis = call.attrs["axis"]
    return any(not _is_last(x, axis) and (x.ndim < 2 or axis not in (1, 1 - x.ndim)) for x in call.inputs[:1])


def _batch_norm(x: Array, scale: Array, bias: Array, mean: Array, variance: Array, epsilon: float) -> Args:
    # The integers: apply the scale, apply the bias, and the channel axis.
    return Args([x, mean, variance, scale, bias], i=[1, 1, 1], t=[epsilon])


def _batch_norm_node(*inputs: Array, epsilon: float) -> tuple[object, ...]:
    x, scale, bias, mean, variance = inputs
    return x, mean, variance, scale, bias, float(epsilon), ints([1])


_BROADCAST_BATCHES = Limit("matmul does not broadcast batch axes", _broadcasts_batches)

BINDINGS = (
    bind("matmul", NUMBERS, with_bp("matmul"), limits=(_BROADCAST_BATCHES,)),
    bind("matmul", FLOATS, Graph("impl.reduce.Mmul", arity=2), limits=(_BROADCAST_BATCHES,)),
    bind(
        "bias_add",
        FLOATS,
        # The flag chooses axis 1 over the last.
        with_bp("biasadd", lambda x, bias, axis: Args([x, bias], b=[not _is_last(x, axis)])),
        Graph("impl.broadcast.BiasAdd", lambda x, bias, axis: (x, bias, not _is_last(x, axis)), arity=2),
        limits=(Limit("the bias runs along axis 1 or the last axis", _has_other_bias_axis),),
    ),
    bind(
        "batch_norm",
        FLOATS,
        with_bp("batchnorm", _batch_norm),
        Graph(f"{_PACKAGE}.BatchNorm", _batch_norm_node, arity=5),
        # batchnorm_bp is for training mode, where only these two gradients are the same as in inference.
        gradients=(1, 2),
    ),
    bind(
        "layer_norm",
        FLOATS,
        # The flag is off for a scale along the last axis.
        with_bp("layer_norm", lambda *inputs, axis, **_: Args(inputs, i=[axis], b=[False])),
        Graph("impl.transforms.custom.LayerNorm", lambda *xs, axis, **_: (*xs, False, ints([axis])), arity=3),
        limits=(
            Limit("layer_norm has no epsilon", lambda call: call.attrs["epsilon"] != 0),
            Limit(
                "the scale and the bias are vectors",
                lambda call: any(not _is_last(x, call.attrs["axis"]) for x in call.inputs[:1]),
            ),
        ),
    ),
)
