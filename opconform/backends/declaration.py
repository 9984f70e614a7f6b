"""What opconform knows of a backend before it starts.

A backend's `declaration` module holds a `Declaration`, named `DECLARATION`. The main process imports that
module, even for `--help`, so it names its functions as text and imports neither NumPy nor the library.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from opconform.backends.emulation.machines import MACHINES
from opconform.spec.errors import UsageError

# The known faults that `make rules` writes, and the x86 instruction sets that they were checked on.
SHIPPED = Path(__file__).parents[1] / "known" / "shipped"
SHIPPED_ISA = ("avx2", "avx512")


@dataclass(frozen=True)
class Option:
    """A backend's own flag, which is also a key of the settings and a keyword of `opconform.run`."""

    # The flag without its dashes. It starts with the backend's name and a hyphen, as in "nd4j-jars".
    key: str
    metavar: str
    help: str
    # With this the value is a Path, and these are the files that the backend reads for it. Without, text.
    files: Callable[[Path], Iterable[Path]] | None = None
    # A regular expression for values that are no path unless there is such a file, such as a release.
    verbatim: str = ""
    # The only texts that it takes, if any are listed.
    choices: tuple[str, ...] = ()

    @property
    def keyword(self) -> str:
        return self.key.replace("-", "_")

    def value(self, text: str) -> str | Path:
        if self.choices and text not in self.choices:
            raise UsageError(f"{self.key} takes {' or '.join(self.choices)}, not '{text}'")
        return Path(text) if self.files else text

    def starts_at(self, folder: Path, value: Path) -> Path:
        """The value of a path option, as seen from outside the folder that it was given in."""
        is_verbatim = self.verbatim and re.fullmatch(self.verbatim, str(value))
        return value if is_verbatim and not (folder / value).is_file() else folder / value


# Every backend has this one.
EMULATE = Option("emulate", "MACHINE", "Check the builds for aarch64, under qemu.", choices=MACHINES)


@dataclass(frozen=True)
class Declaration:
    """How a backend is fetched and started, and what describes its builds."""

    # As "module:function". A worker calls it with the `Setup`, and it returns the `Backend`.
    start: str = ""
    # As "module:function". It gets the `Setup` before any worker starts, and downloads what is missing.
    fetch: str = ""
    # For a built-in backend: slow imports that start no thread. The fork server does them for all workers.
    preload: tuple[str, ...] = ()
    options: tuple[Option, ...] = ()
    # For a built-in backend: its place among those that run when none is named.
    default_rank: int | None = None
    # The known faults of the pinned build: a folder that `opconform accept --known` has written.
    known: Path | None = None
    # If the library chooses its kernels by CPU: the instruction set that they were checked on, or several.
    known_isa: str | tuple[str, ...] = ()
    # The keys of `Backend.details` that tell which kernels the CPU chose, and not which build it is.
    cpu_details: tuple[str, ...] = ()
    # Why it cannot run under emulation, which gives it only Python, its wheels and the C++ runtime.
    not_emulated: str = ""
