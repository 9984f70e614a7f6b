"""Several runs as one, for a scoreboard of more backends or CPUs than one run has."""

from collections.abc import Sequence
from dataclasses import replace

from opconform.results.model import Results


def by_machine(runs: Sequence[Results]) -> list[Results]:
    """One for each kind of machine. Where two runs checked an op on a backend, the later one counts."""
    joined: dict[str, Results] = {}
    for run in runs:
        joined[run.machine] = _updated(joined[run.machine], run) if run.machine in joined else run
    return list(joined.values())


def side_by_side(machines: Sequence[Results]) -> Results:
    """The backends of each machine but the first get its architecture after their names."""
    whole, *others = machines
    for run in others:
        names = {backend.name: f"{backend.name} on {run.machine.split()[-1]}" for backend in run.backends}
        renamed = replace(
            run,
            backends=[replace(backend, name=names[backend.name]) for backend in run.backends],
            cells=[replace(cell, backend=names[cell.backend]) for cell in run.cells],
            findings=[replace(finding, backend=names[finding.backend]) for finding in run.findings],
            absent=[replace(fault, backend=names[fault.backend]) for fault in run.absent],
        )
        whole = _updated(whole, renamed)
    return whole


def _updated(earlier: Results, later: Results) -> Results:
    again = {(cell.backend, cell.op) for cell in later.cells}
    backends = {backend.name: backend for backend in (*earlier.backends, *later.backends)}
    return replace(
        earlier,
        backends=list(backends.values()),
        cells=[cell for cell in earlier.cells if (cell.backend, cell.op) not in again] + later.cells,
        findings=[each for each in earlier.findings if (each.backend, each.op) not in again] + later.findings,
        absent=[fault for fault in earlier.absent if (fault.backend, fault.op) not in again] + later.absent,
        errors=earlier.errors + later.errors,
        lost=earlier.lost + later.lost,
        incomplete=earlier.incomplete or later.incomplete,
        ops=earlier.ops | later.ops,
    )
