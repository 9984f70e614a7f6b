"""The limits, accumulators and options that a route declares in two runs, which its counts cannot show."""

from opconform.gate.diff_cells import CellPair
from opconform.known import dropped_options_text, loosened_dtypes, loosened_text, new_limits, steer_alike
from opconform.results.comparison import CellChange, Comparison
from opconform.results.model import Cell, Terms
from opconform.results.scores import summed


def limits_alike(old: Cell, new: Cell) -> bool:
    return steer_alike(old.terms, new.terms, old.routes.keys() & new.routes.keys())


def add_changes_of_terms(comparison: Comparison, pair: CellPair) -> None:
    """Results hold no cases, so an edited limit cannot be told to take more or fewer."""
    for route in pair.new.routes:
        old, new = (cell.terms.get(route, Terms()) for cell in (pair.old, pair.new))
        dtypes = [
            dtype for dtype in pair.new.routes.get(route, ()) if dtype in pair.old.routes.get(route, ())
        ]
        if loosened := loosened_dtypes(old, new, dtypes):
            comparison.accuracy_dropped.append(_change(pair, route, loosened, loosened_text(old, new)))
        if dtypes and (dropped := dropped_options_text(old, new)):
            comparison.coverage_lost.append(_change(pair, route, dtypes, dropped))
        if not (dtypes and (added := new_limits(old, new))):
            continue
        text = f"it now needs {' '.join(' and '.join(added).split())}"
        if new_limits(new, old):
            comparison.notes.append(
                f"{' '.join(pair.new.place)} [{route}]: {text}, in place of other limits. Only a run "
                "after `opconform accept` tells whether it takes fewer cases."
            )
        else:
            comparison.coverage_lost.append(_change(pair, route, dtypes, text))


def _change(pair: CellPair, route: str, dtypes: list[str], text: str) -> CellChange:
    old, new = (summed(cell.routes[route][dtype] for dtype in dtypes) for cell in (pair.old, pair.new))
    return CellChange(*pair.new.place, [route], dtypes, old, new, text)
