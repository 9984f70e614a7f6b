"""Attention, and the sigmoid form of GELU."""

from opconform.backends.nd4j.binding import Args, Custom, Graph, bind
from opconform.backends.nd4j.ops.elementwise import transform
from opconform.backends.nd4j.representation import AxisMove, Representation
from opconform.backends.protocol import Call, Limit
from opconform.spec.dtypes import FLOATS, Array

_TIME_LAST = AxisMove((2,), (3,))


def _attention(q: Array, k: Array, v: Array, causal: bool, mask: Array | None = None) -> Args:
    masks = [] if mask is None else [mask.reshape(len(mask), -1).astype(q.dtype)]
    # The integers: scale the scores, and do not return the weights.
    return Args([q, k, v, *masks], i=[1, 0])


def _has_other_mask(call: Call) -> bool:
    return bool(call.given) and (
        bool(call.broken) or call.inputs[3].shape != (len(call.inputs[0]), 1, 1, call.inputs[1].shape[2])
    )


def _has_groups(call: Call) -> bool:
    return not call.broken and call.inputs[0].shape[1] != call.inputs[1].shape[1]


BINDINGS = (
    transform("quick_gelu", FLOATS, "strict.GELU"),
    bind(
        "attention",
        FLOATS,
        Custom("dot_product_attention", _attention),
        # After the inputs: no mask, and the two flags.
        Graph(
            "impl.transforms.custom.DotProductAttention",
            lambda q, k, v, causal: (q, k, v, None, True, False),
            arity=3,
        ),
        held=Representation(dict.fromkeys(range(3), _TIME_LAST), _TIME_LAST),
        options=("value_size",),
        limits=(
            Limit("dot_product_attention has no causal mask", lambda call: call.attrs["causal"]),
            Limit("every head has keys of its own", _has_groups),
            Limit("the mask has one row for each item of the batch", _has_other_mask),
        ),
    ),
)
