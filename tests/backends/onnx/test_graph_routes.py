from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import onnx
import pytest

from opconform.backends import registry
from opconform.backends.graph_support import why_graph_unsupported
from opconform.backends.onnx.exporting import exported
from opconform.backends.onnx.models import Declared, OnnxModel, OnnxNode
from opconform.backends.protocol import Expected, GraphDemonstration, RefusedError, Setup
from opconform.graphs.graph import Graph, Node
from opconform.spec.dtypes import TensorType

BACKENDS = ["mnn", "onnxruntime", "openvino"]
X = np.array([[1, 2], [3, 7]], np.float32)


def floats(shape, *names):
    return dict.fromkeys(names, TensorType("float32", shape))


def constants(**values):
    return {name: np.array(value, np.float32) for name, value in values.items()}


BIASED = Graph(
    (Node("matmul", ("x", "w"), ("t",)), Node("add", ("t", "b"), ("y",))),
    ("x",),
    ("y",),
    floats((2, 2), *"xwty") | floats((2, 1), "b"),
    constants(w=np.eye(2), b=[[10], [20]]),
)
ROWS = {"axes": (-1,), "keepdims": True}
FOURTH_POWER = Graph(
    (
        Node("reduce_mean", ("x",), ("m",), ROWS),
        Node("subtract", ("x", "m"), ("d",)),
        Node("pow", ("d", "p"), ("s",)),
        Node("reduce_mean", ("s",), ("v",), ROWS),
        Node("add", ("v", "e"), ("a",)),
        Node("sqrt", ("a",), ("r",)),
        Node("divide", ("d", "r"), ("n",)),
        Node("multiply", ("n", "g"), ("k",)),
        Node("add", ("k", "b"), ("y",)),
    ),
    ("x",),
    ("y",),
    floats((2, 2), *"xdsnky") | floats((2, 1), *"mvar") | floats((), *"pe") | floats((2,), *"gb"),
    constants(p=4, e=1e-9, g=[1, 1], b=[0, 0]),
)
NOT_FLOATS = Graph(
    (
        Node("greater", ("x", "c"), ("y",)),
        Node("take", ("x", "i"), ("t",), {"axis": 0}),
        Node("shape_of", ("t",), ("s",)),
    ),
    ("i", "x"),
    ("y", "s", "t"),
    floats((2, 2), "x")
    | floats((), "c")
    | floats((1, 2), "t")
    | {"y": TensorType("bool", (2, 2)), "i": TensorType("int64", (1,)), "s": TensorType("int64", (2,))},
    constants(c=2),
)


@pytest.fixture(scope="module")
def routes_of(describe, library):
    """In this process, since no case here crashes."""

    @cache
    def routes_of(backend):
        describe(backend)
        return {route.name: route for route in registry.start(backend, Setup(), library).graph_routes}

    return routes_of


def deployed(routes):
    (route,) = (each for each in routes.values() if each.deployed)
    return route


@pytest.mark.parametrize("backend", BACKENDS)
def test_outputs_come_in_order_and_in_the_dtypes_of_onnx(routes_of, backend):
    y, s, t = deployed(routes_of(backend)).prepare(NOT_FLOATS)({"x": X, "i": np.array([1])})
    np.testing.assert_array_equal(y, X > 2, strict=True)
    np.testing.assert_array_equal(s, np.array([1, 2]), strict=True)
    np.testing.assert_array_equal(t, X[1:], strict=True)


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_file_with_external_data_is_loaded_by_a_relative_path(routes_of, backend, tmp_path, monkeypatch):
    graph = replace(BIASED, nodes=(Node("matmul", ("x", "w"), ("y",)),))
    onnx.save(exported(graph), tmp_path / "m.onnx", save_as_external_data=True, size_threshold=0)
    monkeypatch.chdir(tmp_path)
    before = set(tmp_path.iterdir())
    (y,) = deployed(routes_of(backend)).load(Path("m.onnx"))({"x": X})
    np.testing.assert_array_equal(y, X)
    assert (Path.cwd(), set(tmp_path.iterdir())) == (tmp_path, before)


@pytest.mark.parametrize("backend", BACKENDS)
def test_an_unknown_op_is_refused_by_name(routes_of, backend):
    node = OnnxNode("Nonesuch", ("x",), ("y",), {})
    model = OnnxModel((node,), (Declared("x", "float32", (2,)),), (Declared("y", "float32", (2,)),), {}, 17)
    with pytest.raises(RefusedError, match="Nonesuch"):
        deployed(routes_of(backend)).load(model.serialised())


def test_what_a_route_lacks_is_declared_without_running_it(routes_of, library):
    route = routes_of("mnn")["converter"]
    halves = {name: replace(each, dtype="float16") for name, each in BIASED.types.items()}
    halved = replace(BIASED, types=halves, constants={k: v.astype("f2") for k, v in BIASED.constants.items()})
    assert why_graph_unsupported(library, route, BIASED) is None
    assert "MatMul in float16" in why_graph_unsupported(library, route, halved)
    assert "mish" in why_graph_unsupported(
        library, route, replace(BIASED, nodes=(Node("mish", ("x",), ("y",)),))
    )
    assert "start in shape_of" in why_graph_unsupported(
        library,
        replace(route, options={"shape_of": ()}),
        replace(NOT_FLOATS, nodes=(Node("shape_of", ("x",), ("s",), {"start": 0}),)),
    )


@pytest.mark.parametrize(
    ("backend", "route", "graph", "y", "wrong_in", "as_file"),
    [
        ("mnn", "converter", BIASED, [[11, 12], [23, 27]], "3.6.1", False),
        ("openvino", "optimised", BIASED, [[11, 12], [23, 27]], None, True),
        ("onnxruntime", "optimised", FOURTH_POWER, [[-2, 2], [-0.5, 0.5]], "1.32.0", True),
        ("onnxruntime", "unoptimised", FOURTH_POWER, [[-2, 2], [-0.5, 0.5]], None, False),
    ],
)
def test_a_reproducer_shows_a_fusion_that_is_wrong(
    describe, routes_of, run_reproducer, tmp_path, backend, route, graph, y, wrong_in, as_file
):
    if wrong_in and describe(backend).identity.version != wrong_in:
        pytest.skip(f"the fault is one of version {wrong_in}")
    onnx.save(exported(graph), tmp_path / "m.onnx")
    y = np.array(y, np.float64)
    expected = Expected("y", "float32", y.shape, y, y - 1e-4, y + 1e-4, np.ones(y.shape, bool))
    shown = GraphDemonstration("m.onnx" if as_file else graph, {"x": X}, (expected,), "fault", "")
    done = run_reproducer(routes_of(backend)[route].reproducer(shown))
    assert (done.returncode, "y is wrong" in done.stderr) == ((1, True) if wrong_in else (0, False)), (
        done.stderr
    )
