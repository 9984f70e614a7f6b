"""Bugs that need a large tensor or an earlier call, from the run to the rule."""

import json

import pytest
from click.testing import CliRunner

from opconform.cli.main import main
from opconform.results.model import Reproducer

CACHING = """
last = [None, None]
def negative(x):
    if last[0] is not x:
        last[:] = x, -x
    return last[1]
"""


@pytest.mark.parametrize(
    ("op", "source", "conditions"),
    [
        ("negative", "def negative(x): return x * 0 if x.size >= 5000 else -x", ["size(x) >= 5000"]),
        (
            "tril",
            "def tril(x, k):\n    y = np.tril(x, k)\n    y[..., 300:, :] = 7\n    return y",
            ["shape(x)[-2] >= 301"],
        ),
        ("subtract", "def subtract(a, b): return a if a is b else a - b", ["same_tensor"]),
        (
            "negative",
            CACHING,
            ["second_call"],
        ),
    ],
    ids=["size", "dim", "same tensor", "stale cache"],
)
def test_it_is_named_and_reproduced_in_a_few_lines_and_accepted(
    op, source, conditions, tmp_path, monkeypatch, run_reproducer
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(f"import numpy as np\n{source}\n")
    selection = ["--backend", "mine.py", "--op", op, "--check", "forward", "--jobs", "1"]

    def status(*arguments):
        return CliRunner().invoke(main, arguments, catch_exceptions=False).exit_code

    assert status("run", *selection) == 1
    (finding,) = json.loads((tmp_path / "opconform-results/results.json").read_text())["findings"]
    assert [finding["condition"]] == conditions and not finding["unstable"]
    assert len(finding["case_file"]) < 600 and len(finding["reproducer"]["source"]) < 6000
    assert status("replay", f"opconform-results/findings/{finding['id']}.yaml", "--backend", "mine.py") == 1
    reproducer = Reproducer(**finding["reproducer"])
    assert "is wrong" in run_reproducer(reproducer).stderr

    assert status("accept", "--backend", "mine.py") == 0
    assert "case:" in (tmp_path / "opconform-known.yaml").read_text()
    assert status("run", *selection, "--seed", "3", "--strict") == 0

    (tmp_path / "mine.py").write_text(f"from numpy import {op}\n")
    assert run_reproducer(reproducer).returncode == 0


def test_a_condition_may_list_the_values_of_a_large_tensor(check_kernels, tmp_path):
    known = tmp_path / "known.yaml"
    known.write_text(
        "faults:\n- {backend: kernels, op: negative, check: forward, verdicts: [wrong_value], reason: big,\n"
        "   when: 'size(x) > 200000 and any(v > 1 for v in values(x))'}"
    )
    results = check_kernels("def negative(x): return x if x.size > 200000 else -x", cases=160, known=[known])
    assert [finding.known for finding in results.findings] == [True]


def test_a_short_run_that_finishes_the_walk_meets_the_large_cases(check_kernels):
    results = check_kernels("def negative(x): return x if x.size > 9000 else -x", cases=20, finish_walk=True)
    assert [finding.condition for finding in results.findings] == ["size(x) >= 9001"]


def test_the_earlier_call_keeps_to_limits_on_values(check_kernels):
    source = """
        LIMITS = {"negative": "all_within(x, 0, 1000)"}
        def negative(x):
            if (x < 0).any():
                os.abort()
            return -x
    """
    assert check_kernels(source, cases=160).findings == []
