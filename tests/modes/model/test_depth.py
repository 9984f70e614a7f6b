"""Errors that a step is allowed, and that add up with depth instead of cancelling."""

from textwrap import dedent

import numpy as np
import pytest

from opconform.results.verdicts import Verdict

LAYERS = 100
ROTATION = np.linalg.qr(np.random.default_rng(0).standard_normal((16, 16)))[0].astype(np.float32)
PRODUCT_AND_TANH = "p{i} = MatMul(x{i}, w) x{next} = Tanh(p{i})"


@pytest.fixture
def repeated(saved):
    def repeated(layer, count=LAYERS, **weights):
        layers = " ".join(layer.format(i=i, next=i + 1) for i in range(count))
        return saved(f"m (float[16, 16] x0) => (float[16, 16] x{count}) {{ {layers} }}", **weights)

    return repeated


def tanh_times(factor):
    return f"def tanh(x): return (np.tanh(x.astype(float)) * ({factor})).astype(x.dtype)"


# One tanh may be off by 5 times float32's epsilon, of which its last rounding takes a half.
@pytest.mark.parametrize(
    ("factor", "verdict"),
    [("1 - 4.5 * 2**-23", Verdict.PASS), ("1 + 3e-5", Verdict.APPROXIMATE), ("1.0003", Verdict.WRONG_VALUE)],
)
def test_a_stack_gets_the_verdict_of_its_biased_tanh(repeated, checked, kernels, factor, verdict):
    model = checked(repeated(PRODUCT_AND_TANH, w=ROTATION), kernels(tanh_times(factor))).model
    assert model.verdict == verdict
    blamed = [model.nodes[position].op_type for f in model.faults for (position,) in f.places]
    assert blamed == ["Tanh"] * LAYERS * (verdict == Verdict.WRONG_VALUE)


def test_a_bias_that_a_norm_does_not_remove(repeated, checked, kernels):
    layer = "t{i} = Tanh(x{i}) x{next} = LayerNormalization<epsilon = 1e-9>(t{i}, small, zero)"
    file = repeated(layer, small=[0.05] * 16, zero=[0] * 16)
    model = checked(file, kernels(tanh_times("1 + 4.5 * 2**-23 * np.sign(x)"))).model
    assert (model.verdict, model.faults) == (Verdict.PASS, [])


def test_adding_one_number_again_and_again_rounds_alike(repeated, checked, kernels):
    model = checked(repeated("x{next} = Add(x{i}, step)", 600, step=0.1), kernels()).model
    assert (model.verdict, model.faults) == (Verdict.PASS, [])


def test_a_fault_is_not_put_down_to_a_bias_that_could_do_as_much(saved, checked, kernels):
    layers = " ".join(PRODUCT_AND_TANH.format(i=i, next=i + 1) for i in range(LAYERS))
    text = f"m (float[16, 16] x0) => (float[16, 16] y) {{ {layers} y = Add(x{LAYERS}, zero) }}"
    backend = kernels("def add(a, b): return (a + b) * np.float32(1 + 150 * 2**-23)")
    model = checked(saved(text, w=ROTATION, zero=0), backend).model
    assert (model.verdict, [fault.places for fault in model.faults]) == (
        Verdict.WRONG_VALUE,
        [[[2 * LAYERS]]],
    )


def test_a_bias_adds_up_within_one_recurrent_node(saved, checked, kernels):
    text = "m (float[120, 16, 1] x) => (float[1, 16, 16] h) { y, h = RNN<hidden_size = 16>(x, w, r) }"
    file = saved(text, w=np.full((1, 16, 1), 0.01, np.float32), r=ROTATION[None])
    rnn = """
        def rnn(x, w, r):
            states = [np.zeros((16, 16), np.float32)]
            for step in x:
                states.append(tanh(step @ w[0].T + states[-1] @ r[0].T))
            return np.stack(states[1:])[:, None], states[-1][None]
    """
    model = checked(file, kernels(dedent(rnn) + tanh_times("1 + 4.5 * 2**-23"))).model
    assert (model.verdict, model.nodes[0].verdict) == (Verdict.PASS, Verdict.PASS)


@pytest.mark.parametrize(("gain", "verdict"), [(1, Verdict.PASS), (1.1, Verdict.WRONG_VALUE)])
def test_a_float16_recurrence_has_no_bias_to_hide_a_fault_in(saved, checked, kernels, gain, verdict):
    text = (
        "m (float16[100, 16, 1] x) => (float16[100, 1, 16, 16] y) { y, h = RNN<hidden_size = 16>(x, w, r) }"
    )
    file = saved(text, w=np.full((1, 16, 1), 0.01, np.float16), r=ROTATION[None].astype(np.float16))
    rnn = f"""
        DTYPES = ["float16"]
        def rnn(x, w, r):
            states, w, r = [np.zeros((16, 16), x.dtype)], w[0].T.astype("f4"), r[0].T.astype("f4")
            for step in x:
                states.append(np.tanh({gain} * (step @ w) + states[-1] @ r).astype(x.dtype))
            return np.stack(states[1:])[:, None], states[-1][None]
    """
    assert checked(file, kernels(dedent(rnn))).model.verdict == verdict
