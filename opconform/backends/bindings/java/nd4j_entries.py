"""Read the `nd4j` entries of a binding. `bindings/nd4j` makes their routes."""

from collections.abc import Mapping
from dataclasses import dataclass

from opconform.backends.bindings.formulas import Formula, named
from opconform.backends.bindings.java import scope
from opconform.backends.bindings.java.classes import Home
from opconform.backends.bindings.java.declarations import CONSTRUCTOR, Method
from opconform.backends.bindings.outline import RouteSettings
from opconform.backends.bindings.recipe import names_read
from opconform.spec.combinations import is_offered
from opconform.spec.description import listed_dtypes
from opconform.spec.errors import SpecError
from opconform.spec.model import Spec
from opconform.spec.yaml_nodes import YamlNode

# A custom op's lists of arguments, and what each holds.
SLOTS = {"i": "long", "t": "double", "b": "boolean", "d": "String"}
SHARED_KEYS = ("name", "conventions", "accumulator", *scope.KEYS)
CUSTOM_KEYS = ("backward", "inputs", *SLOTS, *(key for key in SHARED_KEYS if key != "args"))


@dataclass(frozen=True)
class Nd4jEntry:
    node: YamlNode
    fields: Mapping[str, YamlNode]
    scope: scope.EntryScope
    # By the name of a parameter of the constructor, or of one of a custom op's slots.
    formulas: Mapping[str, Formula]
    constructor: Method | None


def read_nd4j_entry(node: YamlNode, spec: Spec, outer: RouteSettings, home: Home) -> Nd4jEntry:
    if isinstance(node.content, str):
        fields = {"op_class" if "(" in node.content else "custom_op": node}
    elif "op_class" in node.entries():
        fields = node.fields(["op_class"], SHARED_KEYS)
    else:
        node.fields([], ["op_class", "custom_op", "args", *CUSTOM_KEYS])
        fields = node.fields(["custom_op"], CUSTOM_KEYS)
    known = scope.EntryScope.of(spec, outer.under(fields))
    if not any(is_offered(dtype, known.settings.dtypes) for dtype in spec.dtypes):
        raise node.error(f"{spec.op} is for {listed_dtypes(spec)}: give this entry 'dtypes' among them")
    if "backward" in fields and not spec.differentiable:
        raise fields["backward"].key_error(f"the spec of {spec.op} has no gradient")
    constructor = _constructor(fields["op_class"], home) if "op_class" in fields else None
    if constructor:
        names = constructor.parameter_names[joins_a_graph(constructor) :]
        scope.check_args_are_used(fields.get("args"), names)
        formulas = {name: known.argument(name, constructor.declaration) for name in names}
    else:
        formulas = {"inputs": named("inputs", node.where)}
        formulas |= {key: known.compile(fields[key]) for key in ("inputs", *SLOTS) if key in fields}
    for formula in formulas.values():
        if outputs := names_read([formula], known.let) & {*spec.outputs, "results"}:
            raise SpecError(formula.where, f"ND4J makes the outputs, so no argument can read {min(outputs)}")
    # Now, so that a mistake in one shows without a JVM.
    known.limits(fields.get("allows"), lambda _: None)
    return Nd4jEntry(node, fields, known, formulas, constructor)


def _constructor(node: YamlNode, home: Home) -> Method:
    method = home.declare(node)
    takes_arrays = any(each.type.simple_name == "INDArray" for each in method.parameters)
    if method.name != CONSTRUCTOR or not (joins_a_graph(method) or takes_arrays):
        raise node.error(
            "'op_class' takes the constructor of an op, as in new com.acme.MyOp(INDArray x, int axis) "
            "or new com.acme.MyOp(SameDiff sd, SDVariable x, int axis)"
        )
    return method


def joins_a_graph(constructor: Method) -> bool:
    return [each.type.simple_name for each in constructor.parameters[:1]] == ["SameDiff"]
