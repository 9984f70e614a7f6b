"""One row of the table of ncnn's layers, and the routes that it gives."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from opconform.backends.bindings.limits import Conditions
from opconform.backends.ncnn.network import Params, Run, run_layer
from opconform.backends.ncnn.switches import ALL_OFF, Switch, declared_by
from opconform.backends.options import named_by
from opconform.backends.protocol import Call, Limit, Route
from opconform.cases.aimed.aims import Needs
from opconform.spec.dtypes import NUMPY_DTYPES, Array
from opconform.spec.errors import Location
from opconform.spec.library import SpecLibrary

FOUR_DIMS = {"a Mat has at most 4 dims": "all(rank(each) <= 4 for each in inputs)"}
ALONG_CHANNELS = {
    "the axis is that of the channels, in a Mat of 3 or 4 dims": "axis % rank(x) <= 1 "
    "and 3 <= rank(x) - axis % rank(x) <= 4"
}
# Each item of a batch is padded to 4 KiB, so many small ones take gigabytes.
LONGEST_BATCH = 16_384
FLOAT32_MAX = float(np.finfo(np.float32).max)


@dataclass(frozen=True)
class NcnnBinding:
    op: str
    # The layer's type, and after a colon what tells the row from another of that op and layer.
    name: str
    # Takes a `Run`, the inputs, and the attributes as keywords; returns the outputs.
    function: Callable[..., Sequence[Array]]
    # What the layer can express: by reason, a condition in the language of specs. These steer the draw.
    only_if: Mapping[str, str] = field(default_factory=dict)
    # Further limits, which only filter it.
    limits: tuple[Limit, ...] = ()
    dtypes: tuple[str, ...] = ("float32",)
    conventions: Mapping[str, str] = field(default_factory=dict)
    # The optional choices and the extensions that it takes. `function` names its other options.
    options: tuple[str, ...] = ()
    # Its routes beyond those that the layer declares.
    further: tuple[Switch, ...] = ()
    # In place of those that the layer declares, where its parameters change what it supports.
    only: tuple[Switch, ...] = ()

    @property
    def layer(self) -> str:
        return self.name.partition(":")[0]

    def switches(self) -> dict[str, Switch]:
        """By the name of the route. Storage in 16 bits is for rows of float32."""
        every = (*(self.only or declared_by(self.layer)), *self.further)
        return {
            f"{self.name}/{each.name}".rstrip("/"): each
            for each in every
            if not each.storage or self.dtypes == ("float32",)
        }


def plain(op: str, name: str, params: Params | None = None, **rest: Any) -> NcnnBinding:
    """A row whose layer has no weights, and the same parameters for every call."""
    return NcnnBinding(op, name, partial(with_params, name.partition(":")[0], params or {}), **rest)


def with_params(layer: str, params: Params, run: Run, *inputs: Array) -> list[Array]:
    return run(layer, params, inputs)


def _is_empty(call: Call) -> bool:
    return any(x.size == 0 for x in call.inputs) or any(0 in y.shape for y in call.outputs)


def _is_unwritable(value: Any) -> bool:
    if isinstance(value, tuple):
        return any(map(_is_unwritable, value))
    if isinstance(value, float):
        return math.isnan(value) or abs(value) > FLOAT32_MAX
    return isinstance(value, int) and not -(2**31) <= value < 2**31


class _BatchFound(Exception):
    """It stops a row at the point where it would run its layer."""


def _has_long_batch(binding: NcnnBinding, call: Call) -> bool:
    """Only the row knows which axis is the batch, if any is."""

    def stop(layer: str, params: Params, inputs: Sequence[Array], *_: Any, **rest: Any) -> NoReturn:
        raise _BatchFound(max(map(len, inputs)) if rest.get("batched") else 1)

    if all(length <= LONGEST_BATCH for x in call.inputs for length in x.shape):
        return False
    positional, keywords = call.arguments(call.inputs, call.attrs)
    try:
        binding.function(stop, *positional, **keywords)
    except _BatchFound as found:
        return found.args[0] > LONGEST_BATCH
    return False


EVERY_LAYER = (
    Limit("an empty Mat stands for a failure", _is_empty),
    Limit(
        "a parameter is an int32 or a finite float32", lambda call: _is_unwritable(tuple(call.attrs.values()))
    ),
)


def routes(binding: NcnnBinding, library: SpecLibrary) -> Iterator[Route]:
    # A condition is compiled at its first use, so that starting loads no spec.
    @cache
    def compiled(source: str) -> Conditions:
        return Conditions(library[binding.op], False, Needs((source,)), Location(Path(__file__), 1))

    def breaks(source: str, call: Call) -> bool:
        return not compiled(source).hold_for(call)

    long_batch = Limit(f"a batch has at most {LONGEST_BATCH:,} items", partial(_has_long_batch, binding))
    for name, switch in binding.switches().items():
        only_if = {**binding.only_if, **switch.only_if}
        steering = [Limit(why, partial(breaks, source)) for why, source in only_if.items()]
        yield Route(
            binding.op,
            "forward",
            name,
            partial(_forward, binding, switch),
            (switch.storage,) if switch.storage else binding.dtypes,
            (*EVERY_LAYER, *steering, *binding.limits, long_batch),
            binding.conventions,
            accumulator=switch.accumulator,
            needs=Needs(tuple(only_if.values())) if only_if else None,
            options=(*named_by(binding.function), *binding.options),
        )


def _forward(binding: NcnnBinding, switch: Switch, call: Call) -> list[Array]:
    """ncnn takes and gives float32, whatever its storage. A Mat of one element stands for a scalar."""
    inputs = [x.astype(np.float32) for x in call.inputs] if switch.storage else call.inputs
    positional, keywords = call.arguments(inputs, call.attrs)
    outputs = binding.function(partial(run_layer, {**ALL_OFF, **switch.options}), *positional, **keywords)
    if switch.storage:
        outputs = [y.astype(NUMPY_DTYPES[switch.storage]) for y in outputs]
    return [y.reshape(()) if y.shape == (1,) and gives_scalar(call) else y for y in outputs]


def gives_scalar(call: Call) -> bool:
    return [y.shape for y in call.outputs] == [()]
