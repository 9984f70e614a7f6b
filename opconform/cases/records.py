"""Cases and tensors as the plain data that results and manifests hold, and back."""

import json
import math
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np

from opconform.cases.case import Case, input_labels
from opconform.cases.seeded import seed_of
from opconform.graphs.graph import Graph, Node
from opconform.graphs.subgraphs import optional_inputs
from opconform.results.model import CaseData, TensorData
from opconform.spec.condition import hollow_tensor
from opconform.spec.dtypes import FLOAT_FORMATS, FLOATS, NUMPY_DTYPES, Array, TensorType, dtype_name, widened
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec
from opconform.spec.tensor import Tensor

# A larger tensor is recorded without its values.
MOST_RECORDED = 5000


def plain(value: Any) -> Any:
    """Strict JSON has no tuples, NaN or infinity."""
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def numbers(array: Array, dtype: str) -> list[Any]:
    """The elements, each float with no more digits than it takes to read it back into `dtype`."""
    flat = widened(array).ravel()
    if dtype not in FLOAT_FORMATS:
        return flat.tolist() if flat.dtype.kind in "biu" else [str(item) for item in flat]
    if dtype == "float64":
        return plain(flat.tolist())
    with np.errstate(all="ignore"):
        return plain(
            flat.astype(np.float16 if dtype == "float16" else np.float32).astype(str).astype(float).tolist()
        )


def tensor_data(name: str, array: Array, dtype: str | None = None) -> TensorData:
    dtype = dtype or dtype_name(array)
    return TensorData(
        name, dtype, list(array.shape), numbers(array, dtype) if array.size <= MOST_RECORDED else None
    )


def cotangent_labels(spec: Spec, case: Case) -> list[str]:
    outputs = zip(spec.output_labels(len(case.outputs)), case.outputs, strict=False)
    return [f"d{label}" for label, output in outputs if output.dtype in FLOATS]


def stated_attrs(spec: Spec, node: Node) -> dict[str, Any]:
    """Those that a reader needs to be told: all but the defaults."""
    return {
        name: value
        for name, value in node.attrs.items()
        if spec.attrs[name].optional or repr(value) != repr(spec.attrs[name].default)
    }


def graph_lines(library: SpecLibrary, graph: Graph) -> list[str]:
    """One for each node, such as "y: float32[2,3] = softmax(t, axis=0)", and one for the outputs."""
    lines = []
    for node in graph.nodes:
        attrs = plain(stated_attrs(library[node.op], node))
        arguments = [
            *node.inputs[: len(node.inputs) - len(node.given)],
            *(f"{name}={tensor}" for name, tensor in optional_inputs(node).items()),
            *(f"{name}={json.dumps(value)}" for name, value in attrs.items()),
        ]
        types = (graph.types[name] for name in node.outputs)
        results = (
            f"{name}: {y.dtype}[{','.join(map(str, y.shape))}]"
            for name, y in zip(node.outputs, types, strict=True)
        )
        lines.append(f"{', '.join(results)} = {node.op}({', '.join(arguments)})")
    return [*lines, f"return {', '.join(graph.outputs)}"]


def graph_data(library: SpecLibrary, graph: Graph, feeds: Sequence[Array]) -> CaseData:
    return CaseData(
        inputs=list(map(tensor_data, graph.inputs, feeds)),
        attrs={},
        dy=[],
        omitted=[],
        breaks=None,
        outputs=[
            TensorData(name, graph.types[name].dtype, list(graph.types[name].shape)) for name in graph.outputs
        ],
        constants=[tensor_data(name, array) for name, array in graph.constants.items()],
        graph=graph_lines(library, graph),
    )


def case_data(spec: Spec, case: Case) -> CaseData:
    outputs = zip(spec.output_labels(len(case.outputs)), case.outputs, strict=True)

    def recorded(name: str, array: Array) -> TensorData:
        """The case file gives the seed of one that has no values here."""
        if seed_of(array, case.seeds):
            return TensorData(name, dtype_name(array), list(array.shape))
        return tensor_data(name, array)

    return CaseData(
        inputs=list(map(recorded, input_labels(spec, case), case.inputs)),
        attrs=plain(dict(case.attrs)),
        dy=list(map(recorded, cotangent_labels(spec, case), case.dy)),
        omitted=sorted(case.omitted),
        breaks=case.broken,
        outputs=[TensorData(name, output.dtype, list(output.shape)) for name, output in outputs],
        second_call=bool(case.earlier),
        same_tensor=case.same_tensor,
    )


def restored_tensor(data: TensorData) -> Tensor:
    dtype, shape = str(data.dtype), tuple(data.shape or ())
    if data.values is None:
        return hollow_tensor(TensorType(dtype, shape))
    values = list(map(float, data.values)) if dtype in FLOAT_FORMATS else data.values
    with np.errstate(all="ignore"):
        return Tensor.of(np.array(values, NUMPY_DTYPES[dtype]).reshape(shape))


def restored_attrs(attrs: Mapping[str, Any], choices: Collection[str]) -> dict[str, Any]:
    """The inverse of `plain`. The attributes in `choices` are text, even if that text is "inf"."""
    return {name: value if name in choices else _restored(value) for name, value in attrs.items()}


def _restored(value: Any, depth: int = 3) -> Any:
    """No attribute goes deeper than a list of records of lists."""
    if depth and isinstance(value, list):
        return tuple(_restored(item, depth - 1) for item in value)
    if depth and isinstance(value, dict):
        return {key: _restored(item, depth - 1) for key, item in value.items()}
    return float(value) if value in ("nan", "inf", "-inf") else value
