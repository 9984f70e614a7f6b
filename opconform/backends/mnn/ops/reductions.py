"""Reductions, scans and ordering."""

from typing import Any

import MNN

from opconform.backends.mnn.binding import BOOL, EVERY_INPUT, NUMBERS, UNPACKED, MnnBinding, express
from opconform.backends.mnn.model_ops import load_op, model
from opconform.backends.mnn.variables import F, Var, integers
from opconform.backends.protocol import Limit

_NO_AXES = Limit(
    "an empty list of axes means all of them",
    lambda call: not call.attrs["axes"] and call.inputs[0].ndim > 0,
)
_KEEPDIMS = Limit("ArgMax and ArgMin have no keepdims", lambda call: call.attrs["keepdims"])
_SCAN_OPTIONS = Limit(
    "this scan has no exclusive or reverse form",
    lambda call: call.attrs["exclusive"] or call.attrs["reverse"],
)


def _reduction(op: str, **options: Any) -> MnnBinding:
    return express(
        op,
        op,
        "axes",
        "keepdims",
        layouts=UNPACKED,
        defaults=frozenset({"keepdims"}),
        limits=(_NO_AXES,),
        **options,
    )


def _cumulative_sum(x: Var, axis: int, exclusive: bool, reverse: bool) -> list[Var]:
    return load_op("CumSum", [x, integers(axis)], exclusive=exclusive, reverse=reverse)


def _top_k(x: Var, k: int, axis: int, largest: bool) -> list[Var]:
    return load_op("TopKV2", [x, integers(k), integers(axis)], outputs=2, largest=largest)


BINDINGS = (
    *(
        _reduction(op, dtypes=NUMBERS, gradients=EVERY_INPUT)
        for op in ("reduce_sum", "reduce_mean", "reduce_prod")
    ),
    *(
        _reduction(op, dtypes=NUMBERS, gradients=EVERY_INPUT, conventions={"extreme_gradient": "split"})
        for op in ("reduce_max", "reduce_min")
    ),
    *(_reduction(op, dtypes=BOOL, represents={0: "bool"}) for op in ("reduce_all", "reduce_any")),
    MnnBinding(
        "reduce_variance",
        "numpy.var",
        lambda x, axes, keepdims, correction: MNN.numpy.var(x, axes, ddof=correction, keepdims=keepdims),
        layouts=("NCHW",),
        limits=(_NO_AXES,),
    ),
    *(
        express(
            op,
            op,
            "axis",
            dtypes=NUMBERS,
            layouts=UNPACKED,
            represents={0: "int64"},
            limits=(_KEEPDIMS,),
            conventions={"tie_index": "first"},
        )
        for op in ("argmax", "argmin")
    ),
    express("cumulative_sum", "cumsum", "axis", dtypes=NUMBERS, layouts=UNPACKED, limits=(_SCAN_OPTIONS,)),
    model("cumulative_sum", "CumSum", _cumulative_sum, dtypes=NUMBERS, layouts=("NCHW",)),
    express("cumulative_prod", "cumprod", "axis", layouts=UNPACKED, limits=(_SCAN_OPTIONS,)),
    MnnBinding(
        "sort",
        "expr.sort",
        lambda x, axis, descending: F.sort(x, axis, False, descending),
        NUMBERS,
        UNPACKED,
        gradients=EVERY_INPUT,
    ),
    model(
        "top_k",
        "TopKV2",
        _top_k,
        dtypes=NUMBERS,
        layouts=UNPACKED,
        represents={1: "int64"},
        gradients=EVERY_INPUT,
        # The op stands for TopK of ONNX and of TensorFlow, which both promise this.
        conventions={"tie_index": "first"},
    ),
)
