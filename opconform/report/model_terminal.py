"""What `opconform model` prints, from its verdict to its faults."""

import shlex
from collections.abc import Sequence
from pathlib import Path

import click
from tabulate import tabulate

from opconform.report import model_wording as words
from opconform.report.wording import one_line, plural
from opconform.results.listing import some_of
from opconform.results.model import Results
from opconform.results.model_data import ModelData, TensorError

COLOURS = {"pass": "green", "minor": "yellow", "serious": "red"}
OUTPUTS_SHOWN = 12
FAULTS_SHOWN = 8
NODES_SHOWN = 12
REASONS_SHOWN = 15
WIDTH = 400


def model_blocks(results: Results, model: ModelData, folder: Path | None) -> list[str]:
    faults = words.fault_texts(results, model)
    opening = [
        _in_tone(model, str(words.standing(model))),
        one_line(model.message, WIDTH),
        one_line(f"Inputs: {words.inputs_text(model)}"),
    ]
    return [
        "\n".join(filter(None, opening)),
        "\n".join(filter(None, [*_errors(model.outputs), words.pieces_text(model)])),
        *(_fault_block(model, fault, folder) for fault in faults[:FAULTS_SHOWN]),
        "\n".join(one_line(f"Fault {each.number}: {each.title}", WIDTH) for each in faults[FAULTS_SHOWN:]),
        "\n".join(_coverage(model)),
    ]


def model_tally(model: ModelData) -> str:
    return _in_tone(model, words.tally_text(model))


def _in_tone(model: ModelData, text: str) -> str:
    return click.style(one_line(text), fg=COLOURS[words.standing(model).tone], bold=True)


def _errors(outputs: Sequence[TensorError]) -> list[str]:
    if not outputs:
        return []
    shown = outputs if len(outputs) <= OUTPUTS_SHOWN else words.worst_first(outputs)[:OUTPUTS_SHOWN]
    headers, sides = ("output", *words.ERROR_HEADERS), ["left"] * 2 + ["right"] * 4
    return [
        tabulate(words.error_rows(shown), headers, disable_numparse=True, colalign=sides),
        f"... and {len(outputs) - len(shown):,} more, none of them worse" * (len(shown) < len(outputs)),
        *(one_line(remark, WIDTH) for remark in words.error_remarks(shown)),
    ]


def _fault_block(model: ModelData, text: words.FaultText, folder: Path | None) -> str:
    label = click.style(
        f"Fault {text.number}:", fg="red" if text.fault.reaches_outputs else "yellow", bold=True
    )
    lines = []
    for name, fact in text.facts.items():
        if name == "first at" and len(text.fault.places[0]) > 1:
            # Exporters' names are long, so those of a group get a line each.
            nodes = [words.node_text(model.nodes[position]) for position in text.fault.places[0]]
            lines += [f"{name}:", *_indented(nodes)]
        elif name == "also at":
            # A workaround must reach every place.
            starts = [words.place_start(model, place) for place in text.fault.places[1:]]
            lines += [f"{name}: {fact}", *_indented(starts)]
        else:
            lines.append(one_line(f"{name}: {fact}", WIDTH))
    if folder:
        lines += [
            one_line(f"{kind}: {shlex.quote(str(folder / 'findings' / name))}")
            for kind, name in text.files.items()
        ]
    return "\n    ".join([f"{label} {click.style(one_line(text.title, WIDTH), bold=True)}", *lines])


def _indented(items: Sequence[str]) -> list[str]:
    lines = [f"    {item}" for item in items[:NODES_SHOWN]]
    if len(items) > NODES_SHOWN:
        lines.append(f"    ... and {len(items) - NODES_SHOWN:,} more")
    return lines


def _coverage(model: ModelData) -> list[str]:
    lines = [f"Checked: {words.coverage_text(model)}."]
    if approximate := words.approximate_text(model):
        lines.append(f"Approximate nodes: {approximate}.")
    groups = list(words.unchecked_groups(model).items())
    label = click.style("Not checked", fg="yellow", bold=True)
    for reason, nodes in groups[:REASONS_SHOWN]:
        lines.append(f"{label}, since {one_line(reason, WIDTH)}: {some_of(nodes)}")
    if rest := sum(len(nodes) for _, nodes in groups[REASONS_SHOWN:]):
        lines.append(f"... and {plural(rest, 'more node')}, which the reports name")
    return lines
