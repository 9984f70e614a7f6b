"""Find an installed shared library where the dynamic loader would.

Asking the loader would run the library's code, which only a worker may do.
"""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

VARIABLES = ("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")
FOLDERS = ("/usr/lib64", "/usr/lib", "/usr/local/lib")


def find(name: str) -> Path | None:
    return next((path for path in _installed() if path.name == name and _is_loadable(path)), None)


def versions_of(name: str) -> list[str]:
    """The names under which a library such as `openblas` or `libopenblas.so.1` is installed."""
    stem = f"lib{name.removeprefix('lib').partition('.')[0]}.".lower()
    found = {path.name for path in _installed() if path.name.lower().startswith(stem) and _is_loadable(path)}
    # One with a version first, since it is there without the package of headers.
    return sorted(found, key=lambda each: (each.endswith(".so"), len(each)))


def _installed() -> Iterator[Path]:
    """In the loader's order."""
    for variable in VARIABLES:
        for folder in filter(None, os.environ.get(variable, "").split(os.pathsep)):
            yield from _libraries_in(folder)
    yield from _cached()
    for folder in (f"/usr/lib/{sysconfig.get_config_var('MULTIARCH') or ''}", *FOLDERS):
        yield from _libraries_in(folder)


def _libraries_in(folder: str) -> Iterator[Path]:
    with suppress(OSError):
        yield from (
            path for path in Path(folder).absolute().iterdir() if re.search(r"\.(so|dylib)", path.name)
        )


def _cached() -> list[Path]:
    ldconfig = shutil.which("ldconfig") or shutil.which("/sbin/ldconfig")
    listing = subprocess.run([ldconfig, "-p"], capture_output=True).stdout if ldconfig else b""
    return [Path(os.fsdecode(path)) for path in re.findall(rb" => (.*)", listing)]


def _is_loadable(path: Path) -> bool:
    """The loader passes over a library for another CPU. A `.so` may also be a script for the linker."""
    try:
        return sys.platform != "linux" or _target(path) == _target(Path(sys.executable))
    except OSError:
        return False


def _target(path: Path) -> bytes:
    """From an ELF header: the magic number, the word size, the byte order and the machine."""
    with path.open("rb") as file:
        header = file.read(20)
    return header[:6] + header[18:]
