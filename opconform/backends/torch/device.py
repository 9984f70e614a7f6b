"""The table's routes on a device that the user names, such as a CUDA GPU."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import torch

from opconform.backends.exchange import Exchange
from opconform.backends.protocol import Call, Route
from opconform.backends.python_arrays import results_due
from opconform.backends.torch.binding import TorchBinding, gradients, outputs, routes
from opconform.spec.combinations import has_floating

# PyTorch's CUDA kernels for these take no integers.
FLOATING_ONLY = ("conv", "matmul", "gemm", "einsum", "avg_pool", "max_pool", "resize")


def use_full_precision() -> None:
    """By default cuDNN computes float32 in TF32, and cuBLAS may hold partial sums in half precision."""
    torch.backends.cudnn.allow_tf32 = False
    torch.backends.cuda.matmul.allow_fp16_reduced_precision_reduction = False
    torch.backends.cuda.matmul.allow_bf16_reduced_precision_reduction = False


def device_routes(binding: TorchBinding, exchange: Exchange, device: torch.device) -> Iterator[Route]:
    """They get no invalid input: CUDA refuses a bad index by an assertion, which ends the process."""
    for route in routes(binding):
        dtypes = route.dtypes
        if device.type == "cuda" and binding.op.startswith(FLOATING_ONLY):
            dtypes = tuple(filter(has_floating, dtypes))
        if dtypes:
            run = partial(_run, binding, exchange, device)
            yield replace(
                route, name=f"{route.name}/{device.type}", run=run, dtypes=dtypes, checks_rules=False
            )


def _run(binding: TorchBinding, exchange: Exchange, device: torch.device, call: Call) -> Sequence[Any]:
    def compute(inputs: Sequence[torch.Tensor], dy: Sequence[torch.Tensor]) -> list[torch.Tensor | None]:
        # A row may make tensors of its own.
        with device:
            if dy:
                return gradients(binding, [x.detach() for x in inputs], dy, call)
            return list(outputs(binding, inputs, call))

    return exchange.prepare(compute, results_due(call), call.inputs, call.dy)()
