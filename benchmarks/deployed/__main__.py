"""Check real models on correct runtimes, and with planted faults. It writes into the page on validation."""

import os
import random
import sys
import tempfile
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import TypeVar

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import click

from benchmarks.deployed.planting import EPSILON, SCALE, WEIGHT, Faulty, Plant, sites
from benchmarks.deployed.zoo import real_models
from benchmarks.page import table, write_block
from opconform.backends.onnx.importing import feeds_for, read_model
from opconform.modes.model.checking import ModelRequest, check_model
from opconform.modes.model.evaluating import Reference
from opconform.modes.model.examining import examine
from opconform.modes.model.pieces import Piece, whole_piece
from opconform.modes.model.placing import Search
from opconform.modes.model.survey import survey
from opconform.plan import Request
from opconform.results.verdicts import FAILURES, GOOD
from opconform.runner import open_session
from opconform.workers import Supervisor

Result = TypeVar("Result")
RUNTIMES = ("onnxruntime", "openvino")
LEAST_SHARE = 0.95
TIMEOUT = 60
# The relative errors that are tried for the smallest that is caught.
LADDER = (1e-2, 3e-3, 1e-3, 3e-4, 1e-4, 3e-5, 1e-5, 3e-6, 1e-6, 3e-7, 1e-7)
CAUGHT, LISTED, MISSED = "placed, and the model fails", "placed, but within the outputs' rounding", "missed"


def on_correct_runtime(file: Path, backend: str, seeds: int) -> tuple[bool, str]:
    verdicts, worst, listed = Counter[str](), 0.0, 0
    for seed in range(seeds):
        model = check_model(ModelRequest(file), Request([backend], seed=seed, timeout=TIMEOUT)).model
        assert model
        verdicts[model.verdict] += 1
        worst = max(worst, *(each.ratio or 0 for each in (*model.outputs, *model.pieces)), 0)
        listed += len(model.faults)
    shown = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
    return set(verdicts).issubset(GOOD), f"{shown}; {worst:.2g}" + f"; {listed} faults listed" * bool(listed)


def _with_runtime(file: Path, work: Callable[[Faulty, Piece], Result]) -> Result:
    model = read_model(file)
    whole = whole_piece(model, feeds_for(model, {}, {}, seed=0))
    with open_session(Request(RUNTIMES[:1], ops=("add",), timeout=TIMEOUT)) as session:
        (route,) = (each for each in session.plan.backends[RUNTIMES[0]].graph_routes if each.deployed)
        launch, reference = (
            replace(session.launches[RUNTIMES[0]], poison=0),
            Reference(session.plan.library, model),
        )

        def supervised(supervisor: Supervisor, _: None) -> Result:
            return work(Faulty(reference, supervisor, launch, route, TIMEOUT), whole)

        return session.pool.map(supervised, [None])[0]


def _drawn(whole: Piece, count: int) -> Iterator[Plant]:
    """The kinds take turns, and each goes to a random node."""
    by_kind, chance = defaultdict(list), random.Random(0)
    for plant in sites(whole):
        by_kind[plant.kind].append(plant)
    shuffled = [chance.sample(plants, len(plants)) for _, plants in sorted(by_kind.items())]
    return islice(filter(None, chain.from_iterable(zip_longest(*shuffled))), count)


def outcome_of(runtime: Faulty, whole: Piece, plant: Plant) -> str:
    """It is placed if the only fault that is named has that node."""
    found = examine(replace(runtime, plant=plant), whole, lambda stage, step: None)
    named = [[step.position for step in place] for fault in found.search.faults for place in fault.places]
    outcome = MISSED
    if len(named) == 1 and plant.position in named[0]:
        outcome = CAUGHT if found.verdict in FAILURES and found.blamed else LISTED
    ratio = found.deciding.ratio
    click.echo(
        f"  {plant.kind} at {whole.steps[plant.position].name}: {outcome}, {ratio:.3g} times the noise"
    )
    return outcome


def smallest_caught(runtime: Faulty, whole: Piece) -> str:
    """In the weight or scale that is in the middle of the model."""
    every = list(sites(whole))
    scales = [plant for plant in every if plant.kind == SCALE]
    matrices = [
        each for each in every if each.kind == WEIGHT and whole.constants[str(each.constant)].ndim > 1
    ]
    plant = (scales or matrices)[len(scales or matrices) // 2]
    surveyed = survey(runtime.reference, whole, runtime.stand_in, lambda step: None)

    def is_missed(error: float) -> bool:
        faulty = replace(runtime, plant=plant._replace(factor=1 + error))
        return not Search(faulty, whole, surveyed, lambda stage, step: None).tried(whole).failed

    caught = LADDER[: bisect_left(LADDER, True, key=is_missed)]
    return f"a {plant.kind} off by {caught[-1]:.0e}" if caught else "none"


def planted(file: Path, count: int) -> tuple[Counter[tuple[str, str]], str]:
    def work(runtime: Faulty, whole: Piece) -> tuple[Counter[tuple[str, str]], str]:
        outcomes = Counter((plant.kind, outcome_of(runtime, whole, plant)) for plant in _drawn(whole, count))
        return outcomes, smallest_caught(runtime, whole)

    return _with_runtime(file, work)


@click.command(help=__doc__)
@click.option("--seeds", default=10, help="For each model and runtime. With 0, that table is left as it is.")
@click.option("--faults", default=12, help="For each model. With 0, that table is left as it is.")
def main(seeds: int, faults: int) -> None:
    correct_rows, fault_rows, total, met = [], [], Counter[str](), True
    with tempfile.TemporaryDirectory() as folder:
        for name, file in real_models(Path(folder)):
            if seeds:
                verdicts = [on_correct_runtime(file, backend, seeds) for backend in RUNTIMES]
                met = met and verdicts[0][0]
                correct_rows.append((name, *(shown for _, shown in verdicts)))
                click.echo(correct_rows[-1])
            if faults:
                outcomes, smallest = planted(file, faults)
                fault_rows.append(
                    (name, *(_share(outcomes, kind) for kind in (WEIGHT, SCALE, EPSILON)), smallest)
                )
                click.echo(fault_rows[-1])
                total.update(outcome for _, outcome in outcomes.elements())
    if seeds:
        write_block("correct runtimes", table(["Model", "ONNX Runtime", "OpenVINO"], correct_rows))
    if faults:
        header = [
            "Model",
            "A weight 0.1% off",
            "A scale 2% off",
            "A wrong epsilon",
            "The smallest error caught",
        ]
        summary = "; ".join(f"{total[each]} {each}" for each in (CAUGHT, LISTED, MISSED))
        write_block("planted faults", f"{table(header, fault_rows)}\nOf {total.total()}: {summary}.\n")
        met = met and total[CAUGHT] + total[LISTED] >= LEAST_SHARE * total.total()
    sys.exit(0 if met else 1)


def _share(outcomes: Counter[tuple[str, str]], kind: str) -> str:
    tried = sum(count for (each, _), count in outcomes.items() if each == kind)
    return f"{tried - outcomes[kind, MISSED]} of {tried} ({outcomes[kind, CAUGHT]})" if tried else ""


if __name__ == "__main__":
    main()
