from xml.etree import ElementTree

import pytest

from opconform.gate.status import exit_status
from opconform.report.junit import error_junit, junit
from opconform.results.model import AbsentFault
from tests.results.samples import SHOWN, cell, finding, marked_up, results


def outcomes(run, strict=False):
    root = ElementTree.fromstring(junit(run, strict).encode())
    found = {
        f"{case.get('classname')}.{case.get('name')}": next(
            (e.tag for e in case if e.tag != "system-out"), ""
        )
        for case in root.iter("testcase")
    }
    totals = [len(found), *map(list(found.values()).count, ("failure", "error", "skipped"))]
    assert [int(root.get(name)) for name in ("tests", "failures", "errors")] == totals[:3]
    assert sum(int(suite.get("skipped")) for suite in root) == totals[3]
    return found


@pytest.mark.parametrize("text", [junit(marked_up()), error_junit("<oops> \0")], ids=["run", "error"])
def test_it_has_only_the_attributes_that_jenkins_takes(text):
    outcome, totals = {"type", "message"}, {"name", "time", "tests", "failures", "errors"}
    allowed = {
        "testsuites": totals,
        "testsuite": totals | {"skipped"},
        "testcase": {"classname", "name", "time"},
        "property": {"name", "value"},
        **dict.fromkeys(("failure", "error", "skipped"), outcome),
        "properties": set(),
        "system-out": set(),
    }
    for element in ElementTree.fromstring(text.encode()).iter():
        assert set(element.attrib) == allowed[element.tag]


def test_each_backend_op_and_check_is_a_test_case():
    cells = [cell("abs", passed=5), cell("exp", crash=1), cell("log", crash=1), cell("sin", unsupported=5)]
    found = [finding(op="exp"), finding(op="exp", known=True), finding(op="log", known=True)]
    assert outcomes(results(cells, found, unavailable={"gone": "no JVM"}, errors=["oops"])) == {
        "lib.abs.forward": "",
        "lib.exp.forward": "failure",
        "lib.log.forward": "skipped",
        "lib.sin.forward": "skipped",
        "gone.start": "error",
        "opconform.error 1": "error",
    }


def test_a_wrong_step_fails_the_decomposition_that_it_showed_in():
    run = results([cell(check="decomposed", wrong_value=3)], [finding(op="exp", step_of=["softmax"])])
    assert outcomes(run) == {"lib.softmax.decomposed": "failure"}


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize(
    "run",
    [
        results([cell(passed=5)]),
        results([cell(passed=5)], [finding(op="not_run")]),
        results([cell(unsupported=5)]),
        results(
            [cell(passed=5)], absent=[AbsentFault("lib", "softmax", "forward", "why", "k.yaml:1", False)]
        ),
        results([cell(passed=5)], absent=[AbsentFault("lib", "softmax", "forward", "why", "k.yaml:1", True)]),
    ],
)
def test_it_agrees_with_the_exit_status(run, strict):
    found = outcomes(run, strict).values()
    assert (2 if "error" in found else int("failure" in found)) == exit_status(run, strict=strict)


def test_text_stays_text():
    root = ElementTree.fromstring(junit(marked_up(), strict=True).encode())
    assert root.find("testsuite").get("name") == SHOWN
    assert f"{SHOWN}\n```\n<script>" in root.find(".//failure").text
    assert root.find(".//error").text == SHOWN
