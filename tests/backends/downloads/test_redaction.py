"""No secret of an address shows in a message, a traceback, a log, a warning, the terminal or the cache."""

import logging
import traceback

import pytest

from opconform.backends.downloads.cache import DownloadError, Pin
from opconform.backends.downloads.maven import fetch_artifacts
from opconform.backends.downloads.redaction import origin
from opconform.backends.downloads.wheel import use_wheel

# A part of a login that is taken for the host is this machine, so that nothing else is contacted.
ADDRESSES = [
    "http://me:{secret}@{host}/simple",
    "http://{secret}@{host}/simple",
    "http://me:a@{secret}@{host}/simple",
    "http://127.0.0.1:{secret}/a@{host}/simple",
    "http://{host}/{secret}/simple",
    "http://{host}/simple;{secret}",
    "http://{host}/simple?token={secret}",
    "http://{host}/simple#{secret}",
    "http://{host}:{secret}/simple",
    "http://[{secret}]/simple",
    "htp://{host}/{secret}",
    "{secret}://{host}",
    "{host}/{secret}/simple",
    "file:///{secret}/simple",
]
SECRET = "hunter2"
# Each repeats the secret, as a server that repeats the request's path does.
ANSWERS = [
    b"HTTP/1.0 404 No hunter2\r\n\r\n",
    b"hunter2\r\n\r\n",
    b"HTTP/1.0 200 OK\r\nContent-Type: hunter2\r\n\r\n",
    b"HTTP/1.0 200 OK\r\nContent-Type: text/html; charset=hunter2\r\n\r\nhttp://127.0.0.1/hunter2",
    b"HTTP/1.0 200 OK\r\nhunter2\r\n\r\n",
    b"HTTP/1.0 200 OK\r\nContent-Length: 1, hunter2\r\n\r\n",
    b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\nhunter2\r\n",
    b"HTTP/1.0 302 \r\nLocation: /hunter2\r\n\r\n",
    b"HTTP/1.0 302 \r\nLocation: hunter2://127.0.0.1/\r\n\r\n",
    b"HTTP/1.0 206 \r\nContent-Range: bytes hunter2/100\r\n\r\n.",
]


@pytest.fixture
def told(home, caplog, capfd, recwarn, monkeypatch):
    """Try both kinds of download, which must fail, and return all that anybody could read afterwards."""
    monkeypatch.setenv("PIP_RETRIES", "1")
    caplog.set_level(logging.DEBUG)
    folder = home / "cache"
    folder.mkdir()

    def attempt(*kinds):
        downloads = {
            "pip": lambda: use_wheel("demo", ["demo.whl"], lambda wheel: wheel.read("a"), folder),
            "maven": lambda: fetch_artifacts({"a.jar": Pin("a.jar", "0", 1)}, folder, "a jar"),
        }
        texts = []
        for kind in kinds:
            with pytest.raises(DownloadError) as caught:
                downloads[kind]()
            texts += traceback.format_exception(caught.value)
        texts += [caplog.text, *capfd.readouterr(), *map(str, recwarn), *map(str, folder.iterdir())]
        return "".join(texts)

    return attempt


@pytest.mark.parametrize("address", ADDRESSES)
def test_a_secret_in_any_part_of_a_source(told, serve, settings, monkeypatch, address):
    url = address.format(secret=SECRET, host=serve().host)
    for name in ("PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL", "PIP_FIND_LINKS"):
        monkeypatch.setenv(name, url)
    settings(mirrors=[{"id": "work", "mirrorOf": "*", "url": url}])
    assert SECRET not in told("pip", "maven")


@pytest.mark.parametrize("name", ["PIP_PROXY", "http_proxy"])
@pytest.mark.parametrize("address", ADDRESSES)
def test_a_secret_in_any_part_of_a_proxy(told, dead_host, monkeypatch, name, address):
    monkeypatch.setenv(name, address.format(secret=SECRET, host=dead_host))
    assert SECRET not in told("pip")


@pytest.mark.parametrize("answer", ANSWERS)
def test_a_secret_that_the_server_repeats(told, serve, settings, monkeypatch, answer):
    paths = [f"/{SECRET}{name}" for name in ("", "/demo/", "/demo.whl", "/a.jar")]
    server = serve(dict.fromkeys(paths, lambda handler: handler.wfile.write(answer)))
    url = f"{server.url}/{SECRET}"
    monkeypatch.setenv("PIP_INDEX_URL", url)
    monkeypatch.setenv("PIP_FIND_LINKS", f"{url}/demo.whl")
    settings(mirrors=[{"id": "work", "mirrorOf": "*", "url": url}])
    assert SECRET not in told("pip", "maven")


def test_the_message_still_says_which_setting_failed_and_why(told, serve, dead_host, monkeypatch):
    server = serve()
    monkeypatch.setenv("PIP_INDEX_URL", f"http://me:{SECRET}@{server.host}/{SECRET}")
    monkeypatch.setenv("PIP_EXTRA_INDEX_URL", f"http://{dead_host}/{SECRET}")
    text = told("pip")
    assert f"pip's index-url ({server.url}): HTTP 404 Not Found" in text
    assert f"entry 1 of pip's extra-index-url (http://{dead_host}): Connection refused" in text


@pytest.mark.parametrize("separator", "/?#")
def test_a_login_that_reads_as_a_host_is_not_shown(separator):
    assert SECRET not in origin(f"https://{SECRET}{separator}rest@index.invalid/simple")
