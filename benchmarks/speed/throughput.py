"""Forward cases a second, beside other suites and between backends."""

from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from statistics import fmean

from benchmarks.speed.batches import Lap, forward_lap, median_lap, one_core
from benchmarks.speed.figure import Figure
from benchmarks.speed.rivals import OPS, Timing, onnx_node_loop, opinfo_loop
from opconform.plan import Request

LAPS = 5
# Enough for the JVM to compile its hot code.
JVM_WARM_UP = 200

Loop = Callable[[], Timing]


def against_torch() -> Iterator[Figure]:
    public, bare = _timings(opinfo_loop, partial(opinfo_loop, bare=True))
    alike, first, unfiltered = _laps_beside(bare, "torch")
    yield Figure("opconform on `torch`", _sized_text(alike))
    yield Figure("Its first series alone", _sized_text(first))
    yield Figure("The first series, at all its sizes", _sized_text(unfiltered))
    yield Figure("OpInfo's `sample_inputs`, NumPy reference and `assert_close`", _sized_text(public))
    yield Figure("The bare loop, without `sample_inputs`' stack search and reseeding", _sized_text(bare))
    yield _ratio("The first series at all its sizes, over OpInfo", unfiltered, public, 3)
    yield _ratio("opconform over OpInfo", alike, public, 3)
    yield _ratio("opconform over the bare loop", alike, bare, 2)
    yield _ratio("The first series over the bare loop", first, bare)


def against_onnx() -> Iterator[Figure]:
    (theirs,) = _timings(onnx_node_loop)
    alike, first, unfiltered = _laps_beside(theirs, "onnxruntime")
    yield Figure("opconform on `onnxruntime`", _sized_text(alike))
    yield Figure("Its first series alone", _sized_text(first))
    yield Figure("The first series, at all its sizes", _sized_text(unfiltered))
    yield Figure("ONNX's node tests", _sized_text(theirs))
    yield _ratio("The first series at all its sizes, over the node tests", unfiltered, theirs, 1)
    yield _ratio("opconform over the node tests", alike, theirs, 4)
    yield _ratio("The first series over the node tests", first, theirs)


def nd4j_against_mnn() -> Iterator[Figure]:
    laps = {backend: _lap(backend, JVM_WARM_UP, 3) for backend in ("nnacl", "mnn", "nd4j")}
    each = {backend: lap.seconds / lap.trials for backend, lap in laps.items()}
    for backend, lap in laps.items():
        yield Figure(f"`{backend}`", f"{each[backend] * 1e6:.0f} µs a trial; {_rate_text(lap)}")
    for unit, ratio in (
        ("trial", each["nd4j"] / each["mnn"]),
        ("case", _rate(laps["mnn"]) / _rate(laps["nd4j"])),
    ):
        yield Figure(f"`nd4j` over `mnn`, time a {unit}", f"{ratio:.1f} times", "at most 4", ratio <= 4)


def _laps_beside(theirs: Timing, backend: str) -> tuple[Lap, Lap, Lap]:
    """Every series and the first alone, at the other suite's sizes; and the first at all its sizes."""
    largest = max(theirs.sizes)
    return _lap(backend, largest=largest, further=True), _lap(backend, largest=largest), _lap(backend)


def _lap(
    backend: str, warm_up: int = 5, laps: int = LAPS, largest: int | None = None, further: bool = False
) -> Lap:
    return median_lap([forward_lap(Request([backend], OPS), warm_up, largest, further) for _ in range(laps)])


def _timings(*loops: Loop) -> list[Timing]:
    """In a process of their own, as ours have."""
    with one_core(), ProcessPoolExecutor(1, get_context("spawn")) as process:
        return [process.submit(loop).result() for loop in loops]


def _rate(lap: Lap | Timing) -> float:
    return lap.cases / lap.seconds


def _rate_text(lap: Lap) -> str:
    return f"{_rate(lap):,.0f} cases/s, with {lap.trials / lap.cases:.1f} trials a case"


def _sized_text(lap: Lap | Timing) -> str:
    sizes = f"{fmean(lap.sizes):,.0f} elements on average, and {max(lap.sizes):,} at most"
    return f"{_rate(lap):,.0f} cases/s; {len(lap.sizes):,} cases, of {sizes}"


def _ratio(measure: str, ours: Lap, theirs: Timing, least: int = 0) -> Figure:
    ratio = _rate(ours) / _rate(theirs)
    return Figure(measure, f"{ratio:.2f} times", f"at least {least}" if least else "", ratio >= least)
