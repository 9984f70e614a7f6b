"""Reductions, running sums and selections along an axis."""

from functools import partial

from opconform.backends.litert.dtypes import FLOATS, LEVELS, NUMBERS
from opconform.backends.litert.model import Operator, Tensor, constant, like, operator, options
from opconform.backends.litert.ops.elementwise import LAST_AXIS
from opconform.backends.litert.ops.indexing import INT64, with_long_indices
from opconform.backends.litert.row import Only, Row, defined
from opconform.spec.dtypes import Shape


def _reduce(x: Tensor, axes: Shape, keepdims: bool) -> Operator:
    return operator(x, constant(axes), options=options("Reducer", keepDims=keepdims))


def _arg(table: str, x: Tensor, axis: int, keepdims: bool) -> Operator:
    return operator(x, constant([axis]), options=options(table, outputType=INT64), results=[Tensor("int64")])


def _cumulative_sum(x: Tensor, axis: int, exclusive: bool, reverse: bool) -> Operator:
    return operator(x, constant(axis), options=options("Cumsum", exclusive=exclusive, reverse=reverse))


def _segment_sum(x: Tensor, segment_ids: Tensor, num_segments: int) -> Operator:
    return operator(x, segment_ids.converted("astype", "int32"), constant(num_segments))


def _top_k(x: Tensor, k: int, axis: int, largest: bool) -> Operator:
    return operator(x, constant(k), results=[like(x), Tensor("int32")], reading=with_long_indices)


_reduction = partial(
    Row,
    lower=_reduce,
    limits=(defined("LiteRT reduces a repeated axis once", "axes_distinct"),),
    xnnpack_limits=(Only("len(axes) > 0 and rank(x) > 0", "XNNPACK needs an axis to reduce"),),
    has_reference=True,
)
_index_of_extreme = partial(
    Row,
    limits=(Only("not keepdims", "the operator drops the axis", steers=True),),
    conventions={"tie_index": "first"},
)
ROWS = (
    _reduction("reduce_sum", "SUM", ("float32", "int32", "int64"), xnnpack=FLOATS),
    _reduction("reduce_mean", "MEAN", ("float32", "int32", "int64"), xnnpack=FLOATS),
    _reduction("reduce_max", "REDUCE_MAX", NUMBERS, xnnpack=(*FLOATS, *LEVELS)),
    _reduction("reduce_min", "REDUCE_MIN", NUMBERS, xnnpack=(*FLOATS, *LEVELS)),
    _reduction("reduce_prod", "REDUCE_PROD", ("float32", "int32", "int64")),
    _reduction("reduce_all", "REDUCE_ALL", ("bool",)),
    _reduction("reduce_any", "REDUCE_ANY", ("bool",)),
    _index_of_extreme("argmax", "ARG_MAX", ("float32", "int32", *LEVELS), partial(_arg, "ArgMax")),
    _index_of_extreme("argmin", "ARG_MIN", ("float32", "int32", *LEVELS), partial(_arg, "ArgMin")),
    Row("cumulative_sum", "CUMSUM", ("float32", "int32", "int64"), _cumulative_sum),
    Row(
        "segment_sum",
        "UNSORTED_SEGMENT_SUM",
        ("float32", "int32"),
        _segment_sum,
        (Only("all_within(segment_ids, 0, 2 ** 31 - 1)", "the operator's ids are int32"),),
        constants=(1,),
    ),
    Row(
        "top_k",
        "TOPK_V2",
        NUMBERS,
        _top_k,
        (LAST_AXIS, Only("largest", "TOPK_V2 takes the largest", steers=True)),
        conventions={"tie_index": "first"},
    ),
)
