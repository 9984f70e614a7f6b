import re
from dataclasses import replace
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from opconform.gate.diff import compare
from opconform.report.bug_report import bug_report
from opconform.report.changes import markdown_diff, print_changes
from opconform.report.markdown import job_summary, markdown
from opconform.report.markup import code, escaped, table
from opconform.report.scoreboard import MARK, scoreboard_pages
from opconform.report.terminal import summary
from opconform.report.wording import one_line
from opconform.results.joining import MixedVersionsError, by_machine
from opconform.results.model import AbsentFault, BackendData, Reproducer
from tests.results.samples import SHOWN, cell, finding, full_finding, marked_up, results

TABLE = {"table", "thead", "tbody", "tr", "th", "td"}
OUR_TAGS = {"h1", "h2", "h3", "p", "strong", "ul", "li", "pre", "code", "details", "summary", "a", *TABLE}
GITHUB = MarkdownIt().enable(["table", "strikethrough"])


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.texts, self.links = set(), [], []
        self.feed(GITHUB.render(source))

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links += [value for name, value in attrs if name == "href"]

    def handle_data(self, data):
        self.texts.append(data)


def marked_up_diff(run):
    return compare(replace(run, findings=[], cells=[replace(run.cells[0], check="infer")]), run)


@pytest.mark.parametrize(
    "render",
    [
        markdown,
        job_summary,
        lambda run: "\n".join(scoreboard_pages(run).values()),
        lambda run: markdown_diff(marked_up_diff(run)),
    ],
)
def test_text_stays_text_in_markdown(render):
    source = render(marked_up())
    page = Page(source)
    assert page.tags <= OUR_TAGS
    assert all(link.endswith(".md") for link in page.links)
    assert SHOWN in page.texts
    assert any("float32[2,1] = [[1.5], [nan]]" in text for text in page.texts)
    assert source.replace("\n", "").isprintable()


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.text("a1 .)-+=_*`~#<>&;|\\![]:$\n\t\x1b", min_size=1, max_size=8).filter(str.strip))
def test_any_text_survives_a_paragraph_a_cell_and_a_code_span(text):
    for source, tags in ((escaped(text), {"p"}), (code(text), {"p", "code"}), (table([[text]], [""]), TABLE)):
        page = Page(source)
        assert ("".join(page.texts).strip(), page.tags) == (one_line(text), tags)


def test_the_terminal_gets_no_control_characters(capsys):
    print_changes(marked_up_diff(marked_up()))
    for text in (summary(marked_up()), capsys.readouterr().out):
        assert SHOWN in text
        assert text.replace("\n", "").isprintable()


def test_a_bug_report_stands_alone():
    found = full_finding(unstable=True, reason="It adds the rank twice.", link="https://example.com/1")
    page = Page(bug_report(results(findings=[found]), found))
    text = "".join(page.texts)
    for part in (
        *("lib 1.0", "Some CPU, avx2", "Route: plain", "Condition: axis < 0", "It adds the rank twice."),
        *("x: float32[2] = [1.5, 2.0]", "axis = -1", "got      y: float32[2] = [0.0, 1.0]", "expected y:"),
        *("rival (fast)", "changes from run to run", "raise SystemExit(1)", "python one.py"),
    ):
        assert part in text
    assert page.links == ["https://example.com/1"]


def test_only_a_web_address_becomes_a_link():
    found = finding(link="javascript:alert(1)")
    assert Page(bug_report(results(findings=[found]), found)).links == []


def test_the_summary_shows_what_is_new_and_ends_with_the_tally():
    found = [finding(known=True, message="old news"), finding("special", known=True), full_finding()]
    absent = [AbsentFault("lib", "exp", "forward", "overflows early", "known.yaml:3", False)]
    text = summary(results(findings=found, absent=absent, notes=["Another CPU."]), strict=True)
    parts = [
        "NEW lib softmax",
        "only when axis < 0",
        "[1.5, 2.0]",
        "--strict",
        "known.yaml:3",
        "Another CPU.",
    ]
    assert sorted(parts, key=text.index) == parts
    assert "old news" not in text
    assert text.splitlines()[-1] == "2 known faults, 1 new"


def test_a_run_that_went_wrong_does_not_end_clean():
    assert summary(results(errors=["oops"])).endswith("0 new; the run is incomplete, with 1 error")
    assert summary(results([cell(unsupported=9)])).endswith("0 new; no case was judged")


def test_a_long_report_links_to_the_reproducers_that_do_not_fit():
    program = Reproducer("python", "a.py", "pass\n" * 20_000, "python a.py")
    found = [full_finding(f"f{n}", reproducer=program, known=n < 39) for n in range(40)]
    report = markdown(results(findings=found))
    assert 1_700_000 < len(report.encode()) < 2_000_000
    assert report.count("### ") == 40
    assert "findings/f38.md" in report
    assert "findings/f39.md" not in report


def test_the_job_summary_always_fits():
    found = [full_finding(f"f{n}", reason="語" * 30_000) for n in range(30)]
    text = job_summary(results(findings=found, errors=["x" * 2**21], notes=["A note."]))
    assert len(text.encode()) < 2**20
    assert all(part in text for part in ("30 new", "A note.", "too long for a job summary"))
    assert text.count("```") % 2 == 0


def test_the_scoreboard_holds_nothing_local_and_no_reproducer():
    message = "2031-01-02 10:11:12.5 at 0x7f0011223344 in /home/me/build/sum.cpp:8 (a/b)"
    backends = [BackendData("lib", "1.0", {"library": "/home/me/lib.so"}, "/home/me/lib.py")]
    run = results(findings=[full_finding(message=message)], backends=backends, command="run /home/me")
    pages = scoreboard_pages(run)
    assert list(pages) == ["scoreboard.md", "findings-lib.md"]
    assert "(time) at 0x... in .../sum.cpp:8 (a/b)" in pages["findings-lib.md"]
    assert not re.search("/home|SystemExit", "".join(pages.values()))
    assert scoreboard_pages(replace(run, seconds=99)) == pages


def test_a_scoreboard_has_each_cpu_and_the_latest_run_of_each_op():
    first, again = results([cell(passed=111)], [finding()]), results([cell(passed=222)])
    arm = replace(results([cell(passed=333)], [finding()]), machine="Linux aarch64")
    pages = scoreboard_pages(first, arm, again)
    assert list(pages) == ["scoreboard.md", "findings-lib_on_aarch64.md"]
    assert re.findall(r"(\d+) ok", pages["scoreboard.md"]) == ["222", "333"]


def test_a_rerun_of_one_check_leaves_the_others_and_lists_no_fault_twice():
    step = finding(op="exp", step_of=["softmax"])
    cells = [cell("exp"), cell(check="decomposed"), cell(check="gradient")]
    first = results(cells, [step, finding(check="gradient")])
    (joined,) = by_machine([first, results([cell(check="decomposed")], [step])])
    assert (len(joined.cells), joined.findings) == (3, first.findings)
    with pytest.raises(MixedVersionsError, match=r"cannot mix results of lib 1\.0 and 2\.0"):
        by_machine([first, results(version="2.0")])


def test_many_findings_take_several_pages():
    pages = scoreboard_pages(results(findings=[finding(id=f"f{n}", reason="x" * 100_000) for n in range(9)]))
    assert Page(pages["scoreboard.md"]).links == list(pages)[1:]
    assert [page.count("### ") for page in pages.values()] == [0, 4, 4, 1]
    assert all(page.startswith(MARK) for page in pages.values())


def test_the_summaries_count_approximate_cases():
    run = results([cell(passed=5, approximate=1234)])
    headers, _, row = [re.split(r"\s{2,}", line) for line in summary(run).splitlines()[:3]]
    assert row[headers.index("approximate")] == "1234"
    assert "| pass rate | approximate |" in job_summary(run)
    assert "| 100% | 1,234 |" in job_summary(run)
