import numpy as np
import pytest

from opconform.backends import registry
from opconform.backends.protocol import GraphDemonstration, Setup
from opconform.graphs.graph import Graph, Node
from opconform.spec.dtypes import TensorType

WINDOW = {"strides": (1, 1), "pads": (0, 0, 0, 0), "dilations": (1, 1), "groups": 1}
X = np.arange(-6, 6, dtype=np.float32).reshape(1, 2, 2, 3)
CONSTANTS = {"w": np.float32([[1, 2], [3, -1]]).reshape(2, 2, 1, 1), "c": np.float32([[[1]], [[20]]])}


@pytest.fixture(scope="module")
def route(needs, library):
    needs("ai_edge_litert")
    return registry.start("litert", Setup(), library).graph_routes[0]


def layer(constants):
    """A pad, a convolution, a bias for each channel and a ReLU."""
    padding = {"pads": (0, 0, 1, 0, 0, 0, 0, 2), "mode": "constant", "constant_value": 0.0}
    nodes = (
        Node("pad", ("x",), ("p",), padding),
        Node("conv2d", ("p", "w"), ("t",), WINDOW),
        Node("add", ("t", "c"), ("u",)),
        Node("relu", ("u",), ("y",)),
    )
    shapes = {
        "x": X.shape,
        **{name: x.shape for name, x in CONSTANTS.items()},
        **dict.fromkeys("ptuy", (1, 2, 3, 5)),
    }
    types = {name: TensorType("float32", shape) for name, shape in shapes.items()}
    inputs = ("x", *(CONSTANTS.keys() - constants))
    return Graph(nodes, inputs, ("y",), types, {name: CONSTANTS[name] for name in constants})


def test_a_layer_keeps_its_channels_last_from_the_pad_to_the_activation(route):
    graph, padded = layer({"w", "c"}), np.pad(X, [(0, 0), (0, 0), (1, 0), (0, 2)])
    expected = np.maximum(np.einsum("nchw,oc->nohw", padded, CONSTANTS["w"][..., 0, 0]) + CONSTANTS["c"], 0)
    np.testing.assert_array_equal(route.prepare(graph)({"x": X})[0], expected, strict=True)

    source = route.reproducer(GraphDemonstration(graph, {"x": X}, (None,), "fault", "")).source
    assert "TRANSPOSE, PAD, CONV_2D, ADD, RELU, TRANSPOSE" in source
    exec(source.partition("\nfaulthandler.enable()")[0], program := {})
    np.testing.assert_array_equal(program["run"]()[0], expected, strict=True)


def test_weights_that_are_fed_are_declared_unsupported(route):
    assert route.why_unsupported(layer({"w"})) is None
    assert "are constants" in route.why_unsupported(layer({"c"}))
