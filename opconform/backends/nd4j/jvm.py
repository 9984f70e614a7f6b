"""Start a JVM with ND4J in it, and reach ND4J's classes and our own."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import jpype

from opconform.backends.downloads.cache import cache_folder
from opconform.backends.jvm.launching import WORKER_OPTIONS, launch_jvm
from opconform.backends.jvm.objects import Java, java
from opconform.backends.nd4j.bridge import archive_options, bridge_jar
from opconform.backends.protocol import RefusedError, UnavailableError

MOST_THREADS = 3
# libnd4j reads the most threads that it may ever use once, as it loads. It then starts on one.
ONE_THREAD = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "SD_MAX_THREADS": str(MOST_THREADS),
    "SD_MASTER_THREADS": "1",
    "OMP_WAIT_POLICY": "PASSIVE",
}
_OPTIONS = (
    *WORKER_OPTIONS,
    # Verifying the 3,000 classes that it loads is a tenth of its start.
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",
    # Native memory that ND4J allocates for itself is freed only after a collection, so collect often. But a
    # forked copy of the worker cannot collect, and a first SameDiff gradient allocates over 32 MB.
    "-Xmn128m",
    # Nobody reads the stack trace of a refusal, and JPype would turn each frame into a Python one.
    "-XX:-StackTraceInThrowable",
    "-Dorg.nd4j.log.initialization=false",
    "-Dorg.nd4j.avx.ignore=true",
    # Otherwise JavaCPP reads the process's size on every allocation, and fails when it passes the heap's.
    "-Dorg.bytedeco.javacpp.maxphysicalbytes=0",
    "-Dorg.bytedeco.javacpp.maxbytes=0",
)


def unpacking_folder() -> Path:
    """JavaCPP unpacks the native libraries on first use, by default into the home folder."""
    return cache_folder() / "javacpp"


def start_jvm(
    jvm: str, jars: Sequence[Path], more_paths: Sequence[str | Path] = (), more_options: Sequence[str] = ()
) -> None:
    """Start the JVM and load ND4J's native library into it."""
    os.environ.update(ONE_THREAD)
    options = [*_OPTIONS, f"-Dorg.bytedeco.javacpp.cachedir={unpacking_folder()}"]
    class_path = [*map(str, jars), str(bridge_jar(jvm, jars))]
    archive = archive_options(jvm, class_path, options)
    launch_jvm(jvm, [*class_path, *more_paths], [*options, *archive, *more_options])
    try:
        nd4j()
    # JPype raises TypeError for a class that is not on the class path.
    except (TypeError, jpype.JException) as error:
        raise UnavailableError(
            f"ND4J did not load: {_root_message(error)}. The jars must hold nd4j-native, its build for this "
            "platform, and all that they depend on."
        ) from error


def nd4j() -> Java:
    return java("org.nd4j.linalg.factory.Nd4j")


@contextmanager
def using_threads(count: int) -> Iterator[None]:
    bridge("Threads").use(count)
    try:
        yield
    finally:
        bridge("Threads").use(1)


def loaded_version() -> str:
    """The version that Maven wrote into the nd4j-api jar."""
    stream = nd4j().class_.getResourceAsStream("/META-INF/maven/org.nd4j/nd4j-api/pom.properties")
    if stream is None:
        return "unknown"
    properties = java("java.util.Properties")()
    with stream:
        properties.load(stream)
    return properties.getProperty("version")


def bridge(name: str) -> Java:
    """One of our own classes, from the folder `java`."""
    return java(f"opconform.{name}")


def class_name(path: str) -> str:
    """A path starts at the package `org.nd4j.linalg.api.ops`, or at the root if it starts with "/"."""
    return path[1:] if path.startswith("/") else f"org.nd4j.linalg.api.ops.{path}"


def op_class(path: str) -> Java:
    return java(class_name(path))


@contextmanager
def refusals() -> Iterator[None]:
    """Report a Java exception as the library's refusal."""
    try:
        yield
    except jpype.JException as error:
        raise refusal(error) from None


def refusal(error: Java) -> RefusedError:
    return RefusedError(bridge("Refusal").reason(error).strip().partition("\n")[0])


def _root_message(error: Java) -> str:
    while isinstance(error, jpype.JException) and error.getCause() is not None:
        error = error.getCause()
    return str(error).strip().partition("\n")[0]
