"""The routes that a row of the ONNX tables stands for in this runtime."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from onnxruntime.capi import onnxruntime_pybind11_state

from opconform.backends.onnx import protos
from opconform.backends.onnx.binding import OnnxBinding, OnnxNode, node_for
from opconform.backends.onnxruntime import kernels, sessions
from opconform.backends.protocol import Call, Inferred, Limit, RefusedError, Route
from opconform.backends.threads import Threads
from opconform.spec.dtypes import BITS, ML_DTYPES, Array, dtype_name

STATIC_SUFFIX = "/static"
# The runtime's exceptions have no common base of their own.
REFUSALS = ("Fail", "InvalidArgument", "InvalidGraph", "NotImplemented", "RuntimeException")
_REFUSAL_TYPES = (RuntimeError, *(getattr(onnxruntime_pybind11_state, name) for name in REFUSALS))
_MOST_SESSIONS = 256
# The runtime splits work by its estimated cost, and only the dearest unary ops reach that below this size.
THREADS = Threads(3, 16_384)
_PACKED = Limit(
    "the rank is read with a Shape node, which takes no dtype of under 8 bits",
    lambda call: any(BITS[y.dtype] < 8 for y in call.outputs),
)


def routes(binding: OnnxBinding) -> Iterator[Route]:
    if binding.dtypes:
        dtypes = binding.dtypes
    elif binding.variables:
        dtypes = kernels.combinations(binding.op_type, binding.variables, binding.given)
    else:
        dtypes = kernels.dtypes(binding.op_type, binding.variable, binding.given, binding.body)
    if binding.sequence:
        # The Python API has no way to put one in a sequence.
        dtypes = tuple(dtype for dtype in dtypes if dtype not in ML_DTYPES)
    if not dtypes:
        return
    route = Route(
        binding.op,
        "forward",
        binding.name,
        partial(_dynamic, binding),
        dtypes,
        binding.limits,
        binding.conventions,
        options=binding.all_options,
    )
    yield replace(route, checks_rules=True)
    if binding.static:
        static = replace(
            route, name=route.name + STATIC_SUFFIX, run=partial(_in_own_session, binding, True, 1)
        )
        yield static
        yield _threaded(static, binding, static=True)
    yield _threaded(route, binding, static=False)
    if not binding.sequence:
        yield replace(route, kind="infer", run=partial(_infer, binding), limits=(*route.limits, _PACKED))


def _threaded(route: Route, binding: OnnxBinding, static: bool) -> Route:
    """A session owns its threads. Each call has its own, so none outlives it, and forks need no care."""
    run = partial(_in_own_session, binding, static, THREADS.count)
    return replace(THREADS.twin_of(route), run=run)


def computing(call: Call) -> Callable[..., list[Array]]:
    dtypes = {*map(dtype_name, call.inputs), *[y.dtype for y in call.outputs]}
    return sessions.compute if dtypes.isdisjoint(ML_DTYPES) else sessions.compute_from_bytes


_open: dict[object, Any] = {}


def _dynamic(binding: OnnxBinding, call: Call) -> list[Array]:
    node = node_for(binding, kernels.OPSET, call)
    dtypes = [(each[0] if isinstance(each, list) else each).dtype for each in node.feeds.values()]
    # Pickled, since 0.0 and -0.0 are equal, and the repr of an array drops digits.
    key = (binding.name, node.names, node.outputs, pickle.dumps(node.attrs), *dtypes, *node.shapes.values())
    try:
        session = _open.pop(key, None) or _session(node, [node.proto()], optimise=False)
        # Put back last, so that the session used least recently is the one to go.
        _open[key] = session
        if len(_open) > _MOST_SESSIONS:
            del _open[next(iter(_open))]
        return computing(call)(session, node.feeds)
    except _REFUSAL_TYPES as error:
        raise RefusedError(str(error)) from None


def _in_own_session(binding: OnnxBinding, static: bool, threads: int, call: Call) -> list[Array]:
    node = node_for(binding, kernels.OPSET, call, call.inputs[:1] if static else None)
    try:
        return computing(call)(_session(node, [node.proto()], static, threads), node.feeds)
    except _REFUSAL_TYPES as error:
        raise RefusedError(str(error)) from None


def _infer(binding: OnnxBinding, call: Call) -> list[Inferred]:
    node = node_for(binding, kernels.OPSET, call, call.inputs)
    try:
        session = _session(node, protos.with_shapes(node.proto()), optimise=False)
    except _REFUSAL_TYPES as error:
        raise RefusedError(str(error)) from None
    return [Inferred(*each) for each in sessions.inferred(session)]


def _session(node: OnnxNode, nodes: Sequence[Any], optimise: bool, threads: int = 1) -> Any:
    return sessions.open_session(nodes, node.declarations(), node.constants, node.opset, optimise, threads)
