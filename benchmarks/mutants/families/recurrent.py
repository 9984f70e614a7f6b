"""Recurrent cells and layers with all of ONNX's options, composed of PyTorch's elementwise ops and matmul."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from benchmarks.mutants.operators import SWAPPED, Answer, Kernel
from opconform.backends.protocol import Call
from opconform.cases.case import Case


def _products(x: Any, h: Any, w: Any, r: Any, bias: Any) -> tuple[Any, Any]:
    first, second = (0, 0) if bias is None else bias.chunk(2)
    return x @ w.T + first, h @ r.T + second


def _gru_cell(x: Any, h: Any, w: Any, r: Any, linear_before_reset: bool, bias: Any = None) -> list[Any]:
    from_x, from_h = (each.chunk(3, 1) for each in _products(x, h, w, r, bias))
    update, reset = ((from_x[gate] + from_h[gate]).sigmoid() for gate in (0, 1))
    recalled = (
        reset * from_h[2] if linear_before_reset else _products(x, reset * h, w, r, bias)[1].chunk(3, 1)[2]
    )
    return [(1 - update) * (from_x[2] + recalled).tanh() + update * h]


def _lstm_cell(x: Any, h: Any, c: Any, w: Any, r: Any, bias: Any = None, peepholes: Any = None) -> list[Any]:
    from_x, from_h = _products(x, h, w, r, bias)
    i, o, f, g = (from_x + from_h).chunk(4, 1)
    if peepholes is not None:
        i, f = i + peepholes.chunk(3)[0] * c, f + peepholes.chunk(3)[2] * c
    c = f.sigmoid() * c + i.sigmoid() * g.tanh()
    if peepholes is not None:
        o = o + peepholes.chunk(3)[1] * c
    return [o.sigmoid() * c.tanh(), c]


def _layer(
    cell: Callable[..., list[Any]],
    state_names: Sequence[str],
    x: Any,
    w: Any,
    r: Any,
    sequence_lens: Any = None,
    direction: str = "forward",
    layout: int = 0,
    **others: Any,
) -> list[Any]:
    import torch

    def in_order(each: Any) -> Any:
        return each.transpose(0, 1) if layout else each

    x, given = in_order(x), [others.pop(name, None) for name in state_names]
    initial = [
        x.new_zeros(len(w), x.shape[1], r.shape[2]) if each is None else in_order(each) for each in given
    ]
    lengths = torch.tensor(len(x)) if sequence_lens is None else sequence_lens[:, None]
    ys, lasts, rows = [], [], x.unbind()
    for index in range(len(w)):
        own = {name: each[index] if torch.is_tensor(each) else each for name, each in others.items()}
        states, y, matrices = [each[index] for each in initial], {}, (w[index], r[index])
        for step in range(len(x))[:: -1 if index or direction == "reverse" else 1]:
            active = lengths > step
            # A NaN in a state must not reach a step in the padding, whose gradient would be 0 times NaN.
            new = cell(*(each.where(active, 0) for each in (rows[step], *states)), *matrices, **own)
            states = [each.where(active, old) for each, old in zip(new, states, strict=True)]
            y[step] = new[0].where(active, 0)
        ys.append(torch.stack([y[step] for step in range(len(x))]))
        lasts.append(states)
    by_step = torch.stack(ys, 1)
    last = [in_order(torch.stack(each)) for each in zip(*lasts, strict=True)]
    return [by_step.permute(2, 0, 1, 3) if layout else by_step, *last]


def _run(function: Callable[..., list[Any]], gradient: bool, case: Case) -> Answer:
    import torch

    inputs = [torch.tensor(x, requires_grad=gradient and x.dtype.kind == "f") for x in case.inputs]
    call = Call(case.inputs, case.attrs, case.outputs, given=case.given)
    positional, keywords = call.arguments(inputs, case.attrs)
    outputs = function(*positional, **keywords)
    if not gradient:
        return [y.numpy() for y in outputs]
    torch.autograd.backward(outputs, [torch.tensor(dy) for dy in case.dy])
    return [np.zeros(x.shape) if x.grad is None else x.grad.numpy() for x in inputs]


_FUNCTIONS: dict[str, Callable[..., list[Any]]] = {
    "gru_cell": _gru_cell,
    "lstm_cell": _lstm_cell,
    "gru": partial(_layer, _gru_cell, ["initial_h"]),
    "lstm": partial(_layer, _lstm_cell, ["initial_h", "initial_c"]),
}
# PyTorch's own have no peepholes, and only linear_before_reset.
KERNELS: dict[tuple[str, str], Kernel] = {
    (op, check): partial(_run, function, check == "gradient")
    for op, function in _FUNCTIONS.items()
    for check in ("forward", "gradient")
}

_NEVER_ALIKE = "The operands never have one shape, so no swap is valid"
IDENTITIES = [
    (_NEVER_ALIKE, "rnn gru lstm gru_cell lstm_cell", "*", SWAPPED, "*,?bias *,?peepholes bias,?initial_?"),
    (_NEVER_ALIKE, "ctc_loss", "*", SWAPPED, "labels,*"),
]
