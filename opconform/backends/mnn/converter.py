"""MNN as a runtime that reads ONNX, through its converter."""

from collections.abc import Iterator
from dataclasses import replace

import MNN

from opconform.backends.mnn import converting
from opconform.backends.mnn.spelling import SETUP, library_name
from opconform.backends.onnx.call_routes import Computation, Form, forward_route
from opconform.backends.onnx.opsets import USUAL
from opconform.backends.onnx.runtime import OnnxRuntime, by_schema
from opconform.backends.protocol import Route

# Of the ops in our tables, those that tools/converter/source/onnx and optimizer/onnxextra register.
OP_TYPES = """
    Abs Acos Acosh Add And ArgMax ArgMin Asin Asinh Atan Atanh AveragePool BatchNormalization BitShift Cast
    Ceil Celu Clip Compress Concat Conv ConvTranspose Cos Cosh CumSum DepthToSpace DequantizeLinear Det Div
    DynamicQuantizeLinear Elu Equal Erf Exp Expand EyeLike Flatten Floor GRU Gather GatherElements GatherND
    Gelu Gemm GlobalAveragePool GlobalLpPool GlobalMaxPool Greater GreaterOrEqual GridSample HardSigmoid
    HardSwish Identity InstanceNormalization LRN LSTM LayerNormalization LeakyRelu Less LessOrEqual Log
    LogSoftmax LpNormalization LpPool MatMul Max MaxPool MaxUnpool MeanVarianceNormalization Min Mod Mul Neg
    NegativeLogLikelihoodLoss NonMaxSuppression NonZero Not OneHot Or PRelu Pad Pow QuantizeLinear RNN Range
    Reciprocal ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp ReduceMax ReduceMean ReduceMin ReduceProd
    ReduceSum ReduceSumSquare Relu Reshape Resize ReverseSequence RoiAlign Round ScatterElements ScatterND
    Selu Shape Shrink Sigmoid Sign Sin Sinh Slice Softmax SoftmaxCrossEntropyLoss Softplus Softsign
    SpaceToDepth Split Sqrt Squeeze Sub Tan Tanh ThresholdedRelu Tile TopK Transpose Trilu Unique Unsqueeze
    Where Xor ConstantOfShape Einsum
"""
# The converter reads every op set alike. Gelu, of op set 20, is the newest op that it knows.
OPSETS = range(USUAL, 21)

ROUTE = "converter"
# Converting a case costs over ten times what a call of the engine does.
ONE_IN = 12
# The converter gets most of these ops' cases wrong, so a thin sample may hold none that it gets right.
DENSER = {"scatter_elements": 3}
# Beside the rows that are `static`: ops whose further inputs a model holds as constants.
WITH_WEIGHTS = {"batch_norm", "instance_norm", "one_hot", "prelu"}
# To other ops that take both, a boolean is an int32 like any other.
TELLS_BOOL_FROM_INT = {"cast", "equal", "reduce_all", "reduce_any"}
# Why there is no route, for an op whose ONNX type the converter registers.
NOT_SINGLY = {
    "batch_norm_training": "MNN's converter reads no training_mode, and gives BatchNormalization one output",
    "dynamic_quantize_linear": "MNN holds the uint8 result in an int8 of its own, which only its ops read",
    "lp_pool3d": "MNN's converter has LpPool over one and two axes only",
    "resize_linear1d": "it has no route yet: given scales, MNN's result depends on stray memory",
    "roi_align": "it has no route through the converter yet",
}

RUNTIME = OnnxRuntime(
    f"MNN {MNN.version()}",
    converting.load_model,
    OPSETS,
    by_schema(frozenset(OP_TYPES.split()), ("float32", "int32", "bool")),
    graph_route=ROUTE,
    prelude=f"import MNN\n\n{SETUP}",
    library_name=library_name,
)


def routes() -> Iterator[Route]:
    """For single ops."""
    for binding in RUNTIME.bindings:
        if binding.op in NOT_SINGLY or not (dtypes := RUNTIME.dtypes(binding)):
            continue
        if "float32" in dtypes and binding.op not in TELLS_BOOL_FROM_INT:
            dtypes = tuple(dtype for dtype in dtypes if dtype != "bool")
        form = Form.WEIGHTS if binding.static or binding.op in WITH_WEIGHTS else Form.FIXED
        route = forward_route(ROUTE, Computation(RUNTIME, binding, form, RUNTIME.load))
        yield replace(route, dtypes=dtypes, one_in=DENSER.get(binding.op, ONE_IN))
