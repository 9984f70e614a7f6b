"""`opconform accept`."""

import shlex
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from opconform.cli.options import (
    DEFAULT_KNOWN,
    DEFAULT_OUT,
    PATH,
    is_flag_given,
    known_options,
    library_options,
    request_from,
    selection_options,
    workload_option,
)
from opconform.results.gaps import not_started, problems, unjudged
from opconform.results.model import Place
from opconform.spec.errors import UsageError

if TYPE_CHECKING:
    from opconform.plan import Request
    from opconform.results.model import Results


@click.command("accept")
@click.argument("results", required=False, type=PATH)
@selection_options
@workload_option
@click.option("--seed", "seeds", multiple=True, type=click.IntRange(0), metavar="S", help="Run these seeds.")
@click.option("--out", type=PATH, default=DEFAULT_OUT, metavar="DIR", help="Where the last run wrote.")
@known_options
@click.option("--reason", default="", metavar="TEXT", help="For the new rules, instead of what went wrong.")
@library_options
def command(results: Path | None, seeds: tuple[int, ...], out: Path, reason: str, **options: Any) -> None:
    """Record new findings as known faults, and what was judged.

    Takes the new findings of RESULTS, or of the last run. Given --op, --check, --cases, --seed or
    --workload, it makes a run of its own instead. Each rule is tried on fresh cases, then added to the last
    --known file or folder. From then on, a run fails if it judges less, or less accurately.

    \b
      opconform accept --backend my_kernels.py
      opconform accept --backend mnn --seed 1 --seed 2 --known faults.yaml
    """
    from opconform.cases.chooser import WALK
    from opconform.cli.progress import ProgressBars
    from opconform.cli.recording import record
    from opconform.gate.same_build import refuse_another_build, refuse_other_failures
    from opconform.known import add_extents, add_rules
    from opconform.modes.accept import accept
    from opconform.pipeline import Pipeline
    from opconform.report.wording import plural, printable
    from opconform.runner import open_session

    request, target = request_from(options), (options["known"] or (DEFAULT_KNOWN,))[-1]
    request = replace(
        request, known=[path for path in (*request.known, target) if path != target or path.exists()]
    )
    own_run = any(map(is_flag_given, ("ops", "checks", "cases", "seeds", "workloads")))
    if results and own_run:
        raise UsageError("RESULTS decides the ops, checks, cases and seed: give either it or those options")
    places = {seed: set[Place]() for seed in seeds or (0,)}
    request = replace(request, seed=next(iter(places)))
    if last := None if own_run else _last_run(results, out, request):
        last = _of_backends(last, request)
        _refuse([*not_started(last.unavailable), *unjudged(last)])
        places = _new_places(last)
        request = _as_in(last, request, set().union(*places.values()))
        if not request.backends and last.incomplete:
            raise UsageError("the run was stopped before it had a new finding: run it again")
        if not request.backends:
            _refuse(last.errors)
            click.echo(
                printable("\n".join(["The run has no new findings.", *record(last, target, request.known)]))
            )
            return
    # A rule that rests on part of the walk would not hold on the rest.
    request = replace(request, cases=max(request.cases, WALK))
    with ProgressBars() as bars, open_session(request, bars) as session:
        _refuse(not_started(dict(session.plan.unavailable)))
        if last:
            refuse_another_build(last, [backend.identity for backend in session.plan.backends.values()])
        pipeline = Pipeline(session.plan, session)
        accepted = accept(pipeline, places, " ".join(reason.split()))
    judged = last or pipeline.first_results()
    _refuse(
        (pipeline.errors if last else problems(judged)) or ([] if accepted.judged else ["no case was judged"])
    )
    if last:
        refuse_other_failures(last, pipeline.results(session.plan.places, complete=False))
    completed = add_extents(accepted.completed)
    add_rules(target, session.plan.library, [rule for rule, _ in accepted.rules])
    lines = list(map(str, accepted.rules))
    lines += [f"Recorded the error and share of {plural(completed, 'earlier rule')}"] if completed else []
    lines += [
        f"note: fresh cases kept widening the rules of {' '.join(place)}; other seeds may too"
        for place in accepted.unsettled
    ]
    lines += [
        f"note: {' '.join(place)} failed, but not again, so it gets no rule" for place in accepted.elusive
    ]
    lines += [f"note: {note}" for note in pipeline.triage.notes]
    lines += record(judged, target, request.known)
    lines.append(
        f"Added {plural(len(accepted.rules), 'rule')} to {target}" if accepted.rules else "No rule was added."
    )
    click.echo(printable("\n".join(lines)))


def _refuse(reasons: list[str]) -> None:
    if reasons:
        raise UsageError("\n".join(["nothing was written", *reasons]))


def _of_backends(last: "Results", request: "Request") -> "Results":
    """With --backend, the other backends' part of the results is not accepted."""
    from opconform.backends.names import backend_name

    names = set(map(backend_name, request.backends))
    if not is_flag_given("backends") or names >= {*(each.name for each in last.backends), *last.unavailable}:
        return last
    return replace(
        last,
        backends=[backend for backend in last.backends if backend.name in names],
        unavailable={},
        cells=[cell for cell in last.cells if cell.backend in names],
        findings=[finding for finding in last.findings if finding.backend in names],
        lost=[loss for loss in last.lost if loss.backend in names],
        offered={name: offers for name, offers in last.offered.items() if name in names},
        # Another backend may be the one that judges a named op.
        asked=last.asked and replace(last.asked, named=[]),
    )


def _last_run(results: Path | None, out: Path, request: "Request") -> "Results | None":
    """None if there is none, or if it was of other backends."""
    from opconform.backends.names import backend_name
    from opconform.results.reading import UnreadableResultsError, read_results

    if results is None and not (out / "results.json").exists():
        if not request.backends:
            raise UsageError(f"there is no {out / 'results.json'}: give the results of a run, or --backend")
        return None
    try:
        last = read_results(results or out)
    except UnreadableResultsError as error:
        raise UsageError(str(error)) from None
    if last.model:
        if results or not request.backends:
            raise UsageError(
                f"{results or out} has the results of `opconform model`, which cannot be accepted"
            )
        return None
    asked = request.backends if is_flag_given("backends") else ()
    if others := set(map(backend_name, asked)) - {backend.name for backend in last.backends}:
        if results:
            raise UsageError(f"{results} has no results for {', '.join(sorted(others))}")
        return None
    return last


def _new_places(last: "Results") -> dict[int, set[Place]]:
    """By the seed that met them."""
    places = dict[int, set[Place]]()
    for f in (finding for finding in last.findings if not finding.known):
        places.setdefault(last.seed if f.seed is None else f.seed, set()).update(f.places)
    return places


def _as_in(last: "Results", request: "Request", places: set[Place]) -> "Request":
    from opconform.backends.declaration import EMULATE
    from opconform.backends.names import backend_name, is_file, registered
    from opconform.backends.protocol import Setup
    from opconform.cases.chooser import WALK

    failed = [backend for backend in last.backends if any(place[0] == backend.name for place in places)]
    if is_flag_given("backends"):
        sources = [source for source in request.backends if backend_name(source) in {b.name for b in failed}]
    else:
        # The settings do not choose among the run's backends, but they vouch for their files.
        settled = {backend_name(source): source for source in request.backends}
        sources = [settled.get(backend.name, backend.source or backend.name) for backend in failed]
        if any(is_file(source) and source not in request.backends for source in sources):
            flags = shlex.join(word for source in sources for word in ("--backend", source))
            raise UsageError(f"opconform runs no file that only results name: add {flags}")
        if unknown := [source for source in sources if not is_file(source) and source not in registered()]:
            raise UsageError(f"name {unknown[0]} with --backend or, if it is a device, use `judge --accept`")
    ops, checks = (sorted({place[position] for place in places}) for position in (1, 2))
    # The cases of `fuzz` start where the walk ends.
    cases = last.cases + WALK * any(finding.seed is not None for finding in last.findings)
    workloads = [Path(file).expanduser() for file in last.workloads]
    options = {
        **({EMULATE.key: last.cpu.emulated} if last.cpu.emulated else {}),
        **dict(request.setup.options),
    }
    return replace(
        request,
        setup=Setup.of(options, request.setup.offline),
        backends=sources,
        ops=ops,
        checks=checks,
        cases=cases,
        seed=last.seed,
        workloads=workloads,
    )
