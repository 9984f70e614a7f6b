"""Writing several files so that a full disk or a kill damages none."""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

DRAFT = ".opconform-draft"


def encoded(content: str | bytes) -> bytes:
    return content if isinstance(content, bytes) else content.encode("utf-8", "backslashreplace")


def write_together(contents: Mapping[Path, str | bytes], make_way: Callable[[], None] = lambda: None) -> None:
    """All are drafted first. Only then is `make_way` called, and are the files replaced."""
    for folder in {path.parent for path in contents}:
        _remove_abandoned_drafts(folder)
    drafts = {path: path.with_name(f".{path.name}.{os.getpid()}{DRAFT}") for path in contents}
    try:
        for path, draft in drafts.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(encoded(contents[path]))
        make_way()
        for path, draft in drafts.items():
            draft.replace(path)
    finally:
        for draft in drafts.values():
            if draft.exists():
                draft.unlink()


def _remove_abandoned_drafts(folder: Path) -> None:
    """Those of a process that was killed while it wrote."""
    for draft in folder.glob(f".*{DRAFT}"):
        with suppress(ValueError, OverflowError, PermissionError):
            try:
                os.kill(int(draft.stem.rpartition(".")[2]), 0)
            except ProcessLookupError:
                draft.unlink(missing_ok=True)
