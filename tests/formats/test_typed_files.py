"""Format 1 of the files that people write: specs, cases, known faults, bindings and settings."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
import yaml

from opconform import InvalidInputError, load_specs
from opconform.settings.reading import read_settings


def verdicts_by_route(results):
    return {
        (cell["op"], cell["check"], route, dtype): judged
        for cell in results["cells"]
        for route, by_dtype in cell["routes"].items()
        for dtype, counts in by_dtype.items()
        if (judged := counts.keys() - {"unsupported", "skipped"})
    }


def reasons(results):
    return {reason for cell in results["cells"] for reason in cell["reasons"]}


def build(*command):
    if not shutil.which(command[0]):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{command[0]} is missing")
    subprocess.run(command, check=True)


def test_specs_pass_lint_and_keep_their_text(opconform):
    assert "0 problems" in opconform(
        "lint specs/acme_peak.yaml specs/acme_root.yaml --reference references.py"
    )
    shown, stored = opconform("show --specs specs"), yaml.safe_load(Path("specs/acme_peak.yaml").read_text())
    sections = [stored[key] for key in ("requires", "assumes", "define", "gradient")]
    for section in (*sections, stored["conventions"]["tie_gradient"]):
        assert [text for text in section.values() if text not in shown] == []
    assert stored["doc"] in shown


def test_a_formula_means_what_it_meant():
    peak, x = load_specs("specs", references=["references.py"])["acme_peak"], np.float32([[1, 6, 6]])
    assert peak.evaluate(x)[0].value.tolist() == [6]
    assert peak.evaluate(x, scale=2, shift=1, keep=True, sign="minus")[0].value.tolist() == [[-11]]
    (dx,) = peak.following(tie_gradient="split").evaluate_vjp(np.float32([4]), x)
    assert dx.value.tolist() == [[0, 2, 2]]
    for tensor, axis, rule in (("float32[2]", 1, "axis_in_range"), ("float32[0]", 0, "axis_not_empty")):
        with pytest.raises(InvalidInputError, match=rule):
            peak.infer(tensor, axis=axis)


def test_python_references_keep_their_bounds_and_attributes():
    specs = load_specs("specs", references=["references.py"])
    answers = np.float32([2 + 30 * 2**-23, 2 + 34 * 2**-23, 2.001])
    verdicts = [specs["acme_root"].judge(y, np.float32(8)).verdict for y in answers]
    assert verdicts == ["pass", "approximate", "wrong_value"]
    spans, x = [{"start": 0, "stop": 1}, {"start": 1, "stop": 3}], np.float32([1, 2, 3])
    ys = specs["acme_windows"].evaluate(x, x, spans=spans, gains=[2.0], to="float64")
    assert [(y.dtype, y.value.tolist()) for y in ys] == [("float64", [2]), ("float64", [4, 6])]


@pytest.mark.parametrize(
    ("name", "exits", "lines"),
    [
        (
            "typed",
            0,
            [
                "a: float32[2,2] = [[1.0, 2.5], [-inf, -0.0]]",
                "b: float32[2,2] = [[1.0, 4.0], [-7.0, -1.0]]",
                "dy: float32[2,2] = [[3.0, 3.0], [3.0, 3.0]]",
                "da: float32[2,2] = [[3.0, 0.0], [0.0, 3.0]]",
                "[maximum_vjp]: pass",
            ],
        ),
        ("invalid", 0, ["axis = 2", "axis_in_range", "[softmax]: pass"]),
        ("written", 1, ["x: float32[2,1] = [[0.0], [0.0]]", "[softmax]: wrong_value"]),
    ],
)
def test_case_files_replay(opconform, name, exits, lines):
    printed = opconform(f"replay cases/{name}.yaml --backend acme.py", exits)
    assert [line for line in lines if line not in printed] == []


def test_each_known_fault_explains_its_failures(results_of):
    ops = " ".join(
        f"--op {op}" for op in ("abs", "floor", "maximum", "negative", "sign", "softmax", "square")
    )
    results = results_of(
        f"run --backend acme.py {ops} --check forward --check gradient --check invalid --cases 20 --jobs 1 "
        "--known known.yaml --known known-typed.yaml --strict"
    )
    files = (Path(name).read_text("utf-8") for name in ("known.yaml", "known-typed.yaml"))
    *rules, for_another_version = (rule for text in files for rule in yaml.safe_load(text)["faults"])
    stored = {(rule["op"], rule["check"], rule["reason"], rule.get("link", "")) for rule in rules}
    assert {(f["op"], f["check"], f["reason"], f["link"]) for f in results["findings"]} == stored
    assert (for_another_version["op"], results["absent"]) == ("negative", [])
    # The cases that the rule for the crash covers are tried in forks, and die there.
    (crashing,) = (cell for cell in results["cells"] if (cell["op"], cell["check"]) == ("abs", "forward"))
    assert crashing["counts"]["crash"] > 1


def test_known_faults_of_mended_kernels_are_absent(results_of):
    Path("acme.py").write_text("from numpy import negative, sign\n\n__version__ = '0.9'\n")
    line = "run --backend acme.py --op negative --op sign --check forward --cases 5 --jobs 1"
    results = results_of(f"{line} --known known.yaml --known known-typed.yaml")
    assert {fault["op"]: fault["unstable"] for fault in results["absent"]} == {
        "negative": False,
        "sign": True,
    }


def test_known_faults_hide_no_other_failure(results_of):
    Path("acme.py").write_text("__version__ = '1.2.4'\n\n\ndef square(x):\n    return x + x\n")
    line = "run --backend acme.py --op square --check forward --cases 20 --jobs 1 --known known-typed.yaml"
    assert {finding["known"] for finding in results_of(line, exits=1)["findings"]} == {True, False}


def test_a_c_binding_runs(results_of):
    build("cc", "-shared", "-fPIC", "-o", "c/libkernels.so", "c/kernels.c")
    ops = "--op leaky_relu --op relu --op add --op negative --op square"
    results = results_of(
        f"run --backend c/acme_c.yaml {ops} --check forward --check gradient --cases 20 --jobs 1", exits=1
    )
    assert results["backends"][0]["version"] == "2.0-rc1"
    passing = {key for key, verdicts in verdicts_by_route(results).items() if "pass" in verdicts}
    assert passing >= {
        ("add", "forward", "add_f32", "float32"),
        ("leaky_relu", "forward", "leaky", "float32"),
        ("negative", "forward", "negate_half", "float32"),
        ("relu", "forward", "relu", "float32"),
        ("relu", "gradient", "relu_grad", "float32"),
        ("square", "forward", "square", "float32"),
    }
    found = {(finding["route"], finding["verdict"]): finding["message"] for finding in results["findings"]}
    assert found.keys() == {("whole", "wrong_value"), ("leaky", "rejected")}
    assert "nothing to do" in found["leaky", "rejected"]
    # Its limit is read: the kernel does not broadcast, and is drawn only cases that need none.
    (add,) = [cell for cell in results["cells"] if (cell["op"], cell["check"]) == ("add", "forward")]
    assert add["routes"]["add_f32"]["float32"] == {"pass": 20}


def test_a_java_binding_runs(results_of):
    build("javac", "-d", "java/classes", "java/Kernels.java")
    ops = "--op leaky_relu --op relu --op negative --check forward --check gradient --check infer"
    results = results_of(f"run --backend java/acme_java.yaml {ops} --cases 20 --jobs 1", exits=1)
    assert results["backends"][0]["version"] == "3.1"
    passing = {key[:3] for key, verdicts in verdicts_by_route(results).items() if verdicts == {"pass"}}
    assert passing == {
        ("leaky_relu", "forward", "leaky"),
        ("negative", "forward", "negate"),
        ("negative", "infer", "shape_rule"),
        ("relu", "forward", "relu/float"),
        ("relu", "gradient", "reluGrad"),
    }
    assert {finding["route"] for finding in results["findings"]} == {"relu/double"}
    assert "the kernel needs an element" in reasons(results)


def test_every_setting_is_read():
    assert read_settings(Path("settings/own/opconform.toml")).values == {
        "format": 1,
        "backend": ("settings/own/../../acme.py",),
        "op": ("softmax", "neg*", "acme_root"),
        "check": ("forward",),
        "specs": (Path("settings/own/../../specs"),),
        "reference": ("settings/own/../../references.py",),
        "cases": 12,
        "seed": 7,
        "jobs": 1,
        "timeout": 45.5,
        "out": Path("settings/own/written"),
        "known": (Path("settings/own/../../known.yaml"),),
        "no-known": True,
        "strict": True,
        "offline": True,
        "nnacl-library": Path("2.0.0"),
        "nd4j-jars": Path("settings/own"),
    }


def test_settings_give_a_run_its_options(opconform, monkeypatch):
    monkeypatch.chdir("settings/own")
    # They name acme_root in full, and the backend lacks it.
    opconform("run", exits=2)
    results = json.loads(Path("written/results.json").read_text())
    assert (results["seed"], results["cases"]) == (7, 12)
    assert {cell["op"] for cell in results["cells"]} == {"softmax", "negative", "acme_root"}
    assert [(finding["op"], finding["known"]) for finding in results["findings"]] == [("softmax", True)]


def test_a_pyproject_table_does_too(results_of, monkeypatch):
    monkeypatch.chdir("settings/shared")
    results = results_of("run --jobs 1", exits=1)
    (cell,) = results["cells"]
    assert (cell["backend"], cell["op"], cell["check"], results["cases"]) == ("acme", "softmax", "forward", 9)
