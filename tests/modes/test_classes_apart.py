"""The series of classes has far more tails than the other cases, which must not read as a change."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from opconform.cli.main import main
from opconform.known.baseline_text import baseline_lines, read_baseline
from opconform.known.reading import known_entries

KERNELS = """\
import numpy as np
def tanh(x):
    y = np.tanh(x.astype(float))
    return (y * (1 + 2e-5) if {off} else y).astype(x.dtype)
def negative(x): return -x * x.dtype.type(2 if x.size % 2 and x.size > 6 else 1)
"""
KNOWN = Path("opconform-known.yaml")


def command(text):
    return CliRunner().invoke(main, text.split(), catch_exceptions=False)


def status(text, op="tanh"):
    return command(f"{text} --backend k.py --op {op} --check forward --jobs 1").exit_code


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("k.py").write_text(KERNELS.format(off="x.size % 2 and x.size > 6"))


def test_a_run_without_the_series_and_one_with_it_agree():
    assert status("run --cases 150 --out short") == 0
    assert command("accept short").exit_code == 0
    assert status("run --out long") == 0
    assert [command(f"diff {pair}").exit_code for pair in ("short long", "long short")] == [0, 0]


def test_a_share_is_not_held_against_the_series():
    rule = (
        "{backend: k, op: negative, check: forward, verdicts: [wrong_value, special], reason: r, share: 0.2}"
    )
    KNOWN.write_text(f"format: 2\nfaults:\n  - {rule}\n")
    assert status("run", "negative") == 0


def test_on_the_same_cases_a_loss_in_the_series_alone_shows():
    Path("k.py").write_text(KERNELS.format(off="False"))
    assert (status("run"), command("accept").exit_code) == (0, 0)
    (*_, line) = baseline_lines(read_baseline(known_entries(KNOWN)["judged"]))
    assert line.endswith("pass, and of classes 912 pass")
    Path("k.py").write_text(KERNELS.format(off="x.shape == (1, 3, 1, 3, 3)"))
    assert status("run") == 1
