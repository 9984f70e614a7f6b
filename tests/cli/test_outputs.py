"""A command that fails leaves nothing of an earlier run to be taken for its own."""

from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

import opconform
from opconform.cli.main import main
from opconform.report.files import write_reports
from opconform.results.reading import read_results
from opconform.spec.errors import UsageError
from tests.results.samples import cell, results

GREEN = results([cell(passed=200)])
PAGES = ("summary.md", "report.md", "report.html", "junit.xml")


@pytest.fixture(autouse=True)
def _green_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *arguments: None)
    write_reports(GREEN, Path("out"))


def status_of(line):
    return CliRunner().invoke(main, line.split()).exit_code


def assert_withdrawn(cause, folder=Path("out")):
    for name in PAGES:
        assert "did not finish" in (folder / name).read_text()
        assert cause in (folder / name).read_text()
    assert ElementTree.parse(folder / "junit.xml").getroot().get("errors") == "1"
    assert not (folder / "results.json").exists()
    assert read_results(folder / "results.previous.json") == GREEN


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run --backend gone.py --out out", "gone.py"),
        ("run --specs gone --out out", "gone"),
        ("run --cases 0 --out out", "--cases"),
        ("run --bakend k.py --out=out", "--bakend"),
        ("run --out out --seed", "--seed"),
        ("run --settings gone.toml --out out", "gone.toml"),
        ("fuzz --for ever --out out", "ever"),
        ("fuzz --op gone --out out", "gone"),
        ("judge gone --out out", "gone"),
        ("merge gone --out out", "gone"),
        ("merge --out out", "DIR"),
    ],
)
def test_the_pages_say_what_went_wrong(line, cause):
    assert (status_of(line), status_of(line)) == (2, 2)
    assert_withdrawn(cause)
    assert status_of("diff out out") == 2


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("opconform.toml", 'cases = "many"\nout = "out"'),
        ("opconform.toml", 'cases = = 3\nout = "out"'),
        ("pyproject.toml", '[tool.other]\nout = "x"\n[tool.opconform]\nout = "out"\ncaes = 3'),
    ],
)
def test_refused_settings_still_tell_the_folder(name, text):
    Path(name).write_text(text)
    assert status_of("run") == 2
    assert_withdrawn(name)


def test_the_default_folder_counts_too():
    Path("out").rename("opconform-results")
    assert status_of("run --cases 0") == 2
    assert_withdrawn("--cases", Path("opconform-results"))


def test_a_fault_of_our_own_is_no_exception(monkeypatch):
    monkeypatch.setattr("opconform.cli.saved.read_results", lambda path: 1 / 0)
    assert status_of("merge shard --out out") == 2
    assert_withdrawn("ZeroDivisionError")


@pytest.mark.parametrize(("keywords", "cause"), [({"cases": 0}, "cases"), ({"specs": "gone"}, "gone")])
def test_the_api_does_the_same(keywords, cause):
    with pytest.raises(UsageError):
        opconform.run(out="out", **keywords)
    assert_withdrawn(cause)


def test_the_next_results_leave_no_trace_of_the_failure():
    before = set(Path("out").iterdir())
    assert status_of("merge gone --out out") == 2
    write_reports(GREEN, Path("out"))
    assert set(Path("out").iterdir()) == before


def test_a_failure_loses_no_notes():
    Path("out/summary.md").write_text("my notes")
    Path("out/results.previous.json").write_text("my baseline")
    assert status_of("merge gone --out out") == 2
    assert_withdrawn("gone")
    assert Path("out/summary.edited-1.md").read_text() == "my notes"
    assert Path("out/results.previous.edited-1.json").read_text() == "my baseline"


@pytest.mark.parametrize(
    "line", ["merge out --out out", "merge out/results.json --out out", "report gone --out out"]
)
def test_results_that_a_command_does_not_replace_stay(line):
    assert status_of(line) == 2
    assert read_results(Path("out")) == GREEN
    assert "did not finish" in Path("out/summary.md").read_text()


@pytest.mark.parametrize("new", ["gone", "broken"])
def test_a_diff_that_fails_does_not_say_no_regression(new):
    write_reports(results([cell(passed=200)], errors=["oops"]), Path("broken"))
    assert (status_of("diff out out --out out"), status_of(f"diff out {new} --out out")) == (0, 2)
    assert all("did not finish" in Path("out", name).read_text() for name in ("diff.md", "diff.html"))
    assert "did not finish" not in Path("out/summary.md").read_text()


def test_a_sweep_withdraws_only_its_own_files():
    Path("k.py").write_text("def negative(x): return -x")
    sweep = "sweep negative --backend k.py --range 1 1.0001 --jobs 1 --out out"
    assert status_of(sweep) == 0
    Path("k.py").write_text("def negative(x) return")
    assert status_of(sweep) == 2
    folder = Path("out/sweeps/negative-float32-range")
    assert "k.py:1" in (folder / "report.md").read_text()
    assert [path.name for path in folder.glob("sweep*")] == ["sweep.previous.json"]
    assert read_results(Path("out")) == GREEN


@pytest.mark.parametrize("line", ["run --out out --help", "run --cases 0 --out other", "report out"])
def test_other_folders_and_help_are_left_alone(line):
    before = {path: path.read_bytes() for path in Path().rglob("*.*")}
    status_of(line)
    assert {path: path.read_bytes() for path in Path().rglob("*.*")} == before
