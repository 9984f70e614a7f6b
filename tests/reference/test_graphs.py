"""An optimiser's legitimate rewrites stay inside the intervals of a graph, and its mistakes do not."""

import numpy as np
import pytest

from opconform.graphs.graph import Node
from opconform.reference.graphs import graph_values

SCALE_AND_SHIFT = [
    Node("matmul", ("x", "w"), ("t",)),
    Node("multiply", ("t", "a"), ("u",)),
    Node("add", ("u", "b"), ("y",)),
]
TWO_SHIFTS = [Node("add", ("x", "a"), ("t",)), Node("add", ("t", "b"), ("y",))]
SHIFT_AND_SCALE = [Node("add", ("x", "a"), ("t",)), Node("multiply", ("t", "b"), ("y",))]


def inside(library, nodes, arrays, got):
    y = graph_values(library, nodes, arrays)["y"]
    return (y.low <= got) & (got <= y.high)


def from_the_bias(x, w, a, b):
    """The scale is folded into the weights, and the sum starts from the bias."""
    total = np.broadcast_to(b, (len(x), len(b)))
    for column, row in zip(x.T, w * a, strict=True):
        total = total + column[:, None] * row
    return total


@pytest.mark.parametrize("whole", [False, True])
@pytest.mark.parametrize("bias", [0, 1, 1e4])
def test_a_scale_and_a_bias_may_be_folded_into_a_product(library, whole, bias):
    rng = np.random.default_rng(0)
    x, w = (rng.integers(-3, 4, shape) if whole else rng.normal(size=shape) for shape in ((200, 30), (30, 8)))
    arrays = {"x": x, "w": w, "a": rng.normal(size=8), "b": bias * rng.normal(size=8)}
    arrays = {name: array.astype(np.float32) for name, array in arrays.items()}
    assert inside(library, SCALE_AND_SHIFT, arrays, from_the_bias(**arrays)).all()
    assert not inside(library, SCALE_AND_SHIFT, arrays, from_the_bias(**arrays) * 1.0002).all()


@pytest.mark.parametrize(
    ("nodes", "rewritten"),
    [(TWO_SHIFTS, lambda x, a, b: x + (a + b)), (SHIFT_AND_SCALE, lambda x, a, b: x * b + a * b)],
)
def test_constants_may_be_regrouped_though_the_written_form_cancels(library, nodes, rewritten):
    rng = np.random.default_rng(0)
    a, b = rng.normal(size=(2, 500)).astype(np.float32)
    arrays = {"x": np.nextafter(-a, 0), "a": a, "b": b / 1000}
    assert inside(library, nodes, arrays, rewritten(**arrays)).all()


def test_a_convention_that_the_route_leaves_open_may_go_either_way(library):
    nodes = [Node("divide", ("a", "b"), ("y",))]
    arrays = {"a": np.array(-7, np.int32), "b": np.array(2, np.int32)}
    open_, floor = (
        graph_values(library, nodes, arrays, chosen)["y"]
        for chosen in ({}, {"divide": {"integer_division": "floor"}})
    )
    assert (open_.low, open_.high, floor.low, floor.high) == (-4, -3, -4, -4)
