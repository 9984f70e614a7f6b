"""Make each route's arguments for the examples in its spec, so that a misfit shows before any case runs."""

from collections.abc import Callable, Iterator
from contextlib import suppress

import numpy as np

from opconform.backends.bindings.java.lowering import InexpressibleError
from opconform.backends.protocol import Call, Route
from opconform.cases.case import Case, options_used
from opconform.spec.combinations import is_offered, mentioned
from opconform.spec.dtypes import FLOATS, NUMPY_DTYPES
from opconform.spec.errors import InvalidInputError, UndefinedError
from opconform.spec.inference import complete_attrs, infer
from opconform.spec.model import Example, Spec
from opconform.spec.tensor import Tensor


def rehearse(route: Route, spec: Spec, express: Callable[[Call], object]) -> None:
    """`express` makes the arguments of a case, and runs nothing."""
    for call in _calls(route, spec):
        if not any(limit.applies(call) for limit in route.limits):
            with suppress(InexpressibleError):
                express(call)


def _calls(route: Route, spec: Spec) -> Iterator[Call]:
    for dtype in spec.gradient_dtypes if route.kind == "gradient" else spec.dtypes:
        if is_offered(dtype, route.dtypes):
            for example in spec.examples:
                # An example may be invalid on purpose, or in this dtype.
                with suppress(InvalidInputError, UndefinedError, ValueError), np.errstate(all="ignore"):
                    yield from _call(route, spec, example, dtype)


def _call(route: Route, spec: Spec, example: Example, dtype: str) -> Iterator[Call]:
    spec, inputs, attrs = spec.taking(example.inputs), [], complete_attrs(spec, example.attrs)
    for name, declared in spec.inputs.items():
        element = NUMPY_DTYPES[spec.input_dtype(name, dtype)]
        parts = example.inputs[name] if declared.variadic else [example.inputs[name]]
        inputs += [np.array(part, np.float64).astype(element) for part in parts]
    if all(
        value in mentioned(route.dtypes) for name, value in attrs.items() if spec.attrs[name].type == "dtype"
    ):
        outputs = infer(spec, [Tensor.of(array) for array in inputs], attrs)
        floating = [y for y in outputs if y.dtype in FLOATS and route.kind == "gradient"]
        used = options_used(spec, Case(spec.op, tuple(inputs), attrs, given=spec.given))
        if set(used) <= set(route.options) and (floating or route.kind != "gradient"):
            dy = tuple(np.zeros(y.shape, NUMPY_DTYPES[y.dtype]) for y in floating)
            yield Call(tuple(inputs), attrs, outputs, dy, given=spec.given)
