"""The table's routes on a device that the user names, such as a CUDA GPU."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import torch

from opconform.backends.exchange import Exchange
from opconform.backends.protocol import Call, Route, RouteKind
from opconform.backends.python_arrays import results_due
from opconform.backends.torch.binding import TorchBinding, gradients, outputs, routes
from opconform.spec.combinations import has_floating

# PyTorch's CUDA kernels for these take no integers.
FLOATING_ONLY = ("conv", "matmul", "gemm", "einsum", "tensordot", "avg_pool", "max_pool", "resize")
# PyTorch documents its support of uint16, uint32 and uint64 as limited. In 2.11, these lack them on CUDA.
NO_WIDE_UNSIGNED = (
    *("bitwise_and", "bitwise_or", "bitwise_xor", "clip", "maximum", "minimum", "multiply"),
    *("argsort", "sort", "top_k"),
    *("compress", "gather_nd", "one_hot", "reverse_sequence", "roll", "take", "where"),
)
# CUDA's scans and atomic adds work in the tensor's own dtype.
NARROW_SUMS: dict[str, tuple[RouteKind, ...]] = {
    "cumulative_sum": ("forward", "gradient"),
    "resize_bicubic": ("gradient",),
    "resize_bilinear": ("gradient",),
    "scatter_nd": ("gradient",),
}


def use_full_precision() -> None:
    """By default cuDNN computes float32 in TF32, and cuBLAS may hold partial sums in half precision."""
    torch.backends.cudnn.allow_tf32 = False
    torch.backends.cuda.matmul.allow_fp16_reduced_precision_reduction = False
    torch.backends.cuda.matmul.allow_bf16_reduced_precision_reduction = False


def device_routes(binding: TorchBinding, exchange: Exchange, device: torch.device) -> Iterator[Route]:
    """They get no invalid input: CUDA refuses a bad index by an assertion, which ends the process."""
    run = partial(_run, binding, exchange, device)
    for route in routes(on_cuda(binding) if device.type == "cuda" else binding):
        if route.dtypes:
            yield replace(route, name=f"{route.name}/{device.type}", run=run, checks_rules=False)


def on_cuda(binding: TorchBinding) -> TorchBinding:
    """The row, with what differs from the CPU's kernels."""
    dtypes = binding.dtypes
    if binding.op.startswith(FLOATING_ONLY):
        dtypes = tuple(filter(has_floating, dtypes))
    if binding.op in NO_WIDE_UNSIGNED:
        dtypes = tuple(dtype for dtype in dtypes if dtype not in ("uint16", "uint32", "uint64"))
    return replace(binding, dtypes=dtypes, narrow_sums=binding.narrow_sums + NARROW_SUMS.get(binding.op, ()))


def _run(binding: TorchBinding, exchange: Exchange, device: torch.device, call: Call) -> Sequence[Any]:
    def compute(inputs: Sequence[torch.Tensor], dy: Sequence[torch.Tensor]) -> list[torch.Tensor | None]:
        # A row may make tensors of its own.
        with device:
            if dy:
                return gradients(binding, [x.detach() for x in inputs], dy, call)
            return list(outputs(binding, inputs, call))

    return exchange.prepare(compute, results_due(call), call.inputs, call.dy)()
