"""The mutation test: correct kernels must pass, and their mutants must be caught. See docs/validation.md."""

import platform
import sys
import warnings

import click
from tqdm import tqdm

from benchmarks.mutants.kernels import correct_kernel
from benchmarks.mutants.score import Score
from benchmarks.mutants.trial import run_trial
from benchmarks.page import PAGE, write_block
from opconform.backends import registry
from opconform.backends.protocol import Setup, UnavailableError
from opconform.cases.library import open_library
from opconform.spec.errors import UsageError


@click.command(help=__doc__)
@click.option("--op", "patterns", multiple=True, metavar="GLOB", help="Only these ops.")
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True)
@click.option("--publish", is_flag=True, help=f"Write the figures into docs/{PAGE.name}.")
def main(patterns: tuple[str, ...], seed: int, publish: bool) -> None:
    if publish and (patterns or seed):
        raise click.UsageError("--publish is for the default run: every op, and seed 0")
    # PyTorch warns of valid cases, such as the variance of no elements.
    warnings.filterwarnings("ignore", category=UserWarning, module="opconform.backends.torch")
    library = open_library()
    try:
        specs = [library[op] for op in library.select(patterns)]
        torch = registry.start("torch", Setup(), library)
        work = [(spec, "forward") for spec in specs] + [(s, "gradient") for s in specs if s.differentiable]
        score = Score(
            [
                run_trial(library, spec.op, check, *correct_kernel(spec, check, torch.routes), seed)
                for spec, check in tqdm(work, unit="kernel", disable=None, leave=False)
            ]
        )
    except (UnavailableError, UsageError) as error:
        raise click.UsageError(str(error)) from None
    setting = f"PyTorch {torch.version} on {platform.machine()} ({torch.details['cpu_capability']})"
    report = f"With {setting}, seed {seed}:\n\n{score.report()}"
    click.echo(report)
    if publish:
        write_block("mutation", report)
    sys.exit(0 if score.meets_target else 1)


if __name__ == "__main__":
    main()
