"""All that may be said about an address or a failed request.

A secret may stand in any part of an address but its host, and libraries and servers repeat addresses in their
own texts. No pattern finds every such secret, so those texts are never shown: what we say is built from the
host, status codes, error numbers and the types of exceptions.
"""

import logging
import os
import re
import socket
import ssl
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import responses
from urllib.parse import urlsplit

import requests


def origin(url: str) -> str:
    """The scheme, host and port of an address."""
    if url.lower().startswith("file:") or "://" not in url:
        return "a local path"
    try:
        address = urlsplit(url)
        port = f":{address.port}" if address.port else ""
    except ValueError:
        return "a malformed address"
    # An unescaped / ? or # in a login ends the host early, and what reads as the host is part of the login.
    is_ambiguous = url.count("@") > address.netloc.count("@")
    if is_ambiguous or address.scheme not in ("http", "https") or not address.hostname:
        return "an address with no clear host"
    host = f"[{address.hostname}]" if ":" in address.hostname else address.hostname
    return f"{address.scheme}://{host}{port}"


def describe(error: BaseException) -> str:
    """The reason for a failed request."""
    chain = list(_causes(error))
    for cause in chain:
        if isinstance(cause, requests.HTTPError) and cause.response is not None:
            return _status_reason(cause.response.status_code)
        if isinstance(cause, requests.exceptions.ProxyError):
            return f"the proxy failed: {_root_reason(chain[-1])}"
        if isinstance(cause, requests.exceptions.SSLError):
            return _root_reason(chain[-1])
        if isinstance(cause, requests.TooManyRedirects):
            return "too many redirects"
        if isinstance(cause, ValueError):
            return "an address, a proxy or a header is malformed"
    return _root_reason(chain[-1])


@contextmanager
def muted_libraries() -> Iterator[None]:
    """Their logs and warnings quote addresses, and pytest or a user's program would print them."""
    logger = logging.getLogger("urllib3")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logger.setLevel(level)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        context = None if error.__suppress_context__ else error.__context__
        # urllib3 sometimes holds the cause only as an argument.
        arguments = (each for each in error.args if isinstance(each, BaseException))
        error = error.__cause__ or context or next(arguments, None)


def _root_reason(error: BaseException) -> str:
    if isinstance(error, ssl.SSLCertVerificationError):
        return (
            "its certificate is expired, for another host or from an unknown issuer "
            "(REQUESTS_CA_BUNDLE, or pip's cert for an index, names more certificates to trust)"
        )
    if isinstance(error, ssl.SSLError):
        return f"TLS failed ({getattr(error, 'reason', None) or type(error).__name__})"
    if isinstance(error, socket.gaierror):
        return "the host's name cannot be resolved"
    if isinstance(error, TimeoutError):
        return "timed out"
    if isinstance(error, OSError) and isinstance(error.errno, int):
        return os.strerror(error.errno)
    # These two are a bare OSError, which only its text tells apart.
    if tunnel := re.match(r"Tunnel connection failed: (\d{3})\b", str(error)):
        return _status_reason(int(tunnel[1]))
    if str(error).startswith("Could not find the TLS"):
        return "the file named by pip's client-cert does not exist"
    return type(error).__name__


def _status_reason(status: int) -> str:
    hint = " (check the credentials)" if status in (401, 403, 407) else ""
    return f"HTTP {status} {responses.get(status, 'Error')}{hint}"
