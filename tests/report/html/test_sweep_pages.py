import errno
from dataclasses import replace
from pathlib import Path

import pytest

from opconform.report.html.sweep import sweep_html
from opconform.report.sweep_files import write_sweep
from opconform.report.sweep_text import sweep_markdown
from opconform.results.model import BackendData, Processor
from opconform.results.sweep import Bins, InputRange, RouteSweep, Sweep, Worst, case_name
from opconform.results.verdicts import Verdict

MARKUP = "<img src=x onerror=alert(1)>|</script>"
CASE = f"# {MARKUP}\nop: exp\n"
NAME = case_name(f"../{MARKUP}", CASE)
RANGE = InputRange(Verdict.CRASH, 2.0, 3.0, ["0x4000", "0x4200"], 513, 100, MARKUP, case=NAME)
ROUTE = RouteSweep(
    MARKUP,
    [MARKUP],
    {},
    {Verdict.PASS: 5, Verdict.CRASH: 100},
    {"ulp": Worst("inf", 1.5, "nan", 4.48)},
    [RANGE],
    [0.5, "inf", None],
    [2],
)
SWEEP = Sweep(
    "0.1.0",
    "exp",
    "float16",
    {"mode": MARKUP},
    1.0,
    3.0,
    105,
    1024,
    f"opconform sweep '{MARKUP}'",
    Processor("Some CPU"),
    1.0,
    [BackendData(MARKUP, "1")],
    {},
    [ROUTE],
    Bins([1.0, 1.5, 2.0], [1.4, 1.9, 3.0], [5.0, 6.0, None], [9.0, 9.0, None]),
    {NAME: CASE},
    [MARKUP],
    [],
)


@pytest.mark.parametrize("first", [1.0, -100.0])
def test_the_page_draws_its_plot_and_keeps_text_as_text(reader, first):
    sweep = replace(SWEEP, bins=replace(SWEEP.bins, low=[first, 1.5, 2.0]))
    (file := reader.folder / "sweep.html").write_text(sweep_html(sweep), encoding="utf-8")
    reader.page.goto(file.as_uri())
    reader.page.locator(".plot .bin").first.wait_for(state="attached")
    assert (
        reader.page.locator(".plot .bin title")
        .last.text_content()
        .startswith(f"2 to 3\n{MARKUP}: none, fails")
    )
    assert reader.page.locator("img").count() == 0
    assert f"100 of 513, as whole calls NEW: {MARKUP}" in reader.text


def test_markdown_keeps_text_as_text():
    prose = sweep_markdown(SWEEP).replace(SWEEP.command, "")
    assert prose.count("<img") == prose.count("\\<img") > 0


def test_an_earlier_case_is_removed_unless_it_was_edited(tmp_path):
    edited = case_name("other", "op: abs\n")
    write_sweep(replace(SWEEP, cases={**SWEEP.cases, edited: "op: abs\n"}), tmp_path)
    assert (tmp_path / "cases" / NAME).read_text() == CASE
    (tmp_path / "cases" / edited).write_text("mine")
    write_sweep(replace(SWEEP, routes=[], cases={}), tmp_path)
    assert [path.read_text() for path in (tmp_path / "cases").iterdir()] == ["mine"]


def test_a_full_disk_leaves_the_earlier_files_whole(tmp_path, monkeypatch):
    def files():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    def write_bytes(path, content, write=Path.write_bytes):
        if "sweep.json" in path.name:
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, content)

    write_sweep(SWEEP, tmp_path)
    before = files()
    monkeypatch.setattr(Path, "write_bytes", write_bytes)
    with pytest.raises(OSError, match="No space"):
        write_sweep(replace(SWEEP, routes=[], cases={}), tmp_path)
    assert files() == before
