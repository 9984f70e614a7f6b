"""Whether a model is right. A file of kernels stands for a runtime with a known fault."""

import numpy as np
import pytest

from opconform.gate.status import exit_status
from opconform.results.verdicts import Verdict

ROWS = {"rows": 16}


def names(model, fault):
    return [[model.nodes[position].name for position in place] for place in fault.places]


@pytest.mark.parametrize("backend", ["onnxruntime", "openvino", "mnn", "nd4j", "nnacl"])
def test_a_deep_model_passes_on_a_real_runtime(deep, checked, backend):
    results = checked(deep(4), backend, dims=ROWS)
    assert (results.model.verdict in (Verdict.PASS, Verdict.APPROXIMATE), exit_status(results)) == (True, 0)
    assert results.model.share_of_work > 0.9


@pytest.mark.parametrize("seed", range(3))
def test_correct_kernels_stay_well_under_the_limit(deep, checked, kernels, seed):
    model = checked(deep(), kernels(), seed, dims=ROWS).model
    assert (model.verdict, model.faults, model.share_of_nodes) == (Verdict.PASS, [], 1)
    assert 0.05 < model.outputs[0].ratio < model.limit / 2


def test_a_wrong_epsilon_is_caught_at_every_norm(deep, checked, kernels):
    backend = kernels("""
        _right = layer_norm
        def layer_norm(x, scale, bias, axis, epsilon): return _right(x, scale, bias, axis, 1e-4)
    """)
    results = checked(deep(3), backend, dims=ROWS)
    ((fault,), (finding,)) = results.model.faults, results.findings
    assert names(results.model, fault) == [["x1"], ["x2"], ["x3"]]
    assert (finding.ops, finding.count, exit_status(results)) == (["layer_norm"], 3, 1)
    assert fault.effect == results.model.outputs[0].relative < 1e-3


def test_one_weight_that_is_slightly_off_is_placed_and_a_later_fault_is_found_too(deep, checked, kernels):
    file = deep()
    backend = kernels(f"""
        import onnx as _onnx
        _graph = _onnx.load({str(file)!r}).graph
        _weights = {{w.name: _onnx.numpy_helper.to_array(w) for w in _graph.initializer}}
        def _is(x, name): return x.ndim == _weights[name].ndim and x.flat[0] == _weights[name].flat[0]
        def matmul(a, b): return a @ (b * np.float32(1.001) if _is(b, "w2") else b)
        def add(a, b): return a - b if _is(b, "c10") else a + b
    """)
    model = checked(file, backend, dims=ROWS).model
    assert [names(model, fault) for fault in model.faults] == [[["p2"]], [["b10"]]]
    small, large = (fault.effect for fault in model.faults)
    assert 1e-5 < small < 1e-2 < large


def test_a_deliberate_approximation_is_no_failure(deep, checked, kernels):
    backend = kernels("def tanh(x): return np.tanh(x) * (1 + 3e-5 * np.sin(1000 * x))")
    results = checked(deep(3), backend, dims=ROWS)
    assert (results.model.verdict, results.findings, exit_status(results)) == (Verdict.APPROXIMATE, [], 0)


def test_a_fault_that_does_not_reach_the_outputs_is_listed_and_does_not_fail(saved, checked, kernels):
    file = saved(
        "m (float[8, 8] x) => (float[8, 8] y) { t = Tanh(x) z = Mul(t, zero) y = Add(x, z) }", zero=0
    )
    results = checked(file, kernels("def tanh(x): return np.sin(x)"))
    assert (results.model.verdict, exit_status(results)) == (Verdict.PASS, 0)
    assert [(names(results.model, each), each.reaches_outputs) for each in results.model.faults] == [
        ([["t"]], False)
    ]


def test_one_wrong_element_among_many_is_caught(saved, checked, kernels):
    backend = kernels("""
        def add(a, b):
            y = a + b
            y.flat[-1] += 2e-5
            return y
    """)
    file = saved("m (float[300, 300] x) => (float[300, 300] y) { y = Add(x, c) }", c=0.1)
    assert checked(file, backend).model.verdict == Verdict.WRONG_VALUE


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ("return np.full_like(x, np.nan)", Verdict.WRONG_VALUE),
        ("return np.tanh(x).T", Verdict.WRONG_SHAPE),
        ("raise ValueError('no')", Verdict.REJECTED),
        ("import ctypes; ctypes.string_at(0)", Verdict.CRASH),
    ],
)
def test_every_kind_of_failure_is_placed(deep, checked, kernels, body, verdict):
    model = checked(deep(2), kernels(f"def tanh(x): {body}"), dims=ROWS).model
    assert (model.verdict, [names(model, fault) for fault in model.faults]) == (verdict, [[["t0"], ["t1"]]])


def test_a_close_call_may_go_either_way(saved, checked, kernels, tmp_path):
    # Each product is a whole number but for rounding, which so decides its floor.
    np.save(tmp_path / "x.npy", np.arange(1, 2001, dtype=np.float32) / np.float32(7))
    file = saved("m (float[2000] x) => (float[2000] y) { p = Mul(x, seven) y = Floor(p) }", seven=7)
    backend = kernels("def multiply(a, b): return a * b\ndef floor(x): return np.floor(x)")
    model = checked(file, backend, inputs={"x": tmp_path / "x.npy"}).model
    assert (model.verdict, model.outputs[0].largest) == (Verdict.PASS, 1)


def test_a_node_with_no_spec_is_named_and_the_rest_is_checked(saved, checked, kernels):
    file = saved("m (float[8, 8] x) => (float[8, 8] y) { n = RandomNormalLike(x) s = Add(x, n) y = Tanh(s) }")
    for backend in ("onnxruntime", kernels()):
        model = checked(file, backend).model
        assert (model.verdict, [node.name for node in model.unchecked]) == (Verdict.PASS, ["n"])
    model = checked(file, kernels("def tanh(x): return np.sin(x)")).model
    assert [names(model, fault) for fault in model.faults] == [[["y"]]]


def test_an_op_that_the_backend_lacks_is_not_counted_as_checked(saved, checked, kernels):
    results = checked(saved("m (float[8] x) => (float[8] y) { y = Exp(x) }"), kernels())
    assert (results.model.verdict, results.model.share_of_nodes, exit_status(results)) == (
        Verdict.SKIPPED,
        0,
        2,
    )


def test_where_rounding_swamps_the_outputs_the_nodes_decide(saved, checked, kernels):
    text = "m (float[64] x) => (float[64] y) { t = Tanh(x) s = Add(t, big) y = Add(s, minus) }"
    file = saved(text, big=1e8, minus=-1e8)
    model = checked(file, kernels()).model
    assert (model.verdict, model.outputs[0].verdict) == (Verdict.PASS, Verdict.SKIPPED)
    assert checked(file, kernels("def tanh(x): return np.sin(x)")).model.verdict == Verdict.WRONG_VALUE


@pytest.mark.parametrize("fill", [-1e4, -1e9, np.finfo(np.float32).min, -np.inf])
def test_a_masks_fill_hides_no_error_in_the_rest(saved, checked, kernels, fill):
    file = saved("m (float[4, 8] x) => (float[4, 8] y) { t = Tanh(x) y = Add(t, m) }", m=[0] * 5 + [fill] * 3)
    assert checked(file, kernels()).model.verdict == Verdict.PASS
    model = checked(file, kernels("def tanh(x): return np.tanh(x) * np.float32(1.001)")).model
    assert (model.verdict, [names(model, fault) for fault in model.faults]) == (
        Verdict.WRONG_VALUE,
        [[["t"]]],
    )


def test_a_masks_infinity_must_be_there(saved, checked, kernels):
    file = saved("m (float[2] x) => (float[2] y) { y = Add(x, m) }", m=[0, -np.inf])
    backend = kernels("def add(a, b): return np.where(np.isinf(b), np.float32(np.inf), a + b)")
    assert checked(file, backend).model.verdict == Verdict.WRONG_VALUE


def test_a_resize_may_round_its_coordinates(saved, checked):
    text = """m (float[1, 1, 300, 400] x) => (float[1, 1, 224, 224] y) {
        y = Resize<mode = "linear">(x, , , sizes)
    }"""
    assert checked(saved(text, sizes=np.array([1, 1, 224, 224])), "onnxruntime").model.verdict == Verdict.PASS


def test_an_output_may_be_listed_twice(saved, checked):
    file = saved("m (float[8] x) => (float[8] y, float[8] y) { y = Tanh(x) }")
    assert checked(file, "onnxruntime").model.verdict == Verdict.PASS


def test_what_follows_a_sequence_is_still_checked(saved, checked, kernels):
    file = saved(
        "m (float[4, 8] x) => (float[4, 8] y) "
        "{ s = SplitToSequence(x) c = ConcatFromSequence<axis = 0>(s) y = Tanh(c) }"
    )
    model = checked(file, "onnxruntime").model
    assert (model.outputs[0].verdict, [node.name for node in model.unchecked]) == (Verdict.PASS, ["s", "c"])
    assert checked(file, kernels("def tanh(x): return np.sin(x)")).model.verdict == Verdict.WRONG_VALUE


def test_a_fault_that_makes_a_later_input_invalid_reaches_the_outputs(saved, checked, kernels):
    text = """m (float[8] x) => (float[8] y, float[8] z) {
        t = Tanh(x)  i = Cast<to = 7>(t)  y = Gather(table, i)  z = Add(x, x)
    }"""
    backend = kernels("""
        DTYPES = ["float32", "int64"]
        def tanh(x): return x * 0 + 100
        def add(a, b): return a - b
        def take(x, indices, axis): return np.take(x, indices, axis, mode="clip")
    """)
    model = checked(saved(text, table=[1, 2]), backend).model
    assert [fault.reaches_outputs for fault in model.faults] == [True, True]


def test_a_wrong_weight_is_not_taken_for_winograds_error_under_a_large_bias(saved, checked, kernels):
    rng = np.random.default_rng(0)
    w, b = rng.standard_normal((8, 8, 3), np.float32), 100 * rng.standard_normal(8, np.float32)
    file = saved("m (float[1, 8, 40] x) => (float[1, 8, 38] y) { y = Conv(x, w, b) }", w=w, b=b)
    backend = kernels("""
        def conv1d(x, w, strides, pads, dilations, groups, bias):
            windows = np.lib.stride_tricks.sliding_window_view(x, 3, 2)
            return np.einsum("ncwk,ock->now", windows, w * np.float32(1.001)) + bias[:, None]
    """)
    assert checked(file, backend).model.verdict == Verdict.WRONG_VALUE
