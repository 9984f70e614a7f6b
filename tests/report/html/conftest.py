import os
import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import sync_playwright

from opconform.results.comparison import CellChange, Comparison
from opconform.results.model import (
    AbsentFault,
    Answer,
    BackendData,
    CaseData,
    Cell,
    ErrorCurve,
    OpData,
    Processor,
    Reproducer,
    Results,
    TensorData,
)
from opconform.results.verdicts import Verdict
from scripts.screenshot import find_chromium, launch
from tests.report.html.browsers import ChromiumReader, find_firefox, firefox_reader
from tests.report.html.samples import cell, finding

WIDE = (1280, 800)


def y(values, wrong=()):
    return TensorData("y", "float32", [2, 2], values, list(wrong))


def made_up_findings():
    x = TensorData("x", "int64", [2, 2], [2**63 - 1, 2, 3, 4])
    expected, long = y([0.25, 0.75, 0.5, 0.5]), TensorData("y", "float32", [3000], [0.5] * 3000)
    return [
        finding(
            "unchecked",
            "beta",
            "softmax",
            "accepted",
            "invalid",
            case=CaseData([x], {"axis": 2}, [], [], "axis_in_range"),
            got=[expected],
        ),
        finding("nan", "alpha", "exp", "special", got=[replace(long, wrong=[2000, 2999])], expected=[long]),
        finding(
            "axis",
            "alpha",
            "softmax",
            "wrong_value",
            case=CaseData([x], {"axis": -1}, [], ["axis"], None),
            got=[y([0.25, 9.0, 0.5, "nan"], [1, 3])],
            expected=[expected],
            when="only when axis < 0",
            condition="axis < 0",
            others=[Answer("beta", "beta.softmax", Verdict.PASS, "", [expected])],
            case_file="op: softmax\n",
            reproducer=Reproducer("python", "axis.py", "import alpha\nprint('é')\n", "python axis.py"),
        ),
        finding(
            "died",
            "beta",
            "exp",
            "crash",
            known=True,
            unstable=True,
            dtypes=["float16"],
            expected=[expected],
            reason="It reads past the end.",
            link="https://example.org/1",
            source="exp.c:7",
            step_of=["softmax"],
        ),
        finding(
            "shape",
            "beta",
            "reshape",
            "wrong_shape",
            known=True,
            got=[TensorData("y", "float32", [1], [7.0])],
            expected=[expected],
        ),
    ]


@pytest.fixture(scope="session")
def results():
    """Two backends. They disagree on softmax, and on exp in float32; only one has reshape."""
    softmax = OpData(
        "activations",
        "Normalised exponentials.",
        "softmax(x: T; axis: int = -1) -> y: T",
        {"T": ["float16", "float32"]},
        {"axis_in_range": "-rank(x) <= axis < rank(x)"},
        {"some": "size(x) > 0"},
        {"y": "shape(x)"},
        {"e": "exp(x)", "y": "e / reduce_sum(e, [axis])"},
        {"x": "softmax_grad(x, dy)"},
        {"ties": {"first": "The first wins."}},
        "The bound of its steps.",
    )
    errors = {
        "alpha": {"a": [0.4, 0.0, 50.0, "inf"], "same": [0.4, 0.0, 50.0, "inf"]},
        "beta": {"b": [0.5, None, 9.0, 1.0]},
    }
    cells = [
        cell("alpha", "softmax", "forward", float32={"pass": 70, "wrong_value": 10, "skipped": 20}),
        cell("beta", "softmax", "forward", float32={"pass": 100}, float16={"approximate": 100}),
        cell("beta", "softmax", "invalid", float32={"accepted": 5}),
        cell("alpha", "exp", "forward", float32={"pass": 98, "special": 2}),
        replace(
            cell("beta", "exp", "forward", float32={"pass": 100}, float16={"crash": 2}),
            conventions={"beta.exp": {"ties": "first"}},
        ),
        Cell("alpha", "reshape", "forward", {Verdict.UNSUPPORTED: 100}, reasons={"it has no such op": 100}),
        cell("beta", "reshape", "forward", float32={"pass": 98, "wrong_shape": 2}),
    ]
    return Results(
        "0.1.0",
        2**63 + 1,
        100,
        "Linux x86_64",
        1.5,
        [BackendData("alpha", "1.0", {"sha256": "ab" * 32}, "alpha.py", True), BackendData("beta", "2.0")],
        {},
        cells,
        made_up_findings(),
        [],
        absent=[AbsentFault("alpha", "exp", "forward", "It drops NaN.", "known.yaml:3", False)],
        notes=["The rules were made on another CPU."],
        command="opconform run --backend alpha.py --backend beta",
        cpu=Processor("Some CPU", "avx2", ["avx2", "fma"]),
        ops={
            "softmax": softmax,
            "exp": replace(softmax, family="unary"),
            "reshape": replace(softmax, family="movement"),
        },
        curves={"exp": ErrorCurve("x", [-10.0, -1.0, 1.0, 10.0], [4.0, None, 4.0, 4.0], [99.0] * 4, errors)},
    )


@pytest.fixture(scope="session")
def comparison(results):
    """The old run calls alpha "former", and uses one of the new run's ids for another finding."""

    def renamed(name):
        return name.replace("alpha", "former")

    fixed = finding("axis", "former", "exp", "timeout")
    cells = [cell("former", "softmax", "forward", float32={"pass": 100}), *results.cells[1:]]
    old = replace(
        results,
        seed=7,
        backends=[BackendData("former", "0.9"), results.backends[1]],
        cells=[replace(each, backend=renamed(each.backend)) for each in cells],
        findings=[fixed],
        curves={"exp": replace(results.curves["exp"], errors={"former": {"a": [0.5] * 4}})},
    )
    change = CellChange(
        "beta",
        "softmax",
        "forward",
        [],
        ["float16"],
        {Verdict.PASS: 100},
        {Verdict.APPROXIMATE: 100},
        "now approximate",
    )
    appeared, remaining = results.findings[2:3], [*results.findings[:2], *results.findings[3:]]
    names = {"alpha": "former", "beta": "beta"}
    return Comparison(
        old,
        results,
        names,
        appeared,
        remaining,
        [fixed],
        accuracy_dropped=[change],
        notes=["The seeds differ."],
    )


def require(program, path):
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not on the PATH")


@pytest.fixture(scope="session")
def chromium():
    require("chromium", find_chromium())


@pytest.fixture(scope="module")
def browser(chromium):
    """For one module only: Playwright holds the thread's event loop while it lives."""
    with sync_playwright() as playwright, launch(playwright) as browser:
        yield browser


@pytest.fixture(scope="module")
def chromium_tab(browser, tmp_path_factory):
    context = browser.new_context(offline=True, permissions=["clipboard-read", "clipboard-write"])
    return ChromiumReader(context.new_page(), tmp_path_factory.mktemp("pages"))


@pytest.fixture(scope="module")
def firefox_tab(tmp_path_factory):
    require("firefox", find_firefox())
    require("geckodriver", shutil.which("geckodriver"))
    with firefox_reader(tmp_path_factory.mktemp("pages")) as tab:
        yield tab


def watched(tab):
    """Fails the test on any console message, uncaught error or request."""
    tab.problems.clear()
    tab.resize(*WIDE)
    yield tab
    assert tab.problems == []


@pytest.fixture
def reader(chromium_tab):
    yield from watched(chromium_tab)


@pytest.fixture(params=["chromium", "firefox"])
def any_reader(request):
    yield from watched(request.getfixturevalue(f"{request.param}_tab"))
