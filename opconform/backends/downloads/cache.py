"""A folder of pinned files, each of which is either whole and checked or not used."""

import hashlib
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from opconform.backends.protocol import UnavailableError


class DownloadError(Exception):
    """A download failed. The message holds no credentials."""


@dataclass(frozen=True)
class Pin:
    """A file's name in the cache, and what it must contain."""

    name: str
    sha256: str
    size: int


def cache_folder() -> Path:
    """There is no fallback to the shared temporary folder, where others could plant code that we load."""
    advice = "Set OPCONFORM_CACHE to the full path of a writable folder."
    try:
        folder = Path(os.environ.get("OPCONFORM_CACHE") or user_cache_path("opconform")).expanduser()
    except RuntimeError:
        raise UnavailableError(f"There is no home folder to hold the cache. {advice}") from None
    try:
        folder.stat()
    except (FileNotFoundError, NotADirectoryError):
        pass
    except OSError as error:
        raise UnavailableError(f"Cannot use the cache {folder}: {error.strerror}. {advice}") from None
    return folder.absolute()


def is_intact(folder: Path, pin: Pin) -> bool:
    """Whether the file has its pinned hash. A stamp saves hashing it again until something touches it."""
    file, stamp = folder / pin.name, folder / f".{pin.name}.checked"
    try:
        status = file.stat()
        if status.st_size != pin.size:
            return False
        # Every write moves ctime, and no program can set it back.
        identity = f"{pin.sha256} {status.st_ino} {status.st_mtime_ns} {status.st_ctime_ns}".encode()
        with suppress(OSError):
            # A stamp from the same clock tick as the file could hide a later write within that tick.
            if stamp.stat().st_mtime_ns > status.st_ctime_ns and stamp.read_bytes() == identity:
                return True
        with file.open("rb") as content:
            if hashlib.file_digest(content, "sha256").hexdigest() != pin.sha256:
                return False
    except OSError:
        return False
    with suppress(OSError):  # A read-only cache still works, only more slowly.
        stamp.write_bytes(identity)
    return True


def store(folder: Path, pin: Pin, chunks: Iterable[bytes]) -> None:
    """Check the chunks against the pin and move them into place. The caller is inside `filling`."""
    # One fixed name, so that the next download reuses whatever a killed one left.
    partial = folder / ".partial"
    digest = hashlib.sha256()
    try:
        with partial.open("wb") as file:
            for chunk in chunks:
                digest.update(chunk)
                file.write(chunk)
                if file.tell() > pin.size:
                    raise DownloadError(f"{pin.name} is longer than its pinned {pin.size} bytes")
        if digest.hexdigest() != pin.sha256:
            raise DownloadError(f"{pin.name} has SHA-256 {digest.hexdigest()}, not the pinned {pin.sha256}")
        partial.replace(folder / pin.name)
    finally:
        partial.unlink(missing_ok=True)
    is_intact(folder, pin)  # Stamps it, so that no worker has to hash it.


@contextmanager
def filling(folder: Path, what: str, own_copy: str) -> Iterator[None]:
    """Hold the folder's lock, and turn each way that a download can fail into advice."""
    from filelock import FileLock, Timeout

    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / ".lock")
        try:
            held = lock.acquire(blocking=False)
        except Timeout:
            print(f"Waiting for another process that is fetching {what}", file=sys.stderr)
            held = lock.acquire()
        with held:
            yield
    except DownloadError as error:
        raise UnavailableError(
            f"Cannot download {what}: {error}. "
            f"Put that right and run `opconform backends --fetch`, or pass {own_copy}."
        ) from None
    except OSError as error:
        raise UnavailableError(
            f"Cannot write {what} to {folder}: {error.strerror or error}. "
            f"Set OPCONFORM_CACHE to a writable folder with free space, or pass {own_copy}."
        ) from None


def offline_error(file: Path, what: str, own_copy: str) -> UnavailableError:
    state = "is damaged or unreadable" if os.path.lexists(file) else "is missing"
    return UnavailableError(
        f"{what} is not cached ({file} {state}), and --offline forbids downloads. "
        "Run `opconform backends --fetch` without --offline, set OPCONFORM_CACHE to a filled cache, "
        f"or pass {own_copy}."
    )
