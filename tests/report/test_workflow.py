import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from opconform.report.files import write_reports
from tests.results.samples import results

PAGE = (Path(__file__).parents[2] / "docs/guides/ci.md").read_text()
SINGLE, MATRIX = re.findall(r"```yaml title=\.github/\S+\n(.*?)```", PAGE, re.DOTALL)


@pytest.mark.parametrize("workflow", [SINGLE, MATRIX], ids=["single", "matrix"])
def test_actionlint_accepts_the_workflow(workflow):
    if not shutil.which("actionlint"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("actionlint is not on the PATH")
    done = subprocess.run(["actionlint", "-"], input=workflow, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


def test_a_run_writes_the_files_that_the_workflow_reads(tmp_path):
    write_reports(results(), tmp_path)
    read = set(re.findall(r"opconform-results/([\w.]+)", SINGLE + MATRIX))
    assert read == {"summary.md", "junit.xml", "results.json"}
    assert all((tmp_path / name).exists() for name in read)
