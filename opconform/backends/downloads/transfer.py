"""Read from a server or a local folder, keeping its credentials away from other hosts and from messages."""

import re
import sys
import warnings
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any
from urllib.parse import unquote, urlsplit

import requests
from requests.adapters import HTTPAdapter, Retry
from tqdm import tqdm
from urllib3.exceptions import HTTPError as Urllib3Error
from urllib3.exceptions import InsecureRequestWarning

from opconform.backends.downloads.cache import DownloadError

CHUNK = 1 << 16


@dataclass(frozen=True, repr=False)
class Server:
    """An address, which may hold credentials, and how to reach it."""

    url: str
    # Sent to this host only.
    headers: Mapping[str, str] = field(default_factory=dict)
    proxy: str | None = None
    ca_bundle: str | None = None
    client_cert: str | None = None
    # Each is a host or host:port whose certificate is not checked.
    trusted_hosts: tuple[str, ...] = ()
    timeout: float = 30
    retries: int = 2

    def __str__(self) -> str:
        return re.sub(r"^(\w+://)?.*@", r"\1****@", self.url, flags=re.DOTALL).partition("?")[0]


def basic_auth(user: str, password: str) -> dict[str, str]:
    return {"Authorization": "Basic " + b64encode(f"{user}:{password}".encode()).decode()}


class ServerSession(requests.Session):
    """Applies a server's settings to every hop, since a redirect or a link may lead to another host."""

    def __init__(self, server: Server) -> None:
        super().__init__()
        self.server = server
        address = urlsplit(server.url)
        login = (
            basic_auth(unquote(address.username), unquote(address.password or "")) if address.username else {}
        )
        self.private_headers = {**login, **server.headers}
        # Byte ranges and progress both count the bytes of the file itself.
        self.headers["Accept-Encoding"] = "identity"
        retry = Retry(
            server.retries,
            backoff_factor=0.25,
            status_forcelist=(429, 500, 502, 503, 504),
            raise_on_status=False,
            respect_retry_after_header=False,
        )
        for scheme in ("http://", "https://"):
            self.mount(scheme, HTTPAdapter(max_retries=retry))

    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        server, url = self.server, str(request.url)
        foreign = self.should_strip_auth(server.url, url)  # type: ignore[no-untyped-call]
        for name, value in self.private_headers.items():
            if not foreign:
                request.headers[name] = value
            elif request.headers.get(name) == value:
                del request.headers[name]
        # A redirect may have set it for a hop that bypasses the proxy. The adapter adds it where it belongs.
        request.headers.pop("Proxy-Authorization", None)
        options.update(
            self.merge_environment_settings(url, {}, options.get("stream"), server.ca_bundle, None)
        )
        options.update(timeout=server.timeout, cert=server.client_cert)
        if server.proxy:
            proxy = server.proxy if "://" in server.proxy else f"http://{server.proxy}"
            options["proxies"] = {"http": proxy, "https": proxy}
        address = urlsplit(url)
        if {address.hostname, f"{address.hostname}:{address.port or 443}"} & set(server.trusted_hosts):
            options["verify"] = False
        with warnings.catch_warnings(action="ignore", category=InsecureRequestWarning):
            return super().send(request, **options)


def causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)


def describe(error: BaseException) -> str:
    """The reason for a failed request, without the addresses that the libraries' own messages quote."""
    chain = list(causes(error))
    root = getattr(chain[-1], "strerror", None) or str(chain[-1]) or type(chain[-1]).__name__
    reason = re.sub(r"\S+@", "****@", root)
    for cause in chain:
        if isinstance(cause, requests.HTTPError) and cause.response is not None:
            status = cause.response.status_code
            hint = " (check the credentials)" if status in (401, 403, 407) else ""
            return f"HTTP {status} {cause.response.reason}{hint}"
        if isinstance(cause, requests.exceptions.SSLError):
            return (
                f"{reason} (REQUESTS_CA_BUNDLE, or pip's cert for an index, says which certificates to trust)"
            )
        if isinstance(cause, requests.exceptions.ProxyError):
            return f"the proxy failed: {reason}"
        if isinstance(cause, ValueError):
            return "an address, a proxy or a header is malformed"
    return reason


@contextmanager
def requesting() -> Iterator[None]:
    """Wrap reads only: an OSError from writing the cache needs different advice."""
    try:
        yield
    except (OSError, ValueError, Urllib3Error) as error:
        raise DownloadError(describe(error)) from None


def local_path(url: str) -> Path | None:
    if url.startswith("file:"):
        return Path(unquote(urlsplit(url).path))
    return None if "://" in url else Path(url)


def read_chunks(file: IO[bytes]) -> Iterator[bytes]:
    return iter(lambda: file.read(CHUNK), b"")


def download(session: requests.Session, url: str) -> Iterator[bytes]:
    with requesting():
        if path := local_path(url):
            with path.open("rb") as file:
                yield from read_chunks(file)
        else:
            with session.get(url, stream=True) as response:
                response.raise_for_status()
                yield from response.iter_content(CHUNK)


def progress_bar(title: str, size: int) -> "tqdm[Any]":
    """Print one plain line, and a bar below it if stderr is a terminal."""
    amount = f" ({size / 1e6:.1f} MB)" if size else ""
    tqdm.write(f"Fetching {title}{amount}", file=sys.stderr)
    return tqdm(total=size, unit="B", unit_scale=True, leave=False, disable=None, file=sys.stderr)


def counted(chunks: Iterable[bytes], bar: "tqdm[Any]") -> Iterator[bytes]:
    for chunk in chunks:
        bar.update(len(chunk))
        yield chunk
