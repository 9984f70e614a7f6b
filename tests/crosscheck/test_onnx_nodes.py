from dataclasses import replace

import numpy as np
import onnx
import pytest

from benchmarks.onnx_nodes.agreement import Result, as_arrays, check, shared_cases
from benchmarks.onnx_nodes.summary import BLOCK, exceptions, is_current, summary
from benchmarks.page import read_block
from opconform.backends.onnx.importing import model_of, translate
from opconform.backends.onnx.importing.table import FIRST_READ


@pytest.fixture(scope="module")
def cases():
    return {case.name: case for case in shared_cases()}


@pytest.fixture(scope="module")
def results(library, cases):
    return [check(library, case) for case in cases.values()]


def test_every_case_agrees(results):
    assert [(result.name, result.reason) for result in results if result.status == "disagrees"] == []
    assert sum(result.status == "interval" for result in results) > len(results) / 2


def test_a_row_reads_only_the_inputs_that_the_table_lists(library, cases, results):
    """A workload computes only those, and gives a row zeros for the others."""
    for result in results:
        case = cases[f"test_{result.name}"]
        if result.status == "outside":
            continue
        model, (node,) = model_of(case.model), case.model.graph.node
        arrays = dict(zip((x.name for x in model.inputs), as_arrays(case.data_sets[0][0]), strict=True))
        unread = [name for name in node.input[: FIRST_READ.get(node.op_type)] if name]
        zeros = {name: np.zeros_like(arrays[name]) for name in unread}
        model = replace(model, outputs=(next(filter(None, node.output)),))
        real, blind = (translate(library, model, node, each, unread) for each in (arrays, arrays | zeros))
        assert (real.nodes, real.types) == (blind.nodes, blind.types), result.name


def test_the_published_figures_are_current(results):
    assert is_current(read_block(BLOCK), results), (
        "docs/explanation/validation.md is stale: regenerate it with `make onnx-nodes`"
    )


@pytest.mark.parametrize(
    ("change", "status"),
    [
        (lambda y: y, "interval"),
        (lambda y: y * 1.0001, "tolerance"),
        (lambda y: y * 1.01, "disagrees"),
        (lambda y: y[None], "disagrees"),
        (lambda y: y.astype("float64"), "disagrees"),
    ],
)
def test_a_changed_output_is_noticed(library, cases, change, status):
    ((inputs, (y,)),) = cases["test_add"].data_sets
    assert check(library, replace(cases["test_add"], data_sets=[(inputs, [change(y)])])).status == status


def test_a_newer_onnx_may_add_cases_but_no_fewer_may_agree(monkeypatch):
    agreeing = Result("edge_pad", "Pad", "interval", "")
    added = Result("wrap_pad", "Pad", "outside", "the mode `wrap`")
    block = summary([agreeing])
    assert is_current(block, [agreeing])
    assert not is_current(block, [agreeing, added])
    monkeypatch.setattr(onnx, "__version__", "99.0")
    assert is_current(block, [agreeing, added])
    assert not is_current(block, [replace(agreeing, status="outside"), added])


def test_a_case_that_is_not_judged_is_listed_with_its_reason():
    results = [Result("edge_pad", "Pad", "interval", ""), Result("wrap_pad", "Pad", "outside", "its mode")]
    assert exceptions(results) == ["Pad, wrap_pad: its mode"]
