import os
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import psutil
import pytest

ROOT = Path(__file__).parents[2]
ENTRY_POINT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["entry-points"]["pytest11"]
KERNELS = """
import os
import numpy as np

def note(name, text):
    with open(os.path.join(os.path.dirname(__file__), name), "a") as file:
        print(text, file=file)

note("starts", os.getpid())

def abs(x): return np.abs(x) + (x.ndim == 2)
def negative(x): return -x
def square(x): return x * x
def sign(x):
    note("calls", "sign")
    return np.sign(x)
"""
SETTINGS = """
[tool.opconform]
backend = "k.py"
op = ["abs", "negative", "sign", "square"]
check = ["forward", "gradient"]
cases = 20
"""
KNOWN = """
format: 1
faults:
  - {backend: k, op: abs, check: forward, verdicts: [wrong_value], when: rank(x) == 2, reason: adds one}
  - {backend: k, op: negative, check: forward, verdicts: [wrong_value], reason: long gone}
  - {backend: k, op: square, check: forward, verdicts: [wrong_value], reason: comes and goes, unstable: true}
"""


class Ran(NamedTuple):
    status: int
    output: str
    # By "backend op check".
    outcomes: dict[str, str]


@pytest.fixture
def project(tmp_path):
    (tmp_path / ".git").mkdir()
    (tmp_path / "tests").mkdir()
    (tmp_path / "tests" / "test_own.py").write_text("def test_own(): pass")
    (tmp_path / "k.py").write_text(KERNELS)
    configure(tmp_path)
    return tmp_path


def configure(folder, settings=SETTINGS, ini=""):
    head = f'[tool.pytest.ini_options]\ntestpaths = ["tests"]\nfilterwarnings = ["error"]\n{ini}\n'
    (folder / "pyproject.toml").write_text(head + settings)


def python(folder, *words):
    environment = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": ""}
    done = subprocess.run(
        [sys.executable, *words], cwd=folder, env=environment, capture_output=True, text=True
    )
    return done.returncode, done.stdout + done.stderr


def run(folder, line=""):
    report = folder / "junit.xml"
    report.unlink(missing_ok=True)
    words = ["-p", ENTRY_POINT["opconform"], "--strict-markers", "-ra", f"--junitxml={report}"]
    status, output = python(folder, "-m", "pytest", *words, *shlex.split(line))
    outcomes = {}
    for case in ElementTree.parse(report).iter("testcase") if report.exists() else ():
        kinds = [tag.get("type", tag.tag).removeprefix("pytest.") for tag in case if tag.tag != "properties"]
        outcomes[" ".join([*case.get("classname").split(".")[-2:], case.get("name")])] = [*kinds, "pass"][0]
    return Ran(status, output, outcomes)


def collected(folder, line=""):
    return re.findall(r"^\S+::\S+$", run(folder, f"--collect-only -q {line}").output, re.MULTILINE)


def test_it_does_nothing_unless_asked(project):
    configure(project, "[tool.opconform]\nmistake = 1")
    (project / "tests" / "test_own.py").write_text(
        "import sys\n"
        "def test_own():\n"
        "    loaded = {name for name in sys.modules if name.startswith(('opconform', 'numpy', 'click'))}\n"
        "    assert loaded == {'opconform', 'opconform.pytest_plugin'}\n"
    )
    ran = run(project)
    assert ran.outcomes == {"tests test_own test_own": "pass"}
    assert "opconform:" not in ran.output


def test_a_new_finding_fails_until_its_command_accepts_it(project):
    ran = run(project / "tests", "--opconform -k k-abs-")
    assert (ran.status, ran.outcomes) == (1, {"k abs forward": "failure", "k abs gradient": "skip"})
    for text in (
        "opconform: k; settings: ../pyproject.toml",
        "wrong_value, only when x has rank 2",
        "x: float32[1,1] = [[0.0]]",
        "pyproject.toml:1: the file has no function abs_vjp",
    ):
        assert text in ran.output
    assert not (project / "calls").exists()
    command = shlex.split(re.search("opconform accept .*", ran.output)[0])
    assert python(project / "tests", "-m", *command, "--jobs=1")[0] == 0
    again = run(project, "--opconform --last-failed -m opconform")
    assert (again.status, again.outcomes) == (0, {"k abs forward": "xfail"})


def test_known_faults_in_one_worker_that_then_ends(project):
    (project / "opconform-known.yaml").write_text(KNOWN)
    configure(project, ini="opconform = true")
    ran = run(project, "-k 'forward or own'")
    passed = ["tests test_own test_own", "k negative forward", "k sign forward", "k square forward"]
    assert (ran.status, ran.outcomes) == (0, {"k abs forward": "xfail", **dict.fromkeys(passed, "pass")})
    assert "XFAIL pyproject.toml::k::abs::forward - adds one" in ran.output
    assert "k negative forward: long gone (opconform-known.yaml:5)" in ran.output
    (worker,) = (project / "starts").read_text().split()
    assert not psutil.pid_exists(int(worker))


def test_strict_under_xdist(project):
    (project / "opconform-known.yaml").write_text(KNOWN)
    configure(project, SETTINGS + "strict = true", "opconform = true")
    ran = run(project, "-p xdist -n 2")
    assert (ran.status, len(ran.outcomes)) == (1, 9)
    forward = {name.split()[1]: outcome for name, outcome in ran.outcomes.items() if "forward" in name}
    assert forward == {"abs": "xfail", "negative": "failure", "sign": "pass", "square": "pass"}
    assert "no longer shows, so remove its rule: k negative forward: long gone" in ran.output
    assert "comes and goes (opconform-known.yaml:6; unstable)" in ran.output
    assert len((project / "starts").read_text().split()) <= 2


def test_ids_select_tests_and_collecting_starts_no_backend(project):
    configure(project, ini="opconform = true")
    assert collected(project, "tests") == ["tests/test_own.py::test_own"]
    ids = ["pyproject.toml::k::abs::forward", "pyproject.toml::k::abs::gradient"]
    assert collected(project, "pyproject.toml::k::abs") == ids
    assert collected(project, ". --opconform-op abs") == ["tests/test_own.py::test_own", *ids]
    assert not (project / "starts").exists()


def test_what_goes_wrong_is_never_a_pass(project):
    configure(project, "")
    (project / "dead.py").write_text(KERNELS + "import no_such_library")
    spoiling = "from opconform.checks import check\ncheck.valid_case = None\n"
    (project / "spoilt.py").write_text(spoiling + "def abs(x): return x")
    flags = "--opconform-backend=dead.py --opconform-backend=spoilt.py --opconform-op=abs --opconform-cases=5"
    ran = run(project, f"{flags} -k 'dead or forward'")
    assert ran.outcomes.pop("spoilt abs forward") == "failure"
    assert (ran.status, set(ran.outcomes.values())) == (1, {"error"})
    assert "ERROR opconform::dead::abs::forward" in ran.output
    assert "No module named 'no_such_library'" in ran.output
    assert "error of the run, not a verdict on the backend" in ran.output
    assert len((project / "starts").read_text().split()) == 1


def test_a_run_that_judges_nothing_fails(project):
    ran = run(project, "--opconform-op exp")
    assert (ran.status, sorted(ran.outcomes.values())) == (1, ["pass", "skip", "skip"])
    assert "no case was judged" in ran.output


@pytest.mark.parametrize(
    ("settings", "status", "message"),
    [
        (SETTINGS + "stritc = true", 4, "pyproject.toml:11: unknown key 'stritc'; did you mean 'strict'?"),
        (SETTINGS.replace("square", "sqaure"), 2, "no op matches 'sqaure'; did you mean 'square'?"),
    ],
    ids=["key", "op"],
)
def test_bad_settings_get_a_message(project, settings, status, message):
    configure(project, settings, "opconform = true")
    ran = run(project)
    assert (ran.status, message in ran.output, "Traceback" in ran.output) == (status, True, False)
    assert run(project, "--help").status == 0


def test_its_junit_file_does_not_name_the_home_folder(project, monkeypatch):
    monkeypatch.setenv("HOME", str(project))
    (project / "k.py").write_text("def abs(x): raise OSError(__file__)")
    configure(project, SETTINGS.replace('"k.py"', '"~/k.py"'))
    assert run(project, "--opconform").outcomes["k abs forward"] == "failure"
    assert "OSError: ~/k.py" in (project / "junit.xml").read_text()
    assert str(project) not in (project / "junit.xml").read_text()
