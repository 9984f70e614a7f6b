"""The routes that a row gives."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from ai_edge_litert import schema_py_generated as schema

from opconform.backends.litert.flatbuffer import serialised
from opconform.backends.litert.interpreting import (
    BUILTIN,
    REFERENCE,
    XNNPACK,
    invoke,
    load_model,
    output_types,
)
from opconform.backends.litert.model import Model
from opconform.backends.litert.row import Row
from opconform.backends.protocol import Call, Inferred, Limit, Route
from opconform.backends.threads import SPLIT_EARLY, Threads
from opconform.spec.dtypes import Array

# An interpreter starts its own threads, so there is no setting to switch.
THREADS = Threads(3, 16_384)
# The operators that set their first result's dtype. The others go by the one that the model states.
SETS_DTYPE = {
    *("ADD", "ARG_MAX", "ARG_MIN", "BITWISE_XOR", "CEIL", "DEQUANTIZE", "DIV"),
    *("DYNAMIC_UPDATE_SLICE", "EQUAL", "EXP", "EXPAND_DIMS", "FAKE_QUANT", "FILL", "FLOOR"),
    *("FLOOR_DIV", "FLOOR_MOD", "GATHER", "GATHER_ND", "GREATER", "GREATER_EQUAL", "LESS"),
    *("LESS_EQUAL", "LOGICAL_AND", "LOGICAL_OR", "MAXIMUM", "MINIMUM", "NEG", "NOT_EQUAL"),
    *("ONE_HOT", "POW", "PRELU", "RANGE", "RESIZE_BILINEAR", "RESIZE_NEAREST_NEIGHBOR"),
    *("RIGHT_SHIFT", "ROUND", "SELECT_V2", "SHAPE", "SPLIT", "SPLIT_V", "SQUARED_DIFFERENCE"),
    *("STABLEHLO_SHIFT_LEFT", "SUB"),
}
# XNNPACK declines any other operator that has an input with no elements.
_DELEGATED_WHEN_EMPTY = {
    *("AVERAGE_POOL_2D", "BATCH_MATMUL", "CONCATENATION", "DEPTH_TO_SPACE"),
    *("FULLY_CONNECTED", "MAX_POOL_2D", "MEAN", "REDUCE_MAX", "REDUCE_MIN", "SLICE", "SOFTMAX"),
    *("SPACE_TO_DEPTH", "SPLIT", "STRIDED_SLICE", "SUM"),
}
_EMPTY = Limit("XNNPACK declines an empty tensor here", lambda call: not all(x.size for x in call.inputs))
# What the model states as a dtype that is to be inferred. No op of ours gives it.
PLACEHOLDER = "complex64"


def of(row: Row) -> Iterator[Route]:
    """XNNPACK's comes first, as it does when LiteRT runs a model."""
    builtin = Route(
        row.op,
        "forward",
        row.name,
        partial(_forward, row, BUILTIN, 1),
        row.dtypes,
        row.compiled(row.limits),
        row.conventions,
        checks_rules=True,
        needs=row.needs,
        options=row.options_taken,
    )
    if row.xnnpack:
        declined = [*row.xnnpack_limits, *([] if row.builtin in _DELEGATED_WHEN_EMPTY else [_EMPTY])]
        delegated = replace(
            builtin,
            dtypes=row.xnnpack,
            limits=(*builtin.limits, *row.compiled(declined)),
            conventions={**row.conventions, **row.xnnpack_conventions},
        )
        yield from _on(XNNPACK, row, delegated)
    if not row.dtypes:
        return
    yield from _on(BUILTIN, row, builtin)
    if row.has_reference:
        yield from _on(REFERENCE, row, builtin)
    if row.infers:
        # A constant with no elements has no buffer, so LiteRT takes it for a tensor that is yet to be set.
        unset = Limit("an empty constant is not known before the run", partial(_has_empty_constant, row))
        # Kernels check much of their input only when they run, so `invalid` asks only the forward routes.
        limits = (*builtin.limits, unset)
        yield Route(
            row.op, "infer", row.name, partial(_infer, row), row.dtypes, limits, options=builtin.options
        )


def _on(kernels: str, row: Row, route: Route) -> Iterator[Route]:
    """The route on one set of kernels, and its twin if they share work out among threads."""
    route = replace(
        route,
        name=f"{row.name}/{kernels}",
        run=partial(_forward, row, kernels, 1),
        accumulator="input" if kernels in row.narrow_sums else "float32",
    )
    yield route
    if kernels == XNNPACK or (kernels == BUILTIN and row.op in SPLIT_EARLY):
        threaded = replace(route, run=partial(_forward, row, kernels, THREADS.count))
        yield replace(THREADS.twin_of(threaded), twin=route)


def unbound(rows: Sequence[Row]) -> list[str]:
    return sorted(set(filter(str.isupper, vars(schema.BuiltinOperator))) - {row.builtin for row in rows})


def feeds_of(model: Model) -> dict[int, Array]:
    return {model.tensors[x]: x.data for x in model.with_role("input", "variable") if x.data is not None}


def model_to_infer(row: Row, call: Call, names: Sequence[str] = ()) -> Model:
    """It states neither the results' shapes nor, where the operator sets that, their dtype."""
    model = row.model_for(call, names, states_shapes=False)
    for y in model.operators[0].results:
        # Scales along an axis are held to the stated shape before anything is inferred.
        if not y.quantisation or len(y.quantisation.scales) == 1:
            y.shape = ()
    if row.builtin in SETS_DTYPE:
        model.outputs[0].dtype = PLACEHOLDER
    return model


def stand_ins(types: Sequence[tuple[str, tuple[int, ...]]]) -> list[Array]:
    """Arrays that take no memory, on which to follow a change of layout."""
    return [np.broadcast_to(np.zeros((), dtype), shape) for dtype, shape in types]


def _forward(row: Row, kernels: str, threads: int, call: Call) -> Sequence[Array]:
    model = row.model_for(call)
    interpreter = load_model(serialised(model), kernels, threads)
    results = invoke(interpreter, feeds_of(model), model.indices(model.outputs))
    reading = model.operators[0].reading
    return reading(*results) if reading and not call.broken else results


def _infer(row: Row, call: Call) -> list[Inferred]:
    model = model_to_infer(row, call)
    results: Sequence[Array] = stand_ins(output_types(load_model(serialised(model), BUILTIN, 1)))
    if reading := model.operators[0].reading:
        results = reading(*results)
    sets_dtype = row.builtin in SETS_DTYPE
    return [Inferred(y.dtype.name if sets_dtype and not i else None, y.shape) for i, y in enumerate(results)]


def _has_empty_constant(row: Row, call: Call) -> bool:
    return any(0 in x.shape for x in row.model_for(call).with_role("constant"))
