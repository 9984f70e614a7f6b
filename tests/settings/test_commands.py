import copy
import importlib
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from opconform.cli.defaults import TAKEN, with_settings
from opconform.cli.main import main
from opconform.cli.options import known_paths
from opconform.settings.keys import KEYS

PAGE = Path(__file__).parents[2] / "docs/reference/settings.md"
SETTINGS = """
backend = ["k.py", "binding.yaml"]
op = ["abs", "exp"]
check = ["gradient", "infer"]
specs = "specs"
seed = 7
out = "out"
strict = true
offline = true
"""


def given(line):
    """The arguments that a command gets, and as `read`, the known-fault files that it would read."""
    name, *words = shlex.split(line)
    command = copy.copy(importlib.import_module(f"opconform.cli.commands.{name}").command)
    command.callback = lambda **got: {
        **got,
        "read": "known" in got and list(map(str, known_paths(got["known"], got["no_known"]))),
    }
    return with_settings(command).main(words, standalone_mode=False)


def invoke(line):
    return CliRunner().invoke(main, shlex.split(line))


@pytest.fixture
def project(write, monkeypatch):
    for name in ("k.py", "binding.yaml", "specs/a.yaml", "sub/other.py"):
        write(name)
    write("opconform.toml", SETTINGS)
    monkeypatch.chdir("sub")


def test_run_takes_every_key():
    assert {*TAKEN["run"], "format"} == set(KEYS)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "run",
            {"backends": ("../k.py", "../binding.yaml"), "seed": 7, "out": Path("../out"), "strict": True},
        ),
        ("run --op log --seed 0", {"ops": ("log",), "seed": 0, "checks": ("gradient", "infer")}),
        ("run --backend other.py --out here", {"backends": ("other.py",), "out": Path("here")}),
        ("run --no-strict --no-offline", {"strict": False, "offline": False}),
        ("run --no-settings", {"ops": (), "seed": 0, "strict": False, "offline": False, "no_known": False}),
        ("accept", {"seeds": (7,), "out": Path("../out"), "known": (Path("../opconform-known.yaml"),)}),
        ("replay case.yaml", {"backends": ("../k.py", "../binding.yaml"), "offline": True}),
        ("export", {"out": Path("opconform-cases"), "checks": ("gradient",), "seed": 7}),
        ("judge phone", {"out": Path("../out"), "strict": True, "specs": (Path("../specs"),)}),
        ("report results", {"out": None, "strict": True}),
        ("report results --no-strict", {"strict": False}),
        ("diff old new", {"out": None}),
        ("backends --fetch", {"offline": False, "names": ()}),
        ("lint", {"paths": (Path("../specs"), Path("../binding.yaml"))}),
        ("lint one.yaml", {"paths": (Path("one.yaml"),)}),
        *((line, {"specs": (Path("../specs"),)}) for line in ("list", "show", "infer abs")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_each_command_gets(project, line, expected):
    got = given(line)
    assert {name: got[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("settings", "flags", "read", "shipped"),
    [
        ("", "", ["../opconform-known.yaml"], True),
        ("", "--no-known", [], False),
        ("no-known = true", "", [], False),
        ("no-known = true", "--use-known", ["../opconform-known.yaml"], True),
        ('known = ["a.yaml", "later.yaml"]', "", ["../a.yaml"], True),
        ('known = "a.yaml"', "--known b.yaml", ["b.yaml"], True),
        ('known = "a.yaml"\nno-known = true', "", ["../a.yaml"], False),
        ('known = "a.yaml"\nno-known = true', "--no-known", [], False),
    ],
)
def test_known_faults(project, write, settings, flags, read, shipped):
    for name in ("../opconform-known.yaml", "opconform-known.yaml", "../a.yaml"):
        write(name)
    write("../opconform.toml", settings)
    got = given(f"run {flags}")
    assert (got["read"], not got["no_known"]) == (read, shipped)


def test_a_named_file_replaces_the_one_found(project, write):
    write("../ci/nightly.toml", 'cases = 9\nout = "night"')
    got = given("run --settings ../ci/nightly.toml")
    assert (got["cases"], got["out"], got["seed"]) == (9, Path("../ci/night"), 0)
    assert "nope.toml: No such file" in invoke("run --settings nope.toml").stderr


def test_broken_settings_stop_only_a_command_that_reads_them(write):
    write("pyproject.toml", "[tool.opconform]\ncases = \n")
    for line in ("--help", "--version", "run --help", "new spec --help", "list abs --no-settings"):
        assert invoke(line).exit_code == 0, line
    result = invoke("run")
    assert result.exit_code == 2
    assert result.stderr.startswith("error: pyproject.toml:2: not valid TOML")


def test_what_a_key_names_must_exist_only_where_it_is_used(write):
    write("opconform.toml", '\nbackend = "nnacll"')
    assert (
        "opconform.toml:2: backend: unknown backend 'nnacll'; did you mean 'nnacl'?" in invoke("run").stderr
    )
    assert given("run --backend mnn")["backends"] == ("mnn",)
    assert invoke("list abs").exit_code == 0


def test_a_shell_completes_the_projects_ops_and_bears_broken_settings(write):
    def completed(words):
        environment = {"_OPCONFORM_COMPLETE": "bash_complete", "COMP_WORDS": words, "COMP_CWORD": "3"}
        return CliRunner().invoke(main, env=environment, prog_name="opconform").output

    invoke("new spec")
    write("opconform.toml", 'specs = "specs"')
    assert completed("opconform run --op my_") == "plain,my_op\n"
    write("opconform.toml", "specs = ")
    assert completed("opconform run --op softp") == "plain,softplus\n"


def test_run_and_accept_from_a_folder_below(project, write):
    write("../opconform.toml", 'backend = "k.py"\nop = "negative"\ncheck = "forward"\ncases = 8\njobs = 1')
    write("../k.py", "def negative(x): return -x + 1")
    first = invoke("run")
    assert (first.exit_code, first.stderr) == (1, "Settings: ../opconform.toml\n")
    assert "to ../opconform-known.yaml" in invoke("accept").stdout
    assert invoke("run").exit_code == 0


def test_accept_takes_the_last_runs_backends_not_the_settings(write):
    write("opconform.toml", 'backend = ["a.py", "b.py"]\nop = "negative"\ncases = 8\njobs = 1')
    for name in "abc":
        write(f"{name}.py", "def negative(x): return -x + 1")
    invoke("run --backend a.py")
    assert {line.split()[0] for line in invoke("accept").stdout.splitlines()} & set("abc") == {"a"}
    invoke("run --backend c.py")
    assert "add --backend c.py" in invoke("accept").stderr


def test_the_page_lists_every_key_and_command():
    rows = re.findall(r"^\| (`.*?) \|", PAGE.read_text(), re.MULTILINE)
    assert {*KEYS, *TAKEN} <= set(re.findall("`(.*?)`", " ".join(rows)))
