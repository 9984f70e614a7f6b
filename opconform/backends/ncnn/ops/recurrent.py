"""Recurrent layers. A Mat holds one sequence, so their batch comes first, as in layout 1."""

from collections.abc import Sequence

import numpy as np

from opconform.backends.ncnn.binding import NcnnBinding
from opconform.backends.ncnn.network import Run, tagged
from opconform.backends.paired_biases import ONE_BIAS, input_biases
from opconform.backends.protocol import Call, Limit
from opconform.spec.dtypes import Array

DIRECTIONS = {"forward": 0, "reverse": 1, "bidirectional": 2}


def gates(x: Array, order: Sequence[int]) -> Array:
    """The blocks along axis 1, in another order."""
    blocks = np.split(x, len(order), axis=1)
    return np.concatenate([blocks[i] for i in order], axis=1)


def recurrent(
    run: Run,
    layer: str,
    x: Array,
    weights: Sequence[Array],
    states: Sequence[Array | None],
    direction: str,
    layout: int,
) -> list[Array]:
    """`weights` are w, the biases and r. The layer takes all of its states or none."""
    w, _, r = weights
    params = {0: r.shape[2], 1: w.size, 2: DIRECTIONS[direction]}
    inputs = [each if layout else each.swapaxes(0, 1) for each in [x, *states] if each is not None]
    data = b"".join(map(tagged, weights))
    y, *last = run(layer, params, inputs, data, batched=True, outputs=1 + len(states))
    y = y.reshape(*y.shape[:2], len(r), -1)
    return [y, *last] if layout else [y.transpose(1, 2, 0, 3), *(each.swapaxes(0, 1) for each in last)]


def one_bias(r: Array, bias: Array | None) -> Array:
    return np.zeros(r.shape[:2]) if bias is None else input_biases(bias)


def rnn(
    run: Run,
    x: Array,
    w: Array,
    r: Array,
    bias: Array | None = None,
    initial_h: Array | None = None,
    direction: str = "forward",
    layout: int = 0,
) -> list[Array]:
    return recurrent(run, "RNN", x, [w, one_bias(r, bias), r], [initial_h], direction, layout)


def lstm(
    run: Run,
    x: Array,
    w: Array,
    r: Array,
    bias: Array | None = None,
    initial_h: Array | None = None,
    initial_c: Array | None = None,
    direction: str = "forward",
    layout: int = 0,
) -> list[Array]:
    """The layer has the forget gate before the output gate."""
    weights = [gates(each, [0, 2, 1, 3]) for each in (w, one_bias(r, bias), r)]
    return recurrent(run, "LSTM", x, weights, [initial_h, initial_c], direction, layout)


def gru(
    run: Run,
    x: Array,
    w: Array,
    r: Array,
    linear_before_reset: bool,
    bias: Array | None = None,
    initial_h: Array | None = None,
    direction: str = "forward",
    layout: int = 0,
) -> list[Array]:
    """The layer has the reset gate first. Its fourth bias is the state's bias of the candidate."""
    w, first, r = (gates(each, [1, 0, 2]) for each in (w, one_bias(r, bias), r))
    fourth = np.zeros((len(r), r.shape[2])) if bias is None else bias[:, -r.shape[2] :]
    return recurrent(run, "GRU", x, [w, np.hstack([first, fourth]), r], [initial_h], direction, layout)


def _gates_have_state_biases(call: Call) -> bool:
    bias = call.arguments(call.inputs, {})[1].get("bias")
    return bias is not None and bool(np.any(np.split(bias, 6, axis=1)[3:5]))


BINDINGS = (
    NcnnBinding("rnn", "RNN", rnn, limits=(ONE_BIAS,)),
    NcnnBinding(
        "lstm",
        "LSTM",
        lstm,
        {"LSTM takes both states or neither": "given(initial_h) == given(initial_c)"},
        (ONE_BIAS,),
    ),
    NcnnBinding(
        "gru",
        "GRU",
        gru,
        {"the reset gate scales the product, as in PyTorch": "linear_before_reset"},
        (Limit("the state has no bias of its own in the two gates", _gates_have_state_biases),),
    ),
)
