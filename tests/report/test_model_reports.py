"""The reports of `opconform model`, but for what its page does in a browser."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from opconform.cli.commands import accept, diff, report
from opconform.report.files import rendered, write_reports
from opconform.report.names import PAGES
from opconform.report.terminal import summary
from opconform.results.reading import UnreadableResultsError, read_results
from opconform.results.verdicts import Verdict
from tests.report.model_samples import PARTLY, REFUSED, RIGHT, SMALL_MODEL, WRONG, results_of

KINDS = ("terminal", *PAGES)


def text_of(results, kind):
    return summary(results) if kind == "terminal" else rendered(results, kind, strict=False)


def outcomes(results):
    cases = ElementTree.fromstring(text_of(results, "junit")).iter("testcase")
    return [next((each.tag for each in case if each.tag != "system-out"), "passed") for case in cases]


@pytest.mark.parametrize(
    ("results", "first", "last"),
    [
        (RIGHT, "PASS: net.onnx is right on alpha, within rounding", "PASS: 0 faults"),
        (
            PARTLY,
            "PARTLY CHECKED: 1 of 40 nodes was not checked;",
            "PARTLY CHECKED: 0 faults, 1 node not checked",
        ),
        (results_of(verdict=Verdict.APPROXIMATE), "APPROXIMATE: net.onnx", "APPROXIMATE: 0 faults"),
        (results_of(verdict=Verdict.SKIPPED), "NOT JUDGED: nothing shows", "NOT JUDGED: 0 faults"),
        (REFUSED, "FAIL: alpha refuses net.onnx", "FAIL: 1 fault"),
        (WRONG, "FAIL: ", "FAIL: 2 faults, 1 with no effect on the outputs, 1 node not checked"),
    ],
)
def test_the_verdict_comes_first(results, first, last):
    lines = summary(results).splitlines()
    assert lines[0].startswith(first) and lines[-1] == last
    assert all(text_of(results, kind).startswith(f"# {first}") for kind in ("markdown", "summary"))


@pytest.mark.parametrize("kind", KINDS)
def test_a_node_with_no_spec_is_named_and_is_never_a_full_pass(kind):
    text = text_of(PARTLY, kind)
    assert "n7 (If)" in text and "no spec covers the op If" in text
    assert "39 of 40 nodes (97.5%), and 99.9% of the work" in text and "PASS" not in text


@pytest.mark.parametrize("kind", KINDS)
def test_outputs_and_faults_are_shown(kind):
    text = text_of(WRONG, kind)
    figures = ("123,456", "-0.005000", "2.4e-06", "1 of 2 wrong")
    faults = (
        "It drops the scale.",
        "off by 0.98",
        "n19 (MatMul)",
        "n20 (Add)",
        "does not make the outputs wrong",
    )
    assert [part for part in (*figures, *faults) if part not in text] == []
    assert "\x1b" not in text


def test_markdown_keeps_names_as_text():
    for kind in ("markdown", "summary"):
        text = text_of(WRONG, kind)
        assert text.count("<img") == text.count("\\<img") > 0


def test_junit_fails_only_what_makes_the_model_wrong():
    assert outcomes(RIGHT) == ["passed", "passed"]
    assert outcomes(PARTLY) == ["skipped", "passed", "skipped"]
    assert outcomes(REFUSED) == ["failure", "failure"]
    assert outcomes(WRONG) == ["failure", "failure", "passed", "failure", "failure", "skipped", "skipped"]


def test_the_small_model_is_written_and_later_removed(tmp_path):
    write_reports(WRONG, tmp_path)
    assert (tmp_path / "findings/scaled.onnx").read_bytes() == SMALL_MODEL
    assert "`scaled.onnx`" in (tmp_path / "findings/scaled.md").read_text()
    assert f"small model: {tmp_path}/findings/scaled.onnx" in summary(WRONG, tmp_path)
    assert "(findings/scaled.onnx)" in (tmp_path / "report.md").read_text()
    assert WRONG.model.faults[1].onnx not in (tmp_path / "report.html").read_text()
    assert read_results(tmp_path).model == WRONG.model
    write_reports(RIGHT, tmp_path)
    assert not (tmp_path / "findings").exists()


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"places": [[40]]}, "not some of the nodes"),
        ({"places": [[]]}, "not some"),
        ({"onnx": "é"}, "not base64"),
    ],
)
def test_damaged_results_are_refused(tmp_path, change, problem):
    damaged = results_of(faults=[replace(WRONG.model.faults[0], **change)])
    (tmp_path / "results.json").write_text(damaged.to_json())
    with pytest.raises(UnreadableResultsError, match=problem):
        read_results(tmp_path)


@pytest.mark.parametrize(
    ("module", "words"),
    [(diff, [".", "."]), (accept, ["."]), (report, [".", "--format=scoreboard"])],
)
def test_commands_for_runs_refuse_the_results_of_a_model(tmp_path, monkeypatch, module, words):
    monkeypatch.chdir(tmp_path)
    write_reports(WRONG, tmp_path)
    assert "has the results of `opconform model`" in str(CliRunner().invoke(module.command, words).exception)
