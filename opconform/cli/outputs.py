"""Which files each command writes, so that one which fails leaves none of an earlier run in their place."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from opconform.cli.saving import sweep_folder, writing_into
from opconform.report import names
from opconform.report.unfinished import Outputs, cause_of, explaining_failure, withdraw
from opconform.spec.errors import SpecError, UsageError

WRITERS = ("run", "model", "fuzz", "judge", "merge", "sweep", "diff", "report")


def with_outputs(command: click.Command) -> click.Command:
    if command.name not in WRITERS:
        return command
    kept = ("context_settings", "callback", "params", "help", "epilog", "short_help")
    return _WritingCommand(command.name, **{name: getattr(command, name) for name in kept})


class _WritingCommand(click.Command):
    def make_context(
        self, info_name: str | None, args: list[str], parent: click.Context | None = None, **extra: Any
    ) -> click.Context:
        try:
            return super().make_context(info_name, list(args), parent, **extra)
        except (click.ClickException, UsageError, OSError) as error:
            # The arguments or the settings are wrong, but may still tell the folder.
            with suppress(click.ClickException, UsageError, OSError):
                lenient = extra | {"resilient_parsing": True, "ignore_unknown_options": True}
                outputs = self._outputs(
                    _salvaged(super().make_context(info_name, args, parent, **lenient), error)
                )
                if outputs and outputs.exist():
                    withdraw(outputs, cause_of(error))
            raise

    def invoke(self, ctx: click.Context) -> Any:
        if not (outputs := self._outputs(ctx.params)):
            return super().invoke(ctx)
        with writing_into(outputs.folder):
            withdraw(outputs)
        with explaining_failure(outputs):
            return super().invoke(ctx)

    def _outputs(self, given: Mapping[str, Any]) -> Outputs | None:
        if not isinstance(out := given.get("out"), Path):
            return None
        of_run = Outputs(str(self.name), out)
        match self.name, given.get("kind"):
            case "merge", _ if _is_read(out, given.get("shards") or ()):
                return replace(of_run, data=None)
            case "sweep", _:
                return _of_sweep(of_run, given)
            case "diff", _:
                return replace(of_run, pages=names.DIFF_PAGES, data=None)
            case "report", "terminal":
                return None
            case "report", "scoreboard":
                return replace(of_run, pages=[names.SCOREBOARD], data=None, ledger=names.SCOREBOARD_LEDGER)
            case "report", kind:
                return replace(
                    of_run, pages=[names.PAGES[kind]] if kind in names.PAGES else of_run.pages, data=None
                )
        return of_run


def _salvaged(context: click.Context, error: Exception) -> dict[str, Any]:
    """The arguments, with the folder that refused settings name."""
    from opconform.cli.defaults import TAKEN
    from opconform.settings.damaged import out_folder_in

    is_default = context.get_parameter_source("out") != ParameterSource.COMMANDLINE
    if isinstance(error, SpecError) and is_default and "out" in TAKEN.get(str(context.command.name), ()):
        return context.params | {"out": out_folder_in(error.where.path) or context.params.get("out")}
    return context.params


def _is_read(out: Path, sources: tuple[Path, ...]) -> bool:
    """Whether the results in the folder are among the sources, and so must stay where they are."""
    real = os.path.realpath
    held = {real(out / name) for name in ("", names.RESULTS, names.PREVIOUS[names.RESULTS])}
    return any(real(path) in held or real(path / names.RESULTS) in held for path in sources)


def _of_sweep(of_run: Outputs, given: Mapping[str, Any]) -> Outputs | None:
    """None before the first sweep of an op, whose name may yet turn out to be misspelt."""
    if not re.fullmatch(r"\w+", op := str(given.get("op"))):
        return None
    folder = sweep_folder(of_run.folder, op, str(given.get("dtype")), bool(given.get("ends")))
    outputs = replace(of_run, folder=folder, pages=names.SWEEP_PAGES, data=names.SWEEP)
    return outputs if outputs.exist() else None
