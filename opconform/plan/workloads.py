"""The calls that a run is asked to make: those of its YAML files, and those of its ONNX models."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from opconform.cases.aimed.aims import WorkloadCall
from opconform.cases.aimed.workloads import read_calls
from opconform.spec.errors import UsageError
from opconform.spec.library import SpecLibrary


@dataclass(frozen=True)
class Workload:
    # Distinct, and in order.
    calls: Sequence[WorkloadCall] = ()
    # What a model's calls were taken for, and which of its nodes gave none.
    notes: Sequence[str] = ()


def read_workloads(paths: Sequence[Path], library: SpecLibrary) -> Workload:
    calls: list[WorkloadCall] = []
    notes: list[str] = []
    # A call that a YAML file lists must be judged, even if a model makes it too. So those files come first.
    for path in sorted(paths, key=_is_model):
        if path.suffix.lower() == ".ort":
            raise UsageError(f"{path}: ONNX Runtime's own format is not read. Give the .onnx file")
        if _is_model(path):
            # It imports onnx, which other runs need not wait for.
            from opconform.plan.model_calls import calls_of_model

            of_model, remarks = calls_of_model(path, library)
            calls, notes = calls + of_model, notes + remarks
        else:
            calls += read_calls(path, library)
    return Workload(list(dict.fromkeys(calls)), notes)


def _is_model(path: Path) -> bool:
    return path.suffix.lower() == ".onnx"
