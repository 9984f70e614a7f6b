"""Each command's options, from the command itself."""

import click

from opconform.cli.main import main
from opconform.report.markup import fenced, page


def commands() -> str:
    group, blocks = click.Context(main, info_name="opconform", terminal_width=100), []
    for name in main.list_commands(group):
        command = main.get_command(group, name)
        assert command
        blocks += [f"### `opconform {name}`", fenced(command.get_help(click.Context(command, group, name)))]
    return page(blocks)
