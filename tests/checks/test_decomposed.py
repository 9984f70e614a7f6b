from opconform.modes.run import run
from opconform.plan import Request

SPEC = """
op: low_bits
types: {T: [float32]}
inputs: {x: {dtype: T}}
outputs: {y: {dtype: T, shape: shape(x)}}
define:
  whole: cast(clip(x, -1000, 1000), 'int32')
  y: cast(bitwise_and(whole, 7), 'float32')
"""


def test_a_formula_that_changes_dtype_is_run(describe, tmp_path):
    describe("mnn")
    (tmp_path / "low_bits.yaml").write_text(SPEC)
    results = run(Request(["mnn"], ["low_bits"], ["decomposed"], [tmp_path], cases=40))
    assert results.errors == []
    assert results.counts()["pass"] > 20
