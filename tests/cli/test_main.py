import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from opconform.cli.main import SECTIONS, main

EVERY_HELP = """
import sys, click
from opconform.cli.main import main

def visit(command, path):
    main([*path, "--help"], "opconform", standalone_mode=False)
    for name in command.list_commands(None) if isinstance(command, click.Group) else ():
        visit(command.get_command(None, name), [*path, name])

visit(main, [])
light = ("names", "registry", "protocol", "declaration", "emulation", "machines", "downloads", "machine")
backends = [name for name in sys.modules if name.startswith("opconform.backends.")]
heavy = [name for name in sys.modules if name.startswith(("numpy", "jpype", "MNN", "requests"))]
heavy += [name for name in backends if not name.endswith(light) and f"{name}.declaration" not in backends]
sys.exit(str(heavy) if heavy else 0)
"""


def completed(words):
    environment = {
        "_OPCONFORM_COMPLETE": "bash_complete",
        "COMP_WORDS": f"opconform {words}",
        "COMP_CWORD": str(len(words.split())),
    }
    return CliRunner().invoke(main, env=environment, prog_name="opconform").output.split()


def test_no_help_loads_numpy_or_a_backend():
    done = subprocess.run([sys.executable, "-c", EVERY_HELP], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert all(f"Usage: opconform {name} " in done.stdout for name in [*main.list_commands(None), "new spec"])


@pytest.mark.parametrize("name", main.list_commands(None))
def test_each_help_has_an_example(name):
    assert f"opconform {name}" in main.get_command(None, name).help


def test_commands_are_listed_by_task_and_in_full():
    text = CliRunner().invoke(main, ["--help"]).output
    places = [text.index(f"\n  {name} ") for names in SECTIONS.values() for name in names]
    assert places == sorted(places)
    assert "...\n" not in text.partition("Options:")[2]


def test_the_version():
    assert CliRunner().invoke(main, ["--version"]).output.startswith("opconform, version 0.")


def test_a_misspelt_command():
    result = CliRunner().invoke(main, ["shwo"])
    assert result.exit_code == 2
    assert "did you mean 'show'" in result.stderr


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("inf", ["plain,infer"]),
        ("show softmax_", ["plain,softmax_cross_entropy", "plain,softmax_grad"]),
        ("run --op gelu_", ["plain,gelu_tanh"]),
        ("run --specs specs --op my_", ["plain,my_op"]),
        ("run --specs gone --op gelu_", ["plain,gelu_tanh"]),
        ("replay --backend m", ["plain,mnn", "plain,my_kernels.py"]),
        ("run --backend specs/", ["file,specs/"]),
        ("backends nd", ["plain,nd4j"]),
    ],
)
def test_completion(tmp_path, monkeypatch, words, offered):
    monkeypatch.chdir(tmp_path)
    for kind in ("spec", "backend"):
        CliRunner().invoke(main, ["new", kind])
    assert completed(words) == offered


def test_the_completion_script_works_in_bash():
    script = 'eval "$(opconform completion bash)"; COMP_WORDS=(opconform sch); COMP_CWORD=1; '
    script += '_opconform_completion opconform; echo "${COMPREPLY[@]}"'
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    assert subprocess.check_output(["bash", "-c", script], env={**os.environ, "PATH": path}) == b"schema\n"


@pytest.mark.parametrize(
    ("terminal", "no_color", "styled"), [(True, "", True), (True, "1", False), (False, "", False)]
)
def test_colour_is_for_terminals_that_want_it(terminal, no_color, styled):
    reader, writer = pty.openpty() if terminal else os.pipe()
    environment = {**os.environ, "NO_COLOR": no_color, "TERM": "xterm"}
    subprocess.run(
        [sys.executable, "-m", "opconform", "list", "relu"], stdout=writer, env=environment, check=True
    )
    output = os.read(reader, 4096)
    os.close(reader)
    os.close(writer)
    assert b"activations" in output
    assert (b"\x1b[" in output) == styled
