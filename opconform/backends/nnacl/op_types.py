"""nnacl's op types: the shape inference of each, and the whole kernel where CreateKernel has one."""

import ctypes
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from opconform.backends.native.guarded import Buffers
from opconform.backends.nnacl import graph
from opconform.backends.nnacl.nodes import generic, layers, maths, movement
from opconform.backends.nnacl.op_limits import KERNEL_LIMITS, LIMITS, REDUCE_OPS, TYPE_LIMITS
from opconform.backends.protocol import Call, Inferred, Route, RouteKind
from opconform.spec.dtypes import Array


@dataclass(frozen=True)
class OpType:
    op: str
    prim_type: str
    # The function that GetInferFunc returns, which names the route.
    inference: str
    node: Callable[[Call], graph.NnaclNode]


def _rows(inference: str, node: Callable[[Call], graph.NnaclNode], **prim_types: str) -> list[OpType]:
    return [OpType(op, prim_type, inference, node) for op, prim_type in prim_types.items()]


_ACTIVATIONS = ("relu", "relu6", "tanh", "sigmoid", "hard_sigmoid", "silu", "hard_swish", "gelu", "gelu_tanh")
_RESIZES = ("resize_nearest", "resize_bilinear", "resize_bicubic")

# fmt: off
OP_TYPES = (
    *_rows(
        "CommonInferShape", generic.plain,
        abs="Abs", negative="Neg", square="Square", sqrt="Sqrt", rsqrt="Rsqrt", reciprocal="Reciprocal",
        log="Log", log1p="Log1p", sin="Sin", cos="Cos", erf="Erf", ceil="Ceil", round="Round",
        logical_not="LogicalNot", clip="Clip", leaky_relu="LeakyRelu", prelu="PReLUFusion", elu="Elu",
        flip="ReverseV2", l2_normalize="L2NormalizeFusion", softplus="Activation",
        thresholded_relu="Activation", fake_quantize_min_max="FakeQuantWithMinMaxVars",
        **dict.fromkeys(_ACTIVATIONS, "Activation"),
    ),
    *_rows(
        "CommonInferShape", generic.indexed,
        reverse_sequence="ReverseSequence", scatter_elements="ScatterElements",
    ),
    *_rows("CommonInferShape", maths.exp, exp="ExpFusion"),
    *_rows("CommonInferShapeWithOneInput", generic.plain, floor="Floor"),
    *_rows("IsFiniteInferShape", generic.plain, isfinite="IsFinite"),
    *_rows("CastInferShape", maths.cast, cast="Cast"),
    *_rows("QuantDtypeCastInferShape", maths.quantize, quantize_linear="QuantDTypeCast"),
    *_rows("QuantDtypeCastInferShape", maths.dequantize, dequantize_linear="QuantDTypeCast"),
    *_rows(
        "ArithmeticInferShape", maths.arithmetic,
        add="AddFusion", subtract="SubFusion", multiply="MulFusion", divide="DivFusion", maximum="Maximum",
        minimum="Minimum", floor_divide="FloorDiv", remainder="FloorMod", fmod="Mod", bias_add="BiasAdd",
        squared_difference="SquaredDifference", logical_and="LogicalAnd", logical_or="LogicalOr",
    ),
    *_rows(
        "ArithmeticCompareInferShape", maths.arithmetic,
        equal="Equal", not_equal="NotEqual", less="Less", less_equal="LessEqual", greater="Greater",
        greater_equal="GreaterEqual",
    ),
    *_rows("PowerInferShape", maths.power, pow="PowFusion"),
    *_rows("WhereInferShape", generic.plain, where="Where"),
    *_rows("SoftMaxInferShape", maths.softmax, softmax="Softmax"),
    *_rows("LogSoftmaxInferShape", maths.softmax, log_softmax="LogSoftmax"),
    *_rows("ReduceInferShape", maths.reduce, **dict.fromkeys(REDUCE_OPS, "ReduceFusion")),
    *_rows("ArgMinMaxInferShape", maths.arg_extreme, argmax="ArgMaxFusion", argmin="ArgMinFusion"),
    *_rows("CumsumInferShape", generic.plain, cumulative_sum="CumSum"),
    *_rows("TopKInferShape", maths.top_k, top_k="TopKFusion"),
    *_rows("UnsortedSegmentSumInferShape", maths.segment_sum, segment_sum="UnsortedSegmentSum"),
    *_rows("UniqueInferShape", maths.unique, unique_inverse="Unique"),
    *_rows("ShapeInferShape", movement.shape_of, shape_of="Shape"),
    *_rows("RangeInferShape", generic.plain, arange="Range"),
    *_rows("RaggedRangeInferShape", movement.ragged_range, arange="RaggedRange"),
    *_rows("FillInferShape", movement.fill, full="Fill"),
    *_rows("FillV2InferShape", movement.fill_v2, full="FillV2"),
    *_rows("ConstantOfShapeInferShape", movement.constant_of_shape, full="ConstantOfShape"),
    *_rows("BroadcastToInferShape", movement.broadcast_to, broadcast_to="BroadcastTo"),
    *_rows("ReshapeInferShape", movement.reshape, reshape="Reshape"),
    *_rows("TransposeInferShape", movement.permute_dims, permute_dims="Transpose"),
    *_rows("ConcatInferShape", movement.concat, concat="Concat"),
    *_rows("StackInferShape", movement.stack, stack="Stack"),
    *_rows("UnstackInferShape", movement.unstack, unstack="Unstack"),
    *_rows("SplitInferShape", movement.split, split="Split"),
    *_rows("SqueezeInferShape", movement.squeeze, squeeze="Squeeze"),
    *_rows("ExpandDimsInferShape", movement.expand_dims, expand_dims="ExpandDims"),
    *_rows("UnsqueezeInferShape", movement.unsqueeze, unsqueeze="Unsqueeze"),
    *_rows("FlattenInferShape", movement.flatten, flatten="Flatten"),
    *_rows("TileInferShape", movement.tile, tile="TileFusion"),
    *_rows("PadInferShape", movement.pad, pad="PadFusion"),
    *_rows("StridedSliceInferShape", movement.strided_slice, strided_slice="StridedSlice"),
    *_rows("GatherInferShape", movement.take, take="Gather"),
    *_rows("GatherNdInferShape", generic.indexed, gather_nd="GatherNd"),
    *_rows("ScatterNdUpdateInferShape", generic.indexed, scatter_nd="ScatterNdUpdate"),
    *_rows("OneHotInferShape", movement.one_hot, one_hot="OneHot"),
    *_rows("SpaceToDepthInferShape", movement.space_to_depth, space_to_depth="SpaceToDepth"),
    *_rows("DepthToSpaceInferShape", movement.depth_to_space, depth_to_space="DepthToSpace"),
    *_rows("SpaceToBatchInferShape", movement.space_to_batch, space_to_batch="SpaceToBatch"),
    *_rows("SpaceToBatchNdInferShape", movement.space_to_batch_nd, space_to_batch="SpaceToBatchND"),
    *_rows("BatchToSpaceInferShape", movement.batch_to_space, batch_to_space="BatchToSpace"),
    *_rows("MatmulInferShape", layers.matmul, matmul="MatMulFusion"),
    *_rows("MatmulInferShape", layers.gemm, gemm="MatMulFusion"),
    *_rows("FullConnectionInferShape", layers.full_connection, gemm="FullConnection"),
    *_rows("Conv2dInferShape", layers.convolution, conv2d="Conv2DFusion"),
    *_rows("Deconv2dInferShape", layers.convolution, conv2d_transpose="Conv2dTransposeFusion"),
    *_rows("PoolingInferShape", partial(layers.pool, "PoolMode_MaxPool"), max_pool2d="MaxPoolFusion"),
    *_rows("PoolingInferShape", partial(layers.pool, "PoolMode_AvgPool"), avg_pool2d="AvgPoolFusion"),
    *_rows(
        "PoolingInferShape", partial(layers.global_pool, "PoolMode_MaxPool"), global_max_pool="MaxPoolFusion"
    ),
    *_rows(
        "PoolingInferShape", partial(layers.global_pool, "PoolMode_AvgPool"), global_avg_pool="AvgPoolFusion"
    ),
    *_rows("InstanceNormInferShape", generic.image, instance_norm="InstanceNorm"),
    *_rows("CommonInferShapeWithNHWC", generic.image, local_response_norm="LRN"),
    *_rows("FusedBatchNormInferShape", generic.image, batch_norm="FusedBatchNorm"),
    *_rows("LayerNormInferShape", layers.layer_norm, layer_norm="LayerNormFusion"),
    *_rows("ResizeInferShape", layers.resize, **dict.fromkeys(_RESIZES, "Resize")),
    *_rows("CropAndResizeInferShape", layers.crop_and_resize, crop_and_resize="CropAndResize"),
    *_rows("LstmInferShape", layers.lstm, lstm="LSTM"),
    *_rows("GruInferShape", layers.gru, gru="GRU"),
    *_rows(
        "BinaryCrossEntropyInferShape", layers.binary_cross_entropy, binary_cross_entropy="BinaryCrossEntropy"
    ),
    *_rows("NLLLossInferShape", layers.nll_loss, nll_loss="NLLLoss"),
)
# fmt: on

# The options that each op's node passes on.
OPTIONS = {
    **dict.fromkeys(("conv2d", "conv2d_transpose"), ("bias",)),
    **dict.fromkeys(("max_pool2d", "avg_pool2d"), ("ceil_mode", "wide_window")),
    **dict.fromkeys(_RESIZES, ("scales",)),
    "gemm": ("c", "transA", "transB", "any_rank"),
    "lstm": ("bias", "initial_h", "initial_c", "direction"),
    "gru": ("bias", "initial_h", "direction"),
    "nll_loss": ("weight",),
}
# These copy the first input's shape and look at nothing else, so no rule is theirs to check.
SHAPE_COPIERS = {
    "CommonInferShape",
    "CommonInferShapeWithNHWC",
    "QuantDtypeCastInferShape",
    "InstanceNormInferShape",
    "CumsumInferShape",
    "FusedBatchNormInferShape",
    "BinaryCrossEntropyInferShape",
}
USUAL_DTYPES = ("float32", "int32", "bool")
# For the ops whose inference is asked about other dtypes than the usual ones.
INFER_DTYPES = {
    "cast": (*USUAL_DTYPES, "float16", "int8", "uint8", "int64"),
    "quantize_linear": ("float32+int8", "float32+uint8"),
    "dequantize_linear": ("int8+float32", "uint8+float32"),
}

_NUMBERS = ("float32", "int32")
# The dtypes that each kernel is registered for, except float16, for which no arithmetic is built.
KERNEL_DTYPES = {
    **dict.fromkeys(("add", "subtract", "multiply", "divide", "maximum", "minimum"), _NUMBERS),
    **dict.fromkeys(("floor_divide", "remainder", "fmod"), _NUMBERS),
    **dict.fromkeys(("logical_and", "logical_or"), ("bool",)),
    **dict.fromkeys(
        ("exp", "squared_difference", "one_hot", "max_pool2d", "avg_pool2d", "nll_loss"), ("float32",)
    ),
    **dict.fromkeys(("reshape", "squeeze"), (*_NUMBERS, "bool")),
    **dict.fromkeys(("global_max_pool", "global_avg_pool"), ("float32",)),
    **dict.fromkeys(("flatten", "arange"), _NUMBERS),
    "unsqueeze": (*_NUMBERS, "bool", "uint8", "int64"),
    "expand_dims": (*_NUMBERS, "bool", "int8"),
    "tile": (*_NUMBERS, "bool", "uint8"),
    "strided_slice": (*_NUMBERS, "bool", "int8", "int64"),
}
# Op types that have no kernel, though another type of the same op has.
INFERENCE_ONLY = {"Range"}
KERNEL_CONVENTIONS = {
    "divide": {"integer_division": "truncate"},
    "avg_pool2d": {"ceil_mode_divisor": "clipped"},
}
SINGLE_TASK = {"nll_loss", "arange", "global_max_pool", "global_avg_pool"}
# These only copy, and split nothing smaller than this many elements in their input and output.
SPLIT_LATE = dict.fromkeys(("reshape", "squeeze", "expand_dims", "unsqueeze", "flatten"), 2 * 4096)


@dataclass(frozen=True)
class NodeRoute:
    """An op type's inference, or its whole kernel."""

    row: OpType
    kind: RouteKind
    name: str
    tasks: int = 1
    # The input that it marks as constant.
    constant: int | None = None

    @property
    def op(self) -> str:
        return self.row.op

    def run(self, library: ctypes.CDLL, call: Call) -> Sequence[Array | Inferred]:
        prim_type, node = self.row.prim_type, self.row.node(call)
        with Buffers() as buffers:
            if self.kind == "infer":
                return graph.infer(library, buffers, prim_type, node)
            return graph.compute(library, buffers, prim_type, node, self.tasks, self.constant)

    def on(self, library: ctypes.CDLL) -> Route:
        op = self.op
        route = Route(
            op,
            self.kind,
            self.name,
            partial(self.run, library),
            INFER_DTYPES.get(op, USUAL_DTYPES) if self.kind == "infer" else KERNEL_DTYPES[op],
            LIMITS.get(op, ()) + TYPE_LIMITS.get(self.row.prim_type, ()),
            options=OPTIONS.get(op, ()),
        )
        if self.kind == "infer":
            return replace(route, checks_rules=self.name not in SHAPE_COPIERS)
        return replace(
            route,
            limits=route.limits + KERNEL_LIMITS.get(op, ()),
            conventions=KERNEL_CONVENTIONS.get(op, {}),
            least_elements=SPLIT_LATE.get(op, 0) if self.tasks > 1 else 0,
        )


def _routes(row: OpType) -> Iterator[NodeRoute]:
    yield NodeRoute(row, "infer", row.inference)
    if row.op not in KERNEL_DTYPES or row.prim_type in INFERENCE_ONLY:
        return
    kernel = f"CreateKernel({row.prim_type})"
    yield NodeRoute(row, "forward", kernel)
    if row.op not in SINGLE_TASK:
        yield NodeRoute(row, "forward", f"{kernel}/3 tasks", tasks=3)
    # A constant operand is broadcast ahead of time, by other code.
    if row.node is maths.arithmetic:
        yield NodeRoute(row, "forward", f"{kernel}/constant b", constant=1)


NODE_ROUTES = tuple(route for row in OP_TYPES for route in _routes(row))
