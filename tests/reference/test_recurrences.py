"""Long recurrences with real weights: a correct kernel passes, and a small fault at the end does not."""

import numpy as np
import pytest

from opconform import load_specs
from opconform.spec.errors import SpecError

STEPS, BATCH, FEATURES, HIDDEN = 100, 2, 8, 64
GATES = {"rnn": 1, "gru": 3, "lstm": 4}


@pytest.fixture(scope="module")
def specs():
    return load_specs()


def layer(op, dtype=np.float32, gain=1):
    """x, w and r, with PyTorch's initial weights times the gain."""
    rng, rows = np.random.default_rng(0), GATES[op] * HIDDEN
    w, r = (gain * rng.uniform(-1, 1, (1, rows, n)) / HIDDEN**0.5 for n in (FEATURES, HIDDEN))
    return [each.astype(dtype) for each in (rng.standard_normal((STEPS, BATCH, FEATURES)), w, r)]


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def cell(op, x, states, w, r):
    h = states[0]
    if op == "rnn":
        return [np.tanh(x @ w.T + h @ r.T)]
    if op == "gru":
        update, reset, _ = np.split(sigmoid(x @ w.T + h @ r.T), 3, 1)
        return [(1 - update) * np.tanh(x @ w.T + (reset * h) @ r.T)[:, -HIDDEN:] + update * h]
    i, o, f, g = np.split(x @ w.T + h @ r.T, 4, 1)
    c = sigmoid(f) * states[1] + sigmoid(i) * np.tanh(g)
    return [sigmoid(o) * np.tanh(c), c]


def kernel(op, x, w, r, forgets_at=None):
    """It holds its states in float32, whatever it stores."""
    states, y = [np.zeros((BATCH, HIDDEN), np.float32)] * (2 if op == "lstm" else 1), []
    for step, row in enumerate(x.astype(np.float32)):
        if step == forgets_at:
            states = [*states[:-1], 0 * states[-1]]
        states = cell(op, row, states, w[0].astype(np.float32), r[0].astype(np.float32))
        y.append(states[0])
    return [np.array(y, x.dtype)[:, None], *(each[None].astype(x.dtype) for each in states)]


@pytest.mark.parametrize(("op", "gain"), [("rnn", 1), ("rnn", 5), ("gru", 3), ("lstm", 1), ("lstm", 3)])
def test_the_last_step_is_held_to_a_tenth_of_a_percent(specs, op, gain):
    inputs = layer(op, gain=gain)
    y, *last = kernel(op, *inputs)
    assert specs[op].judge([y, *last], *inputs).verdict == "pass"
    y[-1] *= 1.001
    last[0] *= 1.001
    judgement = specs[op].judge([y, *last], *inputs)
    assert judgement.verdict == "wrong_value"
    assert judgement.message.startswith(f"y[{STEPS - 1},")


@pytest.mark.parametrize("dtype", [np.float32, np.float16])
def test_a_cell_that_is_not_carried_across_a_block_of_steps_is_wrong(specs, dtype):
    inputs = layer("lstm", dtype)
    assert specs["lstm"].judge(kernel("lstm", *inputs), *inputs).verdict == "pass"
    assert specs["lstm"].judge(kernel("lstm", *inputs, forgets_at=96), *inputs).message.startswith("y[96,")


def test_a_reverse_direction_that_starts_in_the_padding_is_wrong(specs):
    x, w, r = layer("gru")
    options = {"sequence_lens": np.int32([STEPS - 1] * BATCH), "direction": "reverse"}
    for start, verdict in ((STEPS - 2, "pass"), (STEPS - 1, "wrong_value")):
        y, y_h = kernel("gru", x[start::-1], w, r)
        padded = np.concatenate([y[::-1][: STEPS - 1], 0 * y[:1]])
        assert specs["gru"].judge([padded, y_h], x, w, r, **options).verdict == verdict


def test_the_gradient_of_a_long_damped_layer_is_sharp_back_to_its_first_step(specs):
    x, w, r = layer("lstm")
    inputs = (x, w, r / np.float32(HIDDEN**0.5))
    dy = [np.ones(y.shape, np.float32) for y in specs["lstm"].infer(*inputs)]
    dx = specs["lstm"].evaluate_vjp(dy, *inputs)[0].value.astype(np.float32)
    for factor, verdict in ((1.001, "approximate"), (1.02, "wrong_value")):
        changed = np.concatenate([dx[:1] * np.float32(factor), dx[1:]])
        assert specs["lstm"].judge_vjp([changed, None, None], dy, *inputs).verdict == verdict


def own_op(tmp_path, formula):
    (tmp_path / "own.yaml").write_text(
        "op: own\ntypes: {T: [floating]}\ninputs: {x: {dtype: T}}\n"
        f"outputs: {{y: {{dtype: T, shape: shape(x)}}}}\ndefine:\n  y: >-\n    {formula}\n"
    )
    return load_specs(tmp_path)["own"]


SCAN = "scan(lambda item, total: [total / 2 + item], [x], [constant(0)]{})"


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (SCAN.format("") + "['after'][0]", [4, 4, 3]),
        (SCAN.format("") + "['before'][0]", [0, 4, 4]),
        (SCAN.format(", true") + "['after'][0]", [5.25, 2.5, 1]),
        (SCAN.format(", where=x != 4") + "['after'][0]", [0, 2, 2]),
    ],
)
def test_a_scan_in_an_own_spec(tmp_path, formula, expected):
    assert own_op(tmp_path, formula).evaluate(np.float32([4, 2, 1]))[0].value.tolist() == expected


def test_a_state_that_is_changed_on_its_way_out_is_not_taken_for_the_kernels_own(tmp_path):
    op = own_op(tmp_path, "abs(scan(lambda item, total: [total + item], [x], [constant(0)])['after'][0])")
    x = np.full(40, -0.1, np.float32)
    assert op.judge(np.abs(np.cumsum(x)), x).verdict == "pass"


@pytest.mark.parametrize(
    ("step", "problem"),
    [
        ("lambda item: [item]", "takes 1 tensors, but is given 2"),
        ("lambda item, total: total", "must give a list like the initial states"),
        ("lambda *items: items", "only plain names"),
    ],
)
def test_a_wrong_step_is_an_error_of_the_spec(tmp_path, step, problem):
    with pytest.raises(SpecError, match=problem):
        own_op(tmp_path, f"scan({step}, [x], [constant(0)])['after'][0]").evaluate(np.float32([1, 2]))
