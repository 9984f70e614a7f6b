"""Recurrent layers."""

from collections.abc import Callable
from typing import Any

from opconform.backends.onnx.binding import OnnxBinding
from opconform.spec.dtypes import Array


def _inputs(
    *required: Array,
    bias: Array | None = None,
    sequence_lens: Array | None = None,
    initial_h: Array | None = None,
    **_: Any,
) -> list[Array | None]:
    return [*required, bias, sequence_lens, initial_h]


def _lstm_inputs(
    *required: Array,
    bias: Array | None = None,
    sequence_lens: Array | None = None,
    initial_h: Array | None = None,
    initial_c: Array | None = None,
    peepholes: Array | None = None,
    **_: Any,
) -> list[Array | None]:
    return [*required, bias, sequence_lens, initial_h, initial_c, peepholes]


def _layer(op: str, passed: str, inputs: Callable[..., list[Array | None]], outputs: int) -> OnnxBinding:
    return OnnxBinding(
        op,
        op.upper(),
        passed,
        inputs=inputs,
        outputs=lambda **_: outputs,
        from_inputs=lambda x, w, r: {"hidden_size": r.shape[-1] if r.ndim else 1},
        static=True,
    )


# ONNX Runtime's kernels have only layout 0.
BINDINGS = (
    _layer("rnn", "direction", _inputs, 2),
    _layer("gru", "direction linear_before_reset", _inputs, 2),
    _layer("lstm", "direction", _lstm_inputs, 3),
)
