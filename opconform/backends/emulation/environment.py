"""An aarch64 Python in the cache folder, with the wheels of a backend and a script that runs it under qemu.

A folder is made under another name and then renamed, so one that is there is whole.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from opconform.backends.downloads.cache import cache_folder, filling
from opconform.backends.emulation import packages, wheels
from opconform.backends.emulation.machines import AARCH64, CPU_MODEL
from opconform.backends.protocol import UnavailableError

# The environment variable that names a system root of the user's own.
OWN_ROOT = "OPCONFORM_AARCH64_ROOT"
OWN_COPY = f"{OWN_ROOT}=DIR in the environment, where DIR is an {AARCH64} Linux with /usr/bin/python3"
SYSTEM_PACKAGES = ("python3", "libstdc++6", "libgomp1")
QEMU_NAMES = ("qemu-aarch64", "qemu-aarch64-static")
OLDEST_PYTHON = (3, 11)
# Python has no use for these, and they are most of the files.
_NOT_COMPILED = r"/(tests?|testing|f2py|distutils|lib2to3|onnx/(backend|reference))/"
_FACTS = "import os, sys; print(*sys.version_info[:2], os.confstr('CS_GNU_LIBC_VERSION').split('.')[1])"
# -0 makes the script `sys.executable`, so that a program can start itself again.
_SCRIPT = f"""\
#!/bin/sh
# Python for {AARCH64}, under qemu-user.
here=$(cd "$(dirname "$0")" && pwd)
qemu=$({" || ".join(f"command -v {name}" for name in QEMU_NAMES)} || echo "$here/../qemu/{QEMU_NAMES[0]}")
export PYTHONHOME="$here/root/usr" PYTHONPATH="$here/site" PYTHONNOUSERSITE=1
# With glib's own allocator, qemu can deadlock in a fork.
export G_SLICE=always-malloc
unset JAVA_HOME PYTHONDONTWRITEBYTECODE
exec "$qemu" -cpu {CPU_MODEL} -L "$here/root" -0 "$here/python" "$here/root/usr/bin/python3" "$@"
"""


def python_for(source: str, offline: bool) -> Path:
    """The script that runs it. What is missing is set up first."""
    if sys.platform != "linux":
        raise UnavailableError(
            f"--emulate needs Linux, as qemu-user does. Use a container, or an {AARCH64} machine."
        )
    home, own_root = cache_folder() / f"emulated-{AARCH64}", _own_root()
    if not any(map(shutil.which, QEMU_NAMES)):
        _provide(home / "qemu", "qemu-user", "a qemu-aarch64 on PATH", offline, _unpack_qemu)
    requirements = wheels.requirements_of(source)
    digest = hashlib.sha256(repr((own_root or SYSTEM_PACKAGES, requirements, _SCRIPT)).encode()).hexdigest()
    make = partial(_make, own_root, requirements)
    _provide(home / digest[:12], f"Python and the wheels for {AARCH64}", OWN_COPY, offline, make)
    return home / digest[:12] / "python"


def _own_root() -> Path | None:
    if not (named := os.environ.get(OWN_ROOT)):
        return None
    if not os.path.isfile(Path(named, "usr/bin/python3")):  # noqa: PTH113 (Path.is_file may raise)
        raise UnavailableError(f"{OWN_ROOT}: {named} has no usr/bin/python3.")
    return Path(named).absolute()


def _provide(folder: Path, what: str, own_copy: str, offline: bool, make: Callable[[Path], None]) -> None:
    if folder.is_dir():
        return
    if offline:
        raise UnavailableError(
            f"The cache lacks {what} ({folder}), and --offline forbids downloads. "
            f"Run `opconform backends --fetch --emulate {AARCH64}`, or set OPCONFORM_CACHE to a filled cache."
        )
    with filling(folder.parent, what, own_copy):
        if folder.is_dir():
            return
        print(f"Setting up {what} in {folder.parent}", file=sys.stderr)
        # Each has its own name, since the pip of a set-up that was killed may still be writing.
        for left in folder.parent.glob(".partial-*"):
            shutil.rmtree(left, ignore_errors=True)
        unfinished = folder.with_name(f".partial-{os.getpid()}")
        unfinished.mkdir()
        try:
            make(unfinished)
            unfinished.rename(folder)
        finally:
            shutil.rmtree(unfinished, ignore_errors=True)


def _unpack_qemu(folder: Path) -> None:
    if not packages.has_apt():
        raise UnavailableError(
            f"--emulate needs {QEMU_NAMES[0]} on PATH, and there is no apt to download it. "
            "Install your system's package of qemu-user."
        )
    packages.unpack(["qemu-user-static"], folder / "root")
    # In some releases one name is a link to the other.
    found = (folder / "root/usr/bin" / name for name in QEMU_NAMES)
    shutil.copy(next(filter(Path.exists, found)), folder / QEMU_NAMES[0])
    shutil.rmtree(folder / "root")


def _make(own_root: Path | None, requirements: Sequence[str], folder: Path) -> None:
    root, script = folder / "root", folder / "python"
    if own_root:
        root.symlink_to(own_root)
    elif packages.has_apt():
        packages.unpack(SYSTEM_PACKAGES, root, "arm64")
    else:
        raise UnavailableError(
            f"--emulate takes {AARCH64} packages from apt, and this machine has none. Set {OWN_COPY}, "
            "libstdc++ and libgomp, such as an unpacked container image."
        )
    script.write_text(_SCRIPT)
    script.chmod(0o755)
    facts = packages.output_of([str(script), "-S", "-c", _FACTS], f"Python for {AARCH64}")
    major, minor, glibc = map(int, facts.split())
    if (major, minor) < OLDEST_PYTHON:
        raise UnavailableError(
            f"The Python for {AARCH64} is {major}.{minor}, which is too old. Set {OWN_COPY}."
        )
    wheels.install(requirements, folder / "site", f"{major}.{minor}", glibc)
    # Otherwise the emulated Python compiles each module as it first imports it, which is far slower.
    if (major, minor) == sys.version_info[:2]:
        folders = [folder / "site", *([] if own_root else [root / f"usr/lib/python{major}.{minor}"])]
        compiling = [sys.executable, "-m", "compileall", "-qq", "-x", _NOT_COMPILED, *map(str, folders)]
        subprocess.run(compiling, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
