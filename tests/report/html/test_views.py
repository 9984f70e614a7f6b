from dataclasses import replace

import pytest

from opconform.report.bug_report import cause_report
from opconform.report.html import html, html_diff
from opconform.results.causes import root_causes
from opconform.results.scores import percent, scores

OPS = ".matrix tbody:not(.totals) th[scope=row] a"


@pytest.fixture(scope="module")
def source(results):
    return html(results)


def test_the_first_screen_has_rates_coverage_and_the_worst_new_finding(reader, source):
    page = reader.open(source)
    assert reader.texts("h1") == ["3 distinct bugs; other causes: 1 edge, 1 unchecked"]
    # 168 of alpha's 180 judged cases are right. Its other 120 count only against coverage.
    assert reader.texts(".card .figure")[:3] == ["1 distinct bug", "93.3% pass rate", "60.0% coverage"]
    verdicts = [text.strip("✕△ ") for text in reader.texts("a.entry .signed")]
    assert verdicts == ["wrong_value", "special", "accepted", "crash", "wrong_shape"]
    assert page.locator("a.entry").nth(2).bounding_box()["y"] < page.viewport_size["height"]
    assert "made on another CPU" in reader.text
    assert "It drops NaN. known.yaml:3" in reader.text
    reader.click(".card a", "2 known")
    assert reader.texts(".entry .what b") == ["exp", "reshape"]


def test_every_link_leads_to_a_view_that_fits_a_phone(reader, source):
    reader.open(source)
    reader.resize(360, 700)
    seen = reader.check_views(360)
    assert seen >= {"#matrix", "#disagree", "#findings", "#run", "#op/exp?backend=beta", "#finding/died"}
    assert "#changes" not in seen


def test_matrix_filters_live_in_the_fragment(reader, source):
    page = reader.open(source, "#matrix")
    assert reader.texts(OPS) == ["softmax", "reshape", "exp"]
    for name, value, ops in [
        ("family", "unary", ["exp"]),
        ("check", "invalid", ["softmax"]),
        ("dtype", "float16", ["softmax", "exp"]),
        ("verdict", "wrong_shape", ["reshape"]),
    ]:
        reader.tick(name, value)
        assert (reader.texts(OPS), reader.fragment) == (ops, f"#matrix?{name}={value}")
        page.get_by_text("Clear filters").click()
    page.get_by_label("Search", exact=True).fill("SOFT")
    page.reload()
    page.locator(OPS).wait_for()
    assert reader.texts(OPS) == ["softmax"]
    reader.go("#matrix?dtype=float32&check=forward&q=exp&input=all")
    assert reader.texts(".cell") == [
        "△special 2 of 100 fail 100% coverage 1 new",
        "✓pass 100 ok 100% coverage",
    ]


def test_the_matrix_agrees_with_the_other_reports(reader, source, results):
    page = reader.open(source, "#matrix?input=all")
    rates = [f"{percent(s.pass_rate)} pass · {percent(s.coverage)} coverage" for s in scores(results)]
    assert reader.texts(".rates") == rates
    assert "\N{EN DASH}unsupported" in reader.texts(".cell")
    pairs = [[part, whole] for whole in (1, 16, 80, 400, 2000) for part in range(whole + 1)]
    shown = page.evaluate("pairs => pairs.map(pair => percent(...pair))", pairs)
    assert shown == [percent(part / whole) for part, whole in pairs]


def test_a_disagreement_needs_a_backend_that_is_right_on_the_same_kind_of_case(reader, source, results):
    reader.open(source, "#disagree")
    assert reader.texts("th[scope=row]") == ["softmax forward in float32"]
    reader.go("#disagree?input=all")
    assert reader.texts("th[scope=row]") == ["softmax forward in float32", "exp forward in float32"]
    reader.go("#disagree?dtype=float16")
    assert "No disagreement." in reader.text
    both_fail = [replace(results.cells[0], backend=name) for name in ("alpha", "beta")]
    reader.open(html(replace(results, cells=both_fail)), "#disagree")
    assert reader.texts("th[scope=row]") == ["softmax forward, on a finding's case"]


@pytest.mark.parametrize(
    ("query", "ops"),
    [
        ("q=axis+alpha", ["softmax"]),
        ("severity=bug&status=known", ["exp", "reshape"]),
        ("backend=alpha&family=unary", ["exp"]),
        ("dtype=float16&verdict=crash&check=decomposed", ["exp"]),
        ("backend=gamma", []),
    ],
)
def test_findings_are_filtered(reader, source, query, ops):
    reader.open(source, f"#findings?{query}")
    assert reader.texts(".entry .what b") == ops


def test_a_finding_shows_its_evidence(reader, source):
    reader.open(source, "#finding/axis")
    assert "only when axis < 0" in reader.text
    assert "axis = -1 (default)" in reader.text
    assert str(2**63 - 1) in reader.text
    assert reader.texts(".elements tr")[:3] == [
        "index expected got beta",
        "[0,0] 0.25 0.25 0.25",
        "[0,1] 0.75 ✕9.0 0.75",
    ]
    assert reader.texts("mark") == ["✕9.0", "✕nan"]
    assert reader.texts(".answers tbody tr") == [
        "beta beta.softmax ✓pass y: float32[2,2] = 0.25, 0.75, 0.5, 0.5"
    ]
    reader.go("#finding/unchecked")
    assert "breaks the rule axis_in_range: -rank(x) <= axis < rank(x)" in reader.text
    reader.go("#finding/shape")
    assert reader.texts(".pair figcaption") == ["expected y float32[2,2]", "got y float32[1]"]
    assert "-0.0" in reader.text


def test_a_large_answer_opens_at_its_first_wrong_element(reader, source):
    page = reader.open(source, "#finding/nan")
    assert "[2000] 0.5 ✕0.5" in reader.texts(".elements tr")
    page.get_by_text("Later").click()
    assert reader.texts("mark") == []
    page.get_by_label("Only wrong elements").check()
    reader.reload()
    assert reader.texts(".elements tbody th") == ["[2000]", "[2999]"]


def test_the_reproducer_is_copied_and_saved(reader, source, results):
    page, finding = reader.open(source, "#finding/axis"), results.findings[2]
    upstream = cause_report(results, *root_causes([finding]))
    for label, text in [("Reproducer", finding.reproducer.source), ("Upstream", upstream)]:
        button = page.get_by_label(f"Copy {label}")
        button.click()
        button.locator("..").get_by_text("Copied").wait_for()
        assert page.evaluate("navigator.clipboard.readText()") == text
    with page.expect_download() as saved:
        page.get_by_label("Save Reproducer").click()
    assert saved.value.suggested_filename == "axis.py"
    assert saved.value.path().read_text("utf-8") == finding.reproducer.source


def test_without_a_clipboard_the_text_is_selected(reader, source):
    page = reader.open(source, "#finding/axis")
    page.evaluate("delete Navigator.prototype.clipboard")
    page.get_by_label("Copy Case file").click()
    assert page.evaluate("String(getSelection())").strip() == "op: softmax"


def test_an_op_shows_its_spec_routes_and_the_faults_of_its_steps(reader, source):
    reader.open(source, "#op/softmax?backend=beta")
    for text in (
        "softmax(x: T;",
        "axis_in_range: -rank(x)",
        "e = exp(x)",
        "The bound of its steps.",
        "≈100 approximate",
    ):
        assert text in reader.text
    assert reader.texts(".entry .what b") == ["softmax", "exp"]
    reader.go("#op/reshape?backend=alpha")
    assert "100: it has no such op" in reader.text


def test_errors_are_plotted_against_both_bounds(reader, source):
    page = reader.open(source, "#op/exp")
    assert reader.texts(".series-list li") == [
        "a, same ✕1 of 4 beyond both bounds Worst: ∞ ulp, at 10",
        "b ≈1 of 3 beyond the strict bound Worst: 9 ulp, at 1",
    ]
    plot = page.get_by_label("Error of beta along x")
    strict, loose = (plot.locator(f".bound.{kind}").get_attribute("d") for kind in ("strict", "approximate"))
    assert (strict.count("M"), loose.count("M")) == (2, 1)
    heights = plot.evaluate(
        "plot => [...plot.querySelectorAll('.bound, .series')].map(path => path.getBBox().y)"
    )
    assert heights[0] < heights[2] < heights[1]
    plot.press("End")
    plot.press("ArrowLeft")
    assert reader.texts(".readout")[1] == "At 1: 9 ulp. Bounds: 4 and 99."


def test_the_run_says_how_to_repeat_it(reader, source, results):
    reader.open(source, "#run")
    for text in (results.command, str(results.seed), "ab" * 32, "avx2 fma", "Some CPU", "Version 2.0"):
        assert text in reader.text


def test_a_diff_has_the_same_views(reader, comparison):
    reader.open(html_diff(comparison))
    assert reader.texts("h1")[0].endswith(": regression")
    assert reader.texts(".card h2") == ["alpha 0.9 → 1.0", "beta 2.0"]
    assert "The seeds differ." in reader.text
    reader.click("a.entry", "fixed")
    assert "timeout" in reader.text
    assert "on alpha 0.9" in reader.text
    reader.go("#matrix?change=worse")
    assert reader.texts(".cell .tag") == ["1 new", "less accurate"]
    assert reader.texts(".was") == ["was 100 ok"]
    reader.go("#matrix?change=better")
    assert reader.texts(OPS) == ["exp"]
    reader.go("#changes?kind=less+accurate")
    assert "Now approximate" in reader.text
    reader.go("#op/exp")
    assert "old a" in reader.texts(".series-list code")
    reader.go("#run")
    assert f"Seed differs 7 {2**63 + 1}" in reader.texts("tr")


def test_the_keyboard_reaches_a_finding(reader, source):
    page = reader.open(source)
    reader.after(lambda: page.keyboard.press("/"))
    page.keyboard.type("beta")
    assert reader.fragment == "#findings?q=beta"
    page.locator("a.entry").first.press("ArrowDown")
    reader.after(lambda: page.keyboard.press("Enter"))
    assert reader.fragment == "#finding/died?q=beta"
    assert "Finding 2 of 3" in reader.text
    reader.after(lambda: page.keyboard.press("n"))
    assert reader.fragment == "#finding/shape?q=beta"
    reader.go("#matrix")
    page.locator(OPS).first.focus()
    for key in ("ArrowDown", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    assert page.locator(":focus").get_attribute("href") == "#op/reshape?input=ordinary&backend=beta"


def test_a_long_menu_is_searched_and_escape_closes_it(reader, results):
    cells = [replace(results.cells[0], op=f"op{number}") for number in range(20)]
    page = reader.open(html(replace(results, cells=cells, findings=[])), "#matrix")
    reader.press(".menu summary", "Op")
    page.get_by_label("Find op").fill("p19")
    assert reader.texts(".choices label") == ["op19"]
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    page.keyboard.press("Escape")
    assert (reader.texts(OPS), reader.texts(".choices")) == (["op19"], [])


def test_the_theme_follows_the_system_until_one_is_chosen(reader, source):
    page = reader.open(source)

    def is_dark():
        return page.evaluate(
            "getComputedStyle(document.documentElement).backgroundColor.match(/\\d+/)[0] < 99"
        )

    assert not is_dark()
    page.emulate_media(color_scheme="dark")
    assert is_dark()
    page.get_by_text("Theme: auto").click()
    page.reload()
    assert not is_dark()


def test_a_wrong_fragment_says_so(reader, source):
    reader.open(source)
    for fragment in ("#nowhere", "#constructor", "#op/%E0", "#finding/none", "#cause/none"):
        reader.go(fragment)
        assert reader.texts("h1") == ["Not found"]


def test_a_graph_is_shown_with_a_line_for_each_node(reader, results):
    first, lines = results.findings[0], ["t: float32[2] = relu(x)", "y: float32[2] = add(t, c)", "return y"]
    case = replace(first.case, graph=lines, constants=[replace(first.case.inputs[0], name="c")])
    finding = replace(first, check="fused", case=case, anchors=["exp"])
    page = reader.open(html(replace(results, findings=[finding])), f"#finding/{finding.id}")
    assert page.locator(".evidence pre").first.inner_text().splitlines() == lines
    assert "constant c" in reader.text
