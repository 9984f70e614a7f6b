import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

collect_ignore = ["format1"]


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """The working folder is a copy of the files, so that no command can change them."""
    shutil.copytree(Path(__file__).with_name("format1"), tmp_path / "project")
    monkeypatch.chdir(tmp_path / "project")


@pytest.fixture
def opconform():
    """Runs a command, checks its exit status, and returns what it printed."""

    def opconform(line, exits=0):
        command = [sys.executable, "-m", "opconform", *line.split()]
        done = subprocess.run(command, capture_output=True, text=True, timeout=300)
        assert done.returncode == exits, done.stdout + done.stderr
        return done.stdout + done.stderr

    return opconform


@pytest.fixture
def results_of(opconform):
    """The `results.json` that a command writes."""

    def results_of(line, exits=0):
        opconform(f"{line} --out out", exits)
        return json.loads(Path("out/results.json").read_text())

    return results_of
