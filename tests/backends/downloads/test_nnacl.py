import json
from pathlib import Path

import pytest

from opconform.backends.downloads import machine
from opconform.backends.downloads.transfer import basic_auth
from opconform.backends.nnacl.download import BUILDS, nnacl_library, read_wheel_members
from opconform.backends.protocol import Setup, UnavailableError


@pytest.fixture
def index(serve, wheel, monkeypatch):
    server = serve(wheel.files)
    monkeypatch.setenv("PIP_INDEX_URL", f"{server.url}/simple")
    monkeypatch.setenv("PIP_RETRIES", "0")
    return server


def fetched():
    return nnacl_library(Setup()).read_bytes()


def failure(offline=False, own=None):
    with pytest.raises(UnavailableError, match="--nnacl-library") as caught:
        nnacl_library(Setup.of({"nnacl-library": own}, offline))
    return str(caught.value)


def test_reads_one_member_by_ranges_and_says_so_once(index, wheel, capsys):
    assert fetched() == wheel.library
    assert index.sent < len(wheel.content) / 4
    index.seen.clear()
    assert nnacl_library(Setup()) == nnacl_library(Setup(offline=True))
    assert not index.seen
    assert capsys.readouterr() == ("", "Fetching libnnacl 2.10.0 from the mindspore wheel (0.1 MB)\n")


def test_an_index_without_ranges_costs_the_wheel_but_keeps_only_the_library(index, wheel):
    index.ranges = False
    file = nnacl_library(Setup())
    assert file.read_bytes() == wheel.library
    assert [kept for kept in file.parent.iterdir() if kept.stat().st_size > 1000] == [file]


def test_json_index(index, wheel):
    files = [{"filename": wheel.name, "url": wheel.path, "hashes": {}}]
    page = json.dumps({"meta": {"api-version": "1.0"}, "name": "mindspore", "files": files}).encode()
    headers = {"Content-Type": "application/vnd.pypi.simple.v1+json"}
    index.files["/simple/mindspore/"] = lambda handler: handler.reply(200, page, headers)
    assert fetched() == wheel.library
    page = b"[]"
    with pytest.raises(UnavailableError, match="not a package index page"):
        read_wheel_members(bool, machine.this_platform())


def test_default_index(public, wheel):
    public.files.update(wheel.files)
    assert fetched() == wheel.library


def test_extra_index_is_tried_after_the_main_one(index, serve, wheel, monkeypatch):
    index.files[wheel.path] = wheel.pack({wheel.member: b"other"})
    monkeypatch.setenv("PIP_EXTRA_INDEX_URL", f"{serve(wheel.files).url}/simple/")
    assert fetched() == wheel.library
    assert index.seen


def test_no_index_uses_only_find_links(index, wheel, home, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", "~")
    assert "no-index" in failure()
    (home / wheel.name).write_bytes(wheel.content)
    assert fetched() == wheel.library
    assert not index.seen


def test_index_in_a_folder(wheel, home, monkeypatch):
    (home / "my index/mindspore").mkdir(parents=True)
    (home / "my index/mindspore/index.html").write_bytes(wheel.page(f"../../{wheel.name}"))
    (home / wheel.name).write_bytes(wheel.content)
    monkeypatch.setenv("PIP_INDEX_URL", (home / "my index").as_uri())
    assert fetched() == wheel.library


@pytest.mark.parametrize("ranges", [True, False])
@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (lambda wheel: 404, "HTTP 404"),
        (lambda wheel: 503, "HTTP 503"),
        (lambda wheel: wheel.path, "redirects"),
        (lambda wheel: b"<html>Please log in</html>", "cannot be read"),
        (lambda wheel: wheel.content[:-50], "cannot be read"),
        (lambda wheel: wheel.content[:500] + bytes(50) + wheel.content[550:], "cannot be read"),
        (lambda wheel: wheel.pack({"other": b""}), "has no mindspore/lib"),
        (lambda wheel: wheel.pack({wheel.member: wheel.library[::-1]}), "not the pinned"),
        (lambda wheel: wheel.pack({wheel.member: wheel.library * 2}), "longer than its pinned"),
    ],
)
def test_a_bad_wheel_is_reported_and_nothing_is_kept(index, public, wheel, home, ranges, answer, reason):
    index.ranges, index.files[wheel.path] = ranges, answer(wheel)
    assert reason in failure()
    assert {file.name for file in home.glob("cache/*/*")} <= {".lock"}
    assert not public.seen


def test_a_connection_lost_inside_the_member(index, wheel):
    def cut_short(handler):
        first, last = map(int, handler.headers["Range"].removeprefix("bytes=").split("-"))
        body = wheel.content[first : last + 1]
        headers = {"Content-Range": f"bytes {first}-{last}/{len(wheel.content)}", "Content-Length": len(body)}
        handler.reply(206, body[:70_000], headers)

    index.files[wheel.path] = cut_short
    assert "cannot be read" in failure()


def test_an_index_that_lacks_the_wheel_never_leads_to_the_public_one(index, public, wheel):
    public.files.update(wheel.files)
    index.files["/simple/mindspore/"] = b"<html></html>"
    assert "does not list mindspore-2.10.0" in failure()
    assert not public.seen


@pytest.mark.parametrize("how", ["link", "redirect"])
def test_credentials_stay_with_their_host(index, serve, wheel, monkeypatch, how):
    storage = serve(wheel.files)
    index.login = basic_auth("me", "p@ss/word")["Authorization"]
    monkeypatch.setenv("PIP_INDEX_URL", f"http://me:p%40ss%2Fword@{index.host}/simple")
    if how == "link":
        index.files["/simple/mindspore/"] = wheel.page(storage.url + wheel.path)
    else:
        index.files[wheel.path] = storage.url + wheel.path
    assert fetched() == wheel.library
    assert {request.headers["Authorization"] for request in storage.seen} == {None}


def test_credentials_follow_an_absolute_link_to_the_same_host(index, wheel, monkeypatch):
    index.login = basic_auth("token", "")["Authorization"]
    index.files["/simple/mindspore/"] = wheel.page(index.url + wheel.path)
    monkeypatch.setenv("PIP_INDEX_URL", f"http://token@{index.host}/simple")
    assert fetched() == wheel.library


@pytest.mark.parametrize(
    ("name", "value", "reason"),
    [
        ("PIP_INDEX_URL", "http://me:secret@{index}/simple", "check the credentials"),
        ("PIP_INDEX_URL", "http://secret@{dead}/simple", "refused"),
        ("PIP_INDEX_URL", "http://127.0.0.1:secret/secret@{dead}/simple", "malformed"),
        ("PIP_INDEX_URL", "http://me:[secret@{dead}/simple", "malformed"),
        ("PIP_INDEX_URL", "htp://me:secret@{dead}/simple", "malformed"),
        ("PIP_INDEX_URL", "me:secret@{dead}/simple", "No such file"),
        ("PIP_PROXY", "http://me:secret@{dead}", "the proxy failed"),
        ("PIP_PROXY", "http://127.0.0.1:secret/secret@{dead}", "malformed"),
    ],
)
def test_messages_hold_no_credentials(index, dead_host, monkeypatch, name, value, reason):
    index.login = "something else"
    monkeypatch.setenv(name, value.format(index=index.host, dead=dead_host))
    message = failure()
    assert reason in message
    assert "secret" not in message


def test_pips_proxy_beats_the_environments(index, serve, wheel, dead_host, monkeypatch):
    proxy = serve(wheel.files)
    monkeypatch.setenv("http_proxy", f"http://{dead_host}")
    monkeypatch.setenv("PIP_PROXY", f"me:secret@{proxy.host}")
    assert fetched() == wheel.library
    assert not index.seen
    assert all(request.headers["Proxy-Authorization"] for request in proxy.seen)


def test_proxy_credentials_do_not_follow_a_redirect_that_bypasses_it(index, serve, wheel, monkeypatch):
    storage = serve(wheel.files)
    proxy = serve(wheel.files | {wheel.path: storage.url + wheel.path})
    monkeypatch.setenv("http_proxy", f"http://me:secret@{proxy.host}")
    monkeypatch.setenv("PIP_INDEX_URL", f"http://localhost:{index.server_port}/simple")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    assert fetched() == wheel.library
    assert {request.headers["Proxy-Authorization"] for request in storage.seen} == {None}


@pytest.mark.parametrize("setting", ["PIP_CERT", "PIP_TRUSTED_HOST"])
def test_a_private_certificate(index, serve, wheel, tls, monkeypatch, setting):
    server = serve(wheel.files, tls)
    monkeypatch.setenv("PIP_INDEX_URL", f"{server.url}/simple")
    assert "certificates to trust" in failure()
    monkeypatch.setenv(setting, "~/cert" if setting == "PIP_CERT" else server.host)
    assert fetched() == wheel.library


def test_offline_asks_nobody(index, home):
    assert "opconform backends --fetch" in failure(offline=True)
    assert not index.seen
    assert not (home / "cache").exists()


def test_own_library(home, monkeypatch):
    monkeypatch.chdir(home)
    assert "is not a file" in failure(own=Path("mine.so"))
    assert "is not a file" in failure(own=home)
    (home / "mine.so").touch()
    assert nnacl_library(Setup.of({"nnacl-library": Path("mine.so")})) == home / "mine.so"


@pytest.mark.parametrize(("system", "cpu"), [("Linux", "x86_64"), ("Linux", "aarch64"), ("Darwin", "arm64")])
def test_platforms(monkeypatch, system, cpu):
    monkeypatch.setattr("platform.system", lambda: system)
    monkeypatch.setattr("platform.machine", lambda: cpu)
    assert machine.this_platform() in BUILDS
    monkeypatch.setattr("platform.machine", lambda: "riscv64")
    assert "no pinned build" in failure()


def test_reading_other_members(index):
    headers = read_wheel_members(lambda name: name.endswith(".h"), machine.this_platform())
    assert headers == {"nnacl/op.h": b"int op;"}
