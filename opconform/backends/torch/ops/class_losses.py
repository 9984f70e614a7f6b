"""The losses on class labels."""

from collections.abc import Callable

from torch import Tensor
from torch.nn import functional

from opconform.backends.torch.binding import TorchBinding


def _loss(op: str, function: Callable[..., Tensor]) -> TorchBinding:
    def loss(
        x: Tensor, labels: Tensor, reduction: str, weight: Tensor | None = None, ignore_index: int = -100
    ) -> Tensor:
        return function(x, labels, weight, ignore_index=ignore_index, reduction=reduction)

    # In ATen/native/LossNLL.cpp, `loss_partial_sums` has the input's dtype.
    return TorchBinding(op, function.__name__, loss, differentiable=(0,), narrow_sums=("forward",))


BINDINGS = [_loss("nll_loss", functional.nll_loss), _loss("softmax_cross_entropy", functional.cross_entropy)]
