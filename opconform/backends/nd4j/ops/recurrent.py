"""Recurrent cells and layers."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from opconform.backends.nd4j.binding import Args, Custom, bind, with_bp
from opconform.backends.nd4j.representation import UNMOVED, Move, Rearrangement, Representation
from opconform.backends.paired_biases import ONE_BIAS, input_biases
from opconform.backends.protocol import Call, Limit
from opconform.spec.dtypes import FLOATS, Array

# For each of ND4J's gates, its place among ours.
_LSTM_GATES, _PEEPHOLE_GATES, _GRU_GATES = (0, 2, 3, 1), (0, 2, 1), (1, 0, 2)
_SIGMOID, _TANH = 2, 0
_ACTIVATIONS = (_SIGMOID, _TANH, _TANH)
_NO_CLIP = 0
# dataFormat and directionMode, by our direction and layout.
_LSTM_MODES = {
    ("forward", 0): (0, 0),
    ("forward", 1): (1, 0),
    ("reverse", 0): (0, 1),
    ("reverse", 1): (1, 1),
    ("bidirectional", 0): (3, 4),
    ("bidirectional", 1): (1, 3),
}

_VALID = Limit("only valid weights can be put in ND4J's order", lambda call: call.broken is not None)


def _reordered(gates: Sequence[int], x: Array) -> Array:
    """Along the last axis."""
    parts = np.split(x, len(gates), -1)
    return np.concatenate([parts[gate] for gate in gates], -1)


def _by_gate(gates: Sequence[int]) -> Rearrangement:
    return Rearrangement(partial(_reordered, gates), partial(_reordered, np.argsort(gates).tolist()))


def _swapping(first: int, second: int) -> Rearrangement:
    return Rearrangement(lambda x: x.swapaxes(first, second), lambda x: x.swapaxes(first, second))


def _without_axis(axis: int) -> Rearrangement:
    return Rearrangement(lambda x: x.squeeze(axis), lambda x: np.expand_dims(x, axis))


# The two biases are added, so each has the gradient of their sum.
_FIRST_BIAS = Rearrangement(input_biases, lambda x: np.concatenate([x, x], -1))
_JOINED_DIRECTIONS = Rearrangement(
    lambda y: y.reshape(*y.shape[:2], -1), lambda y: y.reshape(*y.shape[:2], 2, -1)
)
# lstmLayer_bp gives the lengths a gradient of their own dtype, and allows only floating outputs.
_AS_FLOATS = Rearrangement(lambda lengths: lengths.astype(np.float32), lambda x: x)
_SAME = Rearrangement(lambda x: x, lambda x: x)


def _layer_as_held(gates: Sequence[int], bias: Rearrangement, call: Call) -> Representation:
    """Weights are transposed, states are never batch first, and one direction has no axis."""
    has_two, layout = call.attrs.get("direction") == "bidirectional", call.attrs.get("layout", 0)
    by_direction = _SAME if has_two else _without_axis(0)
    weights = by_direction.then(_swapping(-1, -2)).then(_by_gate(gates))
    state = (_swapping(0, 1) if layout else _SAME).then(by_direction)
    optional: dict[str, Move] = {
        "bias": by_direction.then(bias).then(_by_gate(gates)),
        "sequence_lens": _AS_FLOATS,
        "initial_h": state,
        "initial_c": state,
        "peepholes": by_direction.then(_by_gate(_PEEPHOLE_GATES)),
    }
    y = (_JOINED_DIRECTIONS if layout else _SAME) if has_two else _without_axis(1 + layout)
    inputs = [UNMOVED, weights, weights, *(optional[name] for name in call.given)]
    return Representation(dict(enumerate(inputs)), y, other_outputs=state)


def _lstm_layer(
    *required: Array,
    bias: Array | None = None,
    sequence_lens: Array | None = None,
    initial_h: Array | None = None,
    initial_c: Array | None = None,
    peepholes: Array | None = None,
    direction: str = "forward",
    layout: int = 0,
) -> Args:
    optional = (bias, sequence_lens, initial_h, initial_c, peepholes)
    return Args(
        [*required, *(each for each in optional if each is not None)],
        i=[*_LSTM_MODES[direction, layout], *_ACTIVATIONS],
        t=[_NO_CLIP],
        # Which inputs it is given, and that it is to return all three outputs.
        b=[*(each is not None for each in optional), True, True, True],
    )


def _dynamic_rnn(
    x: Array,
    w: Array,
    r: Array,
    *,
    bias: Array | None = None,
    sequence_lens: Array | None = None,
    initial_h: Array | None = None,
    layout: int = 0,
) -> Args:
    biases = np.zeros(2 * len(r), r.dtype) if bias is None else bias
    optional = [each for each in (initial_h, sequence_lens) if each is not None]
    # The integer says whether the steps come first.
    return Args([x, w, r, biases, *optional], i=[1 - layout])


def _gru(
    x: Array,
    w: Array,
    r: Array,
    *,
    linear_before_reset: bool,
    bias: Array | None = None,
    initial_h: Array | None = None,
) -> Args:
    state = np.zeros((x.shape[1], len(r)), x.dtype) if initial_h is None else initial_h
    biases = np.zeros(r.shape[1], r.dtype) if bias is None else bias
    return Args([x, state, w, r, biases])


def _lstm_cell(
    x: Array,
    h: Array,
    c: Array,
    w: Array,
    r: Array,
    *,
    bias: Array | None = None,
    peepholes: Array | None = None,
) -> Args:
    inputs = [x, _reordered(_LSTM_GATES, w.T), _reordered(_LSTM_GATES, r.T)]
    inputs += [h, c] if bias is None else [_reordered(_LSTM_GATES, input_biases(bias)), h, c]
    if peepholes is not None:
        inputs.append(_reordered(_PEEPHOLE_GATES, peepholes))
    return Args(inputs, i=_ACTIVATIONS, t=[_NO_CLIP], b=[bias is not None, peepholes is not None])


def _gru_cell(x: Array, h: Array, w: Array, r: Array, *, bias: Array | None = None, **_: Any) -> Args:
    """It takes the rows of w and r in one matrix, with the gates apart from the candidate."""
    biases = np.zeros(len(w), w.dtype) if bias is None else input_biases(bias)
    parts = [
        np.split(_reordered(_GRU_GATES, each), [2 * h.shape[1]], -1)
        for each in (np.vstack([w.T, r.T]), biases)
    ]
    return Args([x, h, *parts[0], *parts[1]])


BINDINGS = (
    bind("lstm_cell", FLOATS, Custom("lstmLayerCell", _lstm_cell), limits=(_VALID, ONE_BIAS)),
    bind(
        "gru_cell",
        FLOATS,
        # The gates and the candidate come before the state.
        Custom("gruCell", _gru_cell, outputs=slice(3, 4)),
        limits=(
            _VALID,
            ONE_BIAS,
            Limit("the reset gate scales the state", lambda call: call.attrs["linear_before_reset"]),
        ),
    ),
    bind(
        "lstm",
        FLOATS,
        with_bp("lstmLayer", _lstm_layer),
        limits=(_VALID, ONE_BIAS),
        held_by_call=partial(_layer_as_held, _LSTM_GATES, _FIRST_BIAS),
    ),
    bind(
        "gru",
        FLOATS,
        Custom("gru", _gru, backward="gru_bp", lacks_last_state=True),
        limits=(
            _VALID,
            ONE_BIAS,
            Limit("the reset gate scales the product", lambda call: not call.attrs["linear_before_reset"]),
        ),
        held_by_call=partial(_layer_as_held, _GRU_GATES, _FIRST_BIAS),
        # Not the bias: the reset gate scales the state's, so its gradient is not that of the input's.
        gradients=(0, 1, 2),
    ),
    bind(
        "rnn",
        FLOATS,
        Custom("dynamic_rnn", _dynamic_rnn),
        limits=(_VALID,),
        held_by_call=partial(_layer_as_held, (0,), _SAME),
    ),
)
