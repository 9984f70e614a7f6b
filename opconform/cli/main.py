"""The `opconform` command. Subcommands import their work when they run, so that `--help` is quick."""

import atexit
import gc
import importlib
import os
import pkgutil
import signal
import sys
from functools import partial
from typing import Any

import click

from opconform.cli import commands
from opconform.cli.backend_options import with_backend_options
from opconform.cli.completion import with_completion
from opconform.cli.defaults import with_settings
from opconform.cli.outputs import with_outputs
from opconform.cli.saving import STOP_SIGNALS
from opconform.gate.status import UNUSABLE
from opconform.report.wording import printable
from opconform.spec.errors import UsageError, suggestion

OBJECTS_PER_COLLECTION = 20_000
# A command that is not here is listed last.
SECTIONS = {
    "Check kernels": ("run", "model", "fuzz", "sweep", "accept", "replay", "backends"),
    "Results": ("report", "diff", "merge"),
    "Look up ops": ("list", "show", "infer"),
    "Bring your own": ("new", "lint", "schema", "export", "judge"),
}


class Terminated(KeyboardInterrupt):
    """SIGTERM, which ends a command as Ctrl-C does."""


def _stop(number: int, frame: object) -> None:
    # A second signal would cut short the stopping of workers and the saving of results.
    for each in STOP_SIGNALS:
        signal.signal(each, signal.SIG_IGN)
    raise Terminated if number == signal.SIGTERM else KeyboardInterrupt


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        found = [module.name for module in pkgutil.iter_modules(commands.__path__)]
        return list(
            dict.fromkeys([*(name for names in SECTIONS.values() for name in names if name in found), *found])
        )

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        return with_outputs(with_settings(with_completion(command)))

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        known = self.list_commands(ctx)
        if args[0] not in known and not ctx.resilient_parsing:
            ctx.fail(printable(f"unknown command '{args[0]}'{suggestion(args[0], known)}"))
        name, command, rest = super().resolve_command(ctx, args)
        return name, command and with_backend_options(command, rest, ctx.resilient_parsing), rest

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        names, rows = self.list_commands(ctx), dict[str, list[tuple[str, str]]]()
        width = max(map(len, names))
        for name in names:
            title, command = (
                next((t for t in SECTIONS if name in SECTIONS[t]), "Other"),
                self.get_command(ctx, name),
            )
            assert command is not None
            summary = command.get_short_help_str(formatter.width - width - 4)
            rows.setdefault(title, []).append((name.ljust(width), summary))
        for title, listed in rows.items():
            with formatter.section(title):
                formatter.write_dl(listed)

    def invoke(self, ctx: click.Context) -> Any:
        # Leave through the `with` blocks that stop the workers.
        for number in STOP_SIGNALS:
            ctx.call_on_close(partial(signal.signal, number, signal.signal(number, _stop)))
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt as stop:
            click.echo("interrupted", err=True)
            sys.exit(128 + (signal.SIGTERM if isinstance(stop, Terminated) else signal.SIGINT))
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except (UsageError, OSError) as error:
            click.echo(f"error: {printable(str(error))}", err=True)
            sys.exit(UNUSABLE)
        except Exception:
            # Python's own status for this is 1, which would read as a library's failure.
            sys.excepthook(*sys.exc_info())
            sys.exit(UNUSABLE)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="opconform", prog_name="opconform")
@click.pass_context
def main(context: click.Context) -> None:
    """Check that tensor libraries compute their ops correctly.

    \b
      opconform run --backend mnn --op softmax
      opconform new backend && opconform run --backend my_kernels.py
      opconform show softmax
    """
    # Python would otherwise search all that is loaded for garbage as it exits.
    atexit.register(gc.freeze)
    # Specs, rules and results are many objects that all live on, and the default searches them every 700.
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    # Starting its threads takes longer than all that we ask of it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if os.environ.get("NO_COLOR"):
        context.color = False
