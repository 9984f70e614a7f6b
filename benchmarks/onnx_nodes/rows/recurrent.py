"""The rows for recurrent layers."""

from functools import partial
from typing import Any

from benchmarks.onnx_nodes.calls import OurCall, Row, call
from opconform.spec.dtypes import Array

OPTIONAL_INPUTS = ("bias", "sequence_lens", "initial_h", "initial_c", "peepholes")


def _layer(
    op: str,
    x: Array,
    w: Array,
    r: Array,
    *others: Array | None,
    hidden_size: int,
    direction: str,
    layout: int,
    **more: Any,
) -> OurCall:
    """Our ops read the hidden size from r."""
    optional = dict(zip(OPTIONAL_INPUTS, others, strict=False))
    return call(op, x, w, r, **optional, direction=direction, layout=layout, **more)


def _gru(*inputs: Any, hidden_size: int, direction: str, layout: int, linear_before_reset: int) -> OurCall:
    shared: dict[str, Any] = {"hidden_size": hidden_size, "direction": direction, "layout": layout}
    return _layer("gru", *inputs, **shared, linear_before_reset=bool(linear_before_reset))


ROWS: dict[str, Row] = {"GRU": _gru, "LSTM": partial(_layer, "lstm"), "RNN": partial(_layer, "rnn")}
