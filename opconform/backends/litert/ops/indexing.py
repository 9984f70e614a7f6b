"""Ops that go by indices, or give them, and ops that make a tensor."""

import numpy as np

from opconform.backends.litert.dtypes import COMMON, FLOAT32, LEVELS, NUMBERS, all_but
from opconform.backends.litert.model import (
    Model,
    Operator,
    Tensor,
    constant,
    function_of_two,
    like,
    operator,
    options,
)
from opconform.backends.litert.row import Only, Row, defined
from opconform.backends.protocol import Call, Limit
from opconform.spec.dtypes import DTYPES, Array

# The schema's TensorType.INT64.
INT64 = 4
_NOT_NEGATIVE = Only("all_within(indices, 0, inf)", "LiteRT's indices do not count from the end")
_COMBINERS = {"sum": 0, "mean": 1}
_REDUCERS = {"add": "ADD", "mul": "MULTIPLY", "max": "MAXIMUM", "min": "MINIMUM"}


def with_long_indices(*results: Array) -> list[Array]:
    """The operator's last result has indices in int32."""
    return [*results[:-1], results[-1].astype(np.int64)]


def _by_axis(coordinates: Array) -> list[Array]:
    return [coordinates.T]


def _selected(indices: Array, count: Array) -> list[Array]:
    """The operator fills its result up to the greatest length, and says how much of it counts."""
    return [indices[:count].astype(np.int64)]


def _embedding_lookup(x: Tensor, indices: Tensor, axis: int) -> Operator:
    return operator(indices.converted("astype", "int32"), x, results=[like(x)])


def _embedding_bag(
    weight: Tensor, indices: Tensor, offsets: Tensor, mode: str, per_sample_weights: Tensor | None = None
) -> Operator:
    """The bags are the rows of a sparse matrix, whose entries have coordinates."""
    starts, count = offsets.values(), indices.shape[0]
    bags = zip(starts, [*starts[1:], count], strict=True)
    places = [(bag, i) for bag, (start, end) in enumerate(bags) for i in range(end - start)]
    return operator(
        indices.converted("astype", "int32"),
        constant(places).converted("reshape", count, 2),
        constant([len(starts), count]),
        per_sample_weights or constant([1] * count, np.float32),
        weight,
        options=options("EmbeddingLookupSparse", combiner=_COMBINERS[mode]),
        results=[like(weight)],
    )


def _one_hot(indices: Tensor, values: Tensor, depth: int, axis: int) -> Operator:
    off, on = values.converted("take", [0]), values.converted("take", [1])
    chosen = options("OneHot", axis=axis)
    return operator(indices, constant(depth), on, off, options=chosen, results=[like(values)])


def _scatter(x: Tensor, indices: Tensor, updates: Tensor, reduction: str = "none") -> Operator:
    """The reduction is a function of the old element and the new."""
    *batch, depth = indices.shape
    dims = options(
        "StablehloScatter",
        updateWindowDims=tuple(range(len(batch), len(updates.shape))),
        insertedWindowDims=tuple(range(depth)),
        scatterDimsToOperandDims=tuple(range(depth)),
        indexVectorDim=len(batch),
        updateComputationSubgraphIndex=1,
    )
    if reduction == "none":
        old, new = Tensor(x.dtype, role="input"), Tensor(x.dtype, role="input")
        body = Model([], [new], [old, new])
    else:
        body = function_of_two(f"STABLEHLO_{_REDUCERS[reduction]}", x.dtype)
    return Operator([x, indices, updates], [like(x)], dims, body=body)


def _update_slice(cache: Tensor, update: Tensor, axis: int, write_indices: Tensor | None = None) -> Operator:
    starts = [0] * len(cache.shape)
    if write_indices and write_indices.values():
        starts[axis] = write_indices.values()[0]
    return operator(cache, update, constant(starts))


def _has_several_starts(call: Call) -> bool:
    return bool(call.given) and np.unique(call.inputs[2]).size > 1


def _reverse_sequence(x: Tensor, lengths: Tensor, batch_axis: int, time_axis: int) -> Operator:
    return operator(x, lengths, options=options("ReverseSequence", seqDim=time_axis, batchDim=batch_axis))


def _unique(x: Tensor, sorted: bool) -> Operator:
    return operator(x, options=options("Unique", idxOutType=INT64), results=[like(x), Tensor("int64")])


def _bucketize(x1: Tensor, x2: Tensor, side: str) -> Operator:
    boundaries = options("Bucketize", boundaries=tuple(x1.values()))
    return operator(x2, options=boundaries, results=[Tensor("int32")], reading=with_long_indices)


def _nms(
    boxes: Tensor,
    scores: Tensor,
    max_output_size: int,
    iou_threshold: float,
    score_threshold: float = -np.inf,
) -> Operator:
    thresholds = [constant(each, np.float32) for each in (iou_threshold, score_threshold)]
    results = [Tensor("int32"), Tensor("int32")]
    return operator(boxes, scores, constant(max_output_size), *thresholds, results=results, reading=_selected)


ROWS = (
    Row(
        "take",
        "GATHER",
        COMMON,
        lambda x, indices, axis: operator(x, indices, options=options("Gather", axis=axis)),
        (_NOT_NEGATIVE,),
    ),
    Row(
        "take",
        "EMBEDDING_LOOKUP",
        DTYPES,
        _embedding_lookup,
        (
            Only(
                "rank(x) > 1 and rank(indices) == 1 and axis in [0, -rank(x)]", "it looks up a list of rows"
            ),
            Only("all_within(indices, 0, 2 ** 31 - 1)", _NOT_NEGATIVE.reason),
        ),
    ),
    Row("gather_nd", "GATHER_ND", COMMON, limits=(_NOT_NEGATIVE,)),
    Row(
        "embedding_bag",
        "EMBEDDING_LOOKUP_SPARSE",
        FLOAT32,
        _embedding_bag,
        (
            Only(
                "rank(indices) == rank(offsets) == 1 and all_within(offsets, 0, size(indices))",
                "the operator takes coordinates, and these offsets give none",
            ),
            defined("a row of the weights may have any shape", "weight_is_a_matrix"),
        ),
        infers=False,
    ),
    Row(
        "one_hot",
        "ONE_HOT",
        ("float32", "int32", "int64", *LEVELS, "bool"),
        _one_hot,
        (
            _NOT_NEGATIVE,
            Only("axis >= -1", "the only negative axis of ONE_HOT is -1"),
            Only("size(values) == 2", "the two values are inputs of their own"),
        ),
    ),
    Row(
        "scatter_nd",
        "STABLEHLO_SCATTER",
        all_but("bfloat16"),
        _scatter,
        (
            _NOT_NEGATIVE,
            Only("reduction != 'mean'", "a mean is no function of two elements"),
            Only("rank(indices) > 0", "the coordinates need an axis"),
            defined("StableHLO skips an update that is out of range", "indices_in_range"),
        ),
        narrow_sums=("builtin",),
    ),
    Row(
        "kv_cache_update",
        "DYNAMIC_UPDATE_SLICE",
        DTYPES,
        _update_slice,
        (
            Limit("the operator has one start for the whole batch", _has_several_starts),
            defined(
                "the operator writes any block, and moves one that would not fit",
                *("axis_in_range", "axis_not_batch", "other_dims_match", "one_index_per_item"),
                "update_ends_in_cache",
            ),
        ),
    ),
    Row(
        "reverse_sequence",
        "REVERSE_SEQUENCE",
        ("float32", "int16", "int32", "int64", "uint8"),
        _reverse_sequence,
    ),
    Row(
        "nonzero",
        "WHERE",
        ("float32", "int32", "int64", "uint32", *LEVELS, "bool"),
        lambda x: operator(x, results=[Tensor("int64")], reading=_by_axis),
        infers=False,
    ),
    Row(
        "unique_inverse",
        "UNIQUE",
        NUMBERS,
        _unique,
        (Only("rank(x) == 1 and not sorted", "UNIQUE takes a vector, and keeps its order", steers=True),),
        infers=False,
    ),
    Row(
        "searchsorted",
        "BUCKETIZE",
        FLOAT32,
        _bucketize,
        (Only("side == 'right'", "BUCKETIZE finds the first boundary that is greater", steers=True),),
        constants=(0,),
    ),
    Row("nms", "NON_MAX_SUPPRESSION_V4", FLOAT32, _nms, infers=False),
    Row("arange", "RANGE", ("float32", "int32", "int64"), constants=(0, 1, 2)),
    Row("full", "FILL", DTYPES, lambda value, shape: operator(constant(shape), value, results=[like(value)])),
    Row(
        "shape_of",
        "SHAPE",
        DTYPES,
        lambda x: operator(x, options=options("Shape", outType=INT64), results=[Tensor("int64")]),
    ),
)
