"""Forward cases a second, beside other suites and between backends."""

from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from benchmarks.speed.batches import Lap, forward_lap, median_lap, one_core
from benchmarks.speed.figure import Figure
from benchmarks.speed.rivals import OPS, onnx_node_loop, opinfo_loop
from opconform.plan import Request

LAPS = 5
# Enough for the JVM to compile its hot code.
JVM_WARM_UP = 200

Loop = Callable[[], tuple[int, float]]


def against_torch() -> Iterator[Figure]:
    (public, bare), ours = _rates(opinfo_loop, partial(opinfo_loop, bare=True)), _lap("torch")
    yield Figure("opconform on `torch`", _rate_text(ours))
    yield Figure("OpInfo's `sample_inputs`, NumPy reference and `assert_close`", f"{public:,.0f} cases/s")
    yield _ratio("opconform over OpInfo", ours, public, 3)
    yield Figure("The same loop without `sample_inputs`' stack search and reseeding", f"{bare:,.0f} cases/s")


def against_onnx() -> Iterator[Figure]:
    (theirs,), ours = _rates(onnx_node_loop), _lap("onnxruntime")
    yield Figure("opconform on `onnxruntime`", _rate_text(ours))
    yield Figure("ONNX's node tests", f"{theirs:,.0f} cases/s")
    yield _ratio("opconform over the node tests", ours, theirs, 1)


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


def _lap(backend: str, warm_up: int = 5, laps: int = LAPS) -> Lap:
    return median_lap([forward_lap(Request([backend], OPS), warm_up) for _ in range(laps)])


def _rates(*loops: Loop) -> list[float]:
    """In a process of their own, as ours have."""
    with one_core(), ProcessPoolExecutor(1, get_context("spawn")) as process:
        return [cases / seconds for cases, seconds in (process.submit(loop).result() for loop in loops)]


def _rate(lap: Lap) -> float:
    return lap.cases / lap.seconds


def _rate_text(lap: Lap) -> str:
    return f"{_rate(lap):,.0f} cases/s, with {lap.trials / lap.cases:.1f} trials a case"


def _ratio(measure: str, ours: Lap, theirs: float, least: int) -> Figure:
    ratio = _rate(ours) / theirs
    return Figure(measure, f"{ratio:.1f} times", f"at least {least}", ratio >= least)
