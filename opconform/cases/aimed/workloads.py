"""Reading a workload: a YAML file with the calls that a user's model makes."""

import re
from pathlib import Path

from opconform.cases.aimed.aims import WorkloadCall
from opconform.cases.aimed.calls import form_of
from opconform.cases.aimed.forms import elements_in, outputs_of
from opconform.cases.attribute_nodes import read_attrs
from opconform.cases.files import MAX_TOTAL_ELEMENTS
from opconform.cases.npy import MAX_RANK, size_problem
from opconform.cases.tensor_nodes import read_shape
from opconform.reference.limits import MAX_COMPUTED_ELEMENTS
from opconform.spec.attributes import read_combination
from opconform.spec.combinations import parts
from opconform.spec.description import listed_dtypes
from opconform.spec.dtypes import Shape
from opconform.spec.errors import InvalidInputError, UndefinedError, UnspecifiedError
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec
from opconform.spec.yaml_nodes import YamlNode, read_yaml

WORKLOAD_FORMAT = 1
MAX_CALLS = 2000
_EXAMPLE = "- {op: matmul, shapes: {a: [1, 4096], b: [4096, 11008]}}"


def read_calls(path: Path, library: SpecLibrary) -> list[WorkloadCall]:
    root = read_yaml(path)
    if not isinstance(root.content, dict):
        raise root.error(f"a workload starts with 'calls:', and then has lines such as {_EXAMPLE}")
    if (version := root.entries().get("format")) and version.text() != str(WORKLOAD_FORMAT):
        raise version.error(
            f"this opconform reads workloads of format {WORKLOAD_FORMAT}, not '{version.text()}'"
        )
    calls = root.fields(["calls"], ["format"])["calls"]
    if not calls.items():
        raise calls.key_error(f"'calls' is empty: give lines such as {_EXAMPLE}")
    if len(calls.items()) > MAX_CALLS:
        raise calls.items()[MAX_CALLS].error(f"the file has more calls than the limit of {MAX_CALLS:,}")
    return [_call(node, library) for node in calls.items()]


def _call(node: YamlNode, library: SpecLibrary) -> WorkloadCall:
    fields = node.fields(["op", "shapes"], ["attrs", "dtype"])
    spec = library[fields["op"].choice("op", library)]
    dtype = read_combination(fields["dtype"]) if "dtype" in fields else None
    if dtype and spec.completed(dtype) not in spec.dtypes:
        raise fields["dtype"].error(f"{spec.op} is for {listed_dtypes(spec)}, not {dtype}")
    spec = spec.taking(fields["shapes"].content if isinstance(fields["shapes"].content, dict) else ())
    shapes = _shapes(fields["shapes"], spec)
    computes_in = parts(dtype or spec.main_dtype)[0]
    attrs = read_attrs(fields.get("attrs") or YamlNode("", node.where), spec, computes_in)
    call = WorkloadCall(spec.op, shapes, dict(sorted(attrs.items())), dtype, node.where, spec.given)
    if problem := call_problem(spec, call):
        raise node.error(problem)
    return call


def _shapes(node: YamlNode, spec: Spec) -> tuple[Shape, ...]:
    if not isinstance(node.content, dict):
        named = ", ".join(
            f"{name}: {'[[2, 3]]' if x.variadic else '[2, 3]'}" for name, x in spec.inputs.items()
        )
        raise node.error(f"give each input's shape under its name, as in {{{named}}}")
    fields = node.fields(spec.inputs, spec.optional_inputs)
    groups = (fields[name].items() if x.variadic else [fields[name]] for name, x in spec.inputs.items())
    return tuple(_shape(item) for group in groups for item in group)


def _shape(node: YamlNode) -> Shape:
    shape = read_shape(node)
    # YAML would take 4,096 for the two sizes 4 and 96.
    for size in node.items():
        if re.fullmatch(r"0\d\d", size.text()):
            raise size.error(f"'{size.text()}' looks like the end of a number: write 4096, with no comma")
    return shape


def call_problem(spec: Spec, call: WorkloadCall) -> str | None:
    """Why a call cannot be run."""
    if problem := next(filter(None, map(size_problem, call.shapes)), None):
        return f"an input {problem}"
    try:
        form = form_of(spec, call, call.dtype or spec.main_dtype)
        outputs = () if spec.shaped_by_contents else outputs_of(spec, form)
    except UnspecifiedError as error:
        return f"{error}; a library may take or refuse this, so it is not judged"
    except (InvalidInputError, UndefinedError) as error:
        return str(error)
    if elements_in(*form.inputs) > MAX_TOTAL_ELEMENTS:
        return f"the inputs together are past the limit of {MAX_TOTAL_ELEMENTS:,} elements"
    if elements_in(*outputs) > MAX_COMPUTED_ELEMENTS or any(len(y.shape) > MAX_RANK for y in outputs):
        limits = f"{MAX_COMPUTED_ELEMENTS:,} elements or {MAX_RANK} dims"
        return f"the result, {', '.join(map(str, outputs[:3]))}, is past the limit of {limits}"
    return None
