"""What a reader asks of the report, in Chromium and Firefox. In one module, each starts only once."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest

from opconform.modes.run import run
from opconform.plan import Request
from opconform.report.bug_report import cause_report
from opconform.report.html import html, html_diff
from opconform.results.causes import root_causes
from opconform.results.comparison import CellChange, Comparison
from opconform.results.model import Cell, Remark, Remarked, Results
from opconform.results.reading import read_results
from opconform.results.scores import percent, scores
from opconform.results.severity import Severity
from opconform.results.verdicts import Verdict
from tests.report.html.samples import cell, finding

OPS = ".matrix tbody:not(.totals) th[scope=row] a"
LISTED = ".rows > li > .entry .what b"
KERNELS = """
import numpy as np
def negative(x): return -x
def abs(x): return np.abs(x)
def square(x): return x * np.abs(x)
"""
RED = """selector => {
    const red = getComputedStyle(document.querySelector("main").appendChild(
        Object.assign(document.createElement("span"), {className: "signed serious"})
    )).color;
    document.querySelector("main").lastChild.remove();
    return [...document.querySelectorAll(selector)].filter(e => getComputedStyle(e).color === red).length;
}"""


def remarked(counted, remark, verdict):
    """All its trials with that verdict have the remark."""
    ((route, by_dtype),) = counted.routes.items()
    remarks = [Remarked(route, dtype, verdict, True, remark, n[verdict]) for dtype, n in by_dtype.items()]
    return replace(counted, remarked=remarks)


@pytest.fixture(scope="module")
def libraries(results):
    """Alpha has the only softmax that is right on ordinary input. One cause of beta's shows in two ops."""
    crashing = cell(
        "alpha", "matmul", "forward", float32={"pass": 74, "skipped": 26}, float16={"pass": 90, "skipped": 10}
    )
    refusing = cell("beta", "matmul", "forward", float32={"pass": 90, "rejected": 10})
    cells = [
        cell("alpha", "softmax", "forward", float32={"pass": 50, "special": 30}),
        cell("alpha", "log_softmax", "forward", float32={"pass": 9}),
        remarked(crashing, Remark.KNOWN_CRASH, Verdict.SKIPPED),
        Cell("alpha", "exp", "forward", {Verdict.UNSUPPORTED: 100}),
        cell(
            *("beta", "softmax", "forward"),
            float32={"pass": 47, "wrong_value": 3, "special": 1},
            float16={"pass": 20, "wrong_value": 5},
        ),
        cell("beta", "softmax", "gradient", float32={"pass": 10, "wrong_value": 2}),
        cell("beta", "softmax", "invalid", float32={"pass": 1, "accepted": 5}),
        cell("beta", "log_softmax", "forward", float32={"pass": 9}),
        remarked(refusing, Remark.INTENDED, Verdict.REJECTED),
        cell("beta", "exp", "forward", float32={"pass": 100}),
    ]
    shared = {"cause": "clamp", "known": True, "reason": "It clamps.", "source": "cpu/exp.c:41"}
    findings = [
        replace(results.findings[2], backend="beta", count=8, link="https://example.org/7", **shared),
        finding("large", "beta", "exp", "wrong_value", **shared),
        finding("huge", "beta", "softmax", "special", **shared),
        finding("vectors", "alpha", "matmul", "crash", known=True, dtypes=["float16", "float32"]),
        finding("nan", "alpha", "softmax", "special", known=True),
        finding("rank", "beta", "matmul", "rejected", known=True, severity=Severity.INTENDED),
        finding("range", "beta", "softmax", "accepted", "invalid", known=True),
    ]
    ops = dict.fromkeys(("softmax", "log_softmax", "matmul", "exp"), results.ops["softmax"])
    return replace(results, cells=cells, findings=findings, ops=ops, absent=[], notes=[])


@pytest.fixture(scope="module")
def source(libraries):
    return html(libraries)


@pytest.fixture(scope="module")
def three_kernels(tmp_path_factory):
    (path := tmp_path_factory.mktemp("kernels") / "mine.py").write_text(KERNELS)
    return html(run(Request([str(path)], checks=["forward"], cases=40, jobs=1)))


def cells(reader, op):
    return reader.texts(f".matrix tr:has(> th > a[href^='#op/{op}?']) .cell")


def test_a_file_of_kernels_is_measured_against_what_it_offers(any_reader, three_kernels):
    any_reader.open(three_kernels)
    assert any_reader.texts("h1") == ["1 distinct bug"]
    assert any_reader.texts("h2")[0].startswith("New findings")
    assert any_reader.texts(LISTED) == ["square"]
    assert any_reader.texts(".figure")[2] == "100% coverage"
    assert "Judged: 3 of 3 ops that it offers No failure: abs, negative" in any_reader.text
    any_reader.go("#matrix")
    assert any_reader.texts(OPS) == ["abs", "negative", "square"]
    assert any_reader.texts(".rates")[0].endswith("100% coverage")
    any_reader.go("#matrix?op=exp")
    assert cells(any_reader, "exp") == ["\N{EN DASH}not offered"]


def test_a_check_that_did_not_run_is_not_called_clean(any_reader, three_kernels):
    any_reader.open(three_kernels)
    assert "Checked: forward, on 3 ops. Not checked: gradient, infer, invalid" in any_reader.text
    rows = {text.split()[0]: text for text in any_reader.texts(".by-backend tbody tr")}
    assert rows["edge"].endswith("none")
    assert rows["unchecked"].endswith("Not checked")
    assert rows["gradient"] == "gradient Not checked"
    any_reader.go("#findings?severity=unchecked")
    assert any_reader.texts(".nothing")[0].startswith("Not checked")


def test_the_matrix_counts_ordinary_input_unless_asked(any_reader, source, libraries):
    any_reader.open(source, "#matrix?op=softmax")
    assert cells(any_reader, "softmax")[0] == "✓pass 50 ok 100% coverage"
    any_reader.tick("input", "edge", "ordinary")
    assert any_reader.fragment == "#matrix?op=softmax&input=edge"
    assert cells(any_reader, "softmax")[0] == "△special 30 of 30 fail 100% coverage"
    any_reader.tick("input", "edge")
    assert any_reader.fragment == "#matrix?op=softmax&input=all"
    assert cells(any_reader, "softmax")[0] == "△special 30 of 80 fail 100% coverage"
    any_reader.go("#matrix?check=invalid")
    assert cells(any_reader, "softmax")[1] == "△accepted 5 of 6 fail 100% coverage"
    any_reader.go("#matrix")
    any_reader.click(".scope a", "Count all input")
    rates = [f"{percent(s.pass_rate)} pass · {percent(s.coverage)} coverage" for s in scores(libraries)]
    assert any_reader.texts(".rates") == rates


def test_no_known_fault_leaves_its_cell_clean(any_reader, source):
    any_reader.open(source)
    assert any_reader.texts(".clean") == [
        "No failure: log_softmax",
        "Fails only on edge or invalid input: softmax",
        "No failure: log_softmax, matmul",
    ]
    for dtype, number in (("float16", 10), ("float32", 26)):
        any_reader.go(f"#matrix?dtype={dtype}")
        figures = f"✕crash {number} of 100 fail 100% coverage {number} skipped for a known crash"
        assert cells(any_reader, "matmul")[0].startswith(figures)
    assert cells(any_reader, "matmul")[1] == "✓pass 90 ok 100% coverage 10 intended, not counted"
    assert cells(any_reader, "exp")[1].startswith("✕wrong_value 100 ok 100% coverage only a finding's own")


def test_a_filter_takes_several_values_and_totals_them(any_reader, source):
    any_reader.open(source, "#matrix")
    any_reader.tick("op", "softmax")
    assert any_reader.texts(OPS) == ["softmax"]
    any_reader.tick("op", "exp")
    any_reader.tick("dtype", "float16", "float32")
    assert any_reader.fragment == "#matrix?op=exp&op=softmax&dtype=float16&dtype=float32"
    any_reader.reload()
    assert any_reader.texts(OPS) == ["exp", "softmax"]
    assert any_reader.texts(".totals td") == [
        "50 ok 1 op judged, none failing",
        "10 of 187 fail 2 ops judged, 2 failing",
        "exp float16 in softmax",
        "float16 in exp",
    ]
    any_reader.go("#findings?op=exp,matmul&severity=bug&severity=intended&backend=beta")
    assert any_reader.texts(LISTED) == ["exp", "matmul"]
    any_reader.go("#findings?severity=1&colour=red")
    assert any_reader.texts(".notice") == [
        "This report has no severity called 1.",
        "This view has no filter called colour.",
    ]


@pytest.mark.parametrize(
    ("view", "figure"),
    [("#matrix?dtype=float32", "5 of 62 fail"), ("#disagree?check=forward", "3 of 50 fail")],
)
def test_a_cell_opens_with_its_filters(any_reader, source, view, figure):
    any_reader.open(source, view)
    any_reader.click("a.cell", figure)
    assert figure in any_reader.texts(".matrix tbody tr:first-child .cell")[1]
    assert any_reader.texts(".outcome")[0] == "float32 ✓47 pass ✕3 wrong_value"
    assert "The filters leave out 2 findings" in any_reader.text
    any_reader.click(".scope a", "Show all")
    assert "16 of 94 fail" in any_reader.texts(".matrix tbody tr:first-child .cell")[1]


def test_causes_are_counted_and_each_has_a_page(any_reader, source, libraries):
    any_reader.open(source)
    assert any_reader.texts("h1") == ["2 distinct bugs; other causes: 1 edge, 1 unchecked, 1 intended"]
    any_reader.click("a[href='#findings?severity=bug&status=known&backend=beta']")
    assert any_reader.texts("[role=status]") == ["1 of 5 causes, with 3 findings"]
    any_reader.click(".cause > .entry", "softmax, exp")
    assert any_reader.texts(".facts dd")[1:] == ["exp, softmax", "cpu/exp.c:41", "https://example.org/7"]
    assert any_reader.texts(".entry .severity") == ["bug", "bug", "edge"]
    any_reader.press("summary", "Upstream report")
    shown = any_reader.evaluate("() => document.querySelector('details[open] pre').textContent")
    assert shown == cause_report(libraries, root_causes(libraries.findings)[0])
    any_reader.click(".entry", "huge went wrong")
    assert any_reader.texts(".steps") == ["↑ Cause clamp Finding 3 of 3 ← Previous"]
    assert "One upstream report covers the 3 findings of its cause" in any_reader.text
    any_reader.click("[rel=up]")
    any_reader.click("[rel=up]")
    assert any_reader.fragment == "#findings?severity=bug&status=known&backend=beta"


def test_a_reload_and_back_keep_the_list_the_place_and_what_was_expanded(any_reader, libraries):
    many = [finding(f"f{number}", "beta", "exp", "wrong_value") for number in range(110)]
    any_reader.open(html(replace(libraries, findings=[*many, *libraries.findings])), "#findings?backend=beta")

    def state():
        return len(any_reader.texts("a.entry")), any_reader.evaluate("() => Math.round(scrollY)")

    any_reader.press("button.more")
    any_reader.press(".cause summary")
    # A driver scrolls as it clicks, so the page itself notes the place.
    any_reader.evaluate("() => addEventListener('click', () => (window.leftAt = Math.round(scrollY)))")
    any_reader.click(".members .entry", "axis went wrong")
    left = 116, any_reader.evaluate("() => window.leftAt")
    assert left[1] > 5000
    any_reader.press("summary", "Case file")
    any_reader.reload()
    assert any_reader.texts(".steps")[0].startswith("↑ Findings (beta) Finding 111 of 115")
    assert "op: softmax" in any_reader.texts("details[open] pre")
    any_reader.back()
    assert state() == left
    any_reader.reload()
    assert state() == left


def test_the_link_to_a_list_leads_to_the_finding_in_it(any_reader, libraries):
    many = [finding(f"f{number}", "beta", "exp", "wrong_value") for number in range(110)]
    any_reader.open(
        html(replace(libraries, findings=[*many, *libraries.findings])), "#finding/large?op=exp&op=softmax"
    )
    any_reader.click("[rel=up]")
    assert any_reader.fragment == "#findings?op=exp&op=softmax"
    in_sight = """() => {
        const {top, bottom} = document.activeElement.getBoundingClientRect();
        return top >= 0 && bottom <= innerHeight && document.activeElement.innerText;
    }"""
    assert "large went wrong" in any_reader.evaluate(in_sight)


def test_a_fixed_finding_reads_as_fixed(any_reader, libraries):
    fixed, remaining = libraries.findings[:1], libraries.findings[1:]
    names = {"alpha": "alpha", "beta": "beta"}
    new = replace(libraries, findings=remaining)
    any_reader.open(html_diff(Comparison(libraries, new, names, [], remaining, fixed)), "#findings")
    assert any_reader.evaluate(RED, "main *") > 0
    any_reader.go("#findings?status=fixed")
    assert "✓was wrong_value" in any_reader.text
    assert any_reader.evaluate(RED, "main *") == 0
    any_reader.click("a.entry")
    assert any_reader.texts(".lead") == ["✓Fixed. In the old run, the forward check gave wrong_value."]
    assert {"Failed", "Was seen in"} <= set(any_reader.texts("dt"))
    assert ("Was: It clamps." in any_reader.text, "Report it" in any_reader.text) == (True, False)
    assert any_reader.evaluate(RED, "main *") == 0
    any_reader.click("dd a", "clamp")
    assert "The new run still has other findings of clamp." in any_reader.text
    assert any_reader.evaluate(RED, "main *") == 0


def test_a_diff_tells_what_it_cannot_decide_and_what_changed_accuracy(any_reader, libraries):
    kept, rare, gone, unrun = libraries.findings[:4], *([each] for each in libraries.findings[4:])
    exact, rough = {Verdict.PASS: 9}, {Verdict.APPROXIMATE: 9}
    comparison = Comparison(
        replace(libraries, findings=kept + gone + unrun),
        replace(libraries, findings=kept + rare),
        {"alpha": "alpha", "beta": "beta"},
        remaining=kept,
        not_rerun=unrun,
        chance_in_new=rare,
        chance_in_old=gone,
        accuracy_dropped=[CellChange("beta", "exp", "forward", [], ["float32"], exact, rough, "now rough")],
        accuracy_gained=[CellChange("alpha", "log_softmax", "forward", [], [], rough, exact, "now exact")],
    )
    any_reader.open(html_diff(comparison))
    assert {"Changed cases", "Not rerun", "Drawn by chance"} <= set(any_reader.texts("h2"))
    assert "Fixed" not in any_reader.texts("h2")
    any_reader.go("#findings?status=by+chance&status=not+rerun")
    assert any_reader.texts(".entry .signed") == [
        "\N{EN DASH}was accepted",
        "△special",
        "\N{EN DASH}was rejected",
    ]
    any_reader.click("a.entry", "not rerun")
    assert "The new run judged no such case." in any_reader.text
    any_reader.go("#matrix?change=worse&change=better")
    assert any_reader.texts(".menu .value")[0] == "all"
    assert any_reader.texts(".cell .tag") == ["less accurate", "more accurate"]
    any_reader.click("a.cell", "less accurate")
    assert "less accurate Now rough" in any_reader.text


def test_a_run_that_went_wrong_does_not_look_clean(any_reader, libraries):
    troubled = replace(
        libraries, findings=[], errors=["a: Oops\nKeyError"], unavailable={"gamma": "no library"}
    )
    any_reader.open(html(troubled))
    assert any_reader.texts("h1") == ["0 distinct bugs incomplete"]
    assert "gamma did not start in the run: no library" in any_reader.texts(".alarm")
    any_reader.click(".alarm a", "1 error")
    any_reader.press("summary", "a: Oops KeyError")
    assert any_reader.texts("details[open] pre") == ["a: Oops KeyError"]
    any_reader.open(html(Results("0", 0, 0, "", 0.0, [], {"alpha": "no library"}, [], [], [])))
    assert any_reader.texts("h1") == ["No case was judged incomplete"]
    assert "No new finding" not in any_reader.text
    assert len(list(any_reader.crawl())) == 5


def test_results_of_the_first_release_count_all_input(reader):
    results = read_results(Path(__file__).parents[2] / "formats/format1/results/run")
    reader.open(html(results), "#matrix")
    assert "All input is counted" in reader.text
    rates = [f"{percent(s.pass_rate)} pass · {percent(s.coverage)} coverage" for s in scores(results)]
    assert reader.texts(".rates") == rates
    assert sum(fragment.startswith("#cause/") for fragment in reader.crawl()) == len(results.findings)


def test_every_link_of_a_compressed_diff_leads_to_a_view_that_fits_a_phone(
    any_reader, comparison, monkeypatch
):
    monkeypatch.setattr(import_module("opconform.report.html.page"), "MAX_PLAIN", 0)
    any_reader.open(html_diff(comparison))
    any_reader.resize(360, 700)
    assert {"#changes", "#finding/old/axis", "#cause/old/alpha/axis", "#op/exp"} <= any_reader.check_views(
        360
    )
