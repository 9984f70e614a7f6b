"""Activations and softmax."""

import math
from functools import partial

from opconform.backends.nd4j.arguments import Boxed, ints
from opconform.backends.nd4j.binding import NUMBERS, Args, Custom, Graph, Legacy, Nd4jBinding, bind, with_bp
from opconform.backends.nd4j.ops.elementwise import transform
from opconform.backends.protocol import Call, Limit
from opconform.spec.dtypes import FLOATS, Array

# The `_bp` ops of activations declare every floating dtype but bfloat16.
_activation = partial(bind, gradient_dtypes=("float16", "float32", "float64"))


def _fixed(**constants: float) -> Limit:
    return Limit(
        "ND4J fixes " + " and ".join(f"{name} at {value:.5g}" for name, value in constants.items()),
        lambda call: not all(math.isclose(call.attrs[name], value) for name, value in constants.items()),
    )


def _plain(op: str, name: str, class_name: str, *limits: Limit) -> Nd4jBinding:
    graph = Graph(f"impl.transforms.strict.{class_name}")
    return _activation(op, FLOATS, with_bp(name), graph, limits=limits)


def _rectifier(op: str, class_name: str) -> Nd4jBinding:
    # The argument is the cutoff.
    native = with_bp(op, lambda x: Args([x], t=[0.0]))
    return _activation(op, NUMBERS, native, Graph(f"impl.scalar.{class_name}", lambda x: (x, 0.0)))


def _along_axis(*inputs: Array, axis: int | None = None) -> Args:
    return Args(inputs, i=[axis])


def _softmax(op: str, class_name: str) -> Nd4jBinding:
    graph = Graph(f"impl.transforms.custom.{class_name}", lambda x, axis: (x, axis))
    return bind(op, FLOATS, with_bp(op, _along_axis), graph)


def _shared_axes(x: Array, slope: Array) -> list[int]:
    """The axes, after the batch axis, along which one slope serves."""
    padded = (1,) * (x.ndim - slope.ndim) + slope.shape
    return [axis for axis in range(1, x.ndim) if padded[axis] == 1]


def _needs_slope_per_example(call: Call) -> bool:
    x, slope = call.inputs[0], call.inputs[-1]
    return x.ndim < 2 or (slope.ndim == x.ndim and slope.shape[0] != 1)


BINDINGS = (
    # Its gradient calls sigmoid_bp.
    transform("log_sigmoid", FLOATS, "strict.LogSigmoid", gradient_dtypes=("float16", "float32", "float64")),
    bind(
        "thresholded_relu",
        FLOATS,
        with_bp("thresholdedrelu", lambda x, alpha: Args([x], t=[alpha])),
        Graph("impl.transforms.custom.ThresholdRelu", lambda x, alpha: (x, alpha)),
        gradient_dtypes=("float32", "float64", "float16"),
    ),
    _rectifier("relu", "RectifiedLinear"),
    _rectifier("relu6", "Relu6"),
    _activation(
        "leaky_relu",
        FLOATS,
        with_bp("lrelu", lambda x, alpha=None: Args([x], t=[alpha])),
        Graph("impl.scalar.LeakyReLU", lambda x, alpha: (x, float(alpha))),
    ),
    _activation(
        "prelu",
        FLOATS,
        with_bp("prelu", lambda x, slope: Args([x, slope], i=_shared_axes(x, slope))),
        Graph("impl.scalar.PRelu", lambda x, slope: (x, slope, ints(_shared_axes(x, slope))), 2),
        limits=(Limit("prelu needs a batch axis, and one slope for all of it", _needs_slope_per_example),),
    ),
    _activation("elu", FLOATS, with_bp("elu", lambda x, alpha=None: Args([x], t=[alpha]))),
    _activation("elu", FLOATS, Graph("impl.transforms.strict.ELU"), limits=(_fixed(alpha=1.0),)),
    _plain("selu", "selu", "SELU", _fixed(alpha=1.6732632423543772, gamma=1.0507009873554805)),
    _plain("tanh", "tanh", "Tanh"),
    _plain("sigmoid", "sigmoid", "Sigmoid"),
    _plain("hard_sigmoid", "hardsigmoid", "HardSigmoid", _fixed(alpha=0.2, beta=0.5)),
    _plain("softplus", "softplus", "SoftPlus"),
    _plain("softsign", "softsign", "SoftSign"),
    # The class GELU is x * sigmoid(1.702 * x), which is bound as quick_gelu.
    transform("gelu_tanh", FLOATS, "strict.PreciseGELU"),
    transform("silu", FLOATS, "strict.Swish"),
    bind(
        "mish",
        FLOATS,
        Legacy("impl.transforms.strict.Mish"),
        # The flag is inPlace.
        Graph("impl.transforms.strict.Mish", lambda x: (x, False)),
    ),
    _softmax("softmax", "SoftMax"),
    _softmax("log_softmax", "LogSoftMax"),
    bind(
        "softmax_grad",
        FLOATS,
        Custom("softmax_bp", _along_axis),
        Graph(
            "impl.transforms.gradient.SoftmaxBp",
            lambda x, dy, axis: (x, dy, Boxed(axis)),
            arity=2,
            differentiable=False,
        ),
    ),
)
