"""How many of the ordinary trials that pass are covered by a shipped rule, where a new bug would hide.

It draws a run's cases again and asks today's rules about them, so with --results it runs no kernel.
A rule with `narrow_sums` covers a trial only if it would explain a zeroed element there.
It exits 1 above 0.5% in all or 10% for an op, and on a failure that no rule explains.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import click
import numpy as np

from opconform.backends import registry
from opconform.backends.declaration import EMULATE
from opconform.backends.description import BackendInfo
from opconform.backends.protocol import CONVERSION, Setup
from opconform.cases.case import Case
from opconform.cases.generator import CaseId
from opconform.cases.library import open_library
from opconform.checks import CHECK_BY_NAME, drawn
from opconform.judge.answers import judge_values
from opconform.judge.expectation import variants
from opconform.known import FaultRule, matcher_on, open_book
from opconform.modes.run import run
from opconform.plan import Request
from opconform.results.checks import CHECK_TRAITS
from opconform.results.model import Cell, Results
from opconform.results.reading import UnreadableResultsError, read_results
from opconform.results.trial_verdicts import TrialVerdicts
from opconform.results.verdicts import FAILURES, GOOD, Verdict, total
from opconform.spec.dtypes import NUMPY_DTYPES
from opconform.spec.errors import UsageError
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec
from opconform.workers import Launch, Worker

MOST_IN_ALL = 0.005
MOST_OF_AN_OP = 0.1
# Invalid input is never ordinary, and the steps of a decomposition cannot be drawn again without a backend.
CHECKS = [name for name, check in CHECK_TRAITS.items() if not (check.of_invalid_input or check.by_steps)]


@dataclass
class Cover:
    """Of trials. Inference is counted apart from the checks of values, so that neither dilutes the other."""

    # By op, and by whether the check is of values: those that are ordinary and pass.
    passing: Counter[tuple[str, bool]] = field(default_factory=Counter)
    covered: Counter[tuple[str, bool]] = field(default_factory=Counter)
    # By whether the check is of values: those that meet a rule's condition, whatever it would explain there.
    met: Counter[bool] = field(default_factory=Counter)
    # By rule, the same, and the failures that it explains.
    hidden: Counter[FaultRule] = field(default_factory=Counter)
    explained: Counter[FaultRule] = field(default_factory=Counter)
    unexplained: list[str] = field(default_factory=list)

    def add(
        self, library: SpecLibrary, backend: BackendInfo, seed: int, cell: Cell, rules: Sequence[FaultRule]
    ) -> None:
        key = cell.op, CHECK_TRAITS[cell.check].of_values
        # Only the reference can tell whether a case is ordinary, and the run has mostly counted them already.
        self.passing[key] += sum(
            total(each, GOOD) for lanes in cell.ordinary.values() for each in lanes.values()
        )
        for which, trials in _trials(library[cell.op], backend, seed, cell).items():
            if cell.ordinary and not rules and all(verdict in GOOD for _, verdict in trials):
                continue
            case = drawn(library, which)
            matcher = matcher_on(library, cell.check, case)
            passes = [
                [rule for rule in rules if matcher.covers(rule, route)]
                for route, verdict in trials
                if verdict in GOOD
            ]
            if (any(passes) or not cell.ordinary) and _is_ordinary(library, cell.check, case):
                self.passing[key] += 0 if cell.ordinary else len(passes)
                self.met[key[1]] += sum(map(bool, passes))
                if any(rule.narrow_sums for covering in passes for rule in covering):
                    hidden = _hidden_by_narrow_sums(library, cell.check, case)
                    passes = [[rule for rule in covering if _can_hide(rule, hidden)] for covering in passes]
                self.covered[key] += sum(map(bool, passes))
                self.hidden.update(rule for covering in passes for rule in covering)
            for route, verdict in (trial for trial in trials if trial[1] in FAILURES):
                # Results do not say in which phase a trial failed. A rule for either one takes this part.
                if (position := matcher.explaining(rules, route, verdict, CONVERSION)) is not None:
                    self.explained[rules[position]] += 1
                # Whether a graph fails for one of its nodes cannot be told without a backend.
                elif not case.graph:
                    name = f"{which.op} {which.series} {which.dtype} #{which.index}"
                    self.unexplained.append(f"{name} on {route}: {verdict}")

    def shares(self) -> Iterator[tuple[str, int, int, float]]:
        """A name, the covered and the passing trials, and the limit of their ratio. The totals come last."""
        for op, of_values in sorted(+self.covered, key=lambda key: self.covered[key] / self.passing[key]):
            name = op if of_values else f"{op} (inference)"
            yield name, self.covered[op, of_values], self.passing[op, of_values], MOST_OF_AN_OP
        for name, of_values in (("in all (inference)", False), ("in all", True)):
            if keys := [key for key in +self.passing if key[1] == of_values]:
                covered, passing = (
                    sum(counts[key] for key in keys) for counts in (self.covered, self.passing)
                )
                yield name, covered, passing, MOST_IN_ALL


def _trials(
    spec: Spec, backend: BackendInfo, seed: int, cell: Cell
) -> dict[CaseId, list[tuple[str, Verdict]]]:
    verdicts, by_case = TrialVerdicts.unpacked(cell.trials), defaultdict(list)
    check = CHECK_BY_NAME[cell.check]
    routes = {} if check.traits.of_graphs else check.routes(backend.routes_of(cell.op))
    for row in verdicts.rows:
        aim = check.aim_for(spec, routes[row.route]) if row.route in routes else None
        for index, verdict in verdicts.of(row):
            if verdict in GOOD or verdict in FAILURES:
                by_case[CaseId(seed, cell.op, row.series, row.dtype, index, aim)].append((row.route, verdict))
    return by_case


def _is_ordinary(library: SpecLibrary, name: str, case: Case) -> bool:
    check = CHECK_BY_NAME[name]
    expectation = check.expectation(library, case)
    # The inputs alone rule many cases out, and spare them the reference.
    if check.traits.of_values and check.is_ordinary(check.expectation(library, case)):
        first = variants(library.conventions(case.op, check.traits.of_gradient), {})[0]
        expectation.values(() if case.graph else first)
    return check.is_ordinary(expectation)


def _hidden_by_narrow_sums(library: SpecLibrary, name: str, case: Case) -> list[str]:
    """The results in which a narrow accumulator would account for a last element that is zeroed.

    That is the fault of most of the mutation test's mutants.
    """
    check, hidden = CHECK_BY_NAME[name], []
    expectation = check.expectation(library, case)
    variant = variants(library.conventions(case.op, check.traits.of_gradient), {})[0]
    right = [None if y is None else y.data.astype(NUMPY_DTYPES[y.dtype]) for y in expectation.values(variant)]
    for position, y in enumerate(right):
        if y is not None and y.size:
            wrong = np.array(y)
            wrong.flat[-1] = 0
            judgement = judge_values(expectation, variant, [*right[:position], wrong, *right[position + 1 :]])
            if judgement.verdict == Verdict.WRONG_VALUE and not judgement.beyond_narrow:
                hidden.append(judgement.part)
    return hidden


def _can_hide(rule: FaultRule, hidden: Sequence[str]) -> bool:
    return not rule.narrow_sums or any(rule.lists(Verdict.WRONG_VALUE, part) for part in hidden)


def cover_of(results: Results, backend: str, globs: Sequence[str]) -> Cover:
    library, cover = open_library(), Cover()
    ops = library.select(globs)
    builds = [each for each in results.backends if each.name == backend and each.pinned]
    if not builds:
        raise UsageError(f"the results are not of the pinned build of {backend}")
    rules = open_book(library, builds, ops, (), shipped=True, cpu=results.cpu, graphs=True).rules
    setup = Setup.of({EMULATE.key: results.cpu.emulated} if results.cpu.emulated else {})
    registry.fetch(backend, setup)
    with Worker(Launch(backend, setup)) as worker:
        offered = worker.describe()
    for cell in results.cells:
        if cell.backend == backend and cell.op in ops and cell.check in CHECKS and cell.trials:
            own = [
                rule for rule in rules if rule.check == cell.check and (rule.pattern or rule.op == cell.op)
            ]
            cover.add(library, offered, results.seed, cell, own)
    if not cover.passing.total():
        raise UsageError("no ordinary trial of those ops passed")
    return cover


@click.command(help=__doc__)
@click.option("--backend", required=True, help="A backend with shipped rules.")
@click.option("--op", "ops", multiple=True, metavar="GLOB", help="Only these ops. May be repeated.")
@click.option("--seed", default=0, help="Of the run, if it makes one.")
@click.option("--jobs", default=1, help="Of the run, if it makes one.")
@click.option("--results", type=click.Path(path_type=Path), help="A stored run of today's specs and cases.")
def main(backend: str, ops: Sequence[str], seed: int, jobs: int, results: Path | None) -> None:
    try:
        request = Request([backend], ops, CHECKS, seed=seed, jobs=jobs)
        cover = cover_of(read_results(results) if results else run(request), backend, ops)
    except (UsageError, UnreadableResultsError) as error:
        raise click.UsageError(str(error)) from None
    click.echo(" passes failures  rule")
    for rule, passes in reversed(cover.hidden.most_common()):
        where = f"{rule.where.path.name}:{rule.where.line}"
        click.echo(f"{passes:7,} {cover.explained[rule]:8,}  {where} {rule.check}, when {rule.when}")
    click.echo("\ncovered  passing   share")
    too_wide = False
    for name, covered, passing, limit in cover.shares():
        over = covered > limit * passing
        too_wide |= over
        click.echo(
            f"{covered:7,} {passing:8,} {covered / passing:7.2%}  {name}{f', over {limit:.1%}' * over}"
        )
    click.echo(f"{cover.met[True]:7,} meet a condition, counting every trial under a rule for narrow sums")
    if cover.unexplained:
        click.echo(f"\nFailures that no rule explains: {len(cover.unexplained):,}")
        click.echo("\n".join(cover.unexplained[:: len(cover.unexplained) // 20 + 1]))
    sys.exit(1 if too_wide or cover.unexplained else 0)


if __name__ == "__main__":
    main()
