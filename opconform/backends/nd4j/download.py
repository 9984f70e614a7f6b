"""ND4J's locked class path, taken from a Maven repository."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from opconform.backends.downloads.cache import (
    Pin,
    cache_folder,
    filling,
    is_intact,
    offline_error,
)
from opconform.backends.downloads.machine import pinned_platform, this_platform
from opconform.backends.nd4j.declaration import JARS
from opconform.backends.protocol import Setup, UnavailableError

LOCK_FILE = Path(__file__).with_name("nd4j.lock.json")
LOCK_FORMAT = 1
OWN_COPY = "--nd4j-jars DIR"


@dataclass(frozen=True)
class Jar:
    pin: Pin
    # Its place in a Maven repository.
    path: str


@dataclass(frozen=True)
class Lock:
    version: str
    class_paths: dict[str, list[Jar]]


def locked_jar(coordinates: str, sha256: str, size: int) -> Jar:
    group, artifact, version, *classifier = coordinates.split(":")
    name = "-".join([artifact, version, *classifier]) + ".jar"
    return Jar(Pin(name, sha256, size), "/".join([*group.split("."), artifact, version, name]))


def read_lock() -> Lock:
    lock = json.loads(LOCK_FILE.read_bytes())
    if lock["format"] != LOCK_FORMAT:
        raise UnavailableError(
            f"{LOCK_FILE} has format {lock['format']}, not {LOCK_FORMAT}. Reinstall opconform."
        )
    class_paths = {
        platform: [locked_jar(**entry) for entry in lock["shared"] + native]
        for platform, native in lock["platforms"].items()
    }
    return Lock(lock["version"], class_paths)


def nd4j_jars(setup: Setup) -> list[Path]:
    """The user's own jars, or else the locked ones, downloaded if need be."""
    if own := setup.get(JARS):
        return own_jars(own)
    lock = read_lock()
    what = f"ND4J {lock.version}"
    platform = pinned_platform(lock.class_paths, what, OWN_COPY)
    jars, folder = lock.class_paths[platform], cache_folder() / f"nd4j-{lock.version}-{platform}"
    if missing := lacking(jars, folder):
        if setup.offline:
            raise offline_error(folder / missing[0].pin.name, what, OWN_COPY)
        with filling(folder, what, OWN_COPY):
            if missing := lacking(missing, folder):
                fetch(missing, folder, what)
    return [folder / jar.pin.name for jar in jars]


def own_jars(folder: Path) -> list[Path]:
    advice = "Give a folder with ND4J's whole class path, or leave the option out to use the pinned one."
    try:
        jars = sorted(
            file for file in folder.absolute().iterdir() if file.suffix == ".jar" and file.is_file()
        )
    except OSError as error:
        raise UnavailableError(f"--nd4j-jars: cannot list {folder} ({error.strerror}). {advice}") from None
    if not jars:
        raise UnavailableError(f"--nd4j-jars: {folder} holds no .jar file. {advice}")
    return jars


def locked_digest() -> str | None:
    """What `class_path_digest` gives for the locked jars, if this platform has any."""
    jars = read_lock().class_paths.get(this_platform())
    return None if jars is None else _digest_of(jar.pin.sha256 for jar in jars)


def class_path_digest(jars: Sequence[Path]) -> str:
    """One hash of the jars' contents, whatever their names. A stamp in the cache saves reading them again."""
    statuses = [jar.stat() for jar in jars]
    # Every write moves ctime, and no program can set it back.
    identity = _digest_of(f"{s.st_dev} {s.st_ino} {s.st_size} {s.st_ctime_ns}" for s in statuses)
    stamp = cache_folder() / "nd4j-digests" / _digest_of(ascii(jar) for jar in jars)
    with suppress(OSError):
        digest, _, stamped = stamp.read_text("ascii", "replace").partition(" ")
        # A stamp from the same clock tick as a jar could hide a later write within that tick.
        if stamped == identity and stamp.stat().st_mtime_ns > max(s.st_ctime_ns for s in statuses):
            return digest
    digest = _digest_of(map(_file_digest, jars))
    with suppress(OSError):  # A read-only cache still works, only more slowly.
        stamp.parent.mkdir(parents=True, exist_ok=True)
        stamp.write_text(f"{digest} {identity}")
    return digest


def _file_digest(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def _digest_of(lines: Iterable[str]) -> str:
    return hashlib.sha256("".join(f"{line}\n" for line in sorted(lines)).encode()).hexdigest()


def lacking(jars: list[Jar], folder: Path) -> list[Jar]:
    return [jar for jar in jars if not is_intact(folder, jar.pin)]


def fetch(jars: list[Jar], folder: Path, what: str) -> None:
    # Imported late: the network libraries would slow the start of every worker.
    from opconform.backends.downloads.maven import fetch_artifacts

    title = f"{len(jars)} {'jar' if len(jars) == 1 else 'jars'} of {what}"
    fetch_artifacts({jar.path: jar.pin for jar in jars}, folder, title)
