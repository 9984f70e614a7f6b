"""Why an op has no route, although ND4J has one of like name."""

from typing import get_args

from opconform.backends.protocol import RouteKind

_OPS = {
    "argsort": "Nd4j.sortWithIndices gives floating indices",
    "ctc_loss": "its ctc_loss takes log-probabilities, and does not normalise logits",
    "gelu": "its GELU is quick_gelu, and its PreciseGELU is gelu_tanh",
    "non_max_suppression": "its op of that name is nms, for one image and one class",
    "sgd_momentum_step": "its momentum updater keeps another state",
    "unique": "its op of that name is unique_inverse, with no first indices",
}
_GRADIENTS = {
    "gru_cell": "gruCell_bp needs the gradients of the gates, which it does not compute",
    "lstm_cell": "lstmLayerCellBp takes no dy for the cell state",
    "softmax_cross_entropy": "its gradient takes no dy, and it has no weights to carry one",
}

MISMATCHES: dict[tuple[str, RouteKind], str] = {
    **{(op, kind): reason for op, reason in _OPS.items() for kind in get_args(RouteKind)},
    **{(op, "gradient"): reason for op, reason in _GRADIENTS.items()},
}
