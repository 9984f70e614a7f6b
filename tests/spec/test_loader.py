import pytest

from opconform.cases.library import open_library
from opconform.spec.errors import SpecError, UsageError

SPEC = """\
op: shifted
types:
  T: [float32, float64]
inputs:
  x: {dtype: T}
attrs:
  by: {type: float, default: 1e-5}
  side: {type: str, choices: [on, no], default: no}
outputs:
  y:
    dtype: T
    shape: shape(x)
define:
  y: x + by
gradient:
  x: dy
"""


@pytest.fixture
def load(tmp_path):
    def load(text):
        path = tmp_path / "shifted.yaml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return open_library([path])["shifted"]

    return load


@pytest.mark.parametrize(
    "saved",
    [
        SPEC,
        SPEC.encode("utf-8-sig"),
        SPEC.encode("utf-16"),
        SPEC.replace("\n", "\r\n"),
        SPEC.replace("\n", "  \n\n"),
        f"---\nformat: 1\n{SPEC}---\n",
    ],
)
def test_scalars_keep_their_meaning_however_the_file_is_saved(load, saved):
    spec = load(saved)
    assert (spec.attrs["by"].default, spec.attrs["side"].default) == (1e-5, "no")
    assert spec.define["y"].source == "x + by"


@pytest.mark.parametrize(
    ("old", "new", "line", "problem"),
    [
        ("gradient:", "gradeint:", 15, "did you mean 'gradient'"),
        ("inputs:", "Inputs:", 4, "did you mean 'inputs'"),
        ("float64", "flaot64", 3, "did you mean 'float64'"),
        ("  x: dy", "  x: dy\n  x: -dy", 17, "duplicate key 'x', first given on line 16"),
        ("  x: dy", "  z: dy", 16, "nothing uses 'z'"),
        ("  x: dy", "\tx: dy", 16, "tab"),
        ("op: shifted", "op:\N{NO-BREAK SPACE}shifted", 2, "line 1 has a no-break space"),
        ("op: shifted", "```yaml\nop: shifted", 1, "cannot start any token"),
        ("  x: dy", "\N{NO-BREAK SPACE} x: dy", 16, "indented with a no-break space"),
        ("[on, no]", "[\u201con\u201d, no]", 8, "curly quotes"),
        ("x + by", "x \N{EN DASH} by", 14, "invalid character"),
        ("{dtype: T}", "{<<: {dtype: T}}", 5, "merge key"),
        ("gradient:", "reference: f\ngradient:", 15, "not both"),
        ("x + by", "x + bye", 14, "did you mean 'by'"),
        ("x + by", "exq(x)", 14, "did you mean 'exp'"),
        ("x + by", "reduce_sum(x, [0], keepdim=true)", 14, "did you mean 'keepdims'"),
        ("x + by", "reduce_sum(x)", 14, "'axes' is missing"),
        ("x + by", "shifted(x)", 14, "cycle: shifted -> shifted"),
        ("x + by", "!!python/name:os.system", 14, "tags"),
        ("shape(x)", "exp(x)", 12, "'define' and 'gradient' only"),
        ("1e-5", "small", 7, "expected a number"),
        ("  by:", "  x:", 7, "already used on line 5"),
        ("define:\n  y: x + by\n", "", 1, "needs a 'define'"),
        ("op: shifted", "format: 2\nop: shifted", 1, "reads spec format 1"),
        ("op: shifted", f"op: shifted\ndoc: {'[' * 40}{']' * 40}", 2, "limit"),
    ],
)
def test_mistakes_are_reported_with_file_and_line(load, old, new, line, problem):
    with pytest.raises(SpecError, match=rf"shifted\.yaml:{line}: .*{problem}"):
        load(SPEC.replace(old, new))


def test_another_encoding_is_named_as_the_cause(load):
    with pytest.raises(SpecError, match=r":17: .*UTF-8"):
        load(f"{SPEC}doc: caf\xe9 au lait\n".encode("latin-1"))


def test_oversized_files_and_alias_bombs_are_refused(load):
    with pytest.raises(SpecError, match="larger than the limit"):
        load(SPEC + "#" * 2**20)
    levels = "".join(f"k{i + 1}: &k{i + 1} [{', '.join([f'*k{i}'] * 10)}]\n" for i in range(12))
    with pytest.raises(SpecError, match="expands past the limit"):
        load(f"k0: &k0 [1]\n{levels}")


def test_ops_that_define_each_other_are_refused(tmp_path):
    for op, other in (("ping", "pong"), ("pong", "ping")):
        (tmp_path / f"{op}.YML").write_text(SPEC.replace("shifted", op).replace("x + by", f"{other}(x)"))
    with pytest.raises(SpecError, match="ping -> pong -> ping"):
        open_library([tmp_path])["ping"]


def test_a_folder_without_specs_is_an_error(tmp_path):
    with pytest.raises(UsageError, match=r"no \.yaml files"):
        open_library([tmp_path])


def test_our_other_files_may_lie_beside_the_specs(tmp_path):
    others = {
        "known": "faults: []",
        "kernels": "{library: k.so, ops: {}}",
        "case": "{op: exp, inputs: {x: 1}}",
    }
    for name, text in {**others, "shifted": SPEC}.items():
        (tmp_path / f"{name}.yaml").write_text(text)
    assert open_library([tmp_path]).own == ("shifted",)
    (tmp_path / "typo.yaml").write_text(SPEC.replace("outputs", "output"))
    with pytest.raises(SpecError, match="did you mean 'outputs'"):
        open_library([tmp_path])
