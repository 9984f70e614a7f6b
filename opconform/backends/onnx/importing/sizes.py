"""Sizes for the open dims of a model's inputs: small ones that the model can take."""

import math
import re
from collections.abc import Mapping

from opconform.backends.onnx.importing.inferred import inferred_shapes
from opconform.backends.onnx.importing.model import Model, ModelInput
from opconform.backends.onnx.importing.nodes import attributes_of
from opconform.backends.onnx.importing.uses import Uses
from opconform.spec.dtypes import FLOATS, Shape

BATCH = 1
PAST = 8
# Each has the size that is tried first, and those for a model that cannot take it. A table of positions may
# be short, and strides may need many samples.
SEQUENCE = (32, 16, 8, 4, 2)
SIGNAL = (32, 128, 512, 3000, 16000)
IMAGE = (64, 224, 256, 384, 512)
_USUAL_IMAGE = 1
_ATTEMPTS = range(len(IMAGE))


def shape_with(x: ModelInput, sizes: Mapping[str, int]) -> Shape:
    return tuple(sizes[dim] if isinstance(dim, str) else dim for dim in x.dims or ())


def chosen_sizes(model: Model, fixed: Mapping[str, int]) -> dict[str, int]:
    """A size for every open dim. Those that are `fixed` keep theirs."""
    uses = Uses(model)
    attempts = [_sizes(model, uses, fixed, attempt) for attempt in _ATTEMPTS]
    if all(sizes == attempts[0] for sizes in attempts):
        return attempts[0]
    has_image = any(_is_image(x) for x in model.inputs)
    for attempt, sizes in enumerate(attempts):
        inputs = {x.name: shape_with(x, sizes) for x in model.inputs}
        shapes = inferred_shapes(model, inputs, strict=True)
        if shapes is None:
            continue
        made = [
            shapes.get(name, (None,)) for node in model.nodes for name in node.output if name in model.used
        ]
        # A window that does not fit leaves a size of 0 or less.
        if any(size is not None and size <= 0 for shape in made if len(shape) > 2 for size in shape):
            continue
        # Where inference loses track, as it may in a vision transformer, a small image could fail unseen.
        if attempt >= _USUAL_IMAGE or not has_image or not any(None in shape for shape in made):
            return sizes
    return attempts[_USUAL_IMAGE if has_image else 0]


def _is_image(x: ModelInput) -> bool:
    dims = x.dims or ()
    is_cache = re.search("past|cache", f"{x.name} {dims}".lower())
    return len(dims) >= 4 and x.dtype in (*FLOATS, "uint8") and not is_cache


def _sizes(model: Model, uses: Uses, fixed: Mapping[str, int], attempt: int) -> dict[str, int]:
    places = [
        (x, axis, dim) for x in model.inputs for axis, dim in enumerate(x.dims or ()) if isinstance(dim, str)
    ]
    sizes = dict(fixed)
    for x, axis, dim in places:
        if dim not in sizes and (size := _set_by_weights(model, uses, x, axis)):
            sizes[dim] = size
    # A dim that is the batch of one input and the only axis of another, as of lengths, is a batch.
    for x, axis, dim in sorted(places, key=lambda place: len(place[0].dims or ()) == 1):
        if not _is_total(dim):
            sizes.setdefault(dim, _guessed(x, axis, dim, attempt))
    past = next((size for dim, size in sizes.items() if "past" in dim.lower()), 0)
    new = next(
        (size for dim, size in sizes.items() if re.match("(?i)(?!.*past).*seq", dim)), SEQUENCE[attempt]
    )
    return {dim: past + new for _, _, dim in places} | sizes


def _is_total(dim: str) -> bool:
    """Whether it counts a language model's cached tokens and its new ones."""
    return bool(re.search(r"total_seq|past.*\+", dim.lower()))


def _guessed(x: ModelInput, axis: int, dim: str, attempt: int) -> int:
    name, rank = dim.lower().removeprefix(x.name.lower()), len(x.dims or ())
    is_named_length = re.search("seq|time|len|frame|sample|token", name)
    if "batch" in name or (axis == 0 and not is_named_length and (rank > 1 or "len" in x.name.lower())):
        return BATCH
    if "past" in f"{name} {x.name.lower()}":
        return PAST
    if _is_image(x):
        return 3 if "channel" in name else IMAGE[attempt]
    return SIGNAL[attempt] if x.dtype in FLOATS else SEQUENCE[attempt]


def _set_by_weights(model: Model, uses: Uses, x: ModelInput, axis: int) -> int | None:
    """The number of channels or features that the first layer takes."""
    waiting = [(x.name, axis)]
    while waiting:
        name, axis = waiting.pop()
        for use in uses.direct(name):
            node, attrs = use.node, attributes_of(use.node)
            if use.position > 0 or not node.output:
                continue
            if node.op_type in (
                "Cast",
                "Identity",
                "DynamicQuantizeLinear",
                "QuantizeLinear",
                "DequantizeLinear",
            ):
                waiting.append((node.output[0], axis))
            elif node.op_type == "Transpose" and axis in attrs.get("perm", ()):
                waiting.append((node.output[0], attrs["perm"].index(axis)))
            elif len(node.input) > 1 and node.input[1] in model.constants:
                w, is_last = model.constants.type_of(node.input[1]).shape, axis == len(x.dims or ()) - 1
                if node.op_type in ("Add", "Div", "Mul", "Sub"):
                    size = math.prod(w[::-1][len(x.dims or ()) - 1 - axis :][:1])
                    if size > 1:
                        return size
                    waiting.append((node.output[0], axis))
                elif len(w) < 2:
                    continue
                elif node.op_type in ("Conv", "ConvInteger") and axis == 1:
                    return w[1] * attrs.get("group", 1)
                elif node.op_type in ("Gemm", "MatMul", "MatMulInteger") and is_last:
                    return w[-1 if attrs.get("transB") else -2]
                elif node.op_type in ("GRU", "LSTM", "RNN") and is_last:
                    return w[-1]
    return None
