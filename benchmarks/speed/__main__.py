"""Measure speed, scale and endurance. It needs Linux, and two idle cores."""

import platform
import sys
from collections.abc import Callable, Iterator
from importlib.metadata import version

import click

from benchmarks.page import PAGE, write_block
from benchmarks.speed import commands, deployed, growth, scaling, throughput, whole_runs
from benchmarks.speed.figure import Figure, figures_table
from opconform.plan import processor

SPEED_PAGE = PAGE.with_name("speed.md")
BENCHMARKS: dict[str, Callable[[], Iterator[Figure]]] = {
    "default": whole_runs.default_run,
    "make-run": whole_runs.make_run,
    "one-op": whole_runs.one_op,
    "commands": commands.commands,
    "torch": throughput.against_torch,
    "onnxruntime": throughput.against_onnx,
    "nd4j": throughput.nd4j_against_mnn,
    "model": deployed.against_polygraphy,
    "depth": deployed.depth,
    "jobs": scaling.jobs,
    "cases": scaling.cases,
    "sizes": scaling.sizes,
    "tenfold-tensor": growth.tensor,
    "tenfold-model": growth.model,
    "tenfold-rules": growth.rules,
    "tenfold-report": growth.report,
    "million": whole_runs.millions,
}


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(BENCHMARKS)))
@click.option("--publish", is_flag=True, help=f"Write the figures into docs/{SPEED_PAGE.name}.")
def main(names: tuple[str, ...], publish: bool) -> None:
    cpu, met = processor(), True
    packages = ", ".join(f"{name} {version(name)}" for name in ("numpy", "torch", "onnxruntime"))
    machine = f"Measured on {cpu.model} ({cpu.isa}), with Python {platform.python_version()}, {packages}.\n"
    click.echo(machine)
    if publish:
        write_block("machine", machine, SPEED_PAGE)
    for name in names or BENCHMARKS:
        figures = list(BENCHMARKS[name]())
        met = met and all(figure.met for figure in figures)
        click.echo(f"{name}\n{figures_table(figures)}")
        if publish:
            write_block(name, figures_table(figures), SPEED_PAGE)
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
