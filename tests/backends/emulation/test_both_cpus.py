"""One file of known faults serves a project that checks on x86 and on ARM."""

import json
import subprocess
import sys

import pytest
import yaml

# It is wrong only on ARM, and has an op only on x86.
KERNELS = """
import platform

DTYPES = ["int32"]

def negative(x):
    return x if platform.machine() == "aarch64" else -x

if platform.machine() != "aarch64":
    def square(x):
        return x * x
"""


@pytest.mark.slow
def test_each_cpu_is_held_to_what_was_accepted_on_it(on_arm, tmp_path):
    (tmp_path / "kernels.py").write_text(KERNELS)
    (tmp_path / "opconform.toml").write_text(
        'backend = "kernels.py"\ncheck = "forward"\ncases = 20\njobs = 1'
    )

    def status(*arguments):
        command = [sys.executable, "-P", "-m", "opconform", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True).returncode

    assert status("accept") == 0
    assert status("accept", "--emulate", "aarch64") == 0
    known = yaml.safe_load((tmp_path / "opconform-known.yaml").read_text())
    assert {(rule["op"], *rule["isa"]) for rule in known["faults"]} == {("negative", "arm")}
    assert {name: len(cells) for name, cells in known["judged"].items()} == {"kernels": 2, "kernels (arm)": 1}

    assert status("run", "--strict") == 0
    assert status("run", "--strict", "--emulate", "aarch64", "--out", "arm") == 0
    results = json.loads((tmp_path / "arm/results.json").read_text())
    cpu = results["cpu"]
    assert (results["machine"], cpu["isa"], cpu["emulated"]) == ("Linux aarch64", "neon", "aarch64")
    assert "--emulate aarch64" in results["command"]
