"""A cell as the page holds it: counts that can be added up by route, dtype and kind of input."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from opconform.results.checks import CHECK_TRAITS
from opconform.results.model import Cell, Counts, Results
from opconform.results.scores import scored_counts

INPUTS = {
    "ordinary": "valid, not empty, and with no NaN, infinity or overflow",
    "edge": "valid, with NaN, infinity, overflow or an empty tensor",
    "invalid": "it breaks a rule of the op, and should be refused",
}
# Stands for both `ordinary` and `edge` where the results do not tell them apart.
VALID = "valid"


def counts_ordinary_input(results: Results) -> bool:
    return any(cell.ordinary for cell in results.cells)


def inputs_of(check: str) -> list[str]:
    return ["invalid"] if CHECK_TRAITS[check].of_invalid_input else ["ordinary", "edge"]


def cell_data(results: Results, cell: Cell, by_input: bool) -> dict[str, Any]:
    """A cell without routes is of an op or check that the backend lacks, and has only `lacking`."""
    # As in `scores`, a user's own backend is measured against what it offers.
    measured = not cell.routes and cell.backend not in results.offered
    return {
        **{name: getattr(cell, name) for name in ("backend", "op", "check", "reasons", "conventions")},
        "inputs": inputs_of(cell.check),
        "lanes": list(_lanes(cell, by_input)),
        "lacking": cell.counts if measured else {},
    }


def _lanes(cell: Cell, by_input: bool) -> Iterator[dict[str, Any]]:
    for route, by_dtype in cell.routes.items():
        for dtype, counts in by_dtype.items():
            remarked = [each for each in cell.remarked if (each.route, each.dtype) == (route, dtype)]
            ordinary = cell.ordinary.get(route, {}).get(dtype, {})
            if CHECK_TRAITS[cell.check].of_invalid_input:
                parts = {"invalid": (counts, remarked)}
            elif by_input:
                parts = {
                    "ordinary": (ordinary, [each for each in remarked if each.ordinary]),
                    "edge": (_without(counts, ordinary), [each for each in remarked if not each.ordinary]),
                }
            else:
                parts = {VALID: (counts, remarked)}
            for kind, (part, remarks) in parts.items():
                if part:
                    shown = _with_remarks(replace(cell, counts=part, remarked=remarks))
                    yield {"route": route, "dtype": dtype, "input": kind, "counts": shown}


def _without(counts: Counts, part: Counts) -> Counts:
    return dict(Counter(counts) - Counter(part))


def _with_remarks(part: Cell) -> dict[str, int]:
    """The counts as a score has them, and beside the verdicts the number of trials with each remark."""
    counts = Counter[str]({verdict.value: number for verdict, number in scored_counts(part).items()})
    for each in part.remarked:
        counts[each.remark.value] += each.number
    return dict(counts)
