import hashlib

import pytest

from opconform.backends.downloads.cache import DownloadError, Pin
from opconform.backends.downloads.maven import fetch_artifacts

FILES = {"org/a.jar": b"first", "org/b.jar": b"second"}
PINS = {path: Pin(path[4:], hashlib.sha256(data).hexdigest(), len(data)) for path, data in FILES.items()}
SERVED = {f"/maven/{path}": data for path, data in FILES.items()}


def fetched(home):
    fetch_artifacts(PINS, home, "jars")
    return {path: (home / pin.name).read_bytes() for path, pin in PINS.items()}


def install(folder, files):
    (folder / "org").mkdir(parents=True, exist_ok=True)
    for path, data in files.items():
        (folder / path).write_bytes(data)


def paths(server):
    return [request.path for request in server.seen]


@pytest.fixture
def company(serve, settings, public):
    """A repository of an active profile, ahead of a public one that has everything."""
    server = serve(SERVED)
    public.files.update(SERVED)
    repositories = f"<repository><id>company</id><url>{server.url}/maven</url></repository>"
    active = "<activeProfile>work</activeProfile>"
    settings(profiles=[{"id": "work", "repositories": repositories}], activeProfiles=active)
    return server


def test_a_profiles_repository_is_asked_before_the_public_one(company, public, home):
    assert fetched(home) == FILES
    assert not public.seen


def test_only_what_it_lacks_comes_from_the_next(company, public, home):
    del company.files["/maven/org/a.jar"]
    assert fetched(home) == FILES
    assert paths(public) == ["/maven/org/a.jar"]


def test_one_that_fails_is_not_asked_again_and_each_failure_is_told(company, public, home):
    company.login = "another"
    public.files.clear()
    with pytest.raises(DownloadError, match=r"'company'.*HTTP 401.*'central'.*HTTP 404"):
        fetched(home)
    assert len(company.seen) == 1


def test_the_local_repository_comes_first_and_is_checked(company, home):
    install(home / ".m2/repository", {"org/a.jar": b"first", "org/b.jar": b"broken"})
    assert fetched(home) == FILES
    assert paths(company) == ["/maven/org/b.jar"]


@pytest.mark.parametrize("value", ["true", " True "])
def test_offline_uses_the_local_repository_alone(public, settings, home, value):
    public.files.update(SERVED)
    settings(offline=value, localRepository="${user.home}/kept")
    with pytest.raises(DownloadError, match=r"<offline>.*lacks a\.jar"):
        fetched(home)
    install(home / "kept", FILES)
    assert fetched(home) == FILES
    assert not public.seen
