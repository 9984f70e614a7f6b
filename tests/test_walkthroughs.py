"""The examples in the docs run as written.

A block with `title=NAME` is a file to create. In a `console` block, each `$ command` is followed by lines
that its output contains, and ends in `# exits N` unless it succeeds.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from opconform.backends.names import BUILT_IN

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")), *sorted(ROOT.glob("examples/*/README.md"))]
BLOCK = re.compile(r"^```(\w+)(?: title=(\S+))?\n(.*?)^```", re.DOTALL | re.MULTILINE)


@pytest.mark.slow
@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if "```console" in page.read_text()],
    ids=lambda page: str(page.relative_to(ROOT)),
)
def test_a_page_runs_as_written(page, tmp_path, describe, needs):
    if page.parent.name == "triton":
        needs("triton")
    if page.parent.parent.name == "examples":
        shutil.copytree(page.parent, tmp_path, dirs_exist_ok=True)
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for language, title, text in BLOCK.findall(page.read_text()):
        if title:
            (tmp_path / title).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / title).write_text(text)
        for step in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:] if language == "console" else ():
            command, *shown = step.splitlines()
            if not os.environ.get("CI") and not shutil.which(command.split()[0], path=environment["PATH"]):
                pytest.skip(f"{command.split()[0]} is not installed")
            for backend in re.findall(rf"--backend ({'|'.join(BUILT_IN)})\b", command):
                describe(backend)
            done = subprocess.run(
                command, shell=True, cwd=tmp_path, env=environment, capture_output=True, text=True
            )
            output = done.stdout + done.stderr
            assert done.returncode == int(command.partition("# exits ")[2] or 0), f"{command}\n{output}"
            assert [line for line in shown if line.strip() != "..." and line not in output] == [], (
                f"{command}\n{output}"
            )
