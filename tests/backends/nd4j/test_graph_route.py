from threading import Event

import numpy as np
import pytest

from opconform.backends.nd4j.lowering import InexpressibleError, lowered
from opconform.cases.graph_cases import case_of_nodes
from opconform.checks import Trial
from opconform.graphs.graph import Node
from opconform.plan import Request
from opconform.spec.inference import complete_attrs
from opconform.workers import Launch, Reproduce, Supervisor

RNG = np.random.default_rng(0)
ARRAYS = {
    "image": RNG.random((2, 3, 4, 6), np.float32),
    "kernel": RNG.random((5, 3, 1, 2), np.float32),
    "depthwise": RNG.random((3, 1, 2, 2), np.float32),
    "matrix": RNG.random((6, 2), np.float32),
    "indices": np.array([0, 2, 1]),
    "off_on": np.array([3, 7], np.float32),
}


@pytest.fixture(scope="module")
def case_of(library):
    def case_of(calls, constants=()):
        """Every result is an output."""
        nodes = [
            Node(op, tuple(inputs.split()), tuple(outputs.split()), complete_attrs(library[op], attrs))
            for op, inputs, outputs, attrs in calls
        ]
        outputs = [name for node in nodes for name in node.outputs]
        return case_of_nodes(library, "conv2d", nodes, ARRAYS, constants, outputs)

    return case_of


@pytest.fixture(scope="module")
def trial_of_representations(case_of):
    calls = [
        ("conv2d", "image kernel", "fed_weights", {}),
        ("conv2d", "image depthwise", "constant_weights", {"groups": 3}),
        ("space_to_batch", "image", "blocks", {"block_shape": (2, 2)}),
        ("matmul", "image matrix", "dense", {}),
        ("add", "dense dense", "twice", {}),
        ("top_k", "image", "largest places", {"k": 1}),
        ("one_hot", "indices off_on", "hot", {"depth": 3}),
    ]
    return Trial(case_of(calls, ("depthwise", "matrix", "off_on")), "fused", "SameDiff")


@pytest.fixture(scope="module")
def supervisor(describe):
    describe("nd4j")
    supervisor = Supervisor(Request.timeout, Event())
    yield supervisor
    supervisor.close()


def test_a_graph_passes_with_its_tensors_in_nd4js_representations(supervisor, trial_of_representations):
    (record,) = supervisor.replay(Launch("nd4j"), [trial_of_representations], fresh=False)
    assert record.outcome(None).verdict == "pass", record.outcome(None).message


def test_the_reproducer_of_a_right_graph_passes(supervisor, trial_of_representations, run_reproducer):
    written = supervisor.worker(Launch("nd4j")).reproduce(Reproduce(trial_of_representations, "fault-1", ""))
    done = run_reproducer(written)
    assert (done.returncode, done.stdout.splitlines()[-1:]) == (0, ["OK: the answer is right"]), done.stderr


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (("conv2d", "image kernel", "y", {"pads": (1, 0, 0, 0)}), "both sides of an axis"),
        (("conv2d", "image depthwise", "y", {"groups": 3}), "only a constant"),
        (("one_hot", "indices off_on", "y", {"depth": 3}), "is not constant"),
        (("gelu", "image", "y", {}), "no class"),
    ],
)
def test_what_no_class_takes_is_declared_in_advance(case_of, call, reason):
    with pytest.raises(InexpressibleError, match=reason):
        lowered(case_of([call]).graph)
