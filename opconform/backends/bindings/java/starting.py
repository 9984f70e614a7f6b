"""Start the JVM for a binding, and say which build is in it."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from opconform.backends.bindings.java.binding import JavaBinding
from opconform.backends.bindings.java.class_path import files_in, has_class, read_class_path
from opconform.backends.nd4j.download import nd4j_jars
from opconform.backends.nd4j.jvm import find_jvm, java, launch_jvm, start_jvm
from opconform.backends.protocol import Setup, UnavailableError

OLDEST_JAVA = 17
ND4J_CLASS = "org.nd4j.linalg.factory.Nd4j"

_OPTIONS = (
    # A worker is short-lived and has one core: no optimising compiler, and no collector threads.
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-Xmx1g",
    # A crash leaves no report or core file in the user's folder.
    "-XX:+SuppressFatalErrorMessage",
    "-XX:-CreateCoredumpOnCrash",
    "-XX:-UsePerfData",
)


@dataclass(frozen=True)
class Started:
    jvm: str
    # The binding's entries, and the pinned ND4J's jars if it relies on those.
    own: Sequence[Path]
    borrowed: Sequence[Path]


def start_java(binding: JavaBinding) -> Started:
    fields = binding.outline.fields
    own, borrowed = read_class_path(fields["classpath"]), list[Path]()
    try:
        jvm = find_jvm("A Java binding")
    except UnavailableError as error:
        raise fields["classpath"].key_error(str(error)) from None
    entries = [entry for bound in binding.ops.values() for entry in bound.nd4j]
    if entries and not has_class(own, ND4J_CLASS):
        try:
            borrowed = nd4j_jars(Setup(offline=True))
        except UnavailableError:
            raise entries[0].node.error(
                "ND4J is not on the class path: add its jars to 'classpath', "
                "or get the pinned ones with `opconform backends nd4j --fetch`"
            ) from None
    try:
        if not entries:
            launch_jvm(jvm, own, [*_without_collector(binding.jvm_options), *binding.jvm_options])
        elif any(file.startswith("org/nd4j/") for file in files_in(own, ".class")):
            start_jvm(jvm, [*own, *borrowed], (), binding.jvm_options)
        else:
            # No class of ND4J is replaced, so its jars can go first and share the built-in backend's archive.
            start_jvm(jvm, borrowed, own, binding.jvm_options)
    except UnavailableError as error:
        if "did not start" in str(error) and binding.jvm_options:
            raise fields["jvm_options"].error(f"the JVM {jvm} does not start with these options") from None
        raise fields["classpath"].key_error(str(error)) from None
    if (release := java("java.lang.Runtime").version().feature()) < OLDEST_JAVA:
        problem = f"{jvm} is Java {release}: set JAVA_HOME to a JDK, version {OLDEST_JAVA} or later"
        raise fields["classpath"].key_error(problem)
    return Started(jvm, own, borrowed)


def digest_of(class_path: Sequence[Path]) -> str:
    whole = hashlib.sha256()
    for entry in class_path:
        for path in sorted(entry.rglob("*.class")) if entry.is_dir() else [entry]:
            with path.open("rb") as file:
                whole.update(hashlib.file_digest(file, "sha256").digest())
    return whole.hexdigest()


def _without_collector(options: Sequence[str]) -> list[str]:
    """A later option wins, but for the collector: the JVM refuses two."""
    chosen = any(each.startswith("-XX:+Use") and each.endswith("GC") for each in options)
    return [each for each in _OPTIONS if not (chosen and each.endswith("GC"))]
