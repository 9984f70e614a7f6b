"""Attributes as a case file gives them."""

import math
from typing import Any

from opconform.cases.tensor_nodes import read_exact
from opconform.spec.attributes import read_number, read_value
from opconform.spec.dtypes import FLOATS
from opconform.spec.model import Attribute, Spec
from opconform.spec.yaml_nodes import YamlNode


def read_attrs(node: YamlNode, spec: Spec, dtype: str | None) -> dict[str, Any]:
    """A `scalar` must be a value of `dtype`, if there is one."""
    required = [name for name, attribute in spec.attrs.items() if attribute.required]
    if required and not node.entries():
        raise node.error(f"{spec.op} needs 'attrs' with {', '.join(required)}")
    fields = node.fields(required, spec.attrs)
    return {name: _read_attr(item, spec.attrs[name], dtype) for name, item in fields.items()}


def _read_attr(node: YamlNode, attribute: Attribute, dtype: str | None) -> Any:
    if node.content == "":
        raise node.error("expected a value here; leave the attribute out for its default")
    if attribute.type == "scalar" and dtype and dtype not in FLOATS:
        return read_exact(node, dtype)
    value = read_value(node, attribute)
    # A backend may treat 2.0 and 2 differently, and -0.0 is no integer.
    if attribute.type == "scalar" and not node.text().lstrip("+-").isdigit():
        value = float(read_number(node))
    _check_range(node, value)
    return value


def _check_range(node: YamlNode, value: Any) -> None:
    if isinstance(value, tuple):
        for item, each in zip(node.items(), value, strict=True):
            _check_range(item, each)
    elif isinstance(value, dict):
        for key, each in value.items():
            _check_range(node.entries()[key], each)
    elif isinstance(value, int) and not -(1 << 63) <= value < 1 << 64:
        raise node.error(f"{node.text()} does not fit in 64 bits")
    elif isinstance(value, float) and math.isinf(value) and read_number(node).is_finite():
        raise node.error(f"float64 cannot hold {node.text()}")
