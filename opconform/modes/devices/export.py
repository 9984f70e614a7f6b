"""Writing cases out as `.npy` files and a manifest."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from opconform.cases.chooser import DEFAULT_CASES
from opconform.cases.generator import CaseId
from opconform.cases.library import open_library
from opconform.cases.npy import npy_bytes
from opconform.checks import CHECK_BY_NAME, case_of
from opconform.modes.devices.answers import device_backend
from opconform.modes.devices.manifest import (
    DEVICE_CHECKS,
    INPUTS,
    MANIFEST,
    OUTPUTS,
    Manifest,
    Selection,
    entry_of,
    manifest_text,
)
from opconform.runner import Progress, no_progress
from opconform.spec.dtypes import DTYPES
from opconform.spec.errors import UsageError, suggestion
from opconform.spec.library import SpecLibrary


@dataclass(frozen=True)
class Export:
    ops: Sequence[str] = ()
    checks: Sequence[str] = ("forward",)
    # With none, float32, or an op's first dtype if it has no float32.
    dtypes: Sequence[str] = ()
    specs: Sequence[Path] = ()
    references: Sequence[str] = ()
    cases: int = DEFAULT_CASES
    seed: int = 0


def export(request: Export, folder: Path, progress: Progress = no_progress) -> Manifest:
    """The cases are those of a run with the same seed."""
    for dtype in request.dtypes:
        if dtype not in DTYPES:
            raise UsageError(f"unknown dtype '{dtype}'{suggestion(dtype, DTYPES)}")
    library = open_library(request.specs, references=request.references)
    planned = [which for op in library.select(request.ops) for which in _planned(request, library, op)]
    if not planned:
        raise UsageError("none of these ops has cases for these checks and dtypes")
    if folder.exists() and any(folder.iterdir()):
        raise UsageError(f"{folder} is not empty: remove it, or name another folder with --out")
    for name in (INPUTS, OUTPUTS):
        (folder / name).mkdir(parents=True)
    entries = []
    for done, which in enumerate(planned, 1):
        if case := case_of(library, which):
            entries.append(entry := entry_of(library[which.op], which, case))
            for tensor, array in zip(entry["inputs"] + entry["dy"], (*case.inputs, *case.dy), strict=True):
                (folder / tensor["file"]).write_bytes(npy_bytes(array))
        progress("exporting", done, len(planned))
    selection = Selection(list(request.ops), list(request.checks), list(request.dtypes))
    manifest = Manifest(request.seed, request.cases, entries, selection)
    # Last, so that an export which was cut short is never taken for a whole one.
    (folder / MANIFEST).write_text(manifest_text(manifest, version("opconform")), encoding="utf-8")
    return manifest


def _planned(request: Export, library: SpecLibrary, op: str) -> Iterator[CaseId]:
    spec = library[op]
    for check in (CHECK_BY_NAME[name] for name in DEVICE_CHECKS if name in request.checks):
        if check.applies(library, spec):
            # A device gets only the series that is named after its check.
            for dtype in check.dtypes(library, spec, device_backend([op]), check.name):
                if dtype in (request.dtypes or [spec.main_dtype]):
                    yield from (CaseId(request.seed, op, check.name, dtype, i) for i in range(request.cases))
