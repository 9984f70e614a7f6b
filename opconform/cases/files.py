"""Reading a case from YAML: a case file, or the `case` of a known fault."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from opconform.cases import graph_files
from opconform.cases.attribute_nodes import read_attrs
from opconform.cases.case import Case, case_dtype, has_equal_inputs
from opconform.cases.npy import MAX_ELEMENTS, size_problem
from opconform.cases.size import check_computable
from opconform.cases.tensor_nodes import read_tensor, seeds_in, states_dtype
from opconform.cases.values import UNNAMED_CLASS
from opconform.reference.formulas import working_dtype
from opconform.results.checks import CHECK_TRAITS, CHECKS, FUSED
from opconform.spec.attributes import read_bool, read_combination
from opconform.spec.combinations import is_combined, parts
from opconform.spec.dtypes import ACCUMULATORS, FLOATS, Array, TensorType, dtype_name
from opconform.spec.errors import InvalidInputError, UnspecifiedError, UsageError
from opconform.spec.files import CASE_FILE_KEYS
from opconform.spec.inference import complete_attrs, infer
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec
from opconform.spec.tensor import Tensor
from opconform.spec.yaml_files import yaml_files
from opconform.spec.yaml_nodes import YamlNode, read_yaml

# Format 2 adds seeds, `accumulator`, `drawn`, `earlier`, `same_tensor` and graphs.
CASE_FORMATS = ("1", "2")
OPTIONAL_PARTS = ("dtype", "attrs", "dy", "drawn", "earlier", "same_tensor")
# Of all the inputs together, and of all the outputs.
MAX_TOTAL_ELEMENTS = 2 * MAX_ELEMENTS


@dataclass(frozen=True)
class CaseFile:
    path: Path
    case: Case
    check: str
    # Empty for every route.
    route: str
    conventions: Mapping[str, str]


def case_files(path: Path) -> list[Path]:
    # Editors leave hidden copies beside the real files.
    files = [file for file in yaml_files(path, hidden=True) if file == path or not file.name.startswith(".")]
    if not files:
        raise UsageError(f"{path}: the folder has no .yaml file")
    return files


def read_case_file(path: Path, library: SpecLibrary) -> CaseFile:
    node = read_yaml(path)
    version = node.entries().get("format")
    if version and version.text() not in CASE_FORMATS:
        raise version.error(
            f"this opconform reads case files of format {' or '.join(CASE_FORMATS)}, not '{version.text()}'"
        )
    fields = node.fields(["op", "inputs"], CASE_FILE_KEYS)
    spec = library[fields["op"].choice("op", library)]
    implied = "gradient" if "dy" in fields else "forward"
    if "nodes" in fields:
        implied = FUSED
    check = fields["check"].choice("check", CHECKS) if "check" in fields else implied
    route = fields["route"].text() if "route" in fields else ""
    if CHECK_TRAITS[check].of_graphs:
        node.fields(
            ("op", *graph_files.REQUIRED_PARTS), ("format", "check", "route", *graph_files.OPTIONAL_PARTS)
        )
        return CaseFile(path, graph_files.read_graph_case(fields, library, spec.op), check, route, {})
    if stray := next((key for key in ("nodes", "constants", "outputs") if key in fields), None):
        raise fields[stray].key_error(
            f"'{stray}' belongs to the {FUSED} check, and this is the {check} check"
        )
    known = library.conventions(spec.op, gradient=True)
    chosen = fields["conventions"].fields((), known) if "conventions" in fields else {}
    case = _case(node, fields, spec, check)
    if "accumulator" in fields:
        case = replace(case, accumulator=fields["accumulator"].choice("accumulator", ACCUMULATORS))
    check_computable(fields["inputs"], library, case, check)
    return CaseFile(
        path,
        case,
        check,
        route,
        {name: variant.choice("variant", known[name]) for name, variant in chosen.items()},
    )


def read_graph(node: YamlNode, library: SpecLibrary, op: str) -> Case:
    fields = node.fields(graph_files.REQUIRED_PARTS, graph_files.OPTIONAL_PARTS)
    return graph_files.read_graph_case(fields, library, op)


def read_case(node: YamlNode, spec: Spec, check: str) -> Case:
    """`check` is one on a single op, so wrong dtypes and input counts come under "invalid"."""
    return _case(node, node.fields(["inputs"], OPTIONAL_PARTS), spec, check)


def _case(node: YamlNode, fields: dict[str, YamlNode], spec: Spec, check: str) -> Case:
    spec = spec.taking(fields["inputs"].entries())
    case = _call(node, fields, spec, check)
    tensors = [*fields["inputs"].entries().values(), *([fields["dy"]] if "dy" in fields else [])]
    case = replace(case, seeds=seeds_in(tensors))
    if "same_tensor" in fields and read_bool(fields["same_tensor"]):
        if check != "forward" or "earlier" in fields or not has_equal_inputs(case):
            wanted = "the forward check, two equal inputs and no 'earlier'"
            raise fields["same_tensor"].key_error(f"'same_tensor' needs {wanted}")
        return replace(case, same_tensor=True)
    if "earlier" not in fields:
        return case
    if check not in ("forward", "gradient"):
        raise fields["earlier"].key_error("'earlier' belongs to the forward and gradient checks")
    earlier = _read_inputs(fields["earlier"], spec, case_dtype(spec, case), any_count=False)
    if (found := [Tensor.of(x).type for x in earlier]) != [Tensor.of(x).type for x in case.inputs]:
        listed = ", ".join(map(str, found))
        raise fields["earlier"].key_error(
            f"'earlier' must have the dtypes and shapes of 'inputs', not {listed}"
        )
    return replace(case, earlier=earlier, seeds=case.seeds + seeds_in(fields["earlier"].entries().values()))


def _call(node: YamlNode, fields: dict[str, YamlNode], spec: Spec, check: str) -> Case:
    traits = CHECK_TRAITS[check]
    if "dy" in fields and not traits.of_gradient:
        raise fields["dy"].key_error(f"'dy' belongs to the gradient check, and this is the {check} check")
    if (traits.of_gradient and not spec.differentiable) or (traits.by_steps and not spec.define):
        lacking = "gradient" if traits.of_gradient else "define"
        raise node.error(f"{spec.op} has no {check} check, since its spec has no '{lacking}'")
    where = fields["inputs"]
    dtype = read_combination(fields["dtype"]) if "dtype" in fields else None
    if dtype and is_combined(dtype) and len(parts(dtype)) != len(spec.types):
        variables = ", ".join(spec.types) or "none"
        raise fields["dtype"].error(f"give one dtype for each type variable of {spec.op}: it has {variables}")
    inputs = _read_inputs(where, spec, dtype, any_count=traits.of_invalid_input)
    tensors = list(map(Tensor.of, inputs))
    dtypes_stand = not traits.of_invalid_input and len(inputs) >= len(spec.inputs)
    computes_in = working_dtype(spec, tensors) if dtypes_stand else None
    given = read_attrs(fields.get("attrs") or YamlNode("", node.where), spec, computes_in)
    case = Case(
        spec.op, inputs, complete_attrs(spec, given), omitted=spec.omitted_from(given), given=spec.given
    )
    if "drawn" in fields and read_bool(fields["drawn"]):
        case = replace(case, values=UNNAMED_CLASS)
    try:
        outputs = infer(spec, tensors, case.attrs)
    except UnspecifiedError as error:
        raise where.key_error(f"{error}; a library may take or refuse this, so it is not judged") from None
    except InvalidInputError as error:
        if not traits.of_invalid_input:
            raise where.key_error(f"{error}; to test that this is refused, write 'check: invalid'") from None
        rule = spec.requires.get(error.rule)
        return replace(case, broken=error.rule, broken_by_data=rule is not None and rule.reads_contents)
    if traits.of_invalid_input:
        raise where.key_error(f"the check is 'invalid', but this case breaks no rule of {spec.op}")
    _check_output_sizes(where, spec, outputs)
    if not traits.of_gradient:
        return replace(case, outputs=outputs)
    if "dy" not in fields:
        raise node.error("the gradient check needs 'dy'")
    return replace(case, outputs=outputs, dy=_read_dy(fields["dy"], spec, outputs))


def default_dtype(spec: Spec, name: str) -> str:
    """That of an input when nothing in the case says otherwise."""
    if name not in spec.inputs:
        return "float32"
    allowed = spec.types.get(spec.inputs[name].dtype) or (spec.inputs[name].dtype,)
    return next((dtype for dtype in ("float32", "int32") if dtype in allowed), allowed[0])


def _read_inputs(node: YamlNode, spec: Spec, dtype: str | None, any_count: bool) -> tuple[Array, ...]:
    names = list(spec.inputs)
    if any_count and spec.variadic_input is None:
        count = len(node.entries())
        node.fields((), spec.input_labels(max(count, len(names))))
        names = spec.input_labels(count)
    fields = node.fields(names, spec.optional_inputs)
    named = [
        (name, item)
        for name in names
        for item in (fields[name].items() if name == spec.variadic_input else [fields[name]])
    ]
    variables = {
        name: declared.dtype for name, declared in spec.inputs.items() if declared.dtype in spec.types
    }
    bound = spec.bound(dtype) if dtype else {}
    arrays: dict[int, Array] = {}
    elements = 0
    # Those that state a dtype come first, for the others of their type variable to follow.
    for position, (name, item) in sorted(enumerate(named), key=lambda entry: not states_dtype(entry[1][1])):
        variable = variables.get(name, "")
        array = arrays[position] = read_tensor(item, bound.get(variable) or default_dtype(spec, name))
        if variable:
            bound.setdefault(variable, dtype_name(array))
        elements += array.size
        if elements > MAX_TOTAL_ELEMENTS:
            raise item.error(f"the inputs together are past the limit of {MAX_TOTAL_ELEMENTS:,} elements")
    return tuple(array for _, array in sorted(arrays.items()))


def _check_output_sizes(node: YamlNode, spec: Spec, outputs: tuple[TensorType, ...]) -> None:
    for label, output in zip(spec.output_labels(len(outputs)), outputs, strict=True):
        if problem := size_problem(output.shape):
            raise node.key_error(f"the output {label} {problem}")
    if sum(math.prod(output.shape) for output in outputs) > MAX_TOTAL_ELEMENTS:
        raise node.key_error(f"the outputs together are past the limit of {MAX_TOTAL_ELEMENTS:,} elements")


def has_one_cotangent(spec: Spec) -> bool:
    """Otherwise `dy` is a list of tensors."""
    outputs = [output for output in spec.outputs.values() if spec.may_be_floating(output.dtype)]
    return len(outputs) == 1 and not outputs[0].variadic


def _read_dy(node: YamlNode, spec: Spec, outputs: tuple[TensorType, ...]) -> tuple[Array, ...]:
    labelled = zip(spec.output_labels(len(outputs)), outputs, strict=True)
    floating = {label: output for label, output in labelled if output.dtype in FLOATS}
    if not floating:
        raise node.key_error("there is no gradient, since no output is floating")
    items = [node] if has_one_cotangent(spec) else node.items()
    if len(items) != len(floating):
        raise node.error(f"expected a list with a tensor for each of: {', '.join(floating)}")
    arrays = []
    for item, (label, output) in zip(items, floating.items(), strict=True):
        arrays.append(read_tensor(item, output.dtype))
        if (found := Tensor.of(arrays[-1]).type) != output:
            raise item.error(f"dy must be {output}, like the output {label}, but is {found}")
    return tuple(arrays)
