"""A rule explains one bug: not its successor, not a far worse one, and not what lies beside a crash."""

import json
import random
import runpy
from pathlib import Path

import pytest
from click.testing import CliRunner

from opconform.cli.main import main
from tests.modes.devices.test_judging import run_device

KERNELS = """
import os, random
import numpy as np
def negative(x):
    y = np.array(-x)
{lines}
    return y
{more}
"""
SQUARE = "def square(x): return x * x"
SETTINGS = 'backend = "k.py"\ncheck = "forward"\nop = ["negativ?", "squar?"]\njobs = 1\n'


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *arguments: None)
    Path("opconform.toml").write_text(SETTINGS)


def plant(*bugs, more=SQUARE):
    lines = "\n".join(f"    if {when}: {harm}" for when, harm in bugs)
    Path("k.py").write_text(KERNELS.format(lines=lines, more=more))


def command(line):
    return CliRunner().invoke(main, line.split(), catch_exceptions=False)


def status(options=""):
    return command(f"run {options}").exit_code


def accept(*bugs):
    plant(*bugs)
    assert status() == 1
    done = command("accept")
    assert done.exit_code == 0, done.output
    return done.output


def results():
    return json.loads(Path("opconform-results/results.json").read_text())


SLIGHT, GROSS = "y *= np.float32(1.001)", "y[...] = 42"
WHEN = ("x.ndim == 2", "x.ndim >= 4", "x.size > 20", "x.ndim and x.shape[-1] % 4 == 1", "x.size > 0")
HARMS = (SLIGHT, "y += np.float32(0.002)", "y.reshape(-1)[-1:] *= np.float32(0.9999)")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_the_gate_is_red_for_anything_worse_and_green_otherwise(seed):
    chance = random.Random(seed)
    first, other = chance.sample(WHEN, 2)
    bug = (first, chance.choice(HARMS))
    accept(bug)
    assert (status("--strict"), status(f"--strict --seed {chance.randrange(1, 1000)}")) == (0, 0)
    plant(bug, (other, chance.choice([GROSS, "y = y[None]", "raise ValueError"])))
    assert status() == 1
    plant((first, GROSS))
    assert status() == 1
    plant(bug, more="")
    assert status() == 1


def test_a_new_bug_under_the_rule_of_a_fixed_one_is_new():
    accept(("x.ndim >= 2", GROSS))
    plant(("x.ndim >= 2 and x.size > 30", GROSS))
    assert status() == 1
    assert [finding["known"] for finding in results()["findings"]] == [False]
    assert "its own case no longer fails" in " ".join(results()["notes"])


def test_a_far_larger_error_in_some_covered_cases_is_new():
    accept(("x.size", SLIGHT))
    plant(("x.size", SLIGHT), ("x.ndim == 5", GROSS))
    assert status() == 1
    (new,) = (finding for finding in results()["findings"] if not finding["known"])
    assert len(new["case"]["inputs"][0]["shape"]) == 5


def test_a_far_larger_typical_error_is_new_though_the_worst_is_no_larger():
    rule = "{backend: k, op: negative, check: forward, verdicts: [wrong_value, special], reason: r"
    Path("opconform-known.yaml").write_text(f"faults: [{rule}, error: {{typical: 0.001, worst: 2}}}}]")
    plant(("True", SLIGHT))
    assert status() == 0
    plant(("True", GROSS))
    assert status() == 1


def test_a_rule_for_a_rare_failure_does_not_cover_a_constant_one():
    Path("opconform-known.yaml").write_text(
        "faults: [{backend: k, op: negative, check: forward, verdicts: [wrong_value, special], reason: r, "
        "unstable: true, share: 0.02}]"
    )
    plant(("hash(x.tobytes()) % 50 == 0", GROSS))
    assert status() == 0
    plant(("True", GROSS))
    assert status() == 1


@pytest.mark.parametrize(
    ("harm", "options"),
    [
        ("os.abort()", ""),
        pytest.param("__import__('time').sleep(60)", "--timeout 0.3", marks=pytest.mark.slow),
    ],
)
def test_a_crash_rule_hides_no_wrong_value(harm, options):
    Path("opconform-known.yaml").write_text(
        "faults: [{backend: k, op: negative, check: forward, verdicts: [crash, timeout], reason: r, "
        "when: size(x) >= 3, case: {inputs: {x: [1, 2, 3, 4, 5, 6, 7]}}}]"
    )
    crash = ("x.shape == (7,)", harm)
    plant(crash)
    assert status(f"--strict {options}") == 0
    assert results()["cells"][0]["counts"]["pass"] > 190
    plant(crash, ("x.ndim == 3 and x.size >= 3", GROSS))
    assert status(options) == 1


STEPS_WITH_OVERRUN = """
import os
import numpy as np
damage = []
def exp(x):
    if x.ndim == 1: damage.append(x)
    return np.exp(x)
def divide(a, b):
    if damage: os.abort()
    return a / b
def subtract(a, b): return a - b
def reduce_max(x, axes, keepdims): return x.max(axes, keepdims=keepdims, initial=-np.inf)
def reduce_sum(x, axes, keepdims): return x.sum(axes, keepdims=keepdims)
"""


@pytest.mark.parametrize(("verdicts", "exit_code"), [("corrupted, crash", 0), ("crash", 1)])
def test_a_step_that_is_known_to_write_astray_accounts_for_a_crash_in_a_later_step(verdicts, exit_code):
    Path("k.py").write_text(STEPS_WITH_OVERRUN)
    Path("opconform-known.yaml").write_text(
        f"faults: [{{backend: k, op: exp, check: forward, verdicts: [{verdicts}], reason: r, "
        "when: rank(x) == 1, unstable: true}]"
    )
    assert status("--op softmax --check decomposed --cases 12") == exit_code


def test_accept_says_how_many_passing_cases_a_rule_covers():
    assert "it covers 0 passing cases" in accept(("x.ndim == 5", "y = y[None]"))


def test_accept_measures_a_rule_of_format_1():
    rule = "  - backend: k\n    op: negative\n    check: forward\n    verdicts: [wrong_value, special]\n"
    Path("opconform-known.yaml").write_text(f"faults:\n{rule}    reason: Mine.  # Kept.\n")
    plant(("True", SLIGHT))
    assert command("accept --seed 0").exit_code == 0
    assert f"{rule}    error: {{typical: 0.001, worst: 0.001}}" in Path("opconform-known.yaml").read_text()
    assert "    reason: Mine.  # Kept.\n" in Path("opconform-known.yaml").read_text()
    assert status("--strict") == 0
    plant(("True", GROSS))
    assert status() == 1


def test_diff_tells_a_successor_from_the_accepted_bug():
    accept(("x.ndim >= 2", SLIGHT))
    Path("opconform-results").rename("old")
    plant(("x.ndim >= 2 and x.size > 30", "y *= np.float32(0.999)"))
    assert status("--out new") == 1
    done = command("diff old new")
    assert (done.exit_code, "1 new, 1 fixed" in done.output) == (1, True)


def test_diff_sees_an_error_that_has_grown():
    for harm, out in ((SLIGHT, "old"), ("y *= np.float32(1.5)", "new")):
        plant(("True", harm))
        status(f"--out {out}")
    assert (command("diff old new").exit_code, command("diff new old").exit_code) == (1, 0)


@pytest.mark.slow
@pytest.mark.parametrize("worse", [("x.ndim >= 2", GROSS), ("x.ndim >= 2 and x.size > 30", SLIGHT)])
def test_a_devices_rule_explains_one_bug_too(worse):
    def judge(bug, options=""):
        plant(bug)
        negative = runpy.run_path("k.py")["negative"]
        run_device(Path("phone"), lambda x: [negative(x)])
        return command(f"judge phone {options}").exit_code

    command("export --op negative --out phone")
    assert judge(("x.ndim >= 2", SLIGHT), "--accept") == judge(("x.ndim >= 2", SLIGHT), "--strict") == 0
    assert judge(worse) == 1


def test_too_few_cases_never_pass_a_wrong_kernel():
    plant(("x.ndim == 6", GROSS))
    assert status("--cases 1") == 1
    assert {cell["op"]: sum(cell["counts"].values()) > 1 for cell in results()["cells"]} == {
        "negative": True,
        "square": False,
    }


@pytest.mark.parametrize("entry", ["share: 0", "share: 2%", "error: big", "error: {typical: 1}"])
def test_a_bad_measure_is_refused_with_its_line(entry):
    plant()
    rule = f"faults:\n  - {{backend: k, op: negative, check: forward, verdicts: crash, reason: r, {entry}}}"
    Path("opconform-known.yaml").write_text(rule)
    done = command("run")
    assert (done.exit_code, "opconform-known.yaml:2" in done.output) == (2, True)
