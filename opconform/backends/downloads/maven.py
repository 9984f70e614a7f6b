"""Fetch pinned files from the repositories that Maven would ask, in its order."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tqdm import tqdm

from opconform.backends.downloads.cache import DownloadError, Pin, store
from opconform.backends.downloads.maven_repositories import local_repository, remote_repositories, server_for
from opconform.backends.downloads.maven_settings import is_true, read_settings
from opconform.backends.downloads.transfer import (
    NotFoundError,
    Server,
    connected,
    counted,
    download,
    progress_bar,
)


def fetch_artifacts(pins: Mapping[str, Pin], folder: Path, title: str) -> None:
    """Store each pin in the folder. Its key is its path in a repository."""
    settings, wanted = read_settings(), dict(pins)
    with progress_bar(title, sum(pin.size for pin in pins.values())) as bar:
        if local := local_repository(settings):
            _take(local, wanted, folder, bar)
        if not wanted:
            return
        if is_true(settings, "offline"):
            lacking = next(iter(wanted.values())).name
            raise DownloadError(f"Maven is set to <offline>, and its local repository lacks {lacking}")
        failures = []
        for repository in remote_repositories(settings):
            try:
                failures.append(_take(server_for(settings, repository), wanted, folder, bar))
            except DownloadError as error:
                failures.append(str(error))
            if not wanted:
                return
    raise DownloadError("; ".join(failures))


def _take(server: Server, wanted: dict[str, Pin], folder: Path, bar: "tqdm[Any]") -> str:
    """Store what the server has and strike it from `wanted`. Return why something is left, if it is."""
    failure = ""
    with connected(server) as session:
        for path, pin in list(wanted.items()):
            try:
                store(folder, pin, counted(download(session, f"{server.url.rstrip('/')}/{path}"), bar))
                del wanted[path]
            except NotFoundError as error:
                failure = failure or f"{pin.name} is not in {server}: {error}"
            except DownloadError as error:
                # A server that is down would cost its timeout again for each file.
                return f"{pin.name} from {server}: {error}"
    return failure
