"""`opconform new`."""

import keyword
import re
import shlex
from collections.abc import Collection, Sequence
from pathlib import Path

import click

from opconform.backends.names import BUILT_IN
from opconform.cli.options import PATH
from opconform.report.wording import one_line
from opconform.spec.errors import UsageError

LANGUAGES = ("python", "c", "java")


@click.group("new")
def command() -> None:
    """Write a spec or a backend to start from.

    What it writes works as it is. It never overwrites a file.

    \b
      opconform new spec
      opconform new backend my_kernels --language c
    """


@command.command("spec")
@click.argument("name", default="my_op")
@click.option("--out", "folder", type=PATH, metavar="DIR", help="The folder to write in.  [default: specs]")
def spec(name: str, folder: Path | None) -> None:
    """Write the spec of an op.

    NAME is the op's name, or the path of the file.

    \b
      opconform new spec squared_relu
    """
    from opconform.cases.library import open_library
    from opconform.spec.functions import FUNCTIONS
    from opconform.starters import starter_files

    library = open_library()
    folder, op, file = _place(name, folder, Path("specs"), (".yaml", ".yml"))
    if op in library or op in library.vocabulary.helpers or op in FUNCTIONS:
        raise UsageError(f"'{op}' is built in already: choose another name")
    (text,) = starter_files("spec", op).values()
    path = str(folder / file)
    run = ["opconform", "run", "--specs", path, "--op", op, "--backend", "mnn"]
    _write(folder, {file: text}, [shlex.join(["opconform", "lint", path]), shlex.join(run)])


@command.command("backend")
@click.argument("name", default="my_kernels")
@click.option(
    "--language", type=click.Choice(LANGUAGES, case_sensitive=False), default="python", show_default=True
)
@click.option("--out", "folder", type=PATH, metavar="DIR", help="The folder to write in.  [default: .]")
def backend(name: str, language: str, folder: Path | None) -> None:
    """Write kernels in Python, or in C or Java with their binding.

    \b
      opconform new backend
      opconform new backend fast_ops --language java --out kernels
    """
    from opconform.starters import build_commands, starter_files

    folder, name, file = _place(name, folder, Path(), (".py",) if language == "python" else (".yaml",))
    if name.lower() in BUILT_IN:
        raise UsageError(f"'{name}' is a built-in backend: choose another name")
    texts = starter_files(language, name)
    builds = [
        build if folder == Path() else f"(cd {shlex.quote(str(folder))} && {build})"
        for build in build_commands(texts)
    ]
    _write(folder, texts, [*builds, shlex.join(["opconform", "run", "--backend", str(folder / file)])])


def _place(given: str, folder: Path | None, default: Path, suffixes: Sequence[str]) -> tuple[Path, str, str]:
    """The folder, the name and the file's name. `given` is a bare name, or a path."""
    path = Path(given)
    name = path.stem if path.suffix in suffixes else path.name
    if not re.fullmatch("[A-Za-z][A-Za-z0-9_]*", name) or keyword.iskeyword(name):
        raise UsageError(
            f"'{name}' cannot be a name: use a letter, then letters, digits and _, and no keyword"
        )
    parent = (folder or (default if given == name else Path())) / path.parent
    return parent, name, path.name if path.suffix else f"{name}{suffixes[0]}"


def _write(folder: Path, texts: dict[str, str], next_steps: Collection[str]) -> None:
    from opconform.starters import write_new

    write_new(folder, texts)
    click.echo(one_line(f"Wrote {' and '.join(str(folder / name) for name in texts)}. Next:"))
    for step in next_steps:
        click.echo(f"  {one_line(step)}")
