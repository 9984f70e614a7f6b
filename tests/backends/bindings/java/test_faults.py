"""Kernels with one fault each."""

import re

import pytest

from opconform.modes.run import run
from opconform.plan import Request

X = [[1, 0], [2, 3]]
FAULTS = {
    "changesInput": ("corrupted", "the input x was changed", "x was changed"),
    "changesInputThenThrows": ("corrupted", "the input x was changed", "x was changed"),
    "changesShape": ("corrupted", "the input shape was changed", "shape was changed"),
    "skipsTheZero": ("wrong_value", r"y\[0,1\] is 1.5\d*e\+16", "element 1 is 1.5"),
    "overruns": (
        "rejected",
        r"ArrayIndexOutOfBoundsException: Index 4 out of bounds for length 4 \(at Faults.java:\d+\)",
        "Index 4 out of bounds",
    ),
    "underruns": ("corrupted", "before the start of y", "the memory before a buffer was changed"),
    "tooLong": ("wrong_shape", r"y has shape \[5\], expected \[2, 2\]", "wrong shape"),
    "ragged": ("wrong_shape", r"y has shape \[4\], expected \[2, 2\]", "wrong shape"),
    "tooMany": ("wrong_shape", "2 results, expected 1", "got 2 results, expected 1"),
    "nothing": ("rejected", "nothing returned null", "NullPointerException"),
    "needsHeap": ("rejected", r"UnsupportedOperationException \(at Faults.java", "UnsupportedOperation"),
}


@pytest.fixture(scope="module")
def faults(built):
    return str(built / "faults.yaml")


@pytest.mark.parametrize("route", FAULTS)
def test_the_verdict_names_the_fault(try_case, faults, route):
    outcome, (verdict, message, _) = try_case(faults, "relu", "forward", route, X), FAULTS[route]
    assert outcome.verdict == verdict
    assert re.search(message, outcome.message)


def test_a_gradient_may_not_change_the_output_that_it_takes(try_case, faults):
    outcome = try_case(faults, "abs", "gradient", "grad", [1], dy=[1])
    assert (outcome.verdict, outcome.message) == ("corrupted", "the input y was changed")


def test_the_count_that_a_kernel_returns_is_the_size_of_its_result(try_case, faults):
    outcome = try_case(faults, "nonzero", "forward", "countsOneShort", [3, 0, 4])
    assert outcome.message == "y has shape [1, 1], expected [1, 2]"


def test_each_reproducer_shows_its_fault(reproducer_of, run_together, faults):
    reproducers = [reproducer_of(faults, "relu", "forward", route, X) for route in FAULTS]
    reproducers.append(reproducer_of(faults, "abs", "gradient", "grad", [1], dy=[1]))
    reproducers.append(reproducer_of(faults, "nonzero", "forward", "countsOneShort", [3, 0, 4]))
    messages = [*(message for _, _, message in FAULTS.values()), "y was changed", "wrong shape"]
    for message, done in zip(messages, run_together(reproducers)(), strict=True):
        assert done.returncode == 1
        assert re.search(f"FAIL: .*{message}", done.stdout), done


def test_heap_buffers_have_arrays(try_case, reproducer_of, built):
    binding = built / "heap.yaml"
    binding.write_text(f"buffers: heap\n{(built / 'faults.yaml').read_text()}")
    assert try_case(str(binding), "relu", "forward", "needsHeap", X).verdict == "pass"
    assert "FloatBuffer.wrap(" in reproducer_of(str(binding), "relu", "forward", "needsHeap", X).source


def test_a_class_that_a_kernel_lacks_is_no_verdict_on_it(built):
    binding = built / "lacking.yaml"
    binding.write_text("classpath: classes\nops:\n  relu: void fixture.Unfit.lacks(float[] x, float[] y)")
    results = run(Request([str(binding)], ["relu"], ["forward"], cases=2))
    assert results.findings == []
    assert re.search(r"lacking.yaml:3: .* it needs fixture.Removed, which is not on the", results.errors[0])
