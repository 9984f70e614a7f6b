"""Inputs for a model: those that the user gives, checked, and ordinary valid values for the others."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from opconform.backends.onnx.importing.inferred import Shapes, inferred_shapes
from opconform.backends.onnx.importing.model import Model, ModelInput
from opconform.backends.onnx.importing.nodes import attributes_of, is_random
from opconform.backends.onnx.importing.sizes import SEQUENCE, chosen_sizes, shape_with
from opconform.backends.onnx.importing.uses import Use, Uses
from opconform.cases.npy import size_problem
from opconform.spec.dtypes import ALL_DTYPES, INTEGER_RANGES, NUMPY_DTYPES, Array, Shape, dtype_name
from opconform.spec.errors import UsageError, suggestion

# A VITS voice's noise, length of a phoneme, and noise of that length. Without noise its speech is repeatable.
SPEECH_SCALES = (0.0, 0.5, 0.0)
SAMPLE_RATE = 16000
# One element in this many, at the end of each row of a mask, is padding.
PADDED_ONE_IN = 8
# By op, the position of the input that holds its sequences' lengths.
_LENGTHS = {"GRU": 4, "LSTM": 4, "RNN": 4, "ReverseSequence": 1}


def feeds_for(
    model: Model, dims: Mapping[str, int], given: Mapping[str, Array], seed: int
) -> dict[str, Array]:
    """A value for each input, in the model's order. `dims` has sizes for open dims, by name."""
    fixed = _fixed_sizes(model, dims, given)
    # An input of open rank has that of its value.
    inputs = [replace(x, dims=given[x.name].shape) if x.name in given else _drawable(x) for x in model.inputs]
    sizes = chosen_sizes(replace(model, inputs=tuple(inputs)), fixed)
    shapes = {x.name: shape_with(x, sizes) for x in inputs}
    for name, shape in shapes.items():
        if problem := size_problem(shape):
            raise UsageError(f"the input {name!r} {problem}")
    has_integers = any(x.dtype in INTEGER_RANGES and x.name not in given for x in inputs)
    inferred = (inferred_shapes(model, shapes, strict=False) if has_integers else None) or Shapes(shapes)
    uses, feeds = Uses(model), {}
    for position, x in enumerate(inputs):
        if x.name in given:
            feeds[x.name] = given[x.name]
            continue
        rng, shape = np.random.default_rng([seed, position]), shapes[x.name]
        if x.dtype == "bool" or ("mask" in x.name.lower() and not _is_added(x, uses)):
            values = _mask(shape)
        elif x.dtype in INTEGER_RANGES:
            values = _integers(x, shape, list(uses.of(x.name)), model, inferred, rng)
        else:
            values = _floats(x, shape, list(uses.of(x.name)), model, rng)
        feeds[x.name] = np.array(np.broadcast_to(values, shape), NUMPY_DTYPES[x.dtype], order="C")
    return feeds


def _drawable(x: ModelInput) -> ModelInput:
    if x.dtype not in ALL_DTYPES:
        raise UsageError(
            f"the input {x.name!r} is of the type {x.dtype}, and only tensors of numbers are drawn"
        )
    if x.dims is None:
        raise UsageError(f"the model gives no shape for its input {x.name!r}: pass --input {x.name}=FILE.npy")
    return x


def _fixed_sizes(model: Model, dims: Mapping[str, int], given: Mapping[str, Array]) -> dict[str, int]:
    """The sizes that the user's dims and inputs set."""
    inputs = {x.name: x for x in model.inputs}
    open_dims = dict.fromkeys(dim for x in model.inputs for dim in x.dims or () if isinstance(dim, str))
    for name, size in dims.items():
        if name not in open_dims:
            hint = suggestion(name, open_dims) if open_dims else "; all its sizes are fixed"
            raise UsageError(f"the model has no open dim {name!r}{hint}")
        if size < 0:
            raise UsageError(f"the dim {name!r} cannot have the size {size}")
    sizes, sources = dict(dims), dict.fromkeys(dims, "--dim")
    for name, array in given.items():
        if name not in inputs:
            raise UsageError(f"the model has no input {name!r}{suggestion(name, inputs)}")
        x = inputs[name]
        problem = (
            f"the input {name!r} must be {x}, but is {replace(x, dtype=dtype_name(array), dims=array.shape)}"
        )
        if dtype_name(array) != x.dtype or (x.dims is not None and len(x.dims) != array.ndim):
            raise UsageError(problem)
        for dim, size in zip(x.dims or (), array.shape, strict=False):
            if isinstance(dim, int):
                if dim != size:
                    raise UsageError(problem)
            elif sizes.setdefault(dim, size) != size:
                raise UsageError(f"{problem}, and {sources[dim]} has made {dim} {sizes[dim]}")
            else:
                sources.setdefault(dim, f"the input {name!r}")
    return sizes


def _is_added(x: ModelInput, uses: Uses) -> bool:
    """Whether it is a bias on attention's scores, which is no mask of ones whatever its name."""
    return x.dtype not in INTEGER_RANGES and any(use.node.op_type == "Add" for use in uses.of(x.name))


def _mask(shape: Shape) -> Array:
    length = shape[-1] if shape else 1
    return (np.arange(length) < length - length // PADDED_ONE_IN).reshape(shape[-1:])


def _floats(
    x: ModelInput, shape: Shape, uses: Sequence[Use], model: Model, rng: np.random.Generator
) -> Array:
    if x.name == "scales" and shape == (3,) and any(map(is_random, model.nodes)):
        return np.array(SPEECH_SCALES)
    must_be_positive = any(
        use.node.op_type in ("Log", "Reciprocal", "Sqrt") or (use.node.op_type, use.position) == ("Div", 1)
        for use in uses
    )
    if must_be_positive or math.prod(shape) == 1:
        # A single number is a setting, such as a temperature or a speed. Slow speech would be long.
        return rng.uniform(1, 1.5, shape)
    return rng.standard_normal(shape, np.float32)


def _integers(
    x: ModelInput, shape: Shape, uses: Sequence[Use], model: Model, shapes: Shapes, rng: np.random.Generator
) -> Array:
    name, (least, most) = x.name.lower(), INTEGER_RANGES[x.dtype]
    tables = [(size, use.offset) for use in uses if (size := _indexed_size(use, model, shapes))]
    if tables:
        high = min(most + 1, *(size - offset for size, offset in tables))
        low = min(max(0, *(-offset for _, offset in tables)), high - 1)
        if "position" in name and shape:
            return low + np.arange(shape[-1]) % (high - low)
        return rng.integers(low, high, shape)
    if lengths := [size for use in uses if (size := _sequence_length(use, shapes))]:
        return np.array(min(lengths))
    if len(shape) <= 1 and re.search("(?<![a-z])(seq)?len(gth)?s?(?![a-z])", name):
        return np.array(min(_length_of_inputs(model, shapes), most))
    if "position" in name and shape:
        return np.arange(shape[-1])
    if re.fullmatch("sr|sampl(e|ing)_rate", name):
        return np.array(SAMPLE_RATE)
    if most < 256 and len(shape) > 1:
        # Pixels, or quantised numbers.
        return rng.integers(least, most + 1, shape)
    # 1 is valid as a size, a count or a divisor, and 0 and 1 as indices into nearly anything.
    return rng.integers(0, 2, shape) if len(shape) > 1 else np.array(1)


def _indexed_size(use: Use, model: Model, shapes: Shapes) -> int | None:
    """The number of things that an input picks among, if it is this node's indices."""
    node, place = use.node, (use.node.op_type, use.position)
    if place == ("OneHot", 0) and node.input[1:] and node.input[1] in model.constants:
        return int(model.constants[node.input[1]].max(initial=0))
    table, axis = shapes.get(node.input[0], ()), attributes_of(node).get("axis", 0)
    match place:
        case ("Gather" | "GatherElements" | "Scatter" | "ScatterElements", 1):
            sizes = table[axis:][:1]
        case ("GatherBlockQuantized", 1):
            sizes = table[attributes_of(node).get("gather_axis", 0) :][:1]
        case ("GatherND" | "ScatterND", 1):
            depth = (None, *shapes.get(node.input[1], ()))[-1]
            sizes = table[attributes_of(node).get("batch_dims", 0) :][:depth]
        case ("NegativeLogLikelihoodLoss" | "SoftmaxCrossEntropyLoss", 1):
            sizes = table[1:2]
        case ("RoiAlign", 2):
            sizes = table[:1]
        case ("RotaryEmbedding", 3):
            sizes = shapes.get(node.input[1], ())[:1]
        case ("EmbedLayerNormalization", 0 | 1) if len(node.input) > 4:
            sizes = shapes.get(node.input[2 + 2 * use.position], ())[:1]
        case _:
            return None
    return min(filter(None, sizes), default=None)


def _sequence_length(use: Use, shapes: Shapes) -> int | None:
    node = use.node
    if _LENGTHS.get(node.op_type) != use.position:
        return None
    attrs = attributes_of(node)
    return next(iter(shapes.get(node.input[0], ())[attrs.get("time_axis", attrs.get("layout", 0)) :]), None)


def _length_of_inputs(model: Model, shapes: Shapes) -> int:
    """The size of the first open axis that is no batch, or else of the first second axis."""
    sequences = [(x.dims or (), shapes[x.name]) for x in model.inputs if len(shapes[x.name]) > 1]
    open_sizes = [
        size
        for dims, shape in sequences
        for dim, size in zip(dims[1:], shape[1:], strict=False)
        if isinstance(dim, str)
    ]
    return next(filter(None, [*open_sizes, *(shape[1] for _, shape in sequences)]), SEQUENCE[0])
