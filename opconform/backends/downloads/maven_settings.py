"""Read the settings.xml of the user and of Maven's installation, and merge them as Maven 3 does.

No Python library does the whole job of mirrors, logins, proxies and profiles, and ND4J's users need no Maven.
So this module and its neighbours read the settings themselves, by Maven's rules.
"""

import os
import re
import shutil
from collections.abc import Mapping
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers.expat import ErrorString

from opconform.backends.downloads.cache import DownloadError

PROPERTY = re.compile(r"\$\{([\w.-]+)\}")
MERGED_BY_ID = ("mirrors", "servers", "proxies", "profiles")


def user_home() -> str:
    return os.path.expanduser("~")  # noqa: PTH111 (Path's raises for a user with no home)


def installation_files() -> list[Path]:
    """Where the installation's settings may be. Homebrew keeps them under libexec."""
    program = shutil.which("mvn")
    homes = [program and Path(program).resolve().parent.parent, *map(os.getenv, ("MAVEN_HOME", "M2_HOME"))]
    return [Path(home, under, "conf/settings.xml") for home in homes if home for under in ("", "libexec")]


def read_settings() -> Element:
    """The user's settings, and after them each entry of the installation's whose id they do not use."""
    settings = _first_of([Path(user_home(), ".m2/settings.xml")])
    shared = _first_of(installation_files())
    for section in MERGED_BY_ID:
        taken = {id_of(entry) for entry in settings.iterfind(f"{section}/*")}
        others = [entry for entry in shared.iterfind(f"{section}/*") if id_of(entry) not in taken]
        ElementTree.SubElement(settings, section).extend(others)
    # Maven does not take <offline> from the installation.
    settings.extend([*shared.iterfind("activeProfiles"), *shared.iterfind("localRepository")])
    return settings


def _first_of(files: list[Path]) -> Element:
    # As in Java, a file in a folder that the user may not enter does not exist.
    file = next(filter(os.path.exists, files), None)
    if file is None:
        return Element("settings")
    try:
        settings = ElementTree.parse(file).getroot()
    except OSError as error:
        raise DownloadError(f"Maven's settings {file} cannot be read ({error.strerror})") from None
    except (ValueError, LookupError):
        raise DownloadError(f"Maven's settings {file} cannot be read in the encoding it declares") from None
    except ElementTree.ParseError as error:
        # The error's own text may quote a piece of an address.
        reason = f"{ErrorString(error.code)}, line {error.position[0]}"
        raise DownloadError(f"Maven's settings {file} cannot be read ({reason})") from None
    for element in settings.iter():
        element.tag = element.tag.rpartition("}")[2]
    return settings


def text(element: Element, path: str, properties: Mapping[str, str] | None = None) -> str:
    """A child's text, with each ${property} that is set filled in."""

    def value(match: re.Match[str]) -> str:
        known = {**(properties or {}), "user.home": user_home()}
        return known.get(match[1], os.environ.get(match[1].removeprefix("env."), match[0]))

    return PROPERTY.sub(value, element.findtext(path, "").strip())


def complete_text(element: Element, path: str, properties: Mapping[str, str] | None = None) -> str:
    """The text of an address or a login, which is of no use while a variable in it is unset."""
    for name in PROPERTY.findall(element.findtext(path, "")):
        if name.startswith("env.") and name.removeprefix("env.") not in os.environ:
            raise DownloadError(f"<{path}> in Maven's settings.xml uses ${{{name}}}, which is not set")
    return text(element, path, properties)


def is_true(element: Element, path: str, default: bool = False) -> bool:
    value = text(element, path).lower()
    return value == "true" if value else default


def id_of(element: Element) -> str:
    return text(element, "id") or "default"
