"""The rows for recurrent layers."""

from functools import partial
from typing import Any

from opconform.backends.onnx.importing.calls import (
    OurCall,
    Row,
    call,
    outside_if,
)
from opconform.spec.dtypes import Array

OPTIONAL_INPUTS = ("bias", "sequence_lens", "initial_h", "initial_c", "peepholes")
ACTIVATIONS = {"gru": ("sigmoid", "tanh"), "lstm": ("sigmoid", "tanh", "tanh"), "rnn": ("tanh",)}


def _layer(
    op: str,
    x: Array,
    w: Array,
    r: Array,
    *others: Array | None,
    hidden_size: int,
    direction: str,
    layout: int,
    activations: tuple[str, ...] | None,
    linear_before_reset: int | None,
) -> OurCall:
    """Our ops read the hidden size from r."""
    named = tuple(name.lower() for name in activations or ())
    outside_if(named not in ((), ACTIVATIONS[op], 2 * ACTIVATIONS[op]), "`activations`")
    options: dict[str, Any] = dict(zip(OPTIONAL_INPUTS, others, strict=False))
    if op == "gru":
        options["linear_before_reset"] = bool(linear_before_reset)
    return call(op, x, w, r, **options, direction=direction, layout=layout)


ROWS: dict[str, Row] = {op.upper(): partial(_layer, op) for op in ACTIVATIONS}
