"""The mutation test: correct kernels must pass, and their mutants must be caught."""

import multiprocessing
import os
import platform
import random
import sys
import warnings
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

import click
from tqdm import tqdm

from benchmarks.mutants.kernels import correct_kernel
from benchmarks.mutants.score import Score
from benchmarks.mutants.trial import Trial, run_trial
from benchmarks.page import PAGE, write_block
from opconform.backends import registry
from opconform.backends.protocol import Backend, Setup, UnavailableError
from opconform.cases.library import open_library
from opconform.spec.combinations import is_combined
from opconform.spec.errors import UsageError
from opconform.spec.library import SpecLibrary
from opconform.spec.model import Spec

HALF_DTYPES = ("float16", "bfloat16")
# An op, a check and a dtype.
Task = tuple[str, str, str]


@cache
def _started() -> tuple[SpecLibrary, Backend]:
    # PyTorch warns of valid cases, such as the variance of no elements.
    warnings.filterwarnings("ignore", category=UserWarning, module="opconform.backends.torch")
    library = open_library()
    return library, registry.start("torch", Setup(), library)


def _setting() -> str:
    _, torch = _started()
    return f"PyTorch {torch.version} on {platform.machine()} ({torch.details['cpu_capability']})"


def _run(seed: int, task: Task) -> Trial:
    (library, torch), (op, check, dtype) = _started(), task
    return run_trial(library, op, check, dtype, correct_kernel(library[op], check, torch.routes), seed)


def _tasks(spec: Spec, seed: int) -> Iterator[Task]:
    """Each kernel runs in its main dtype and, to save time, in one of the two 16-bit ones."""
    halves = [dtype for dtype in map(spec.completed, HALF_DTYPES) if dtype in spec.dtypes]
    random.Random(f"{spec.op} {seed}").shuffle(halves)
    for turn, check in enumerate(["forward", "gradient"] if spec.differentiable else ["forward"]):
        yield spec.op, check, spec.main_dtype
        if halves:
            yield spec.op, check, halves[turn % len(halves)]
    # An op on pairs of integers also runs in one other combination.
    others = [dtype for dtype in spec.dtypes if is_combined(dtype) and dtype != spec.main_dtype]
    if others and not halves:
        yield spec.op, "forward", random.Random(f"{spec.op} {seed}").choice(others)


@click.command(help=__doc__)
@click.option("--op", "patterns", multiple=True, metavar="GLOB", help="Only these ops.")
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True)
@click.option("--jobs", type=click.IntRange(min=1), default=min(os.cpu_count() or 1, 8), help="Processes.")
@click.option("--publish", is_flag=True, help=f"Write the figures into docs/{PAGE.name}.")
def main(patterns: tuple[str, ...], seed: int, jobs: int, publish: bool) -> None:
    if publish and patterns:
        raise click.UsageError("--publish is for a run of every op")
    # The processes already run side by side. They read this when they import NumPy.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    library = open_library()
    try:
        tasks = [task for op in library.select(patterns) for task in _tasks(library[op], seed)]
        with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn")) as pool:
            setting, trials = (
                pool.submit(_setting).result(),
                pool.map(partial(_run, seed), tasks, chunksize=4),
            )
            score = Score(list(tqdm(trials, total=len(tasks), unit="trial", disable=None, leave=False)))
    except (UnavailableError, UsageError) as error:
        raise click.UsageError(str(error)) from None
    report = f"With {setting}, seed {seed}:\n\n{score.report()}"
    for survivor in score.survivors:
        click.echo(f"Survived: {survivor}")
    click.echo(report)
    if publish:
        write_block("mutation", report)
    sys.exit(0 if score.meets_target else 1)


if __name__ == "__main__":
    main()
