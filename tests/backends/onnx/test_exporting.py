import numpy as np
import onnx
import pytest
from onnx.reference import ReferenceEvaluator

from opconform.backends.onnx.exporting import InexpressibleError, exported
from opconform.graphs.graph import Graph, Node
from opconform.spec.dtypes import TensorType

X = np.arange(6, dtype=np.float32).reshape(1, 1, 2, 3)
POOL = {"kernel_shape": (1, 2), "strides": (1, 1), "pads": (0, 0, 0, 0), "count_include_pad": False}


def one_node(op, result, conventions=(), **attrs):
    types = {"x": TensorType("float32", X.shape), "y": TensorType("float32", result)}
    return Graph((Node(op, ("x",), ("y",), attrs, conventions=dict(conventions)),), ("x",), ("y",), types)


@pytest.mark.parametrize(
    ("op", "attrs", "expected", "opset", "attributes"),
    [
        ("reduce_mean", {"axes": (3,), "keepdims": False}, X.mean(3), 17, {"axes", "keepdims"}),
        ("reduce_mean", {"axes": (), "keepdims": False}, X, 18, {"keepdims", "noop_with_empty_axes"}),
        ("reduce_sum", {"axes": (3,), "keepdims": False}, X.sum(3), 17, {"keepdims"}),
        ("reshape", {"shape": (6,)}, X.ravel(), 17, set()),
        ("avg_pool2d", POOL | {"dilations": (1, 1)}, X[..., :2] + 0.5, 17, {*POOL}),
        ("avg_pool2d", POOL | {"dilations": (1, 2)}, X[..., 1:2], 19, {*POOL, "dilations"}),
        (
            "pad",
            {"pads": (0, 0, 0, 1, 0, 0, 0, 0), "mode": "wrap", "constant_value": 0},
            X[..., [2, 0, 1, 2]],
            19,
            {"mode"},
        ),
    ],
)
def test_a_graph_is_written_in_the_first_op_set_that_can_say_it(op, attrs, expected, opset, attributes):
    model = exported(one_node(op, expected.shape, **attrs))
    onnx.checker.check_model(model, full_check=True)
    assert model.opset_import[0].version == opset
    assert {each.name for each in model.graph.node[0].attribute} == attributes
    np.testing.assert_array_equal(ReferenceEvaluator(model).run(None, {"x": X})[0], expected)


def test_two_constants_that_are_one_array_keep_their_names():
    types = dict.fromkeys("aby", TensorType("float32", X.shape))
    graph = Graph((Node("add", ("a", "b"), ("y",)),), (), ("y",), types, {"a": X, "b": X})
    assert exported(graph).graph.node[0].input == ["a", "b"]


@pytest.mark.parametrize(
    ("graph", "reason"),
    [
        (one_node("rsqrt", X.shape), "no ONNX op for rsqrt"),
        (one_node("permute_dims", X.shape, axes=(0, 1, 2, -1)), "perm counts axes from 0"),
        (one_node("round", X.shape, {"rounding": "half_away"}), "rounding=half_away"),
        (one_node("logical_not", X.shape), "Not in float32"),
    ],
)
def test_what_onnx_cannot_say_is_declined_with_the_reason(graph, reason):
    with pytest.raises(InexpressibleError, match=reason):
        exported(graph)
