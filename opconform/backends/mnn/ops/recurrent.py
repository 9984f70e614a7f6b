"""Recurrent layers."""

from functools import partial

import numpy as np

from opconform.backends.mnn.model_ops import load_op, model
from opconform.backends.mnn.variables import Var, constant, read
from opconform.backends.paired_biases import ONE_BIAS, input_biases
from opconform.backends.protocol import Limit
from opconform.spec.dtypes import Array

_ALONE_IN_REVERSE = Limit(
    "only the second of two directions runs in reverse", lambda call: call.attrs.get("direction") == "reverse"
)


def _biases(w: Var, bias: Var | None) -> Array:
    """The ops always take them."""
    return np.zeros((w.shape[0], 2 * w.shape[1]), np.float32) if bias is None else read(bias)


def _rnn(
    x: Var, w: Var, r: Var, *, bias: Var | None = None, initial_h: Var | None = None, direction: str = ""
) -> list[Var]:
    """Like LSTM, it counts the directions of w."""
    inputs = [x, w, r, constant(input_biases(_biases(w, bias))), *([] if initial_h is None else [initial_h])]
    return load_op("RNN", inputs, 2, outputCount=r.shape[2])


def _lstm(
    x: Var,
    w: Var,
    r: Var,
    *,
    bias: Var | None = None,
    initial_h: Var | None = None,
    initial_c: Var | None = None,
    direction: str = "",
) -> list[Var]:
    states = [each for each in (initial_h, initial_c) if each is not None]
    return load_op(
        "LSTM", [x, w, r, constant(input_biases(_biases(w, bias))), *states], 3, outputCount=r.shape[2]
    )


def _gru(
    x: Var,
    w: Var,
    r: Var,
    *,
    linear_before_reset: bool,
    bias: Var | None = None,
    initial_h: Var | None = None,
    direction: str = "forward",
) -> list[Var]:
    """For each direction it takes the gates' weights and biases, the candidate's, and the state's biases."""
    inputs, gates = [x], 2 * r.shape[2]
    for weights, biases in zip(np.concatenate([read(w), read(r)], 2), _biases(w, bias), strict=True):
        first, second = biases.reshape(2, 1, -1)
        parts = (weights[:gates].T, first[:, :gates], weights[gates:].T, first[:, gates:], second)
        inputs += [constant(np.ascontiguousarray(part)) for part in parts]
    return load_op(
        "RNNSequenceGRU",
        inputs if initial_h is None else [*inputs, initial_h],
        2,
        numUnits=r.shape[2],
        isBidirectionalRNN=direction == "bidirectional",
        linearBeforeReset=linear_before_reset,
        keepAllOutputs=True,
    )


_ONE_STATE = Limit(
    "the initial state and cell come together",
    lambda call: ("initial_h" in call.given) != ("initial_c" in call.given),
)
_layer = partial(model, layouts=("NCHW",), operands=1)

BINDINGS = (
    _layer("rnn", "RNN", _rnn, limits=(_ALONE_IN_REVERSE, ONE_BIAS)),
    _layer("lstm", "LSTM", _lstm, limits=(_ALONE_IN_REVERSE, ONE_BIAS, _ONE_STATE)),
    _layer("gru", "RNNSequenceGRU", _gru, limits=(_ALONE_IN_REVERSE,)),
)
