import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from opconform.cli.main import main
from tests.results.samples import cell, full_finding, results


@pytest.fixture(autouse=True)
def runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *arguments: None)
    for name, run in (
        ("good", results([cell(passed=200)])),
        ("bad", results(findings=[full_finding()], version="2.0")),
        ("broken", results([cell(passed=200)], errors=["oops"])),
    ):
        Path(name).mkdir()
        Path(name, "results.json").write_text(run.to_json())


def opconform(line):
    return CliRunner().invoke(main, line.split())


def test_each_format_is_printed_as_it_is_written():
    assert opconform("report bad --out all").exit_code == 0
    files = {"markdown": "report.md", "html": "report.html", "junit": "junit.xml", "summary": "summary.md"}
    for kind, name in files.items():
        opconform(f"report bad --format {kind} --out {kind}")
        printed = opconform(f"report bad/results.json --format {kind}").stdout
        assert printed == Path("all", name).read_text() == Path(kind, name).read_text()
    assert Path("all/findings/one.yaml").exists()


def test_rendering_never_touches_a_results_file():
    before = Path("good/results.json").read_text()
    opconform("report bad --out good")
    assert Path("good/results.json").read_text() == before


def test_the_scoreboard_is_written_alone():
    opconform("report bad --format scoreboard --out pages")
    assert {path.name for path in Path("pages").glob("[!.]*")} == {"scoreboard.md", "findings-lib.md"}


@pytest.mark.parametrize(
    ("line", "status", "text"),
    [
        ("report bad", 0, "0 known faults, 1 new"),
        ("report nowhere", 2, "error: nowhere: No such file"),
        ("diff good bad/results.json", 1, "only when axis < 0"),
        ("diff bad good", 0, "0 new, 1 fixed"),
        ("diff good .", 2, "error: results.json: No such file"),
        ("diff good broken", 2, "the run is incomplete"),
    ],
)
def test_exit_status(line, status, text):
    done = opconform(line)
    assert done.exit_code == status
    assert text in done.output
    assert "\x1b" not in done.output


def test_a_diff_writes_its_pages():
    assert opconform("diff good bad --out changes").exit_code == 1
    assert "raise SystemExit(1)" in Path("changes/diff.md").read_text()
    assert "softmax" in Path("changes/diff.html").read_text()


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal(no_color, coloured):
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": no_color}
    subprocess.run([sys.executable, "-m", "opconform", "report", "good"], stdout=theirs, env=environment)
    os.close(theirs)
    with os.fdopen(ours, "rb", buffering=0) as terminal:
        shown = terminal.read(4096)
    assert b"0 known faults" in shown
    assert (b"\x1b[" in shown) == coloured
