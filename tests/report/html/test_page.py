import json
import random
import re
from dataclasses import replace

import pytest

from opconform.report.html import html, html_diff
from opconform.results.checks import CHECKS
from opconform.results.model import BackendData, Cell, ErrorCurve, Reproducer, Results, TensorData
from opconform.results.reading import read_results
from opconform.results.severity import Severity
from opconform.results.verdicts import Verdict

MARKUP = (
    "</script><!--<script><img src=x onerror=alert(1)> \"q\" 'a' | &amp; ?#%/ {{ 1 }} \x00\x1b[1m\u202e\ud800"
)
SHOWN = MARKUP[:-7] + "\\x00\\x1b[1m\\u202e\\ud800"
# Text that has a meaning to the report.
STRUCTURAL = {*CHECKS, *Verdict, *Severity, "inf"}


def marked_up(value):
    """With markup in every name and text."""
    if isinstance(value, str):
        return value if value in STRUCTURAL else value + MARKUP
    if isinstance(value, list):
        return [marked_up(item) for item in value]
    if isinstance(value, dict):
        return {marked_up(key): marked_up(item) for key, item in value.items()}
    return (
        replace(value, **{k: marked_up(v) for k, v in vars(value).items()})
        if hasattr(value, "__dict__")
        else value
    )


@pytest.fixture(scope="module")
def scriptless(browser, tmp_path_factory):
    page, file = browser.new_page(java_script_enabled=False), tmp_path_factory.mktemp("plain") / "report.html"

    def scriptless(source):
        file.write_text(source, encoding="utf-8")
        page.goto(file.as_uri())
        return page

    return scriptless


@pytest.mark.parametrize("diff", [False, True])
def test_text_stays_text_in_every_view(reader, scriptless, results, comparison, diff):
    findings = [replace(each, cause="shared") if each.known else each for each in results.findings]
    troubled = replace(results, findings=findings, errors=["error"], unavailable={"gamma": "missing"})
    source = html_diff(marked_up(comparison)) if diff else html(marked_up(troubled))
    assert not re.search("[\x00\x1b\u202e\ud800]", source)
    assert source.count("<script") == source.count("</script") == 4
    page, views = reader.open(source), set()
    for fragment in reader.crawl():
        views.add(re.split("[/?]", fragment)[0])
        text, images = page.evaluate("[document.querySelector('main').textContent, document.images.length]")
        assert (SHOWN in text, "Not found" in text, images) == (True, False, 0), fragment
    assert views >= {"#overview", "#matrix", "#disagree", "#findings", "#finding", "#cause", "#op", "#run"}
    plain = scriptless(source)
    assert SHOWN in plain.inner_text("body")
    assert plain.locator("img").count() == 0


def test_a_copy_is_exact_though_control_characters_are_spelt_out(reader, results):
    program = Reproducer("c", "a.c", "/* </script> \x0c */\n", "cc a.c")
    page = reader.open(
        html(replace(results, findings=[replace(results.findings[2], reproducer=program)])), "#finding/axis"
    )
    assert "/* </script> \\x0c */" in reader.text
    page.get_by_label("Copy Reproducer").click()
    page.get_by_text("Copied").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == program.source


def test_only_a_web_address_becomes_a_link(reader, results):
    links = [
        "https://example.org/1?a=b",
        "HTTP://example.org",
        "javascript:alert(1)",
        "data:text/html,x",
        "//example.org",
        "file:///x",
        " https://example.org",
        "javascript:1//https://example.org",
    ]
    findings = [
        replace(results.findings[3], id=f"f{i}", link=link, source=link) for i, link in enumerate(links)
    ]
    reader.open(html(replace(results, findings=findings)))
    linked = []
    for finding in findings:
        reader.go(f"#finding/{finding.id}")
        assert finding.link.strip() in reader.text
        linked += reader.texts("a:not([href^='#'])")
    assert linked == [links[0], links[0], links[1], links[1]]


def test_the_policy_stops_a_script_that_is_not_ours(reader, results):
    source = html(results)
    page = reader.open(source.replace("<body>", "<body><script>document.body.id = 'ran'</script>"))
    assert page.evaluate("document.body.id") == ""
    assert "Content Security Policy" in reader.problems.pop()
    assert "default-src 'none'" in source
    assert "unsafe" not in source


def test_names_that_every_object_has_are_ordinary_names(reader, results):
    cell = Cell(
        "__proto__", "constructor", "forward", {Verdict.PASS: 1}, {"toString": {"valueOf": {Verdict.PASS: 1}}}
    )
    reader.open(html(replace(results, backends=[BackendData("__proto__", "1")], cells=[cell], findings=[])))
    assert "#op/constructor?backend=__proto__" in list(reader.crawl())


def test_without_scripts_the_page_has_the_scores_and_findings(scriptless, results):
    text = " ".join(scriptless(html(results)).inner_text("body").split())
    for part in (
        "3 distinct bugs; other causes: 1 edge, 1 unchecked",
        "2 known faults, 3 new",
        "Not checked: gradient",
        "died: bug",
        "alpha 1 93.3% 0 60.0%",
        "only when axis < 0",
        "softmax 10 of 80 fail",
        results.command,
    ):
        assert part in text


def test_a_small_run_is_readable_in_the_source(results):
    source = html(results)
    assert "python axis.py" in source
    assert source == html(results)


def test_results_without_specs_or_marks_open(reader, results, tmp_path):
    data = json.loads(replace(results, ops={}, curves={}).to_json())
    data["findings"] = [{**f, "got": [{**t, "wrong": []} for t in f["got"]]} for f in data["findings"]]
    (tmp_path / "results.json").write_text(json.dumps(data))
    reader.open(html(read_results(tmp_path)))
    texts = {}
    for fragment in reader.crawl():
        texts[fragment] = reader.text
    assert sum(fragment.startswith("#finding/") for fragment in texts) == 5
    assert "do not hold the op's spec" in texts["#op/exp"]
    unmarked = {fragment for fragment, text in texts.items() if "do not record which elements" in text}
    assert unmarked == {"#finding/axis", "#finding/nan", "#cause/alpha/axis", "#cause/alpha/nan"}


def test_findings_without_ids_each_have_an_address(reader, results):
    page = reader.open(
        html(replace(results, findings=[replace(f, id="", cause="") for f in results.findings])), "#findings"
    )
    assert len(set(page.locator("a[href^='#finding/']").evaluate_all("links => links.map(a => a.hash)"))) == 5


def full_run(small):
    """As large as a run of the whole library on three backends, with numbers that do not compress."""
    rng = random.Random(0)

    def numbers(count, digits=8):
        return [float(f"{rng.gauss(0, 1):.{digits}g}") for _ in range(count)]

    names, ops = ("alpha", "beta", "gamma"), [f"op{number}" for number in range(146)]
    boilerplate = {name: " ".join(f"{rng.getrandbits(24):x}" for _ in range(500)) for name in names}

    def routes():
        return {
            f"route{i}": {
                dtype: {Verdict.PASS: rng.randrange(200), Verdict.SPECIAL: rng.randrange(9)}
                for dtype in ("float16", "float32", "float64")
            }
            for i in range(3)
        }

    def finding(number):
        size, backend = 4096 if number < 4 else rng.randrange(1, 16), rng.choice(names)
        x, got, expected = (TensorData(name, "float32", [size], numbers(size)) for name in "xyy")
        base, data = small.findings[2], f"{x.values}\n{expected.values}\n"
        return replace(
            base,
            id=f"f{number}",
            cause=f"f{number}",
            backend=backend,
            op=rng.choice(ops),
            message=str(got.values[0]),
            case=replace(base.case, inputs=[x]),
            got=[got],
            expected=[expected],
            others=[replace(base.others[0], got=[expected])] * 2,
            case_file=data,
            reproducer=Reproducer("python", f"f{number}.py", data + boilerplate[backend], "python"),
        )

    def curve():
        errors = {name: {f"route{i}": list(map(abs, numbers(200, 3))) for i in range(3)} for name in names}
        return ErrorCurve("x", sorted(numbers(200)), [4.0] * 200, [999.0] * 200, errors)

    cells = [
        Cell(name, op, check, {Verdict.PASS: 9}, routes()) for name in names for op in ops for check in CHECKS
    ]
    backends, findings = [BackendData(name, "1") for name in names], list(map(finding, range(1500)))
    return Results(
        "0",
        0,
        200,
        "",
        0.0,
        backends,
        {},
        cells,
        findings,
        [],
        ops=dict.fromkeys(ops, small.ops["exp"]),
        curves={op: curve() for op in ops[:60]},
    )


def test_a_full_run_is_under_five_megabytes_and_whole(reader, results):
    run = full_run(results)
    source = html(run)
    assert len(source.encode()) < 5_000_000
    assert "op145" in source
    page = reader.open(source, "#finding/f1499")
    assert page.locator("details pre").first.text_content() == run.findings[-1].reproducer.source
    reader.go("#op/op59")
    assert page.locator(".series-list li").count() == 9
