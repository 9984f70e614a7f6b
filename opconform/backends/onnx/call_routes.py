"""The routes by which a runtime runs one op, as a model of one node."""

import pickle
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import partial
from typing import Any

from opconform.backends.onnx.binding import OnnxBinding
from opconform.backends.onnx.exporting import InexpressibleError, in_first_opset, step_of
from opconform.backends.onnx.kept_models import KeptModels
from opconform.backends.onnx.models import Declared, OnnxModel
from opconform.backends.onnx.protos import Operand
from opconform.backends.onnx.runtime import Infer, Load, OnnxRuntime
from opconform.backends.protocol import Call, Inferred, Limit, Prepared, Route
from opconform.spec.dtypes import BITS, Array

STATIC_SUFFIX = "/static"
_PACKED = Limit(
    "the rank is read with a Shape node, which takes no dtype of under 8 bits",
    lambda call: any(BITS[y.dtype] < 8 for y in call.outputs),
    internal=True,
)


class Form(Enum):
    """What a model says about the inputs of its call."""

    # They are fed and their sizes are open, so that one prepared model serves many cases.
    OPEN = auto()
    # They are fed, in fixed shapes.
    FIXED = auto()
    # The first is fed in a fixed shape, and the others are constant weights.
    WEIGHTS = auto()


def model_of_call(
    runtime: OnnxRuntime, binding: OnnxBinding, form: Form, call: Call
) -> tuple[OnnxModel, dict[str, Any]]:
    """The model, and what it is fed. The types of its outputs are left to the runtime."""
    step = step_of(binding, call)
    if runtime.call_opset:
        node, opset = step.node, binding.opset or runtime.call_opset
    else:
        (node,), opset = in_first_opset([step], runtime.opsets)
    own = set(map(id, call.inputs[:1] if form is Form.WEIGHTS else call.inputs))
    feeds_all = form is Form.OPEN and runtime.call_opset is not None
    inputs: list[Declared] = []
    feeds: dict[str, Operand] = {}
    constants: dict[str, Array] = {}
    for name in filter(None, node.inputs):
        value = step.operands[name]
        if isinstance(value, list):
            inputs.append(Declared(name, step.dtypes[name], sequence=True))
        elif id(value) in own or feeds_all:
            is_open = form is Form.OPEN and id(value) in own
            inputs.append(Declared(name, step.dtypes[name], (None,) * value.ndim if is_open else value.shape))
        else:
            constants[name] = value
            continue
        feeds[name] = value
    return OnnxModel((node,), tuple(inputs), tuple(map(Declared, node.outputs)), constants, opset), feeds


@dataclass(frozen=True)
class Computation:
    """What a forward route does with a call. Its reproducers are written from the same."""

    runtime: OnnxRuntime
    binding: OnnxBinding
    form: Form
    load: Load
    # The prepared models that the runtime's routes share.
    kept: KeptModels | None = field(default=None, repr=False)

    def __call__(self, call: Call) -> Sequence[Array]:
        return self.prepare(call)()

    def prepare(self, call: Call) -> Callable[[], Sequence[Array]]:
        model, feeds = model_of_call(self.runtime, self.binding, self.form, call)
        if self.kept is None:
            return partial(self.load(model.serialised()), feeds)
        shapes = tuple(x.shape for x in call.inputs)
        return partial(self.kept.get(_identity(model), shapes, lambda: self.load(model.serialised())), feeds)


def _identity(model: OnnxModel) -> Hashable:
    """Of a model of one node."""
    ((op_type, inputs, outputs, attrs),) = model.nodes
    # Pickled, since 0.0 and -0.0 are equal, and the repr of an array drops digits.
    numbers = pickle.dumps((attrs, model.constants)) if attrs or model.constants else b""
    return op_type, inputs, outputs, model.opset, model.inputs, numbers


@dataclass(frozen=True)
class Inference:
    """What a route for `infer` does with a call."""

    runtime: OnnxRuntime
    binding: OnnxBinding
    infer: Infer

    def __call__(self, call: Call) -> list[Inferred]:
        return [Inferred(*each) for each in self.infer(self.model(call).serialised())]

    def model(self, call: Call) -> OnnxModel:
        return model_of_call(self.runtime, self.binding, Form.FIXED, call)[0]


def forward_route(name: str, computation: Computation) -> Route:
    runtime, binding = computation.runtime, computation.binding
    limits = binding.limits
    if not runtime.call_opset:
        limits += (
            Limit(
                "no op set that the runtime reads has this form",
                partial(_inexpressible, computation),
                internal=True,
            ),
        )
    return Route(
        binding.op,
        "forward",
        name,
        computation,
        runtime.dtypes(binding),
        limits,
        binding.conventions,
        options=binding.all_options,
        prepare=computation.prepare if runtime.converts else None,
    )


def _inexpressible(computation: Computation, call: Call) -> bool:
    try:
        in_first_opset([step_of(computation.binding, call)], computation.runtime.opsets)
    except InexpressibleError:
        return True
    return False


def call_routes(runtime: OnnxRuntime) -> Iterator[Route]:
    kept = KeptModels()
    for binding in runtime.bindings:
        form = Form.FIXED if binding.op_type in runtime.needs_shapes else Form.OPEN
        shared = Computation(runtime, binding, form, runtime.unoptimised or runtime.load, kept)
        route = forward_route(binding.name, shared)
        if not route.dtypes:
            continue
        yield replace(route, checks_rules=True)
        if binding.static or binding.op_type in runtime.also_static:
            deployed = Computation(runtime, binding, Form.WEIGHTS, runtime.load)
            static = forward_route(binding.name + STATIC_SUFFIX, deployed)
            yield static
            yield from _threaded(static, deployed)
        yield from _threaded(route, shared)
        if runtime.infer and not binding.sequence:
            inference = Inference(runtime, binding, runtime.infer)
            yield replace(route, kind="infer", run=inference, prepare=None, limits=(*route.limits, _PACKED))


def _threaded(route: Route, computation: Computation) -> Iterator[Route]:
    """A prepared model owns its threads. Each call has its own, so forks need no care."""
    if threads := computation.runtime.threads:
        load: Callable[..., Prepared] = computation.load
        run = replace(computation, load=partial(load, threads=threads.count), kept=None)
        yield replace(threads.twin_of(route), run=run, prepare=route.prepare and run.prepare)
