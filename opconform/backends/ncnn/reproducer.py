"""A standalone program for any route. It holds a copy of the row's own function."""

from collections.abc import Sequence
from dataclasses import replace

import ncnn
import numpy as np

from opconform.backends.ncnn.binding import NcnnBinding, gives_scalar
from opconform.backends.ncnn.network import run_layer
from opconform.backends.ncnn.switches import ALL_OFF
from opconform.backends.protocol import Demonstration
from opconform.backends.reproducers.copying import Copies
from opconform.backends.reproducers.literals import call_literal, literal
from opconform.backends.reproducers.program import array_names, program
from opconform.cases.seeded import seed_of
from opconform.results.model import Reproducer


def reproducer(bindings: Sequence[NcnnBinding], demonstration: Demonstration) -> Reproducer:
    route = demonstration.route
    binding = next(row for row in bindings if row.op == route.op and route.name in row.switches())
    switch = binding.switches()[route.name]
    if switch.storage:
        demonstration = _in_float32(demonstration)
    call, (names, _) = demonstration.call, array_names(demonstration)

    copies = Copies(lambda value: None, [*names, "OPTIONS", "runner"])
    copies.include([run_layer])
    inputs = [
        f"{name}.astype(np.float32)" if x.dtype.name == switch.storage else name
        for name, x in zip(names, call.inputs, strict=True)
    ]
    positional, keywords = call.arguments(inputs, {name: literal(each) for name, each in call.attrs.items()})
    function = copies.expression(binding.function)
    lines = [
        "runner = lambda *layer, **rest: run_layer(OPTIONS, *layer, **rest)",
        f"outputs = {call_literal(function, ['runner', *positional], keywords)}",
        f"return {'[outputs[0].reshape(())]' if gives_scalar(call) else 'outputs'}",
    ]
    return program(
        demonstration,
        needs=f"ncnn {ncnn.__version__}",
        imports=sorted(copies.imports),
        setup=f"OPTIONS = {literal({**ALL_OFF, **switch.options})}\n\n\n{copies.source()}",
        body="\n".join(lines),
    )


def _in_float32(demonstration: Demonstration) -> Demonstration:
    """With the float32 arrays that ncnn takes and gives, so that the program needs no bfloat16 of its own.

    An input that is made from a seed keeps its dtype, to which the seed's values are rounded.
    """
    call, seeds = demonstration.call, demonstration.seeds
    widened = {
        id(x): x if seed_of(x, seeds) else x.astype(np.float32)
        for x in (*call.inputs, *demonstration.earlier)
    }
    return replace(
        demonstration,
        call=replace(call, inputs=tuple(widened[id(x)] for x in call.inputs)),
        earlier=tuple(widened[id(x)] for x in demonstration.earlier),
        expected=tuple(y and replace(y, dtype="float32") for y in demonstration.expected),
    )
