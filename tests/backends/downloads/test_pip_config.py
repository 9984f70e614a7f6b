import os

import pytest

from opconform.backends.downloads.cache import DownloadError
from opconform.backends.downloads.pip_config import pip_sources

RISING = ["etc/pip.conf", ".pip/pip.conf", ".config/pip/pip.conf", "venv/pip.conf"]


def write(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)


def indexes():
    return [server.url for server in pip_sources().indexes]


def test_each_place_overrides_the_one_before(home, monkeypatch):
    monkeypatch.setenv("PIP_CONFIG_FILE", str(home / "chosen.conf"))
    for name in [*RISING, "chosen.conf"]:
        write(home / name, f"[global]\nindex_url = {name}")
        assert indexes() == [name]
    monkeypatch.setenv("PIP_INDEX_URL", "")
    assert indexes() == ["chosen.conf"]
    monkeypatch.setenv("PIP_INDEX_URL", "environment")
    assert indexes() == ["environment"]


def test_a_commands_section_beats_global_in_any_file(home):
    write(home / RISING[0], "[install]\nindex-url = install\n[wheel]\nno-index = yes")
    write(home / RISING[-1], "[global]\nindex-url = global")
    assert indexes() == ["install"]


def test_a_chosen_file_hides_the_users_and_devnull_hides_all(home, public, monkeypatch):
    write(home / "etc/pip.conf", "[global]\nindex-url = system")
    write(home / ".pip/pip.conf", "[global]\nindex-url = user")
    write(home / "chosen.conf", "")
    monkeypatch.setenv("PIP_CONFIG_FILE", str(home / "chosen.conf"))
    assert indexes() == ["system"]
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    assert indexes() == [f"{public.url}/simple/"]


def test_extra_indexes_replace_earlier_extras_and_add_to_the_default(home, public):
    write(home / RISING[0], "[global]\nextra-index-url = old\nno-index = true")
    write(home / RISING[1], "[global]\nno-index = off\nextra-index-url =\n  a%20b\n  c")
    assert indexes() == ["a%20b", "c", f"{public.url}/simple/"]


@pytest.mark.parametrize(
    "text", ["index-url = me:secret@host", "[global]\nno-index = maybe", "[global]\ndefault-timeout = -1"]
)
def test_bad_configuration_is_an_error_that_quotes_no_address(home, text):
    write(home / RISING[0], text)
    with pytest.raises(DownloadError, match="pip's") as caught:
        pip_sources()
    assert "secret" not in str(caught.value)


def test_a_file_saved_with_a_bom_and_crlf(home):
    (home / "etc").mkdir()
    (home / RISING[0]).write_bytes(b"\xef\xbb\xbf[global]\r\nindex-url = work\r\n")
    assert indexes() == ["work"]


@pytest.mark.parametrize("text", ["\nindex-url = a", "[global]\nno value", "[global]\n[global]"])
def test_a_malformed_file_is_named_with_its_line(home, text):
    write(home / RISING[0], text)
    with pytest.raises(DownloadError, match=r"pip\.conf is malformed at line 2"):
        pip_sources()


def test_an_indexs_login_serves_its_own_host_and_no_other(monkeypatch):
    others = ["https://work.invalid.invalid/a", "https://work.invalid:1/a", "http://work.invalid/a"]
    others += ["https://you:pw@work.invalid/a"]
    monkeypatch.setenv("PIP_INDEX_URL", "https://me:pw@work.invalid/simple")
    monkeypatch.setenv("PIP_FIND_LINKS", " ".join(["https://work.invalid/a", *others]))
    assert [server.url for server in pip_sources().find_links] == ["https://me:pw@work.invalid/a", *others]
