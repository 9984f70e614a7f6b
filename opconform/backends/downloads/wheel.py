"""Find a wheel where pip would, and read members of it without downloading the rest."""

import tempfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar
from zipfile import BadZipFile, ZipFile

import remotezip
import requests
from urllib3.exceptions import HTTPError as Urllib3Error

from opconform.backends.downloads.cache import DownloadError
from opconform.backends.downloads.links import file_name, offered_links
from opconform.backends.downloads.pip_config import pip_sources
from opconform.backends.downloads.redaction import describe
from opconform.backends.downloads.transfer import (
    connected,
    counted,
    download,
    local_path,
    progress_bar,
    requesting,
)

T = TypeVar("T")
ARCHIVE_ERRORS = (
    BadZipFile,
    EOFError,
    # An encrypted member, or an unknown compression.
    RuntimeError,
    ValueError,
    zlib.error,
    remotezip.RemoteZipError,
    requests.RequestException,
    Urllib3Error,
)


def probe(session: requests.Session, url: str) -> tuple[bool, int]:
    """Whether the server honours byte ranges, and the file's size, or 0 if it does not say."""
    with session.get(url, headers={"Range": "bytes=0-0"}, stream=True) as response:
        if response.status_code == 206:
            size = response.headers.get("Content-Range", "").rpartition("/")[2]
        else:
            size = response.headers.get("Content-Length", "") if response.ok else ""
    return (response.status_code == 206, int(size)) if size.isdecimal() else (False, 0)


def open_by_ranges(session: requests.Session, url: str, size: int) -> ZipFile:
    # Some servers refuse ranges counted from the end, and signed addresses refuse HEAD, so supply the size.
    class SizedFetcher(remotezip.RemoteFetcher):  # type: ignore[misc]
        def get_file_size(self) -> int:
            return size

    return remotezip.RemoteZip(url, session=session, fetcher=SizedFetcher, support_suffix_range=False)


def unreadable(error: Exception) -> DownloadError:
    return DownloadError(f"the wheel cannot be read: {describe(error)}")


@contextmanager
def opened(session: requests.Session, url: str, scratch: Path | None) -> Iterator[ZipFile]:
    with requesting():
        try:
            if path := local_path(url):
                archive: ZipFile | None = ZipFile(path)
            else:
                has_ranges, size = probe(session, url)
                archive = open_by_ranges(session, url, size) if has_ranges else None
        except (BadZipFile, remotezip.RemoteZipError) as error:
            raise unreadable(error) from None
    if archive:
        with archive:
            yield archive
        return
    # The file has no name, so not even a kill can leave it behind.
    with tempfile.TemporaryFile(dir=scratch) as file:
        with progress_bar("the whole wheel, as the server sends no byte ranges", size) as bar:
            file.writelines(counted(download(session, url), bar))
        yield ZipFile(file)


def use_wheel(project: str, names: Sequence[str], use: Callable[[ZipFile], T], scratch: Path | None) -> T:
    """Call `use` on one of the named wheels, trying pip's sources in turn while it raises DownloadError."""
    sources = pip_sources()
    places = [(server, server.url) for server in sources.find_links]
    places += [(server, f"{server.url.rstrip('/')}/{project}/") for server in sources.indexes]
    failures = []
    for server, location in places:
        try:
            with connected(server) as session:
                with requesting():
                    links = {file_name(link): link for link in offered_links(session, project, location)}
                url = next((links[name] for name in names if name in links), None)
                if url is None:
                    raise DownloadError(f"it does not list {names[0]}")
                with opened(session, url, scratch) as wheel:
                    return use(wheel)
        except DownloadError as error:
            failures.append(f"{server}: {error}")
        except ARCHIVE_ERRORS as error:
            failures.append(f"{server}: {unreadable(error)}")
    if not sources.indexes:
        failures.append(f"pip is set to no-index, so its find-links must hold {names[0]}")
    raise DownloadError("; ".join(failures))
