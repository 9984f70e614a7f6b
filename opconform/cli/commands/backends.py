"""`opconform backends`."""

import sys
import textwrap
from typing import TYPE_CHECKING, get_args

import click

from opconform.cli.backend_options import setup_from
from opconform.cli.completion import BACKEND_NAME
from opconform.cli.options import library_options
from opconform.gate.status import UNUSABLE
from opconform.report.wording import printable

if TYPE_CHECKING:
    from opconform.backends.description import BackendInfo


@click.command("backends")
@click.argument("names", nargs=-1, type=BACKEND_NAME)
@click.option("--fetch", is_flag=True, help="Download the libraries that are missing.")
@click.option(
    "--coverage", is_flag=True, help="List the ops with no route, and what a library has that no spec covers."
)
@library_options
def command(names: tuple[str, ...], fetch: bool, coverage: bool, offline: bool) -> None:
    """Show each backend's version and state.

    Starts the built-in and the installed backends, or those in NAMES, and says how to get a missing one.
    Exits 2 if a backend in NAMES cannot start.

    \b
      opconform backends --fetch
      opconform backends mnn --coverage
    """
    from opconform.backends import registry
    from opconform.backends.names import backend_name, installed, registered
    from opconform.backends.protocol import UnavailableError
    from opconform.fork_server import ForkServer
    from opconform.workers import Launch, Worker

    fork_server = click.get_current_context().with_resource(ForkServer())
    setup, missing = setup_from(offline or not fetch), False
    for source, name in [(source, backend_name(source)) for source in names or registered()]:
        try:
            registry.fetch(source, setup)
            with Worker(Launch(source, setup), fork_server=fork_server) as worker:
                info = worker.describe(list_unbound=coverage)
        except UnavailableError as error:
            missing, heading, lines = True, f"{name}: not available", str(error).splitlines()
        else:
            heading = f"{name} {info.identity.version}: ready"
            lines = [f"{key}: {value}" for key, value in info.identity.details.items()]
            lines += _coverage(info) if coverage else []
        click.echo(printable("\n    ".join([heading, *lines])))
    for claim in () if names else installed():
        if claim.ignored_because:
            ignored = f"the backend '{claim.entry.name}' of {claim.distribution} is ignored"
            click.echo(printable(f"note: {ignored}: {claim.ignored_because}"), err=True)
    if missing and names:
        sys.exit(UNUSABLE)


def _coverage(info: "BackendInfo") -> list[str]:
    from opconform.backends.protocol import RouteKind
    from opconform.cases.library import open_library
    from opconform.plan import Plan, Request

    def listed(title: str, names: list[str]) -> list[str]:
        return textwrap.wrap(
            f"{title}: {', '.join(names)}", 106, subsequent_indent="    ", break_on_hyphens=False
        )

    library, lines = open_library(), []
    plan = Plan(Request(), library, list(library), {"": info})
    for kind in get_args(RouteKind):
        by_reason = dict[str, list[str]]()
        for place in plan.places:
            if place.check == kind:
                by_reason.setdefault(plan.why_unsupported(place), []).append(place.op)
        bound = len(by_reason.pop("", []))
        lines.append(f"{kind}: {bound} of {bound + sum(map(len, by_reason.values()))} ops")
        lines += [f"  {line}" for reason, ops in by_reason.items() for line in listed(reason, ops)]
    return lines + listed(f"in the library, with no spec ({len(info.unbound)})", sorted(info.unbound))
