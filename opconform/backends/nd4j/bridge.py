"""Compile the adapter's Java half, once for each class path. Crossing into Java costs more than most ops."""

import hashlib
import os
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from opconform.backends.downloads.cache import cache_folder
from opconform.backends.jvm.launching import launcher
from opconform.backends.protocol import UnavailableError

_SOURCES = sorted(Path(__file__).with_name("java").glob("*.java"))


def bridge_jar(jvm: str, jars: Sequence[Path]) -> Path:
    files = [Path(jvm), *jars]
    folder = cache_folder() / "nd4j-bridge" / _key([files, [source.read_bytes() for source in _SOURCES]])
    jar = folder / f"{_key([(status.st_size, status.st_mtime_ns) for status in map(Path.stat, files)])}.jar"
    if not jar.exists():
        try:
            _compile(jvm, jars, jar)
        except OSError as error:
            raise UnavailableError(
                f"Cannot write {jar}: {error.strerror}. Set OPCONFORM_CACHE to a writable folder."
            ) from None
    return jar


def archive_options(jvm: str, class_path: Sequence[str], options: Sequence[str]) -> list[str]:
    """Options that load ND4J's classes ready parsed. The JVM ignores an archive that is empty or stale."""
    archive = Path(class_path[-1]).with_suffix(".jsa")
    if not archive.exists():
        with suppress(OSError), tempfile.TemporaryDirectory(dir=archive.parent) as scratch:
            made = Path(scratch, archive.name)
            rehearsal = ["-cp", os.pathsep.join(class_path), "opconform.Rehearsal"]
            command = [str(launcher(jvm)), *options, f"-XX:ArchiveClassesAtExit={made}", *rehearsal]
            # After a failure, an empty one keeps later workers from trying again.
            if subprocess.run(command, capture_output=True).returncode or not made.exists():
                made.unlink(missing_ok=True)
                made.touch()
            made.replace(archive)
    return [f"-XX:SharedArchiveFile={archive}", "-Xlog:cds*=off"]


def _compile(jvm: str, jars: Sequence[Path], jar: Path) -> None:
    jar.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=jar.parent) as scratch:
        classes = Path(scratch, "classes")
        javac = [str(launcher(jvm)), "-XX:TieredStopAtLevel=1", "-m", "jdk.compiler/com.sun.tools.javac.Main"]
        # Joining strings by invokedynamic takes a new JVM 30 ms to set up.
        options = ["-proc:none", "-XDstringConcat=inline", "-cp", os.pathsep.join(map(str, jars))]
        done = subprocess.run([*javac, *options, "-d", classes, *_SOURCES], capture_output=True, text=True)
        if done.returncode:
            reason = next((line for line in done.stderr.splitlines() if "error" in line), done.stdout.strip())
            raise UnavailableError(
                f"ND4J did not load: the adapter does not compile against these jars ({reason}). It needs "
                "a JDK, version 17 or later. The jars must hold nd4j-native and all that it depends on."
            )
        # Two workers may both get here. Each moves a whole file into place.
        Path(shutil.make_archive(str(classes), "zip", classes)).replace(jar)
    # An archive is 30 MB, and jars under development change all day.
    for stale in (*jar.parent.glob("*.jar"), *jar.parent.glob("*.jsa")):
        if stale.stem != jar.stem:
            stale.unlink(missing_ok=True)


def _key(facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
