"""One exported case read back, and the verdict on what the device wrote for it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from opconform.backends.description import BackendInfo, RouteInfo
from opconform.backends.protocol import Call, CorruptedError, RefusedError, Route, RouteKind
from opconform.cases.case import Case
from opconform.cases.generator import CaseId
from opconform.cases.given import given_case
from opconform.cases.npy import NpyError, read_npy
from opconform.checks import CHECK_BY_NAME, MAX_MESSAGE, Kernels, with_evidence
from opconform.judge.expectation import Expectation, Variant
from opconform.judge.outcome import Outcome
from opconform.modes.devices.log import STARTED, Status
from opconform.modes.devices.manifest import Entry, digest_of, entry_of, given_attrs, inside
from opconform.results.checks import CHECK_TRAITS
from opconform.results.home import without_home
from opconform.results.model import UNVERSIONED, BackendData
from opconform.results.verdicts import Verdict
from opconform.spec.dtypes import ALL_DTYPES, Array, dtype_name
from opconform.spec.errors import InvalidInputError, SpecError, suggestion
from opconform.spec.model import Spec

ROUTE = "files"
# What a status means by itself, with the message for a line that has none.
_TAKEN_ON_TRUST = {
    STARTED: (Verdict.CRASH, "the device started this case and never finished it"),
    "crashed": (Verdict.CRASH, "the device reported a crash"),
    "timeout": (Verdict.TIMEOUT, "the device reported a timeout"),
    "unsupported": (Verdict.UNSUPPORTED, "the device does not support it"),
}


class IncompleteError(Exception):
    """A case that cannot be judged. Others may share its reason; the detail is its own."""

    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail


def device_backend(
    ops: Iterable[str], name: str = "device", build: str = UNVERSIONED, accumulator: str = "float32"
) -> BackendInfo:
    """A device as a backend: its files are a route that takes every dtype."""
    kinds: tuple[RouteKind, ...] = ("forward", "gradient")
    routes = (
        RouteInfo(op, kind, ROUTE, ALL_DTYPES, kind == "forward", accumulator=accumulator)
        for op in ops
        for kind in kinds
    )
    return BackendInfo(BackendData(name, build), tuple(routes))


def exported_case(folder: Path, spec: Spec, which: CaseId, entry: Entry) -> Case:
    """From its files, since another machine or version may draw other numbers."""
    reason = "an input file is missing or has changed"
    inputs, dy = ([_read(folder, tensor, reason) for tensor in entry[key]] for key in ("inputs", "dy"))
    for tensor, array in zip(entry["inputs"] + entry["dy"], inputs + dy, strict=True):
        found = (dtype_name(array), list(array.shape), digest_of(array))
        if found != (tensor["dtype"], tensor.get("shape"), tensor["sha256"]):
            raise IncompleteError(reason, f"{tensor['file']} is not what was exported")
    try:
        given = [tensor.get("name") for tensor in entry["inputs"]]
        case = given_case(spec.taking(given), inputs, given_attrs(spec, entry), dy)
    except InvalidInputError:
        case = None
    if case is None or not _is_as_exported(spec, which, case, entry):
        raise IncompleteError("the manifest or the op's spec has changed since the export", entry["id"])
    return case


def _is_as_exported(spec: Spec, which: CaseId, case: Case, entry: Entry) -> bool:
    """A harness may add keys of its own."""
    exported = entry_of(spec, replace(which, series=entry["check"]), case)
    return all(entry.get(key) == value for key, value in exported.items())


def device_outcomes(
    folder: Path,
    expectation: Expectation,
    entry: Entry,
    status: Status,
    conventions: Mapping[str, str],
    evidence: bool = False,
) -> dict[Variant | None, Outcome]:
    """The check is run as on any backend, with the files in the place of a kernel."""
    case, check = expectation.case, CHECK_BY_NAME[entry["check"]]

    def written(call: Call) -> Sequence[Array | None]:
        if status.word == "refused":
            raise RefusedError(status.message or "the device refused it")
        if status.word == "corrupted":
            raise CorruptedError(status.message or "the device reported a stray write")
        lacking = _lacking(status, entry)
        outputs = {
            tensor["name"]: _read(folder, tensor, "an output file is missing or damaged")
            for tensor in entry["outputs"]
            if tensor["name"] not in lacking
        }
        return [] if case.broken else [outputs.get(label) for label in expectation.labels]

    route = Route(case.op, check.kind, ROUTE, written, (), conventions=conventions, checks_rules=True)
    kernels = Kernels(expectation.library, {case.op: [route]})
    with np.errstate(all="ignore"):
        check.prepare(kernels, ROUTE, expectation)
        if status.word in _TAKEN_ON_TRUST:
            verdict, message = _TAKEN_ON_TRUST[status.word]
            given = "" if status.word == STARTED else without_home(status.message)[:MAX_MESSAGE]
            ordinary = check.is_ordinary(expectation)
            return {None: Outcome(verdict, given or message, case.broken or "", ordinary=ordinary)}
        judged = check.run(kernels, ROUTE, expectation)
        if evidence:
            return with_evidence(check, kernels, ROUTE, expectation, judged)
        return check.outcomes(expectation, judged)


def _lacking(status: Status, entry: Entry) -> list[str]:
    if status.word != "lacks":
        return []
    names, known = status.message.replace(",", " ").split(), [tensor["name"] for tensor in entry["outputs"]]
    if not CHECK_TRAITS[entry["check"]].of_gradient or not names:
        raise SpecError(status.where, "'lacks' is for a gradient case, and is followed by names such as dx")
    for name in names:
        if name not in known:
            raise SpecError(status.where, f"the case has no gradient '{name}'{suggestion(name, known)}")
    return names


def _read(folder: Path, tensor: Mapping[str, str], reason: str) -> Array:
    try:
        return read_npy(inside(folder, tensor["file"]), tensor["dtype"])
    except NpyError as error:
        raise IncompleteError(reason, f"{tensor['file']} {error}") from None
