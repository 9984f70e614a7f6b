"""One row of the op tables, and the routes that it stands for."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from opconform.backends.mnn import variables
from opconform.backends.mnn.variables import F, Var
from opconform.backends.options import named_by
from opconform.backends.protocol import Call, Inferred, Limit, RefusedError, Route
from opconform.backends.threads import SPLIT_EARLY, Threads
from opconform.cases.aimed.aims import Needs
from opconform.spec.dtypes import Array

FLOAT = ("float32",)
INT = ("int32",)
NUMBERS = FLOAT + INT
BOOL = ("bool",)

UNPACKED = ("NCHW", "NHWC")
PACKED = ("NC4HW4",)
# For ops that MNN's converter lets take packed tensors, or whose kernel unpacks them.
ANY_LAYOUT = UNPACKED + PACKED


@dataclass(frozen=True)
class MnnBinding:
    """An entry point of MNN. It gives a forward and a gradient route for each layout, and one for `infer`."""

    op: str
    entry: str
    # Takes a variable for each input and the attributes as keywords, and returns a variable or a list.
    build: Callable[..., Any]
    dtypes: tuple[str, ...] = FLOAT
    layouts: tuple[str, ...] = ANY_LAYOUT
    # How many leading inputs take the route's layout; the others are NCHW constants. None is all of them.
    operands: int | None = None
    # Whether NHWC moves the channel axis. Elsewhere it is only a label.
    image: bool = False
    # What an int32 output stands for, by position.
    represents: Mapping[int, str] = field(default_factory=dict)
    # Attributes whose default in MNN is the spec's. `build` does not get those that the case leaves out.
    defaults: frozenset[str] = frozenset()
    # The inputs that autodiff reaches.
    gradients: slice | None = None
    limits: tuple[Limit, ...] = ()
    gradient_limits: tuple[Limit, ...] = ()
    # Steers the cases, where few that are drawn freely are within the limits.
    needs: Needs | None = None
    conventions: Mapping[str, str] = field(default_factory=dict)
    checks_rules: bool = True
    # The optional choices and the extensions that it takes. `build` names its other options.
    options: tuple[str, ...] = ()


EVERY_INPUT = slice(None)
FIRST_INPUT = slice(1)


def express(op: str, name: str, *attrs: str, **options: Any) -> MnnBinding:
    """A function of the raw binding that takes the inputs and then these attributes, as they are."""
    function = getattr(F, name)

    def build(*inputs: Var, **given: Any) -> Any:
        return function(*inputs, *(given[attr] for attr in attrs if attr in given))

    return MnnBinding(op, f"expr.{name}", build, **options)


@contextmanager
def _using_threads(count: int) -> Iterator[None]:
    F.set_thread_number(count)
    try:
        yield
    finally:
        F.set_thread_number(1)


# Four is the default of MNN's ScheduleConfig. It splits most ops at any size, but then in the same way.
THREADS = Threads(4, 4096, _using_threads)


def forward_route(binding: MnnBinding, layout: str) -> Route:
    return Route(
        binding.op,
        "forward",
        f"{binding.entry}/{layout}",
        partial(_forward, binding, layout),
        binding.dtypes,
        binding.limits + ((_channel_axis_limit(binding),) if layout in PACKED else ()),
        binding.conventions,
        needs=binding.needs,
        options=(*named_by(binding.build), *binding.options),
    )


def routes(binding: MnnBinding) -> Iterator[Route]:
    for layout in binding.layouts:
        first = layout == binding.layouts[0]
        forward = forward_route(binding, layout)
        # Some refusals come only from the kernel, so invalid input goes all the way, in one layout.
        yield replace(forward, checks_rules=binding.checks_rules and first)
        # Images are deployed packed, and their kernels are split in that layout.
        if first or (layout in PACKED and binding.op in SPLIT_EARLY):
            yield THREADS.twin_of(forward)
        if first:
            yield replace(forward, kind="infer", run=partial(_infer, binding, layout))
        if binding.gradients:
            yield replace(
                forward,
                kind="gradient",
                run=partial(_gradient, binding, layout, binding.gradients),
                dtypes=FLOAT,
                limits=forward.limits + binding.gradient_limits,
            )


def _channel_axis_limit(binding: MnnBinding) -> Limit:
    def lacks_channels(call: Call) -> bool:
        shapes = [array.shape for array in call.inputs[: binding.operands]] + [y.shape for y in call.outputs]
        return any(len(shape) < 2 for shape in shapes)

    return Limit("NC4HW4 packs axis 1, so tensors need two dims", lacks_channels)


def place(binding: MnnBinding, layout: Any, array: Array) -> Var:
    if layout == F.NC4HW4 or (binding.image and layout == F.NHWC):
        return variables.converted(array, layout)
    return variables.constant(array, layout)


def _in_spec_order(binding: MnnBinding, variable: Var) -> Var:
    return F.convert(variable, F.NCHW) if binding.image else variable


def input_variables(binding: MnnBinding, call: Call, make: Callable[[Array], Var]) -> list[Var]:
    operands = [make(array) for array in call.inputs[: binding.operands]]
    return operands + [variables.constant(array) for array in call.inputs[len(operands) :]]


def apply(binding: MnnBinding, call: Call, inputs: Sequence[Var]) -> list[Var]:
    left_out = call.omitted & binding.defaults
    positional, keywords = call.arguments(inputs, {k: v for k, v in call.attrs.items() if k not in left_out})
    try:
        outputs = binding.build(*positional, **keywords)
    except SystemError as error:
        # The binding sets a TypeError and still returns a value, which Python reports in this way.
        raise RefusedError(str(error.__cause__)) from error
    return outputs if isinstance(outputs, list) else [outputs]


def _check_inputs(binding: MnnBinding, call: Call, inputs: Sequence[Var]) -> None:
    for variable, array in zip(inputs, call.inputs, strict=True):
        variables.check_unchanged(_in_spec_order(binding, variable), array)


def represented(array: Array, dtype: str | None) -> Array:
    if dtype is None or array.dtype != np.int32:
        return array
    result = array.astype(dtype)
    # An int32 other than 0 and 1 is no boolean, and the judge must see it.
    return result if np.array_equal(result, array) else array


def _forward(binding: MnnBinding, layout: str, call: Call) -> list[Array]:
    inputs = input_variables(binding, call, partial(place, binding, getattr(F, layout)))
    results = [
        represented(variables.read(_in_spec_order(binding, output)), binding.represents.get(position))
        for position, output in enumerate(apply(binding, call, inputs))
    ]
    _check_inputs(binding, call, inputs)
    return results


def _gradient(binding: MnnBinding, layout: str, reached: slice, call: Call) -> list[Array | None]:
    inputs = input_variables(binding, call, partial(place, binding, getattr(F, layout)))
    outputs = apply(binding, call, inputs)[: len(call.dy)]
    # MNN's gradients assume a forward op that has a shape, and a cotangent of that shape.
    if [variables.type_of(_in_spec_order(binding, y))[1] for y in outputs] != [dy.shape for dy in call.dy]:
        raise RefusedError("the forward op gave another shape than dy has")
    cotangents = [place(binding, y.data_format, dy) for y, dy in zip(outputs, call.dy, strict=True)]
    results: list[Array | None] = [None] * len(inputs)
    results[reached] = [
        variables.read(_in_spec_order(binding, variables.differentiate(outputs, cotangents, parameter)))
        for parameter in inputs[reached]
    ]
    _check_inputs(binding, call, inputs)
    return results


def _infer(binding: MnnBinding, layout: str, call: Call) -> list[Inferred]:
    if binding.image and layout == "NHWC":
        inputs = input_variables(binding, call, lambda x: F.convert(variables.placeholder(x, F.NCHW), F.NHWC))
        outputs = [_in_spec_order(binding, output) for output in apply(binding, call, inputs)]
    else:
        inputs = input_variables(binding, call, partial(variables.placeholder, layout=getattr(F, layout)))
        outputs = apply(binding, call, inputs)
    types = list(map(variables.type_of, outputs))
    return [
        Inferred(binding.represents.get(position, dtype) if dtype == "int32" else dtype, shape)
        for position, (dtype, shape) in enumerate(types)
    ]
