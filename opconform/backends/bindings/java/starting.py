"""Start the JVM for a binding, and say which build is in it."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from opconform.backends.bindings.java.binding import JavaBinding
from opconform.backends.bindings.java.class_path import read_class_path
from opconform.backends.jvm.launching import WORKER_OPTIONS, JvmStartError, find_jvm, launch_jvm
from opconform.backends.jvm.objects import java
from opconform.backends.protocol import UnavailableError

OLDEST_JAVA = 17


@dataclass(frozen=True)
class RunningJvm:
    jvm: str
    # The binding's entries, and the pinned ND4J's jars if it relies on those.
    own: Sequence[Path]
    borrowed: Sequence[Path]

    @property
    def class_path(self) -> list[Path]:
        return [*self.own, *(jar.parent / "*" for jar in self.borrowed[:1])]


def start_java(binding: JavaBinding) -> RunningJvm:
    fields = binding.outline.fields
    own, borrowed = read_class_path(fields["classpath"]), list[Path]()
    try:
        jvm = find_jvm("A Java binding")
    except UnavailableError as error:
        raise fields["classpath"].key_error(str(error)) from None
    try:
        if entries := [entry for bound in binding.ops.values() for entry in bound.nd4j]:
            from opconform.backends.bindings.nd4j.starting import start_with_nd4j

            borrowed = start_with_nd4j(jvm, own, binding.jvm_options, entries[0].node)
        else:
            launch_jvm(jvm, own, [*_without_collector(binding.jvm_options), *binding.jvm_options])
    except UnavailableError as error:
        if isinstance(error, JvmStartError) and binding.jvm_options:
            raise fields["jvm_options"].error(f"the JVM {jvm} does not start with these options") from None
        raise fields["classpath"].key_error(str(error)) from None
    if (release := java("java.lang.Runtime").version().feature()) < OLDEST_JAVA:
        problem = f"{jvm} is Java {release}: set JAVA_HOME to a JDK, version {OLDEST_JAVA} or later"
        raise fields["classpath"].key_error(problem)
    return RunningJvm(jvm, own, borrowed)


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
    return [each for each in WORKER_OPTIONS if not (chosen and each.endswith("GC"))]
