"""The repositories that Maven's settings name, and the mirror, login and proxy by which each is reached."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from urllib.parse import quote, urlsplit
from xml.etree.ElementTree import Element, SubElement

from packageurl.contrib.purl2url import DEFAULT_MAVEN_REPOSITORY

from opconform.backends.downloads.cache import DownloadError
from opconform.backends.downloads.maven_profiles import active_profiles
from opconform.backends.downloads.maven_settings import complete_text, id_of, is_true, text, user_home
from opconform.backends.downloads.transfer import Server, basic_auth, requesting

CENTRAL = "central"
# Maven takes whatever stands between unescaped braces, other than a ${property}, as ciphertext.
ENCRYPTED = re.compile(r"(?<![\\$])\{.*[^\\]\}")


@dataclass(frozen=True, repr=False)
class Repository:
    """A <repository>, or the <mirror> that stands in for it, and the properties that its address may use."""

    entry: Element
    properties: Mapping[str, str]


def local_repository(settings: Element) -> Server | None:
    folder = text(settings, "localRepository") or f"{user_home()}/.m2/repository"
    if not os.path.isdir(folder):  # noqa: PTH112 (Path's raises if it may not look)
        return None
    return Server("Maven's local repository", Path(folder).absolute().as_uri())


def remote_repositories(settings: Element) -> list[Repository]:
    """Those of the active profiles, a later profile's first, and then the central one unless they name it."""
    profiles = active_profiles(settings)
    properties = {each.tag: text(each, ".") for one in profiles for each in one.iterfind("properties/*")}
    central = Element("repository")
    SubElement(central, "id").text, SubElement(central, "url").text = CENTRAL, DEFAULT_MAVEN_REPOSITORY
    declared: dict[str, Element] = {}
    for profile in reversed(profiles):
        for entry in profile.iterfind("repositories/repository"):
            declared.setdefault(id_of(entry), entry)
    declared.setdefault(CENTRAL, central)
    asked: dict[str, Repository] = {}
    for name, entry in declared.items():
        if is_true(entry, "releases/enabled", default=True):
            with requesting():
                mirror = chosen_mirror(settings, name, text(entry, "url", properties))
            chosen = Repository(entry, properties) if mirror is None else Repository(mirror, {})
            asked.setdefault(id_of(chosen.entry), chosen)
    if not asked:
        raise DownloadError("Maven's settings.xml leaves no repository with releases enabled")
    return list(asked.values())


def server_for(settings: Element, repository: Repository) -> Server:
    entry = repository.entry
    name = f"Maven's {entry.tag} {id_of(entry)!r}"
    if is_true(entry, "blocked"):
        raise DownloadError(f"{name} blocks the repositories that it stands in for")
    url = complete_text(entry, "url", repository.properties)
    with requesting():
        if urlsplit(url).scheme not in ("http", "https", "file"):
            raise DownloadError(f"{name} needs a <url> that starts with https:, http: or file:")
        return Server(name, url, login_headers(settings, id_of(entry)), proxy_for(settings, url))


def chosen_mirror(settings: Element, name: str, url: str) -> Element | None:
    """A mirror of exactly this repository, or else the first whose pattern takes it in."""
    mirrors = [
        mirror
        for mirror in settings.iterfind("mirrors/mirror")
        if takes_in(text(mirror, "mirrorOfLayouts") or "*", "default", url)
    ]
    exact = [mirror for mirror in mirrors if text(mirror, "mirrorOf") == name]
    matching = [mirror for mirror in mirrors if takes_in(text(mirror, "mirrorOf"), name, url)]
    return next(iter(exact + matching), None)


def takes_in(pattern: str, name: str, url: str) -> bool:
    address = urlsplit(url)
    external = address.scheme != "file" and address.hostname not in ("localhost", "127.0.0.1")
    wildcards = {"*": True, "external:*": external, "external:http:*": external and address.scheme == "http"}
    parts = [part.strip() for part in pattern.split(",")]
    for part in parts:
        if part in (name, f"!{name}"):
            return part == name
    return any(wildcards.get(part) for part in parts)


def password(element: Element) -> str:
    if ENCRYPTED.search(element.findtext("password", "")):
        raise DownloadError(
            f"the password of <{element.tag}> in Maven's settings.xml is encrypted; "
            "write ${env.NAME} there instead"
        )
    return complete_text(element, "password")


def login_headers(settings: Element, server_id: str) -> dict[str, str]:
    for server in settings.iterfind("servers/server"):
        if id_of(server) == server_id:
            user = complete_text(server, "username")
            extra = server.iterfind("configuration/httpHeaders/*")
            login = basic_auth(user, password(server)) if user else {}
            return login | {text(header, "name"): complete_text(header, "value") for header in extra}
    return {}


def proxy_for(settings: Element, url: str) -> str | None:
    address = urlsplit(url)

    def applies(proxy: Element) -> bool:
        exempt = text(proxy, "nonProxyHosts").lower().split("|")
        is_exempt = any(fnmatch(address.hostname or "", host.strip()) for host in exempt)
        return is_true(proxy, "active", default=True) and not is_exempt

    proxies = list(filter(applies, settings.iterfind("proxies/proxy")))
    # An http proxy also serves https addresses, unless they have one of their own.
    for protocol in (address.scheme, "http"):
        for proxy in proxies:
            if (text(proxy, "protocol").lower() or "http") == protocol:
                user = complete_text(proxy, "username")
                login = f"{quote(user, safe='')}:{quote(password(proxy), safe='')}@" if user else ""
                return f"http://{login}{complete_text(proxy, 'host')}:{text(proxy, 'port') or 8080}"
    return None
