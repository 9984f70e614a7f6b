"""Find a JVM, and start it inside this process."""

from collections.abc import Sequence
from pathlib import Path

import jpype

from opconform.backends.jvm.forking import prepare_for_forks
from opconform.backends.protocol import UnavailableError

WORKER_OPTIONS = (
    # A worker is short-lived and has one core: no optimising compiler, and no collector threads.
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-Xmx1g",
    # A crash ends the process at once, and leaves no report or core file in the user's folder.
    "-XX:+SuppressFatalErrorMessage",
    "-XX:-CreateCoredumpOnCrash",
    "-XX:-UsePerfData",
)


class JvmStartError(UnavailableError):
    """The JVM itself did not start, as opposed to a library in it."""


def find_jvm(who: str) -> str:
    try:
        return jpype.getDefaultJVMPath()
    except (jpype.JVMNotFoundException, jpype.JVMNotSupportedException) as error:
        raise UnavailableError(
            f"{who} needs Java, and no JVM was found. Install a JDK, version 17 or later "
            "(`apt install default-jdk-headless`, `brew install openjdk`), or set JAVA_HOME to one."
        ) from error


def launch_jvm(jvm: str, class_path: Sequence[str | Path], options: Sequence[str]) -> None:
    try:
        jpype.startJVM(*options, jvmpath=jvm, classpath=list(map(str, class_path)), convertStrings=True)
    except (OSError, RuntimeError) as error:
        raise JvmStartError(f"The JVM {jvm} did not start ({error}). Set JAVA_HOME to another.") from error
    prepare_for_forks()


def launcher(jvm: str) -> Path:
    """The `java` program of the JDK that holds this JVM."""
    for home in Path(jvm).resolve().parents:
        if (home / "bin" / "java").is_file():
            return home / "bin" / "java"
    raise UnavailableError(f"The JVM {jvm} has no bin/java. Set JAVA_HOME to a JDK, version 17 or later.")
