"""The `examples` of a spec."""

from typing import Any

from opconform.spec.attributes import read_bool, read_number, read_value
from opconform.spec.combinations import parts
from opconform.spec.keys import EXAMPLE_KEYS, TRUTH, read_keys
from opconform.spec.model import Example, Spec
from opconform.spec.yaml_nodes import YamlNode


def read_example(node: YamlNode, spec: Spec) -> Example:
    fields = read_keys(node, EXAMPLE_KEYS)
    if ("breaks" in fields) == any(key in fields and fields[key].content for key in ("expect", "gradient")):
        raise node.error("an example has either 'breaks', or 'expect' and/or 'gradient'")
    required = [*spec.inputs, *(name for name, attribute in spec.attrs.items() if attribute.required)]
    given = fields["given"].fields(required, [*spec.optional_inputs, *spec.attrs, *spec.cotangents])
    spec = spec.taking(given)

    def section(key: str, known: Any) -> dict[str, YamlNode]:
        return fields[key].fields((), known) if key in fields else {}

    def tensors(nodes: dict[str, YamlNode]) -> dict[str, Any]:
        return {name: _read_literal(literal) for name, literal in nodes.items()}

    conventions = section("conventions", spec.conventions)
    return Example(
        where=node.where,
        dtype=_read_dtype(fields["dtype"], spec) if "dtype" in fields else spec.main_dtype,
        inputs=tensors({name: given[name] for name in spec.inputs}),
        attrs={name: read_value(given[name], attr) for name, attr in spec.attrs.items() if name in given},
        cotangents=tensors(
            {output: given[name] for name, output in spec.cotangents.items() if name in given}
        ),
        conventions={name: n.choice("variant", spec.conventions[name]) for name, n in conventions.items()},
        expect=tensors(section("expect", spec.outputs)),
        gradient=tensors(section("gradient", spec.differentiable)),
        breaks=fields["breaks"].choice("rule", spec.requires) if "breaks" in fields else None,
    )


def _read_dtype(node: YamlNode, spec: Spec) -> str:
    of_first_variable = [parts(each)[0] for each in spec.dtypes]
    return spec.completed(node.choice("dtype", dict.fromkeys([*spec.dtypes, *of_first_variable])))


def _read_literal(node: YamlNode) -> Any:
    if isinstance(node.content, list):
        return [_read_literal(item) for item in node.content]
    return read_bool(node) if node.text().lower() in TRUTH else read_number(node)
