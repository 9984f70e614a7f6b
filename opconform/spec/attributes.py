"""Attribute types: their declarations, their values in YAML, and the check of a value."""

import math
from collections.abc import Iterable, Sized
from dataclasses import replace
from decimal import Decimal, InvalidOperation
from typing import Any

from opconform.spec.combinations import combined, parts, why_unknown
from opconform.spec.dtypes import ALL_DTYPES, DTYPES, GROUPS
from opconform.spec.keys import ATTRIBUTE_KEYS, ATTRIBUTE_TYPES, FIELD_TYPES, LIST_TYPES, read_keys
from opconform.spec.keys import TRUTH as TRUTH
from opconform.spec.model import Attribute
from opconform.spec.yaml_nodes import YamlNode

MAX_COMBINATIONS = 4096
CURLY_QUOTES = ("\N{LEFT DOUBLE QUOTATION MARK}", "\N{LEFT SINGLE QUOTATION MARK}")
_PYTHON_TYPES: dict[str, set[type]] = {
    "bool": {bool},
    "int": {int},
    "float": {int, float},
    "scalar": {int, float},
    "text": {str},
}


def read_dtypes(node: YamlNode) -> tuple[str, ...]:
    items = [node] if isinstance(node.content, str) else node.items()
    words = [item.choice("dtype", (*ALL_DTYPES, *GROUPS)) for item in items]
    if not words:
        raise node.error("expected at least one dtype")
    return tuple(dict.fromkeys(dtype for word in words for dtype in GROUPS.get(word, (word,))))


def read_combination(node: YamlNode) -> str:
    """A dtype, or a combination such as uint8+int8."""
    if problem := why_unknown(node.text()):
        raise node.error(problem)
    return node.text()


def read_offered_dtypes(node: YamlNode) -> tuple[str, ...]:
    """What a route takes: as `read_dtypes`, and also combinations such as uint8+int8 or floating+int8."""
    offered: list[str] = []
    for item in [node] if isinstance(node.content, str) else node.items():
        by_variable = [read_dtypes(YamlNode(word.strip(), item.where)) for word in parts(item.text())]
        check_combinations(item, by_variable)
        offered += combined(*by_variable)
    if not offered:
        raise node.error("expected at least one dtype")
    return tuple(dict.fromkeys(offered))


def check_combinations(node: YamlNode, by_variable: Iterable[Sized]) -> None:
    if math.prod(map(len, by_variable)) > MAX_COMBINATIONS:
        raise node.key_error(f"this is past the limit of {MAX_COMBINATIONS} combinations of dtypes")


def read_word(node: YamlNode) -> str:
    """Text that a kernel is given, or that a formula compares with."""
    if node.text().startswith(CURLY_QUOTES):
        raise node.error(f"{node.text()} has curly quotes, which YAML keeps: use straight ones, or none")
    return node.text()


def read_bool(node: YamlNode) -> bool:
    if node.text().lower() not in TRUTH:
        raise node.error(f"expected true or false, not '{node.text()}'")
    return TRUTH[node.text().lower()]


def read_number(node: YamlNode) -> Decimal:
    text = node.text().lower().replace(".inf", "inf").replace(".nan", "nan")
    try:
        number = Decimal(text)
    except InvalidOperation:
        number = None
    if number is None or number.is_snan() or (number.is_finite() and abs(number.adjusted()) > 400):
        raise node.error(f"expected a number, not '{node.text()}'")
    return number


def read_attribute(node: YamlNode) -> Attribute:
    fields = read_keys(node, ATTRIBUTE_KEYS)
    kind = fields["type"].choice("attribute type", ATTRIBUTE_TYPES)
    for key, kinds in (("choices", ("str", "dtype")), ("fields", ("records",))):
        if key in fields and kind not in kinds:
            raise fields[key].error(f"'{key}' is only for the type {' or '.join(kinds)}")
        if kind == kinds[0] and not (key in fields and fields[key].content):
            hint = "; one of type text takes any" if kind == "str" else ""
            raise node.error(f"an attribute of type {kind} needs '{key}'{hint}")
    attribute = Attribute(kind, node.where, optional="optional" in fields and read_bool(fields["optional"]))
    if kind == "str":
        attribute = replace(attribute, choices=tuple(map(read_word, fields["choices"].items())))
    elif kind == "dtype":
        attribute = replace(
            attribute, choices=read_dtypes(fields["choices"]) if "choices" in fields else DTYPES
        )
    elif kind == "records":
        entries = fields["fields"].entries().items()
        attribute = replace(attribute, fields=tuple((k, v.choice("type", FIELD_TYPES)) for k, v in entries))
    if "default" in fields:
        attribute = replace(attribute, default=read_value(fields["default"], attribute))
    if "optional_choices" in fields:
        attribute = _with_optional_choices(attribute, fields["optional_choices"])
    return attribute


def _with_optional_choices(attribute: Attribute, node: YamlNode) -> Attribute:
    if not attribute.choices:
        raise node.key_error("'optional_choices' is only for the type str or dtype")
    added = read_dtypes(node) if attribute.type == "dtype" else tuple(map(read_word, node.items()))
    if twice := [word for word in added if word in attribute.choices]:
        raise node.error(f"'{twice[0]}' is already one of the choices")
    return replace(attribute, choices=(*attribute.choices, *added), optional_choices=added)


def read_value(node: YamlNode, attribute: Attribute) -> Any:
    if attribute.choices:
        return node.choice("value", attribute.choices)
    if attribute.type != "records":
        return _read_plain(node, attribute.type)
    types = dict(attribute.fields)
    return tuple(
        {name: _read_plain(value, types[name]) for name, value in record.fields(types).items()}
        for record in node.items()
    )


def _read_plain(node: YamlNode, kind: str) -> Any:
    if kind in LIST_TYPES:
        return tuple(_read_plain(item, LIST_TYPES[kind]) for item in node.items())
    if kind == "bool":
        return read_bool(node)
    if kind == "text":
        return read_word(node)
    number = read_number(node)
    whole = number.is_finite() and number == int(number)
    if kind == "int" and not whole:
        raise node.error(f"expected a whole number, not '{node.text()}'")
    if kind == "int" and abs(number) > 2**64:
        raise node.error(f"'{node.text()}' is past the limit of 64 bits")
    return int(number) if whole and kind != "float" and abs(number) <= 2**64 else float(number)


def fits(value: Any, attribute: Attribute) -> bool:
    if attribute.choices:
        return value in attribute.choices
    if attribute.type != "records":
        return _fits_plain(value, attribute.type)
    return isinstance(value, tuple) and all(
        isinstance(record, dict)
        and len(record) == len(attribute.fields)
        and all(_fits_plain(record.get(name), kind) for name, kind in attribute.fields)
        for record in value
    )


def _fits_plain(value: Any, kind: str) -> bool:
    if kind in LIST_TYPES:
        return isinstance(value, tuple) and _PYTHON_TYPES[LIST_TYPES[kind]].issuperset(map(type, value))
    return type(value) in _PYTHON_TYPES[kind]
