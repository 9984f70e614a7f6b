"""Invalid input for a kernel that checks its arguments.

A raw kernel may do anything with such input, and no declaration tells it from one that checks. So a route
gets only the input that breaks the rules which it lists under `refuses`.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from opconform.backends.bindings.memory import MAX_SCRATCH
from opconform.backends.bindings.outline import RouteOutline, one_or_more
from opconform.backends.bindings.recipe import Recipe
from opconform.backends.protocol import Call
from opconform.spec.dtypes import Shape, TensorType
from opconform.spec.errors import SpecError, suggestion
from opconform.spec.inference import bind_dtypes, output_dtype
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec
from opconform.spec.open_dims import UpTo, call_in_shape
from opconform.spec.tensor import Tensor
from opconform.spec.yaml_nodes import YamlNode

ALL = "all"
NOT_EXPRESSIBLE = "the binding's arguments cannot express this invalid input"


def refused_rules(recipe: Recipe) -> tuple[str, ...]:
    """Those of the op's rules that the route is held to."""
    node = recipe.outline.settings.refuses
    listed = [each.text() for each in one_or_more(node)] if node and recipe.outline.kind == "forward" else []
    return tuple(rule for rule in recipe.spec.requires if rule in listed or ALL in listed)


def check_refusals(routes: Sequence[RouteOutline], library: SpecLibrary, shared: YamlNode | None) -> None:
    """`shared` is the file's own setting, whose rules need only be those of some op."""
    anywhere = dict.fromkeys(rule for route in routes for rule in library[route.op].requires)
    for route in routes:
        node = route.settings.refuses
        rules = [ALL, *(anywhere if node is shared else library[route.op].requires)]
        for each in one_or_more(node) if node else ():
            if each.text() not in rules:
                hint = suggestion(each.text(), rules)
                hint = hint if "did you mean" in hint else f"; choose from {', '.join(rules)}"
                raise each.error(f"{route.op} has no rule '{each.text()}'{hint}")


def with_room(spec: Spec, call: Call) -> Call:
    """Invalid input has no outputs, but a kernel needs buffers to be called at all.

    They have the shapes that the spec's formulas give, or else that of the largest input. The call is left
    without outputs if their number is unknown.
    """
    if not call.broken:
        return call
    spec, inputs = spec.taking(call.given), list(map(Tensor.of, call.inputs))
    names, bound = spec.named(inputs, call.attrs), bind_dtypes(spec, [x.dtype for x in inputs])
    largest = max((x.shape for x in call.inputs), key=math.prod, default=())
    outputs: list[TensorType] = []
    for output in spec.outputs.values():
        shape = None
        with suppress(SpecError):
            shape = output.shape.evaluate(names, call_in_shape)
        if output.variadic and not isinstance(shape, tuple):
            return call
        dtype = output_dtype(spec, output.dtype, bound, names, inputs)
        shapes = shape if output.variadic and isinstance(shape, tuple) else [shape]
        outputs += [TensorType(dtype, _allocatable(each, largest)) for each in shapes]
    return replace(call, outputs=tuple(outputs))


def _allocatable(shape: Any, otherwise: Shape) -> Shape:
    if not isinstance(shape, tuple) or not all(isinstance(size, int | UpTo) for size in shape):
        return otherwise
    sizes = tuple(max(int(size), 0) for size in shape)
    return sizes if math.prod(filter(None, sizes)) <= MAX_SCRATCH else otherwise
