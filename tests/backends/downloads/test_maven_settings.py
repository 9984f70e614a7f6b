"""These only read settings: no address here is contacted."""

import shutil

import pytest

from opconform.backends.downloads import maven_profiles, maven_settings
from opconform.backends.downloads.cache import DownloadError
from opconform.backends.downloads.maven_repositories import remote_repositories, server_for, takes_in
from opconform.backends.downloads.maven_settings import is_true, read_settings

WORK = {"id": "work", "mirrorOf": "*", "url": "https://repo.work.invalid"}
BY_DEFAULT = "<activeByDefault>true</activeByDefault>"
NO_RELEASES = "<releases><enabled>false</enabled></releases>"
INSTALLED = "maven/conf/settings.xml"


def servers():
    settings = read_settings()
    return [server_for(settings, repository) for repository in remote_repositories(settings)]


def urls():
    return [server.url for server in servers()]


def repository(name, url, more=""):
    return f"<repository><id>{name}</id><url>{url}</url>{more}</repository>"


def profile(name, repositories, activation=BY_DEFAULT):
    return {"id": name, "activation": activation, "repositories": repositories}


@pytest.mark.parametrize("pattern", ["*", "central", "external:*", "a, central", "*,!a", "external:*,!a"])
def test_patterns_that_take_in_central(pattern):
    assert takes_in(pattern, "central", "https://central.invalid")


@pytest.mark.parametrize("pattern", ["", "a", "*,!central", "!central,*", "external:http:*", "*, !central"])
def test_patterns_that_leave_central_alone(pattern):
    assert not takes_in(pattern, "central", "https://central.invalid")


def test_an_exact_mirror_beats_the_first_pattern_which_beats_the_rest(settings):
    mirrors = [WORK | {"mirrorOf": of, "url": f"file:/{n}"} for n, of in enumerate(["a", "*", "central,a"])]
    settings(mirrors=mirrors)
    assert urls() == ["file:/1"]
    settings(mirrors=[*mirrors, WORK | {"mirrorOf": "central"}])
    assert urls() == [WORK["url"]]


def test_a_mirror_of_other_layouts_does_not_apply(settings):
    settings(mirrors=[{"id": "p2", "mirrorOf": "*", "mirrorOfLayouts": "p2", "url": "file:/p2"}, WORK])
    assert urls() == [WORK["url"]]


def test_an_active_profile_can_move_central(settings, public):
    profiles = [profile("work", repository("central", "file:/moved"), activation="")]
    settings(profiles=profiles)
    assert urls() == [f"{public.url}/maven"]
    settings(profiles=profiles, activeProfiles="<activeProfile>work</activeProfile>")
    assert urls() == ["file:/moved"]


def test_a_default_profile_stays_active_beside_a_named_one(settings):
    profiles = [profile("work", repository("central", "file:/moved")), {"id": "signing"}]
    settings(profiles=profiles, activeProfiles="<activeProfile>signing</activeProfile>")
    assert urls() == ["file:/moved"]


def test_a_later_profile_comes_first_and_hides_the_same_id(settings, public):
    first = repository("a", "file:/a") + repository("b", "file:/hidden")
    snapshots = repository("s", "file:/s", NO_RELEASES)
    second = repository("b", "file:/b") + snapshots + repository("c", "file:/c")
    settings(profiles=[profile("first", first), profile("second", second)])
    assert urls() == ["file:/b", "file:/c", "file:/a", f"{public.url}/maven"]


def test_one_mirror_of_several_repositories_is_asked_once(settings):
    repositories = repository("a", "file:/a") + repository("b", "file:/b")
    settings(profiles=[profile("work", repositories)], mirrors=[WORK | {"mirrorOf": "*,!a"}])
    assert urls() == ["file:/a", WORK["url"]]


def test_an_address_may_use_a_profiles_property_and_a_bare_variable(settings, monkeypatch):
    monkeypatch.setenv("TEAM", "kernels")
    work = profile("work", repository("central", "${base}/${TEAM}"))
    settings(profiles=[work | {"properties": "<base>file:/work</base>"}])
    assert urls() == ["file:/work/kernels"]


@pytest.mark.parametrize(
    ("activation", "active"),
    [
        ("<activeByDefault>TRUE</activeByDefault>", True),
        ("<property><name>env.AT_WORK</name></property>", True),
        ("<property><name>!env.AT_WORK</name></property>", False),
        ("<property><name>!skipWork</name></property>", True),
        ("<property><name>env.AT_WORK</name><value>no</value></property>", False),
        ("<property><name>env.AT_WORK</name><value>!no</value></property>", True),
        ("<file><exists>${user.home}/.m2</exists></file>", True),
        ("<file><missing>${user.home}/.m2</missing></file>", False),
        ("<os><family>unix</family><name>Linux</name><arch>amd64</arch></os>", True),
        ("<os><family>!windows</family></os>", True),
        ("<os><family>mac</family></os>", False),
        ("<jdk>17</jdk>", True),
        ("<jdk>!17</jdk>", False),
        ("<jdk>[1.8,)</jdk>", True),
        ("<jdk>[11,17]</jdk>", False),
        ("<jdk>(,21)</jdk>", True),
        ("<jdk>17</jdk><os><family>mac</family></os>", False),
        (f"<jdk>1.8</jdk>{BY_DEFAULT}", True),
    ],
)
def test_activation(settings, monkeypatch, activation, active):
    java = {"java.version": "17.0.15", "os.name": "Linux", "os.arch": "amd64"}
    monkeypatch.setattr(maven_profiles, "java_properties", lambda: java)
    monkeypatch.setenv("AT_WORK", "yes")
    settings(profiles=[profile("work", repository("central", "file:/moved"), activation)])
    assert (urls() == ["file:/moved"]) == active


@pytest.mark.skipif(not shutil.which("java"), reason="needs Java")
def test_javas_properties_are_read_from_java():
    assert {"java.version", "os.name", "os.arch"} <= maven_profiles.java_properties().keys()


def test_the_installations_settings_stand_behind_the_users(settings):
    settings(INSTALLED, mirrors=[WORK], offline="true")
    assert urls() == [WORK["url"]]
    assert not is_true(read_settings(), "offline")
    settings(mirrors=[WORK | {"id": "mine", "url": "file:/mine"}])
    assert urls() == ["file:/mine"]


def test_a_users_entry_hides_the_installations_of_the_same_id(settings, public):
    settings(INSTALLED, mirrors=[WORK])
    settings(mirrors=[WORK | {"mirrorOf": "other"}])
    assert urls() == [f"{public.url}/maven"]


def test_the_installation_is_found_through_a_link_to_mvn(settings, home, monkeypatch):
    settings("opt/conf/settings.xml", mirrors=[WORK])
    (home / "mvn").symlink_to(home / "opt/bin/mvn")
    monkeypatch.setattr(maven_settings.shutil, "which", lambda name: home / name)
    assert urls() == [WORK["url"]]


def test_the_first_active_proxy_that_does_not_exempt_the_host(settings):
    proxies = [
        {"host": "off", "active": "False"},
        {"host": "exempt", "nonProxyHosts": "localhost|*.work.invalid"},
        {"host": "on", "port": 3128, "username": "me", "password": "p@${ss}"},
    ]
    settings(mirrors=[WORK], proxies=proxies)
    assert servers()[0].proxy == "http://me:p%40%24%7Bss%7D@on:3128"


@pytest.mark.parametrize(
    ("sections", "reason"),
    [
        ({"mirrors": "<mirror>"}, r"cannot be read \(mismatched tag, line 1\)"),
        ({"mirrors": [WORK | {"blocked": "True"}]}, "blocks"),
        ({"mirrors": [WORK | {"url": ""}]}, "needs a <url>"),
        ({"mirrors": [WORK | {"url": "http://["}]}, "malformed"),
        ({"mirrors": [WORK | {"url": "${env.NOT_SET}"}]}, "NOT_SET"),
        (
            {"mirrors": [WORK], "servers": [{"id": "work", "username": "me", "password": "{abc=}"}]},
            "encrypted",
        ),
        ({"profiles": [profile("a", repository("central", "", NO_RELEASES))]}, "no repository"),
    ],
)
def test_unusable_settings_are_an_error_not_a_way_to_the_public_repository(settings, sections, reason):
    settings(**sections)
    with pytest.raises(DownloadError, match=reason):
        servers()
