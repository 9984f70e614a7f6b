"""Find a wheel where pip would, and read members of it without downloading the rest."""

import tempfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TypeVar
from zipfile import BadZipFile, ZipFile

import pypi_simple
import remotezip
import requests
from urllib3.exceptions import HTTPError as Urllib3Error

from opconform.backends.downloads.cache import DownloadError
from opconform.backends.downloads.pip_config import pip_sources
from opconform.backends.downloads.transfer import (
    ServerSession,
    counted,
    describe,
    download,
    local_path,
    progress_bar,
    requesting,
)

T = TypeVar("T")
PAGE_ERRORS = (ValueError, pypi_simple.UnsupportedContentTypeError, pypi_simple.UnsupportedRepoVersionError)
ARCHIVE_ERRORS = (
    BadZipFile,
    EOFError,
    NotImplementedError,
    zlib.error,
    remotezip.RemoteZipError,
    Urllib3Error,
)


def listed_files(session: requests.Session, project: str, location: str) -> dict[str, str]:
    """The addresses, by file name, that a project's page or a find-links entry offers."""
    if location.endswith(".whl"):
        return {location.rpartition("/")[2]: location}
    path = local_path(location)
    if path and path.is_dir() and not (path / "index.html").exists():
        return {file.name: file.absolute().as_uri() for file in path.iterdir()}
    if path:
        path = (path / "index.html" if path.is_dir() else path).absolute()
        page = pypi_simple.ProjectPage.from_html(project, path.read_bytes(), path.as_uri())
    else:
        response = session.get(location, headers={"Accept": pypi_simple.ACCEPT_JSON_PREFERRED})
        response.raise_for_status()
        try:
            page = pypi_simple.ProjectPage.from_response(response, project)
        except PAGE_ERRORS:
            raise DownloadError("its answer is not a package index page") from None
    return {package.filename: package.url for package in page.packages}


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


@contextmanager
def opened(session: requests.Session, url: str, scratch: Path | None) -> Iterator[ZipFile]:
    with requesting():
        if path := local_path(url):
            archive: ZipFile | None = ZipFile(path)
        else:
            has_ranges, size = probe(session, url)
            archive = open_by_ranges(session, url, size) if has_ranges else None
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
            with ExitStack() as stack:
                with requesting():
                    session = stack.enter_context(ServerSession(server))
                    files = listed_files(session, project, location)
                url = next((files[name] for name in names if name in files), None)
                if url is None:
                    raise DownloadError(f"it does not list {names[0]}")
                return use(stack.enter_context(opened(session, url, scratch)))
        except DownloadError as error:
            failures.append(f"{server}: {error}")
        except ARCHIVE_ERRORS as error:
            failures.append(f"{server}: the wheel cannot be read: {describe(error)}")
    if not sources.indexes:
        failures.append(f"pip is set to no-index, so its find-links must hold {names[0]}")
    raise DownloadError("; ".join(failures))
