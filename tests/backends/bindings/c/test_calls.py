"""Each feature of a C binding, on compiled kernels: the verdict, and a reproducer that agrees."""

import shutil
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest

from opconform.backends.protocol import UnavailableError
from opconform.workers import Launch, Worker

HERE = Path(__file__).parent
X = [1, -2, 3]


@pytest.fixture(scope="module")
def probes(build, tmp_path_factory):
    # The reproducer's command has to quote this.
    folder = tmp_path_factory.mktemp("probes") / "it's $here"
    folder.mkdir()
    build(HERE / "probes.c", folder / "probes.so")
    return Path(shutil.copy(HERE / "probes.yaml", folder))


def case(route, verdict="pass", message="", op="negative", check="forward", inputs=(X,), **attrs):
    return pytest.param(op, check, route, inputs, attrs, verdict, message, id=route)


@pytest.mark.parametrize(
    ("op", "check", "route", "inputs", "attrs", "verdict", "message"),
    [
        case("negate"),
        case("negate_past_the_end", "crash"),
        case("negate_before_the_start", "corrupted", "before the start of y"),
        case("negate_all_but_one", "wrong_value", "1.5365"),
        case("negate_and_spoil", "corrupted", "the input x was changed"),
        case("negate_in_place"),
        case("negate_refusing", "rejected", "negate_refusing returned status -22 (EINVAL)"),
        case("negate_with_one"),
        case("negate_true"),
        case("negate_one"),
        case("negate_bits", inputs=[np.array(X, ml_dtypes.bfloat16)]),
        case("negate_aligned", "rejected"),
        case("negate_job"),
        case("plan_run"),
        case("transposed", inputs=[np.arange(24, dtype=np.float32).reshape(2, 3, 4)]),
        case("total", op="reduce_sum", axes=(0,)),
        case("add_to", op="reduce_sum", axes=(0,)),
        case("join", op="concat", inputs=[X, [], [4]], axis=0),
        case("pick", op="take", inputs=[X, np.array([2, 0])], axis=0),
        case("times", op="exp", check="gradient", dy=X),
        case("times_and_spoil", "corrupted", "the input y was changed", op="exp", check="gradient", dy=X),
        case("times", op="multiply", check="gradient", inputs=[X, [4, 5, 6]], dy=X),
    ],
)
def test_a_kernel_and_its_reproducer(
    probes, try_case, reproducer_of, run_reproducer, op, check, route, inputs, attrs, verdict, message
):
    outcome = try_case(str(probes), op, check, route, *inputs, **attrs)
    assert outcome.verdict == verdict
    assert message in outcome.message
    done = run_reproducer(reproducer_of(str(probes), op, check, route, *inputs, **attrs))
    assert (done.returncode == 0) == (verdict == "pass"), done.stderr
    assert "Traceback" not in done.stderr


def test_a_limit_gives_its_reason_or_else_its_condition(probes, try_case):
    outcome = try_case(str(probes), "exp", "forward", "exponential", [X])
    assert (outcome.verdict, outcome.message) == ("unsupported", "vectors only")
    outcome = try_case(str(probes), "reduce_sum", "forward", "total", [X], axes=(0,))
    assert outcome.message == "the kernel needs size(y) == 1"


def test_the_backend_is_named_after_the_file(probes, describe):
    identity = describe(str(probes)).identity
    assert (identity.name, identity.version, identity.pinned) == ("probes", "1.10", False)


def test_buffers_can_be_aligned(probes, try_case, reproducer_of, run_reproducer):
    aligned = probes.with_name("aligned.yaml")
    aligned.write_text(f"alignment: 64\n{probes.read_text()}")
    for route, verdict in (("negate_aligned", "pass"), ("negate_past_the_end", "corrupted")):
        arguments = (str(aligned), "negative", "forward", route, X)
        assert try_case(*arguments).verdict == verdict
        assert run_reproducer(reproducer_of(*arguments)).returncode == (verdict != "pass")


@pytest.mark.parametrize(
    ("library", "symbol", "message"),
    [
        ("probe.so", "negate", r":1: there is no library .*probe\.so; did you mean 'probes\.so'"),
        ("probes.c", "negate", r":1: 'probes\.c' is not a shared library"),
        ("probes.yaml", "negate", r":1: cannot load the library"),
        ("probes.so", "nagate", r":3: probes\.so does not export 'nagate'; did you mean 'negate'"),
        ("probes.so", "free", r":3: probes\.so does not export 'free'"),
    ],
)
def test_what_is_missing_is_named_with_its_line(probes, library, symbol, message):
    binding = probes.with_name("missing.yaml")
    binding.write_text(f"library: {library}\nops:\n  negative: void {symbol}(const float *x, float *y)\n")
    with (
        pytest.raises(UnavailableError, match=rf"missing\.yaml{message}"),
        Worker(Launch(str(binding))) as worker,
    ):
        worker.describe()
