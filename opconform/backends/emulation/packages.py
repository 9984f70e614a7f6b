"""Debian packages, unpacked into a folder without root. They come from where this machine's apt looks."""

import os
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from opconform.backends.downloads.cache import DownloadError

LINES_OF_COMPLAINT = 3
# The machine's hooks would act on the machine, and its further indexes are of no use here.
_PRIVATE_APT = """\
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
#clear APT::Architectures;
Acquire::IndexTargets::deb::DEP-11::DefaultEnabled "false";
Acquire::Languages "none";
APT::Install-Recommends "false";
Dir::State "{state}";
Dir::State::lists "{state}/lists";
Dir::State::status "{state}/status";
Dir::Cache "{state}";
Dir::Cache::archives "{state}/archives";
Dir::Log "{state}";
"""


def has_apt() -> bool:
    return all(map(shutil.which, ("apt-get", "dpkg-deb")))


def unpack(packages: Sequence[str], root: Path, architecture: str | None = None) -> None:
    """With all that they depend on. No package's script is run."""
    with TemporaryDirectory(dir=root.parent) as folder:
        state = Path(folder)
        for name in ("lists", "archives"):
            (state / name / "partial").mkdir(parents=True)
        (state / "status").touch()
        (state / "apt.conf").write_text(_PRIVATE_APT.format(state=state))
        apt = ["apt-get", "--quiet", "--yes", "--config-file", str(state / "apt.conf")]
        if architecture:
            apt += ["-o", f"APT::Architecture={architecture}", "-o", f"APT::Architectures={architecture}"]
        # Some sources may lack the architecture, or be down. That matters only if a package is then missing.
        updated = subprocess.run([*apt, "update"], capture_output=True, text=True, stdin=subprocess.DEVNULL)
        try:
            output_of([*apt, "--download-only", "install", *packages])
        except DownloadError as error:
            raise DownloadError(f"{error} {_complaint(updated.stderr)}".strip()) from None
        for package in sorted(state.glob("archives/*.deb")):
            output_of(["dpkg-deb", "--extract", str(package), str(root)])
    make_self_contained(root)


def make_self_contained(root: Path) -> None:
    """An absolute link would lead into this machine's own files."""
    for folder, folders, files in os.walk(root):
        for link in (Path(folder, name) for name in (*folders, *files)):
            if link.is_symlink() and (target := link.readlink()).is_absolute():
                link.unlink()
                link.symlink_to(os.path.relpath(root / target.relative_to("/"), folder))
    # Newer releases keep the loader in /usr/lib, and leave this link to the installer.
    if not (root / "lib").exists():
        (root / "lib").symlink_to("usr/lib")


def output_of(command: Sequence[str], name: str = "") -> str:
    """Raises DownloadError with the program's last words."""
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", stdin=subprocess.DEVNULL)
    if done.returncode:
        raise DownloadError(f"{name or command[0]} failed: {_complaint(done.stderr or done.stdout)}")
    return done.stdout


def _complaint(printed: str) -> str:
    """apt and pip leave passwords out of what they print."""
    return " ".join(printed.strip().splitlines()[-LINES_OF_COMPLAINT:]).rstrip(".")
