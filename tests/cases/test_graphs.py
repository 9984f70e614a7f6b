import numpy as np
import pytest

from opconform.cases.generator import CaseId
from opconform.cases.graphs.chains import DISTINCT_SIZES, chains_of
from opconform.cases.graphs.filling import filled
from opconform.cases.graphs.generator import anchors, graph_case, graph_count, graph_dtypes, ops_in
from opconform.cases.library import open_library
from opconform.spec.inference import infer
from opconform.spec.tensor import Tensor

LIBRARY = open_library()
CENTRED = """
op: {op}
types: {{T: [float64]}}
inputs: {{x: {{dtype: T}}}}
attrs: {{scale: {{type: float, default: 3}}}}
outputs: {{y: {{dtype: T, shape: shape(x)}}}}
define: {{y: "scale * (x - reduce_mean(x, range(rank(x)), keepdims=true))"}}
"""


def drawn(op, index, seed=0, dtype="float32", library=LIBRARY):
    return graph_case(library, CaseId(seed, op, "fused", dtype, index))


def default_graphs(op, dtype="float32", library=LIBRARY):
    count = graph_count(library, op, dtype)
    return [drawn(op, index, 0, dtype, library).graph for index in range(count)]


def structure(graph):
    return graph.nodes, graph.inputs, graph.outputs, graph.types


def ops(graph):
    return [node.op for node in graph.nodes]


def shapes(graph, node):
    return [graph.types[name].shape for name in node.inputs]


def test_every_chain_of_the_table_gives_a_case():
    chains = [(op, chain) for op in LIBRARY for chain in chains_of(op)]
    assert len(chains) > 100
    for op, chain in chains:
        draft = chain.traced(LIBRARY, "float32", DISTINCT_SIZES)
        assert filled(LIBRARY, draft, "float32", np.random.default_rng(1)), (op, chain.name)


def test_graphs_are_valid_and_hold_only_the_ops_that_their_anchor_lists():
    for op in anchors(LIBRARY):
        listed = set(ops_in(LIBRARY, op))
        for dtype in graph_dtypes(LIBRARY, op):
            count = graph_count(LIBRARY, op, dtype)
            for index in (*range(0, count, 41), count + 1000):
                case = drawn(op, index, 5, dtype)
                graph = case.graph
                assert case.inputs[0].dtype == dtype and set(graph.ops) <= listed
                arrays = {**graph.constants, **dict(zip(graph.inputs, case.inputs, strict=True))}
                assert all(Tensor.of(array).type == graph.types[name] for name, array in arrays.items())
                for node in graph.nodes:
                    inputs = [Tensor.of(arrays[name]) for name in node.inputs]
                    types = infer(LIBRARY[node.op].taking(node.given), inputs, node.attrs)
                    for name, tensor in zip(node.outputs, types, strict=True):
                        assert graph.types[name] == tensor
                        arrays[name] = np.ones(tensor.shape, tensor.dtype)


def test_a_default_run_stays_cheap():
    counts = [
        graph_count(LIBRARY, op, dtype) for op in anchors(LIBRARY) for dtype in graph_dtypes(LIBRARY, op)
    ]
    assert 5000 < sum(counts) < 9000
    assert graph_count(LIBRARY, "matmul", "float32", cases=30) == 30


def test_a_case_is_a_function_of_its_id():
    for index in (3, 100, 5000):
        first, again = drawn("gelu", index), drawn("gelu", index, library=open_library())
        assert structure(first.graph) == structure(again.graph)
        assert all(map(np.array_equal, first.inputs, again.inputs))


def test_the_seed_gives_the_walk_its_values_and_later_cases_their_structure():
    for index in range(0, 300, 7):
        first, other = drawn("matmul", index), drawn("matmul", index, seed=1)
        assert structure(first.graph) == structure(other.graph)
    assert not np.array_equal(drawn("matmul", 0).inputs[0], drawn("matmul", 0, seed=1).inputs[0])
    assert len({str(structure(drawn("matmul", 5000, seed).graph)) for seed in range(10)}) > 5


def test_a_bias_is_laid_along_the_wrong_axis_of_a_square_product():
    assert any(
        ops(graph) == ["matmul", "add"]
        and [shapes(graph, node) for node in graph.nodes] == [[(2, 2), (2, 2)], [(2, 2), (2, 1)]]
        and len(graph.constants) == 2
        for graph in default_graphs("matmul")
    )


@pytest.fixture(scope="module")
def layer_norms():
    chain = ["reduce_mean", "subtract", "pow", "reduce_mean", "add", "sqrt", "divide", "multiply", "add"]
    return [graph for graph in default_graphs("layer_norm") if ops(graph)[:9] == chain]


def test_the_layer_norm_chain_gets_an_exponent_of_four(layer_norms):
    exponents = [graph.constants.get(graph.nodes[2].inputs[1]) for graph in layer_norms]
    assert any(np.array_equal(exponent, 4) for exponent in exponents)


def test_an_axis_changes_in_one_mean_and_in_both(layer_norms):
    axes = {(graph.nodes[0].attrs["axes"], graph.nodes[3].attrs["axes"]) for graph in layer_norms}
    assert {((1,), (-1,)), ((-1,), (1,)), ((1,), (1,))} <= axes


def test_each_inner_result_becomes_an_output(layer_norms):
    for position in range(8):
        assert any(graph.nodes[position].outputs[0] in graph.outputs for graph in layer_norms)


@pytest.mark.parametrize("op", ["centred", "gelu"])
def test_an_own_composite_gets_the_changes_of_its_own_define(tmp_path, op):
    (tmp_path / "own.yaml").write_text(CENTRED.format(op=op))
    library = open_library([tmp_path])
    assert graph_dtypes(library, op) == ["float64"]
    graphs = default_graphs(op, "float64", library)
    assert ops(graphs[0]) == ["reduce_mean", "subtract", "multiply"]
    assert ["reduce_sum", "subtract", "multiply"] in map(ops, graphs)


def test_a_primitive_that_no_chain_is_filed_under_is_no_anchor():
    assert graph_dtypes(LIBRARY, "sin") == []
