"""Run the reproducer of each shipped rule as printed, in a folder of its own.

It exits 1 if one does not show its fault. That of an unstable fault runs several times under other names,
since the length of a name moves the heap.
"""

import os
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import click

from opconform.modes.run import run
from opconform.plan import Request
from opconform.results.model import Finding
from opconform.spec.errors import UsageError
from opconform.triage import Showing, verify


def shipped_findings(request: Request) -> tuple[list[Finding], list[str]]:
    """With reproducers; and what kept a rule from having one."""
    # However few cases a run draws, it tries each rule's own. That of an unstable fault may pass by luck.
    runs = [run(replace(request, cases=1))]
    missed = {(each.backend, each.op) for each in runs[0].absent}
    findings = [each for each in runs[0].findings if (each.backend, each.op) not in missed]
    for backend in sorted({backend for backend, _ in missed}):
        runs.append(
            run(
                replace(
                    request, backends=[backend], ops=[op for name, op in sorted(missed) if name == backend]
                )
            )
        )
        findings += [each for each in runs[-1].findings if (backend, each.op) in missed]
    problems = [f"{name}: {why}" for name, why in runs[0].unavailable.items()]
    problems += [error for results in runs for error in results.errors]
    problems += [f"{each.where}: its fault did not show" for results in runs[1:] for each in results.absent]
    return [each for each in findings if each.known and each.reproducer], problems


def complaint(finding: Finding, names: int) -> str:
    """Empty if it shows its fault every time."""
    program = finding.reproducer
    assert program
    for number in range(names if finding.unstable else 1):
        name = "x" * 19 * number + program.filename
        renamed = replace(program, filename=name, command=program.command.replace(program.filename, name))
        showing, ending = verify(renamed)
        if showing is not Showing.FAULT:
            return f"{name}{' (unstable)' * finding.unstable} {showing.value}: {ending}"
    return ""


@click.command(help=__doc__)
@click.option("--backend", "backends", multiple=True, help="May be repeated. Without it, the default ones.")
@click.option("--op", "ops", multiple=True, metavar="GLOB", help="Only these ops. May be repeated.")
@click.option("--names", default=3, help="How many names to run an unstable one under.")
@click.option("--jobs", default=os.cpu_count() or 1)
def main(backends: Sequence[str], ops: Sequence[str], names: int, jobs: int) -> None:
    try:
        findings, problems = shipped_findings(Request(backends, ops, jobs=jobs))
    except UsageError as error:
        raise click.UsageError(str(error)) from None
    click.echo("".join(f"{problem}\n" for problem in problems), nl=False)
    failed = 0
    with ThreadPoolExecutor(jobs) as threads:
        for text in filter(None, threads.map(lambda finding: complaint(finding, names), findings)):
            click.echo(text)
            failed += 1
    click.echo(f"{len(findings) - failed} of {len(findings)} reproducers show their fault")
    sys.exit(1 if failed or problems or not findings else 0)


if __name__ == "__main__":
    main()
