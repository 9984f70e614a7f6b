"""The aarch64 wheels that a backend needs, installed into a folder by this machine's pip."""

import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from importlib.metadata import PackageNotFoundError, requires, version
from importlib.util import find_spec
from pathlib import Path

from opconform.backends.downloads.cache import DownloadError
from opconform.backends.emulation.machines import AARCH64
from opconform.backends.emulation.packages import output_of
from opconform.backends.names import BUILT_IN, installed, is_file

# The glibc of manylinux2014, the first with aarch64.
OLDEST_GLIBC = 17
_NAME = re.compile(r"[\w.-]+")


def requirements_of(source: str) -> list[str]:
    """opconform's own, and those of the backend's extra or of the distribution that installs it."""
    if source in BUILT_IN:
        further = list(map(_as_installed, _required("opconform", extra=source)))
    else:
        claims = () if is_file(source) else (each for each in installed() if each.entry.name == source)
        further = [each for claim in claims for each in _required(claim.distribution)]
    return sorted(each for each in {*_required("opconform"), *further} if _name(each) != "opconform")


def _required(distribution: str, extra: str | None = None) -> Iterator[str]:
    for requirement in requires(distribution) or ():
        named = re.search(r"""\bextra == ['"]([^'"]+)['"]""", requirement)
        if (named and named[1]) == extra:
            yield requirement.partition(";")[0] if extra else requirement


def _as_installed(requirement: str) -> str:
    """So that both CPUs are checked on one release."""
    try:
        return f"{_name(requirement)}=={version(_name(requirement)).partition('+')[0]}"
    except PackageNotFoundError:
        return requirement


def _name(requirement: str) -> str:
    return _NAME.findall(requirement)[0].lower()


def install(requirements: Sequence[str], folder: Path, python: str, glibc: int) -> None:
    """For that version of Python, and that minor version of glibc."""
    tags = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(OLDEST_GLIBC, glibc + 1))]
    options = ["--quiet", "--no-input", "--no-compile", "--disable-pip-version-check", "--only-binary=:all:"]
    options += ["--target", str(folder), "--python-version", python, "--implementation", "cp"]
    options += [f"--platform={tag}_{AARCH64}" for tag in tags]
    output_of([*_pip(), "install", *options, *requirements], "pip")


def _pip() -> list[str]:
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if program := shutil.which("pip3") or shutil.which("pip"):
        return [program]
    raise DownloadError("there is no pip, in this Python or on PATH")
