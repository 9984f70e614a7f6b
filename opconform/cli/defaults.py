"""The project's settings, as the defaults of each command's options."""

import copy
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from opconform.cli.backend_options import given_options
from opconform.cli.options import PATH, is_flag_given
from opconform.report.wording import one_line
from opconform.spec.errors import UsageError

if TYPE_CHECKING:
    from opconform.settings.reading import Settings

_OPS = ("specs", "reference")
_CASES = ("op", "check", "cases", "seed")
_FAULTS = ("out", "known", "no-known")
_WORKERS = ("backend", "timeout", "offline")
# The keys that mean the same for a command as for `run`. Each is the default of the flag of its name.
# A command that starts backends takes their options too.
TAKEN = {
    "run": (*_OPS, *_CASES, *_FAULTS, *_WORKERS, "jobs", "strict", "workload"),
    "accept": (*_OPS, *_CASES, *_FAULTS, *_WORKERS, "jobs", "workload"),
    "sweep": (*_OPS, *_FAULTS, *_WORKERS, "jobs"),
    # It has a seed, a number of cases and a folder of its own.
    "fuzz": (*_OPS, "op", "check", "known", "no-known", *_WORKERS, "jobs"),
    "model": ("seed", "out", *_WORKERS),
    "replay": (*_OPS, *_WORKERS),
    "export": (*_OPS, *_CASES),
    "judge": (*_OPS, *_FAULTS, "strict"),
    # It downloads only for --fetch, which as a flag wins over `offline`.
    "backends": (),
    "lint": ("reference",),
    "merge": ("out", "strict"),
    "report": ("strict",),
    **dict.fromkeys(("list", "show", "infer"), ("specs",)),
}
# These run no code that the settings name, so they need not say where that came from.
QUIET = ("list", "show", "infer", "report", "merge")
OPPOSITES = {"strict": "--no-strict", "offline": "--no-offline", "no-known": "--use-known"}
_SETTINGS = f"{__name__}.settings"


def with_settings(command: click.Command) -> click.Command:
    if command.name not in TAKEN:
        return command
    for key, option in _options(command).items():
        if key in OPPOSITES:
            option.secondary_opts = [OPPOSITES[key]]
    # Eager options that are given go before those that are not, so --help needs no readable settings.
    early = partial(click.Option, is_eager=True, expose_value=False)
    extended = copy.copy(command)
    extended.params = [
        *command.params,
        early(["--settings"], type=PATH, metavar="FILE", callback=_load, help="Read these settings."),
        early(["--no-settings"], is_flag=True, callback=_load_none, help="Read no settings file."),
    ]
    extended.callback = partial(_invoke, command)
    return extended


def _options(command: click.Command) -> dict[str, click.Parameter]:
    by_flag = {parameter.opts[0]: parameter for parameter in command.params}
    return {key: by_flag[f"--{key}"] for key in TAKEN[str(command.name)]}


def _load_none(context: click.Context, _: click.Parameter, given: bool) -> None:
    if given:
        context.meta[_SETTINGS], context.default_map = None, None


def _load(context: click.Context, _: click.Parameter, file: Path | None) -> None:
    from opconform.settings.reading import read_settings
    from opconform.settings.search import find_settings

    def warn(text: str) -> None:
        if not context.resilient_parsing:
            click.echo(f"note: {one_line(text)}", err=True)

    if file is None and _SETTINGS in context.meta:
        return
    # While a shell completes a word, there is nowhere to show an error.
    with suppress(*[UsageError] * context.resilient_parsing):
        settings = read_settings(file) if file else find_settings(Path(), warn)
        if settings.path:
            context.meta[_SETTINGS], context.default_map = settings, _defaults(context.command, settings)


def _defaults(command: click.Command, settings: "Settings") -> dict[str, Any]:
    values, defaults = {**settings.values, "known": settings.known}, {}
    for key, option in _options(command).items():
        if (value := values.get(key)) is None:
            continue
        if option.multiple and not isinstance(value, tuple):
            value = (value,)
        if isinstance(option.type, click.Choice):
            # `export` has only some of the checks.
            value = tuple(each for each in value if each in option.type.choices)
        if value != ():
            defaults[str(option.name)] = value
    return defaults


def _invoke(command: click.Command, /, **arguments: Any) -> Any:
    context = click.get_current_context()
    if settings := context.meta.get(_SETTINGS):
        if command.name not in QUIET:
            click.echo(f"Settings: {one_line(str(settings.path))}", err=True)
        used = {
            key: str(option.name)
            for key, option in _options(command).items()
            if key in settings.values and not is_flag_given(str(option.name))
        }
        for key in used:
            settings.verify(key)
        for key, value in settings.backend_options.items():
            given_options(context).setdefault(key, value)
        # Together they mean what the two flags do. The flag --no-known alone drops the settings' files too.
        if {"known", "no-known"} <= used.keys() and arguments["no_known"]:
            context.set_parameter_source("known", ParameterSource.COMMANDLINE)
        if command.name == "lint" and not arguments["paths"]:
            arguments["paths"] = _own_files(settings)
    assert command.callback is not None
    return command.callback(**arguments)


def _own_files(settings: "Settings") -> tuple[Path, ...]:
    """The project's specs and bindings."""
    from opconform.backends.names import BINDING_SUFFIXES

    settings.verify("specs")
    backends = map(Path, settings.values.get("backend", ()))
    bindings = [file for file in backends if file.suffix.lower() in BINDING_SUFFIXES]
    return (*settings.values.get("specs", ()), *bindings)
