"""Writing a case as YAML that `files` reads back bit for bit."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from opconform.cases.case import Case
from opconform.cases.files import default_dtype, has_one_cotangent
from opconform.cases.graph_cases import graph_of
from opconform.cases.records import stated_attrs
from opconform.cases.seeded import Seeded, seed_of
from opconform.reference.summation import SHORT_SUM
from opconform.results.checks import FUSED
from opconform.spec.dtypes import FLOAT_FORMATS, Array, dtype_name
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec

# A tensor with more elements than this is written flat, with its shape, over several lines.
MOST_WRITTEN = 100_000
NESTED_ELEMENTS = 64
ELEMENTS_PER_LINE = 8
_PLAIN = re.compile(r"\w[\w./+-]*( [\w./+<>=()-]+)*", re.ASCII)


def yaml_scalar(text: str) -> str:
    """Any text on one line, fit for a key or a value, inside brackets or not."""
    if _PLAIN.fullmatch(text):
        return text
    # YAML has no way to write a lone surrogate, so it becomes the text of its escape.
    encodable = text.encode("utf-8", "backslashreplace").decode()
    return '"' + _printable(encodable.replace("\\", "\\\\").replace('"', '\\"')) + '"'


def comment_lines(text: str) -> list[str]:
    return [f"# {_printable(line)}".rstrip() for line in text.splitlines()]


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def case_file_text(
    spec: Spec,
    case: Case,
    check: str,
    route: str = "",
    conventions: Mapping[str, str] | None = None,
    comment: str = "",
) -> str:
    lines = _heading(case, check, route, comment)
    if conventions:
        lines.append(f"conventions: {_flow(dict(conventions))}")
    if case.accumulator != "float32":
        lines.append(f"accumulator: {case.accumulator}")
    return "\n".join([*lines, *case_lines(spec, case), ""])


def graph_file_text(library: SpecLibrary, case: Case, route: str = "", comment: str = "") -> str:
    return "\n".join([*_heading(case, FUSED, route, comment), *graph_case_lines(library, case), ""])


def _heading(case: Case, check: str, route: str, comment: str) -> list[str]:
    lines = [*comment_lines(comment), f"format: {format_for(case)}", f"op: {case.op}", f"check: {check}"]
    return [*lines, f"route: {yaml_scalar(route)}"] if route else lines


def format_for(case: Case) -> int:
    """The oldest that can hold it, so that earlier releases read what they can."""
    keys = (
        case.graph or case.earlier or case.same_tensor or _says_drawn(case) or case.accumulator != "float32"
    )
    return 2 if keys or listed_elements(case) < case.elements else 1


def _says_drawn(case: Case) -> bool:
    return bool(case.values) and not case.broken and any(x.size > SHORT_SUM for x in (*case.inputs, *case.dy))


def can_be_written(case: Case) -> bool:
    """A file with more values than this would be past the limits of YAML, and of use to nobody."""
    return case.elements <= MOST_WRITTEN or listed_elements(case) <= MOST_WRITTEN


def listed_elements(case: Case) -> int:
    """How many are written out, and not given by a seed."""
    return sum(x.size for x in case.arrays if not seed_of(x, case.seeds))


def case_lines(spec: Spec, case: Case) -> list[str]:
    """`inputs`, `attrs`, `dy` and the like, with no indent of their own."""
    spec = spec.taking(case.given)
    lines = ["inputs:", *_input_lines(spec, case.inputs, case.seeds)]
    if attrs := {name: value for name, value in case.attrs.items() if name not in case.omitted}:
        lines.append(f"attrs: {_flow(attrs)}")
    if case.dy:
        lines += _entry("dy", case.dy, not has_one_cotangent(spec), False, case.seeds)
    if _says_drawn(case):
        lines.append("drawn: true")
    if case.earlier:
        lines += ["earlier:", *_input_lines(spec, case.earlier, case.seeds)]
    return [*lines, "same_tensor: true"] if case.same_tensor else lines


def graph_case_lines(library: SpecLibrary, case: Case) -> list[str]:
    """As `case_lines`, for a case that has a graph."""
    graph, lines = graph_of(case), []
    feeds = dict(zip(graph.inputs, case.inputs, strict=True))
    for key, tensors in (("inputs", feeds), ("constants", graph.constants)):
        lines += [f"{key}:"] * bool(tensors)
        for name, x in tensors.items():
            lines += _indented(_tensor_lines(f"{yaml_scalar(name)}:", x, dtype_name(x) != "float32", ()))
    lines.append("nodes:")
    for node in graph.nodes:
        spec = library[node.op].taking(node.given)
        entries = {"op": node.op, "inputs": spec.group_inputs(node.inputs), "outputs": node.outputs}
        options = {"attrs": stated_attrs(spec, node), "conventions": dict(node.conventions)}
        lines.append(f"  - {_flow(entries | {key: each for key, each in options.items() if each})}")
    return [*lines, f"outputs: {_flow(graph.outputs)}"]


def _input_lines(spec: Spec, inputs: Sequence[Array], seeds: Sequence[Seeded]) -> list[str]:
    names = spec.input_names(len(inputs))
    named = list(zip(names, inputs, strict=False))
    # An input without a dtype would follow another that has one.
    typed = {_variable(spec, name) for name, x in named if dtype_name(x) != default_dtype(spec, name)}
    lines = []
    keys = list(spec.inputs) if spec.variadic_input else names
    for name in keys:
        group = [array for other, array in named if other == name]
        entry = _entry(name, group, name == spec.variadic_input, _variable(spec, name) in typed, seeds)
        lines += _indented(entry)
    return lines


def _variable(spec: Spec, name: str) -> str:
    return spec.inputs[name].dtype if name in spec.inputs else name


def _indented(lines: Sequence[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def _entry(
    key: str, arrays: Sequence[Array], is_list: bool, typed: bool, seeds: Sequence[Seeded]
) -> list[str]:
    if not is_list:
        return _tensor_lines(f"{key}:", arrays[0], typed, seeds)
    items = [line for array in arrays for line in _tensor_lines("-", array, typed, seeds)]
    return [f"{key}:", *_indented(items)] if items else [f"{key}: []"]


def _tensor_lines(lead: str, array: Array, typed: bool, seeds: Sequence[Seeded]) -> list[str]:
    fields = [f"dtype: {dtype_name(array)}"] if typed else []
    if seeded := seed_of(array, seeds):
        fields += [f"shape: {list(array.shape)}", f"seed: {seeded.seed}"]
        fields += [f"{end}: {getattr(seeded, end)!r}".removesuffix(".0") for end in ("low", "high")]
        fields += [f"tail: {seeded.tail}"] * (seeded.tail != 1)
        fields += ["whole: true"] * seeded.whole + [f"one_in: {seeded.one_in}"] * (seeded.one_in != 1)
        return [f"{lead} {{{', '.join(fields)}}}"]
    shape, texts = f"shape: {list(array.shape)}", _element_texts(array.ravel())
    if array.size > NESTED_ELEMENTS:
        rows = [", ".join(texts[i : i + ELEMENTS_PER_LINE]) for i in range(0, len(texts), ELEMENTS_PER_LINE)]
        values = ["values: [", *_indented([f"{row}," for row in rows]), "  ]"]
        return [lead, *_indented([*fields, shape, *values])]
    if array.size == 0:
        return [f"{lead} {{{', '.join([*fields, shape])}}}"]
    for size in reversed(array.shape):
        texts = [f"[{', '.join(texts[i : i + size])}]" for i in range(0, len(texts), size)]
    return [f"{lead} {{{fields[0]}, values: {texts[0]}}}" if typed else f"{lead} {texts[0]}"]


def _element_texts(flat: Array) -> list[str]:
    """Each with few more digits than it takes to read it back."""
    if dtype_name(flat) not in FLOAT_FORMATS:
        return [_flow(item) for item in flat.tolist()]
    with np.errstate(all="ignore"):
        exact = flat.astype(np.float64)
        shortest = exact.copy()
        pending = np.flatnonzero(np.isfinite(exact) & (exact != 0))
        # With trailing zeros dropped, the digits that a dtype always keeps cover all shorter numbers.
        for digits in {2: (2, 3, 4, 5), 4: (6, 7, 8, 9)}.get(flat.itemsize, ()):
            rounded = np.array([float(f"{value:.{digits}g}") for value in exact[pending].tolist()])
            same = rounded.astype(flat.dtype) == flat[pending]
            shortest[pending[same]] = rounded[same]
            pending = pending[~same]
    # Rounding 65504 to 65500 saves nothing.
    whole = (np.abs(exact) < 1e7) & (exact == np.round(exact))
    texts = map(_flow, np.where(whole, exact, shortest).tolist())
    return [text if text == "-0.0" else text.removesuffix(".0") for text in texts]


def _flow(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{{', '.join(f'{yaml_scalar(key)}: {_flow(item)}' for key, item in value.items())}}}"
    if isinstance(value, tuple):
        return f"[{', '.join(map(_flow, value))}]"
    if isinstance(value, str):
        return yaml_scalar(value)
    if isinstance(value, float) and math.isnan(value) and math.copysign(1, value) < 0:
        return "-nan"
    return str(value).lower()
