"""The log in which a device says what became of each case.

Only the cases that it lists were run this time, whatever files an earlier run has left behind.
"""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from opconform.spec.errors import Location, SpecError, UsageError, suggestion

STARTED = "started"
STATUSES = (STARTED, "ok", "lacks", "refused", "unsupported", "crashed", "timeout", "corrupted")
MAX_LOG_BYTES = 1 << 28


@dataclass(frozen=True)
class Status:
    word: str
    message: str
    where: Location


def read_log(path: Path, ids: Collection[str]) -> dict[str, Status]:
    """By id, the last word on each case that the log lists."""
    if not path.is_file():
        raise UsageError(
            f"{path} is missing: the device must write a line 'ID ok' there for each case it ran"
        )
    if path.stat().st_size > MAX_LOG_BYTES:
        raise UsageError(f"{path} is larger than the limit of {MAX_LOG_BYTES} bytes")
    statuses: dict[str, Status] = {}
    for number, line in enumerate(path.read_text("utf-8-sig", errors="backslashreplace").split("\n"), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        where = Location(path, number)
        name, word, message = [*line.strip().split(maxsplit=2), "", ""][:3]
        if "\0" in name:
            raise SpecError(where, "the line has a NUL character; write the log as UTF-8 text")
        if name not in ids:
            problem = f"the manifest has no case '{name[:100]}'"
            raise SpecError(where, f"{problem}: the log belongs to another export, or this line is damaged")
        if word.lower() not in STATUSES:
            raise SpecError(where, f"unknown status '{word[:100]}'{suggestion(word[:100], STATUSES)}")
        earlier = statuses.get(name)
        if earlier and (earlier.word != STARTED or word.lower() == STARTED):
            problem = f"{name} is already '{earlier.word}' on line {earlier.where.line}"
            raise SpecError(where, f"{problem}: begin each run with an empty log, and run each case once")
        statuses[name] = Status(word.lower(), message, where)
    return statuses
