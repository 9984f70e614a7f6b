"""Reductions, scans and ordering."""

import numpy as np

from opconform.backends.nd4j.arguments import ints
from opconform.backends.nd4j.binding import (
    NUMBERS,
    Args,
    Custom,
    Direct,
    Graph,
    Legacy,
    Nd4jBinding,
    bind,
    with_bp,
)
from opconform.backends.nd4j.representation import Representation
from opconform.backends.protocol import Call, Limit
from opconform.spec.dtypes import FLOATS

FIRST_EXTREME = {"extreme_gradient": "first"}
REPEATED_AXIS = Limit("a repeated axis counts once", lambda call: call.broken == "axes_distinct")
_NO_AXES = Limit(
    "an empty list of axes means every axis",
    lambda call: not call.attrs["axes"] and any(value.ndim for value in call.inputs),
)


def _reduction(op: str, dtypes: tuple[str, ...], name: str, path: str, **more: object) -> Nd4jBinding:
    native = with_bp(name, lambda x, axes, keepdims=None: Args([x], i=axes, b=[keepdims]))
    graph = Graph(f"impl.reduce.{path}", lambda x, axes, keepdims: (x, keepdims, ints(axes)))
    return bind(op, dtypes, native, graph, limits=(_NO_AXES,), **more)


def _boolean_reduction(op: str, class_name: str) -> Nd4jBinding:
    path = f"impl.reduce.bool.{class_name}"
    legacy = Legacy(path, lambda axes, keepdims: (keepdims, ints(axes)))
    graph = Graph(path, lambda x, axes, keepdims: (x, ints(axes), keepdims), differentiable=False)
    return bind(op, ("bool",), legacy, graph, limits=(_NO_AXES, REPEATED_AXIS))


def _index_reduction(op: str, class_name: str) -> Nd4jBinding:
    native = Custom(op, lambda x, axis, keepdims=None: Args([x], i=[axis], b=[keepdims]))
    graph = Graph(
        f"impl.indexaccum.custom.{class_name}",
        lambda x, axis, keepdims: (x, keepdims, ints([axis])),
        differentiable=False,
    )
    return bind(op, NUMBERS, native, graph, conventions={"tie_index": "first"})


def _scan(op: str, dtypes: tuple[str, ...], name: str, class_name: str) -> Nd4jBinding:
    native = with_bp(name, lambda x, axis, exclusive, reverse: Args([x], i=[+exclusive, +reverse, axis]))
    graph = Graph(
        f"impl.transforms.custom.{class_name}",
        lambda x, axis, exclusive, reverse: (x, exclusive, reverse, ints([axis])),
    )
    return bind(op, dtypes, native, graph)


def _is_not_largest_of_last_axis(call: Call) -> bool:
    last_axis = (-1, *(value.ndim - 1 for value in call.inputs[:1]))
    return not call.attrs["largest"] or call.attrs["axis"] not in last_axis


def _is_not_sorted_to_last_segment(call: Call) -> bool:
    if call.broken:
        return True
    ids = call.inputs[1]
    return ids.size == 0 or bool(np.any(ids[1:] < ids[:-1])) or ids[-1] != call.attrs["num_segments"] - 1


BINDINGS = (
    _reduction("reduce_sum", NUMBERS, "reduce_sum", "same.Sum"),
    _reduction("reduce_max", NUMBERS, "reduce_max", "same.Max", conventions=FIRST_EXTREME),
    _reduction("reduce_min", NUMBERS, "reduce_min", "same.Min", conventions=FIRST_EXTREME),
    _reduction("reduce_prod", NUMBERS, "reduce_prod", "same.Prod"),
    _reduction("reduce_mean", FLOATS, "reduce_mean", "floating.Mean"),
    _reduction("reduce_l1", FLOATS, "reduce_norm1", "floating.Norm1"),
    _reduction("reduce_l2", FLOATS, "reduce_norm2", "floating.Norm2"),
    _reduction("reduce_sum_square", FLOATS, "reduce_sqnorm", "floating.SquaredNorm"),
    _boolean_reduction("reduce_all", "All"),
    _boolean_reduction("reduce_any", "Any"),
    bind(
        "reduce_logsumexp",
        FLOATS,
        # Here alone, keepdims is a double.
        Custom("reduce_logsumexp", lambda x, axes, keepdims=None: Args([x], i=axes, t=[keepdims])),
        Graph("impl.reduce.custom.LogSumExp", lambda x, axes, keepdims: (x, keepdims, ints(axes))),
        limits=(_NO_AXES,),
    ),
    bind(
        "reduce_variance",
        FLOATS,
        with_bp(
            "reduce_variance",
            lambda x, axes, keepdims, correction: Args([x], i=axes, b=[keepdims, bool(correction)]),
        ),
        Graph(
            "impl.summarystats.Variance",
            lambda x, axes, keepdims, correction: (x, bool(correction), keepdims, ints(axes)),
        ),
        limits=(_NO_AXES,),
    ),
    _index_reduction("argmax", "ArgMax"),
    _index_reduction("argmin", "ArgMin"),
    _scan("cumulative_sum", NUMBERS, "cumsum", "CumSum"),
    _scan("cumulative_prod", NUMBERS, "cumprod", "CumProd"),
    bind(
        "median",
        FLOATS,
        # The doubles: the percentile, 0 for the lower of two neighbours, and keepdims.
        Custom("percentile", lambda x, axis, keepdims: Args([x], i=[axis], t=[50, 0, keepdims])),
        conventions={"even_median": "lower"},
    ),
    bind("hardmax", FLOATS, Custom("ismax", lambda x, axis: Args([x], i=[axis]))),
    bind("sort", NUMBERS, Direct("sort", lambda x, axis, descending: (x, axis, not descending))),
    bind(
        "top_k",
        NUMBERS,
        # The flag asks for sorted values.
        Custom("top_k", lambda x, k, **_: Args([x], i=[k], b=[True])),
        Graph("impl.transforms.custom.TopK", lambda x, k, **_: (x, k, True), differentiable=False),
        limits=(Limit("top_k takes the largest along the last axis", _is_not_largest_of_last_axis),),
        conventions={"tie_index": "first"},
        held=Representation(narrow_indices=1),
    ),
    bind(
        "segment_sum",
        NUMBERS,
        with_bp("unsorted_segment_sum", lambda x, ids, num_segments: Args([x, ids], i=[num_segments])),
        Graph(
            "impl.transforms.segment.UnsortedSegmentSum",
            lambda x, ids, num_segments: (x, ids, num_segments),
            arity=2,
        ),
    ),
    bind(
        "segment_sum",
        NUMBERS,
        with_bp("segment_sum"),
        Graph("impl.transforms.custom.segment.SegmentSum", arity=2),
        limits=(
            Limit(
                "segment_sum takes sorted ids, and the last one sets the number of segments",
                _is_not_sorted_to_last_segment,
            ),
        ),
    ),
)
