"""Writing cases out as `.npy` files and a manifest."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from importlib.metadata import version
from pathlib import Path

from opconform.backends.description import RouteInfo, needs_of
from opconform.cases.case import Case
from opconform.cases.chooser import DEFAULT_CASES
from opconform.cases.generator import CaseId
from opconform.cases.library import open_library
from opconform.cases.npy import npy_bytes
from opconform.cases.series.registry import is_of_classes
from opconform.checks import CHECK_BY_NAME, case_of
from opconform.modes.devices.answers import device_backend
from opconform.modes.devices.manifest import (
    INPUTS,
    MANIFEST,
    OF_CLASSES,
    OUTPUTS,
    ExportSelection,
    Manifest,
    entry_of,
    manifest_text,
)
from opconform.plan import Batch
from opconform.results.checks import DEVICE_CHECKS
from opconform.results.model import Place
from opconform.runner import Progress, no_progress
from opconform.spec.combinations import is_combined, is_offered, mentioned, parts, why_unknown
from opconform.spec.dtypes import DTYPES, FLOATS, LOW_BIT_DTYPES, dtype_name
from opconform.spec.errors import UsageError, suggestion
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec

# In one tensor of a large case. Past 2^16, and about 270 kB in float32.
MOST_DEVICE_ELEMENTS = 70_000


@dataclass(frozen=True)
class Export:
    ops: Sequence[str] = ()
    checks: Sequence[str] = ("forward",)
    # Dtypes or combinations. With none, float32, or an op's first dtype if it has no float32.
    dtypes: Sequence[str] = ()
    specs: Sequence[Path] = ()
    references: Sequence[str] = ()
    cases: int = DEFAULT_CASES
    seed: int = 0
    # Patterns for the options that the harness has.
    options: Sequence[str] = ()


def export(request: Export, folder: Path, progress: Progress = no_progress) -> Manifest:
    """The cases are those of a run with the same seed."""
    for dtype in request.dtypes:
        if problem := why_unknown(dtype):
            raise UsageError(problem)
    library = open_library(request.specs, references=request.references)
    ops = library.select(request.ops)
    known = {option for op in ops for option in library[op].options}
    for pattern in request.options:
        if not any(fnmatchcase(option, pattern) for option in known):
            raise UsageError(f"no option of these ops matches '{pattern}'{suggestion(pattern, known)}")
    planned = [which for op in ops for which in _planned(request, library, op)]
    if not planned:
        raise UsageError("none of these ops has cases for these checks and dtypes")
    if folder.exists() and any(folder.iterdir()):
        raise UsageError(f"{folder} is not empty: remove it, or name another folder with --out")
    for name in (INPUTS, OUTPUTS):
        (folder / name).mkdir(parents=True)
    entries, further = [], Counter[tuple[str, str, str]]()
    for done, which in enumerate(planned, 1):
        if (case := case_of(library, which)) and _suits_a_device(case, _harness(request, library[which.op])):
            # In a manifest, an op's cases for one check and dtype are numbered on as one series.
            check = which.series.partition("_")[0]
            index = (
                which.index
                if which.series == check
                else request.cases + further[which.op, check, which.dtype]
            )
            further[which.op, check, which.dtype] += which.series != check
            entry = entry_of(library[which.op], replace(which, series=check, index=index), case)
            entries.append(entry | {OF_CLASSES: True} if is_of_classes(which) else entry)
            for tensor, array in zip(entry["inputs"] + entry["dy"], (*case.inputs, *case.dy), strict=True):
                (folder / tensor["file"]).write_bytes(npy_bytes(array))
        progress("exporting", done, len(planned))
    selection = ExportSelection(list(request.ops), list(request.checks), list(request.dtypes))
    manifest = Manifest(request.seed, request.cases, entries, selection)
    # Last, so that an export which was cut short is never taken for a whole one.
    (folder / MANIFEST).write_text(manifest_text(manifest, version("opconform")), encoding="utf-8")
    return manifest


def _planned(request: Export, library: SpecLibrary, op: str) -> Iterator[CaseId]:
    spec = library[op]
    aim = needs_of(spec, _harness(request, spec))
    spec = library.without(op, aim.without if aim else ())[op]
    for check in (CHECK_BY_NAME[name] for name in DEVICE_CHECKS if name in request.checks):
        if check.applies(library, spec):
            # Of a check's own series, a device gets only the one that is named after it.
            offered = check.dtypes(library, spec, device_backend([op]), check.name)
            dtypes = [dtype for dtype in offered if _is_wanted(request, spec, dtype)]
            further = check.further(
                library, spec, sorted(dtypes, key=lambda dtype: dtype != spec.main_dtype), request.cases
            )
            place = Place("", op, check.name)
            yield from Batch(
                place, request.seed, check.name, tuple(dtypes), range(request.cases), further, aim=aim
            ).cases()


def _harness(request: Export, spec: Spec) -> RouteInfo:
    """What the harness has of an op, beyond the defaults."""
    options = tuple(name for name in spec.options if any(fnmatchcase(name, each) for each in request.options))
    return RouteInfo(spec.op, "forward", "", tuple(request.dtypes), options=options)


def _is_wanted(request: Export, spec: Spec, dtype: str) -> bool:
    if request.dtypes:
        return is_offered(dtype, request.dtypes)
    if not is_offered(dtype, DTYPES):
        return False
    # An op with several type variables has no main pair of integers: uint8+int8 is as usual as int8+int8.
    pairs = zip(parts(dtype), parts(spec.main_dtype), strict=True)
    return all(own == main or (is_combined(dtype) and own not in FLOATS) for own, main in pairs)


def _suits_a_device(case: Case, harness: RouteInfo) -> bool:
    """A manifest has no way to ask for an earlier call, or for one tensor as two inputs."""
    held = {*map(dtype_name, case.inputs), *(y.dtype for y in case.outputs)}
    asked = mentioned(harness.dtypes) | {option.partition("=")[2] for option in harness.options}
    if not held.intersection(LOW_BIT_DTYPES) <= asked:
        return False
    sizes = [*(x.size for x in case.inputs), *(math.prod(y.shape) for y in case.outputs)]
    return not (case.earlier or case.same_tensor or (case.seeds and max(sizes) > MOST_DEVICE_ELEMENTS))
