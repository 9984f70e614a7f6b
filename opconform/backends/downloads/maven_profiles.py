"""Decide which profiles of Maven's settings are active."""

import os
import re
import subprocess
from functools import cache
from pathlib import Path
from xml.etree.ElementTree import Element

from opconform.backends.downloads.maven_settings import id_of, is_true, text


def active_profiles(settings: Element) -> list[Element]:
    """In the file's order. Unlike in a pom.xml, one that is active by default stays so beside the others."""
    named = {text(entry, ".") for entry in settings.iterfind("activeProfiles/activeProfile")}
    return [
        profile
        for profile in settings.iterfind("profiles/profile")
        if id_of(profile) in named or is_true(profile, "activation/activeByDefault") or _is_triggered(profile)
    ]


@cache
def java_properties() -> dict[str, str]:
    """The system properties of the JVM that Maven would run in, or none if there is no Java."""
    home = os.environ.get("JAVA_HOME")
    command = [str(Path(home, "bin/java")) if home else "java", "-XshowSettings:properties", "-version"]
    try:
        listing = subprocess.run(command, capture_output=True, text=True, errors="replace").stderr
    except OSError:
        return {}
    return dict(re.findall(r"^ +(\S+) = (.*)$", listing, re.MULTILINE))


def _is_triggered(profile: Element) -> bool:
    """Whether it has conditions, and all of them hold."""
    tests = {"property": _property_holds, "file": _file_holds, "os": _os_holds, "jdk": _jdk_holds}
    conditions = [each for each in profile.iterfind("activation/*") if each.tag in tests]
    return bool(conditions) and all(tests[each.tag](each) for each in conditions)


def _negation(wanted: str) -> tuple[bool, str]:
    return wanted.startswith("!"), wanted.removeprefix("!")


def _property_holds(condition: Element) -> bool:
    negated, name = _negation(text(condition, "name"))
    is_variable = name.startswith("env.")
    actual = os.environ.get(name.removeprefix("env.")) if is_variable else java_properties().get(name)
    if text(condition, "value"):
        negated, wanted = _negation(text(condition, "value"))
        return (actual == wanted) != negated
    return bool(actual) != negated


def _file_holds(condition: Element) -> bool:
    present, absent = text(condition, "exists"), text(condition, "missing")
    if present:
        return os.path.exists(present)  # noqa: PTH110 (Path's raises if it may not look)
    return bool(absent) and not os.path.exists(absent)  # noqa: PTH110


def _os_holds(condition: Element) -> bool:
    def holds(field: Element) -> bool:
        negated, wanted = _negation(text(field, ".").lower())
        if field.tag == "family":
            matches = wanted == "unix" or wanted in java_properties().get("os.name", "").lower()
        else:
            matches = wanted == java_properties().get(f"os.{field.tag}", "").lower()
        return matches != negated

    return len(condition) > 0 and all(map(holds, condition))


def _jdk_holds(condition: Element) -> bool:
    """The condition is the start of a version, such as 17 or !1.8, or a range, such as [11,21)."""
    version = java_properties().get("java.version", "")
    negated, wanted = _negation(text(condition, "."))
    if not wanted.startswith(("[", "(")):
        return version.startswith(wanted) != negated
    first, _, rest = wanted.partition(",")
    second = rest.partition(",")[0]
    low, actual, high = _numbers(first), _numbers(version), _numbers(second)
    above = low <= actual if first.startswith("[") else low < actual
    below = actual <= high if second.endswith("]") else actual < high
    return above and (below or not any(high))


def _numbers(version: str) -> list[int]:
    return [*map(int, re.findall(r"\d+", version)), 0, 0, 0][:3]
