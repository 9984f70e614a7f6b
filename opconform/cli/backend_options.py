"""The flags that backends declare. Their values are gathered in the context, and not passed to a command."""

import copy
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import click

from opconform.backends.declaration import Option
from opconform.backends.protocol import Setup, UnavailableError
from opconform.backends.registry import built_in_options, installed_options


def given_options(context: click.Context) -> dict[str, Any]:
    """By key."""
    return context.meta.setdefault(__name__, {})


def setup_from(offline: bool) -> Setup:
    return Setup.of(given_options(click.get_current_context()), offline)


def _keep(option: Option, context: click.Context, _: click.Parameter, text: str | None) -> None:
    if text is not None:
        given_options(context)[option.key] = option.value(text)


def _flag(option: Option) -> click.Option:
    return click.Option(
        [f"--{option.key}"],
        # click.Path makes a shell complete it.
        type=click.Path() if option.files else str,
        metavar=option.metavar,
        help=option.help,
        expose_value=False,
        callback=partial(_keep, option),
    )


def with_backend_options(command: click.Command, args: Sequence[str], completing: bool) -> click.Command:
    """A command that starts backends gets the built-in ones' flags, and those that its arguments ask for."""
    flags = {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)}
    if "--offline" not in flags:
        return command
    options = {f"--{option.key}": option for option in built_in_options()}
    listing = completing or not {"-h", "--help"}.isdisjoint(args)
    for word in args:
        flag, _, value = word.partition("=")
        if listing:
            # The word may be a backend's name.
            with suppress(UnavailableError):
                options |= {f"--{each.key}": each for each in installed_options(f"{value or word}-")}
        elif flag.startswith("--") and flag not in {*flags, *options}:
            options |= {f"--{each.key}": each for each in installed_options(flag.removeprefix("--"))}
    extended = copy.copy(command)
    extended.params = [*command.params, *(_flag(options[flag]) for flag in options if flag not in flags)]
    return extended
