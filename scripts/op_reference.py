"""Write docs/ops.md from the shipped specs. Run it with `make docs`."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

from opconform.cases.library import open_library
from opconform.spec.dtypes import GROUPS
from opconform.spec.expression import Expression
from opconform.spec.library import Library
from opconform.spec.model import Attribute, Example, Spec

PAGE = Path(__file__).resolve().parents[1] / "docs" / "ops.md"
# Any other family follows these.
FAMILIES = ("unary", "binary", "activations", "reductions", "movement", "networks", "losses", "optimisers")
INTRODUCTION = """\
# Op reference

<!-- Generated from specs/ by `make docs`. Edit the specs, not this page. -->

Each op's name links to its spec. An entry has these parts, where they apply:

| Part | Meaning |
| --- | --- |
| Signature | Inputs, then `;` and attributes with their defaults. `...` marks any number of tensors. |
| Dtypes | Inputs that share a type variable, such as `T`, must have the same dtype. |
| Rules | Input that breaks one is invalid, and a library should refuse it. |
| Assumptions | A library may do as it likes with input that breaks one. No case does. |
| Outputs | The dtype and shape of each. |
| Conventions | Legitimate variants; a library must keep to one. Those of a formula's steps apply too. |
| Formula | The op as steps over other ops. One that has none is a primitive of the reference. |
| Gradient | Each input's vector-Jacobian product, before the sum over the axes that it is broadcast along. \
`dy` is the cotangent of `y`, and likewise for other outputs. |
| Example | In float32 unless it says otherwise. Long decimals are rounded. |
"""


def text(prose: str) -> str:
    """Markdown that shows the prose as it is, on one line. What it has in backticks stays code."""
    parts = re.split(r"(`[^`]+`)", " ".join(prose.split()))
    # An underscore inside a word is plain text already.
    markup = r"[\\`*\[\]<>&|~$]|(?<![^\W_])_|_(?![^\W_])"
    parts[::2] = [re.sub(markup, r"\\\g<0>", part) for part in parts[::2]]
    return re.sub(r"^(\d+(?=[.)])|(?=[-+#=]))", r"\1\\", "".join(parts))


def _fence(source: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", source))])


def code(source: str) -> str:
    fence = _fence(source, 1)
    return f"{fence} {source} {fence}" if "`" in source else f"`{source}`"


def literal(value: Any) -> str:
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{name}: {literal(item)}' for name, item in value.items())}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, bool | str):
        return json.dumps(value)
    return str(value).lower().replace("infinity", "inf") if isinstance(value, Decimal) else repr(value)


def _dtypes(dtypes: Iterable[str]) -> str:
    names = list(dtypes)
    for group, members in sorted(GROUPS.items(), key=lambda item: -len(item[1])):
        if set(members) <= set(names):
            names = list(dict.fromkeys(group if name in members else name for name in names))
    return ", ".join(names)


def _attribute(name: str, attribute: Attribute) -> str:
    kind = attribute.type
    if kind == "str":
        kind = " | ".join(map(literal, attribute.choices))
    elif kind == "records":
        kind = f"[{{{', '.join(f'{field}: {of}' for field, of in attribute.fields)}}}]"
    return f"{name}: {kind}" + ("" if attribute.default is None else f" = {literal(attribute.default)}")


def _signature(spec: Spec) -> str:
    inputs = ", ".join(f"{name}{'...' * each.variadic}: {each.dtype}" for name, each in spec.inputs.items())
    attrs = ", ".join(_attribute(name, attribute) for name, attribute in spec.attrs.items())
    return f"{spec.op}({'; '.join(filter(None, [inputs, attrs]))})"


def _example(spec: Spec, example: Example) -> str:
    def named(values: Mapping[str, Any], prefix: str = "") -> list[str]:
        return [code(f"{prefix}{name} = {literal(value)}") for name, value in values.items()]

    given = [*named(example.inputs), *named(example.attrs), *named(example.cotangents, "d")]
    results = [*named(example.expect), *named(example.gradient, "d")]
    setting = [*[example.dtype] * (example.dtype != "float32"), *named(example.conventions)]
    return f"{', '.join(given)} → {', '.join(results)}" + (f" ({', '.join(setting)})" if setting else "")


def _part(label: str, items: list[str]) -> list[str]:
    if len(items) == 1:
        return [f"- **{label}:** {items[0]}"]
    return [f"- **{label}:**", *(f"  - {item}" for item in items)] if items else []


def _rules(rules: Mapping[str, Expression]) -> list[str]:
    return [f"{text(name)}: {code(rule.source)}" for name, rule in rules.items()]


def _steps(label: str, steps: Mapping[str, Expression], prefixed: Iterable[str] = ()) -> list[str]:
    lines = [f"{'d' * (name in prefixed)}{name} = {step.source}" for name, step in steps.items()]
    if len(lines) < 2:
        return _part(label, [code(line) for line in lines])
    fence = _fence("\n".join(lines), 3)
    return [f"- **{label}:**", *(f"  {line}" for line in (f"{fence}python", *lines, fence))]


def entry(spec: Spec, link: str) -> Iterator[str]:
    yield from (f"### [{text(spec.op)}]({link})", "", code(_signature(spec)), "", text(spec.doc), "")
    choices = {name: attribute.choices for name, attribute in spec.attrs.items() if attribute.type == "dtype"}
    types = {**spec.types, **choices}
    yield from _part("Dtypes", [f"{code(name)} is {_dtypes(dtypes)}" for name, dtypes in types.items()])
    yield from _part("Rules", _rules(spec.requires))
    yield from _part("Assumptions", _rules(spec.assumes))
    outputs = [
        f"{code(name + '...' * y.variadic + ': ' + y.dtype)} of shape {code(y.shape.source)}"
        for name, y in spec.outputs.items()
    ]
    yield from _part("Outputs", outputs)
    conventions = [
        f"{code(f'{name} = {variant}')} {text(meaning)}".rstrip()
        for name, variants in spec.conventions.items()
        for variant, meaning in variants.items()
    ]
    yield from _part("Conventions", conventions)
    yield from _steps("Formula", spec.define)
    yield from _steps("Gradient", spec.gradient, prefixed=spec.inputs)
    # The first that shows the most: a result, and a gradient too.
    valid = [example for example in spec.examples if not example.breaks]
    best = sorted(valid, key=lambda example: (not example.expect, not example.gradient))[:1]
    yield from _part("Example", [_example(spec, example) for example in best])


def page(library: Library) -> str:
    families = defaultdict[str, list[Spec]](list, {family: [] for family in FAMILIES})
    for spec in library.values():
        families[spec.where.path.parent.name].append(spec)
    groups = "; ".join(f"*{group}* is {', '.join(GROUPS[group])}" for group in GROUPS if group != "integer")
    lines = [INTRODUCTION, f"Among dtypes, {groups}; *integer* is signed or unsigned.", ""]
    lines += [f"## Index of the {len(library)} ops", "", "| Family | Ops |", "| --- | --- |"]
    for family, specs in families.items():
        links = ", ".join(f"[{text(spec.op)}](#{spec.op})" for spec in specs)
        lines.append(f"| [{family.capitalize()}](#{family}) | {links} |")
    for family, specs in families.items():
        lines += ["", f"## {family.capitalize()}"]
        for spec in specs:
            lines += ["", *entry(spec, f"../specs/{family}/{spec.op}.yaml")]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(open_library()), encoding="utf-8")
