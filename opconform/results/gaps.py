"""What a run had to judge and did not. With any such gap, it cannot say that nothing is wrong."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from opconform.results.checks import DIRECT_CHECKS, FUSED, NO_GRAPH_ROUTE
from opconform.results.model import ANY_OP, Cell, Results
from opconform.results.scores import JUDGED
from opconform.results.verdicts import total

REASONS_SHOWN = 3
NO_SUCH_CASES = "it has no cases of the kind that was asked for"


def problems(results: Results) -> list[str]:
    """Every reason for exit status 2."""
    return [*results.errors, *not_started(results.unavailable), *unjudged(results)]


def not_started(unavailable: dict[str, str]) -> list[str]:
    return [f"{name} cannot start: {why}" for name, why in unavailable.items()]


def unjudged(results: Results) -> list[str]:
    """An error explains a gap by itself. One shard's gap may be filled by another, so `merge` answers."""
    if results.errors or results.incomplete or results.shard:
        return []
    if not results.cells and results.asked and set(results.asked.checks) == {FUSED}:
        why = NO_GRAPH_ROUTE if results.ops else "no chosen op has graphs"
        return [f"no case was judged; {'a workload has no graphs' if results.workloads else why}"]
    if not results.judged:
        return [_with_reasons("no case was judged", results.cells)]
    return [*_named_ops(results), *unjudged_offers(results)]


def unjudged_offers(results: Results) -> Iterator[str]:
    """The ops and dtypes that a user's own backend offers in vain."""
    direct = defaultdict[tuple[str, str], list[Cell]](list)
    for cell in results.cells:
        if cell.check in DIRECT_CHECKS:
            direct[cell.backend, cell.op].append(cell)
    for backend, offers in results.offered.items():
        for op, dtypes in offers.items():
            cells = direct[backend, op]
            judged = {dtype for cell in cells for dtype in _judged_dtypes(cell)}
            if op == ANY_OP:
                yield f"{backend} offers {', '.join(dtypes)}, which none of its ops takes"
            # What goes unrun beside a crash is told by the crash's finding.
            elif any(cell.skips_crashes for cell in cells):
                continue
            elif not judged:
                yield _with_reasons(f"{backend} offers {op}, but no case of it was judged", cells)
            elif missed := ", ".join(dtype for dtype in dtypes if dtype not in judged):
                yield _with_reasons(f"{backend} offers {op} in {missed}, but no such case was judged", cells)


def _named_ops(results: Results) -> Iterator[str]:
    for op in results.asked.named if results.asked else ():
        cells = [cell for cell in results.cells if cell.op == op]
        if not any(total(cell.counts, JUDGED) for cell in cells):
            gap = f"{op} was asked for by name, but no backend judged it"
            why = "the fuzzing did not reach it, or " * results.fuzzed + NO_SUCH_CASES
            yield _with_reasons(gap, cells) if cells else f"{gap}; {why}"


def _judged_dtypes(cell: Cell) -> Iterable[str]:
    return (dtype for route in cell.routes.values() for dtype in route if total(route[dtype], JUDGED))


def _with_reasons(gap: str, cells: Sequence[Cell]) -> str:
    reasons = list(dict.fromkeys(reason for cell in cells for reason in cell.reasons))
    return "; ".join([gap, *reasons[:REASONS_SHOWN]])
