import numpy as np

from opconform.backends.protocol import CONVERSION, WHILE_CONVERTING
from opconform.results.verdicts import Verdict

ROUTE = "converter"


def test_the_converter_gets_a_sample_and_takes_no_turn(survey):
    (cell,) = survey("mnn", "negative", checks=("forward",)).cells
    counts = {route: sum(by_dtype["int32"].values()) for route, by_dtype in cell.routes.items()}
    assert 0 < counts.pop(ROUTE) < 40
    # The first series, and two long rows.
    assert sum(count for route, count in counts.items() if "threads" not in route) == 200 + 2


def test_a_step_of_a_decomposition_never_goes_through_the_converter(describe):
    info = describe("mnn")
    assert [route.name for route in info.routes_of("log_softmax")] == [ROUTE]
    assert not info.for_steps.routes_of("log_softmax")


def test_a_refusal_of_the_converter_is_told_from_one_of_a_kernel(try_case):
    converting = try_case("mnn", "pad", "forward", ROUTE, [1, 2], pads=(1, 0), mode="wrap")
    assert (converting.verdict, converting.part) == (Verdict.REJECTED, CONVERSION)
    assert converting.message.startswith(WHILE_CONVERTING) and "Pad mode" in converting.message
    running = try_case("mnn", "reduce_l2", "forward", ROUTE, np.array([3, 4], np.int32), axes=(0,))
    assert running.verdict == Verdict.REJECTED and running.part != CONVERSION


def test_a_reproducer_converts_the_same_model(reproducer_of, run_reproducer):
    done = run_reproducer(reproducer_of("mnn", "fmod", "forward", ROUTE, [-1], [3]))
    assert "y is wrong" in done.stderr
