"""The reference's way through a piece. It holds only the tensors that are still to be used."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from opconform.backends.onnx.importing import OutsideError
from opconform.graphs.graph import Graph
from opconform.modes.model.evaluating import Reference, Spread
from opconform.modes.model.pieces import Piece, Step
from opconform.reference.noise import Bias, noises
from opconform.spec.dtypes import Array
from opconform.spec.errors import UsageError

# By a step's position, how many times its rounding it is known to be off. None is its op's own allowance.
Allowances = Mapping[int, float | None]


class UnreachedError(Exception):
    """A step lacks an input."""


class Traced(NamedTuple):
    step: Step
    inputs: dict[str, Spread]
    # Later steps get what the caller leaves here.
    outputs: dict[str, Spread]
    # Its calls of our ops, or why the reference could not compute it.
    graph: Graph | Exception


def trace(
    reference: Reference,
    piece: Piece,
    stand_ins: Mapping[str, Array],
    runs: Sequence[Bias] = (),
    allowances: Allowances | None = None,
    progress: Callable[[Step], None] = lambda step: None,
) -> Iterator[Traced]:
    """`stand_ins` has the outputs of nodes with no spec, and `runs` the bias of each disturbed run."""
    live = {name: Spread(array) for name, array in piece.feeds.items()}
    last_user = {name: step.position for step in piece.steps for name in step.inputs}
    all_noises, allowances = noises(runs), allowances or {}
    for step in piece.steps:
        progress(step)
        known = [name for name in step.inputs if name in live or name in piece.constants]
        inputs = {name: live.get(name) or Spread(piece.constants[name]) for name in known}
        allowance = allowances.get(step.position, 1.0)
        for noise in all_noises:
            noise.gain = allowance or 1.0
        graph: Graph | Exception
        try:
            if len(inputs) < len(step.inputs):
                raise UnreachedError("it takes what the reference could not compute")
            graph, outputs = reference.evaluate(step.proto, inputs, all_noises, approximate=allowance is None)
        except (OutsideError, UnreachedError, UsageError) as error:
            graph, outputs = (
                error,
                {name: Spread(stand_ins[name]) for name in step.outputs if name in stand_ins},
            )
        yield Traced(step, inputs, outputs, graph)
        live.update({name: y for name, y in outputs.items() if name in last_user})
        for name in step.inputs:
            if last_user[name] == step.position:
                live.pop(name, None)
