"""Models, generated graphs and workloads give on a cluster what they give here."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import onnx
import pytest

from opconform.gate.merging import merge
from opconform.modes.model.checking import ModelRequest, check_model
from opconform.modes.run import run
from opconform.plan import Request
from opconform.spec.errors import UsageError
from opconform.workers import fingerprints_of
from opconform.workers.dask import cluster as cluster_module

# ONNX Runtime turns (1 / a) * b into b / a, which differs for integers.
RECIPROCAL = """<ir_version: 9, opset_import: ["" : 17]>
m (int32[4] x) => (int32[4] y) <int32 one = {1}> { a = Abs(x)  s = Add(a, c)  r = Div(one, s)  y = Mul(r, s) }
"""
CALLS = "calls:\n- {op: negative, shapes: {x: [3, 50]}}\n- {op: abs, shapes: {x: [7]}}\n"
KERNELS = "def negative(x): return -x\ndef abs(x): return x.__abs__()\n"


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Paths are relative, and the Dask workers are in another folder."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def model(describe):
    describe("onnxruntime")
    proto = onnx.parser.parse_model(RECIPROCAL)
    proto.graph.initializer.append(onnx.numpy_helper.from_array(np.full(4, 2, np.int32), "c"))
    onnx.save(proto, "m.onnx", save_as_external_data=True, location="weights", size_threshold=0)
    return ModelRequest(Path("m.onnx"))


def timeless(results):
    return replace(results, seconds=0)


def test_a_wrong_model(cluster, model):
    local = check_model(model, Request(["onnxruntime"]))
    assert [finding.ops for finding in local.findings] == [["divide", "multiply"]]
    assert timeless(check_model(model, Request(["onnxruntime"], scheduler=cluster.address))) == timeless(
        local
    )


def test_a_model_whose_weights_differ_there_is_refused(cluster, model, monkeypatch):
    def here(paths, modules):
        return {
            name: "0" if name.endswith("weights") else each for name, each in ours(paths, modules).items()
        }

    ours = fingerprints_of
    monkeypatch.setattr(cluster_module, "fingerprints_of", here)
    with pytest.raises(UsageError, match=r"weights is \w+ there, and 0 here"):
        check_model(model, Request(["onnxruntime"], scheduler=cluster.address))


def test_generated_graphs(cluster, describe):
    describe("onnxruntime")
    request = Request(["onnxruntime"], ["multiply"], ["fused"], cases=20)
    local = run(request)
    assert local.findings and not local.errors
    assert timeless(run(replace(request, scheduler=cluster.address))) == timeless(local)


def test_a_workload_in_shards(cluster):
    Path("calls.yaml").write_text(CALLS)
    Path("mine.py").write_text(KERNELS)
    request = Request(["mine.py"], checks=["forward"], workloads=[Path("calls.yaml")])
    local = run(request)
    shards = [run(replace(request, scheduler=cluster.address, shard=(number, 2))) for number in (1, 2)]
    assert all(shard.judged for shard in shards)
    assert timeless(merge([("shard", each) for each in shards])) == timeless(local)


def test_a_reproducer_is_tried_where_the_kernels_are(cluster, verifying):
    Path("calls.yaml").write_text("calls: [{op: abs, shapes: {x: [7]}}]")
    # Only the Dask workers have this variable, so the fault does not show here.
    Path("mine.py").write_text(
        "import os\ndef abs(x): return x if 'MACHINE' in os.environ else x.__abs__()\n"
    )
    request = Request(
        ["mine.py"], checks=["forward"], workloads=[Path("calls.yaml")], scheduler=cluster.address
    )
    assert {finding.reproducer.verified for finding in run(request).findings} == {True}
