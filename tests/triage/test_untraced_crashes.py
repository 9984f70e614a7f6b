"""A crash that never repeats, and that no earlier case brings back."""

import pytest

from opconform.known import open_book
from opconform.plan import planning

CRASHES_ONCE = """
DTYPES = ["float32"]

def negative(x):
    note = os.path.join(os.path.dirname(__file__), f"crashed {x.ndim}")
    if x.ndim in %s and not os.path.exists(note):
        open(note, "w").close()
        os.abort()
    return -x
"""
KNOWN = """
format: 2
faults:
  - {backend: kernels, op: negative, check: forward, verdicts: [%s], when: rank(x) == 6, unstable: true,
     route: [negative], reason: Stray memory., case: {inputs: {x: [[[[[[1]]]]]]}}}
"""


def as_shipped(*arguments, **keywords):
    book = open_book(*arguments, **keywords)
    book.shipped.update(book.rules)
    return book


@pytest.mark.parametrize(
    ("shipped", "verdict", "ranks", "is_new"),
    [
        (True, "corrupted", [2], False),
        (False, "corrupted", [2], True),
        (True, "corrupted", [2, 3], True),
        (True, "wrong_value", [2], True),
    ],
)
def test_a_single_one_is_put_down_to_a_shipped_stray_write_of_its_route(
    check_kernels, tmp_path, monkeypatch, shipped, verdict, ranks, is_new
):
    if shipped:
        monkeypatch.setattr(planning, "open_book", as_shipped)
    (known := tmp_path / "known.yaml").write_text(KNOWN % verdict)
    results = check_kernels(CRASHES_ONCE % ranks, known=[known])
    assert any(not finding.known for finding in results.findings) == is_new
