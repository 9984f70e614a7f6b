"""Quantised models are judged in pieces."""

import numpy as np
import pytest

from opconform.results.verdicts import Verdict

LAYERS, WIDTH = 8, 64


@pytest.fixture
def dynamic(saved):
    rng, lines, weights = np.random.default_rng(0), [], {}
    for i in range(LAYERS):
        weights[f"w{i}"] = rng.integers(-63, 64, (WIDTH, WIDTH), np.int8)
        weights[f"s{i}"] = np.float32((1 + i / 100) / 200)
        lines.append(
            f"q{i}, k{i}, z{i} = DynamicQuantizeLinear(x{i}) m{i} = Mul(k{i}, s{i}) "
            f"n{i} = MatMulInteger(q{i}, w{i}, z{i}) f{i} = Cast<to = 1>(n{i}) p{i} = Mul(f{i}, m{i}) "
            f"x{i + 1} = Tanh(p{i})"
        )
    head = f"m (float[32, {WIDTH}] x0) => (float[32, {WIDTH}] x{LAYERS})"
    return saved(f"{head} {{ {' '.join(lines)} }}", **weights)


@pytest.mark.parametrize("seed", range(3))
def test_a_correct_runtime_passes_in_every_piece(dynamic, checked, seed):
    model = checked(dynamic, "onnxruntime", seed).model
    assert [each.verdict for each in model.pieces] == [Verdict.PASS] * LAYERS
    assert (model.verdict, model.faults) == (Verdict.PASS, [])


def test_a_scale_that_is_two_percent_off_hides_end_to_end_but_not_in_its_piece(dynamic, checked, kernels):
    backend = kernels(
        "def multiply(a, b): return a * b * np.float32(1.02 if np.all(b == np.float32(1.02 / 200)) else 1)"
    )
    model = checked(dynamic, backend).model
    assert (model.verdict, model.outputs[0].ratio < model.limit) == (Verdict.WRONG_VALUE, True)
    assert [each.name for each in model.pieces if each.verdict == Verdict.WRONG_VALUE] == ["x3"]
    assert [[model.nodes[i].name for i in fault.places[0]] for fault in model.faults] == [["m2"]]


def test_a_static_model_is_cut_after_each_pair_so_that_its_fusions_stay(saved, checked):
    text = """m (float[16, 64] x) => (float[16, 64] y) {
        qx = QuantizeLinear(x, s, z)  dx = DequantizeLinear(qx, s, z)  dw = DequantizeLinear(w, t)
        p = MatMul(dx, dw)  qp = QuantizeLinear(p, s, z)  y = DequantizeLinear(qp, s, z)
    }"""
    w = np.random.default_rng(0).integers(-63, 64, (64, 64), np.int8)
    model = checked(saved(text, s=0.03, z=np.uint8(128), w=w, t=0.003), "onnxruntime").model
    assert (model.verdict, [each.name for each in model.pieces]) == (Verdict.PASS, ["dx", "y"])


def test_the_faults_of_a_quantised_transformer_on_mnn_have_their_causes_named(saved, checked):
    text = """m (int64[1, 6] ids) => (float[1, 6, 2] y) {
        rows = Gather(table, ids)  x = DequantizeLinear(rows, step, middle)
        q, k, z = DynamicQuantizeLinear(x)  m = Mul(k, s)
        n = MatMulInteger(q, w, z, zero)  f = Cast<to = 1>(n)  y = Mul(f, m)
    }"""
    rng = np.random.default_rng(0)
    table, w = rng.integers(0, 256, (8, 512), np.uint8), rng.integers(1, 64, (512, 2), np.int8)
    file = saved(text, table=table, step=0.01, middle=np.uint8(128), s=0.02, w=w, zero=np.int8(0))
    results = checked(file, "mnn")
    assert results.model.verdict == Verdict.WRONG_VALUE
    assert [finding.cause for finding in results.findings] == [
        "mnn-uint8-tensor-is-not-repacked",
        "mnn-int8-product-removes-its-offset-twice",
    ]
    (harmless,) = [fault for fault in results.model.faults if not fault.reaches_outputs]
    assert harmless.source == "source/shape/ShapeDynamicQuant.cpp"


@pytest.mark.parametrize("seed", range(3))
def test_a_requantisation_within_one_step_is_no_failure(saved, checked, seed):
    text = """m (float[1, 10] x) => (float[1, 10] y) {
        qx = QuantizeLinear(x, s, z)  dx = DequantizeLinear(qx, s, z)  p = Softmax(dx)
        qp = QuantizeLinear(p, t, zero)  y = DequantizeLinear(qp, t, zero)
    }"""
    file = saved(text, s=0.03, z=np.uint8(128), t=1 / 255, zero=np.uint8(0))
    model = checked(file, "onnxruntime", seed).model
    assert {model.verdict, model.outputs[0].verdict} <= {Verdict.PASS, Verdict.APPROXIMATE}
