"""The page of a model, in a browser."""

import pytest

from opconform.report.html.model import model_html
from tests.report.model_samples import REFUSED, RIGHT, WRONG


@pytest.fixture
def opened(reader):
    def opened(results):
        (file := reader.folder / "model.html").write_text(
            model_html(results, results.model), encoding="utf-8"
        )
        reader.page.goto(file.as_uri())
        reader.page.locator(".plot .bound").wait_for(state="attached")
        return reader.page

    return opened


def test_wrong_nodes_are_marked_above_the_limit(opened):
    page = opened(WRONG)

    def box(selector):
        return page.locator(f".plot {selector}").bounding_box()

    limit, crosses = box(".bound"), box(".node.serious")
    assert crosses["y"] + crosses["height"] < box(".group")["y"] < box(".node.minor")["y"] < limit["y"]
    assert limit["y"] < box(".dot.pass")["y"]
    assert page.locator(".plot .node.serious").get_attribute("d").count("M") == 2
    assert page.locator(".plot .flag").all_text_contents() == ["3", "1", "2"]
    page.locator(".plot .flag", has_text="2").click()
    assert page.url.endswith("#fault-2") and "n19 (MatMul), n20 (Add)" in page.inner_text("#fault-2")


def test_a_node_is_read_by_pointer_or_keys_and_its_name_stays_text(opened):
    page = opened(WRONG)
    page.locator(".plot .node.minor").hover(force=True)
    assert page.inner_text(".readout") == "Node 3 of 40: n2 (MatMul): wrong_value, 9 times its noise. Fault 3"
    for _ in range(3):
        page.locator(".plot svg").press("ArrowRight")
    assert page.inner_text(".readout").startswith("Node 6 of 40: <img src=x")
    assert page.locator("img").count() == 0


@pytest.mark.parametrize("results", [RIGHT, WRONG, REFUSED], ids=["right", "wrong", "refused"])
def test_it_fits_a_phone(reader, opened, results):
    reader.resize(360, 700)
    page = opened(results)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.inner_text("h1").startswith("PASS" if results is RIGHT else "FAIL")
