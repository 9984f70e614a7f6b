"""A finding's severity follows from where it shows, and one wrong line is one cause."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from opconform.cli.main import main
from opconform.results.causes import root_causes
from opconform.results.reading import read_results
from opconform.results.scores import scores

DIVIDE = """
DTYPES = ["int32"]
def floor_divide(a, b):
    if ((a == -2**31) & (b == -1)).any() or (np.broadcast_arrays(a, b)[1] == 0).any():
        os.abort()
    return np.asarray(a // b)
"""
SIBLINGS = """
def aligned(a, b):
    return (a[::-1] if a.ndim == 1 < b.ndim else a), b
def add(a, b): return np.asarray(np.add(*aligned(a, b)))
def subtract(a, b): return np.asarray(np.subtract(*aligned(a, b)))
def negative(x): return x.copy()
def square(x): return x.copy()
"""
GUARDED = """
import numpy as np
DTYPES = ["float32", "float64"]
def negative(x):
    if x.ndim > 4:
        {harm}
    return np.asarray(-x)
"""
RULE = """
faults:
  - {{backend: k, op: negative, check: forward, when: rank(x) > 4, reason: It has four loops., {keys}}}
"""


@pytest.mark.parametrize(
    ("source", "severity"),
    [
        ("def negative(x): return np.asarray(-x) if x.size else np.zeros(7, x.dtype)", "edge"),
        ("def negative(x): return np.asarray(-x) if x.size else os.abort()", "edge"),
        ("def negative(x): return np.asarray(-x) if np.isfinite(x).all() else os.abort()", "edge"),
        ("def exp(x): return np.asarray(np.minimum(np.exp(x), np.finfo(x.dtype).max))", "edge"),
        (DIVIDE, "edge"),
        ("def negative(x): return np.asarray(-x) if x.ndim != 2 else 1 / 0", "bug"),
    ],
)
def test_severity_follows_from_the_input(check_kernels, source, severity):
    found = check_kernels(source, cases=160).findings
    assert {finding.severity for finding in found} == {severity}


def test_a_bug_that_empty_tensors_have_too_is_shown_on_ordinary_input(check_kernels):
    (finding,) = check_kernels("def negative(x): return np.asarray(-x if x.ndim < 3 else -x[None])").findings
    assert (finding.severity, finding.ops, finding.case.inputs[0].shape) == ("bug", ["negative"], [1, 1, 1])


def test_invalid_input_is_unchecked(check_kernels):
    source = "def expand_dims(x, axis): return x[None]"
    results = check_kernels(source, checks=["invalid"])
    assert {finding.severity for finding in results.findings} == {"unchecked"}
    assert scores(results)[0].ops == 1


def test_ordinary_input_is_counted_apart(check_kernels):
    (cell,) = check_kernels(
        "def relu(x): return np.where(x > 0, x, x.dtype.type(0))", ops=["relu"], cases=160
    ).cells
    ordinary = cell.ordinary["relu"]["float32"]
    assert set(ordinary) == {"pass"}
    assert cell.counts["special"] > 0
    assert cell.counts["pass"] > ordinary["pass"] > cell.counts["pass"] / 2


def test_siblings_that_fail_alike_share_a_cause_and_other_bugs_do_not(check_kernels):
    results = check_kernels(SIBLINGS, cases=160)
    assert sorted(cause.ops for cause in root_causes(results.findings)) == [
        ["add", "subtract"],
        ["negative"],
        ["square"],
    ]
    (score,) = scores(results)
    assert (score.causes["bug"], score.ops, score.coverage) == (3, 4, 1)


@pytest.fixture
def gated(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *arguments: None)

    def gated(harm, keys):
        Path("k.py").write_text(GUARDED.format(harm=harm))
        Path("opconform-known.yaml").write_text(RULE.format(keys=keys))
        return CliRunner().invoke(main, "run --backend k.py --op negative --check forward --jobs 1")

    return gated


def test_an_intended_refusal_is_listed_and_does_not_count(gated):
    done = gated(
        "raise ValueError", "verdicts: rejected, severity: intended, cause: Four-Loops, source: k.py"
    )
    assert done.exit_code == 0
    assert "0 distinct bugs; other causes: 1 intended" in done.output
    (finding,) = json.loads(Path("opconform-results/results.json").read_text())["findings"]
    assert [finding[key] for key in ("severity", "cause", "source")] == ["intended", "k-four-loops", "k.py"]
    (score,) = scores(read_results(Path("opconform-results")))
    assert (score.pass_rate, score.ops_clean) == (1, 1)


def test_a_known_crash_counts_in_every_dtype_that_it_skips(gated):
    assert gated("__import__('os').abort()", "verdicts: crash").exit_code == 0
    results = read_results(Path("opconform-results"))
    (cell,), (finding,), (score,) = results.cells, results.findings, scores(results)
    assert {each.dtype for each in cell.remarked} == set(finding.dtypes) == {"float32", "float64"}
    assert score.counts["crash"] == cell.counts["crash"] + cell.counts["skipped"]


@pytest.mark.parametrize(
    ("keys", "problem"), [("severity: minor", "minor"), ("cause: it is slow", "a cause is a name")]
)
def test_a_bad_label_is_refused_at_its_line(gated, keys, problem):
    done = gated("pass", f"verdicts: crash, {keys}")
    assert done.exit_code == 2
    assert "opconform-known.yaml:3" in done.output
    assert problem in done.output
