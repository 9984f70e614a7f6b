"""`manifest.json`: what an export holds, and which files a device is to write."""

import hashlib
import json
import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from opconform.cases.case import Case
from opconform.cases.generator import CaseId
from opconform.cases.records import cotangent_labels, plain, restored_attrs
from opconform.results.checks import CHECK_TRAITS, DEVICE_CHECKS
from opconform.results.classes import CLASSES_SUFFIX
from opconform.spec.combinations import why_unknown
from opconform.spec.dtypes import FLOATS, Array, TensorType, dtype_name
from opconform.spec.errors import UsageError
from opconform.spec.inference import declared_types
from opconform.spec.model import Spec
from opconform.spec.open_dims import UpTo, largest
from opconform.spec.tensor import Tensor

MANIFEST_FORMAT = 1
MANIFEST = "manifest.json"
INPUTS = "inputs"
OUTPUTS = "outputs"
LOG = f"{OUTPUTS}/log.txt"
MAX_MANIFEST_BYTES = 1 << 29
ID_DIGITS = 10
# A key that only the cases of the series of classes have.
OF_CLASSES = "of_classes"

# One case, as JSON.
Entry = dict[str, Any]

# The parts that are read before a case is rebuilt from its files. A list stands for any number of its item.
_TENSOR = {"file": str, "dtype": str, "sha256": str}
_ENTRY = {
    **dict.fromkeys(("id", "op", "check", "dtype"), str),
    **{"index": int, "attrs": dict, "omitted": [str]},
    **{"inputs": [_TENSOR], "dy": [_TENSOR], "outputs": [{"file": str}]},
}
_MANIFEST = {"seed": int, "cases_each": int, "cases": [_ENTRY]}
_SELECTION = {"ops": [str], "checks": [str], "dtypes": [str]}


@dataclass(frozen=True)
class ExportSelection:
    """The options of `export` that chose its cases."""

    ops: list[str]
    checks: list[str]
    dtypes: list[str]


@dataclass(frozen=True)
class Manifest:
    seed: int
    # How many cases were asked for, for each op, check and dtype.
    cases_each: int
    entries: list[Entry]
    # None in an export of the first release.
    selection: ExportSelection | None = None


def entry_of(spec: Spec, which: CaseId, case: Case) -> Entry:
    """The id ends in a digest of the case, so that an answer to another case never has its file names."""
    spec = spec.taking(case.given)
    labels = spec.input_labels(len(case.inputs))
    results = list(zip(spec.output_labels(len(case.outputs)), case.outputs, strict=True))
    if CHECK_TRAITS[which.series].of_gradient:
        results = [
            (f"d{label}", TensorType(dtype_name(x), x.shape))
            for label, name, x in zip(labels, spec.input_names(len(labels)), case.inputs, strict=True)
            if name in spec.differentiable and dtype_name(x) in FLOATS
        ]
    entry: Entry = {
        **{"op": which.op, "check": which.series, "dtype": which.dtype, "index": which.index},
        **{"attrs": plain(dict(case.attrs)), "omitted": sorted(case.omitted), "breaks": case.broken},
        "inputs": list(map(_input, labels, case.inputs)),
        "dy": list(map(_input, cotangent_labels(spec, case), case.dy)),
        "outputs": [{"name": label, "dtype": y.dtype, "shape": list(y.shape)} for label, y in results],
    }
    if spec.has_open_dims and not (case.broken or CHECK_TRAITS[which.series].of_gradient):
        declared = declared_types(spec, list(map(Tensor.of, case.inputs)), case.attrs)
        for output, y in zip(entry["outputs"], declared, strict=True):
            output |= _open_shape(y)
    digest = hashlib.sha256(json.dumps(entry, sort_keys=True).encode()).hexdigest()[:ID_DIGITS]
    name = f"{which.op}-{which.series}-{which.dtype}-{which.index}-{digest}"
    for folder, tensors in ((INPUTS, entry["inputs"] + entry["dy"]), (OUTPUTS, entry["outputs"])):
        # By position, since a name such as xs[0] would need quoting in a shell.
        for position, tensor in enumerate(tensors):
            tensor["file"] = f"{folder}/{name}.{position}.npy"
    return {"id": name, **entry}


def id_of(entry: Entry, seed: int) -> CaseId:
    """As its trial is counted. The gate needs to tell the series of classes from all other cases."""
    series = entry["check"] + (CLASSES_SUFFIX if entry.get(OF_CLASSES) else "")
    return CaseId(seed, entry["op"], series, entry["dtype"], entry["index"])


def _open_shape(declared: TensorType) -> dict[str, Any]:
    """The size of an open dim is part of the answer, so the harness learns only how much room to make."""
    shape = [None if isinstance(size, UpTo) else size for size in declared.shape]
    return {"shape": shape, "max_shape": list(largest(declared).shape)} if None in shape else {}


def _input(name: str, array: Array) -> dict[str, Any]:
    return {"name": name, "dtype": dtype_name(array), "shape": list(array.shape), "sha256": digest_of(array)}


def digest_of(array: Array) -> str:
    return hashlib.sha256(array.tobytes()).hexdigest()


def given_attrs(spec: Spec, entry: Entry) -> dict[str, Any]:
    """The attributes that the case does not leave to their default, as a Case holds them."""
    given = {name: value for name, value in entry["attrs"].items() if name not in entry["omitted"]}
    texts = [name for name, attribute in spec.attrs.items() if attribute.choices or attribute.type == "text"]
    return restored_attrs(given, texts)


def manifest_text(manifest: Manifest, opconform: str) -> str:
    """A case on each line, for harnesses that cannot hold the whole file."""
    head = {"format": MANIFEST_FORMAT, "opconform": opconform, "seed": manifest.seed}
    head |= {"cases_each": manifest.cases_each, "log": LOG}
    if manifest.selection:
        head["selection"] = asdict(manifest.selection)
    cases = ",\n".join(json.dumps(entry, allow_nan=False) for entry in manifest.entries)
    return f'{json.dumps(head)[:-1]}, "cases": [\n{cases}\n]}}\n'


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        raise UsageError(f"{path} is missing: give the folder that `opconform export` wrote")
    if path.stat().st_size > MAX_MANIFEST_BYTES:
        raise UsageError(f"{path} is larger than the limit of {MAX_MANIFEST_BYTES} bytes")
    try:
        content = json.loads(path.read_bytes())
    except json.JSONDecodeError as error:
        raise UsageError(f"{path}:{error.lineno}: not valid JSON: {error.msg}") from None
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path}: not valid JSON: {error}") from None
    _check_form(content, {"format": int}, f"{path}: ")
    if content["format"] != MANIFEST_FORMAT:
        raise UsageError(f"{path}: this opconform reads format {MANIFEST_FORMAT}, not {content['format']}")
    _check_form(content, _MANIFEST, f"{path}: ")
    ids: set[str] = set()
    for entry in content["cases"]:
        if entry["id"] in ids:
            raise UsageError(f"{path}: the case {entry['id']} is listed twice")
        ids.add(entry["id"])
        if entry["check"] not in DEVICE_CHECKS or why_unknown(entry["dtype"]):
            raise UsageError(f"{path}: the case {entry['id']} has an unknown check or dtype")
        for tensor in (*entry["inputs"], *entry["dy"], *entry["outputs"]):
            if tensor["file"].rpartition("/")[0] not in (INPUTS, OUTPUTS):
                raise UsageError(
                    f"{path}: '{tensor['file']}' is not in {INPUTS}/ or {OUTPUTS}/ of this folder"
                )
    selection = None
    if "selection" in content:
        _check_form(content["selection"], _SELECTION, f"{path}: selection.")
        selection = ExportSelection(**{key: content["selection"][key] for key in _SELECTION})
    return Manifest(content["seed"], content["cases_each"], content["cases"], selection)


def _check_form(value: Any, form: Any, place: str) -> None:
    kind: Any = form if isinstance(form, type) else type(form)
    if type(value) is not kind:
        wanted = {int: "a whole number", str: "text", list: "a list", dict: "an object"}[kind]
        raise UsageError(f"{place.rstrip('. ')} must be {wanted}; this is not a manifest as it was exported")
    if isinstance(form, Mapping):
        for key, inner in form.items():
            _check_form(value.get(key), inner, f"{place}{key}.")
    elif isinstance(form, list):
        for position, item in enumerate(value):
            _check_form(item, form[0], f"{place[:-1]}[{position}].")


def inside(folder: Path, file: str) -> Path:
    """A file of the export. Neither a manifest nor a link in it makes us read anything else."""
    path = folder / file
    if not (file.isprintable() and Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))):
        raise UsageError(f"'{file}' leads outside {folder}; an export is judged from its own files only")
    return path
