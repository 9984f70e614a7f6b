"""The part of a cell that is of the series of classes.

That series has most of an elementwise op's cases, and nearly all of them have a tail. A run may lack it, and
its cases come in groups that share their values. So its counts can be compared only on the same cases.
"""

from collections import Counter
from dataclasses import replace

from opconform.results.model import Cell, LaneCounts
from opconform.results.scores import summed
from opconform.results.trial_verdicts import TrialVerdicts

CLASSES_SUFFIX = "_classes"


def count_classes(cell: Cell, trials: TrialVerdicts) -> None:
    """Adds those of these trials that are of the series."""
    for row in trials.rows:
        if row.series.endswith(CLASSES_SUFFIX):
            by_dtype = cell.classes.setdefault(row.route, {})
            by_dtype[row.dtype] = summed([by_dtype.get(row.dtype, {}), trials.counts(row)])


def without_classes(cell: Cell) -> Cell:
    if not cell.classes:
        return cell
    routes: LaneCounts = {route: {} for route in cell.routes}
    for route, by_dtype in cell.routes.items():
        for dtype, counts in by_dtype.items():
            routes[route][dtype] = dict(Counter(counts) - Counter(cell.classes.get(route, {}).get(dtype, {})))
    counts = summed(each for by_dtype in routes.values() for each in by_dtype.values())
    return replace(cell, counts=counts, routes=routes, classes={})
