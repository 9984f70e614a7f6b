"""Gathers, scatters, padding, and ops that filter or make a tensor."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from opconform.backends.mnn.binding import BOOL, NUMBERS, UNPACKED, MnnBinding, express
from opconform.backends.mnn.model_ops import load_op, model
from opconform.backends.mnn.ops.movement import INDICES_FROM_ZERO, pad_pairs
from opconform.backends.mnn.variables import F, Var, constant, integers, type_of
from opconform.backends.protocol import Limit

# From the schema's PadValueMode and BinaryOpOperation.
_PAD_MODES = {"constant": 0, "edge": 3}
_REDUCTIONS = {"none": -1, "add": 0, "mul": 2}
_SUM_OR_PRODUCT = Limit(
    "MNN's converter has only the reductions add and mul",
    lambda call: call.attrs.get("reduction", "none") not in _REDUCTIONS,
)
_FURTHER_AXES = Limit(
    "as in TensorFlow, more axes may follow the image", lambda call: call.inputs[0].ndim > 4
)
_SORTED = Limit("Unique always sorts", lambda call: not call.attrs["sorted"])
# For an op whose shape inference reads its inputs' elements, which a placeholder lacks.
_ON_CONSTANTS: dict[str, Any] = {"layouts": ("NCHW",), "operands": 0}


def _pad(x: Var, pads: Sequence[int], mode: str, constant_value: float) -> list[Var]:
    value = constant(np.array(constant_value, type_of(x)[0]))
    return load_op("Padding", [x, pad_pairs(pads), value], mode=_PAD_MODES[mode])


def _scatter_nd(x: Var, indices: Var, updates: Var, reduction: str = "none") -> list[Var]:
    return load_op("ScatterNd", [indices, updates, integers(x.shape), x], opType=_REDUCTIONS[reduction])


def _scatter_elements(x: Var, indices: Var, updates: Var, axis: int, reduction: str = "none") -> list[Var]:
    return load_op("ScatterElements", [x, indices, updates, integers(axis)], opType=_REDUCTIONS[reduction])


def _shape(x: Var, start: int = 0, end: int | None = None) -> list[Var]:
    return load_op("Shape", [x], hasStart=1, start=start, hasEnd=end is not None, end=end or 0)


def _blocks(op: str, name: str, widths: str) -> MnnBinding:
    def build(x: Var, block_shape: Sequence[int], **attrs: Sequence[int]) -> Var:
        y = getattr(F, name)(x, integers(block_shape), pad_pairs(attrs[widths]))
        # Otherwise the conversion back to NCHW is fused with the op under test.
        y.fix_as_const()
        return y

    return MnnBinding(op, f"expr.{name}", build, NUMBERS, image=True, limits=(_FURTHER_AXES,))


BINDINGS = (
    model(
        "pad",
        "Padding",
        _pad,
        dtypes=NUMBERS,
        limits=(
            Limit("expr.pad has the modes that mirror", lambda call: call.attrs["mode"] not in _PAD_MODES),
        ),
        options=("mode=edge", "negative_pads"),
    ),
    # expr.scatter_nd is TensorFlow's, which starts from zeros.
    model(
        "scatter_nd",
        "ScatterNd",
        _scatter_nd,
        dtypes=NUMBERS,
        layouts=UNPACKED,
        limits=(INDICES_FROM_ZERO, _SUM_OR_PRODUCT),
    ),
    # The converter passes the indices of these two on as they are, negative ones too.
    model(
        "gather_elements",
        "GatherElements",
        lambda x, indices, axis: load_op("GatherElements", [x, indices, integers(axis)]),
        dtypes=NUMBERS,
        layouts=UNPACKED,
    ),
    model(
        "scatter_elements",
        "ScatterElements",
        _scatter_elements,
        dtypes=NUMBERS,
        layouts=UNPACKED,
        limits=(_SUM_OR_PRODUCT,),
    ),
    MnnBinding(
        "argsort",
        "expr.sort",
        lambda x, axis, descending: F.sort(x, axis, True, descending),
        NUMBERS,
        UNPACKED,
        represents={0: "int64"},
    ),
    # It takes a mask, and gives a row for each element. The converter transposes that too.
    MnnBinding(
        "nonzero",
        "expr.where",
        lambda x: F.transpose(F.where(x), [1, 0]),
        BOOL,
        represents={0: "int64"},
        **_ON_CONSTANTS,
    ),
    model(
        "unique",
        "Unique",
        lambda x, sorted: load_op("Unique", [x], outputs=4),
        dtypes=NUMBERS,
        represents=dict.fromkeys((1, 2, 3), "int64"),
        limits=(_SORTED,),
        **_ON_CONSTANTS,
    ),
    MnnBinding(
        "reverse_sequence",
        "expr.reverse_sequence",
        lambda x, lengths, batch_axis, time_axis: F.reverse_sequence(x, lengths, batch_axis, time_axis),
        NUMBERS,
        UNPACKED,
        operands=1,
    ),
    _blocks("space_to_batch", "space_to_batch_nd", "pads"),
    _blocks("batch_to_space", "batch_to_space_nd", "crops"),
    model(
        "flatten",
        "Flatten",
        lambda x, axis: load_op("Flatten", [x], axis=axis),
        dtypes=NUMBERS,
        layouts=UNPACKED,
    ),
    model("shape_of", "Shape", _shape, dtypes=NUMBERS, layouts=UNPACKED, represents={0: "int64"}),
    express("arange", "range", dtypes=NUMBERS, **_ON_CONSTANTS),
    MnnBinding(
        "full", "expr.fill", lambda fill_value, shape: F.fill(integers(shape), fill_value), NUMBERS, UNPACKED
    ),
    model(
        "eye", "EyeLike", lambda x, k: load_op("EyeLike", [x, integers(k)]), dtypes=NUMBERS, layouts=UNPACKED
    ),
)
