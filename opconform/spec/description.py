"""The parts of a spec as text."""

import json
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from opconform.spec.dtypes import GROUPS
from opconform.spec.expression import Expression
from opconform.spec.model import Attribute, Input, Output, Spec


def literal(value: Any) -> str:
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{name}: {literal(item)}' for name, item in value.items())}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, bool | str):
        return json.dumps(value)
    return str(value).lower().replace("infinity", "inf") if isinstance(value, Decimal) else repr(value)


def grouped_dtypes(dtypes: Iterable[str]) -> list[str]:
    """A whole group goes by its name, such as "floating"."""
    names = list(dtypes)
    for group, members in sorted(GROUPS.items(), key=lambda item: -len(item[1])):
        if set(members) <= set(names):
            names = list(dict.fromkeys(group if name in members else name for name in names))
    return names


def variable_dtypes(spec: Spec) -> dict[str, list[str]]:
    """What each type variable and each dtype attribute may be."""
    choices = {name: attribute.choices for name, attribute in spec.attrs.items() if attribute.type == "dtype"}
    return {name: list(dtypes) for name, dtypes in {**spec.types, **choices}.items()}


def listed_dtypes(spec: Spec) -> str:
    """What its cases come in, for a message."""
    if len(spec.types) <= 1:
        return ", ".join(spec.dtypes)
    return " with ".join(f"{name} in [{', '.join(dtypes)}]" for name, dtypes in spec.types.items())


def sources(expressions: Mapping[str, Expression]) -> dict[str, str]:
    return {name: expression.source for name, expression in expressions.items()}


def signature(spec: Spec) -> str:
    attrs = ", ".join(_attribute(name, attribute) for name, attribute in spec.attrs.items())
    given, outputs = "; ".join(filter(None, [_tensors(spec.all_inputs), attrs])), _tensors(spec.outputs)
    return f"{spec.op}({given}) -> {outputs if len(spec.outputs) == 1 else f'({outputs})'}"


def _tensors(declared: Mapping[str, Input | Output]) -> str:
    return ", ".join(
        f"{name}{'...' * each.variadic}{'?' * (isinstance(each, Input) and each.optional)}: {each.dtype}"
        for name, each in declared.items()
    )


def _attribute(name: str, attribute: Attribute) -> str:
    kind = attribute.type
    if kind == "str":
        kind = " | ".join(
            literal(word) + "?" * (word in attribute.optional_choices) for word in attribute.choices
        )
    elif kind == "records":
        kind = f"[{{{', '.join(f'{field}: {of}' for field, of in attribute.fields)}}}]"
    default = "" if attribute.default is None else f" = {literal(attribute.default)}"
    return f"{name}{'?' * attribute.optional}: {kind}{default}"
