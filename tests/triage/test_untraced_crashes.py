"""A crash that never repeats, and that no earlier case brings back."""

import pytest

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
     reason: Stray memory., case: {inputs: {x: [[[[[[1]]]]]]}}}
"""


@pytest.mark.parametrize(
    ("verdict", "ranks", "is_new"),
    [("corrupted", [2], False), ("corrupted", [2, 3], True), ("wrong_value", [2], True)],
)
def test_one_is_put_down_to_a_known_stray_write_of_its_op(check_kernels, tmp_path, verdict, ranks, is_new):
    (known := tmp_path / "known.yaml").write_text(KNOWN % verdict)
    results = check_kernels(CRASHES_ONCE % ranks, known=[known])
    assert any(not finding.known for finding in results.findings) == is_new
