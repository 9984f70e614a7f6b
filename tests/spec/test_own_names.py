"""A user's spec that has the name of a shipped op."""

import numpy as np
import pytest

from opconform.cases.given import given_case
from opconform.cases.library import open_library
from opconform.judge.expectation import Expectation, variants
from opconform.lint.specs import lint
from opconform.modes.run import run
from opconform.plan import Request
from opconform.spec.errors import SpecError
from opconform.spec.files import shipped_folder

X = np.float32([1, 2])


@pytest.fixture
def own(tmp_path):
    def own(**formulas):
        for op, formula in formulas.items():
            (tmp_path / f"{op}.yaml").write_text(
                f"op: {op}\ninputs: {{x: {{dtype: float32}}}}\n"
                f"outputs: {{y: {{dtype: float32, shape: shape(x)}}}}\ndefine:\n  y: {formula}\n"
            )
        return open_library([tmp_path])

    return own


def result(library, op):
    variant = variants(library.conventions(op, gradient=False), {})[0]
    return Expectation(library, given_case(library[op], [X], {})).values(variant)[0].data.tolist()


@pytest.mark.parametrize(
    ("name", "caller"),
    [("exp", "softmax"), ("sigmoid", "silu"), ("subtract", "softmax"), ("abs", "softsign")],
)
def test_it_wins_its_name_and_shipped_specs_keep_the_shipped_op(library, own, name, caller):
    mine = own(**{name: "x * 3 - x"}, calls_it=f"{name}(x) + 1")
    assert (result(mine, name), result(mine, "calls_it")) == ([2, 4], [3, 5])
    assert result(mine, caller) == result(library, caller)
    assert list(mine) == sorted([*library, "calls_it"])
    assert (mine.replaced, mine.family(name)) == ([name], "own")
    assert f"'{name}' is your op" in mine.notes[0]


def test_it_may_be_defined_through_a_shipped_op_that_calls_its_name(own):
    assert lint(own(sigmoid="silu(x)"), "sigmoid") == []


def test_without_a_formula_it_must_fit_the_built_in_primitive(tmp_path):
    text = (shipped_folder() / "unary" / "exp.yaml").read_text()
    (tmp_path / "exp.yaml").write_text(text)
    assert result(open_library([tmp_path]), "exp") == pytest.approx(np.exp([1, 2]))
    (tmp_path / "exp.yaml").write_text(f"{text}attrs: {{base: {{type: float, default: 2}}}}\n")
    with pytest.raises(SpecError, match="the built-in primitive differs"):
        open_library([tmp_path])["exp"]


def test_a_python_file_runs_it_and_a_built_in_backend_does_not(own, tmp_path, describe):
    describe("mnn")
    own(exp="x * 2")
    (tmp_path / "mine.py").write_text("def exp(x): return x + x\n")
    checks = ["forward", "decomposed"]
    results = run(Request([str(tmp_path / "mine.py"), "mnn"], ["exp", "silu"], checks, [tmp_path], cases=3))
    verdicts = {(cell.backend, cell.check): set(cell.counts) for cell in results.cells if cell.op == "exp"}
    assert results.errors == []
    assert (verdicts["mine", "forward"], verdicts["mnn", "forward"]) == ({"pass"}, {"unsupported"})
    assert "pass" in verdicts["mnn", "decomposed"]
