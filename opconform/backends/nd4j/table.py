"""The whole op table, and what ND4J lacks."""

from opconform.backends.nd4j.ops import activations, elementwise, layers, movement, reductions, training
from opconform.backends.nd4j.routes import routes_of
from opconform.backends.protocol import RouteKind

BINDINGS = tuple(
    binding
    for family in (elementwise, activations, reductions, movement, layers, training)
    for binding in family.BINDINGS
)
ROUTES = tuple(route for binding in BINDINGS for route in routes_of(binding))

_EVERY_KIND: tuple[RouteKind, ...] = ("forward", "gradient", "infer")
_MISSING: tuple[tuple[str, tuple[RouteKind, ...], str], ...] = (
    (
        "raster trunc celu hard_swish hard_shrink soft_shrink l2_normalize nll_loss",
        _EVERY_KIND,
        "ND4J has no such op",
    ),
    ("gelu", _EVERY_KIND, "ND4J has the sigmoid and tanh approximations, but not the erf form"),
    (
        "sgd_momentum_step",
        _EVERY_KIND,
        "nesterovs_updater keeps another state, the velocity times -lr, and there is no plain momentum",
    ),
    (
        "broadcast_to where top_k roll split gather_nd scatter_nd tril "
        "resize_nearest resize_bilinear softmax_grad",
        ("gradient",),
        "there is no `_bp` op, and the Java class does not implement doDiff",
    ),
    ("div_neg_square mul_div_neg_square", ("gradient",), "divide_bp cannot be differentiated"),
    ("one_hot", ("gradient",), "the values are attributes, not an input"),
    ("sort", ("gradient", "infer"), "Nd4j.sort is a method that works in place, not an op"),
    (
        "adam_step rmsprop_step",
        ("gradient", "infer"),
        "a step is an updater and then a subtraction, not one op",
    ),
    (
        "isnan isinf isfinite logical_not logical_and logical_or logical_xor bitwise_and bitwise_or "
        "bitwise_xor equal not_equal less less_equal greater greater_equal reduce_all reduce_any "
        "argmax argmin",
        ("gradient",),
        "the result is not floating",
    ),
)
LACKS = {(op, kind): reason for ops, kinds, reason in _MISSING for op in ops.split() for kind in kinds}
