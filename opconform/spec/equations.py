"""The equations of `einsum`, such as "...ij,...jk->...ik", and their functions for expressions."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from opconform.spec.dtypes import Shape

ELLIPSIS = "..."
_TERM = r"[a-zA-Z]*(?:\.\.\.[a-zA-Z]*)?"
_EQUATION = re.compile(rf"{_TERM}(?:,{_TERM})*(?:->{_TERM})?")

# A letter, or for an axis that the ellipsis stands for, its place among those, counted from the end.
Label = str | int
Labels = tuple[Label, ...]


class Equation(NamedTuple):
    inputs: tuple[str, ...]
    output: str


def is_equation(text: str) -> bool:
    return _EQUATION.fullmatch(text.replace(" ", "")) is not None


@lru_cache(maxsize=1024)
def parsed(text: str) -> Equation:
    """Without an arrow, the output is the ellipsis and then the letters that occur once, in ASCII order."""
    if not is_equation(text):
        raise ValueError(f"{text!r} is not an einsum equation")
    inputs, arrow, output = text.replace(" ", "").partition("->")
    if not arrow:
        once = [letter for letter in letters(inputs) if inputs.count(letter) == 1]
        output = (ELLIPSIS if ELLIPSIS in inputs else "") + "".join(sorted(once))
    return Equation(tuple(inputs.split(",")), output)


def letters(text: str) -> tuple[str, ...]:
    return tuple(filter(str.isalpha, text))


def term_fits(term: str, rank: int) -> bool:
    return len(letters(term)) <= rank if ELLIPSIS in term else len(term) == rank


def labels_of(term: str, rank: int) -> Labels:
    """One for each axis."""
    before, _, after = term.partition(ELLIPSIS)
    return (*before, *range(len(before) + len(after) - rank, 0), *after)


def sizes_by_label(text: str, shapes: Sequence[Shape]) -> dict[Label, set[int]]:
    sizes: dict[Label, set[int]] = {}
    for term, shape in zip(parsed(text).inputs, shapes, strict=True):
        for label, size in zip(labels_of(term, len(shape)), shape, strict=True):
            sizes.setdefault(label, set()).add(size)
    return sizes


def output_labels(text: str, shapes: Sequence[Shape]) -> Labels:
    output = parsed(text).output
    unnamed = sum(isinstance(label, int) for label in sizes_by_label(text, shapes))
    return labels_of(output, len(letters(output)) + (unnamed if ELLIPSIS in output else 0))


def _sizes(text: str, shapes: Sequence[Shape], kind: type) -> tuple[Shape, ...]:
    found = sizes_by_label(text, shapes).items()
    return tuple(tuple(sorted(sizes)) for label, sizes in found if isinstance(label, kind))


def _output_shape(text: str, shapes: Sequence[Shape]) -> Shape:
    sizes = sizes_by_label(text, shapes)
    return tuple(max(sizes[label] - {1}, default=1) for label in output_labels(text, shapes))


EQUATION_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "is_equation": is_equation,
    "input_terms": lambda equation: parsed(equation).inputs,
    "output_term": lambda equation: parsed(equation).output,
    "term_letters": letters,
    "term_fits": term_fits,
    "letter_sizes": lambda equation, shapes: _sizes(equation, shapes, str),
    "ellipsis_sizes": lambda equation, shapes: _sizes(equation, shapes, int),
    "einsum_shape": _output_shape,
}
