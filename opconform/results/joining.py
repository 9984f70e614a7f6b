"""Several runs as one, for a scoreboard of more backends or CPUs than one run has."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from opconform.results.model import Finding, Place, Results


class MixedVersionsError(Exception):
    """Some runs have results of one backend in two versions."""


def by_machine(runs: Sequence[Results]) -> list[Results]:
    """One for each kind of machine. Where two runs made the same check of an op, the later one counts."""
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
    again = {cell.place for cell in later.cells}
    cells = [cell for cell in earlier.cells if cell.place not in again]
    _refuse_other_builds(earlier, later, {cell.backend for cell in cells})
    absent = [each for each in earlier.absent if Place(each.backend, each.op, each.check) not in again]
    backends = {backend.name: backend for backend in (*earlier.backends, *later.backends)}
    return replace(
        earlier,
        backends=list(backends.values()),
        cells=cells + later.cells,
        findings=_findings(earlier, later, again, {cell.place for cell in cells}),
        absent=absent + later.absent,
        errors=earlier.errors + later.errors,
        lost=[loss for loss in earlier.lost if loss.place not in again] + later.lost,
        incomplete=earlier.incomplete or later.incomplete,
        ops=earlier.ops | later.ops,
    )


def _refuse_other_builds(earlier: Results, later: Results, kept: Collection[str]) -> None:
    """The earlier results of the `kept` backends would stand under the later one's version."""
    versions = {backend.name: backend.version for backend in earlier.backends if backend.name in kept}
    for backend in later.backends:
        if (version := versions.get(backend.name, backend.version)) != backend.version:
            raise MixedVersionsError(
                f"one scoreboard cannot mix results of {backend.name} {version} and {backend.version}"
            )


def _findings(earlier: Results, later: Results, again: set[Place], kept: set[Place]) -> list[Finding]:
    """A fault in a step or a graph shows under several ops, and so may be in both runs."""
    older = [
        finding
        for finding in earlier.findings
        if finding.places[0] not in again
        and (again.isdisjoint(finding.places) or kept.intersection(finding.places))
    ]
    listed = set(map(_identity, older))
    return older + [finding for finding in later.findings if _identity(finding) not in listed]


def _identity(finding: Finding) -> tuple[Place, str, str]:
    return finding.places[0], finding.cause, finding.condition
