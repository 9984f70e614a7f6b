"""The reference for the nodes of a model: one clean run, and a few disturbed ones beside it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import onnx

from opconform.backends.onnx.importing import Model, translate
from opconform.graphs.graph import Graph, Node
from opconform.reference.bounds import APPROXIMATE_RELATIVE, wide_epsilon
from opconform.reference.evaluation import applied
from opconform.reference.limits import within_memory
from opconform.reference.noise import Noise
from opconform.reference.value import Mode, Value
from opconform.spec.dtypes import FLOAT_FORMATS, NUMPY_DTYPES, Array, dtype_name
from opconform.spec.errors import UsageError
from opconform.spec.inference import infer_named
from opconform.spec.library import SpecLibrary
from opconform.spec.model import flatten

# They jump, as does any op that makes integers or booleans of floats.
STEP_FUNCTIONS = frozenset(
    ["round", "floor", "ceil", "trunc", "sign", "remainder", "fmod", "quantize_linear"]
)
# An element within so many times its noise of a jump is a close call.
CLOSE_CALL = 8


class Spread(NamedTuple):
    """One tensor in every run."""

    # The clean result, rounded to its dtype.
    array: Array
    # The clean run's, and then each disturbed run's. Empty for a tensor that is exactly `array` in all.
    runs: tuple[Value, ...] = ()

    def values(self) -> tuple[Value, ...]:
        if self.runs:
            return self.runs
        dtype = dtype_name(self.array)
        return (Value(dtype, self.array.astype(np.float64) if dtype in FLOAT_FORMATS else self.array),)

    def replaced_by(self, array: Array) -> "Spread":
        """Exactly this array, which is still known to come from levels if this one does."""
        if not (self.runs and self.runs[0].flags is not None):
            return Spread(array)
        (exact,) = Spread(array).values()
        return Spread(array, (Value(exact.dtype, exact.data, flags=self.runs[0].flags),))


@dataclass(frozen=True)
class Reference:
    library: SpecLibrary
    model: Model
    # What the backend declares that it sums in, by op.
    accumulators: Mapping[str, str] = field(default_factory=dict)

    @within_memory
    @np.errstate(all="ignore")
    def evaluate(
        self,
        node: onnx.NodeProto,
        inputs: Mapping[str, Spread],
        noises: Sequence[Noise],
        approximate: bool = False,
    ) -> tuple[Graph, dict[str, Spread]]:
        """Our graph for one ONNX node, and its outputs. Raises OutsideError for a node with no spec."""
        graph = translate(self.library, self.model, node, {name: x.array for name, x in inputs.items()})
        tensors = {**inputs, **{name: Spread(array) for name, array in graph.constants.items()}}
        for call in graph.nodes:
            operands, accumulator = (
                [tensors[name] for name in call.inputs],
                self.accumulators.get(call.op, "float32"),
            )
            results = called(self.library, call, operands, noises, approximate, accumulator)
            tensors.update(zip(call.outputs, results, strict=False))
        return graph, {name: tensors[name] for name in graph.outputs}


def called(
    library: SpecLibrary,
    call: Node,
    inputs: Sequence[Spread],
    noises: Sequence[Noise],
    approximate: bool = False,
    accumulator: str = "float32",
) -> list[Spread]:
    """The outputs of one call of our ops."""
    spec = library[call.op].taking(call.given)
    known = library.conventions(call.op, gradient=False)
    conventions = {name: call.conventions.get(name, next(iter(known[name]))) for name in known}
    mode = Mode(conventions, approximate, accumulator=accumulator)
    is_lookup = call.op == "take" and not any(x.runs for x in inputs)
    # An embedding table is a model's largest tensor, and copying a few rows of it needs no float64.
    operands = [(Value(dtype_name(x.array), x.array),) if is_lookup else x.values() for x in inputs]

    def run(number: int) -> tuple[Value, ...]:
        values = [runs[number if len(runs) > 1 else 0] for runs in operands]
        declared = infer_named(spec, values, call.attrs)
        outputs = applied(library, spec, values, call.attrs, mode._replace(noise=noises[number]), declared)
        return flatten(outputs.values())

    noises[0].met = False
    clean = run(0)
    if not noises[0].met and not any(x.runs for x in inputs):
        return [Spread(_rounded(y)) for y in clean]
    if not (all(y.floating for y in clean) and STEP_FUNCTIONS.isdisjoint(library.primitives_of(spec))):
        operands = [_leaning(runs, noises) for runs in operands]
    disturbed = [_or_clean(run, number, clean) for number in range(1, len(noises))]
    return [Spread(_rounded(runs[0]), runs) for runs in zip(clean, *disturbed, strict=True)]


def _or_clean(
    run: Callable[[int], tuple[Value, ...]], number: int, clean: tuple[Value, ...]
) -> tuple[Value, ...]:
    """A disturbed run that a close call has given other shapes, or invalid indices, starts afresh."""
    try:
        results = run(number)
    except UsageError:
        return clean
    return results if [y.shape for y in results] == [y.shape for y in clean] else clean


def _leaning(runs: tuple[Value, ...], noises: Sequence[Noise]) -> tuple[Value, ...]:
    """The operand of a step that jumps, pushed so that each close call goes the other way in some run.

    Whether a runtime's own rounding flips one is luck, and a few runs would seldom have the same luck.
    """
    clean, *disturbed = runs
    if not (disturbed and clean.floating and clean.data.size):
        return runs
    spread = np.nan_to_num(np.max([np.abs(x.data - clean.data) for x in disturbed], 0), posinf=0.0)
    reach = CLOSE_CALL * np.maximum(spread, np.sqrt(np.mean(np.square(spread)))) * (spread > 0)
    # Once one call has flipped, the runs are far apart, and pushing them further would only compound that.
    most = APPROXIMATE_RELATIVE * wide_epsilon(clean.dtype) * np.abs(clean.data)
    reach = np.nan_to_num(np.minimum(reach, most + np.mean(most)), posinf=0.0)
    return clean, *(
        Value(x.dtype, x.data + reach * noise.sides(x.shape), flags=x.flags)
        for x, noise in zip(disturbed, noises[1:], strict=True)
    )


def _rounded(y: Value) -> Array:
    return y.data.astype(NUMPY_DTYPES[y.dtype], copy=False)
