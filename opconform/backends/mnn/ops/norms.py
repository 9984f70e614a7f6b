"""Batch normalisation for training, and local response normalisation."""

import MNN

from opconform.backends.mnn.binding import MnnBinding
from opconform.backends.mnn.model_ops import load_op, model
from opconform.backends.mnn.variables import F, Var, constant, read
from opconform.backends.protocol import Limit

_ACROSS_CHANNELS = 0


def _batch_norm_training(
    x: Var, scale: Var, bias: Var, mean: Var, variance: Var, epsilon: float, momentum: float
) -> list[Var]:
    rank, channels = len(x.shape), x.shape[1]
    module = MNN.nn.batch_norm(channels, rank, momentum, epsilon)
    shape = (1, channels) + (1,) * (rank - 2)
    # The variance comes before the mean.
    module.load_parameters([constant(read(each).reshape(shape)) for each in (scale, bias, variance, mean)])
    module.train(True)
    y = module.forward(x)
    variance, mean = module.parameters[-2], module.parameters[-1]
    return [y, *(F.reshape(each, [channels], F.NCHW) for each in (mean, variance))]


def _lrn(x: Var, size: int, alpha: float, beta: float, bias: float) -> list[Var]:
    return load_op("LRN", [x], regionType=_ACROSS_CHANNELS, localSize=size, alpha=alpha, beta=beta, bias=bias)


BINDINGS = (
    MnnBinding(
        "batch_norm_training",
        "nn.batch_norm",
        _batch_norm_training,
        layouts=("NCHW",),
        operands=1,
        limits=(Limit("nn.batch_norm takes 2 to 4 dims", lambda call: call.inputs[0].ndim > 4),),
        conventions={"tracked_variance": "biased"},
        checks_rules=False,
    ),
    model(
        "local_response_norm",
        "LRN",
        _lrn,
        layouts=("NCHW", "NC4HW4"),
        limits=(Limit("an even window reaches further back", lambda call: call.attrs["size"] % 2 == 0),),
    ),
)
