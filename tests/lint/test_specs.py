import pytest

from opconform.cases.library import open_library
from opconform.lint.specs import lint
from opconform.spec.files import shipped_folder

SPEC = """\
op: scaled_square
types:
  T: [float32]
inputs:
  x: {dtype: T}
attrs:
  scale: {type: float, default: 2}
requires:
  scale_positive: scale > 0
outputs:
  y: {dtype: T, shape: shape(x)}
define:
  y: scale * x * x
gradient:
  x: 2 * scale * x * dy
examples:
  - given: {x: [1, 0.3333], dy: [1, 3]}
    expect: {y: [2, 0.222]}
    gradient: {x: [4, 4.00]}
  - given: {x: 1, scale: 0}
    breaks: scale_positive
"""


@pytest.mark.slow
@pytest.mark.parametrize("op", sorted(file.stem for file in shipped_folder().glob("*/*.yaml")))
def test_shipped_spec(library, op):
    assert lint(library, op) == []
    assert library[op].doc
    assert library[op].examples


def problems(folder, text):
    (folder / "own.yaml").write_text(text)
    return lint(open_library([folder]), "scaled_square")


def test_a_sound_spec_has_no_problems(tmp_path):
    assert problems(tmp_path, SPEC) == []


@pytest.mark.parametrize(
    ("old", "new", "line", "problem"),
    [
        ("0.222]", "0.223]", 17, "y at [1] is 0.22217777, but the example expects 0.223"),
        ("[2, 0.222]", "[2]", 17, "has shape [2]"),
        ("x: [1, 0.3333]", "x: [1, [2]]", 17, "differ in length"),
        ("scale: 0}", "scale: 1}", 20, "but it is valid"),
        ("2 * scale * x", "2 * scale * sqrt(x) ** 2", 15, "gives nan where central differences"),
        ("y: scale * x * x", "y: max(x, scale)", 13, "use maximum or reduce_max"),
        ("2 * scale * x", "2.001 * scale * x", 15, "central differences"),
        (
            "scale > 0\n",
            "scale > 0\n  implied: scale > -1\n",
            10,
            "no invalid case breaks the rule 'implied'",
        ),
        ("examples:", "draw:\n  scale: 2\nexamples:", 7, "in every case"),
        ("y: scale * x * x", "y: (scale * x * x + 1e9) - 1e9", 13, "cannot be judged"),
        ("shape: shape(x)", "shape: [size(x)]", 13, "but 'outputs' says"),
    ],
)
def test_each_flaw_is_found(tmp_path, old, new, line, problem):
    found = problems(tmp_path, SPEC.replace(old, new.replace("[size(x)]", "'[size(x)]'")))
    assert any(f"own.yaml:{line}: " in each and problem in each for each in found), found
