import json
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from opconform.report.files import write_reports
from opconform.report.html import html
from opconform.report.markdown import markdown
from opconform.report.terminal import summary
from opconform.results.model import BackendData, CaseData, Cell, Finding, Results, TensorData
from opconform.results.verdicts import Verdict

MARKUP = '<img src=x> | "q" [a](b) *c* _d_ &amp; ``` \x1b[31m'
SHOWN = MARKUP.replace("\x1b", "\\x1b")


@pytest.fixture
def results():
    case = CaseData([TensorData("x", "float32", [2, 1], [1.5, "nan"])], {"mode": MARKUP}, [], [], None)
    message = f"{MARKUP}\n```\n<script>"
    finding = Finding(
        MARKUP, "exp", "forward", MARKUP, Verdict.REJECTED, "", message, 1, ["float32"], case, [], []
    )
    cell = Cell(MARKUP, "exp", "forward", {Verdict.PASS: 3, Verdict.REJECTED: 1, Verdict.SKIPPED: 9})
    return Results(
        "0", 0, 13, "", 0.0, [BackendData(MARKUP, MARKUP, {})], {"b": MARKUP}, [cell], [finding], [MARKUP]
    )


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.texts.append(data)


@pytest.mark.parametrize(
    "render", [html, lambda results: MarkdownIt().enable("table").render(markdown(results))]
)
def test_text_stays_text(results, render):
    page = Page(render(results))
    assert page.tags.isdisjoint({"img", "script", "em"})
    assert SHOWN in page.texts
    assert "1 of 4 fail" in page.texts
    assert any("x: float32[2,1] = [[1.5], [nan]]" in text for text in page.texts)


def test_the_terminal_gets_no_control_characters(results):
    assert SHOWN in summary(results)
    assert "\x1b" not in summary(results)


def test_a_failed_write_leaves_the_previous_files(results, tmp_path, monkeypatch):
    write_reports(results, tmp_path)
    before = {file.name: file.read_text() for file in tmp_path.iterdir()}
    assert json.loads(before["results.json"])["format"] == 1
    results.errors.append("another run")
    monkeypatch.setattr("opconform.report.files.html", lambda results: "\ud800")
    with pytest.raises(UnicodeError):
        write_reports(results, tmp_path)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == before
