"""`run`, `fuzz`, `accept`, the pytest plugin and `judge` agree on the same kernels and rules."""

import json
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from opconform.cli.main import main
from tests.modes.devices.test_judging import run_device

KERNELS = """
import numpy as np

def unbroadcast(g, x):
    axes = [i for i in range(g.ndim) if i < g.ndim - x.ndim or x.shape[i - g.ndim] == 1]
    return np.asarray(g.sum(tuple(axes), keepdims=True).reshape(x.shape))

def multiply_vjp(dy, a, b):
    da, db = unbroadcast(dy * b, a), unbroadcast(dy * a, b)
    return np.asarray(da + np.float32({da})), np.asarray(db + np.float32({db}))
"""
RULE = """
  - {{backend: k, op: multiply, check: gradient, verdicts: [wrong_value, special], parts: {}, reason: r}}
"""
SETTINGS = 'backend = "k.py"\nop = "multiply"\ncheck = "gradient"\nstrict = true\njobs = 1\n'
WRONG = "dy.ndim == 2"


def command(line):
    return CliRunner().invoke(main, line.split(), catch_exceptions=False)


def verdict(line, out):
    status, results = (
        command(f"{line} --out {out}").exit_code,
        json.loads(Path(out, "results.json").read_text()),
    )
    return status, any(not finding["known"] for finding in results["findings"]), len(results["absent"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("da", "db", "rules", "new", "absent"),
    [
        (0, 0, [], False, 0),
        (WRONG, 0, [], True, 0),
        (WRONG, WRONG, ["da", "db"], False, 0),
        (WRONG, WRONG, ["da"], True, 0),
        (WRONG, 0, ["da", "db"], False, 1),
    ],
)
def test_all_five_agree(tmp_path, monkeypatch, da, db, rules, new, absent):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *arguments: None)
    Path("k.py").write_text(KERNELS.format(da=da, db=db))
    Path("opconform.toml").write_text(SETTINGS)
    if rules:
        Path("opconform-known.yaml").write_text("faults:\n" + "".join(map(RULE.format, rules)))
    status = int(new or bool(absent))

    assert verdict("run", "ran") == (status, new, absent)
    command("export --out phone")
    run_device(Path("phone"), runpy.run_path("k.py")["multiply_vjp"])
    assert verdict("judge phone --name k", "judged") == (status, new, absent)
    # Random cases may miss a fault, so only a rule with a case of its own can be absent from fuzzing.
    assert verdict("fuzz --rounds 3 --seed 0", "fuzzed") == (int(new), new, 0)
    plugin = subprocess.run([sys.executable, "-m", "pytest", "--opconform"], capture_output=True, text=True)
    assert (plugin.returncode, "To accept it" in plugin.stdout) == (status, new)
    assert ("no longer shows" in plugin.stdout) == bool(absent)
    assert ("Added" in command("accept --seed 0").output) == new
