"""What ONNX's own node cases do not reach: early op sets and ONNX Runtime's ops, held to that runtime."""

from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx import helper

from benchmarks.onnx_nodes.judging import judgements
from opconform.backends.onnx.importing import (
    InvalidNodeError,
    OutsideError,
    feeds_for,
    model_of,
    read_model,
    translate,
    work_of,
)
from opconform.backends.onnx.importing.building import hollow
from opconform.plan.tracing import traced
from opconform.results.verdicts import GOOD
from opconform.spec.dtypes import TensorType

RNG = np.random.default_rng(0)
LIGHT = Path(onnx.__file__).parent / "backend/test/data/light"


def f(*shape):
    return RNG.standard_normal(shape).astype(np.float32)


def q(*shape, dtype=np.uint8):
    return RNG.integers(0, 60, shape).astype(dtype)


def i(*values):
    return np.array(values, np.int64)


SCALE, ZERO, NONE = np.array(0.05, np.float32), np.array(7, np.uint8), np.zeros(0, np.float32)
DOUBLED = np.float32([1, 1, 2, 1.5])


def one_node(op, version, inputs, attrs, outputs=("y",), used=None):
    domain, _, op_type = op.rpartition(".")
    names = ["" if x is None else f"x{n}" for n, x in enumerate(inputs)]
    arrays = {name: x for name, x in zip(names, inputs, strict=True) if name}
    graph = helper.make_graph(
        [helper.make_node(op_type, names, outputs, domain=domain, **attrs)],
        "g",
        [
            helper.make_tensor_value_info(n, helper.np_dtype_to_tensor_dtype(x.dtype), x.shape)
            for n, x in arrays.items()
        ],
        [onnx.ValueInfoProto(name=name) for name in used or outputs if name],
    )
    opsets = [helper.make_opsetid("", version), helper.make_opsetid("com.microsoft", 1)]
    return model_of(helper.make_model(graph, opset_imports=opsets, ir_version=9)), arrays


def translated(library, *node, **options):
    model, arrays = one_node(*node, **options)
    return translate(library, model, model.nodes[0], arrays)


NODES = [
    ("Softmax", 11, [f(2, 3, 4)], {}),
    ("LogSoftmax", 11, [f(2, 3, 4)], {"axis": -2}),
    ("Hardmax", 11, [f(2, 3, 4)], {"axis": 0}),
    ("Clip", 9, [f(9)], {"max": 0.25}),
    ("Clip", 11, [f(9), None, SCALE], {}),
    ("Slice", 9, [f(4, 5)], {"starts": [1], "ends": [1000], "axes": [1]}),
    ("Slice", 11, [f(4, 5), i(-1, -9), i(-(2**63), -99), i(0, -1), i(-1, -1)], {}),
    ("Pad", 9, [f(2, 3)], {"pads": [1, 0, 0, 2], "value": 1.5}),
    ("Pad", 13, [f(2, 3) > 0, i(1, 0, 0, 2), np.array(True)], {}),
    ("Split", 11, [f(2, 5)], {"axis": 1, "split": [2, 3]}, ("y", "z")),
    ("Split", 11, [f(4, 5)], {}, ("y", "z")),
    ("Squeeze", 11, [f(1, 2, 1)], {"axes": [2]}),
    ("Unsqueeze", 11, [f(2)], {"axes": [0, 2]}),
    ("ReduceMean", 11, [f(2, 3)], {"axes": [-1]}),
    ("ReduceSum", 11, [f(2, 3)], {"keepdims": 0}),
    ("TopK", 9, [f(2, 5)], {"k": 2}, ("y", "z")),
    ("Dropout", 9, [f(3)], {"ratio": 0.3}),
    ("Dropout", 13, [f(3)], {}, ("y", "mask")),
    ("DepthToSpace", 9, [f(1, 8, 2, 2)], {"blocksize": 2}),
    ("Upsample", 7, [f(1, 2, 3, 4)], {"scales": DOUBLED.tolist()}),
    ("Upsample", 9, [f(1, 2, 3, 4), DOUBLED], {"mode": "linear"}),
    ("Resize", 10, [f(1, 2, 3, 4), DOUBLED], {}),
    ("Resize", 11, [f(1, 2, 3, 4), NONE, NONE, i(1, 2, 5, 7)], {"mode": "linear"}),
    ("Resize", 11, [f(1, 2, 3, 4), NONE, DOUBLED], {}),
    ("Resize", 13, [f(1, 2, 5), None, np.float32([1, 1, 2.5])], {}),
    ("Resize", 13, [f(1, 2, 5), None, None, i(1, 2, 8)], {"mode": "linear"}),
    ("GridSample", 16, [f(1, 2, 3, 3), f(1, 2, 2, 2)], {}),
    ("RoiAlign", 10, [f(1, 2, 6, 6), np.float32([[1, 1, 4, 3]]), i(0)], {"sampling_ratio": 2}),
    ("GroupNormalization", 18, [f(2, 4, 3), f(2), f(2)], {"num_groups": 2}),
    ("LayerNormalization", 17, [f(2, 3, 4), f(4)], {"axis": 1}),
    ("SimplifiedLayerNormalization", 14, [f(2, 4), f(4)], {"epsilon": 0.1, "stash_type": 1}),
    ("Gather", 11, [f(4, 2), np.int32([3, -1])], {}),
    ("Mul", 11, [f(3)] * 2, {}),
    ("Sum", 9, [f(3)], {}),
    ("Pow", 15, [np.abs(f(3)), i(3)], {}),
    (
        "GRU",
        9,
        [f(2, 1, 3), f(1, 6, 3), f(1, 6, 2)],
        {"hidden_size": 2, "activations": ["Sigmoid", "Tanh"]},
        ("", "h"),
    ),
    (
        "ConvInteger",
        10,
        [q(1, 2, 7), q(3, 2, 3), ZERO],
        {"kernel_shape": [3], "pads": [1, 2], "strides": [2]},
    ),
    ("ConvInteger", 10, [q(1, 2, 4, 4), q(3, 2, 2, 2)], {"auto_pad": "SAME_UPPER"}),
    ("com.microsoft.BiasGelu", 17, [f(2, 3), f(3)], {}),
    ("com.microsoft.FastGelu", 17, [f(2, 3)], {}),
    ("com.microsoft.Gelu", 17, [f(2, 3)], {}),
    ("com.microsoft.QuickGelu", 17, [f(2, 3)], {}),
    ("com.microsoft.FusedMatMul", 17, [f(2, 3, 2), f(2, 4, 3)], {"transA": 1, "transB": 1, "alpha": 0.5}),
    (
        "com.microsoft.SkipLayerNormalization",
        17,
        [f(1, 2, 4), f(1, 2, 4), f(4), f(4)],
        {},
        ("y", "", "", "sum"),
    ),
    ("com.microsoft.SkipSimplifiedLayerNormalization", 17, [f(1, 2, 4), f(1, 2, 4), f(4)], {"epsilon": 0.1}),
    (
        "com.microsoft.MatMulNBits",
        17,
        [f(2, 32), q(3, 2, 8), f(6), q(3)],
        {"K": 32, "N": 3, "bits": 4, "block_size": 16},
    ),
    ("com.microsoft.MatMulIntegerToFloat", 17, [q(2, 3), q(3, 4), SCALE, f(4), ZERO], {}),
    ("com.microsoft.DynamicQuantizeMatMul", 17, [f(2, 3), q(3, 4), SCALE, ZERO], {}),
    ("com.microsoft.DequantizeLinear", 17, [q(2, 3), f(3)], {}),
    ("com.microsoft.QuantizeLinear", 17, [f(2, 3), SCALE, ZERO], {}),
    ("com.microsoft.QLinearAdd", 17, [q(3), SCALE, ZERO, q(3), SCALE, ZERO, SCALE, ZERO], {}),
    ("com.microsoft.QLinearMul", 17, [q(3), SCALE, ZERO, q(3), SCALE, ZERO, SCALE], {}),
    (
        "com.microsoft.QLinearSoftmax",
        17,
        [q(2, 2, 3), SCALE, ZERO, np.array(1 / 256, np.float32), np.array(0, np.uint8)],
        {"axis": 1, "opset": 11},
    ),
    ("com.microsoft.QLinearGlobalAveragePool", 17, [q(1, 2, 3, 3), SCALE, ZERO, SCALE, ZERO], {}),
    (
        "com.microsoft.QLinearAveragePool",
        17,
        [q(1, 2, 4, 4), SCALE, ZERO, SCALE, ZERO],
        {"kernel_shape": [3, 3]},
    ),
]


@pytest.fixture
def runtime(monkeypatch):
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "1")
    return pytest.importorskip("onnxruntime")


@pytest.mark.parametrize("node", NODES, ids=lambda node: f"{node[0]}-{node[1]}")
def test_it_agrees_with_onnx_runtime(library, runtime, node):
    model, arrays = one_node(*node)
    graph = translate(library, model, model.nodes[0], arrays)
    answers = runtime.InferenceSession(model.proto.SerializeToString()).run(None, arrays)
    assert graph.outputs == model.outputs
    judged = list(judgements(library, graph, arrays, dict(zip(model.outputs, answers, strict=True))))
    assert judged
    for verdict, message, pairs in judged:
        # The last of several calls is judged on correctly rounded inputs, which a runtime need not have.
        is_close = len(graph.nodes) > 1 and all(np.allclose(y.data, got, 1e-5, 1e-6) for y, got in pairs)
        assert verdict in GOOD or is_close, message


def test_only_tensors_stay_inputs_and_shapes_are_constants(library):
    graph = translated(library, "Reshape", 13, [f(2, 3), i(0, -1, 1)], {})
    assert (graph.inputs, graph.nodes[0].attrs) == (("x0",), {"shape": (2, -1, 1)})
    assert graph.types["y"] == TensorType("float32", (2, 3, 1))
    graph = translated(library, "Shape", 13, [f(2, 3)], {})
    assert (graph.nodes, graph.inputs, graph.constants["y"].tolist()) == ((), (), [2, 3])


def test_an_option_at_its_default_is_left_out(library):
    (node,) = translated(
        library, "MaxPool", 12, [f(1, 1, 4, 4)], {"kernel_shape": [2, 2], "ceil_mode": 0}
    ).nodes
    assert set(node.attrs) == {"kernel_shape", "strides", "pads"}


def test_a_large_input_is_not_read(library):
    huge = hollow(TensorType("float32", (1 << 20, 1 << 20)))
    assert translated(library, "DynamicQuantizeLinear", 11, [huge], {}, "abc").types["a"].shape == huge.shape


def test_an_output_that_we_lack_matters_only_if_it_is_used(library):
    node = ("MaxPool", 12, [f(1, 1, 4, 4)], {"kernel_shape": [2, 2]}, ("y", "indices"))
    assert translated(library, *node, used=["y"]).outputs == ("y",)
    with pytest.raises(OutsideError, match="its output number 2"):
        translated(library, *node)


@pytest.mark.parametrize(
    ("node", "error", "reason"),
    [
        (("DFT", 17, [f(1, 4, 1)], {}), OutsideError, "the op DFT"),
        (("com.microsoft.Relu", 17, [f(1)], {}), OutsideError, "the op com.microsoft.Relu"),
        (("RandomNormalLike", 17, [f(1)], {}), OutsideError, "random numbers"),
        (("RNN", 14, [f(1, 1, 1)] * 3, {"clip": 1.0}), OutsideError, "`clip`"),
        (("Gather", 13, [f(2), i(5)], {}), InvalidNodeError, "indices_in_range"),
        (("Relu", 13, [f(2), f(2)], {}), InvalidNodeError, "takes exactly 1 input"),
        (("Conv", 13, [f(2)], {}), InvalidNodeError, "Conv does not take"),
        (("Conv", 13, [f(2), f(2)], {}), OutsideError, "spatial axes"),
    ],
)
def test_a_node_with_no_spec_is_named(library, node, error, reason):
    with pytest.raises(error, match=reason):
        translated(library, *node)


@pytest.mark.parametrize("name", ["squeezenet", "shufflenet", "inception_v1", "resnet50"])
def test_every_node_of_a_light_model_translates(library, name):
    model = read_model(LIGHT / f"light_{name}.onnx")
    graphs = [graph for _, graph in traced(library, model, feeds_for(model, {}, {}, 0))]
    assert [each for each in graphs if isinstance(each, OutsideError)] == []
    assert graphs[-1].types[model.outputs[0]].shape[:2] == (1, 1000)


@pytest.mark.parametrize(
    ("op", "attrs", "inputs", "y", "work"),
    [
        ("MatMul", {}, [(5, 2, 3), (3, 7)], (5, 2, 7), 210),
        ("Gemm", {"transA": 1}, [(3, 2), (3, 7)], (2, 7), 42),
        ("Conv", {"group": 2}, [(1, 4, 5), (6, 2, 3)], (1, 6, 3), 108),
        ("ConvTranspose", {}, [(1, 4, 5), (4, 2, 3)], (1, 2, 7), 120),
        ("LSTM", {}, [(5, 2, 3), (1, 8, 3), (1, 8, 2)], (5, 1, 2, 2), 400),
        ("Attention", {}, [(1, 2, 3, 4), (1, 2, 5, 4), (1, 2, 5, 4)], (1, 2, 3, 4), 240),
        ("Einsum", {"equation": "...ij,jk->...ik"}, [(5, 2, 3), (3, 7)], (5, 2, 7), 210),
        ("Unheard", {}, [(9,)], (2, 3), 6),
        ("MatMul", {}, [], (2, 3), 6),
    ],
)
def test_work_is_multiply_adds_or_else_elements(op, attrs, inputs, y, work):
    shapes = {f"x{n}": shape for n, shape in enumerate(inputs)}
    assert work_of(helper.make_node(op, list(shapes), ["y"], **attrs), {**shapes, "y": y}) == work
