"""Start the JVM for a binding that calls ND4J's ops."""

from collections.abc import Sequence
from pathlib import Path

from opconform.backends.bindings.java.class_path import files_in, has_class
from opconform.backends.nd4j.download import nd4j_jars
from opconform.backends.nd4j.jvm import start_jvm
from opconform.backends.protocol import Setup, UnavailableError
from opconform.spec.yaml_nodes import YamlNode


def start_with_nd4j(jvm: str, own: Sequence[Path], options: Sequence[str], entry: YamlNode) -> list[Path]:
    """Returns the pinned jars, if the binding's `own` class path has no ND4J and `entry` relies on them."""
    try:
        borrowed = [] if has_class(own, "org.nd4j.linalg.factory.Nd4j") else nd4j_jars(Setup(offline=True))
    except UnavailableError:
        raise entry.error(
            "ND4J is not on the class path: add its jars to 'classpath', "
            "or get the pinned ones with `opconform backends nd4j --fetch`"
        ) from None
    if any(file.startswith("org/nd4j/") for file in files_in(own, ".class")):
        start_jvm(jvm, [*own, *borrowed], (), options)
    else:
        # No class of ND4J is replaced, so its jars can go first and share the built-in backend's archive.
        start_jvm(jvm, borrowed, own, options)
    return borrowed
