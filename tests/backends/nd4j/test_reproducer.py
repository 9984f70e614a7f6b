"""Each program that runs costs a JVM and a compilation, so each test covers several things."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from opconform.backends.description import needs_of
from opconform.backends.jvm.reproducer.frame import JavaCommand
from opconform.backends.jvm.reproducer.listing import Listing
from opconform.backends.jvm.reproducer.text import comment, elements
from opconform.backends.nd4j.reproducer.nd4j_program import reproducer
from opconform.backends.nd4j.table import ROUTES
from opconform.backends.protocol import Demonstration, Expected
from opconform.cases.case import input_labels
from opconform.cases.generator import CaseId, valid_case
from opconform.cases.seeded import Seeded
from opconform.checks import call_of, why_unsupported
from opconform.spec.dtypes import NUMPY_DTYPES
from opconform.spec.tensor import Tensor
from opconform.workers import Launch, Reproduce

HOSTILE = 'a */ b \\u000a class X {\n} \\u \\\\u0022 "é" \u2028\r\x00 ' + "\\" * 301 + "u"


@pytest.fixture
def run_case(reproducer_of, run_reproducer, tmp_path):
    def run_case(*arguments, **attrs):
        written = reproducer_of("nd4j", *arguments, **attrs)
        done = run_reproducer(written)
        assert [file.name for file in tmp_path.iterdir()] == [written.filename]
        assert "expected" in done.stdout, done.stderr
        return done

    return run_case


def test_a_wrong_value_is_printed_beside_the_right_one_whatever_the_summary(run_case):
    done = run_case("roll", "forward", "roll", [1, 2, 3, 4, 5], shift=(3,), axis=(0,), summary=HOSTILE)
    assert done.returncode == 1
    assert "expected y: FLOAT of shape [5] [3, 4, 5, 1, 2]" in done.stdout
    assert "got      y: FLOAT of shape [5] [3.0, 4.0, 5.0, 2.0, 1.0]" in done.stdout


def test_every_float16_survives_a_view_and_the_limit_on_a_constant(run_case):
    x = np.arange(2**16, dtype=np.uint16).view(np.float16)
    done = run_case("flip", "forward", "reverse/view", x, axis=(0,))
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "OK: the answer is right")


def test_uint64_is_exact_in_a_legacy_op(run_case):
    done = run_case("floor", "forward", "Floor/prefilled", np.array([2**63 + 2**62, 1], np.uint64))
    assert done.returncode == 0
    assert f"got      y: UINT64 of shape [2] [{2**63 + 2**62}, 1]" in done.stdout


def test_a_right_samediff_gradient_passes_with_its_axes_moved(run_case):
    x, w, dy = (np.random.default_rng(0).random(s) for s in [(1, 2, 4, 5), (3, 2, 1, 2), (1, 3, 4, 4)])
    done = run_case("conv2d", "gradient", "SameDiff.Conv2D", x, w, dy=dy)
    assert done.returncode == 0
    assert "got      dw: DOUBLE of shape [1, 2, 2, 3]" in done.stdout


def test_depthwise_weights_are_split_by_channel(run_case):
    x, w, dy = (np.random.default_rng(0).random(s) for s in [(1, 2, 4, 5), (6, 1, 1, 4), (1, 6, 4, 2)])
    done = run_case("conv2d", "gradient", "depthwise_conv2d_bp", x, w, dy=dy, groups=2)
    assert done.returncode == 0
    assert "got      dw: DOUBLE of shape [1, 4, 2, 3]" in done.stdout


def test_a_loss_gets_dy_as_its_weights(run_case):
    done = run_case("mse_loss", "gradient", "SameDiff.MeanSquaredErrorLoss", 3, 1, dy=10)
    assert done.returncode == 0
    assert "got      dprediction: FLOAT of shape [] [40.0]" in done.stdout


def test_the_last_state_of_a_gru_has_a_dy_of_its_own(run_case):
    shapes = [(1, 2, 4), (1, 9, 4), (1, 9, 3), (1, 1, 2, 3), (1, 2, 3)]
    x, w, r, *dy = (np.random.default_rng(0).random(shape) for shape in shapes)
    done = run_case("gru", "gradient", "gru_bp", x, w, r, dy=tuple(dy), linear_before_reset=True)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "OK: the answer is right")


def test_a_write_outside_the_output_fails(run_case):
    done = run_case("remainder", "gradient", "floormod_bp", [7], [2, 3, 4], dy=[1, 1, 1])
    assert (done.returncode, done.stdout.splitlines()[-1]) == (1, "FAIL: ND4J wrote outside an array")


def test_a_crash_fails_and_leaves_no_file(run_case):
    done = run_case("softmax", "forward", "softmax", np.ones((0, 3), np.float32))
    assert done.returncode != 0
    assert "A fatal error" in done.stdout


def test_refusing_valid_input_fails(run_case):
    done = run_case("reduce_sum", "forward", "SameDiff.Sum", [[1, 2]], axes=(0,))
    assert done.returncode == 1
    assert "FAIL: got a refusal: java.lang.NullPointerException" in done.stdout


def test_a_shape_function_that_accepts_invalid_input_fails(run_case):
    done = run_case("softmax", "invalid", "infer: softmax.calculateOutputShape", [1, 2], axis=-2)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (1, "FAIL: invalid input was not refused")


def test_a_dtype_rule_that_refuses_invalid_input_passes(run_case):
    done = run_case("softmax_grad", "invalid", "infer: SoftmaxBp.calculateOutputDataTypes", [1], np.ones(1))
    assert done.returncode == 0
    assert "OK: got a refusal" in done.stdout


def test_one_can_be_written_for_every_route_without_a_jvm(library):
    launch, cases = JavaCommand(Path("/jdk/bin/java"), ["/my jars/*"]), {}

    def case_for(route):
        spec = library[route.op]
        dtype = spec.main_dtype if spec.main_dtype in route.dtypes else route.dtypes[0]
        aim = needs_of(spec, route)
        own = library.without(route.op, aim.without if aim else ())
        for index in range(200):
            which = CaseId(0, route.op, route.kind, dtype, index, aim)
            if which not in cases:
                cases[which] = valid_case(own, which, plain=True)
            if cases[which].elements < 2000 and not why_unsupported(spec, route, cases[which]):
                return cases[which]
        raise AssertionError(f"no case for {route.name}")

    for route in ROUTES:
        case = case_for(route)
        labels = tuple(input_labels(library[route.op], case))
        types = [Tensor.of(x).type for x in case.inputs] if route.kind == "gradient" else case.outputs
        expected = tuple(Expected("y", y.dtype, y.shape) for y in types)
        written = reproducer(launch, "1.2", Demonstration(route, call_of(case), labels, expected, "a-1", ""))
        assert re.split(r"[./]", route.name.removeprefix("SameDiff."))[0] in written.source.split("class")[1]
        assert "org.nd4j:nd4j-native-platform:1.2" in written.source
        assert "my jars" not in written.source
        assert written.command.endswith("-cp '/my jars/*' a-1.java")


def test_a_comment_is_ascii_and_holds_no_line_break():
    assert all(re.fullmatch(r"// [ -~]*", line) for line in comment(HOSTILE))


@pytest.mark.parametrize(
    ("dtype", "values", "words"),
    [
        ("bfloat16", [0.1, -0.0, -np.inf], ["0.100097656", "-0", "-Infinity"]),
        ("float32", [np.nan, -np.nan, 1e-45], ["NaN", "0xffc00000", "1e-45"]),
        ("float64", [0.1, 5e-324], ["0.1", "5e-324"]),
        ("int64", [-(2**63)], ["-9223372036854775808"]),
        ("bool", [True, False], ["1", "0"]),
    ],
)
def test_elements_are_exact(dtype, values, words):
    assert elements(np.array(values, NUMPY_DTYPES[dtype]), nan_bits=True) == words


def test_names_are_identifiers_and_never_repeat():
    listing = Listing()
    assert [listing.name(label) for label in ("xs[0]", "xs0", "class", "é")] == [
        "xs0",
        "xs02",
        "class2",
        "value",
    ]


@pytest.mark.parametrize(("dtype", "one_in"), [("float16", 1), ("int32", 7)])
def test_java_makes_the_same_tensor_from_a_seed_after_an_earlier_call(
    chosen_trial, run_reproducer, dtype, one_in
):
    seeded = Seeded(2**32 - 5, -3, 5, tail=4, one_in=one_in)
    x = seeded.array(dtype, (3, 5000, 2))
    supervisor, trial = chosen_trial("nd4j", "flip", "forward", "reverse", x, axis=(0,))
    trial = trial._replace(case=replace(trial.case, seeds=(seeded,), earlier=(x * 0,)))
    written = supervisor.worker(Launch("nd4j")).reproduce(Reproduce(trial, "fault-1"))
    assert "seeded(4294967291L" in written.source and "earlier(() ->" in written.source
    assert run_reproducer(written).stdout.splitlines()[-1] == "OK: the answer is right"
