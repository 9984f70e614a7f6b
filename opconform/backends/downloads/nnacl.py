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
from opconform.backends.protocol import Setup, UnavailableError

if TYPE_CHECKING:
    from zipfile import ZipFile

PROJECT = "mindspore"
NNACL_VERSION = "2.10.0"
WHAT = f"libnnacl {NNACL_VERSION}"
OWN_COPY = "--nnacl-library FILE"


@dataclass(frozen=True)
class Build:
    """One platform's library, and the tags of the wheels that hold exactly that file."""

    library: Pin
    tags: tuple[str, ...]

    @property
    def wheels(self) -> list[str]:
        return [f"{PROJECT}-{NNACL_VERSION}-{tag}.whl" for tag in self.tags]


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


def nnacl_library(setup: Setup) -> Path:
    """The user's own library, or else the pinned one, downloaded if need be."""
    if setup.nnacl_library is not None:
        if not os.path.isfile(setup.nnacl_library):  # noqa: PTH113 (Path.is_file raises if it may not look)
            raise UnavailableError(
                f"--nnacl-library: {setup.nnacl_library} is not a file. "
                "Give the path of a libnnacl shared library, or leave the option out to use the pinned one."
            )
        # The loader would search the system's folders for a bare file name.
        return setup.nnacl_library.absolute()
    platform = pinned_platform(BUILDS, WHAT, OWN_COPY)
    build, folder = BUILDS[platform], cache_folder() / f"nnacl-{NNACL_VERSION}-{platform}"
    file = folder / build.library.name
    if not is_intact(folder, build.library):
        if setup.offline:
            raise offline_error(file, WHAT, OWN_COPY)
        with filling(folder, WHAT, OWN_COPY):
            if not is_intact(folder, build.library):
                fetch(build, folder)
    return file


def fetch(build: Build, folder: Path) -> None:
    # Imported late: the network libraries would slow the start of every worker.
    from opconform.backends.downloads.transfer import counted, progress_bar, read_chunks
    from opconform.backends.downloads.wheel import use_wheel

    member = f"{PROJECT}/lib/{build.library.name}"
    with progress_bar(f"{WHAT} from the {PROJECT} wheel", build.library.size) as bar:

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
