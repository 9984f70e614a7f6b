"""Recurrent cells and layers, and the CTC loss."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from opconform.backends.protocol import Limit
from opconform.backends.torch.binding import TorchBinding

# For each of PyTorch's gates, its place among ONNX's.
LSTM_GATES, GRU_GATES, RNN_GATES = (0, 2, 3, 1), (1, 0, 2), (0,)
RESET_FIRST = Limit(
    "the reset gate always scales the product with r", lambda call: not call.attrs["linear_before_reset"]
)


def _parameters(gates: Sequence[int], w: Tensor, r: Tensor, bias: Tensor | None) -> dict[str, Tensor]:
    tensors = [w, r, *(() if bias is None else bias.chunk(2))]
    reordered = [torch.cat([each.chunk(len(gates))[gate] for gate in gates]) for each in tensors]
    return dict(zip(("weight_ih", "weight_hh", "bias_ih", "bias_hh"), reordered, strict=False))


def _lstm_cell(x: Tensor, h: Tensor, c: Tensor, w: Tensor, r: Tensor, *, bias: Tensor | None = None) -> Any:
    return torch.lstm_cell(x, (h, c), *_parameters(LSTM_GATES, w, r, bias).values())


def _gru_cell(x: Tensor, h: Tensor, w: Tensor, r: Tensor, *, bias: Tensor | None = None, **_: bool) -> Tensor:
    return torch.gru_cell(x, h, *_parameters(GRU_GATES, w, r, bias).values())


def _layer(
    kind: type[nn.RNNBase],
    gates: Sequence[int],
    inputs: Sequence[Any],
    initial: Sequence[Tensor | None],
    direction: str,
    layout: int,
) -> list[Tensor]:
    x, w, r, bias, lengths = inputs
    x, hidden = x.transpose(0, 1) if layout else x, r.shape[2]
    # A reverse direction exists only beside a forward one, whose results are then dropped.
    ours = {"forward": [0], "reverse": [0, 0], "bidirectional": [0, 1]}[direction]
    module = kind(x.shape[2], hidden, bias=bias is not None, bidirectional=len(ours) == 2, device="meta")
    parameters = {
        f"{name}_l0{suffix}": tensor
        for index, suffix in zip(ours, ("", "_reverse"), strict=False)
        for name, tensor in _parameters(
            gates, w[index], r[index], None if bias is None else bias[index]
        ).items()
    }
    zeros = x.new_zeros(len(ours), x.shape[1], hidden)
    states = [zeros if each is None else (each.transpose(0, 1) if layout else each)[ours] for each in initial]
    sequences = x if lengths is None else pack_padded_sequence(x, lengths.cpu(), enforce_sorted=False)
    y, last = torch.func.functional_call(
        module, parameters, (sequences, tuple(states) if states[1:] else states[0])
    )
    if lengths is not None:
        y, _ = pad_packed_sequence(y, total_length=len(x))
    y = y.unflatten(2, (len(ours), hidden))[:, :, -len(w) :]
    last = [each[-len(w) :] for each in (last if states[1:] else [last])]
    if layout:
        return [y.transpose(0, 1), *(each.transpose(0, 1) for each in last)]
    return [y.transpose(1, 2), *last]


def _with_one_state(kind: type[nn.RNNBase], gates: Sequence[int]) -> Any:
    def run(
        x: Tensor,
        w: Tensor,
        r: Tensor,
        *,
        bias: Tensor | None = None,
        sequence_lens: Tensor | None = None,
        initial_h: Tensor | None = None,
        direction: str = "forward",
        layout: int = 0,
        **_: bool,
    ) -> list[Tensor]:
        return _layer(kind, gates, (x, w, r, bias, sequence_lens), [initial_h], direction, layout)

    return run


def _lstm(
    x: Tensor,
    w: Tensor,
    r: Tensor,
    *,
    bias: Tensor | None = None,
    sequence_lens: Tensor | None = None,
    initial_h: Tensor | None = None,
    initial_c: Tensor | None = None,
    direction: str = "forward",
    layout: int = 0,
) -> list[Tensor]:
    inputs = (x, w, r, bias, sequence_lens)
    return _layer(nn.LSTM, LSTM_GATES, inputs, [initial_h, initial_c], direction, layout)


def _ctc_loss(
    logits: Tensor, labels: Tensor, input_lengths: Tensor, label_lengths: Tensor, blank: int
) -> Tensor:
    return functional.ctc_loss(logits.log_softmax(2), labels, input_lengths, label_lengths, blank, "none")


def _over_steps(op: str, name: str, function: Any, *limits: Limit) -> TorchBinding:
    """Autograd adds each step's share into a gradient of the input's dtype."""
    return TorchBinding(op, name, function, limits=limits, checks_rules=False, narrow_sums=("gradient",))


BINDINGS = [
    TorchBinding("lstm_cell", "lstm_cell", _lstm_cell, checks_rules=False),
    TorchBinding("gru_cell", "gru_cell", _gru_cell, limits=(RESET_FIRST,), checks_rules=False),
    _over_steps("lstm", "lstm", _lstm),
    _over_steps("gru", "gru", _with_one_state(nn.GRU, GRU_GATES), RESET_FIRST),
    _over_steps("rnn", "rnn_tanh", _with_one_state(nn.RNN, RNN_GATES)),
    TorchBinding("ctc_loss", "ctc_loss", _ctc_loss, ("float32", "float64")),
]
