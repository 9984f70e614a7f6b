"""Reach ops that MNN's engine has and its Python API lacks, by loading a model that holds just the op.

The numbers are those of MNN's FlatBuffers schema (schema/default/*.fbs).
"""

from collections.abc import Callable, Mapping, Sequence
from tempfile import NamedTemporaryFile
from typing import Any

import flatbuffers
import numpy as np

from opconform.backends.mnn.binding import MnnBinding
from opconform.backends.mnn.variables import F, Ints, Var

# A table's fields by name. A value is a scalar, a sequence of scalars, or another table.
Fields = Mapping[str, Any]

# Each table's fields, as (slot, type). A type is a NumPy dtype, or the name of another table.
_TABLES: dict[str, dict[str, tuple[int, str]]] = {
    "AttentionParam": {"kv_cache": (0, "int8")},
    "Axis": {"axis": (0, "int32")},
    "BinaryOp": {"opType": (0, "int32")},
    "Convolution2D": {
        "common": (0, "Convolution2DCommon"),
        "weight": (1, "float32"),
        "bias": (2, "float32"),
        "quanParameter": (3, "IDSTQuan"),
    },
    "Convolution2DCommon": {
        "kernelX": (2, "int32"),
        "kernelY": (3, "int32"),
        "strideX": (4, "int32"),
        "strideY": (5, "int32"),
        "dilateX": (6, "int32"),
        "dilateY": (7, "int32"),
        "group": (9, "int32"),
        "outputCount": (10, "int32"),
        "inputCount": (11, "int32"),
        "pads": (14, "int32"),
        "outPads": (15, "int32"),
    },
    "Convolution3D": {"common": (0, "Convolution3DCommon"), "weight": (1, "float32"), "bias": (2, "float32")},
    "Convolution3DCommon": {
        "dilates": (0, "int32"),
        "strides": (1, "int32"),
        "kernels": (2, "int32"),
        "pads": (3, "int32"),
        "inputCount": (5, "int32"),
        "outputCount": (6, "int32"),
        "outPads": (10, "int32"),
    },
    "CumSum": {"exclusive": (0, "int8"), "reverse": (1, "int8")},
    "DepthSpaceParam": {"blockSize": (0, "int32"), "mode": (1, "int8")},
    "Flatten": {"axis": (0, "int32")},
    "GatherV2": {},
    "GridSample": {"mode": (0, "int8"), "paddingMode": (1, "int8"), "alignCorners": (2, "int8")},
    "IDSTQuan": {
        "buffer": (0, "int8"),
        "alpha": (1, "float32"),
        "type": (2, "int32"),
        "quantScale": (4, "float32"),
        "aMin": (8, "int32"),
        "readType": (9, "int32"),
    },
    "Input": {},
    "Interp": {
        "outputWidth": (2, "int32"),
        "outputHeight": (3, "int32"),
        "resizeType": (4, "int32"),
        "alignCorners": (5, "int8"),
        "halfPixelCenters": (6, "int8"),
        "cubicCoeffA": (9, "float32"),
        "ctm": (10, "int8"),
    },
    "LayerNorm": {
        "axis": (0, "int32"),
        "epsilon": (1, "float32"),
        "gamma": (2, "float32"),
        "beta": (3, "float32"),
        "useRMSNorm": (6, "int8"),
    },
    "LRN": {
        "regionType": (0, "int32"),
        "localSize": (1, "int32"),
        "alpha": (2, "float32"),
        "beta": (3, "float32"),
        "bias": (4, "float32"),
    },
    "LSTM": {"outputCount": (0, "int32")},
    "MatMul": {"transposeA": (1, "int8"), "transposeB": (2, "int8")},
    "PadParam": {"mode": (0, "int8")},
    "Pool": {
        "padX": (0, "int32"),
        "padY": (1, "int32"),
        "kernelX": (3, "int32"),
        "kernelY": (4, "int32"),
        "strideX": (5, "int32"),
        "strideY": (6, "int32"),
        "type": (7, "int8"),
        "ceilModel": (10, "int8"),
        "pads": (11, "int32"),
        "countType": (12, "int8"),
    },
    "Pool3D": {
        "strides": (0, "int32"),
        "kernels": (1, "int32"),
        "pads": (2, "int32"),
        "type": (3, "int8"),
        "isGlobal": (5, "int8"),
    },
    "ShapeParam": {
        "hasStart": (0, "int8"),
        "start": (1, "int32"),
        "hasEnd": (2, "int8"),
        "end": (3, "int32"),
    },
    "QuantizedFloatParam": {"tensorScale": (3, "float32"), "floatzeros": (12, "float32")},
    "RNNParam": {
        "numUnits": (0, "int32"),
        "isBidirectionalRNN": (1, "int8"),
        "linearBeforeReset": (2, "int8"),
        "keepAllOutputs": (3, "int8"),
    },
    "RoPEParam": {
        "rope_cut_head_dim": (0, "int32"),
        "num_head": (1, "int32"),
        "kv_num_head": (2, "int32"),
        "head_dim": (3, "int32"),
    },
    "TensorDescribe": {"index": (1, "int32"), "quantInfo": (4, "TensorQuantInfo")},
    "TensorQuantInfo": {"scale": (0, "float32"), "zero": (1, "float32")},
    "TopKV2": {"largest": (2, "int8")},
    "UnaryOp": {"opType": (0, "int32")},
}

# Each op's number in OpType, then its parameter table and that table's number in the OpParameter union.
_OPS = {
    "Attention": (299, "AttentionParam", 98),
    "BinaryOp": (7, "BinaryOp", 6),
    "Col2Im": (88, "Convolution2D", 9),
    "Convolution": (12, "Convolution2D", 9),
    "Convolution3D": (113, "Convolution3D", 80),
    "ConvolutionDepthwise": (13, "Convolution2D", 9),
    "ConvTranspose3D": (268, "Convolution3D", 80),
    "CumSum": (148, "CumSum", 94),
    "Deconvolution": (17, "Convolution2D", 9),
    "DeconvolutionDepthwise": (18, "Convolution2D", 9),
    "DepthToSpace": (109, "DepthSpaceParam", 75),
    "Det": (149, None, 0),
    "EyeLike": (147, None, 0),
    "Flatten": (28, "Flatten", 17),
    "GatherElements": (152, None, 0),
    "FloatToInt8": (517, "QuantizedFloatParam", 74),
    "GatherV2": (31, "GatherV2", 19),
    "GridSample": (604, "GridSample", 91),
    "Im2Col": (29, "Convolution2D", 9),
    "Input": (34, "Input", 21),
    "Int8ToFloat": (514, "QuantizedFloatParam", 74),
    "Interp": (35, "Interp", 22),
    "LayerNorm": (603, "LayerNorm", 88),
    "LRN": (37, "LRN", 23),
    "LSTM": (38, "LSTM", 24),
    "MatMul": (39, "MatMul", 25),
    "Padding": (45, "PadParam", 84),
    "Pooling": (47, "Pool", 31),
    "Pooling3D": (112, "Pool3D", 79),
    "RNN": (75, "LSTM", 24),
    "RNNSequenceGRU": (105, "RNNParam", 72),
    "ScatterElements": (151, "BinaryOp", 6),
    "RoPE": (306, "RoPEParam", 102),
    "ScatterNd": (118, "BinaryOp", 6),
    "Shape": (80, "ShapeParam", 101),
    "Softmax": (85, "Axis", 4),
    "TopKV2": (99, "TopKV2", 68),
    "UnaryOp": (101, "UnaryOp", 70),
    "Unique": (24, None, 0),
}
_MOST_SLOTS = 16


def model(op: str, name: str, build: Callable[..., Any], **options: Any) -> MnnBinding:
    # Refusing an invalid model is the job of MNN's converter, which is not under test.
    return MnnBinding(op, f"model.{name}", build, checks_rules=False, **options)


def load_op(name: str, inputs: Sequence[Var], outputs: int = 1, **parameters: Any) -> list[Var]:
    return load_model(serialise(name, len(inputs), outputs, parameters), inputs)


def load_model(contents: bytes, inputs: Sequence[Var]) -> list[Var]:
    with NamedTemporaryFile(suffix=".mnn") as file:
        file.write(contents)
        file.flush()
        results: list[Var] = F.load_as_list(file.name)
    # `set_inputs` would drop the scale of a quantised output, so such a model has inputs to replace.
    if results[0].op_type == "Input":
        for placeholder, variable in zip(results, inputs, strict=False):
            placeholder.replace(variable)
        return results[len(inputs) :]
    # The outputs share one node, which was saved without inputs.
    results[0].set_inputs(list(inputs))
    return results


def serialise(name: str, inputs: int, outputs: int, parameters: Fields) -> bytes:
    """Among the parameters, `quantInfo` is the scale and the zero point of the op's output."""
    builder, fields = flatbuffers.Builder(), dict(parameters)
    ops, descriptions = [], 0
    if quantisation := fields.pop("quantInfo", None):
        ops = [_op(builder, "Input", {}, (), [index]) for index in range(inputs)]
        description = _table(builder, "TensorDescribe", {"index": inputs, "quantInfo": quantisation})
        descriptions = _offsets(builder, [description])
    tensors = range(len(ops) + outputs)
    op_list = _offsets(builder, [*ops, _op(builder, name, fields, tensors[: len(ops)], tensors[len(ops) :])])
    tensor_names = _offsets(builder, [builder.CreateString(name)] * len(tensors))

    builder.StartObject(_MOST_SLOTS)
    builder.PrependUOffsetTRelativeSlot(1, descriptions, 0)
    builder.PrependUOffsetTRelativeSlot(3, op_list, 0)
    builder.PrependUOffsetTRelativeSlot(7, tensor_names, 0)
    builder.Finish(builder.EndObject())
    return bytes(builder.Output())


def _op(builder: flatbuffers.Builder, name: str, fields: Fields, inputs: Ints, outputs: Ints) -> int:
    op_type, table, union_type = _OPS[name]
    main = _table(builder, table, fields) if table else 0
    input_indexes = builder.CreateNumpyVector(np.array(inputs, np.int32)) if inputs else 0
    output_indexes = builder.CreateNumpyVector(np.array(outputs, np.int32))
    builder.StartObject(_MOST_SLOTS)
    builder.PrependUOffsetTRelativeSlot(0, input_indexes, 0)
    builder.PrependUint8Slot(1, union_type, 0)
    builder.PrependUOffsetTRelativeSlot(2, main, 0)
    builder.PrependUOffsetTRelativeSlot(4, output_indexes, 0)
    builder.PrependInt32Slot(5, op_type, 0)
    return builder.EndObject()


def _table(builder: flatbuffers.Builder, table: str, fields: Fields) -> int:
    scalars = {
        "int8": builder.PrependInt8Slot,
        "int32": builder.PrependInt32Slot,
        "float32": builder.PrependFloat32Slot,
    }
    # Whatever a table points to must be written before the table starts.
    slots = []
    for name, value in fields.items():
        slot, kind = _TABLES[table][name]
        if kind in _TABLES:
            slots.append((builder.PrependUOffsetTRelativeSlot, slot, _table(builder, kind, value)))
        elif isinstance(value, Sequence):
            vector = builder.CreateNumpyVector(np.array(value, kind))
            slots.append((builder.PrependUOffsetTRelativeSlot, slot, vector))
        else:
            slots.append((scalars[kind], slot, value))
    builder.StartObject(_MOST_SLOTS)
    for prepend, slot, value in slots:
        # With no default to compare with, even a zero is written.
        prepend(slot, value, None)
    return builder.EndObject()


def _offsets(builder: flatbuffers.Builder, offsets: Sequence[int]) -> int:
    builder.StartVector(4, len(offsets), 4)
    for offset in reversed(offsets):
        builder.PrependUOffsetTRelative(offset)
    return builder.EndVector()
