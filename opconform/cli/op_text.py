"""Ops, as `list` and `show` print them."""

import re
import textwrap
from collections.abc import Iterable, Sequence

import click

from opconform.reference.op_data import op_data
from opconform.report.wording import one_line
from opconform.spec.description import grouped_dtypes
from opconform.spec.library import SpecLibrary

WIDTH = 100


def listing(library: SpecLibrary, ops: Sequence[str], width: int | None) -> str:
    """A line for each op, cut to `width` if there is one."""
    name_width, family_width = max(map(len, ops)), max(len(library.family(op)) for op in ops)
    room = width and max(width - name_width - family_width - 4, 20)
    lines = []
    for op in ops:
        sentence = re.split(r"(?<=\.)\s", library[op].doc, maxsplit=1)[0]
        name, family = click.style(op.ljust(name_width), bold=True), library.family(op).ljust(family_width)
        lines.append(f"{name}  {family}  {one_line(sentence, room)}".rstrip())
    return "\n".join(lines)


def described(library: SpecLibrary, op: str) -> str:
    data, spec = op_data(library, op), library[op]
    parts = {
        "Dtypes": [f"{name}: {', '.join(grouped_dtypes(dtypes))}" for name, dtypes in data.types.items()],
        "Rules": [f"{name}: {rule}" for name, rule in data.requires.items()],
        "Assumptions": [f"{name}: {rule}" for name, rule in data.assumes.items()],
        "Shapes": [f"{name}: {shape}" for name, shape in data.shapes.items()],
        "Conventions": [
            f"{name} = {variant}{': ' * bool(meaning)}{meaning}"
            for name, variants in data.conventions.items()
            for variant, meaning in variants.items()
        ],
        "Formula": [f"{name} = {step}" for name, step in data.define.items()],
        "Gradient": [
            f"{'d' * (name in spec.all_inputs)}{name} = {step}" for name, step in data.gradient.items()
        ],
        "Accuracy": _wrapped(data.accuracy),
        "Spec": [str(spec.where.path)],
    }
    blocks = [_block(one_line(data.signature), _wrapped(data.doc))]
    return "\n\n".join(blocks + [_block(title, lines) for title, lines in parts.items() if lines])


def _wrapped(prose: str) -> list[str]:
    return textwrap.wrap(one_line(prose), WIDTH, break_on_hyphens=False)


def _block(title: str, lines: Iterable[str]) -> str:
    return "\n".join([click.style(title, bold=True), *(f"  {one_line(line)}" for line in lines)])
