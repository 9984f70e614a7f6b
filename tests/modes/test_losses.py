"""What was judged at the last `accept` must be judged again, and a run must judge what it had to."""

import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
import yaml
from click.testing import CliRunner

import opconform
from opconform.cli.main import main

KERNELS = """\
import numpy as np
DTYPES = ["float32", "float64"]
def negative(x): return -x
def exp(x): return np.exp(x)
def exp_vjp(dy, x): return (dy * np.exp(x),)
def subtract(a, b): return a - b
def _summed(g, shape):
    g = g.sum(tuple(range(g.ndim - len(shape))))
    return np.asarray(g.sum(tuple(i for i, n in enumerate(shape) if n == 1), keepdims=True))
def subtract_vjp(dy, a, b): return _summed(dy, a.shape), _summed(-dy, b.shape)
"""
SETTINGS = """\
backend = "k.py"
op = ["neg*", "ex[p]", "subtrac[t]", "twic*"]
check = ["forward", "gradient"]
specs = "specs"
cases = 30
jobs = 1
"""
TWICE = "op: {op}\ndoc: Doubles.\ntypes: {{T: [float32]}}\ninputs: {{x: {{dtype: T}}}}\n"
TWICE += "outputs: {{y: {{dtype: T, shape: shape(x)}}}}\ndefine: {{y: 0 - negative(x) - negative(x)}}\n"
KNOWN = Path("opconform-known.yaml")
OUT = Path("opconform-results")
LOOSE = ("return np.exp(x)\n", "return np.exp(x) * x.dtype.type(1 + 4e-6 * (x.dtype == 'float32'))\n")
REGRESSIONS = {
    "op": ("def negative", "def _negative"),
    "check": ("def exp_vjp", "def _exp_vjp"),
    "dtype": (', "float64"', ""),
    "gradient": ("_summed(-dy, b.shape)", "None"),
    "cases": ("return (dy * np.exp(x),)", "return (None if x.ndim > 1 else dy * np.exp(x),)"),
    "accuracy": LOOSE,
}


def command(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def status(*arguments):
    return command(*arguments).exit_code


def lost(out=OUT):
    return json.loads((out / "results.json").read_text())["lost"]


def edit(old, new, file="k.py"):
    text = Path(file).read_text()
    assert old in text
    Path(file).write_text(text.replace(old, new))


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("specs").mkdir()
    for op in ("twice", "twice_more"):
        Path(f"specs/{op}.yaml").write_text(TWICE.format(op=op))
    Path("k.py").write_text(KERNELS + "def twice(x): return x + x\n")
    Path("opconform.toml").write_text(SETTINGS)


@pytest.fixture
def accepted(project):
    assert status("run") == 0
    done = command("accept")
    assert (done.exit_code, "Recorded what was judged in 6 cells" in done.output) == (0, True), done.output


@pytest.mark.slow
@pytest.mark.parametrize("kind", REGRESSIONS)
def test_a_loss_fails_until_it_is_accepted(accepted, kind):
    edit(*REGRESSIONS[kind])
    for seed in ("1", "0"):
        assert status("run", "--seed", seed) == 1
        assert kind in {loss["kind"] for loss in lost()}
    for page in ("summary.md", "report.md", "report.html", "junit.xml"):
        assert f"{kind} lost" in (OUT / page).read_text()
    assert ElementTree.parse(OUT / "junit.xml").find(".//failure[@type='lost']") is not None
    assert "Accepted a loss" in command("accept").output
    assert status("run") == 0


def test_other_cases_and_gains_are_no_loss(accepted):
    Path("k.py").write_text(Path("k.py").read_text() + "def negative_vjp(dy, x): return (-dy,)\n")
    for options in (["--seed", "7"], ["--cases", "3"], ["--cases", "120"], ["--jobs", "2"], ["--op", "exp"]):
        assert status("run", *options) == 0
    assert status("fuzz", "--rounds", "1", "--seed", "1") == 0


def test_one_more_approximate_case_is_a_loss_only_on_the_same_cases(accepted):
    edit(LOOSE[0], LOOSE[1].replace("(x.dtype == 'float32')", "(x.dtype == 'float32' and x.ndim == 1)"))
    assert (status("run"), status("run", "--seed", "1")) == (1, 0)


def test_losses_show_in_shards_fuzzing_and_the_api(accepted):
    edit(*REGRESSIONS["dtype"])
    Path("specs/twice.yaml").unlink()
    assert status("run") == 1
    whole = lost()
    assert ("twice", "op") in {(loss["op"], loss["kind"]) for loss in whole}
    for number in "123":
        status("run", "--shard", f"{number}/3", "--out", number)
    assert (status("merge", "1", "2", "3"), lost()) == (1, whole)
    assert (status("fuzz", "--rounds", "1"), lost(Path("opconform-fuzz"))) == (1, whole)
    results = opconform.run("k.py", ops="exp", checks="forward", known=KNOWN, cases=5)
    assert [(loss.kind, loss.dtypes) for loss in results.lost] == [("dtype", ["float64"])]


def test_narrower_limits_are_a_loss_and_wider_ones_are_not(accepted):
    scope = ("--op", "negative", "--check", "forward")
    assert status("run", *scope, "--out", "old") == 0
    edit("DTYPES =", 'LIMITS = {"negative": [" size(x) % 8 == 0 or dtype(x) == \'bool\'"]}\nDTYPES =')
    assert status("run", *scope) == 1
    assert [(loss["kind"], "size(x) % 8 == 0" in loss["message"]) for loss in lost()] == [("cases", True)]
    assert (status("diff", "old", str(OUT)), status("diff", str(OUT), "old")) == (1, 0)
    assert (status("accept"), status("run", *scope)) == (0, 0)
    edit("% 8", "% 4")
    assert status("run", *scope) == 0
    edit("% 4", "% 16")
    assert status("run", *scope) == 1


def test_a_narrower_accumulator_is_a_loss_where_it_widens_bounds(accepted):
    scope = ("--op", "subtract", "--check", "forward", "--seed", "1")
    assert status("run", *scope, "--out", "old") == 0
    edit("DTYPES =", 'ACCUMULATOR = "input"\nDTYPES =')
    assert status("run", *scope) == 0
    edit('"input"', '"bfloat16"')
    assert status("run", *scope) == 1
    assert [loss["dtypes"] for loss in lost() if "accumulator" in loss["message"]] == [["float32", "float64"]]
    assert "accumulator bfloat16" in command("diff", "old", str(OUT)).output
    assert (status("accept"), status("run", *scope)) == (0, 0)


def test_a_workload_has_a_record_of_its_own(accepted):
    Path("layers.yaml").write_text("calls: [{op: exp, shapes: {x: [4, 33]}}]")
    workload, before = ("--workload", "layers.yaml"), yaml.safe_load(KNOWN.read_text())["judged"]
    assert (status("run", *workload), status("accept"), status("run", *workload, "--seed", "1")) == (0, 0, 0)
    after = yaml.safe_load(KNOWN.read_text())["judged"]
    assert (list(after), after["k"]) == (["k", "k on layers.yaml"], before["k"])
    for kind in ("dtype", "check", "accuracy"):
        edit(*REGRESSIONS[kind])
    assert status("run", *workload) == 1
    assert {loss["kind"] for loss in lost()} == {"dtype", "check", "accuracy"}
    assert (status("accept", *workload), status("run", *workload)) == (0, 0)


def test_a_known_fault_that_spreads_over_a_workload_is_a_loss(project):
    Path("layers.yaml").write_text("calls: [{op: negative, shapes: {x: [4, 33]}}]")
    KNOWN.write_text(
        "format: 2\nfaults:\n- {backend: k, op: negative, check: forward, verdicts: [wrong_value, special], "
        "error: 2, share: 0.05, reason: Rare.}\n"
    )
    workload = ("--workload", "layers.yaml")
    edit("return -x", "return -x + np.isinf(x).any().astype(x.dtype)")
    assert (status("run", *workload), status("accept"), status("run", *workload, "--seed", "1")) == (0, 0, 0)
    edit("np.isinf(x).any().astype(x.dtype)", "1")
    assert status("run", *workload) == 1
    assert {loss["kind"] for loss in lost()} == {"accuracy"}


def test_losses_fail_pytest(accepted):
    edit(*REGRESSIONS["check"])
    Path("specs/twice.yaml").unlink()
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "--opconform", "-q", "-k", "exp or twice"],
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "2 failed" in done.stdout) == (1, True), done.stdout
    assert "k exp gradient: check lost" in done.stdout
    assert "k twice forward: op lost" in done.stdout


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_accept_rewrites_only_its_own_scope_and_key(project, newline):
    KNOWN.write_text("\ufeffformat: 1  # Ours.\n# Above.\nfaults: []\n", "utf-8", newline=newline)
    assert status("run") == 0
    Path("k.py").rename("moved.py")
    assert status("accept", "--no-settings") == 0
    Path("moved.py").rename("k.py")
    text = KNOWN.read_text("utf-8").replace("  k:\n", "  k:  # Mine.\n") + "# Below.\n"
    KNOWN.write_text(text, "utf-8", newline=newline)
    edit(*REGRESSIONS["dtype"])
    assert status("accept", "--op", "exp") == 0
    text = KNOWN.read_bytes().decode()
    assert text.startswith(f"\ufeffformat: 2  # Ours.{newline}# Above.{newline}faults: []{newline}judged:")
    assert (text.endswith(f"# Below.{newline}"), "# Mine." in text) == (True, True)
    assert text.count("\n") == text.count(newline)
    assert status("run") == 1
    assert {loss["op"] for loss in lost()} == {"negative", "subtract"}


def test_a_folder_holds_a_file_for_each_op(project):
    assert status("accept", "--known", "known") == 0
    assert yaml.safe_load(Path("known/k/exp.yaml").read_text())["faults"] == []
    edit(*REGRESSIONS["op"])
    assert status("run", "--known", "known") == 1
    assert status("accept", "--known", "known", "--known", "more.yaml") == 0
    assert status("run", "--known", "known", "--known", "more.yaml") == 0


def test_the_shipped_rules_get_no_baseline(project, monkeypatch):
    monkeypatch.setattr("opconform.known.baseline_writing.SHIPPED", Path("shipped"))
    assert (status("accept", "--known", "shipped"), Path("shipped").exists()) == (0, False)


def test_a_damaged_baseline_is_refused_with_its_line(accepted):
    edit("30 pass", "thirty pass", KNOWN)
    done = command("run")
    assert (done.exit_code, "opconform-known.yaml:6: " in done.output) == (2, True), done.output


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (("", ""), ["--op", "exp", "--op", "abs"], "abs was asked for by name, but no backend judged it"),
        (("", ""), ["--op", "exp", "--op", "argmax", "--check", "gradient"], "argmax was asked for by name"),
        (
            ("return (dy * np.exp(x),)", "return (None,)"),
            ["--check", "gradient"],
            "k offers exp, but no case",
        ),
        (
            ("(dy * np.exp(x),)", "(dy * np.exp(x) if x.itemsize == 4 else None,)"),
            ["--check", "gradient"],
            "k offers exp in float64, but no such case",
        ),
        (('"float64"', '"float64", "bool"'), [], "k offers bool, which none of its ops takes"),
    ],
)
def test_what_had_to_be_judged_and_was_not_is_unusable(project, change, options, message):
    edit(*change)
    done = command("run", "--exit-zero", *options)
    assert (done.exit_code, message in done.output) == (2, True), done.output
    assert message in (OUT / "junit.xml").read_text()
    assert (status("accept"), KNOWN.exists()) == (2, False)


def test_a_backend_that_cannot_start_leaves_the_results_of_the_others(project):
    Path("broken.py").write_text("raise ImportError")
    Path("case.yaml").write_text("{op: exp, inputs: {x: [1]}}")
    both = ("--backend", "k.py", "--backend", "broken.py")
    assert status("run", *both) == 2
    assert json.loads((OUT / "results.json").read_text())["cells"]
    assert status("replay", "case.yaml", *both) == 2
    assert status("sweep", "exp", "--range", "1", "1.0001", *both) == 2
    assert (status("accept"), status("accept", "--op", "exp", *both), KNOWN.exists()) == (2, 2, False)


def answer(folder, supported):
    manifest = json.loads(Path(folder, "manifest.json").read_text())
    with Path(folder, manifest["log"]).open("w") as log:
        for case in manifest["cases"]:
            x = np.load(Path(folder, case["inputs"][0]["file"]))
            np.save(Path(folder, case["outputs"][0]["file"]), getattr(np, case["op"])(x))
            print(case["id"], "ok" if supported(case) else "unsupported", file=log)


def test_a_device_is_held_to_the_dtypes_that_were_exported(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for dtype in ("float32", "float64"):
        status("export", "--op", "negative", "--op", "abs", "--cases", "8", "--dtype", dtype, "--out", dtype)
        answer(dtype, lambda case: True)
        assert status("judge", dtype, "--accept") == 0
    assert status("judge", "float32", "--accumulator", "bfloat16") == 1
    assert all("accumulator bfloat16" in loss["message"] for loss in lost() if loss["kind"] == "accuracy")
    assert "accuracy" in {loss["kind"] for loss in lost()}
    answer("float32", lambda case: case["index"] != 3)
    assert (status("judge", "float64"), status("judge", "float32")) == (0, 1)
    assert (status("judge", "float32", "--accept"), status("judge", "float32")) == (0, 0)
    answer("float32", lambda case: case["op"] == "abs")
    assert (status("judge", "float32"), status("judge", "float32", "--accept")) == (2, 2)


def test_a_build_of_nnacl_that_lacks_a_kernel_of_its_release(tmp_path, monkeypatch, describe):
    from opconform.backends.nnacl.download import nnacl_library
    from opconform.backends.protocol import Setup

    describe("nnacl")
    monkeypatch.chdir(tmp_path)
    Path("lib.so").write_bytes(
        nnacl_library(Setup()).read_bytes().replace(b"ElementSquare\0", b"ElementSquarX\0")
    )
    options = ("--backend", "nnacl", "--nnacl-library", "lib.so", "--op", "squar[e]", "--op", "abs")
    options += ("--check", "forward", "--cases", "5", "--jobs", "1")
    assert status("run", *options) == 1
    assert [loss["route"] for loss in lost()] == ["ElementSquare"]
    for _ in range(2):
        assert (status("accept"), status("run", *options)) == (0, 0)
