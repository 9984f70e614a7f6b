"""Reading a case that has a graph: a case file of the fused check, or the `case` of its known fault."""

from collections.abc import Mapping

from opconform.cases.attribute_nodes import read_attrs
from opconform.cases.case import Case
from opconform.cases.graph_cases import case_of_nodes
from opconform.cases.tensor_nodes import read_tensor
from opconform.graphs.graph import Node
from opconform.reference.formulas import working_dtype
from opconform.reference.graphs import graph_values
from opconform.reference.limits import MAX_HELD_ELEMENTS
from opconform.spec.dtypes import NUMPY_DTYPES, Array
from opconform.spec.errors import UsageError, suggestion
from opconform.spec.inference import complete_attrs, infer
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec
from opconform.spec.tensor import Tensor
from opconform.spec.yaml_nodes import YamlNode

REQUIRED_PARTS = ("inputs", "nodes", "outputs")
OPTIONAL_PARTS = ("constants",)
# Intervals grow with depth. `opconform model` is for deep graphs.
MOST_NODES = 64


def read_graph_case(fields: Mapping[str, YamlNode], library: SpecLibrary, op: str) -> Case:
    """`fields` has the required parts, and may have the optional ones."""
    constants = fields["constants"].entries() if "constants" in fields else {}
    leaves, tensors = [*fields["inputs"].entries().items(), *constants.items()], dict[str, Array]()
    for name, item in leaves:
        _add(tensors, name, read_tensor(item, "float32"), item)
    items = fields["nodes"].items()
    if not (fields["inputs"].entries() and 0 < len(items) <= MOST_NODES):
        raise fields["nodes"].key_error(f"a graph has at least one input, and from 1 to {MOST_NODES} nodes")
    nodes = [_read_node(item, library, tensors) for item in items]
    for name, item in leaves:
        if not any(name in node.inputs for node in nodes):
            raise item.key_error(f"no node takes '{name}'")
    made = [name for node in nodes for name in node.outputs]
    outputs = [item.choice("result of a node", made) for item in fields["outputs"].items()]
    if not outputs or len(set(outputs)) < len(outputs):
        raise fields["outputs"].key_error("'outputs' lists at least one result, and each only once")
    try:
        return case_of_nodes(library, op, nodes, tensors, constants, outputs)
    except UsageError as error:
        raise fields["nodes"].key_error(str(error)) from None


def _add(tensors: dict[str, Array], name: str, array: Array, where: YamlNode) -> None:
    if not name or name in tensors:
        raise where.error(f"each tensor needs a name of its own, and '{name}' is not one")
    tensors[name] = array
    if sum(each.size for each in tensors.values()) > MAX_HELD_ELEMENTS:
        raise where.error(f"the tensors together are past the limit of {MAX_HELD_ELEMENTS:,} elements")


def _read_node(item: YamlNode, library: SpecLibrary, tensors: dict[str, Array]) -> Node:
    """Its results join `tensors`, since the rules of a later node may read their elements."""
    fields = item.fields(("op", "inputs", "outputs"), ("attrs", "conventions"))
    spec = library[fields["op"].choice("op", library)].taking(fields["inputs"].entries())
    inputs = _input_names(fields["inputs"], spec, tensors)
    operands = [Tensor.of(tensors[name]) for name in inputs]
    dtype = working_dtype(spec, operands) if len(operands) >= len(spec.inputs) else None
    attrs = complete_attrs(spec, read_attrs(fields.get("attrs") or YamlNode("", item.where), spec, dtype))
    known = library.conventions(spec.op, gradient=False)
    chosen = fields["conventions"].fields((), known) if "conventions" in fields else {}
    conventions = {name: variant.choice("variant", known[name]) for name, variant in chosen.items()}
    outputs = tuple(each.text() for each in fields["outputs"].items())
    node = Node(spec.op, inputs, outputs, attrs, spec.given, conventions)
    try:
        count = len(infer(spec, operands, attrs))
        if len(outputs) != count:
            raise UsageError(f"'outputs' needs {count} name{'s' * (count != 1)} here, not {len(outputs)}")
        values = graph_values(library, [node], {name: tensors[name] for name in inputs})
    except UsageError as error:
        raise item.error(str(error)) from None
    for name in outputs:
        _add(tensors, name, values[name].data.astype(NUMPY_DTYPES[values[name].dtype]), fields["outputs"])
    return node


def _input_names(node: YamlNode, spec: Spec, tensors: Mapping[str, Array]) -> tuple[str, ...]:
    fields, items = node.fields(spec.inputs, spec.optional_inputs), list[YamlNode]()
    for name in spec.inputs:
        items += fields[name].items() if name == spec.variadic_input else [fields[name]]
    for item in items:
        if (name := item.text()) not in tensors:
            raise item.error(f"'{name}' is no input, constant or earlier result{suggestion(name, tensors)}")
    return tuple(item.text() for item in items)
