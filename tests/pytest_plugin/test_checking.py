from contextlib import closing

from opconform.plan import Request
from opconform.pytest_plugin.checking import Checker, checks_of
from opconform.results.model import Place


def check_in_turn(library, folder, source, *places):
    (folder / "k.py").write_text(f"import numpy as np\n{source}")
    request = Request([str(folder / "k.py")], [op for op, _ in places], cases=20)
    with closing(Checker(request, library)) as checker:
        return [checker.check(Place("k", *place)) for place in places]


def test_the_checks_follow_from_the_spec(library):
    assert checks_of(library, "softmax") == ["forward", "gradient", "infer", "invalid", "decomposed", "fused"]
    assert checks_of(library, "isnan") == ["forward", "infer", "invalid"]


def test_a_wrong_step_fails_its_decomposition_and_no_later_test(library, tmp_path):
    source = "def subtract(a, b): return a - b\ndef square(x): return x * x + 1\nmultiply = np.multiply"
    places = ("squared_difference", "decomposed"), ("subtract", "forward")
    composite, later = check_in_turn(library, tmp_path, source, *places)
    assert {(f.op, f.check, f.case.op) for f in composite.findings} == {(*places[0], "square")}
    assert (later.findings, later.errors, set(later.cells[0].counts)) == ([], [], {"pass"})


def test_damage_from_an_earlier_test_is_charged_to_the_op_that_did_it(library, tmp_path):
    source = (
        "damaged = []\n"
        "def abs(x):\n    damaged.extend([1] * (x.ndim == 2))\n    return np.abs(x)\n"
        "def negative(x): return x if damaged else -x\n"
    )
    polluter, victim = check_in_turn(library, tmp_path, source, ("abs", "forward"), ("negative", "forward"))
    assert polluter.findings == []
    assert {(f.op, f.verdict) for f in victim.findings} == {("abs", "corrupted")}
