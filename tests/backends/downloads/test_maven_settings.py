"""These only read settings: no address here is contacted."""

import pytest

from opconform.backends.downloads.cache import DownloadError
from opconform.backends.downloads.maven_settings import maven_repository, mirrors_central

WORK = {"id": "work", "mirrorOf": "*", "url": "https://repo.work.invalid"}


@pytest.mark.parametrize("pattern", ["*", "central", "external:*", "a, central", "*,!a", "external:*,!a"])
def test_patterns_that_take_in_central(pattern):
    assert mirrors_central(pattern, "https://central.invalid")


@pytest.mark.parametrize("pattern", ["", "a", "*,!central", "!central,*", "external:http:*", "*, !central"])
def test_patterns_that_leave_central_alone(pattern):
    assert not mirrors_central(pattern, "https://central.invalid")


def test_an_exact_mirror_beats_the_first_pattern_which_beats_the_rest(settings):
    mirrors = [WORK | {"mirrorOf": of, "url": f"file:/{n}"} for n, of in enumerate(["a", "*", "central,a"])]
    settings(mirrors=mirrors)
    assert maven_repository().url == "file:/1"
    settings(mirrors=[*mirrors, WORK | {"mirrorOf": "central"}])
    assert maven_repository().url == WORK["url"]


def test_an_active_profile_can_move_central(settings, public):
    central = "<repository><id>central</id><url>file:/moved</url></repository>"
    profiles = [{"id": "work", "repositories": central}]
    settings(profiles=profiles)
    assert maven_repository().url == f"{public.url}/maven"
    settings(profiles=profiles, activeProfiles="<activeProfile>work</activeProfile>")
    assert maven_repository().url == "file:/moved"


def test_the_first_active_proxy_that_does_not_exempt_the_host(settings):
    proxies = [
        {"host": "off", "active": "false"},
        {"host": "exempt", "nonProxyHosts": "localhost|*.work.invalid"},
        {"host": "on", "port": 3128, "username": "me", "password": "p@ss"},
    ]
    settings(mirrors=[WORK], proxies=proxies)
    assert maven_repository().proxy == "http://me:p%40ss@on:3128"


@pytest.mark.parametrize(
    ("sections", "reason"),
    [
        ({"mirrors": "<mirror>"}, "cannot be read"),
        ({"mirrors": [WORK | {"blocked": "true"}]}, "blocks"),
        ({"mirrors": [WORK | {"url": ""}]}, "needs a <url>"),
        ({"mirrors": [WORK | {"url": "http://["}]}, "malformed"),
        ({"mirrors": [WORK | {"url": "${env.NOT_SET}"}]}, "NOT_SET"),
        (
            {"mirrors": [WORK], "servers": [{"id": "work", "username": "me", "password": "{abc=}"}]},
            "encrypted",
        ),
    ],
)
def test_unusable_settings_are_an_error_not_a_way_to_the_public_repository(settings, sections, reason):
    settings(**sections)
    with pytest.raises(DownloadError, match=reason):
        maven_repository()
