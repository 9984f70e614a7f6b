"""A library's generic methods and constants, and a kernel that refuses by throwing."""

import pytest

A, B = [5, -2, 3], [4, -7, 1]
CASES = {
    ("add", "forward", "pasted"): ([A, B], "pass"),
    ("add", "forward", "narrowed"): ([A, B], "pass"),
    ("add", "invalid", "pasted"): ([A, [1, 2]], "pass"),
    # It compares only the numbers of elements.
    ("add", "invalid", "narrowed"): ([[A, B], [[1, 2]] * 3], "accepted"),
    ("maximum", "forward", "first"): ([A, B], "pass"),
    ("subtract", "forward", "minus"): ([A, B], "pass"),
}


@pytest.fixture(scope="module")
def generics(built):
    return str(built / "generics.yaml")


def test_each_verdict_and_its_reproducer(generics, try_case, reproducer_of, run_together):
    verdicts = [verdict for _, verdict in CASES.values()]
    assert [try_case(generics, *route, *inputs).verdict for route, (inputs, _) in CASES.items()] == verdicts
    run = run_together([reproducer_of(generics, *route, *inputs) for route, (inputs, _) in CASES.items()])
    assert [done.returncode for done in run()] == [verdict != "pass" for verdict in verdicts]
