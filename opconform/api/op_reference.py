"""The op reference: a Markdown page made from specs."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import quote

from opconform.reference.allowances import allowance
from opconform.report.markup import code, escaped, fenced
from opconform.report.wording import plural
from opconform.spec.description import grouped_dtypes, literal, signature, variable_dtypes
from opconform.spec.dtypes import GROUPS
from opconform.spec.expression import Expression
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Example, Spec

# Any other family follows these.
FAMILIES = ("unary", "binary", "activations", "reductions", "movement", "networks", "losses", "optimisers")
INTRODUCTION = """\
Each entry links to its op's spec. It has these parts, where they apply:

| Part | Meaning |
| --- | --- |
| Signature | Inputs, then `;` and attributes with defaults, then outputs. `...` marks a list of tensors. |
| Dtypes | Inputs that share a type variable, such as `T`, must have the same dtype. |
| Rules | Input that breaks one is invalid, and a library should refuse it. |
| Assumptions | A library may do as it likes with input that breaks one. No case does. |
| Outputs | The dtype and shape of each. |
| Conventions | Legitimate variants; a library must keep to one. Those of a formula's steps apply too. |
| Formula | The op as steps over other ops. One that has none is a primitive of the reference. |
| Accuracy | For a primitive, the error that a kernel may have. A formula gets its own from its steps. |
| Gradient | Each input's vector-Jacobian product, before the sum over the axes that it is broadcast along. \
`dy` is the cotangent of `y`, and likewise for other outputs. |
| Example | In float32 unless it says otherwise. Long decimals are rounded. |
"""


def text(prose: str) -> str:
    """Markdown that shows the prose as it is, on one line. What it has in backticks stays code."""
    parts = re.split(r"( ?)`([^`]+)`(?!`)( ?)", " ".join(prose.split()))
    parts[::4], parts[2::4] = map(escaped, parts[::4]), map(code, parts[2::4])
    return "".join(parts)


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
    block = fenced("\n".join(lines), "python")
    return [f"- **{label}:**", *(f"  {line}" for line in block.split("\n"))]


def entry(library: SpecLibrary, spec: Spec, link: str) -> Iterator[str]:
    yield from (f"### [{text(spec.op)}]({link})", "", code(signature(spec)), "", text(spec.doc), "")
    types = [f"{code(name)} is {', '.join(grouped_dtypes(of))}" for name, of in variable_dtypes(spec).items()]
    yield from _part("Dtypes", types)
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
    yield from _part("Accuracy", [] if spec.define else [text(allowance(library, spec))])
    yield from _steps("Gradient", spec.gradient, prefixed=spec.all_inputs)
    # The first that shows the most: a result, and a gradient too.
    valid = [example for example in spec.examples if not example.breaks]
    best = sorted(valid, key=lambda example: (not example.expect, not example.gradient))[:1]
    yield from _part("Example", [_example(spec, example) for example in best])


def page(library: SpecLibrary, ops: Sequence[str], path_of: Callable[[Spec], str], comment: str) -> str:
    """`path_of` gives the path of a spec from the page's folder."""
    families = defaultdict[str, list[Spec]](list, {family: [] for family in FAMILIES})
    for op in ops:
        families[library.family(op)].append(library[op])
    shown = {family: specs for family, specs in families.items() if specs}
    groups = "; ".join(f"*{group}* is {', '.join(GROUPS[group])}" for group in GROUPS if group != "integer")
    lines = ["# Op reference", "", f"<!-- {comment} -->", "", INTRODUCTION]
    lines += [f"Among dtypes, {groups}; *integer* is signed or unsigned.", ""]
    lines += [f"## Index of the {plural(len(ops), 'op')}", "", "| Family | Ops |", "| --- | --- |"]
    for family, specs in shown.items():
        links = ", ".join(f"[{text(spec.op)}](#{spec.op.lower()})" for spec in specs)
        lines.append(f"| [{family.capitalize()}](#{family}) | {links} |")
    for family, specs in shown.items():
        lines += ["", f"## {family.capitalize()}"]
        for spec in specs:
            lines += ["", *entry(library, spec, quote(path_of(spec)))]
    return "\n".join(lines) + "\n"
