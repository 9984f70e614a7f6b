"""The settings that apply in a folder. They name code to run, so not every file above it will do."""

import os
from collections.abc import Callable
from pathlib import Path

from opconform.settings.reading import OWN_FILE, SHARED_FILE, Settings, settings_in
from opconform.spec.errors import UsageError

REPOSITORY_SIGNS = (".git", ".hg", ".jj", ".svn")


def find_settings(start: Path, warn: Callable[[str], None], flag: str = "--settings") -> Settings:
    """The nearest, up to the repository's root. `flag` is how the caller lets a user name a file."""
    start = start.resolve()
    folders = [start, *start.parents]
    root = next((f for f in folders if any(os.path.lexists(f / sign) for sign in REPOSITORY_SIGNS)), None)
    if root:
        folders = folders[: folders.index(root) + 1]
    for folder in folders:
        for name in (OWN_FILE, SHARED_FILE):
            file = Path(os.path.relpath(folder / name))
            if not os.path.isfile(file):  # noqa: PTH113 (Path.is_file raises if it may not look)
                continue
            if _is_trusted(file):
                if settings := settings_in(file):
                    return settings
            elif _has_settings(file):
                problem = f"{file} belongs to another user, and settings name code to run"
                advice = f"If you trust it, give {flag}={file}"
                # To go on without the project's own settings would check other kernels than it means to.
                if root or folder == start:
                    raise UsageError(f"{problem}. {advice}")
                warn(f"{problem}, so it is ignored. {advice}")
                return Settings()
    return Settings()


def _is_trusted(file: Path) -> bool:
    """Root can run code as anyone already. A link counts too, as its folder is where paths start."""
    return {file.lstat().st_uid, file.stat().st_uid} <= {os.geteuid(), 0}


def _has_settings(file: Path) -> bool:
    try:
        return settings_in(file) is not None
    except UsageError:
        return True
