"""What `opconform replay` prints."""

import json
import math
from collections import Counter
from dataclasses import replace
from textwrap import indent

import numpy as np

from opconform.backends.protocol import Expected
from opconform.cases.case import Case
from opconform.cases.graph_cases import leaves_of
from opconform.cases.records import case_data, graph_lines, numbers, tensor_data
from opconform.modes.replay import Replayed, ReplayedFile, Replays
from opconform.report.wording import MAX_VALUES_SHOWN, one_line, plural, printable, tensor_text
from opconform.results.model import TensorData
from opconform.results.verdicts import MEANINGS, Verdict
from opconform.spec.dtypes import Array
from opconform.spec.library import SpecLibrary

LEADING_VALUES = 8


def replay_text(replays: Replays) -> str:
    counts = Counter(replays.verdicts)
    tally = ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict if counts[verdict])
    versions = ", ".join(f"{backend.name} {backend.version}" for backend in replays.backends)
    parts = [
        *(_file_text(replays.library, file) for file in replays.files),
        *(f"{name} did not run: {reason}" for name, reason in replays.unavailable.items()),
        f"{plural(len(replays.files), 'case')}: {tally or 'no verdict'} ({versions})",
    ]
    return printable("\n\n".join(parts))


def _file_text(library: SpecLibrary, replayed: ReplayedFile) -> str:
    file = replayed.file
    lines = [
        *_case_lines(library, file.case),
        *(f"note: {note}" for note in replayed.notes),
        *(_route_text(library, route) for route in replayed.routes),
    ]
    return f"{one_line(str(file.path))}: {file.case.op} {file.check}\n" + indent("\n".join(lines), "  ")


def _case_lines(library: SpecLibrary, case: Case) -> list[str]:
    if case.graph:
        return [
            "constant " * (name in case.graph.constants)
            + _tensor_text(replace(tensor_data(name, _leading(x)), shape=list(x.shape)))
            for name, x in leaves_of(case).items()
        ] + graph_lines(library, case.graph)
    shortened = replace(case, inputs=tuple(map(_leading, case.inputs)), dy=tuple(map(_leading, case.dy)))
    data = case_data(library[case.op], shortened)
    tensors = zip((*data.inputs, *data.dy), (*case.inputs, *case.dy), strict=True)
    return [
        *(_tensor_text(replace(tensor, shape=list(array.shape))) for tensor, array in tensors),
        *(
            f"{name} = {json.dumps(value)}{' (default)' * (name in case.omitted)}"
            for name, value in data.attrs.items()
        ),
        *([f"expected an error, since the input breaks the rule {case.broken}"] if case.broken else []),
    ]


def _route_text(library: SpecLibrary, replayed: Replayed) -> str:
    answer, step = replayed.answer, replayed.step
    lines = [
        *(
            [f"in the step {step.op}, given", *(f"  {line}" for line in _case_lines(library, step))]
            if step
            else []
        ),
        *([MEANINGS[answer.verdict]] if answer.verdict == Verdict.APPROXIMATE else []),
        *([answer.message] if answer.message else []),
        *(f"under {name} = {variant}" for name, variant in replayed.conventions),
        *(f"got      {_tensor_text(tensor)}" for tensor in answer.got),
        *(line for strict, loose in replayed.expected for line in _expected_lines(strict, loose)),
    ]
    route = f" [{answer.route}]" if answer.route else ""
    return "\n".join([f"{answer.backend}{route}: {answer.verdict}", *(indent(line, "  ") for line in lines)])


def _expected_lines(strict: Expected, loose: Expected) -> list[str]:
    values = None if strict.value is None else numbers(_leading(strict.value), strict.dtype)
    tensor = TensorData(strict.name, strict.dtype, list(strict.shape), values)
    lines = [f"expected {_tensor_text(tensor)}"]
    if values:
        bounds, approximate = _bounds(strict), _bounds(loose)
        exact = {*bounds} == {"±0"} and len(values) <= MAX_VALUES_SHOWN
        lines.append(
            f"bound    {f'{tensor.name}: exact' if exact else _tensor_text(replace(tensor, values=bounds))}"
        )
        if approximate != bounds:
            lines.append(f"approx.  {_tensor_text(replace(tensor, values=approximate))}")
    return lines


def _bounds(expected: Expected) -> list[str]:
    parts = (expected.value, expected.low, expected.high, expected.judged)
    value, low, high, judged = (_leading(np.asarray(part)).astype(float) for part in parts)
    with np.errstate(all="ignore"):
        below, above = (np.nan_to_num(room, posinf=np.inf) for room in (value - low, high - value))
    return [_room(*sides) if counts else "any" for *sides, counts in zip(below, above, judged, strict=True)]


def _room(below: float, above: float) -> str:
    """The wider side alone could contain a value that is wrong on the other."""
    if math.isclose(below, above, rel_tol=0.05):
        return f"±{max(below, above):.2g}"
    return f"-{below:.2g}/+{above:.2g}"


def _leading(array: Array) -> Array:
    """One more than is ever shown, which tells that there are more."""
    return array.flat[: MAX_VALUES_SHOWN + 1]


def _tensor_text(tensor: TensorData) -> str:
    """A replay writes no results.json to point to for the rest of a large tensor."""
    if not tensor.values or len(tensor.values) <= MAX_VALUES_SHOWN:
        return tensor_text(tensor)
    leading = ", ".join(map(str, tensor.values[:LEADING_VALUES]))
    return f"{tensor_text(replace(tensor, values=None))} = {leading}, ..."
