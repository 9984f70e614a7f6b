"""Where MNN has no wheel, the rest installs and `mnn` says why it cannot start."""

import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from opconform.backends.mnn.adapter import start
from opconform.backends.protocol import Setup, UnavailableError


@pytest.mark.parametrize(
    ("python", "system", "cpu", "has_wheel"),
    [
        ("CPython 3.11", "linux", "x86_64", True),
        ("CPython 3.14", "linux", "aarch64", True),
        ("CPython 3.14", "darwin", "arm64", True),
        ("CPython 3.12", "darwin", "x86_64", True),
        ("CPython 3.12", "win32", "AMD64", True),
        ("CPython 3.15", "linux", "x86_64", False),
        ("CPython 3.15", "win32", "AMD64", False),
        ("PyPy 3.11", "linux", "x86_64", False),
        ("CPython 3.12", "linux", "riscv64", False),
        ("CPython 3.12", "freebsd14", "arm64", False),
        ("CPython 3.12", "win32", "ARM64", False),
    ],
)
def test_pip_is_asked_for_it_only_where_it_has_a_wheel(python, system, cpu, has_wheel):
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text())["project"]
    (mnn,) = (each for each in map(Requirement, project["dependencies"]) if each.name == "MNN")
    names = ("platform_python_implementation", "python_version", "sys_platform", "platform_machine")
    assert mnn.marker.evaluate(dict(zip(names, [*python.split(), system, cpu], strict=True))) == has_wheel


def test_the_reason_names_this_python(monkeypatch):
    monkeypatch.setitem(sys.modules, "_mnncengine", None)
    monkeypatch.setattr("platform.python_version", lambda: "3.15.0")
    with pytest.raises(UnavailableError, match=r"not installed.*up to 3\.14.*This is CPython 3\.15\.0"):
        start(Setup())


def test_a_broken_build_is_not_called_absent(tmp_path, monkeypatch):
    (tmp_path / "_mnncengine.py").write_text("raise ImportError('libm.so.7 is missing')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "_mnncengine", raising=False)
    with pytest.raises(UnavailableError, match=r"is installed, but.*libm\.so\.7"):
        start(Setup())
