"""A `results.json`, read back. Nothing in it is trusted."""

import base64
import json
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn

import msgspec

from opconform.results.checks import CHECKS
from opconform.results.home import with_home
from opconform.results.model import RESULTS_FORMAT, Cell, Finding, Loss, Results, TensorData
from opconform.results.model_data import ModelData
from opconform.results.names import PLAIN_FILENAME, PLAIN_ID
from opconform.results.severity import severity_of
from opconform.results.trial_verdicts import MAX_LETTERS, TrialVerdicts
from opconform.results.verdicts import FAILURES, Verdict

MAX_BYTES = 256 * 2**20
MAX_DEPTH = 32
MAX_RANK = 64
MAX_NUMBER = 2**64


class UnreadableResultsError(Exception):
    """The message names the file, and says what is wrong with it."""


def read_results(path: Path) -> Results:
    """`path` is the file, or the folder of a run."""
    file = results_file(path)
    try:
        with file.open("rb") as stream:
            return _parsed(stream.read(MAX_BYTES + 1))
    except OSError as error:
        problem = f": {error.strerror}"
    except json.JSONDecodeError as error:
        problem = f":{error.lineno}: not valid JSON at column {error.colno}: {error.msg}"
    except RecursionError:
        problem = f": nested more than {MAX_DEPTH} deep"
    except (ValueError, msgspec.ValidationError) as error:
        problem = f": {error}"
    raise UnreadableResultsError(f"{file}{problem}")


def results_file(path: Path) -> Path:
    return path / "results.json" if path.is_dir() else path


def _parsed(content: bytes) -> Results:
    if len(content) > MAX_BYTES:
        raise ValueError(f"larger than the limit of {MAX_BYTES // 2**20} MiB")
    data = json.loads(content, parse_constant=_refuse_number, parse_float=_finite)
    if not isinstance(data, dict) or type(data.get("format")) is not int or data["format"] < 1:
        raise ValueError('not the results of a run, which start with {"format": 1')
    if data["format"] > RESULTS_FORMAT:
        raise ValueError(
            f"format {data['format']} is later than this release reads ({RESULTS_FORMAT}): upgrade opconform"
        )
    if "bins" in data and "cells" not in data:
        raise ValueError("the results of a sweep, not of a run")
    _check_depth(data)
    results = msgspec.convert(data, Results)
    if "fuzzed" not in data:
        results = _with_facts_of_command(results)
    results = replace(results, backends=[replace(b, source=with_home(b.source)) for b in results.backends])
    for problem in _problems(results):
        raise ValueError(problem)
    written = zip(results.findings, data["findings"], strict=True)
    return replace(
        results, findings=[each if "severity" in keys else _graded(each) for each, keys in written]
    )


def _graded(finding: Finding) -> Finding:
    """A finding of the first release is its own cause, and has only its case to give it a severity."""
    tensors = (*finding.case.inputs, *finding.case.dy, *finding.case.constants, *finding.expected)
    unusual = finding.verdict == Verdict.SPECIAL or any(
        0 in (tensor.shape or ()) or any(isinstance(value, str) for value in tensor.values or ())
        for tensor in tensors
    )
    severity = severity_of(finding.check, not unusual)
    return replace(finding, severity=severity, cause=finding.id, ops=[finding.case.op or finding.op])


def _with_facts_of_command(results: Results) -> Results:
    """The first release kept these two facts only in the command."""
    shard = results.shard
    if shard:
        shard = replace(shard, command=results.command.removesuffix(f" --shard {shard.number}/{shard.of}"))
    return replace(results, fuzzed=results.command.startswith("opconform fuzz "), shard=shard)


def _refuse_number(text: str) -> NoReturn:
    raise ValueError(f'{text[:40]} is not a finite number; strict JSON needs "nan", "inf" or "-inf"')


def _finite(text: str) -> float:
    return number if math.isfinite(number := float(text)) else _refuse_number(text)


def _check_depth(data: Any) -> None:
    level = [data]
    for _ in range(MAX_DEPTH):
        inside = (each.values() if type(each) is dict else each for each in level)
        level = [item for items in inside for item in items if type(item) in (dict, list)]
    if level:
        raise RecursionError


def _problems(results: Results) -> Iterator[str]:
    """What the types leave open, and reports rely on."""
    names = [backend.name for backend in results.backends]
    placed: dict[str, Sequence[Cell | Finding | Loss]] = {
        "cells": results.cells,
        "findings": results.findings,
        "lost": results.lost,
    }
    for kind, entries in placed.items():
        for index, entry in enumerate(entries):
            if entry.check not in CHECKS:
                yield f"unknown check {entry.check!r} - at `$.{kind}[{index}]`"
            if entry.backend not in names:
                yield f"{entry.backend!r} is not among the backends - at `$.{kind}[{index}]`"
    for index, cell in enumerate(results.cells):
        routes = (*cell.routes.values(), *cell.ordinary.values(), *cell.classes.values())
        by_dtype = (counts for route in routes for counts in route.values())
        numbers = [n for each in (cell.counts, *by_dtype) for n in each.values()]
        if not all(0 <= n < MAX_NUMBER for n in (*numbers, *(each.number for each in cell.remarked))):
            yield f"a count is out of range - at `$.cells[{index}]`"
    yield from _trial_problems(results.cells)
    if results.model:
        yield from (f"{problem} - at `$.model`" for problem in _model_problems(results.model))
    for index, finding in enumerate(results.findings):
        yield from (f"{problem} - at `$.findings[{index}]`" for problem in _finding_problems(finding))
    for op, curve in results.curves.items():
        lengths = {len(each) for routes in curve.errors.values() for each in routes.values()}
        if {len(curve.strict), len(curve.approximate), *lengths} != {len(curve.inputs)}:
            yield f"the lists of the curve of {op!r} differ in length"
    for kind, keys in (
        ("backends", names),
        ("cells", [f"{cell.backend} {cell.op} {cell.check}" for cell in results.cells]),
        ("findings", [finding.id for finding in results.findings]),
    ):
        yield from (f"two {kind} are called {key!r}" for key, n in Counter(keys).items() if n > 1)


def _model_problems(model: ModelData) -> Iterator[str]:
    if model.limit <= 0:
        yield "the limit must be positive"
    if not all(0 <= node.work < MAX_NUMBER for node in model.nodes):
        yield "a node's work is out of range"
    for fault in model.faults:
        if not all(place and 0 <= min(place) <= max(place) < len(model.nodes) for place in fault.places):
            yield "a fault's place is not some of the nodes"
        try:
            base64.b64decode(fault.onnx, validate=True)
        except ValueError:
            yield "a fault's `onnx` is not base64"


def _trial_problems(cells: Sequence[Cell]) -> Iterator[str]:
    left = MAX_LETTERS
    for index, cell in enumerate(cells):
        if cell.trials:
            try:
                left -= sum(map(len, TrialVerdicts.unpacked(cell.trials, left).rows.values()))
            except ValueError as error:
                yield f"`trials` cannot be unpacked: {error} - at `$.cells[{index}]`"


def _finding_problems(finding: Finding) -> Iterator[str]:
    if not PLAIN_ID.fullmatch(finding.id):
        yield f"an id is up to 200 ASCII letters, digits, '_' and '-', not {finding.id[:200]!r}"
    if finding.cause and not PLAIN_ID.fullmatch(finding.cause):
        yield f"a cause is named as an id is, not {finding.cause[:200]!r}"
    if finding.reproducer and not PLAIN_FILENAME.fullmatch(finding.reproducer.filename):
        yield f"a reproducer needs a plain file name, not {finding.reproducer.filename[:200]!r}"
    if not {finding.verdict, *finding.verdicts} <= set(FAILURES):
        yield "a finding's verdicts must be failures"
    if not 0 <= finding.count < MAX_NUMBER:
        yield "the count is out of range"
    answers = (tensor for answer in finding.others for tensor in answer.got)
    for tensor in (*finding.case.inputs, *finding.case.dy, *finding.got, *finding.expected, *answers):
        if not _is_whole(tensor):
            yield f"the values of {tensor.name!r} are not the elements of its shape"


def _is_whole(tensor: TensorData) -> bool:
    if tensor.values is None:
        return True
    return (
        tensor.shape is not None
        and len(tensor.shape) <= MAX_RANK
        and all(size >= 0 for size in tensor.shape)
        and math.prod(tensor.shape) == len(tensor.values)
        and all(isinstance(value, int | float | str) for value in tensor.values)
    )
