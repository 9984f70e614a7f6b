"""The reproducer of any ND4J route, written from the row that the route was made from."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from opconform.backends.jvm.dtypes import JAVA_NAMES
from opconform.backends.jvm.launching import launcher
from opconform.backends.jvm.reproducer.frame import JavaCommand, Parts, earlier_call, program
from opconform.backends.jvm.reproducer.members import java_file
from opconform.backends.nd4j import eager, samediff
from opconform.backends.nd4j.binding import Nd4jBinding
from opconform.backends.nd4j.graph_route import NAME
from opconform.backends.nd4j.jvm import ONE_THREAD, unpacking_folder
from opconform.backends.nd4j.representation import UNMOVED, Move
from opconform.backends.nd4j.reproducer import eager as written_eager
from opconform.backends.nd4j.reproducer import samediff as written_samediff
from opconform.backends.nd4j.reproducer.graph_route import written_graph
from opconform.backends.nd4j.reproducer.statements import OpWriter
from opconform.backends.protocol import Demonstration, Expected, GraphDemonstration, Route
from opconform.cases.case import earlier_cotangents
from opconform.graphs.graph import Graph
from opconform.results.model import Reproducer

NATIVE_OPS = "org.nd4j.nativeblas.NativeOpsHolder"
# Each function that runs a route has a namesake that writes its calls out.
_WRITERS = {eager.__name__: written_eager, samediff.__name__: written_samediff}


def nd4j_launch(jvm: str, jars: Sequence[Path]) -> JavaCommand:
    """The jars are all those of one folder."""
    options = [f"-Dorg.bytedeco.javacpp.cachedir={unpacking_folder()}"]
    return JavaCommand(launcher(jvm), [jars[0].parent / "*"], options, ONE_THREAD)


def reproducer(launch: JavaCommand, version: str, demonstration: Demonstration) -> Reproducer:
    route, call = demonstration.route, demonstration.call
    run = (route.twin or route).run
    assert isinstance(run, partial)
    binding, entry, layout, *_ = (*run.args, "c")
    held = binding.holding(call)
    inputs, dy = held.inputs_there(call.inputs), held.cotangents_there(call.dy)
    java = OpWriter(layout, inputs, dy, demonstration.labels)
    java.listing.seeds = demonstration.seeds
    write = getattr(_WRITERS[run.func.__module__], run.func.__name__)
    write(java, binding, entry, call)
    if earlier := demonstration.earlier:
        before = held.inputs_there(earlier)
        first = OpWriter(layout, before, list(earlier_cotangents(dy)), java.labels, java.listing)
        write(first, binding, entry, replace(call, inputs=earlier, dy=earlier_cotangents(call.dy)))
        java.setup += earlier_call(first.setup, first.call)
    is_gradient = demonstration.route.kind == "gradient"
    expected = tuple(
        y and _moved(y, held.inputs.get(position, UNMOVED) if is_gradient else held.of_output(position))
        for position, y in enumerate(demonstration.expected)
    )
    # Making an array loads ND4J. That must happen before the calls, where a failure is no refusal.
    setup = java.setup or ["Nd4j.getExecutioner();"]
    if route.twin:
        setup = [
            *setup,
            f"Nd4j.getEnvironment().setMaxMasterThreads({route.threads});",
            f"{NATIVE_OPS}.getInstance().getDeviceNativeOps().setOmpNumThreads({route.threads});",
        ]
    parts = _parts(version, setup, java, _reader(route), partial(_dtype_name, binding, is_gradient))
    return program(replace(demonstration, expected=expected), parts, launch)


def graph_reproducer(launch: JavaCommand, version: str, shown: GraphDemonstration) -> Reproducer:
    # Only a route that reads ONNX is given the name of a file.
    assert isinstance(shown.graph, Graph)
    java = written_graph(shown.graph, shown.feeds)
    parts = _parts(version, java.setup, java, "read", lambda _, dtype: JAVA_NAMES[dtype])
    return program(shown.as_one_call(", ".join(shown.graph.ops), NAME), parts, launch)


def _parts(
    version: str, setup: Sequence[str], java: OpWriter, reader: str, dtype_name: Callable[[int, str], str]
) -> Parts:
    return Parts(
        f"org.nd4j:nd4j-native-platform:{version} from Maven, with its dependencies.",
        setup,
        java.call,
        f"answer.stream().map(Reproducer::{reader}).toList()",
        java.listing,
        _members(uses_half="HALF" in "".join([*setup, *java.call])),
        dtype_name,
    )


def _reader(route: Route) -> str:
    """The method of Tensors.java that reads one of its results."""
    if route.kind != "infer":
        return "read"
    return "readType" if route.checks_dtypes else "readShape"


def _moved(expected: Expected, move: Move) -> Expected:
    """With its elements in ND4J's order."""
    arrays = {name: getattr(expected, name) for name in ("value", "low", "high", "judged", "listed")}
    moved: dict[str, Any] = {name: move.there(array) for name, array in arrays.items() if array is not None}
    return replace(expected, shape=move.shape_there(expected.shape), **moved)


def _dtype_name(binding: Nd4jBinding, is_gradient: bool, position: int, dtype: str) -> str:
    may_be_narrow = position == binding.held.narrow_indices and not is_gradient
    return f"{JAVA_NAMES[dtype]} or INT" if may_be_narrow else JAVA_NAMES[dtype]


def _members(uses_half: bool) -> str:
    """Java 17 has no float16, and most programs can do without the conversions."""
    source = java_file(__file__, "Tensors.java")
    return source if uses_half else re.sub(r" *case HALF .*\n", "", source)
