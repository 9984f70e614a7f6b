"""Start ND4J."""

from functools import partial

from opconform.backends.jvm.launching import find_jvm
from opconform.backends.jvm.objects import java
from opconform.backends.nd4j import upkeep
from opconform.backends.nd4j.download import class_path_digest, locked_digest, nd4j_jars
from opconform.backends.nd4j.graph_route import graph_route
from opconform.backends.nd4j.jvm import loaded_version, nd4j, start_jvm
from opconform.backends.nd4j.reproducer.nd4j_program import graph_reproducer, nd4j_launch, reproducer
from opconform.backends.nd4j.table import LACKS, ROUTES
from opconform.backends.protocol import Backend, Setup


def start(setup: Setup) -> Backend:
    # Look for Java first: without it, the download would be wasted.
    jvm, jars = find_jvm("ND4J"), nd4j_jars(setup)
    start_jvm(jvm, jars, more_options=upkeep.OPTIONS)
    upkeep.tune()
    digest, version = class_path_digest(jars), loaded_version()
    details = {"sha256": digest, "java": java("java.lang.System").getProperty("java.runtime.version")}
    launch = nd4j_launch(jvm, jars)
    return Backend(
        "nd4j",
        version,
        ROUTES,
        details,
        LACKS,
        _unbound,
        digest == locked_digest(),
        partial(reproducer, launch, version),
        graph_routes=(graph_route(partial(graph_reproducer, launch, version)),),
    )


def _unbound() -> list[str]:
    """The custom ops that no route calls by name. An op has one hash under all of its names."""
    hashes = {name: op.getHash() for name, op in nd4j().getExecutioner().getCustomOperations().items()}
    bound = {hashes.get(route.name) for route in ROUTES}
    return sorted(name for name, op_hash in hashes.items() if op_hash not in bound)
