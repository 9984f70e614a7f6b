import errno
from pathlib import Path

import pytest

from opconform.report.files import write_pages, write_reports, write_scoreboard
from opconform.report.folder import LEDGER
from opconform.report.names import SCOREBOARD_LEDGER
from opconform.results.model import Reproducer
from opconform.results.reading import read_results
from tests.results.samples import cell, finding, full_finding, marked_up, results

PAGES = {"results.json", "report.md", "report.html", "junit.xml", "summary.md"}
ROOT = Path(__file__).parents[2]


def files(folder):
    return {str(path.relative_to(folder)): path.read_text() for path in folder.rglob("*") if path.is_file()}


def run_with(*names):
    return results(findings=list(map(full_finding, names)))


def test_every_finding_gets_its_files(tmp_path):
    write_reports(run_with("a"), tmp_path)
    written = files(tmp_path)
    assert set(written) == PAGES | {LEDGER} | {
        f"findings/{name}" for name in ("a.yaml", "a.py", "a.md", LEDGER)
    }
    assert (written["findings/a.yaml"], written["findings/a.py"]) == (
        "op: softmax\n",
        "raise SystemExit(1)\n",
    )


def test_any_text_can_be_written(tmp_path):
    write_reports(marked_up(), tmp_path)
    assert read_results(tmp_path) == marked_up()


def test_a_clean_run_leaves_no_finding_behind(tmp_path):
    write_reports(run_with("a"), tmp_path)
    write_reports(run_with(), tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == PAGES | {LEDGER}


def test_the_files_of_a_user_outlast_the_next_run(tmp_path):
    write_reports(run_with("stale", "edited", "again"), tmp_path)
    for name in ("mine.yaml", "edited.yaml", "again.py", "fresh.yaml"):
        (tmp_path / "findings" / name).write_text("my work")
    write_reports(run_with("again", "fresh"), tmp_path)
    left = files(tmp_path / "findings")
    mine = {"mine.yaml", "edited.yaml", "again.edited-1.py", "fresh.edited-1.yaml"}
    assert {name for name, text in left.items() if text == "my work"} == mine
    assert set(left) - mine == {
        LEDGER,
        *(f"{n}.{x}" for n in ("again", "fresh") for x in ("yaml", "py", "md")),
    }


def test_a_page_replaces_only_an_earlier_page(tmp_path):
    for name in PAGES:
        (tmp_path / name).write_text("my notes on opconform")
    for _ in range(2):
        write_reports(run_with(), tmp_path)
    left, mine = files(tmp_path), {name.replace(".", ".edited-1.") for name in PAGES}
    assert set(left) == PAGES | mine | {LEDGER}
    assert {left[name] for name in mine} == {"my notes on opconform"}


@pytest.mark.parametrize("ledger", ["", "[]", '{"sha256": 3}', '{"sha256": {"a.py": null}}'])
def test_a_damaged_ledger_removes_nothing(tmp_path, ledger):
    write_reports(run_with("a"), tmp_path)
    (tmp_path / "findings" / LEDGER).write_text(ledger)
    write_reports(run_with(), tmp_path)
    assert set(files(tmp_path / "findings")) == {"a.yaml", "a.py", "a.md"}


def test_no_name_leads_out_of_the_folder(tmp_path):
    outside = Reproducer("python", "../../b.py", "", "")
    write_reports(results(findings=[full_finding("../../a"), finding(reproducer=outside)]), tmp_path / "out")
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


def test_a_full_disk_leaves_the_previous_files_whole(tmp_path, monkeypatch):
    write_reports(run_with("a"), tmp_path)
    before, write_bytes = files(tmp_path), Path.write_bytes

    def fill_up(path, content):
        write_bytes(path, content[:5])
        if "results.json" in path.name:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(OSError, match="No space"):
        write_reports(run_with("b"), tmp_path)
    assert files(tmp_path) == before


def test_the_scoreboard_replaces_only_its_own_pages(tmp_path):
    (tmp_path / "scoreboard.md").write_text("my work")
    write_scoreboard([run_with("a")], tmp_path)
    (tmp_path / "findings-of-mine.md").write_text("my work")
    write_scoreboard([results([cell(backend="../b", crash=1)], [finding(backend="../b")])], tmp_path)
    mine = {"scoreboard.edited-1.md", "findings-of-mine.md"}
    assert set(files(tmp_path)) == {"scoreboard.md", "findings-___b.md", SCOREBOARD_LEDGER, *mine}


WRITERS = {
    "run": lambda folder: write_reports(run_with("a"), folder),
    "scoreboard": lambda folder: write_scoreboard([run_with("a")], folder),
    "diff": lambda folder: write_pages(folder, {"diff.md": "# opconform diff\n"}),
}


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_an_edit_to_any_file_is_kept_and_the_user_is_told(tmp_path, capsys, write):
    write(tmp_path)
    written = {name: text for name, text in files(tmp_path).items() if ".opconform" not in name}
    for name, text in written.items():
        (tmp_path / name).write_text(f"{text}my notes")
    write(tmp_path)
    left, told = files(tmp_path), capsys.readouterr().err
    for name, text in written.items():
        aside = name.replace(".", ".edited-1.")
        assert (left[name], left[aside]) == (text, f"{text}my notes")
        assert aside in told


def test_commands_that_share_a_folder_leave_no_litter(tmp_path):
    for write in WRITERS.values():
        write(tmp_path)
    before = files(tmp_path).keys()
    for name in before:
        (tmp_path / name).write_bytes((tmp_path / name).read_bytes().replace(b"\n", b"\r\n"))
    write_pages(tmp_path, {"diff.md": "other"})
    write_reports(results(findings=[full_finding("a")], version="2.0"), tmp_path)
    write_scoreboard([results(findings=[full_finding("a")], version="2.0")], tmp_path)
    assert files(tmp_path).keys() == before


def test_a_link_is_kept_and_not_written_through(tmp_path):
    write_reports(run_with(), tmp_path / "out")
    (tmp_path / "out/report.md").rename(tmp_path / "moved.md")
    (tmp_path / "out/report.md").symlink_to("../moved.md")
    (tmp_path / "out/report.edited-1.md").symlink_to("nowhere")
    before = (tmp_path / "moved.md").read_text()
    write_reports(run_with("a"), tmp_path / "out")
    assert (tmp_path / "out/report.edited-1.md").readlink() == Path("nowhere")
    assert (tmp_path / "out/report.edited-2.md").read_text() == before


def test_a_folder_with_a_ledger_only_for_its_findings_loses_nothing(tmp_path):
    write_reports(run_with("a"), tmp_path)
    (tmp_path / LEDGER).unlink()
    before = files(tmp_path)
    write_reports(run_with(), tmp_path)
    assert files(tmp_path)["report.edited-1.md"] == before["report.md"]
    assert (read_results(tmp_path).findings, (tmp_path / "findings").exists()) == ([], False)
