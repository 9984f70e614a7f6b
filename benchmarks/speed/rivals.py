"""Other suites' loops, timed in the calling process on one thread."""

import os
import time
import warnings
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

SECONDS = 2.0
# By our name: PyTorch's OpInfo, and ONNX's op.
NAMES = {
    "add": ("add", "Add"),
    "subtract": ("sub", "Sub"),
    "multiply": ("mul", "Mul"),
    "maximum": ("maximum", "Max"),
    "minimum": ("minimum", "Min"),
    "abs": ("abs", "Abs"),
    "exp": ("exp", "Exp"),
    "log": ("log", "Log"),
    "sqrt": ("sqrt", "Sqrt"),
    "tanh": ("tanh", "Tanh"),
    "sigmoid": ("sigmoid", "Sigmoid"),
    "reduce_sum": ("sum", "ReduceSum"),
    "reduce_mean": ("mean", "ReduceMean"),
    "reduce_max": ("amax", "ReduceMax"),
}
OPS = tuple(NAMES)
# The OpInfo of mul has no reference, and that of sigmoid has one only where SciPy is installed.
MISSING_REFERENCES: dict[str, Callable[..., Any]] = {
    "mul": np.multiply,
    "sigmoid": lambda x: 1 / (1 + np.exp(-x)),
}


class Timing(NamedTuple):
    cases: int
    # Of CPU time.
    seconds: float
    # For each case of a round, the elements of its largest input.
    sizes: list[int]


def opinfo_loop(ops: Sequence[str] = OPS, bare: bool = False) -> Timing:
    """Draw PyTorch's float32 samples, run them, and compare them with NumPy by `assert_close`.

    `bare` leaves out what `sample_inputs` does besides drawing: it searches the stack for the running test,
    and seeds every generator before each sample.
    """
    import torch
    from torch.testing._internal.common_methods_invocations import op_db

    torch.set_num_threads(1)
    by_name = {info.name: info for info in op_db if not info.variant_test_name}
    infos = [by_name[NAMES[op][0]] for op in ops]

    def one_round() -> int:
        cases = 0
        for info in infos:
            reference = info.ref or MISSING_REFERENCES[info.name]
            for sample in (
                info.sample_inputs_func(info, "cpu", torch.float32, False)
                if bare
                else info.sample_inputs("cpu", torch.float32)
            ):
                arrays = sample.numpy()
                got = info.op(sample.input, *sample.args, **sample.kwargs)
                expected = torch.as_tensor(reference(arrays.input, *arrays.args, **arrays.kwargs))
                torch.testing.assert_close(got, expected, equal_nan=True, check_dtype=False)
                cases += 1
        return cases

    torch.manual_seed(0)
    samples = (each for info in infos for each in info.sample_inputs_func(info, "cpu", torch.float32, False))
    sizes = [max(x.numel() for x in (each.input, *each.args) if torch.is_tensor(x)) for each in samples]
    return Timing(*_timed(one_round), sizes)


def onnx_node_loop(ops: Sequence[str] = OPS) -> Timing:
    """Run ONNX's float32 node tests on ONNX Runtime as its backend runner does: session, run, compare."""
    # Before the import, which would start it.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime.backend
    from onnx.backend.test.case.node import collect_testcases
    from onnx.backend.test.runner import Runner

    # ONNX computes its expected outputs on import, some by overflowing on purpose.
    with warnings.catch_warnings(action="ignore"):
        collected = collect_testcases()
    op_types = {NAMES[op][1] for op in ops}
    tests: list[Any] = [
        test
        for test in collected
        if test.model and len(test.model.graph.node) == 1 and "_expanded" not in test.name
        if test.model.graph.node[0].op_type in op_types
        if test.data_sets and np.asarray(test.data_sets[0][0][0]).dtype == np.float32
    ]

    def one_round() -> int:
        for test in tests:
            session = onnxruntime.backend.prepare(
                test.model, "CPU", intra_op_num_threads=1, inter_op_num_threads=1
            )
            ((inputs, expected),) = test.data_sets
            Runner.assert_similar_outputs(expected, session.run(list(inputs)), test.rtol, test.atol)
        return len(tests)

    return Timing(*_timed(one_round), [max(map(np.size, test.data_sets[0][0])) for test in tests])


def _timed(one_round: Callable[[], int]) -> tuple[int, float]:
    with warnings.catch_warnings(action="ignore"):
        one_round()
        cases, start = 0, time.process_time()
        while (seconds := time.process_time() - start) < SECONDS:
            cases += one_round()
    return cases, seconds
