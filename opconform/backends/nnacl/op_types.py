"""nnacl's op types: the shape inference of each, and the whole kernel where CreateKernel has one."""

import ctypes
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from opconform.backends.native.guarded import Buffers
from opconform.backends.nnacl import graph, nodes
from opconform.backends.nnacl.op_limits import KERNEL_LIMITS, LIMITS, REDUCE_OPS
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

# fmt: off
OP_TYPES = (
    *_rows(
        "CommonInferShape", nodes.plain,
        abs="Abs", negative="Neg", square="Square", sqrt="Sqrt", rsqrt="Rsqrt", reciprocal="Reciprocal",
        log="Log", log1p="Log1p", sin="Sin", cos="Cos", erf="Erf", ceil="Ceil", round="Round",
        logical_not="LogicalNot", clip="Clip", leaky_relu="LeakyRelu", prelu="PReLUFusion", elu="Elu",
        flip="ReverseV2", l2_normalize="L2NormalizeFusion", softplus="Activation",
        **dict.fromkeys(_ACTIVATIONS, "Activation"),
    ),
    *_rows("CommonInferShape", nodes.exp, exp="ExpFusion"),
    *_rows("CommonInferShapeWithOneInput", nodes.plain, floor="Floor"),
    *_rows("IsFiniteInferShape", nodes.plain, isfinite="IsFinite"),
    *_rows("CastInferShape", nodes.cast, cast="Cast"),
    *_rows(
        "ArithmeticInferShape", nodes.arithmetic,
        add="AddFusion", subtract="SubFusion", multiply="MulFusion", divide="DivFusion", maximum="Maximum",
        minimum="Minimum", floor_divide="FloorDiv", remainder="FloorMod", fmod="Mod", bias_add="BiasAdd",
        squared_difference="SquaredDifference", logical_and="LogicalAnd", logical_or="LogicalOr",
    ),
    *_rows(
        "ArithmeticCompareInferShape", nodes.arithmetic,
        equal="Equal", not_equal="NotEqual", less="Less", less_equal="LessEqual", greater="Greater",
        greater_equal="GreaterEqual",
    ),
    *_rows("PowerInferShape", nodes.power, pow="PowFusion"),
    *_rows("WhereInferShape", nodes.plain, where="Where"),
    *_rows("SoftMaxInferShape", nodes.softmax, softmax="Softmax"),
    *_rows("LogSoftmaxInferShape", nodes.softmax, log_softmax="LogSoftmax"),
    *_rows("ReduceInferShape", nodes.reduce, **dict.fromkeys(REDUCE_OPS, "ReduceFusion")),
    *_rows("ArgMinMaxInferShape", nodes.arg_extreme, argmax="ArgMaxFusion", argmin="ArgMinFusion"),
    *_rows("CumsumInferShape", nodes.plain, cumulative_sum="CumSum"),
    *_rows("TopKInferShape", nodes.top_k, top_k="TopKFusion"),
    *_rows("UnsortedSegmentSumInferShape", nodes.segment_sum, segment_sum="UnsortedSegmentSum"),
    *_rows("BroadcastToInferShape", nodes.broadcast_to, broadcast_to="BroadcastTo"),
    *_rows("ReshapeInferShape", nodes.reshape, reshape="Reshape"),
    *_rows("TransposeInferShape", nodes.permute_dims, permute_dims="Transpose"),
    *_rows("ConcatInferShape", nodes.concat, concat="Concat"),
    *_rows("StackInferShape", nodes.stack, stack="Stack"),
    *_rows("UnstackInferShape", nodes.unstack, unstack="Unstack"),
    *_rows("SplitInferShape", nodes.split, split="Split"),
    *_rows("SqueezeInferShape", nodes.squeeze, squeeze="Squeeze"),
    *_rows("ExpandDimsInferShape", nodes.expand_dims, expand_dims="ExpandDims"),
    *_rows("TileInferShape", nodes.tile, tile="TileFusion"),
    *_rows("PadInferShape", nodes.pad, pad="PadFusion"),
    *_rows("StridedSliceInferShape", nodes.strided_slice, strided_slice="StridedSlice"),
    *_rows("GatherInferShape", nodes.take, take="Gather"),
    *_rows("GatherNdInferShape", nodes.indexed, gather_nd="GatherNd"),
    *_rows("ScatterNdUpdateInferShape", nodes.indexed, scatter_nd="ScatterNdUpdate"),
    *_rows("OneHotInferShape", nodes.one_hot, one_hot="OneHot"),
    *_rows("SpaceToDepthInferShape", nodes.space_to_depth, space_to_depth="SpaceToDepth"),
    *_rows("DepthToSpaceInferShape", nodes.depth_to_space, depth_to_space="DepthToSpace"),
    *_rows("MatmulInferShape", nodes.matmul, matmul="MatMulFusion"),
    *_rows("Conv2dInferShape", nodes.convolution, conv2d="Conv2DFusion"),
    *_rows("Deconv2dInferShape", nodes.convolution, conv2d_transpose="Conv2dTransposeFusion"),
    *_rows("PoolingInferShape", partial(nodes.pool, "PoolMode_MaxPool"), max_pool2d="MaxPoolFusion"),
    *_rows("PoolingInferShape", partial(nodes.pool, "PoolMode_AvgPool"), avg_pool2d="AvgPoolFusion"),
    *_rows("FusedBatchNormInferShape", nodes.batch_norm, batch_norm="FusedBatchNorm"),
    *_rows("LayerNormInferShape", nodes.layer_norm, layer_norm="LayerNormFusion"),
    *_rows("ResizeInferShape", nodes.resize, resize_nearest="Resize", resize_bilinear="Resize"),
    *_rows(
        "BinaryCrossEntropyInferShape", nodes.binary_cross_entropy, binary_cross_entropy="BinaryCrossEntropy"
    ),
    *_rows("NLLLossInferShape", nodes.nll_loss, nll_loss="NLLLoss"),
)
# fmt: on

# These copy the first input's shape and look at nothing else, so no rule is theirs to check.
SHAPE_COPIERS = {
    "CommonInferShape",
    "CumsumInferShape",
    "FusedBatchNormInferShape",
    "BinaryCrossEntropyInferShape",
}
INFER_DTYPES = ("float32", "int32", "bool")
CAST_DTYPES = (*INFER_DTYPES, "float16", "int8", "uint8", "int64")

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
    "expand_dims": (*_NUMBERS, "bool", "int8"),
    "tile": (*_NUMBERS, "bool", "uint8"),
    "strided_slice": (*_NUMBERS, "bool", "int8", "int64"),
}
KERNEL_CONVENTIONS = {"divide": {"integer_division": "truncate"}}
SINGLE_TASK = {"nll_loss"}
# These only copy, and split nothing smaller than this many elements in their input and output.
SPLIT_LATE = dict.fromkeys(("reshape", "squeeze", "expand_dims"), 2 * 4096)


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
        op, run, limits = self.op, partial(self.run, library), LIMITS.get(self.op, ())
        if self.kind == "infer":
            dtypes = CAST_DTYPES if op == "cast" else INFER_DTYPES
            return Route(
                op, "infer", self.name, run, dtypes, limits, checks_rules=self.name not in SHAPE_COPIERS
            )
        limits += KERNEL_LIMITS.get(op, ())
        route = Route(
            op, "forward", self.name, run, KERNEL_DTYPES[op], limits, KERNEL_CONVENTIONS.get(op, {})
        )
        return replace(route, least_elements=SPLIT_LATE.get(op, 0) if self.tasks > 1 else 0)


def _routes(row: OpType) -> Iterator[NodeRoute]:
    yield NodeRoute(row, "infer", row.inference)
    if row.op not in KERNEL_DTYPES:
        return
    kernel = f"CreateKernel({row.prim_type})"
    yield NodeRoute(row, "forward", kernel)
    if row.op not in SINGLE_TASK:
        yield NodeRoute(row, "forward", f"{kernel}/3 tasks", tasks=3)
    # A constant operand is broadcast ahead of time, by other code.
    if row.node is nodes.arithmetic:
        yield NodeRoute(row, "forward", f"{kernel}/constant b", constant=1)


NODE_ROUTES = tuple(route for row in OP_TYPES for route in _routes(row))
