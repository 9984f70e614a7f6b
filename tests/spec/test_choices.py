import pytest

from opconform.backends import bindings
from opconform.known.reading import read_rules
from opconform.spec.errors import SpecError
from opconform.spec.loader import load_spec


@pytest.fixture
def read_rule(tmp_path, library):
    def read_rule(when):
        rule = "- backend: k\n  op: pad\n  check: forward\n  verdicts: crash\n  reason: r\n  when: >-\n    "
        (tmp_path / "known.yaml").write_text(f"faults:\n{rule}{when}")
        return read_rules(tmp_path / "known.yaml", library, ["k"])

    return read_rule


@pytest.mark.parametrize(
    ("when", "meant"),
    [
        ("dtype(x) != 'flaot32'", "float32"),
        ("rank(x) > 1 and 'Float32' == dtype(y)", "float32"),
        ("dtype(x) not in ['int8', 'flaot32']", "float32"),
        ("'flaot32' in [dtype(t) for t in inputs]", "float32"),
        ("any(d != 'flaot32' for d in [dtype(x), dtype(y)])", "float32"),
        ("all(dtype(x) != d for d in ['flaot32'])", "float32"),
        ("mode != 'reflcet'", "reflect"),
        ("'mdoe' not in omitted", "mode"),
        ("'mod' in omitted", "mode"),
        ("omitted != ['mdoe']", "mode"),
    ],
)
def test_a_misspelt_word_in_a_rule_is_refused(read_rule, when, meant):
    with pytest.raises(SpecError, match=rf"known\.yaml:7: unknown .* did you mean '{meant}'"):
        read_rule(when)


@pytest.mark.parametrize(
    "when",
    [
        "dtype(x) in ['float16', 'bfloat16'] and mode == 'reflect' and 'mode' in omitted",
        "'float' in dtype(x)",
        "[dtype(x), mode] == ['int8', 'constant']",
        "any(mode == 'a' for mode in ['a', 'b'])",
    ],
)
def test_a_word_that_can_occur_is_taken(read_rule, when):
    assert len(read_rule(when)) == 1


@pytest.mark.parametrize("test", ["dtype(x) == 'flaot32'", "side == 'lfet'", "ties == 'frist'"])
def test_a_misspelt_word_in_a_spec_is_refused(tmp_path, test):
    (tmp_path / "op.yaml").write_text(f"""\
op: mine
inputs: {{x: {{dtype: float32}}}}
attrs: {{side: {{type: str, choices: [left, right]}}}}
conventions: {{ties: [first, last]}}
outputs: {{y: {{dtype: float32, shape: shape(x)}}}}
define:
  y: x if {test} else -x
""")
    with pytest.raises(SpecError, match=r"op\.yaml:7: unknown .* did you mean"):
        load_spec(tmp_path / "op.yaml")


@pytest.mark.parametrize("test", ["dtype(x) != 'flaot32'", "mode == 'reflcet'"])
def test_a_misspelt_word_in_a_binding_is_refused(tmp_path, library, test):
    (tmp_path / "k.yaml").write_text(f"""\
library: libk.so
ops:
  pad:
    call: void pad(const float *x, float *y)
    limits:
      - only_if: {test}
""")
    with pytest.raises(SpecError, match=r"k\.yaml:6: unknown .* did you mean"):
        bindings.check(tmp_path / "k.yaml", library)
