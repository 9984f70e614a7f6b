"""The pinned libnnacl, taken from the mindspore wheel."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from opconform.backends.downloads.cache import (
    DownloadError,
    Pin,
    cache_folder,
    filling,
    is_intact,
    offline_error,
    store,
)
from opconform.backends.downloads.machine import pinned_platform
from opconform.backends.nnacl.declaration import LIBRARY
from opconform.backends.protocol import Setup, UnavailableError

if TYPE_CHECKING:
    from zipfile import ZipFile

PROJECT = "mindspore"
NNACL_VERSION = "2.10.0"
OWN_COPY = "--nnacl-library FILE"


@dataclass(frozen=True)
class Build:
    """One platform's library, and the tags of the wheels that hold exactly that file."""

    library: Pin
    tags: tuple[str, ...]
    version: str = NNACL_VERSION

    @property
    def wheels(self) -> list[str]:
        return [f"{PROJECT}-{self.version}-{tag}.whl" for tag in self.tags]


BUILDS = {
    "linux-x86_64": Build(
        Pin("libnnacl.so", "b120885e5f1c2fb180a78e75999106c25a9905f9c4a6080a5e9b20114e4a375e", 801864),
        ("cp312-cp312-manylinux1_x86_64", "cp311-cp311-manylinux1_x86_64", "cp310-cp310-manylinux1_x86_64"),
    ),
    # Whatever their tag says, these wheels are built for aarch64.
    "linux-arm64": Build(
        Pin("libnnacl.so", "8ce7938ee76199016742a1caffbff3fdbe8fba16505220ee7dd89ee88a1a3beb", 527280),
        ("cp312-none-any", "cp311-none-any", "cp310-none-any"),
    ),
    "macosx-x86_64": Build(
        Pin("libnnacl.dylib", "0d08acb9458ee1c0da7683c1aece9cf212050809701f5ce5a3bfff6e1423d67b", 571016),
        (
            "cp312-cp312-macosx_10_15_x86_64",
            "cp311-cp311-macosx_10_15_x86_64",
            "cp310-cp310-macosx_10_15_x86_64",
        ),
    ),
    # The cp311 wheel's library has other bytes.
    "macosx-arm64": Build(
        Pin("libnnacl.dylib", "5866ad5ef9fcd9197768512f7f3d5dfa20523b23a7953ec24f8353cd97354506", 509483),
        ("cp312-cp312-macosx_11_0_arm64", "cp310-cp310-macosx_11_0_arm64"),
    ),
}
# An earlier release to compare with, which `--nnacl-library` takes in place of a file.
OLD_VERSION = "2.0.0"
OLD_BUILDS = {
    "linux-x86_64": Build(
        Pin("libnnacl.so", "c5bac441365b0ce4fa8eae187a7e19be5a0166fb5e76bdf4c12fb803a58fd107", 1685224),
        ("cp39-cp39-manylinux1_x86_64", "cp38-cp38-manylinux1_x86_64"),
        OLD_VERSION,
    ),
    "linux-arm64": Build(
        Pin("libnnacl.so", "753118df694cc8f1df497de8897b437586f79ba9278f9e07d30f799406b15d6e", 919192),
        ("cp39-none-any", "cp38-none-any"),
        OLD_VERSION,
    ),
    "macosx-x86_64": Build(
        Pin("libnnacl.dylib", "4239fac422803f13fc36b956cde0896352e66637086b901845a050097a026ec5", 1367264),
        ("cp39-cp39-macosx_10_15_x86_64", "cp38-cp38-macosx_10_15_x86_64"),
        OLD_VERSION,
    ),
    "macosx-arm64": Build(
        Pin("libnnacl.dylib", "07b3df484f3ad04f5f582da4ff514dcf2acfbfd7903d609d8b64e42bfae07871", 882475),
        ("cp39-cp39-macosx_11_0_arm64", "cp38-cp38-macosx_11_0_arm64"),
        OLD_VERSION,
    ),
}


def release_of(sha256: str) -> str | None:
    """The file itself does not say which release it is."""
    builds = (*BUILDS.values(), *OLD_BUILDS.values())
    return next((build.version for build in builds if build.library.sha256 == sha256), None)


def nnacl_library(setup: Setup) -> Path:
    """The user's own library, or else a release's, downloaded if need be."""
    releases = {NNACL_VERSION: BUILDS, OLD_VERSION: OLD_BUILDS}
    own = setup.get(LIBRARY)
    chosen = str(own or NNACL_VERSION)
    if own and os.path.isfile(chosen):  # noqa: PTH113 (Path.is_file raises if it may not look)
        # The loader would search the system's folders for a bare file name.
        return own.absolute()
    if chosen not in releases:
        raise UnavailableError(
            f"--nnacl-library: {chosen} is not a file. Give the path of a libnnacl shared library or the "
            f"release {OLD_VERSION}, or leave the option out to use the pinned one."
        )
    what = f"libnnacl {chosen}"
    platform = pinned_platform(releases[chosen], what, OWN_COPY)
    build, folder = releases[chosen][platform], cache_folder() / f"nnacl-{chosen}-{platform}"
    file = folder / build.library.name
    if not is_intact(folder, build.library):
        if setup.offline:
            raise offline_error(file, what, OWN_COPY)
        with filling(folder, what, OWN_COPY):
            if not is_intact(folder, build.library):
                fetch(build, folder)
    return file


def fetch(build: Build, folder: Path) -> None:
    # Imported late: the network libraries would slow the start of every worker.
    from opconform.backends.downloads.transfer import counted, progress_bar, read_chunks
    from opconform.backends.downloads.wheel import use_wheel

    member = f"{PROJECT}/lib/{build.library.name}"
    with progress_bar(f"libnnacl {build.version} from the {PROJECT} wheel", build.library.size) as bar:

        def extract(wheel: "ZipFile") -> None:
            if member not in wheel.namelist():
                raise DownloadError(f"the wheel has no {member}")
            bar.reset()
            with wheel.open(member) as content:
                store(folder, build.library, counted(read_chunks(content), bar))

        use_wheel(PROJECT, build.wheels, extract, scratch=folder)


def read_wheel_members(wanted: Callable[[str], bool], platform: str = "linux-x86_64") -> dict[str, bytes]:
    """Members of the wheel by name, uncached, at one request each. Only the Linux wheels hold headers."""
    from opconform.backends.downloads.wheel import use_wheel

    def read(wheel: "ZipFile") -> dict[str, bytes]:
        return {name: wheel.read(name) for name in wheel.namelist() if wanted(name)}

    try:
        return use_wheel(PROJECT, BUILDS[platform].wheels, read, scratch=None)
    except DownloadError as error:
        raise UnavailableError(f"Cannot read the {PROJECT} {NNACL_VERSION} wheel: {error}.") from None
