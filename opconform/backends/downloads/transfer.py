"""Read from a server or a local folder, keeping its credentials away from other hosts and from messages."""

import ssl
import sys
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import IO, Any
from urllib.parse import unquote, urlsplit

import requests
import truststore
from requests.adapters import HTTPAdapter, Retry
from tqdm import tqdm

from opconform.backends.downloads.cache import DownloadError
from opconform.backends.downloads.redaction import describe, muted_libraries, origin

CHUNK = 1 << 16


@dataclass(frozen=True, repr=False)
class Server:
    """An address, which may hold secrets, and how to reach it. As text it gives none of them away."""

    # The setting that the address came from.
    name: str
    url: str
    # Sent to this host only.
    headers: Mapping[str, str] = field(default_factory=dict)
    # None leaves the choice to the environment, and an empty one means no proxy.
    proxy: str | None = None
    ca_bundle: str | None = None
    client_cert: str | None = None
    # Each is a host or host:port whose certificate is not checked.
    trusted_hosts: tuple[str, ...] = ()
    timeout: float = 30
    retries: int = 2

    def __str__(self) -> str:
        return f"{self.name} ({origin(self.url)})"


class NotFoundError(DownloadError):
    """The server works, but lacks this file."""


def basic_auth(user: str, password: str) -> dict[str, str]:
    return {"Authorization": "Basic " + b64encode(f"{user}:{password}".encode()).decode()}


class SystemTrustAdapter(HTTPAdapter):
    """Trusts the system's certificates beside those of a bundle, as pip does."""

    def __init__(self, retry: Retry, bundle: str) -> None:
        super().__init__(max_retries=retry)
        self.bundle = bundle

    @cached_property
    def context(self) -> ssl.SSLContext:
        if not Path(self.bundle).exists():
            raise DownloadError("the certificates named by REQUESTS_CA_BUNDLE or pip's cert do not exist")
        context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.load_verify_locations(**{"capath" if Path(self.bundle).is_dir() else "cafile": self.bundle})
        return context

    def proxy_manager_for(self, proxy: str, **options: Any) -> Any:
        if proxy.startswith("https:"):
            options["proxy_ssl_context"] = self.context
        return super().proxy_manager_for(proxy, **options)

    def build_connection_pool_key_attributes(
        self, request: requests.PreparedRequest, verify: Any, cert: Any = None
    ) -> Any:
        host, pool = super().build_connection_pool_key_attributes(request, verify, cert)
        if verify and host["scheme"] == "https":
            return host, {**pool, "ssl_context": self.context}
        return host, pool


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
        chosen = self.merge_environment_settings(server.url, {}, None, server.ca_bundle, None)["verify"]
        bundle = chosen if isinstance(chosen, str) else requests.utils.DEFAULT_CA_BUNDLE_PATH
        for scheme in ("http://", "https://"):
            self.mount(scheme, SystemTrustAdapter(retry, bundle))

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
        elif server.proxy is not None:
            options["proxies"] = {}
        address = urlsplit(url)
        host = f"[{address.hostname}]" if ":" in (address.hostname or "") else address.hostname
        if {address.hostname, host, f"{host}:{address.port or 443}"} & set(server.trusted_hosts):
            options["verify"] = False
        return super().send(request, **options)


@contextmanager
def connected(server: Server) -> Iterator[requests.Session]:
    with requesting():
        session = ServerSession(server)
    with muted_libraries(), session:
        yield session


@contextmanager
def requesting() -> Iterator[None]:
    """Wrap reads only: an OSError from writing the cache needs different advice."""
    try:
        yield
    except DownloadError:
        raise
    except Exception as error:  # Of any type, since a traceback would show the library's own text.
        status = getattr(getattr(error, "response", None), "status_code", None)
        is_absent = status == 404 or isinstance(error, FileNotFoundError)
        raise (NotFoundError if is_absent else DownloadError)(describe(error)) from None


def local_path(url: str) -> Path | None:
    if url.lower().startswith("file:"):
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
