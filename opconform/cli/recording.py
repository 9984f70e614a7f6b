"""The part of accepting that records what was judged."""

from collections.abc import Sequence
from pathlib import Path

from opconform.known import record_baseline
from opconform.report.wording import loss_text, one_line, plural
from opconform.results.model import Results


def record(results: Results, target: Path, known: Sequence[Path]) -> list[str]:
    """Returns the lines that tell the user."""
    if results.fuzzed or results.incomplete or results.errors:
        return ["note: only a whole `run` records what was judged, so that record stays as it was"]
    cells = record_baseline(target, known, results)
    if cells is None:
        return []
    return [
        *(one_line(f"Accepted a loss: {loss_text(loss)}") for loss in results.lost),
        f"Recorded what was judged in {plural(cells, 'cell')} in {target}",
    ]
