"""nnacl's structures and constants, named as in its headers so that a test can compare the two."""

import ctypes
from ctypes import c_bool, c_char, c_float, c_int, c_int64, c_size_t, c_void_p
from typing import Any

MAX_SHAPE_SIZE = 8

PRIM_TYPES = {
    "Abs": 1, "Activation": 2, "AddFusion": 5, "ArgMaxFusion": 11, "ArgMinFusion": 12, "AvgPoolFusion": 17,
    "BatchToSpace": 21, "BiasAdd": 23, "BinaryCrossEntropy": 24, "BroadcastTo": 27, "Cast": 28, "Ceil": 29,
    "Clip": 30, "Concat": 31, "Conv2DFusion": 35, "Conv2dTransposeFusion": 36, "Cos": 37,
    "ConstantOfShape": 38, "DepthToSpace": 45, "DivFusion": 47, "Elu": 51, "Equal": 53, "ExpFusion": 55,
    "ExpandDims": 56, "FakeQuantWithMinMaxVars": 57, "Flatten": 61, "Floor": 63, "FloorDiv": 64,
    "FloorMod": 65, "Fill": 66, "FullConnection": 67, "FusedBatchNorm": 68, "Gather": 69, "GatherNd": 70,
    "Greater": 71, "GreaterEqual": 72, "InstanceNorm": 74, "LayerNormFusion": 75, "LeakyRelu": 76, "Less": 77,
    "LessEqual": 78, "Log": 79, "LogicalAnd": 81, "LogicalNot": 82, "LogicalOr": 83, "LRN": 85, "LSTM": 87,
    "L2NormalizeFusion": 88, "MatMulFusion": 89, "Maximum": 90, "MaxPoolFusion": 92, "Minimum": 96, "Mod": 98,
    "MulFusion": 99, "Neg": 101, "NotEqual": 103, "OneHot": 105, "PadFusion": 107, "PowFusion": 110,
    "PReLUFusion": 112, "QuantDTypeCast": 113, "Range": 115, "Reciprocal": 116, "ReduceFusion": 118,
    "Reshape": 119, "Resize": 120, "ReverseSequence": 121, "ReverseV2": 122, "Round": 125, "Rsqrt": 126,
    "Shape": 130, "Sin": 133, "Softmax": 138, "SpaceToBatch": 140, "SpaceToBatchND": 141, "SpaceToDepth": 142,
    "Split": 145, "Sqrt": 146, "Squeeze": 147, "Square": 148, "SquaredDifference": 149, "Stack": 150,
    "StridedSlice": 151, "SubFusion": 152, "TileFusion": 160, "TopKFusion": 161, "Transpose": 162,
    "Unique": 163, "UnsortedSegmentSum": 164, "Unsqueeze": 165, "Unstack": 166, "Where": 168,
    "ScatterNdUpdate": 171, "GRU": 172, "CropAndResize": 177, "Erf": 178, "IsFinite": 180, "LogSoftmax": 189,
    "CumSum": 192, "RaggedRange": 195, "NLLLoss": 207, "Log1p": 212, "ScatterElements": 217, "FillV2": 221,
    "MAX": 222,
}  # fmt: skip
TYPE_IDS = {
    "bool": 30, "int8": 32, "int16": 33, "int32": 34, "int64": 35, "uint8": 37, "uint16": 38, "uint32": 39,
    "uint64": 40, "float16": 42, "float32": 43, "float64": 44,
}  # fmt: skip
FORMATS = {"NCHW": 0, "NHWC": 1}
REDUCTIONS = {"sum": 0, "mean": 1, "none": 2}
CONSTANTS = {
    "ConstTensor": 1,
    "PoolMode_MaxPool": 1,
    "PoolMode_AvgPool": 2,
    "RoundType_Ceil": 1,
    "RoundType_Floor": 2,
}


def _struct(name: str, /, **fields: Any) -> Any:
    # With no __dict__, a misspelt field is an error.
    return type(name, (ctypes.Structure,), {"_fields_": list(fields.items()), "__slots__": ()})


def _ints(names: str) -> dict[str, Any]:
    return dict.fromkeys(names.split(), c_int)


_Dims = c_int * MAX_SHAPE_SIZE
_KernelHook = ctypes.CFUNCTYPE(c_int, c_void_p)
Alloc = ctypes.CFUNCTYPE(c_void_p, c_void_p, c_size_t)
Free = ctypes.CFUNCTYPE(None, c_void_p, c_void_p)
InferShape = ctypes.CFUNCTYPE(c_int, c_void_p, c_size_t, c_void_p, c_size_t, c_void_p)

TensorC = _struct(
    "TensorC",
    shape_changed_=c_bool,
    **_ints("data_type_ format_ category_"),
    data_=c_void_p,
    shape_size_=c_size_t,
    shape_=_Dims,
    name_=c_void_p,
)
OpParameter = _struct(
    "OpParameter",
    name_=c_char * 100,
    **_ints("type_ thread_num_ quant_type_"),
    is_train_session_=c_bool,
    is_zero_shape_=c_bool,
    destroy_func_=c_void_p,
)
KernelBase = _struct(
    "KernelBase",
    Release=_KernelHook,
    Prepare=_KernelHook,
    Compute=_KernelHook,
    Resize=_KernelHook,
    InferShape=c_void_p,
    UpdateThread=c_void_p,
    param_=c_void_p,
    thread_nr_=c_int,
    env_=c_void_p,
    rest=c_void_p * 7,
)
ExecEnv = _struct(
    "ExecEnv", allocator_=c_void_p, thread_pool_=c_void_p, Alloc=Alloc, Free=Free, ParallelLaunch=c_void_p
)


def _parameter(name: str, /, **fields: Any) -> Any:
    """An op's whole structure, since inference writes to it. `rest` stands for trailing fields left zero."""
    return _struct(f"{name}Parameter", op_parameter_=OpParameter, **fields)


ArgMinMaxParameter = _parameter("ArgMinMax", **_ints("axis_ topk_"), keep_dims_=c_bool, out_value_=c_bool)
ArithmeticParameter = _parameter("Arithmetic", rest=c_void_p * 46)
BinaryCrossEntropyParameter = _parameter("BinaryCrossEntropy", reduction=c_int)
BroadcastToParameter = _parameter("BroadcastTo", shape_=_Dims, shape_size_=c_size_t)
ConcatParameter = _parameter("Concat", quant_arg_=c_void_p * 3, axis_=c_int)
ConstantOfShapeParameter = _parameter("ConstantOfShape", value_=c_float, **_ints("data_type_ element_size_"))
ConvParameter = _parameter(
    "Conv",
    conv_quant_arg_=c_void_p * 14,
    **_ints("kernel_h_ kernel_w_ stride_h_ stride_w_ dilation_h_ dilation_w_ pad_u_ pad_d_ pad_l_ pad_r_"),
    **_ints("group_ tile_num_ input_batch_ input_h_ input_w_ input_channel_ output_batch_ output_h_"),
    **_ints("output_w_ output_channel_ thread_num_ input_unit_ output_unit_ pad_mode_ act_type_"),
    **_ints("channel_multiplie_ output_padding_w_ output_padding_h_ out_format_"),
    dynamic_shape_=c_bool,
)
DepthToSpaceParameter = _parameter("DepthToSpace", **_ints("block_size_ mode_"))
ExpParameter = _parameter("Exp", base_=c_float, scale_=c_float, shift_=c_float)
FlattenParameter = _parameter("Flatten", axis_=c_int)
GatherParameter = _parameter("Gather", axis_=c_int)
GruParameter = _parameter(
    "Gru",
    **_ints("input_size_ hidden_size_ seq_len_ batch_ output_step_"),
    bidirectional_=c_bool,
    rest=c_int * 4,
)
LayerNormParameter = _parameter(
    "LayerNorm", epsilon_=c_float, elementwise_affine_=c_bool, **_ints("begin_norm_axis_ begin_params_axis_")
)
LstmParameter = _parameter(
    "Lstm",
    **_ints("input_size_ hidden_size_ project_size_ output_size_ seq_len_ batch_ output_step_"),
    bidirectional_=c_bool,
    rest=c_int * 8,
)
MatMulParameter = _parameter(
    "MatMul",
    **dict.fromkeys(("has_bias_", "use_axis_", "a_transpose_", "b_transpose_"), c_bool),
    **_ints("act_type_ row_ col_ row_4_ row_16_ row_align_ col_8_ col_align_ deep_ deep_4_ deep_16_"),
    **_ints("deep_align_ batch"),
    a_const_=c_bool,
    b_const_=c_bool,
    **_ints("axis_ matmul_type_"),
)
NLLLossParameter = _parameter("NLLLoss", reduction_type_=c_int)
OneHotParameter = _parameter("OneHot", axis_=c_int)
PadParameter = _parameter("Pad", rest=c_int * 15)
PoolingParameter = _parameter(
    "Pooling",
    **_ints("pool_mode_ round_type_ pad_mode_ act_type_ avg_mode_"),
    global_=c_bool,
    **_ints("window_w_ window_h_ stride_w_ stride_h_ pad_u_ pad_d_ pad_l_ pad_r_"),
)
PowParameter = _parameter("Pow", power_=c_float, scale_=c_float, shift_=c_float)
QuantDtypeCastParameter = _parameter("QuantDtypeCast", **_ints("srcT_ dstT_"))
ReduceParameter = _parameter("Reduce", keep_dims_=c_bool, rest=c_int * 3)
ReshapeParameter = _parameter("Reshape", rest=c_int * 16)
ResizeParameter = _parameter("Resize", rest=c_int64 * 5)
SoftmaxParameter = _parameter("Softmax", axis_=c_int)
SpaceToBatchParameter = _parameter(
    "SpaceToBatch",
    **dict.fromkeys(("block_sizes_", "paddings_", "input_shape_", "output_shape_"), c_int * 4),
    **dict.fromkeys(("in_stride_", "out_stride_", "padded_in_shape_"), c_int * 4),
    need_paddings_=c_bool,
    **_ints("m_ data_type_len"),
)
SpaceToDepthParameter = _parameter("SpaceToDepth", **_ints("block_size_ date_type_len"))
SplitParameter = _parameter(
    "Split",
    num_split_=c_int,
    split_sizes_=c_void_p,
    split_dim_=c_int,
    strides_=c_int * 32,
    quant_arg_=c_int * 44,
    **_ints("n_dims_ split_count_"),
)
SqueezeParameter = _parameter("Squeeze", axis_=_Dims, axis_size_=c_size_t, rest=c_void_p * 14)
StackParameter = _parameter("Stack", axis_=c_int)
StridedSliceParameter = _parameter(
    "StridedSlice",
    **dict.fromkeys(("begins_", "ends_", "strides_"), _Dims),
    **_ints("isScale in_shape_length_"),
    in_shape_=_Dims,
    num_axes_=c_int,
    rest=c_int * 6,
)
TileParameter = _parameter("Tile", rest=c_void_p * 9)
TopkParameter = _parameter(
    "Topk",
    **_ints("k_ axis_"),
    sorted_=c_bool,
    **_ints("dim_size_ outer_loop_num_ inner_loop_num_"),
    topk_node_list_=c_void_p,
)
TransposeParameter = _parameter("Transpose", rest=c_void_p * 33)
UnSqueezeParameter = _parameter("UnSqueeze", dims_=c_int * 4, num_dim_=c_int, rest=c_void_p * 13)
UnstackParameter = _parameter("Unstack", **_ints("num_ axis_ pre_dims_ axis_dim_ after_dims_"))
