"""A user with no HOME and no entry in the password file, as in many containers."""

import pwd
from pathlib import Path

import pytest

from opconform.backends.downloads.cache import cache_folder
from opconform.backends.downloads.maven_repositories import local_repository, remote_repositories
from opconform.backends.downloads.maven_settings import read_settings
from opconform.backends.downloads.pip_config import pip_sources
from opconform.backends.protocol import UnavailableError
from opconform.backends.reproducers.home import path_literal, shell_words


@pytest.fixture(autouse=True)
def homeless(home, monkeypatch):
    monkeypatch.delenv("HOME")
    monkeypatch.setattr(pwd, "getpwuid", {}.__getitem__)
    monkeypatch.chdir(home)


@pytest.mark.parametrize("chosen", ["", "~/cache"])
def test_the_cache_must_be_named(monkeypatch, chosen):
    monkeypatch.setenv("OPCONFORM_CACHE", chosen)
    with pytest.raises(UnavailableError, match=r"no home folder.*OPCONFORM_CACHE"):
        cache_folder()


def test_a_named_cache_needs_no_home(home):
    assert cache_folder() == home / "cache"


def test_a_cache_that_cannot_be_reached(home):
    (home / "cache").symlink_to("cache")
    with pytest.raises(UnavailableError, match=r"Cannot use the cache.*OPCONFORM_CACHE"):
        cache_folder()


def test_pips_other_files_are_still_read(home, public, monkeypatch):
    assert [server.url for server in pip_sources().indexes] == [f"{public.url}/simple/"]
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home))
    (home / "pip").mkdir()
    (home / "pip/pip.conf").write_text("[global]\nindex-url = work")
    assert [server.url for server in pip_sources().indexes] == ["work"]


def test_mavens_installation_is_still_read(settings):
    settings("maven/conf/settings.xml", mirrors=[{"id": "work", "mirrorOf": "*", "url": "file:/work"}])
    assert [each.entry.findtext("url") for each in remote_repositories(read_settings())] == ["file:/work"]
    assert local_repository(read_settings()) is None


@pytest.mark.parametrize("value", [None, "", "/"])
def test_reproducers_keep_their_paths(monkeypatch, value):
    if value is not None:
        monkeypatch.setenv("HOME", value)
    assert shell_words(["cc", "/my work/k.c", "", "file://a"]) == "cc '/my work/k.c' '' file://a"
    assert path_literal(Path("/work/k.py")) == "'/work/k.py'"
