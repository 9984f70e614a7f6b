"""Finding a wheel, and trusting its server, as pip does."""

import sys
from urllib.parse import quote

import pytest
from requests.utils import DEFAULT_CA_BUNDLE_PATH

from opconform.backends.downloads.cache import DownloadError
from opconform.backends.downloads.wheel import use_wheel


@pytest.fixture
def found(wheel, monkeypatch):
    """Whether the library comes out of these find-links."""
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_RETRIES", "0")

    def find(location):
        monkeypatch.setenv("PIP_FIND_LINKS", str(location))
        return use_wheel("mindspore", [wheel.name], lambda zip: zip.read(wheel.member), None) == wheel.library

    return find


@pytest.mark.parametrize("text", ["download", "", "<img src=wheel.png>", "other-1.0-py3-none-any.whl"])
def test_a_links_text_is_ignored(found, serve, wheel, text):
    page = f'<a name="top"></a><a href="{wheel.path}">{text}</a><a href="/wrong.whl">{wheel.name}</a>'
    assert found(serve(wheel.files | {"/": page.encode()}).url)


@pytest.mark.parametrize("tail", ["#sha256=00", "?download=1", "?a=b/c#sha256=00"])
def test_a_wheels_address_may_go_on_after_its_name(found, serve, wheel, home, tail):
    server = serve(wheel.files | {"/": wheel.page(wheel.path + tail)})
    (home / wheel.name).write_bytes(wheel.content)
    assert found(server.url + wheel.path + tail)
    assert found(server.url)
    assert found((home / wheel.name).as_uri() + tail)


def test_a_name_may_be_escaped_or_in_another_case(found, serve, wheel):
    path = "/" + wheel.name.replace("mindspore-", "MindSpore%2D")
    server = serve({"/": wheel.page(path), path.replace("%2D", "-"): wheel.content})
    assert found(server.url)


def test_links_start_from_a_pages_base_or_its_last_address(found, serve, wheel):
    based = b'<base href="/files/">' + wheel.page(wheel.name)
    server = serve(wheel.files | {"/based": based, "/old": "/files/", "/files/": wheel.page(wheel.name)})
    assert found(f"{server.url}/based")
    assert found(f"{server.url}/old")


def test_a_folder_offers_its_wheels_whatever_its_index_says(found, wheel, home):
    (home / "index.html").write_bytes(wheel.page(f"gone/{wheel.name}"))
    (home / wheel.name).write_bytes(wheel.content)
    assert found(home)


def test_a_folder_offers_the_links_of_each_page_in_it(found, wheel, home):
    (home / "my wheels").mkdir()
    (home / "my wheels" / wheel.name).write_bytes(wheel.content)
    (home / "index.html").write_text("<p>Nothing here</p>")
    (home / "more.htm").write_bytes(wheel.page(quote(f"my wheels/{wheel.name}")))
    assert found(home)
    assert found(f"file://localhost{home}/more.htm")


def test_no_proxy_env(found, serve, wheel, dead_host, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://{dead_host}")
    monkeypatch.setenv("PIP_NO_PROXY_ENV", "yes")
    assert found(serve(wheel.files).url + wheel.path)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere no variable names the system's certificates")
@pytest.mark.parametrize("way", ["direct", "beside pip's cert", "to a proxy"])
def test_the_systems_certificates_are_trusted(found, serve, wheel, tls, home, dead_host, monkeypatch, way):
    server = serve(wheel.files, tls)
    url = server.url + wheel.path
    if way == "beside pip's cert":
        monkeypatch.setenv("PIP_CERT", DEFAULT_CA_BUNDLE_PATH)
    if way == "to a proxy":
        monkeypatch.setenv("PIP_PROXY", server.url)
        url = f"http://{dead_host}{wheel.path}"
    with pytest.raises(DownloadError, match="certificates to trust"):
        found(url)
    monkeypatch.setenv("SSL_CERT_FILE", str(home / "cert"))
    assert found(url)


def test_a_trusted_certificate_must_be_for_the_host(found, serve, wheel, tls, home, monkeypatch):
    monkeypatch.setenv("PIP_CERT", str(home / "cert"))
    with pytest.raises(DownloadError, match="for another host"):
        found(f"https://localhost:{serve(wheel.files, tls).server_port}{wheel.path}")


@pytest.mark.parametrize("setting", ["PIP_CERT", "PIP_CLIENT_CERT", "REQUESTS_CA_BUNDLE"])
def test_a_missing_certificate_file_is_named_as_the_cause(found, dead_host, home, monkeypatch, setting):
    monkeypatch.setenv(setting, str(home / "absent"))
    with pytest.raises(DownloadError, match=r"cert do(es)? not exist"):
        found(f"https://{dead_host}/")
