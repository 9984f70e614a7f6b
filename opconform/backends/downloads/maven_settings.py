"""Find where Maven would get its central repository, by the user's settings.xml.

No Python library does the whole job of mirrors, logins, proxies and profiles, and ND4J's users need no Maven.
So this module reads the settings itself, by Maven's rules.
"""

import os
import re
from fnmatch import fnmatch
from pathlib import Path
from urllib.parse import quote, urlsplit
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from packageurl.contrib.purl2url import DEFAULT_MAVEN_REPOSITORY

from opconform.backends.downloads.cache import DownloadError
from opconform.backends.downloads.transfer import Server, basic_auth, requesting

CENTRAL = "central"
# Maven takes whatever stands between unescaped braces, other than a ${property}, as ciphertext.
ENCRYPTED = re.compile(r"(?<![\\$])\{.*[^\\]\}")


def read_settings(file: Path) -> Element:
    try:
        settings = ElementTree.parse(file).getroot()
    except (FileNotFoundError, NotADirectoryError):
        return Element("settings")
    except (OSError, ValueError, LookupError, ElementTree.ParseError) as error:
        raise DownloadError(f"Maven's settings {file} cannot be read ({error})") from None
    for element in settings.iter():
        element.tag = element.tag.rpartition("}")[2]
    return settings


def text(element: Element, path: str) -> str:
    """A child's text, with ${env.NAME} and ${user.home} filled in."""

    def value(match: re.Match[str]) -> str:
        name = match[1]
        if name == "user.home":
            return str(Path.home())
        if name.startswith("env.") and name[4:] in os.environ:
            return os.environ[name[4:]]
        raise DownloadError(f"<{path}> in Maven's settings.xml uses {match[0]}, which is not set")

    return re.sub(r"\$\{([\w.-]+)\}", value, element.findtext(path, "").strip())


def password(element: Element) -> str:
    if ENCRYPTED.search(element.findtext("password", "")):
        raise DownloadError(
            f"the password of <{element.tag}> in Maven's settings.xml is encrypted; "
            "write ${env.NAME} there instead"
        )
    return text(element, "password")


def central_url(settings: Element) -> str:
    """An active profile may give the central repository another address."""
    named = {(entry.text or "").strip() for entry in settings.iterfind("activeProfiles/activeProfile")}
    profiles = settings.findall("profiles/profile")
    active = [profile for profile in profiles if text(profile, "id") in named] or [
        profile for profile in profiles if text(profile, "activation/activeByDefault") == "true"
    ]
    repositories = [entry for profile in active for entry in profile.iterfind("repositories/repository")]
    urls = [text(entry, "url") for entry in repositories if text(entry, "id") == CENTRAL]
    return urls[-1] if urls else DEFAULT_MAVEN_REPOSITORY


def mirrors_central(pattern: str, url: str) -> bool:
    address = urlsplit(url)
    external = address.scheme != "file" and address.hostname not in ("localhost", "127.0.0.1")
    wildcards = {"*": True, "external:*": external, "external:http:*": external and address.scheme == "http"}
    parts = [part.strip() for part in pattern.split(",")]
    for part in parts:
        if part in (CENTRAL, f"!{CENTRAL}"):
            return part == CENTRAL
    return any(wildcards.get(part) for part in parts)


def chosen_mirror(settings: Element, url: str) -> Element | None:
    """A mirror of exactly the central repository, or else the first whose pattern takes it in."""
    mirrors = settings.findall("mirrors/mirror")
    exact = [mirror for mirror in mirrors if text(mirror, "mirrorOf") == CENTRAL]
    matching = [mirror for mirror in mirrors if mirrors_central(text(mirror, "mirrorOf"), url)]
    return next(iter(exact + matching), None)


def login_headers(settings: Element, server_id: str) -> dict[str, str]:
    for server in settings.iterfind("servers/server"):
        if (text(server, "id") or "default") == server_id:
            user = text(server, "username")
            extra = server.iterfind("configuration/httpHeaders/*")
            login = basic_auth(user, password(server)) if user else {}
            return login | {text(header, "name"): text(header, "value") for header in extra}
    return {}


def proxy_for(settings: Element, url: str) -> str | None:
    address = urlsplit(url)

    def applies(proxy: Element) -> bool:
        exempt = text(proxy, "nonProxyHosts").lower().split("|")
        is_exempt = any(fnmatch(address.hostname or "", host.strip()) for host in exempt)
        return text(proxy, "active") != "false" and not is_exempt

    proxies = list(filter(applies, settings.iterfind("proxies/proxy")))
    # An http proxy also serves https addresses, unless they have one of their own.
    for protocol in (address.scheme, "http"):
        for proxy in proxies:
            if (text(proxy, "protocol").lower() or "http") == protocol:
                user = text(proxy, "username")
                login = f"{quote(user, safe='')}:{quote(password(proxy), safe='')}@" if user else ""
                return f"http://{login}{text(proxy, 'host')}:{text(proxy, 'port') or 8080}"
    return None


def maven_repository() -> Server:
    file = Path.home() / ".m2/settings.xml"
    settings = read_settings(file)
    url, server_id = central_url(settings), CENTRAL
    with requesting():
        mirror = chosen_mirror(settings, url)
        if mirror is not None:
            url, server_id = text(mirror, "url"), text(mirror, "id") or "default"
            if text(mirror, "blocked") == "true":
                raise DownloadError(f"the mirror {server_id!r} in {file} blocks the central repository")
        if urlsplit(url).scheme not in ("http", "https", "file"):
            raise DownloadError(
                f"{server_id!r} in {file} needs a <url> that starts with https:, http: or file:"
            )
        return Server(url, headers=login_headers(settings, server_id), proxy=proxy_for(settings, url))
