import re
from pathlib import Path

import pytest

from opconform.cases.library import open_library
from opconform.lint.specs import lint
from opconform.modes.run import run
from opconform.plan import Request
from opconform.spec.functions import FUNCTIONS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def first_block(page, language):
    return re.search(rf"```{language}.*?\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)[1]


def test_the_example_spec_passes_lint_and_checks_a_kernel(tmp_path):
    (tmp_path / "centred.yaml").write_text(first_block("guides/writing-a-spec.md", "yaml"))
    assert lint(open_library([tmp_path]), "centred") == []
    kernels = tmp_path / "kernels.py"
    kernels.write_text("def centred(x, axis, scale): return scale * (x - x.mean(axis, keepdims=True))")
    results = run(Request([str(kernels)], ["centred"], specs=[tmp_path]))
    assert (results.findings, results.errors) == ([], [])
    assert results.judged > 380


def test_the_example_kernels_pass(tmp_path):
    kernels = tmp_path / "my_kernels.py"
    kernels.write_text(first_block("guides/python-kernels.md", "python"))
    results = run(Request([str(kernels)], ["softmax"], cases=60))
    assert (results.findings, results.errors) == ([], [])
    assert results.counts(check="gradient")["pass"] > 100


def test_every_general_function_is_documented():
    page = (ROOT / "docs/reference/spec-language.md").read_text()
    assert [name for name in FUNCTIONS if not re.search(rf"`{name}[(`]", page)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
