"""Name this machine as the pins do."""

import platform
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from opconform.backends.protocol import UnavailableError

SPELLINGS = {"darwin": "macosx", "aarch64": "arm64", "amd64": "x86_64"}
_EMULATED = ContextVar[str | None]("emulated", default=None)


@contextmanager
def for_machine(emulated: str | None) -> Iterator[None]:
    """Within the block, downloads are for that kind of machine. None is this one."""
    token = _EMULATED.set(emulated)
    try:
        yield
    finally:
        _EMULATED.reset(token)


def this_platform() -> str:
    """JavaCPP's name for the system and CPU, such as linux-x86_64 or macosx-arm64."""
    parts = platform.system().lower(), _EMULATED.get() or platform.machine().lower()
    return "-".join(SPELLINGS.get(part, part) for part in parts)


def pinned_platform(pinned: Collection[str], what: str, own_copy: str) -> str:
    name = this_platform()
    if name not in pinned:
        raise UnavailableError(
            f"{what} has no pinned build for {name}, only for {', '.join(pinned)}. "
            f"Pass your own with {own_copy}."
        )
    return name
