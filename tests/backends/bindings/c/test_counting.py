"""Kernels that report how much of their output they filled."""

import pytest

from opconform.backends import registry
from opconform.backends.protocol import Setup
from opconform.cases.library import open_library
from opconform.spec.errors import SpecError

SOURCE = """
#include <stdint.h>
/* It writes each place before it knows whether to keep it, and so needs room for all. */
int places(const float *x, int rows, int columns, int64_t *y) {
    int count = 0;
    for (int i = 0; i < rows * columns; i++) {
        y[2 * count] = i / columns;
        y[2 * count + 1] = i % columns;
        count += x[i] != 0;
    }
    return count;
}
void by_pointer(const float *x, int rows, int columns, int64_t *y, int *count) {
    *count = places(x, rows, columns, y);
}
int one_short(const float *x, int rows, int columns, int64_t *y) { return places(x, rows, columns, y) - 1; }
int failing(const float *x, int rows, int columns, int64_t *y) { return -22; }
"""
BINDING = """
library: counting.so
ops:
  nonzero:
    args: {rows: "shape(x)[0]", columns: "shape(x)[1]", y: "permuted(y, [1, 0])"}
    forward:
      - {call: "int places(const float *x, int rows, int columns, int64_t *y)", returns: count}
      - {call: "int one_short(const float *x, int rows, int columns, int64_t *y)", returns: count}
      - {call: "int failing(const float *x, int rows, int columns, int64_t *y)", returns: count}
      - call: void by_pointer(const float *x, int rows, int columns, int64_t *y, int *count)
        let: {count: "scratch(1, 'int32')"}
"""
X = [[0, 5, 0], [-1, 7, 0]]


@pytest.fixture(scope="module")
def binding(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("counting")
    (folder / "counting.c").write_text(SOURCE)
    build(folder / "counting.c", folder / "counting.so")
    (folder / "counting.yaml").write_text(BINDING)
    return folder / "counting.yaml"


@pytest.mark.parametrize(
    ("route", "verdict"),
    [("places", "pass"), ("by_pointer", "pass"), ("one_short", "wrong_shape"), ("failing", "rejected")],
)
def test_the_count_is_the_size_of_the_result(
    binding, try_case, reproducer_of, run_reproducer, route, verdict
):
    assert try_case(str(binding), "nonzero", "forward", route, X).verdict == verdict
    done = run_reproducer(reproducer_of(str(binding), "nonzero", "forward", route, X))
    assert (done.returncode == 0) == (verdict == "pass"), done.stderr
    assert "Traceback" not in done.stderr


def test_a_returned_integer_is_not_taken_for_a_status(binding):
    unclear = binding.with_name("unclear.yaml")
    unclear.write_text(BINDING.replace(", returns: count", ""))
    with pytest.raises(SpecError, match="say what places returns"):
        registry.start(str(unclear), Setup(), open_library())
