"""List the files that a project's page or a find-links entry offers, as pip does."""

from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pypi_simple
import requests

from opconform.backends.downloads.cache import DownloadError
from opconform.backends.downloads.transfer import local_path

PAGE_ERRORS = (ValueError, pypi_simple.UnsupportedContentTypeError, pypi_simple.UnsupportedRepoVersionError)
PAGE_SUFFIXES = (".html", ".htm")


def file_name(link: str) -> str:
    """A link's address names its file, whatever its text says. Names of projects ignore letter case."""
    return unquote(urlsplit(link).path.rpartition("/")[2]).lower()


def offered_links(session: requests.Session, project: str, location: str) -> Iterator[str]:
    if path := local_path(location):
        yield from _local_links(project, path.absolute())
    elif file_name(location).endswith(".whl"):
        yield location
    else:
        response = session.get(location, headers={"Accept": pypi_simple.ACCEPT_JSON_PREFERRED})
        response.raise_for_status()
        try:
            page = pypi_simple.ProjectPage.from_response(response, project)
        except PAGE_ERRORS:
            raise DownloadError("its answer is not a package index page") from None
        yield from (package.url for package in page.packages)


def _local_links(project: str, path: Path) -> Iterator[str]:
    """A folder offers its files, and whatever each page in it links to."""
    path.stat()  # A misspelt path is an error, not an empty offer.
    files = sorted(path.iterdir()) if path.is_dir() else [path]
    for file in files:
        if file.suffix.lower() in PAGE_SUFFIXES and file.is_file():
            page = pypi_simple.ProjectPage.from_html(project, file.read_bytes(), file.as_uri())
            yield from (package.url for package in page.packages)
    # Last, so that a wheel in the folder wins over a link to one of the same name.
    yield from (file.as_uri() for file in files)
