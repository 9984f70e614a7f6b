"""Recurrent layers. Their states are variables of the model, and each gate has weights of its own."""

from functools import partial

import numpy as np

from opconform.backends.litert.dtypes import FLOAT32
from opconform.backends.litert.model import Operator, Tensor, operator, options, zeros
from opconform.backends.litert.row import Row
from opconform.backends.paired_biases import ONE_BIAS
from opconform.backends.protocol import Limit
from opconform.spec.dtypes import Array

# From the schema's ActivationFunctionType.
_TANH = 4
# Where our weights have the input, forget, candidate and output gates, which is LiteRT's order.
_GATES = (0, 2, 3, 1)
_PEEPHOLES = (0, 2, 1)
_VALID = Limit(
    "the weights have to be cut into gates, which needs their shapes right", lambda call: bool(call.broken)
)


def _block(x: Tensor, index: int, *shape: int) -> Tensor:
    return x.converted("reshape", -1, *shape).converted("take", index, 0)


def _state(given: Tensor | None, batch: int, hidden: int) -> Tensor:
    state = given.converted("reshape", batch, hidden) if given else zeros((batch, hidden), "float32")
    state.role = "variable"
    return state


def _lstm_inputs(
    x: Tensor, w: Tensor, r: Tensor, bias: Tensor | None, peepholes: Tensor | None, h: Tensor, c: Tensor
) -> list[Tensor | None]:
    hidden = r.shape[-1]
    return [
        x,
        *(_block(each, gate, hidden, each.shape[-1]) for each in (w, r) for gate in _GATES),
        *(_block(peepholes, gate, hidden) if peepholes else None for gate in _PEEPHOLES),
        *(_block(bias, gate, hidden) if bias else zeros((hidden,), "float32") for gate in _GATES),
        # There is no projection.
        None,
        None,
        h,
        c,
    ]


def _with_direction(layout: int, y: Array, *states: Array) -> list[Array]:
    """Our results have an axis for the directions."""
    return [np.expand_dims(y, 1 + layout), *(np.expand_dims(each, layout) for each in states)]


def _new_states(y: Array, h: Array, c: Array) -> list[Array]:
    return [y, c]


def _lstm_cell(
    x: Tensor,
    h: Tensor,
    c: Tensor,
    w: Tensor,
    r: Tensor,
    bias: Tensor | None = None,
    peepholes: Tensor | None = None,
) -> Operator:
    inputs = _lstm_inputs(x, w, r, bias, peepholes, _state(h, *h.shape), _state(c, *c.shape))
    return operator(*inputs, options=options("LSTM", fusedActivationFunction=_TANH), reading=_new_states)


def _lstm(
    x: Tensor,
    w: Tensor,
    r: Tensor,
    bias: Tensor | None = None,
    initial_h: Tensor | None = None,
    initial_c: Tensor | None = None,
    peepholes: Tensor | None = None,
    layout: int = 0,
) -> Operator:
    h, c = (_state(each, x.shape[1 - layout], r.shape[2]) for each in (initial_h, initial_c))
    chosen = options("UnidirectionalSequenceLSTM", fusedActivationFunction=_TANH, timeMajor=not layout)
    inputs = _lstm_inputs(x, w, r, bias, peepholes, h, c)
    return operator(*inputs, options=chosen, reading=partial(_with_direction, layout))


def _rnn(
    x: Tensor,
    w: Tensor,
    r: Tensor,
    bias: Tensor | None = None,
    initial_h: Tensor | None = None,
    layout: int = 0,
) -> Operator:
    hidden = r.shape[2]
    return operator(
        x,
        *(_block(each, 0, *each.shape[1:]) for each in (w, r)),
        _block(bias, 0, hidden) if bias else zeros((hidden,), "float32"),
        _state(initial_h, x.shape[1 - layout], hidden),
        options=options("SequenceRNN", fusedActivationFunction=_TANH, timeMajor=not layout),
        reading=partial(_with_direction, layout),
    )


_layer = partial(Row, limits=(_VALID, ONE_BIAS), constants=(1, 2))
ROWS = (
    _layer("lstm_cell", "LSTM", FLOAT32, _lstm_cell, constants=(3, 4)),
    _layer("lstm", "UNIDIRECTIONAL_SEQUENCE_LSTM", FLOAT32, _lstm),
    _layer("rnn", "UNIDIRECTIONAL_SEQUENCE_RNN", FLOAT32, _rnn),
)
