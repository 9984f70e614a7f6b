"""Read pip's configuration as pip does.

No library does the whole job of finding pip's files and ranking their sections. pip has no API for it and may
not be installed, and `pip download` would fetch hundreds of megabytes for one small member of the wheel.
"""

import configparser
import os
import re
import sys
import threading
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import platformdirs
from pypi_simple import PYPI_SIMPLE_ENDPOINT

from opconform.backends.downloads.cache import DownloadError
from opconform.backends.downloads.transfer import Server

# Later sections win, whichever file they are in.
SECTIONS = ("global", "download", "install")
ALIASES = {"pypi-url": "index-url", "default-timeout": "timeout"}
TRUE, FALSE = ("y", "yes", "t", "true", "on", "1"), ("n", "no", "f", "false", "off", "0")


@dataclass(frozen=True)
class Sources:
    """Where pip looks for a wheel."""

    find_links: tuple[Server, ...]
    indexes: tuple[Server, ...]


def global_folders() -> list[Path]:
    if sys.platform == "darwin":
        return [
            Path(folder) for folder in platformdirs.site_data_dir("pip", multipath=True).split(os.pathsep)
        ]
    folders = platformdirs.site_config_dir("pip", multipath=True).split(os.pathsep)
    return [*map(Path, folders), Path("/etc")]


def user_folders() -> list[Path]:
    try:
        home, current = Path.home(), platformdirs.user_config_path("pip")
    except RuntimeError:  # The user has no home folder.
        return [Path(folder, "pip") for folder in [os.environ.get("XDG_CONFIG_HOME")] if folder]
    if sys.platform == "darwin" and not os.path.isdir(current):  # noqa: PTH112 (Path's raises if it may not look)
        current = home / ".config/pip"
    return [home / ".pip", current]


def config_files() -> list[Path]:
    """From the lowest precedence to the highest."""
    chosen = os.environ.get("PIP_CONFIG_FILE")
    if chosen == os.devnull:
        return []
    replaces_user = chosen and os.path.exists(chosen)  # noqa: PTH110 (Path's raises if it may not look)
    folders = [*global_folders(), *([] if replaces_user else user_folders()), Path(sys.prefix)]
    return [folder / "pip.conf" for folder in folders] + ([Path(chosen)] if chosen else [])


def normalised(items: Iterable[tuple[str, str]]) -> dict[str, str]:
    names = ((name.lower().replace("_", "-").removeprefix("--"), value) for name, value in items)
    return {ALIASES.get(name, name): value.strip() for name, value in names}


def read_options() -> dict[str, str]:
    sections: dict[str, dict[str, str]] = {name: {} for name in SECTIONS}
    for file in config_files():
        parser = configparser.RawConfigParser()
        try:
            parser.read_string(file.read_text("utf-8-sig", "surrogateescape"))
        except OSError:
            continue  # pip too passes over a file that it cannot open.
        except configparser.Error as error:
            # The error's own text quotes the line, which may hold a password.
            line = getattr(error, "lineno", None) or getattr(error, "errors", [["?"]])[0][0]
            raise DownloadError(f"pip's configuration {file} is malformed at line {line}") from None
        for name in filter(parser.has_section, SECTIONS):
            sections[name].update(normalised(parser.items(name)))
    environment = normalised((name[4:], value) for name, value in os.environ.items() if name[:4] == "PIP_")
    layers = (*sections.values(), environment)
    return {name: value for layer in layers for name, value in layer.items() if value}


def switch(options: dict[str, str], name: str) -> bool:
    value = options.get(name, "no").lower()
    if value not in TRUE + FALSE:
        raise DownloadError(f"pip's {name} setting is neither yes nor no")
    return value in TRUE


def pip_sources() -> Sources:
    options = read_options()
    try:
        timeout = float(options.get("timeout", Server.timeout))
        retries = int(options.get("retries", Server.retries))
    except ValueError:
        raise DownloadError("pip's timeout or retries setting is not a number") from None
    if not 0 < timeout <= threading.TIMEOUT_MAX:
        raise DownloadError(f"pip's timeout setting, {timeout:g} seconds, is out of range")

    def expanded(location: str) -> str:
        return os.path.expanduser(location)  # noqa: PTH111 (a Path would squeeze the slashes of a URL)

    def server(name: str, url: str) -> Server:
        return Server(
            name,
            expanded(url),
            proxy=options.get("proxy", "" if switch(options, "no-proxy-env") else None),
            ca_bundle=expanded(options.get("cert", "")) or None,
            client_cert=expanded(options.get("client-cert", "")) or None,
            trusted_hosts=tuple(options.get("trusted-host", "").lower().split()),
            timeout=timeout,
            retries=retries,
        )

    def listed(setting: str) -> list[Server]:
        urls = options.get(setting, "").split()
        return [server(f"entry {number} of pip's {setting}", url) for number, url in enumerate(urls, 1)]

    # An extra index adds to the default one, as in pip; only index-url replaces it.
    if "index-url" in options:
        indexes = [server("pip's index-url", options["index-url"]), *listed("extra-index-url")]
    else:
        indexes = [*listed("extra-index-url"), server("pip's default index", PYPI_SIMPLE_ENDPOINT)]
    asked = [] if switch(options, "no-index") else indexes
    return Sources(
        find_links=tuple(with_index_login(each, indexes) for each in listed("find-links")),
        indexes=tuple(with_index_login(each, indexes) for each in asked),
    )


def with_index_login(server: Server, indexes: list[Server]) -> Server:
    """An address that has no login of its own takes that of an index on the same host."""
    for index in indexes:
        if match := re.match(r"(https?://)([^/?#]*@)([^/?#]+)", index.url):
            scheme, login, host = match.groups()
            if f"{server.url}/".startswith(f"{scheme}{host}/"):
                return replace(server, url=scheme + login + server.url.removeprefix(scheme))
    return server
