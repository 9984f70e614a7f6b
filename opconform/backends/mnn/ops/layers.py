"""Matrix products and normalisation."""

import MNN

from opconform.backends.mnn.binding import (
    EVERY_INPUT,
    FIRST_INPUT,
    NUMBERS,
    UNPACKED,
    MnnBinding,
    express,
)
from opconform.backends.mnn.model_ops import load_op, model
from opconform.backends.mnn.variables import F, Var, constant, elements, read
from opconform.backends.protocol import Limit


def _batch_norm(x: Var, scale: Var, bias: Var, mean: Var, variance: Var, epsilon: float) -> Var:
    rank = len(x.shape)
    module = MNN.nn.batch_norm(x.shape[1], rank, epsilon=epsilon)
    shape = (1, x.shape[1]) + (1,) * (rank - 2)
    # The variance comes before the mean.
    module.load_parameters([constant(read(each).reshape(shape)) for each in (scale, bias, variance, mean)])
    module.train(False)
    return module.forward(x)


def _layer_norm(x: Var, scale: Var, bias: Var, axis: int, epsilon: float) -> list[Var]:
    axes = range(axis, 0 if axis < 0 else len(x.shape))
    return load_op("LayerNorm", [x], axis=axes, epsilon=epsilon, gamma=elements(scale), beta=elements(bias))


BINDINGS = (
    MnnBinding(
        "matmul",
        "expr.matmul",
        lambda a, b: F.matmul(a, b, False, False),
        layouts=UNPACKED,
        gradients=EVERY_INPUT,
    ),
    # The raw function is a plain add. Its rules are checked by the public wrapper.
    express(
        "bias_add",
        "bias_add",
        dtypes=NUMBERS,
        layouts=UNPACKED,
        gradients=EVERY_INPUT,
        limits=(
            Limit(
                "the bias runs along the last axis",
                lambda call: call.attrs["axis"] not in (-1, call.inputs[0].ndim - 1),
            ),
        ),
        checks_rules=False,
    ),
    # Out of training, the module folds its parameters into constants. It is built from the input's shape.
    MnnBinding(
        "batch_norm",
        "nn.batch_norm",
        _batch_norm,
        layouts=("NCHW", "NC4HW4"),
        operands=1,
        gradients=FIRST_INPUT,
        limits=(Limit("nn.batch_norm takes 2 to 4 dims", lambda call: call.inputs[0].ndim > 4),),
        checks_rules=False,
    ),
    model("layer_norm", "LayerNorm", _layer_norm, layouts=UNPACKED, operands=1),
)
