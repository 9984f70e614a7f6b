import json

import pytest
from click.testing import CliRunner

from opconform.cli.main import main
from opconform.runner.rule_checks import SAMPLE

KERNELS = """
import os
import numpy as np
def reduce_sum(x, axes, keepdims):
    y = np.asarray(x.sum(axes, keepdims=keepdims))
    if {crashes}:
        os.abort()
    return np.full_like(y, 12345) if {wrong} else y
"""
SELECTION = ("--backend", "mine.py", "--op", "reduce_sum", "--check", "forward", "--jobs", "1")
NEGATIVE = "min(axes, default=0) < 0"


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    class Project:
        known = tmp_path / "opconform-known.yaml"

        def plant(self, wrong=False, crashes=False):
            (tmp_path / "mine.py").write_text(KERNELS.format(wrong=wrong, crashes=crashes))

        def command(self, *arguments):
            return CliRunner().invoke(main, arguments, catch_exceptions=False)

        def run(self, *options):
            done = self.command("run", *SELECTION, *options)
            return done.exit_code, json.loads((tmp_path / "opconform-results/results.json").read_text())

    return Project()


def test_from_first_findings_to_a_green_gate_and_back(project, default_cases):
    project.plant(wrong=NEGATIVE, crashes="x.ndim == 6")
    status, results = project.run()
    found = {
        (f["verdict"], f["condition"], len(f["case"]["inputs"][0]["values"])) for f in results["findings"]
    }
    assert (status, found) == (1, {("wrong_value", "min(axes) < 0", 1), ("crash", "rank(x) >= 6", 1)})

    assert "--backend mine.py" in project.command("accept").output
    project.known.write_text("# Reviewed on Mondays.\nfaults:\n")
    assert "Added 2 rules" in project.command("accept", "--backend", "mine.py").output
    assert project.known.read_text().startswith("# Reviewed on Mondays.\n")

    status, results = project.run("--seed", "5", "--strict")
    counts = results["cells"][0]["counts"]
    assert (status, [f["known"] for f in results["findings"]]) == (0, [True, True])
    assert (counts["crash"] <= SAMPLE, sum(counts.values())) == (True, default_cases("reduce_sum"))
    assert counts["skipped"] > 0

    project.plant(wrong=f"{NEGATIVE} or x.ndim == 2", crashes="x.ndim == 6")
    status, results = project.run()
    assert (status, [f["condition"] for f in results["findings"] if not f["known"]]) == (1, ["rank(x) == 2"])


RULE = """
faults:
  - backend: mine
    op: reduce_sum
    check: forward
    verdicts: [crash]
    when: rank(x) == 3
    reason: Three is one too many.
    link: https://example.com/3
"""
CASE = "    case: {inputs: {x: [[[1]]]}, attrs: {axes: []}}\n"


@pytest.mark.parametrize("case", [CASE, ""], ids=["with a case", "without"])
def test_a_known_crash_is_one_finding(project, case):
    project.plant(crashes="x.ndim == 3")
    project.known.write_text(RULE + case)
    status, results = project.run("--cases", "60")
    (finding,) = results["findings"]
    assert (status, finding["reason"], finding["link"]) == (
        0,
        "Three is one too many.",
        "https://example.com/3",
    )
    assert finding["when"] == "only when x has rank 3"
    assert 0 < results["cells"][0]["counts"]["crash"] <= SAMPLE
    assert project.run("--cases", "60", "--no-known")[0] == 1


@pytest.mark.parametrize(("unstable", "strict_status"), [("no", 1), ("yes", 0)])
def test_a_fixed_fault_is_reported_and_its_cases_run_again(project, unstable, strict_status):
    project.plant()
    project.known.write_text(f"{RULE}{CASE}    unstable: {unstable}\n")
    status, results = project.run("--cases", "40")
    assert (status, results["findings"], results["cells"][0]["counts"]) == (0, [], {"pass": 40})
    assert [fault["where"] for fault in results["absent"]] == ["opconform-known.yaml:3"]
    assert project.run("--cases", "40", "--strict")[0] == strict_status


def test_a_crash_that_became_a_wrong_number_is_new(project):
    project.plant(wrong="x.ndim == 3")
    project.known.write_text(RULE + CASE)
    status, results = project.run("--cases", "40")
    assert (status, [(f["verdict"], f["known"]) for f in results["findings"]]) == (
        1,
        [("wrong_value", False)],
    )


def test_a_known_fault_of_a_step_excuses_the_decompositions_that_it_breaks(project, tmp_path):
    (tmp_path / "mine.py").write_text(
        "import numpy as np\ndef negative(x): return np.negative(x)\ndef exp(x): return np.exp(x) * 2\n"
        "def reduce_max(x, axes, keepdims): return x.max(axes, keepdims=keepdims)\n"
        "def reduce_sum(x, axes, keepdims): return x.sum(axes, keepdims=keepdims)\n"
        "def subtract(a, b): return a - b\ndef divide(a, b): return a / b\n"
    )
    selection = ("--backend", "mine.py", "--op", "softmax", "--op", "exp", "--cases", "40", "--jobs", "1")
    assert project.command("run", *selection).exit_code == 1
    findings = json.loads((tmp_path / "opconform-results/results.json").read_text())["findings"]
    assert {(f["op"], f["check"], tuple(f["step_of"])) for f in findings} == {
        ("exp", "forward", ("softmax",))
    }
    project.command("accept", "--backend", "mine.py")
    assert project.command("run", *selection[:4], "--seed", "3").exit_code == 0


def test_a_missing_file_of_known_faults_is_an_error(project):
    project.plant()
    done = project.command("run", *SELECTION, "--known", "gone.yaml")
    assert (done.exit_code, "gone.yaml: no such file" in done.output) == (2, True)


def test_a_known_fault_in_one_gradient_hides_no_new_one_in_another(project, tmp_path):
    source = "def div_neg_square_vjp(dy, a, b): return dy * 7, dy * 2 * a / b / b / b * {}"
    selection = ("--backend", "mine.py", "--op", "div_neg_square", "--check", "gradient", "--cases", "3")
    (tmp_path / "mine.py").write_text(source.format(1))
    project.known.write_text(
        "faults:\n- {backend: mine.py, op: div_neg_square, check: gradient, parts: da, reason: r,"
        " verdicts: [wrong_value, special]}"
    )
    assert project.command("run", *selection).exit_code == 0
    (tmp_path / "mine.py").write_text(source.format(-1))
    assert project.command("run", *selection).exit_code == 1
    results = json.loads((tmp_path / "opconform-results/results.json").read_text())
    assert ({f["part"] for f in results["findings"] if not f["known"]}, results["absent"]) == ({"db"}, [])


def test_one_stray_crash_gets_no_rule(project, tmp_path):
    project.plant(crashes="x.ndim == 2 and not os.path.exists('once') and not os.mkdir('once')")
    done = project.command("accept", *SELECTION, "--cases", "40")
    assert ("gets no rule" in done.output, "faults: []" in project.known.read_text()) == (True, True)


def test_a_known_wrong_number_excuses_no_damage(project):
    project.plant(
        wrong="x.ndim == 3 and not globals().update(poisoned=True)",
        crashes="x.ndim == 1 and 'poisoned' in globals()",
    )
    project.known.write_text(RULE.replace("[crash]", "[wrong_value, special]"))
    status, results = project.run("--cases", "30")
    assert (status, {f["verdict"] for f in results["findings"] if not f["known"]}) == (1, {"corrupted"})


def test_a_misspelt_route_is_named(project):
    project.plant(wrong="x.ndim == 3")
    project.known.write_text(RULE.replace("[crash]", "[wrong_value]\n    route: reduce_sun"))
    (note,) = project.run("--cases", "30")[1]["notes"]
    assert note.startswith("opconform-known.yaml:3: ")
    assert note.endswith("did you mean 'reduce_sum'?")
