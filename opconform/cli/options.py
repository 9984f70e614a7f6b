"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])
PATH = click.Path(path_type=Path)


def library_options(command: Command) -> Command:
    for option in (
        click.option("--nd4j-jars", type=PATH, metavar="DIR", help="Test the ND4J jars in this folder."),
        click.option("--nnacl-library", type=PATH, metavar="FILE", help="Test this build of libnnacl."),
        click.option("--offline", is_flag=True, help="Download nothing."),
    ):
        command = option(command)
    return command
